//! Shows each cell to the model: once as it is cut, and again when the board's ink and size of digits are known.

use image::RgbImage;
use itertools::Itertools;
use rayon::prelude::*;

use super::cells::{CellReading, Cells};
use super::geometry::{Point, Quad};
use super::ghosts::{faintest_ink, ghosts};
use super::givens::FEWEST_GIVENS;
use super::ink::Ink;
use super::killer;
use super::lattice::Lattice;
use super::model::{Class, Odds};
use super::notes;
use super::patch::Patch;
use super::scanner::Scanner;
use super::slices::{Slices, full_ink_for};
use board::{Cell, DigitSet};

/// Digits lower than this, in cells, look like notes to the model until they are magnified.
const SMALL: f32 = 0.3;

/// The height, in cells, at which the model reads a digit best.
pub const IDEAL_HEIGHT: f32 = 0.5;

/// Ink that spans more of a cell than this is no digit alone: the rim of a tile has been measured with it.
const TALLEST: f32 = 0.75;

/// How a board prints its digits. A cell is read against it.
#[derive(Clone, Copy, Debug)]
pub struct Print {
    /// The contrast of the ink.
    full_ink: f32,
    /// In cells.
    digit_height: f32,
    kind: Kind,
}

#[derive(Clone, Copy, Debug)]
enum Kind {
    Classic,
    Killer(killer::Style),
}

/// Reads the cells of one picture.
#[derive(Clone, Copy)]
pub struct CellReader<'a> {
    pub scanner: &'a Scanner,
    pub picture: &'a RgbImage,
}

impl Print {
    /// Stands in for a board when one cell is read alone.
    const USUAL: Self = Self { full_ink: 40.0, digit_height: 0.38, kind: Kind::Classic };

    fn of(cells: &Cells, full_ink: f32) -> Self {
        let (digits, lone_marks) = (cells.those(|cell| cell.digit.is_some()), cells.those(CellReading::is_lone_mark));
        let printed = digits - cells.those(CellReading::is_handwritten);
        let measured = if printed.len() >= FEWEST_GIVENS {
            printed
        } else if digits.len() < FEWEST_GIVENS && lone_marks.len() >= FEWEST_GIVENS {
            // Every puzzle has givens, so with too few digits it is the givens that were taken for notes.
            digits | lone_marks
        } else {
            digits
        };
        let measured = measured & cells.those(|cell| cell.height < TALLEST);
        Self { full_ink, digit_height: cells.quantile(measured, 0.6, |cell| cell.height), kind: Kind::Classic }
    }

    /// Whether the cells of a board like this are read as those of another are.
    pub fn is_of_kind(self, other: Self) -> bool {
        match (self.kind, other.kind) {
            (Kind::Killer(one), Kind::Killer(other)) => one.is_dark == other.is_dark,
            kinds => matches!(kinds, (Kind::Classic, Kind::Classic)),
        }
    }

    /// Reads one cell of a board that is printed like this.
    pub fn read_cell(self, picture: &RgbImage, lattice: &Lattice, cell: Cell) -> CellReading {
        let (reader, quad) = (CellReader { scanner: Scanner::shared(), picture }, lattice.quad(cell));
        if let Kind::Killer(style) = self.kind {
            return killer::read_cell(reader, &quad, self.full_ink, style);
        }
        let mut reading = reader.look_twice(&quad, self);
        reader.demote_if_small(&mut reading, self);
        reading.notes = notes::read_alone(reader, &quad, &reading);
        reading
    }
}

