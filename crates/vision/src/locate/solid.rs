//! Moves a screenshot's lattice back onto the solid lines of its grid, after the dashes of cages have pulled it away.

use board::NINE;
use itertools::{Itertools, iproduct};

use super::lines::{STEPS, Segment};
use super::pyramid::Pyramid;
use crate::geometry::Point;
use crate::lattice::Lattice;
use crate::samples::quantile;

/// How far an edge of the board may move, in steps.
const REACH: usize = 9;
/// In grey levels. A board whose box lines are not this clear all along a level line is tilted, or has none.
const BOLD: f32 = 15.0;

/// The even, level lattice near this one of 9×9 cells, if the picture has one.
pub fn on_solid_lines(pyramid: &Pyramid, lattice: &Lattice, is_dark: bool) -> Option<Lattice> {
    let outline = lattice.outline();
    let (middle, across, down) = (outline.centre(), outline.across(), outline.down());
    let axis = |way: Point| if way.x.abs() > way.y.abs() { Point::new(way.x, 0.0) } else { Point::new(0.0, way.y) };
    let [across, down] = [across, down].map(|way| axis(way) * 9_f32.recip());
    let corner = middle - (across + down) * 4.5;
    let lines = |way: Point, other: Point| {
        solid_lines(pyramid, &Segment { from: corner, to: corner + other * 9.0, across: way }, is_dark)
    };
    let (columns, rows) = (lines(across, down)?, lines(down, across)?);
    Some(Lattice::from_fn(NINE, |row, column| corner + across * columns[column] + down * rows[row]))
}

/// The places of ten lines, in cells from the first one's supposed place.
fn solid_lines(pyramid: &Pyramid, edge: &Segment, is_dark: bool) -> Option<[f32; 10]> {
    const CUTS: usize = 97;
    let sign = if is_dark { -1.0 } else { 1.0 };
    let mut cuts = (0..CUTS).map(|cut| edge.cross(pyramid, (cut as f32 + 0.5) / CUTS as f32, 0)).collect_vec();
    // Something that is dark for less than three quarters of the way is a row of dashes or digits, not a solid line.
    let mut next = || quantile(&mut cuts.iter_mut().map(|cut| sign * cut()).collect_vec(), 0.75);
    let greys = (0..9 * STEPS as usize).map(|_| next()).collect_vec();
    let depth = |at: usize| (greys[at - 4].min(greys[at + 4]) - greys[at]).max(0.0);
    let depth_at = |place: f32| {
        let (at, share) = ((place * STEPS) as usize, (place * STEPS).fract());
        depth(at) * (1.0 - share) + depth(at + 1) * share
    };
    let shifts = (0..=8 * REACH).map(|quarter| (quarter as f32 / 4.0 - REACH as f32) / STEPS);
    let spaced =
        |(first, last): (f32, f32)| std::array::from_fn(|line| first + (9.0 + last - first) * line as f32 / 9.0);
    let fit = |lines: &[f32; 10]| lines[1..9].iter().map(|&place| depth_at(place).sqrt()).sum::<f32>();
    let best = iproduct!(shifts.clone(), shifts).map(spaced).max_by(|a, b| fit(a).total_cmp(&fit(b)))?;
    (depth_at(best[3]).min(depth_at(best[6])) > BOLD).then_some(best)
}
