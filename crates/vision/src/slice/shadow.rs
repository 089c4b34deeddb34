//! Takes a shadow off a screenshot, so that ink and paper have the same colours all over it.
//!
//! An app changes its paper only along the lines. Paper that darkens within a cell, in one cell after another, has the
//! edge of a shadow on it.

use image::{Rgb, RgbImage};
use itertools::{Itertools, iproduct};

use crate::geometry::{Point, Rect};
use crate::lattice::Lattice;
use crate::samples::{luma, nearest, quantile};
use board::Cell;

/// The light is measured at this many places along the side of a cell.
const STEPS: usize = 24;
/// The light is also measured this many steps beyond the board.
const MARGIN: usize = 8;
/// In steps. No stroke is more than twice as wide as this.
const REACH: usize = 4;
/// The edge of a shadow crosses at least this many cells.
const FEWEST_ON_EDGE: usize = 3;

/// The picture in even light, if a shadow lies on the board. Highlights keep their hue and lose their darkness.
pub fn without_shadow(picture: &RgbImage, lattice: &Lattice) -> Option<RgbImage> {
    // The model knows the soft shade of photos, and there a thumb could pass for a shadow.
    let (across, down) = (lattice.outline().across(), lattice.outline().down());
    let is_square_on = [across, down].iter().all(|way| way.x.abs().min(way.y.abs()) < 0.004 * way.length());
    if !is_square_on || !may_have_shadow(picture, lattice) {
        return None;
    }
    let Rect { left, top, width, height } = lattice.bounds();
    let steps = lattice.side().get() * STEPS;
    let (across, down, side) = (width / steps as f32, height / steps as f32, steps + 2 * MARGIN);
    let (left, top) = (left - MARGIN as f32 * across, top - MARGIN as f32 * down);
    let grey = |(row, column): (usize, usize)| {
        let at = |(x, y): (f32, f32)| Point::new(left + (column as f32 + x) * across, top + (row as f32 + y) * down);
        iproduct!([0.25, 0.75], [0.25, 0.75]).map(|tap| luma(nearest(picture, at(tap)))).sum::<f32>() / 4.0
    };
    let paper = without_strokes(&iproduct!(0..side, 0..side).map(grey).collect_vec(), side);
    let paper_in = |cell: Cell, x: usize, y: usize| {
        paper[(MARGIN + cell.row() * STEPS + y) * side + MARGIN + cell.column() * STEPS + x]
    };
    let (near, middle, far) = (STEPS / 6, STEPS / 2, STEPS - 1 - STEPS / 6);
    let is_on_edge = |&cell: &Cell| {
        is_edge([near, far].map(|x| paper_in(cell, x, middle)))
            || is_edge([near, far].map(|y| paper_in(cell, middle, y)))
    };
    // Lines, notes and frames make cells look uneven too, but they are no part of the paper.
    if lattice.cells().iter().filter(is_on_edge).count() < FEWEST_ON_EDGE {
        return None;
    }
    let lit = quantile(&mut lattice.cells().iter().map(|cell| paper_in(cell, middle, middle)).collect_vec(), 1.0);

    let paper_at = |x: f32, y: f32| {
        let [x, y] = [x, y].map(|place| (place - 0.5).clamp(0.0, side as f32 - 1.001));
        let (index, mix) =
            (y as usize * side + x as usize, |from: f32, to: f32, share: f32| from + (to - from) * share);
        let [upper, lower] = [index, index + side].map(|at| mix(paper[at], paper[at + 1], x.fract()));
        mix(upper, lower, y.fract())
    };
    let mut even = picture.clone();
    let span = |from: f32, step: f32, limit: u32| from as u32..((from + side as f32 * step) as u32).min(limit);
    for (y, x) in iproduct!(span(top, down, picture.height()), span(left, across, picture.width())) {
        let paper = paper_at((x as f32 + 0.5 - left) / across, (y as f32 + 0.5 - top) / down);
        let gain = (lit / paper.max(1.0)).clamp(1.0, 6.0);
        even.put_pixel(x, y, Rgb(picture.get_pixel(x, y).0.map(|value| (f32::from(value) * gain).round() as u8)));
    }
    Some(even)
}

/// A quick test, which spares most boards the measuring of their paper.
fn may_have_shadow(picture: &RgbImage, lattice: &Lattice) -> bool {
    let sides = |cell: Cell| {
        let quad = lattice.quad(cell);
        // Each side is sampled all along, since a note or a digit may touch a part of it.
        let side = |at: &dyn Fn(f32) -> Point| {
            quantile(&mut [0.12, 0.25, 0.37, 0.5, 0.63, 0.75, 0.88].map(|along| luma(nearest(picture, at(along)))), 0.5)
        };
        [[0.15, 0.85].map(|y| side(&|x| quad.at(x, y))), [0.15, 0.85].map(|x| side(&|y| quad.at(x, y)))]
    };
    let cells = lattice.cells().iter().map(sides).collect_vec();
    let uneven = cells.iter().filter(|opposites| opposites.iter().copied().any(is_edge)).count();
    let flat = cells.iter().filter(|opposites| opposites.iter().all(|[one, other]| (one - other).abs() < 0.5)).count();
    // No camera gives flat cells, and neither do tiles with a bevel or a gloss.
    4 * flat >= cells.len() - 1 && uneven >= FEWEST_ON_EDGE
}

/// Whether the paper at two opposite sides of a cell differs as light and shadow do.
fn is_edge([one, other]: [f32; 2]) -> bool {
    one.max(other) > 1.2 * one.min(other) + 3.0
}

/// The paper alone. Spreading the paper over the strokes and then shrinking it again leaves wide edges in their places.
fn without_strokes(greys: &[f32], side: usize) -> Vec<f32> {
    let spread = |greys: &[f32], pick: fn(f32, f32) -> f32| {
        let near = |place: usize| place.saturating_sub(REACH)..(place + REACH + 1).min(side);
        // Each pass spreads along the rows and swaps them with the columns.
        let pass = |greys: &[f32]| {
            let picked = |(x, y): (usize, usize)| greys[y * side..][near(x)].iter().copied().reduce(pick);
            iproduct!(0..side, 0..side).filter_map(picked).collect_vec()
        };
        pass(&pass(greys))
    };
    let under_dark_ink = spread(&spread(greys, f32::max), f32::min);
    let under_light_ink = spread(&spread(greys, f32::min), f32::max);
    // The wrong guess at the ink leaves blots where the digits are.
    let roughness = |paper: &[f32]| paper.array_windows().map(|[one, next]| (one - next).abs()).sum::<f32>();
    if roughness(&under_dark_ink) <= roughness(&under_light_ink) { under_dark_ink } else { under_light_ink }
}
