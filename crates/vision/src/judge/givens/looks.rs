//! The measurements from which givens are told from entries.

use image::Rgb;

use crate::classify::cells::Cells;
use crate::slice::strokes::Strokes;
use crate::thresholds::in_proportion;
use board::{Cell, Rules};

/// How the digits of a board look.
pub struct Looks<'a> {
    pub cells: &'a Cells,
    pub rules: &'a Rules,
    /// The strokes of each cell. Only the cells with a digit are measured.
    pub strokes: &'a [Strokes],
    /// The paper of each cell, as the picture shows it before any shadow is removed.
    pub papers: &'a [Rgb<u8>],
    pub is_screenshot: bool,
    /// Whether a given may be out of sight. Then the rules cannot say which digits the puzzle needs.
    pub has_gap: bool,
}

impl Looks<'_> {
    /// What a number of cells of a 9×9 board comes to on this one.
    pub fn share(&self, count: usize) -> usize {
        in_proportion(count, self.cells.side)
    }

    pub fn strokes(&self, cell: Cell) -> &Strokes {
        &self.strokes[self.cells.side.index(cell)]
    }
}
