//! Keeps our own marks out of what we read from screenshots, without hiding them.
//!
//! Once marks are drawn, we keep a picture of them. As long as a marked cell has the same strokes as in that picture,
//! nothing beneath the marks has changed, so we read the cell from the last picture without marks. When a cell's
//! strokes change, we lift its marks, which are out of date by then anyway.

use image::RgbImage;

use super::pixels::Patch;
use board::{CellSet, Side};
use vision::Lattice;

#[derive(Default)]
pub struct Marks {
    /// The cells that are drawn on.
    pub cells: CellSet,
    /// The cells whose marks were lifted since they were drawn.
    pub lifted: CellSet,
    /// The size of the board that they were drawn on.
    side: Option<Side>,
    /// The board with the marks on.
    pub marked: Option<RgbImage>,
}

impl Marks {
    pub fn drawn_on(&mut self, cells: CellSet, side: Side) {
        *self = Self { cells, side: Some(side), ..Self::default() };
    }

    /// The places of the lifted cells in reading order, by which the overlay knows them.
    pub fn lifted_indices(&self) -> Vec<usize> {
        self.side
            .into_iter()
            .flat_map(|side| (self.lifted & side.cells()).iter().map(move |cell| side.index(cell)))
            .collect()
    }

    /// The marked cells that may have changed beneath their marks.
    pub fn stale(&self, picture: &RgbImage, lattice: &Lattice) -> CellSet {
        let Some(marked) = self.marked.as_ref().filter(|_| self.side == Some(lattice.side())) else {
            return self.cells;
        };
        self.cells
            .iter()
            .filter(|&cell| Patch::new(picture, lattice.cell_bounds(cell)).has_other_strokes_than(marked))
            .collect()
    }
}
