//! Pencil notes, and whether they can be trusted.
//!
//! Most apps give each note its own ninth of the cell, and a note's place survives far more blur and compression than
//! its shape. So we read notes by their places once a board has shown that it keeps to a layout, and by their shapes
//! otherwise.

mod ninths;
pub mod shapes;

use board::Rules;
use itertools::Itertools;

use self::ninths::{Habit, Layout, Ninths};
use super::alphabet::Alphabet;
use super::cells::{CellReading, Cells};
use super::classifier::Classifier;
use crate::geometry::Quad;
use crate::lattice::Lattice;
use board::{CellSet, DigitSet, NINE};

/// In pixels. In a cell with a shorter side, notes run into each other and thin ones vanish.
const SMALLEST_CELL: f32 = 25.0;

/// In pixels. In a cell with a shorter side, the model may miss a lone note.
const CLEAR_CELL: f32 = 45.0;

/// Reads the notes of a board without cages. `is_worn` says that compression has left noise in the picture.
pub fn read_all(
    classifier: Classifier,
    lattice: &Lattice,
    rules: &Rules,
    givens: CellSet,
    cells: &mut Cells,
    is_worn: bool,
) {
    if cells.side != NINE || !classifier.alphabet.is_plain() {
        for cell in cells.those(CellReading::shows_notes) {
            let notes = by_shapes_alone(classifier, &lattice.quad(cell), &cells[cell]);
            cells[cell].notes = notes.unwrap_or_default();
            cells[cell].has_unclear_notes = notes.is_none() || is_worn || lattice.cell_length() < CLEAR_CELL;
        }
        return;
    }
    let noted = cells.those(CellReading::shows_notes);
    let printed = noted - cells.those(CellReading::is_handwritten);
    let seen = printed.iter().map(|cell| (cell, Ninths::of(classifier, &lattice.quad(cell)))).collect_vec();
    let digits = cells.digits();
    let by_rules = || Layout::by_rules(seen.iter().map(|(cell, ninths)| (rules.candidates(&digits, *cell), ninths)));
    // A blurred 1 looks like a 7, so the candidates tell better than the shapes whether 1 or 7 is at the top left.
    let layout = match Layout::by_shapes(classifier, seen.iter().map(|(_, ninths)| ninths)) {
        Some(Layout::Free) => Some(Layout::Free),
        by_shapes => by_rules().or(by_shapes),
    };
    let habit = Habit::of(seen.iter().map(|(_, ninths)| ninths));
    let side = lattice.cell_length();

    let is_screenshot = lattice.is_level() && cells.are_drawn();
    let full_ink = cells.quantile(digits.filled(), 0.5, |cell| cell.contrast);
    let mut unsure = CellSet::EMPTY;
    for cell in noted - printed {
        // A mark that the cell has no room for is more likely misread than miswritten.
        let fits = |notes: &DigitSet| notes.is_subset(rules.candidates(&digits.only(givens), cell));
        match shapes::handwritten(classifier, &lattice.quad(cell)).filter(fits) {
            Some(notes) => cells[cell].notes = notes,
            None => unsure.insert(cell),
        }
    }
    for (cell, ninths) in &seen {
        let by_place = layout.and_then(|layout| layout.notes(ninths));
        let clear = match by_place {
            Some(notes) if !notes.is_empty() && habit.is_kept_by(ninths) => Some(notes),
            // Shapes alone are believed only where no layout says otherwise.
            _ => shapes::notes(classifier, &lattice.quad(*cell)).filter(|&notes| {
                // Both ways of reading may overlook the same pale note beside a bold one.
                let is_complete =
                    |other| other == notes && !(habit.has_in_place(ninths) && habit.finds_trace(ninths, full_ink));
                by_place.is_none_or(|other| is_complete(other) || !is_worn && !habit.has_in_place(ninths))
            }),
        };
        cells[*cell].notes = clear.or(by_place).unwrap_or_default();
        if clear.is_none() || side < SMALLEST_CELL {
            unsure.insert(*cell);
        }
    }
    if is_screenshot {
        let blank = cells.those(|cell| cell.is_blank() && cell.contrast > 0.0);
        let unread =
            blank.iter().map(|cell| (cell, Ninths::of(classifier, &lattice.quad(cell)).without_marks())).collect_vec();
        if habit.has_faded_notes(
            seen.iter().chain(&unread).map(|(cell, ninths)| (rules.candidates(&digits, *cell), ninths)),
        ) {
            // Where some notes have nearly vanished, others may have left no trace at all.
            digits.unfilled().iter().for_each(|cell| cells[cell].has_unclear_notes = true);
        } else if side < SMALLEST_CELL && !seen.is_empty() {
            unsure |= blank;
        } else if is_worn || side < CLEAR_CELL {
            let with_trace = unread.iter().filter(|(_, ninths)| habit.finds_trace(ninths, full_ink));
            unsure |= with_trace.map(|&(cell, _)| cell).collect::<CellSet>();
        }
    }
    // If nearly every empty cell of a large board shows something, and none holds a note, we are seeing the corners of
    // round cells.
    let is_everywhere = 10 * unsure.len() >= 9 * digits.unfilled().len();
    if is_screenshot && side >= CLEAR_CELL && is_everywhere && !habit.has_notes() {
        return;
    }
    unsure.iter().for_each(|cell| cells[cell].has_unclear_notes = true);
}

/// Reads the notes of one cell, without the rest of its board to go by.
pub fn read_alone(classifier: Classifier, quad: &Quad, cell: &CellReading) -> DigitSet {
    if !cell.shows_notes() || cell.is_handwritten() {
        return DigitSet::EMPTY;
    }
    if classifier.alphabet != Alphabet::numbers(NINE) {
        return by_shapes_alone(classifier, quad, cell).unwrap_or_default();
    }
    let ninths = Ninths::of(classifier, quad);
    let layout = Layout::by_shapes(classifier, [&ninths].into_iter()).unwrap_or(Layout::Telephone);
    layout.notes(&ninths).or_else(|| shapes::notes(classifier, quad)).unwrap_or_default()
}

/// Apps have no common layout for the notes of other sizes. Letters and numbers of two digits are too small as notes to
/// be read at all.
fn by_shapes_alone(classifier: Classifier, quad: &Quad, cell: &CellReading) -> Option<DigitSet> {
    (classifier.alphabet.is_plain() && !cell.is_handwritten()).then(|| shapes::notes(classifier, quad)).flatten()
}
