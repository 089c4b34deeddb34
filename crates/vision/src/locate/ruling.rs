//! How clearly each of a board's 180 cell sides shows, and so how much a place looks like a board.

use std::array;

use super::lines::clarity;
use super::mesh::Mesh;
use super::pyramid::Pyramid;
use crate::lattice::Lattice;
use crate::samples::quantile;

const THIN_LINES: [usize; 6] = [1, 2, 4, 5, 7, 8];

/// The contrast of each cell side. It is indexed by direction (horizontal first), then by line, then by cell along the
/// line.
pub struct Ruling([[[f32; 9]; 10]; 2]);

impl Ruling {
    /// The ruling of a board that has no lines, but whose cells were all seen.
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

    /// Whether the box lines show, but most of the thin lines do not.
    pub fn has_only_box_lines(&self) -> bool {
        let usual = |lines: &[usize]| {
            let contrasts = self.0.iter().flat_map(|way| lines.iter().flat_map(|&line| way[line]));
            clarity(quantile(&mut contrasts.collect::<Vec<_>>(), 0.6))
        };
        usual(&THIN_LINES) < 0.3 && usual(&[3, 6]) > 0.7
    }

    /// By what factor (as a logarithm) the weaker box line exceeds the thin ones.
    fn box_emphasis(&self, way: usize) -> f32 {
        let strength = |line: usize| (quantile(&mut self.0[way][line].clone(), 0.6) + 3.0).ln();
        let thin = THIN_LINES.map(strength).iter().sum::<f32>() / 6.0;
        (strength(3).min(strength(6)) - thin).clamp(-0.7, 0.7)
    }
}
