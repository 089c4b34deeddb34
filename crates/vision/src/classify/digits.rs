//! Reads the large digits of a board without cages. The model sees each cell once as it is cut, and again when the board's
//! ink and the size of its digits are known.

use board::{Constraint, Diagonal};
use itertools::Itertools;
use rayon::prelude::*;

use super::cells::{CellReading, Cells};
use super::classifier::Classifier;
use super::ghosts::{faintest_ink, ghosts};
use super::notes;
use super::odds::{Class, Odds};
use crate::geometry::{Point, Quad};
use crate::lattice::Lattice;
use crate::slice::patch::Patch;
use crate::slice::slices::{Slices, full_ink_for};
use crate::thresholds::{fewest_givens, in_proportion};

/// Digits lower than this, in cells, look like notes to the model until they are magnified.
const SMALL: f32 = 0.3;

/// The height, in cells, at which the model reads a digit best.
pub const IDEAL_HEIGHT: f32 = 0.5;

/// Ink that spans more of a cell than this is not just a digit: the rim of a tile has been measured with it.
const TALLEST: f32 = 0.75;

/// A mark that is less likely than this to be some digit is a letter or a sign, and no digit in an unusual font.
const LEAST_LIKENESS: f32 = 0.06;
/// We overrule the model on such a digit, so we leave this much doubt, and the cell never counts as certain.
const DOUBT_OF_ODD_FONT: f32 = 0.02;

/// How a board without cages prints its digits.
#[derive(Clone, Copy, Debug)]
pub struct Lettering {
    /// The contrast from which a mark counts as fully inked.
    full_ink: f32,
    /// The height of a digit, in cells.
    digit_height: f32,
}

impl Lettering {
    /// The lettering that is assumed when one cell is read without its board.
    const USUAL: Self = Self { full_ink: 40.0, digit_height: 0.38 };

    fn of(cells: &Cells, full_ink: f32) -> Self {
        let (digits, lone_marks) = (cells.those(|cell| cell.digit.is_some()), cells.those(CellReading::is_lone_mark));
        let fewest = fewest_givens(cells.side);
        let printed = digits - cells.those(CellReading::is_handwritten);
        let measured = if printed.len() >= fewest {
            printed
        } else if digits.len() < fewest && lone_marks.len() >= fewest {
            // Every puzzle has givens, so with too few digits it is the givens that were taken for notes.
            digits | lone_marks
        } else {
            digits
        };
        let measured = measured & cells.those(|cell| cell.height < TALLEST);
        Self { full_ink, digit_height: cells.quantile(measured, 0.6, |cell| cell.height) }
    }
}

/// Reads the large digit of every cell. The notes are read later.
pub fn read_all(classifier: Classifier, lattice: &Lattice, slices: &Slices) -> (Cells, Lettering) {
    let quads = lattice.quads();
    let first_look = |(quad, patch)| classifier.first_look(quad, patch, slices.full_ink);
    let mut cells =
        Cells { side: lattice.side(), all: quads.par_iter().zip(&slices.patches).map(first_look).collect() };
    let full_ink = suit_faint_ink(classifier, &mut cells, lattice, slices);
    let lettering = Lettering::of(&cells, full_ink);
    // Second looks would be wasted on what is plainly no board.
    if cells.those(|cell| cell.odds.best() == Class::Foreign).len() < in_proportion(12, cells.side).max(4) {
        cells.all.par_iter_mut().zip(&quads).for_each(|(cell, quad)| look_again(classifier, cell, quad, lettering));
    }
    if cells.those(CellReading::is_clear_digit).len() >= fewest_givens(cells.side) {
        cells.all.iter_mut().for_each(|cell| excuse_odd_font(classifier, cell, lettering));
    }
    cells.all.iter_mut().for_each(|cell| demote_if_small(classifier, cell, lettering));
    cells.all.iter_mut().for_each(|cell| excuse_if_slight(cell, lettering));
    excuse_what_is_lower_than_any_digit(&mut cells);
    trust_the_writers_habit(classifier, lattice, &mut cells, lettering);
    doubt_small_entries(&mut cells);
    cells.all.iter_mut().for_each(|cell| doubt_if_like_a_note(cell, lettering));
    (cells, lettering)
}

