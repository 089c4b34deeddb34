//! A board, cut into its cells.

use image::RgbImage;
use rayon::prelude::*;

use super::patch::Patch;
use crate::lattice::Lattice;
use crate::samples::{nearest, quantile};
use crate::thresholds::in_proportion;
use board::{Cell, Side};

/// A board's patches, and the contrast of its ink.
pub struct Slices {
    pub side: Side,
    pub patches: Vec<Patch>,
    pub full_ink: f32,
    /// Whether the ink is lighter than the paper.
    pub is_dark: bool,
}

impl Slices {
    pub fn cut(picture: &RgbImage, lattice: &Lattice) -> Self {
        let patches: Vec<_> = lattice.quads().par_iter().map(|quad| Patch::cut(picture, quad)).collect();
        // A fifth of the cells of a puzzle hold a digit, so this one does.
        let typical = quantile(&mut patches.iter().map(|patch| patch.contrast).collect::<Vec<_>>(), 0.86);
        let lightness = |cell| nearest(picture, lattice.quad(cell).at(0.76, 0.45)).into_iter().fold(0.0, f32::max);
        let is_dark = quantile(&mut lattice.cells().iter().map(lightness).collect::<Vec<_>>(), 0.5) < 105.0;
        Self { side: lattice.side(), patches, full_ink: full_ink_for(typical), is_dark }
    }

    /// The cells with the most ink. Twelve of a 9×9 board are enough to tell whether this is a board, and which way up.
    pub fn boldest(&self) -> Vec<Cell> {
        let mut cells: Vec<_> = self.side.cells().iter().collect();
        cells.sort_by(|a, b| {
            self.patches[self.side.index(*b)].contrast.total_cmp(&self.patches[self.side.index(*a)].contrast)
        });
        cells.truncate(in_proportion(12, self.side).max(4));
        cells
    }
}

/// From half of the usual contrast on, a mark counts as fully inked.
pub fn full_ink_for(contrast: f32) -> f32 {
    (0.5 * contrast).max(8.0)
}
