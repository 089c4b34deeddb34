//! Keeps our own marks out of what we read from screenshots, without hiding them.
//!
//! Once marks are drawn, we keep a picture of them. As long as a marked cell has the same strokes as in that picture,
//! nothing beneath the marks has changed, so we read the cell from the last picture without marks. When a cell's
//! strokes change, we lift its marks, which are out of date by then anyway.

use image::RgbImage;

use super::pixels::Patch;
use board::CellSet;
use vision::Lattice;

#[derive(Default)]
pub struct Marks {
    /// The cells that are drawn on.
    pub cells: CellSet,
    /// The cells whose marks were lifted since they were drawn.
    pub lifted: CellSet,
    /// The board with the marks on.
    pub marked: Option<RgbImage>,
}

impl Marks {
    pub fn drawn_on(&mut self, cells: CellSet) {
        (self.cells, self.lifted, self.marked) = (cells, CellSet::EMPTY, None);
    }

    /// The marked cells that may have changed beneath their marks.
    pub fn stale(&self, picture: &RgbImage, lattice: &Lattice) -> CellSet {
        let Some(marked) = &self.marked else { return self.cells };
        self.cells
            .iter()
            .filter(|&cell| Patch::new(picture, lattice.cell_bounds(cell)).has_other_strokes_than(marked))
            .collect()
    }
}
