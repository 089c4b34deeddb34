//! How clearly each of a board's 180 cell sides shows, and so how much a place looks like a board.

use std::array;

use super::lines::clarity;
use super::mesh::Mesh;
use super::pyramid::Pyramid;
use crate::lattice::Lattice;
use crate::patch::quantile;

const THIN_LINES: [usize; 6] = [1, 2, 4, 5, 7, 8];

/// Contrasts: of the level lines and then the upright ones, by line, by cell along it.
pub struct Ruling([[[f32; 9]; 10]; 2]);

impl Ruling {
    /// For a board whose cells were all seen, though it has no lines.
    pub const IMPLIED: Self = Self([[[100.0; 9]; 10]; 2]);

    pub fn measure(pyramid: &Pyramid, lattice: &Lattice) -> Self {
        let mesh = Mesh::from(lattice);
        let upright = mesh.transposed();
        Self([mesh, upright].map(|mesh| {
            array::from_fn(|line| {
                let segments = mesh.segments(line);
                array::from_fn(|cell| segments[cell].contrast(pyramid))
            })
        }))
    }

    /// How much this looks like a Sudoku: up to 1 for having all its lines, and more for marked boxes.
    pub fn score(&self) -> f32 {
        let clear = self.0.as_flattened().as_flattened().iter().map(|&contrast| clarity(contrast)).sum::<f32>() / 180.0;
        clear + 0.15 * (self.box_emphasis(0) + self.box_emphasis(1))
    }

    /// Whether the box lines stand out from the others, both ways.
    pub fn has_boxes(&self) -> bool {
        self.box_emphasis(0).min(self.box_emphasis(1)) > 0.25
    }

    /// By what factor (as a logarithm) the weaker box line exceeds the thin ones.
    fn box_emphasis(&self, way: usize) -> f32 {
        let strength = |line: usize| (quantile(&mut self.0[way][line].clone(), 0.6) + 3.0).ln();
        let thin = THIN_LINES.map(strength).iter().sum::<f32>() / 6.0;
        (strength(3).min(strength(6)) - thin).clamp(-0.7, 0.7)
    }
}