/// Reads one cell of a board whose lettering is known, with its notes.
pub fn read_one(classifier: Classifier, quad: &Quad, lettering: Lettering) -> CellReading {
    let mut reading = look_twice(classifier, quad, lettering);
    excuse_odd_font(classifier, &mut reading, lettering);
    demote_if_small(classifier, &mut reading, lettering);
    reading.notes = notes::read_alone(classifier, quad, &reading);
    reading
}

/// Reads one cell of a board about which nothing is known, with its notes.
pub fn read_alone(classifier: Classifier, quad: &Quad) -> CellReading {
    let mut reading = look_twice(classifier, quad, Lettering::USUAL);
    reading.notes = notes::read_alone(classifier, quad, &reading);
    reading
}

/// Reads the cells that drawn diagonals run through again, with those lines rubbed out. That takes a piece out of a stroke
/// that runs along them, so it counts only where it makes a likely reading clearer.
pub fn read_under(
    diagonals: &[Diagonal],
    classifier: Classifier,
    lattice: &Lattice,
    cells: &mut Cells,
    lettering: Lettering,
) {
    for cell in lattice.cells() {
        let crosses = |diagonal: &&Diagonal| Constraint::from(**diagonal).cells(cells.side).contains(cell);
        let lines = diagonals.iter().filter(crosses).collect_vec();
        if !lines.is_empty() {
            let patch = Patch::cut(classifier.picture, &lattice.quad(cell));
            let patch = lines.into_iter().fold(patch, |patch, &diagonal| patch.without_line(diagonal));
            let (odds, cell) = (classifier.patch_odds(&patch, lettering.full_ink), &mut cells[cell]);
            let (digit, confidence) = odds.readings()[0];
            let is_likely = cell.odds.readings().into_iter().any(|(other, odds)| other == digit && odds > 0.1);
            if is_likely
                && (confidence > cell.confidence
                    || digit.is_none() && cell.digit.is_none() && confidence > cell.sure_from)
            {
                cell.believe(odds);
            }
        }
    }
}

/// Empties the cells that hold only ghosts. If the page has faint handwriting, the other faint cells are read again.
/// Returns the contrast that counts as full ink on this page.
fn suit_faint_ink(classifier: Classifier, cells: &mut Cells, lattice: &Lattice, slices: &Slices) -> f32 {
    let thresholds = classifier.thresholds;
    let faintest = faintest_ink(cells, thresholds);
    let ghosts = ghosts(cells, faintest, lattice.is_level(), thresholds);
    let is_faint = faintest > 0.0 && faintest < 1.4 * slices.full_ink;
    let full_ink = if is_faint { full_ink_for(faintest) } else { slices.full_ink };
    cells.all.par_iter_mut().zip(&slices.patches).enumerate().for_each(|(index, (cell, patch))| {
        if ghosts.contains(slices.side.nth(index)) {
            cell.believe(Odds::default().certainly(Class::Empty));
        } else if is_faint && patch.contrast < slices.full_ink {
            cell.believe(classifier.either_way(patch, full_ink).0);
        }
    });
    full_ink
}

fn look_twice(classifier: Classifier, quad: &Quad, lettering: Lettering) -> CellReading {
    let mut reading = classifier.first_look(quad, &Patch::cut(classifier.picture, quad), lettering.full_ink);
    look_again(classifier, &mut reading, quad, lettering);
    reading
}