impl CellReader<'_> {
    /// Reads the large digits of a classic board, and leaves the notes.
    pub fn read_all(self, lattice: &Lattice, slices: &Slices) -> (Cells, Print) {
        let quads = lattice.quads();
        let first_look = |(quad, patch)| self.first_look(quad, patch, slices.full_ink);
        let mut cells = Cells(quads.par_iter().zip(&slices.patches).map(first_look).collect());
        let full_ink = self.suit_faint_ink(&mut cells, lattice, slices);
        let print = Print::of(&cells, full_ink);
        // Second looks would be wasted on what is plainly no board.
        if cells.those(|cell| cell.odds.best() == Class::Foreign).len() < 12 {
            cells.0.par_iter_mut().zip(&quads).for_each(|(cell, quad)| self.look_again(cell, quad, print));
        }
        cells.0.iter_mut().for_each(|cell| self.demote_if_small(cell, print));
        cells.0.iter_mut().for_each(|cell| excuse_if_slight(cell, print));
        doubt_small_entries(&mut cells);
        cells.0.iter_mut().for_each(|cell| doubt_if_like_a_note(cell, print));
        (cells, print)
    }

    pub fn read_all_in_cages(self, lattice: &Lattice, full_ink: f32, is_dark: bool) -> (Cells, Print) {
        let (cells, style) = killer::read_cells(self, lattice, full_ink, is_dark);
        (cells, Print { full_ink, kind: Kind::Killer(style), ..Print::USUAL })
    }

    pub fn read_alone(self, quad: &Quad) -> CellReading {
        let mut reading = self.look_twice(quad, Print::USUAL);
        reading.notes = notes::read_alone(self, quad, &reading);
        reading
    }

    /// The model's odds for what lies in `quad`.
    pub fn odds(self, quad: &Quad, full_ink: f32) -> Odds {
        self.scanner.model.classify(&Patch::cut(self.picture, quad), full_ink)
    }

    /// Empties the ghosts, and looks again at what is left if the page has faint handwriting. Returns its full ink.
    fn suit_faint_ink(self, cells: &mut Cells, lattice: &Lattice, slices: &Slices) -> f32 {
        let thresholds = self.scanner.thresholds;
        let faintest = faintest_ink(cells, thresholds);
        let ghosts = ghosts(cells, faintest, lattice.is_level(), thresholds);
        let is_faint = faintest > 0.0 && faintest < 1.4 * slices.full_ink;
        let full_ink = if is_faint { full_ink_for(faintest) } else { slices.full_ink };
        cells.0.par_iter_mut().zip(&slices.patches).enumerate().for_each(|(index, (cell, patch))| {
            if ghosts.contains(Cell::from_index(index)) {
                cell.believe(Odds::default().certainly(Class::Empty));
            } else if is_faint && patch.contrast < slices.full_ink {
                cell.believe(self.either_way(patch, full_ink).0);
            }
        });
        full_ink
    }

    fn look_twice(self, quad: &Quad, print: Print) -> CellReading {
        let mut reading = self.first_look(quad, &Patch::cut(self.picture, quad), print.full_ink);
        self.look_again(&mut reading, quad, print);
        reading
    }

    pub fn first_look(self, quad: &Quad, patch: &Patch, full_ink: f32) -> CellReading {
        let (odds, contrast) = if patch.is_flat() {
            (Odds::default().certainly(Class::Empty), 0.0)
        } else {
            self.either_way(patch, full_ink)
        };
        let (digit, confidence) = odds.readings()[0];
        let Ink { paper, colour: ink, height, centre } = Ink::measure(self.picture, quad);
        let sure_from = self.scanner.thresholds.sure;
        CellReading {
            digit,
            confidence,
            notes: DigitSet::EMPTY,
            sum: None,
            has_unclear_notes: false,
            ink,
            paper,
            odds,
            contrast,
            height,
            centre,
            sure_from,
        }
    }

    /// The odds and the contrast of a patch. Glare or a white scrap beside a digit may stand out more than its ink
    /// does.
    fn either_way(self, patch: &Patch, full_ink: f32) -> (Odds, f32) {
        let look = |patch: &Patch| (self.scanner.model.classify(patch, full_ink), patch.contrast);
        let first = look(patch);
        let inverse = (first.0.of_any_digit() < 0.5).then(|| patch.inverse());
        let second = inverse.filter(|inverse| inverse.contrast > 0.5 * full_ink).map(|inverse| look(&inverse));
        second.filter(|(odds, _)| odds.of_any_digit() > 0.5).unwrap_or(first)
    }

    /// Mends a first look, now that the size of the board's digits is known.
    fn look_again(self, cell: &mut CellReading, quad: &Quad, Print { full_ink, digit_height, .. }: Print) {
        let is_small_digit =
            digit_height < SMALL && cell.is_lone_mark() && (0.78..1.3).contains(&(cell.height / digit_height));
        let quad = if is_small_digit {
            let magnified = quad.part(cell.centre, digit_height / IDEAL_HEIGHT);
            cell.believe(self.odds(&magnified, full_ink));
            magnified
        } else if cell.digit.is_some() && (0.85 * digit_height..TALLEST).contains(&cell.height) {
            let nearer_middle = |place: f32| place - (place - 0.5).clamp(-0.05, 0.05);
            let centre = Point::new(nearer_middle(cell.centre.x), nearer_middle(cell.centre.y));
            quad.part(centre, (cell.height.max(digit_height) / 0.36).clamp(0.6, 1.0))
        } else {
            *quad
        };
        if cell.confidence < self.scanner.thresholds.certain {
            let cuts = [(0.47, 0.47, 0.95), (0.53, 0.53, 0.95), (0.52, 0.48, 0.86), (0.48, 0.52, 0.86)];
            let look = |(x, y, size)| self.odds(&quad.part(Point::new(x, y), size), full_ink);
            cell.believe(Odds::mean(&[&[cell.odds][..], &cuts.map(look)].concat()));
        }
    }

    /// A lone printed note in the middle of a cell differs from a digit only by its size, which the other digits tell.
    fn demote_if_small(self, cell: &mut CellReading, print: Print) {
        if cell.height < (0.66 * print.digit_height).min(0.36) && !cell.is_blank() && !cell.is_handwritten() {
            // To overrule the model is never certain.
            let thresholds = self.scanner.thresholds;
            let most = if cell.digit.take().is_some() { thresholds.sure.midpoint(thresholds.certain) } else { 1.0 };
            cell.confidence = (1.0 - cell.odds.of(Class::Foreign)).min(most);
        }
    }
}

