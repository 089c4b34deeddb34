//! How clearly each of a board's 180 cell sides shows, and what follows from that.

use std::array;

use itertools::iproduct;

use super::lines::clarity;
use super::mesh::Mesh;
use super::pyramid::Pyramid;
use crate::board::{Cell, CellSet};
use crate::vision::lattice::Lattice;
use crate::vision::patch::quantile;

const BOX_LINES: [usize; 2] = [3, 6];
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

    /// Whether bold lines leave the boxes' borders and run through the boxes.
    pub fn strays_from_boxes(&self) -> bool {
        let inner = [1, 2, 3, 4, 5, 6, 7, 8];
        let (thin, bold) = (self.typical(&inner, 0.3), self.typical(&inner, 0.9));
        let middle = thin.midpoint(bold);
        bold > 1.5 * thin && self.typical(&BOX_LINES, 0.15) < middle && self.typical(&THIN_LINES, 0.93) > middle
    }

    /// The cells beside a gap in a bold box line: something lies over the board there.
    pub fn under_cover(&self) -> CellSet {
        let (bold, thin) = (self.typical(&BOX_LINES, 0.75), self.typical(&THIN_LINES, 0.5));
        if bold < 12.0 || bold < 1.4 * thin {
            return CellSet::EMPTY;
        }
        iproduct!(0..2, BOX_LINES, 0..9)
            .filter(|&(way, line, along)| self.0[way][line][along] < 0.08 * bold)
            .flat_map(|(way, line, along)| [cell(way, line - 1, along), cell(way, line, along)])
            .collect()
    }

    /// The cells that lack two sides. They may be covered, but a highlight can hide thin lines too.
    pub fn unframed(&self) -> CellSet {
        let thin = self.typical(&THIN_LINES, 0.6);
        let is_lost =
            |way: usize, line: usize, along: usize| !line.is_multiple_of(9) && self.0[way][line][along] < 0.1 * thin;
        let lost_sides = |cell: Cell| {
            let (row, column) = (cell.row(), cell.column());
            let sides = [(0, row, column), (0, row + 1, column), (1, column, row), (1, column + 1, row)];
            sides.into_iter().filter(|&(way, line, along)| is_lost(way, line, along)).count()
        };
        Cell::all().filter(|&cell| thin > 4.0 && lost_sides(cell) >= 2).collect()
    }

    fn typical(&self, lines: &[usize], share: f32) -> f32 {
        let mut contrasts: Vec<_> = iproduct!(&self.0, lines).flat_map(|(way, &line)| way[line]).collect();
        quantile(&mut contrasts, share)
    }

    /// By what factor (as a logarithm) the weaker box line exceeds the thin ones.
    fn box_emphasis(&self, way: usize) -> f32 {
        let strength = |line: usize| (quantile(&mut self.0[way][line].clone(), 0.6) + 3.0).ln();
        let thin = THIN_LINES.map(strength).iter().sum::<f32>() / 6.0;
        (strength(3).min(strength(6)) - thin).clamp(-0.7, 0.7)
    }
}

fn cell(way: usize, line: usize, along: usize) -> Cell {
    Cell::from_index(if way == 0 { line * 9 + along } else { along * 9 + line })
}