/// Corrects a first look, now that the size of the board's digits is known.
fn look_again(
    classifier: Classifier,
    cell: &mut CellReading,
    quad: &Quad,
    Lettering { full_ink, digit_height }: Lettering,
) {
    let is_small_digit =
        digit_height < SMALL && cell.is_lone_mark() && (0.78..1.3).contains(&(cell.height / digit_height));
    let quad = if is_small_digit {
        let magnified = quad.part(cell.centre, digit_height / IDEAL_HEIGHT);
        cell.believe(classifier.odds(&magnified, full_ink));
        magnified
    } else if cell.digit.is_some() && (0.85 * digit_height..TALLEST).contains(&cell.height) {
        let nearer_middle = |place: f32| place - (place - 0.5).clamp(-0.05, 0.05);
        let centre = Point::new(nearer_middle(cell.centre.x), nearer_middle(cell.centre.y));
        quad.part(centre, (cell.height.max(digit_height) / 0.36).clamp(0.6, 1.0))
    } else {
        *quad
    };
    if cell.confidence < classifier.thresholds.certain {
        let cuts = [(0.47, 0.47, 0.95), (0.53, 0.53, 0.95), (0.52, 0.48, 0.86), (0.48, 0.52, 0.86)];
        let look = |(x, y, size)| classifier.odds(&quad.part(Point::new(x, y), size), full_ink);
        cell.believe(Odds::mean(&[&[cell.odds][..], &cuts.map(look)].concat()));
    }
    // The rim of a disc or a tile distracts the model, so a doubtful digit within one is also shown without it.
    let has_rim = cell.height >= TALLEST && digit_height < IDEAL_HEIGHT && !cell.is_handwritten();
    if cell.confidence < classifier.thresholds.certain && has_rim {
        let within =
            Odds::mean(&[0.56, 0.64].map(|size| classifier.odds(&quad.part(Point::new(0.5, 0.5), size), full_ink)));
        let (digit, confidence) = within.readings()[0];
        if confidence > cell.confidence && digit.is_some_and(|digit| cell.odds.of(Class::Digit(digit)) > 0.1) {
            cell.believe(within);
        }
    }
}

/// A digit in an unusual font looks somewhat foreign. But a mark that has just the size and the place of the board's
/// digits, with clean paper around it, is no cover. So the only question left is which digit it is.
fn excuse_odd_font(classifier: Classifier, cell: &mut CellReading, lettering: Lettering) {
    let is_central = (cell.centre.x - 0.5).abs() < 0.1 && (cell.centre.y - 0.5).abs() < 0.1;
    let is_set_like_a_digit = is_central && (0.9..1.1).contains(&(cell.height / lettering.digit_height));
    if cell.digit.is_some() && cell.is_on_flat_paper && is_set_like_a_digit && cell.confidence > LEAST_LIKENESS {
        cell.believe(cell.odds.with_at_most(Class::Foreign, DOUBT_OF_ODD_FONT));
        // The letter I looks like a text caret, but a caret is taller than the letters.
        if !classifier.alphabet.is_plain() {
            cell.believe(cell.odds.with_at_most(Class::Empty, DOUBT_OF_ODD_FONT));
        }
    }
}

/// A lone printed note in the middle of a cell differs from a digit only by its size, which the other digits tell.
fn demote_if_small(classifier: Classifier, cell: &mut CellReading, lettering: Lettering) {
    // A small letter such as a is little more than two thirds as high as a digit.
    let lowest = if classifier.alphabet.is_plain() { 0.66 } else { 0.55 };
    if cell.height < (lowest * lettering.digit_height).min(0.36) && !cell.is_blank() && !cell.is_handwritten() {
        // We overrule the model here, so the cell must not count as certain.
        let thresholds = classifier.thresholds;
        let most = if cell.digit.take().is_some() { thresholds.sure.midpoint(thresholds.certain) } else { 1.0 };
        cell.confidence = (1.0 - cell.odds.of(Class::Foreign)).min(most);
    }
}