/// A crease, a shadow's edge and a coloured arrow look somewhat foreign, but are too faint or too thin to hide a digit.
fn excuse_if_slight(cell: &mut CellReading, print: Print) {
    let foreign = cell.odds.of(Class::Foreign);
    let is_faint = foreign < 0.33 && cell.contrast < 1.2 * print.full_ink;
    let is_vivid = cell.ink.0.into_iter().minmax().into_option().is_some_and(|(least, most)| most - least > 120);
    if cell.digit.is_none() && (is_faint || is_vivid && cell.height < 0.66 * print.digit_height) {
        cell.confidence = 1.0 - cell.odds.of_any_digit();
    }
}

/// Where digits are little larger than notes, a blurred note in the middle can pass for one. It is far fainter, though.
fn doubt_if_like_a_note(cell: &mut CellReading, print: Print) {
    let is_slight = cell.height < (0.85 * print.digit_height).min(SMALL) && cell.contrast < 0.6 * print.full_ink;
    if is_slight && cell.digit.is_some() && !cell.is_handwritten() {
        cell.believe(Odds::mean(&[cell.odds, cell.odds.certainly(Class::Notes)]));
    }
}

/// A handwritten digit that is far smaller than the writer's others may as well be a pencil mark.
fn doubt_small_entries(cells: &mut Cells) {
    let entries = cells.those(|cell| cell.is_handwritten() && cell.digit.is_some());
    let smallest = 0.5 * cells.quantile(entries, 0.5, |cell| cell.height);
    for cell in entries & cells.those(|cell| cell.is_lone_mark() && cell.height < smallest) {
        let cell = &mut cells.0[cell.index()];
        cell.believe(Odds::mean(&[cell.odds, cell.odds.certainly(Class::Notes)]));
    }
}
