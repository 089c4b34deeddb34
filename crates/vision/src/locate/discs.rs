//! Boards that are drawn as 81 discs, with no line to follow.

use board::NINE;
use itertools::Itertools;

use crate::geometry::{Point, Quad};
use crate::lattice::{Lattice, SMALLEST_CELL};
use crate::samples::quantile;

/// A board must show this many discs. A few may have the colour of the page, but if more are missing, something could
/// be covering them.
const FEWEST: usize = 76;

/// The discs of the usual size, if they are enough to be a puzzle's givens and not the grain of a photo.
pub fn alike(mut discs: Vec<Quad>) -> Vec<Quad> {
    let (all, usual) = (discs.len(), quantile(&mut discs.iter().map(Quad::area).collect_vec(), 0.5));
    discs.retain(|disc| (0.8..1.25).contains(&(disc.area() / usual)));
    if discs.len() >= 15.max(all / 2) && usual.sqrt() >= SMALLEST_CELL { discs } else { Vec::new() }
}

/// The board whose cells these discs are, among others that stand apart from it.
pub fn board(discs: &[Quad]) -> Option<Lattice> {
    let (size, centres) = (discs.first()?.area().sqrt(), discs.iter().map(Quad::centre).collect_vec());
    let (xs, ys) = (lines(&centres, |centre| centre.x, size)?, lines(&centres, |centre| centre.y, size)?);
    let lattice = Lattice::from_fn(NINE, |row, column| Point::new(xs[column], ys[row]));
    let filled = lattice.quads().into_iter().filter(|cell| centres.iter().any(|&centre| cell.contains(centre)));
    (filled.count() >= FEWEST).then_some(lattice)
}

/// The ten lines between and around nine close ranks of discs.
fn lines(centres: &[Point], part: fn(&Point) -> f32, size: f32) -> Option<Vec<f32>> {
    let places = centres.iter().map(part).sorted_by(f32::total_cmp).collect_vec();
    let ranks = places.chunk_by(|a, b| b - a < 0.2 * size).filter(|rank| rank.len() >= 6);
    let ranks = ranks.map(|rank| rank[rank.len() / 2]).collect_vec();
    let ranks = ranks.windows(9).min_by(|a, b| (a[8] - a[0]).total_cmp(&(b[8] - b[0])))?;
    let half = (ranks[8] - ranks[0]) / 16.0;
    let between = ranks.iter().tuple_windows().map(|(a, b)| a.midpoint(*b));
    (half < size).then(|| [ranks[0] - half].into_iter().chain(between).chain([ranks[8] + half]).collect())
}
