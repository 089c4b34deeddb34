//! Finds where a line really runs, near to where it is expected. A line is any straight change of brightness:
//! dark, light, a gap between tiles, or just the edge of a shaded cell.

use std::array;

use super::pyramid::Pyramid;
use crate::geometry::Point;

/// Offsets are counted in steps, and a cell is this many steps wide.
pub const STEPS: f32 = 32.0;

/// How far to either side a segment is probed, in steps.
const RADIUS: usize = 11;
const WIDTH: usize = 2 * RADIUS + 1;

/// A contrast at which a line counts half as much as the clearest one. Faint lines must count nearly in full.
const HALF_CLEAR: f32 = 2.5;

/// One side of one cell.
#[derive(Clone, Copy)]
pub struct Segment {
    pub from: Point,
    pub to: Point,
    /// The vector that crosses the segment and is one cell long.
    pub across: Point,
}

/// What was found near a segment.
#[derive(Clone, Copy)]
pub struct Found {
    /// The move that takes the segment onto the line.
    pub shift: Point,
    /// The contrast of the line in grey levels. It is near 0 where there is no line.
    pub contrast: f32,
}

/// How surely a line is there, from 0 to 1.
pub fn clarity(contrast: f32) -> f32 {
    contrast / (contrast + HALF_CLEAR)
}

impl Segment {
    pub fn middle(&self) -> Point {
        self.from.towards(self.to, 0.5)
    }

    /// The contrast of a line that lies on the segment as it is.
    pub fn contrast(&self, pyramid: &Pyramid) -> f32 {
        self.edges::<9>(pyramid).into_iter().fold(0.0, f32::max)
    }

    /// Returns a function that gives the grey level at each step across the segment. The walk crosses the segment at
    /// the share `along` of its length, and starts `steps_before` steps before it.
    #[inline(always)]
    pub fn cross(&self, pyramid: &Pyramid, along: f32, steps_before: usize) -> impl FnMut() -> f32 {
        let plane = pyramid.plane_for(self.across.length(), 1.5 * STEPS);
        let shrink = plane.scale.recip();
        let step = self.across * (shrink / STEPS);
        plane.walk(self.from.towards(self.to, along) * shrink - step * steps_before as f32, step)
    }

    /// For each of `N` offsets around the segment, finds the slope in brightness on which five of six stretches of the
    /// segment agree. Digits and notes never reach that far along a cell, and noise differs from one stretch to the
    /// next.
    fn edges<const N: usize>(&self, pyramid: &Pyramid) -> [f32; N] {
        let (mut lowest, mut highest) = ([[f32::MAX; N]; 2], [[f32::MIN; N]; 2]);
        for stretch in [0.13, 0.27, 0.35, 0.65, 0.73, 0.87] {
            let mut slopes = [0.0; N];
            for along in [stretch - 0.025, stretch + 0.025] {
                let mut next = self.cross(pyramid, along, N / 2 + 1);
                let mut behind = [next(), next()];
                for slope in &mut slopes {
                    let ahead = next();
                    *slope += (ahead - behind[0]) / 2.0;
                    behind = [behind[1], ahead];
                }
            }
            for (i, slope) in slopes.into_iter().enumerate() {
                lowest[1][i] = lowest[1][i].min(lowest[0][i].max(slope));
                lowest[0][i] = lowest[0][i].min(slope);
                highest[1][i] = highest[1][i].max(highest[0][i].min(slope));
                highest[0][i] = highest[0][i].max(slope);
            }
        }
        array::from_fn(|i| lowest[1][i].max(-highest[1][i]).max(0.0))
    }
}

/// Finds the line near each of a row of segments, within `reach` steps. Neighbours must roughly agree, so a
/// segment with nothing to see follows those that do see something.
pub fn follow(pyramid: &Pyramid, segments: &[Segment], reach: usize) -> Vec<Found> {
    let edges: Vec<_> = segments.iter().map(|segment| segment.edges::<WIDTH>(pyramid)).collect();
    let path = smoothest_path(&edges.iter().map(appeal).collect::<Vec<_>>(), reach);
    (segments.iter().zip(&edges).zip(path))
        .map(|((segment, edges), at)| Found {
            shift: segment.across * ((centroid(edges, at) - RADIUS as f32) / STEPS),
            contrast: peak(edges, at, 3),
        })
        .collect()
}

fn around(at: usize, radius: usize) -> std::ops::Range<usize> {
    at.saturating_sub(radius)..(at + radius + 1).min(WIDTH)
}

fn peak(edges: &[f32; WIDTH], at: usize, radius: usize) -> f32 {
    edges[around(at, radius)].iter().copied().fold(0.0, f32::max)
}

/// The middle between a line's two edges, of which only one may be in reach at first. With no line it stays at `at`.
fn centroid(edges: &[f32; WIDTH], at: usize) -> f32 {
    (0..2).fold(at as f32, |at, _| {
        let near = around(at.round() as usize, 3);
        let (moment, weight) = near.fold((at, 1.0), |(m, w), i| (m + edges[i] * i as f32, w + edges[i]));
        moment / weight
    })
}

/// How much each offset looks like the middle of a line, less the surprise of finding it so far off.
fn appeal(edges: &[f32; WIDTH]) -> [f32; WIDTH] {
    array::from_fn(|at| {
        let near: f32 = around(at, 3).map(|i| clarity(edges[i]) * (4 - i.abs_diff(at)) as f32).sum();
        near / 16.0 - 0.002 * (at.abs_diff(RADIUS) as f32).powi(2)
    })
}

/// The offsets with the most appeal in all, where a jump between neighbours costs (Viterbi's algorithm).
fn smoothest_path(appeals: &[[f32; WIDTH]], reach: usize) -> Vec<usize> {
    let best_before = |totals: &[f32; WIDTH], at: usize, stiffness: f32| {
        around(RADIUS, reach)
            .map(|from| (from, totals[from] - stiffness * (from.abs_diff(at) as f32).powi(2)))
            .fold((RADIUS, f32::MIN), |best, this| if this.1 > best.1 { this } else { best })
    };
    const STIFFNESS: f32 = 0.025;
    let mut totals = vec![[0.0; WIDTH]];
    for appeal in appeals {
        let before = &totals[totals.len() - 1];
        totals.push(array::from_fn(|at| appeal[at] + best_before(before, at, STIFFNESS).1));
    }
    let mut path: Vec<usize> = Vec::new();
    for totals in totals[1..].iter().rev() {
        let (at, stiffness) = path.last().map_or((RADIUS, 0.0), |&at| (at, STIFFNESS));
        path.push(best_before(totals, at, stiffness).0);
    }
    path.reverse();
    path
}
