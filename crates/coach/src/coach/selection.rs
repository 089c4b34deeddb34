//! The cell that the person has selected, which their questions are about.

use crate::eyes::Board;
use crate::eyes::pixels::{Colour, distance};
use board::{Cell, CellSet};

/// Colours closer than this are the same.
const SAME: f32 = 5.0;

/// The field with the focus, the site's highlight, the last click, or else the one cell with a paper of its own.
pub fn selected_cell(Board { state, layout, reading }: &Board) -> Option<Cell> {
    let paper = |cell| reading.cell(cell).paper.0.map(f32::from);
    let with =
        |colour: Colour| -> CellSet { Cell::all().filter(|&cell| distance(paper(cell), colour) < SAME).collect() };
    let cell_at = |spot: Option<_>| layout.cell_at(spot?);
    cell_at(state.focus)
        .or_else(|| with(state.selected_colour?.map(f32::from)).single())
        .or_else(|| cell_at(state.last_click))
        .or_else(|| Cell::all().filter(|&cell| with(paper(cell)).len() == 1).collect::<CellSet>().single())
}
