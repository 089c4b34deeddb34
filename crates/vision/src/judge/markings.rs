//! A second look for the markings of a variant, when the givens have several solutions under the rules that were read.

use board::Rules;
use image::RgbImage;
use itertools::{Itertools, iproduct};

use crate::classify::cells::{CellReading, Cells};
use crate::classify::classifier::Classifier;
use crate::judge::leftovers::has_clues_outside;
use crate::judge::rules::drawn_cells;
use crate::lattice::Lattice;
use crate::locate::Sides;
use crate::samples::{luma, nearest};
use crate::thresholds::in_proportion;
use board::{Cell, CellSet};

/// In grey levels. A marking stands out from the paper by more than this.
const INKED: f32 = 45.0;

/// The same where a program has drawn the board, so that its paper has no grain.
const DRAWN: f32 = 16.0;

/// Colours that differ by less than this, in every channel, are the same paper.
const SAME_PAPER: u8 = 10;

pub fn has_markings(picture: &RgbImage, lattice: &Lattice, rules: &Rules, cells: &Cells) -> bool {
    // A pen strays over the lines too, so we do not look for signs on a page with handwriting.
    let has_writer = cells.those(|cell| cell.digit.is_some() && cell.is_handwritten()).len() >= 3;
    // Where most sides differ from their ends, the cells are discs or rounded tiles.
    let has_signs =
        !has_writer && (3..in_proportion(100, cells.side)).contains(&signs_between_cells(picture, lattice, INKED));
    let marked = cells.those(|cell| cell.odds.mark > 0.6) - drawn_cells(rules);
    has_signs || lattice.is_level() && (marked.len() >= 2 || has_shaded_region(rules, cells))
}

/// Whether markings are plain to see. This takes more than [`has_markings`], since the givens give no reason to expect any.
pub fn has_plain_markings(picture: &RgbImage, lattice: &Lattice, rules: &Rules, cells: &Cells) -> bool {
    let marked = cells.those(|cell| cell.odds.mark > 0.9 && !cell.is_handwritten()) - drawn_cells(rules);
    marked.len() >= in_proportion(4, cells.side).max(3) && has_markings(picture, lattice, rules, cells)
}

/// Whether a board that seems to be covered or empty has a variant's markings instead. A cover lies in one place and
/// hides the lines there, while markings are spread over the board and leave nearly all of its lines in view.
pub fn is_marked_all_over(classifier: Classifier, lattice: &Lattice, sides: &Sides, cells: &Cells) -> bool {
    let is_ruled = |&cell: &Cell| sides.missing(cell).len() < 3;
    if !sides.are_ruled() || lattice.cells().iter().filter(is_ruled).count() < in_proportion(76, cells.side) {
        return false;
    }
    let marked = cells.those(|cell| cell.odds.mark > 0.6);
    let is_screenshot = lattice.is_level() && cells.are_drawn();
    let signs = signs_between_cells(classifier.picture, lattice, if is_screenshot { DRAWN } else { INKED });
    // The model knows only the common markings. The others are just ink that is neither a digit nor notes.
    let unexplained = cells.those(|cell| cell.digit.is_none() && !cell.is_sure());
    let spans = |line: fn(Cell) -> usize| unexplained.iter().map(line).unique().count() + 2 >= cells.side.get();
    let has_givens = cells.those(CellReading::is_clear_digit).len() >= in_proportion(10, cells.side);
    marked.len() >= in_proportion(10, cells.side)
        || (8..in_proportion(100, cells.side)).contains(&signs) && marked.len() >= 2
        || has_givens && unexplained.len() >= in_proportion(20, cells.side) && spans(Cell::row) && spans(Cell::column)
        || has_clues_outside(classifier, lattice)
}

/// Counts the sides with a dot, a bar, a letter or a line on them. Unlike a digit or a note, those reach into both
/// cells.
fn signs_between_cells(picture: &RgbImage, lattice: &Lattice, faintest: f32) -> usize {
    let has_sign = |&(cell, is_bottom): &(Cell, bool)| {
        let quad = lattice.quad(cell);
        let grey = |across: f32, along: f32| {
            luma(nearest(picture, if is_bottom { quad.at(along, across) } else { quad.at(across, along) }))
        };
        let stands_out = |across: f32, along: f32| {
            [0.13, 0.87].iter().all(|&end| (grey(across, along) - grey(across, end)).abs() > faintest)
        };
        let reaches = |way: f32| {
            iproduct!([0.05, 0.065, 0.08, 0.095], [0.42, 0.46, 0.5, 0.54, 0.58])
                .any(|(offset, along)| stands_out(1.0 + way * offset, along))
        };
        reaches(-1.0) && reaches(1.0)
    };
    lattice.side().edges().map(|[cell, next]| (cell, next.row() > cell.row())).filter(has_sign).count()
}

/// Whether many cells share a shade that neither whole houses nor their digits account for.
fn has_shaded_region(rules: &Rules, cells: &Cells) -> bool {
    let like = |cell: Cell| {
        let paper = cells[cell].paper.0;
        cells.those(|other: &CellReading| other.paper.0.into_iter().zip(paper).all(|(a, b)| a.abs_diff(b) < SAME_PAPER))
    };
    let empty = cells.digits().unfilled();
    let shades = empty.iter().map(like).unique().collect_vec();
    let Some(&plain) = shades.iter().max_by_key(|&&shade| (shade & empty).len()) else { return false };
    // Shaded boxes and the lines through the selected cell are whole houses.
    let houses = rules.houses().iter().map(|&house| rules.cells_of(house));
    let in_houses: CellSet = houses.filter(|house| !house.intersects(plain)).collect();
    let is_region = |&shade: &CellSet| {
        let rest = shade - in_houses;
        !shade.intersects(plain) && rest.len() + 2 >= cells.side.get() && (rest & empty).len() >= 3
    };
    shades.iter().any(is_region)
}
