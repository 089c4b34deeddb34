//! Diagonals that are drawn as lines.

use board::{Cell, CellSet, Constraint, Diagonal};
use image::RgbImage;
use itertools::iproduct;

use crate::lattice::Lattice;
use crate::samples::{dot, nearest};

/// In grey levels. A line stands out from the paper on both its sides by more than this.
const FAINTEST: f32 = 12.0;

pub fn drawn(picture: &RgbImage, lattice: &Lattice) -> Vec<Diagonal> {
    let is_drawn = |&diagonal: &Diagonal| {
        let own = Constraint::from(diagonal).cells(lattice.side());
        let share = |cells: CellSet| {
            let is_crossed = |&(cell, end): &(Cell, bool)| has_line_in_corner(picture, lattice, cell, diagonal, end);
            iproduct!(cells, [false, true]).filter(is_crossed).count() as f32 / (2 * cells.len()) as f32
        };
        // Notes and the corners of round tiles look like a piece of line too, but they lie all over the board.
        share(own) > 0.8 && share(lattice.cells() - own) < 0.4
    };
    Diagonal::BOTH.into_iter().filter(is_drawn).collect()
}

/// Whether a line of this direction runs into the upper or the lower corner of a cell, where no digit hides it. Several
/// places along it are tried, because it may be dashed.
fn has_line_in_corner(picture: &RgbImage, lattice: &Lattice, cell: Cell, diagonal: Diagonal, is_lower: bool) -> bool {
    let quad = lattice.quad(cell);
    let colour = |along: f32, aside: f32| {
        let along = if is_lower { 1.0 - along } else { along };
        let (x, y) = (along + aside, along - aside);
        nearest(picture, quad.at(if diagonal == (Diagonal::Falling {}) { x } else { 1.0 - x }, y))
    };
    let is_ridge = |along: f32| {
        let papers = [-0.1, 0.1].map(|aside| colour(along, aside));
        (-3..=3).map(|step| colour(along, 0.015 * step as f32)).any(|ink| {
            let [one, other] = papers.map(|paper| [0, 1, 2].map(|channel| ink[channel] - paper[channel]));
            dot(one, other).min(dot(one, one)).min(dot(other, other)) > 3.0 * FAINTEST * FAINTEST
        })
    };
    [0.17, 0.2, 0.23, 0.26].into_iter().filter(|&along| is_ridge(along)).count() >= 2
}