/// A crease, a shadow's edge and a coloured arrow look somewhat foreign, but are too faint or too thin to hide a digit.
fn excuse_if_slight(cell: &mut CellReading, lettering: Lettering) {
    let foreign = cell.odds.of(Class::Foreign);
    let is_faint = foreign < 0.33 && cell.contrast < 1.2 * lettering.full_ink;
    let is_vivid = cell.ink.0.into_iter().minmax().into_option().is_some_and(|(least, most)| most - least > 120);
    // What a cover leaves of a digit is small too, but it is as bold as the digit was.
    let is_speck =
        cell.contrast < 0.9 * lettering.full_ink && (0.05..0.45 * lettering.digit_height).contains(&cell.height);
    // In a small cell, the thick lines around it are all that the model sees.
    let is_bare = foreign < 0.5 && cell.is_on_flat_paper && cell.ink == cell.paper;
    if is_speck && foreign > 0.5 {
        // It must not count towards a covered board either.
        cell.believe(cell.odds.certainly(Class::Empty));
    } else if cell.digit.is_none()
        && (is_faint || is_bare || is_speck || is_vivid && cell.height < 0.66 * lettering.digit_height)
    {
        cell.confidence = 1.0 - cell.odds.of_any_digit();
    }
}

/// A program draws all its large digits at one size or two. A mark that is clearly lower than every one of them, and that
/// the model does not take for a digit either, is a note on a badge or a sign of the app's.
fn excuse_what_is_lower_than_any_digit(cells: &mut Cells) {
    let digits = cells.those(CellReading::is_clear_digit);
    let lowest = cells.quantile(digits, 0.0, |cell| cell.height);
    let is_lower = |cell: &CellReading| cell.is_on_flat_paper && cell.digit.is_none() && cell.height < 0.8 * lowest;
    if digits.len() >= fewest_givens(cells.side) {
        for cell in cells.those(|cell| is_lower(cell) && !cell.is_handwritten()) {
            let cell = &mut cells[cell];
            cell.confidence = cell.confidence.max(1.0 - cell.odds.of(Class::Foreign));
        }
    }
}

/// Where digits are little larger than notes, a blurred note in the middle can pass for one. It is far fainter, though.
fn doubt_if_like_a_note(cell: &mut CellReading, lettering: Lettering) {
    let is_slight =
        cell.height < (0.85 * lettering.digit_height).min(SMALL) && cell.contrast < 0.6 * lettering.full_ink;
    if is_slight && cell.digit.is_some() && !cell.is_handwritten() {
        cell.believe(Odds::mean(&[cell.odds, cell.odds.certainly(Class::Notes)]));
    }
}

/// Where a writer has made many entries and no pencil marks, one more scrawl of about their size is an entry too.
fn trust_the_writers_habit(classifier: Classifier, lattice: &Lattice, cells: &mut Cells, lettering: Lettering) {
    let written = cells.those(CellReading::is_handwritten);
    let entries = written & cells.those(CellReading::is_clear_digit);
    let has_marks = written.intersects(cells.those(|cell| cell.odds.of(Class::Notes) > 0.7));
    let usual = cells.quantile(entries, 0.5, |cell| cell.height);
    let is_like_them = |cell: &CellReading| cell.digit.is_some() && !cell.is_sure() && cell.height > 0.45 * usual;
    if entries.len() >= 5 && !has_marks {
        for cell in written & cells.those(is_like_them) {
            let (quad, cell) = (lattice.quad(cell), &mut cells[cell]);
            // People write off the middle, where the model is less sure of a digit.
            let centred =
                [1.0, 0.9, 0.8, 0.7].map(|size| classifier.odds(&quad.part(cell.centre, size), lettering.full_ink));
            let odds = Odds::mean(&[&[cell.odds][..], &centred].concat());
            let odds = odds.discounting(Class::Notes, 0.1).discounting(Class::Foreign, 0.1);
            // A digit that was unclear at first sight must never be called a mistake, so no other digit is ruled out.
            cell.believe(odds.with_each_digit_at_least(2.0 * classifier.thresholds.ruled_out));
        }
    }
}

/// A handwritten digit that is far smaller than the writer's others may as well be a pencil mark.
fn doubt_small_entries(cells: &mut Cells) {
    let entries = cells.those(|cell| cell.is_handwritten() && cell.digit.is_some());
    let smallest = 0.5 * cells.quantile(entries, 0.5, |cell| cell.height);
    for cell in entries & cells.those(|cell| cell.is_lone_mark() && cell.height < smallest) {
        let cell = &mut cells[cell];
        cell.believe(Odds::mean(&[cell.odds, cell.odds.certainly(Class::Notes)]));
    }
}
