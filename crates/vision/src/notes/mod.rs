//! Pencil notes, and whether they can be trusted.
//!
//! Most apps give each note a ninth of the cell, and a note's place lasts through far more wear than its shape. So
//! notes are read by their places once a board has shown that it keeps to a layout, and by their shapes otherwise.

mod ninths;
pub mod shapes;

use itertools::Itertools;

use self::ninths::{Habit, Layout, Ninths};
use super::cells::{CellReading, Cells};
use super::geometry::Quad;
use super::lattice::Lattice;
use super::reader::CellReader;
use board::{Cell, CellSet, DigitSet};

/// In pixels. In a cell with a shorter side, notes run into each other and thin ones vanish.
const SMALLEST_CELL: f32 = 25.0;

/// In pixels. In a cell with a shorter side, the model may miss a lone note.
const CLEAR_CELL: f32 = 45.0;

/// Reads the notes of a classic board. `is_worn` says that compression has left noise in the picture.
pub fn read_all(reader: CellReader, lattice: &Lattice, cells: &mut Cells, is_worn: bool) {
    let noted = cells.those(CellReading::shows_notes);
    let printed = noted - cells.those(CellReading::is_handwritten);
    let seen = printed.iter().map(|cell| (cell, Ninths::of(reader, &lattice.quad(cell)))).collect_vec();
    let digits = cells.digits();
    let by_rules = || Layout::by_rules(seen.iter().map(|(cell, ninths)| (digits.candidates(*cell), ninths)));
    // A blurred 1 looks like a 7, so the rules know better than the shapes which way up a layout is.
    let layout = match Layout::by_shapes(reader, seen.iter().map(|(_, ninths)| ninths)) {
        Some(Layout::Free) => Some(Layout::Free),
        by_shapes => by_rules().or(by_shapes),
    };
    let habit = Habit::of(seen.iter().map(|(_, ninths)| ninths));
    let side = lattice.outline().area().sqrt() / 9.0;

    let is_screenshot = lattice.is_level() && cells.are_drawn();
    let mut unsure = noted - printed;
    for (cell, ninths) in &seen {
        let by_place = layout.and_then(|layout| layout.notes(ninths));
        let clear = match by_place {
            Some(notes) if !notes.is_empty() && habit.is_kept_by(ninths) => Some(notes),
            // Shapes alone are believed only where no layout says otherwise.
            _ => shapes::notes(reader, &lattice.quad(*cell)).filter(|&notes| {
                by_place.is_none_or(|other| other == notes || !is_worn && !habit.has_in_place(ninths))
            }),
        };
        cells.0[cell.index()].notes = clear.or(by_place).unwrap_or_default();
        if clear.is_none() || side < SMALLEST_CELL {
            unsure.insert(*cell);
        }
    }
    if is_screenshot && (is_worn || side < CLEAR_CELL) {
        let blank = cells.those(|cell| cell.is_blank() && cell.contrast > 0.0);
        let full_ink = cells.quantile(digits.filled(), 0.5, |cell| cell.contrast);
        let has_trace = |&cell: &Cell| habit.finds_trace(&Ninths::of(reader, &lattice.quad(cell)), full_ink);
        let is_all_lost = side < SMALLEST_CELL && !seen.is_empty();
        unsure |= if is_all_lost { blank } else { blank.iter().filter(has_trace).collect::<CellSet>() };
    }
    // What shows in nearly every empty cell of a large board, and is a mark in none, is the corners of round cells.
    let is_everywhere = 10 * unsure.len() >= 9 * (!digits.filled()).len();
    if is_screenshot && side >= CLEAR_CELL && is_everywhere && !habit.has_notes() {
        return;
    }
    unsure.iter().for_each(|cell| cells.0[cell.index()].has_unclear_notes = true);
}

/// Reads the notes of one cell, without the rest of its board to go by.
pub fn read_alone(reader: CellReader, quad: &Quad, cell: &CellReading) -> DigitSet {
    if !cell.shows_notes() || cell.is_handwritten() {
        return DigitSet::EMPTY;
    }
    let ninths = Ninths::of(reader, quad);
    let layout = Layout::by_shapes(reader, [&ninths].into_iter()).unwrap_or(Layout::Telephone);
    layout.notes(&ninths).or_else(|| shapes::notes(reader, quad)).unwrap_or_default()
}
