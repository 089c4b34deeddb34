//! Areas that lines enclose. Any one whole cell or box is enough to grow a board from.

use super::discs;
use super::pyramid::Plane;
use crate::geometry::{Point, Quad};

/// The shortest side that a hole may have, in pixels of the plane.
const SHORTEST_SIDE: usize = 9;

/// What counts as a line.
#[derive(Clone, Copy)]
pub enum Wall {
    /// A step of more than so many grey levels, up or down.
    Edge(u8),
    /// A pixel that is darker than its surroundings. This finds printed lines even when they are blurred.
    Dark,
}

/// A stretch of one row with no wall in it.
struct Run {
    y: u32,
    start: u32,
    end: u32,
}

/// The holes between the walls, in pixels of the picture.
#[derive(Default)]
pub struct Holes {
    pub squares: Vec<Quad>,
    /// The upright square around each.
    pub discs: Vec<Quad>,
}

pub fn holes(plane: &Plane, wall: Wall) -> Holes {
    let walls = match wall {
        Wall::Edge(step) => edges(plane, step),
        Wall::Dark => dark(plane),
    };
    let (runs, roots) = connected_runs(&walls, plane.width);
    let mut areas = vec![0; runs.len()];
    for (run, &root) in runs.iter().zip(&roots) {
        areas[root] += (run.end - run.start) as usize;
    }
    // A hole is a cell or a box, so at least three of its size must fit side by side in the picture.
    let sizes = SHORTEST_SIDE * SHORTEST_SIDE..walls.len() / 8;
    let mut kept: Vec<usize> = (0..runs.len()).filter(|&run| sizes.contains(&areas[roots[run]])).collect();
    kept.sort_by_key(|&run| roots[run]);
    let mut holes = Holes::default();
    for members in kept.chunk_by(|&a, &b| roots[a] == roots[b]) {
        let ends = |&index: &usize| {
            let Run { y, start, end } = runs[index];
            [start as f32 + 0.5, end as f32 - 0.5].map(|x| Point::new(x, y as f32 + 0.5))
        };
        let rim: Vec<_> = members.iter().flat_map(ends).collect();
        let (quad, scaled) = (corners(&rim), |quad: Quad| Quad(quad.0.map(|point| point * plane.scale)));
        if is_cell_like(&quad, areas[roots[members[0]]] as f32) {
            holes.squares.push(scaled(quad));
        }
        holes.discs.extend(around_disc(&rim, &quad).map(scaled));
    }
    Holes { discs: discs::alike(holes.discs), ..holes }
}

/// Nearly all of a disc's rim is as far from the middle as the corners of a square inside it are.
fn around_disc(rim: &[Point], inside: &Quad) -> Option<Quad> {
    let (centre, radius) = (inside.0[0].towards(inside.0[2], 0.5), (inside.0[2] - inside.0[0]).length() / 2.0);
    let on_circle = rim.iter().filter(|&&point| (point - centre).length() > 0.88 * radius).count();
    let corners = [(-1.0, -1.0), (1.0, -1.0), (1.0, 1.0), (-1.0, 1.0)];
    let is_round = inside.area() > 1.7 * radius * radius && on_circle as f32 > 3.2 * radius;
    is_round.then(|| Quad(corners.map(|(x, y)| centre + Point::new(x, y) * radius)))
}

fn edges(plane: &Plane, step: u8) -> Vec<u8> {
    let grey = &plane.grey;
    let differs = |(&here, (&right, &below)): (&u8, (&u8, &u8))| here.abs_diff(right).max(here.abs_diff(below)) > step;
    let mut walls: Vec<u8> =
        grey.iter().zip(grey[1..].iter().zip(&grey[plane.width..])).map(differs).map(u8::from).collect();
    walls.resize(grey.len(), 1);
    walls
}

/// Compares each pixel with the mean of 15×15 around it.
fn dark(plane: &Plane) -> Vec<u8> {
    const RADIUS: usize = 7;
    const SIDE: usize = 2 * RADIUS + 1;
    let rows: Vec<_> = plane.rows().collect();
    let row = |y: usize| rows[y.saturating_sub(RADIUS).min(plane.height - 1)];
    let mut columns = vec![0_u16; plane.width];
    let mut totals = vec![0_u16; plane.width];
    let mut walls = Vec::with_capacity(plane.grey.len());
    for y in 0..plane.height + SIDE - 1 {
        columns.iter_mut().zip(row(y)).for_each(|(sum, &value)| *sum += u16::from(value));
        let Some(first) = (y + 1).checked_sub(SIDE) else { continue };
        let inner = &mut totals[RADIUS..plane.width - RADIUS];
        inner.fill(0);
        for shift in 0..SIDE {
            inner.iter_mut().zip(&columns[shift..]).for_each(|(total, sum)| *total += sum);
        }
        let (left, right) = (totals[RADIUS], totals[plane.width - RADIUS - 1]);
        totals[..RADIUS].fill(left);
        totals[plane.width - RADIUS..].fill(right);
        let is_dark =
            |(&value, &total): (&u8, &u16)| (u16::from(value) + 1) * ((SIDE * SIDE) as u16) < total - total / 100;
        walls.extend(rows[first].iter().zip(&totals).map(is_dark).map(u8::from));
        columns.iter_mut().zip(row(first)).for_each(|(sum, &value)| *sum -= u16::from(value));
    }
    walls
}

/// Returns the runs, and for each of them the first run of the area that it belongs to. We label runs and not pixels,
/// because that keeps a dozen passes over a screenshot cheap.
fn connected_runs(walls: &[u8], width: usize) -> (Vec<Run>, Vec<usize>) {
    fn root(parents: &mut [usize], mut run: usize) -> usize {
        while parents[run] != run {
            parents[run] = parents[parents[run]];
            run = parents[run];
        }
        run
    }
    let (mut runs, mut parents) = (Vec::<Run>::new(), Vec::new());
    let mut above = 0..0;
    for (y, row) in walls.chunks_exact(width).enumerate() {
        let (first, mut end) = (runs.len(), 0);
        while let Some(gap) = memchr::memchr(0, &row[end..]) {
            let start = end + gap;
            end = memchr::memchr(1, &row[start..]).map_or(width, |length| start + length);
            let run = Run { y: y as u32, start: start as u32, end: end as u32 };
            parents.push(runs.len());
            above.start += runs[above.clone()].iter().take_while(|other| other.end <= run.start).count();
            for other in above.clone().take_while(|&other| runs[other].start < run.end) {
                let (a, b) = (root(&mut parents, other), root(&mut parents, runs.len()));
                parents[a.max(b)] = a.min(b);
            }
            runs.push(run);
        }
        above = first..runs.len();
    }
    // A parent always comes before its child.
    for run in 0..parents.len() {
        parents[run] = parents[parents[run]];
    }
    (runs, parents)
}

/// Finds four corners: the ends of the longest diagonal, and the points that are furthest from it on either side.
fn corners(points: &[Point]) -> Quad {
    let furthest = |distance: &dyn Fn(Point) -> f32| {
        points.iter().copied().max_by(|&a, &b| distance(a).total_cmp(&distance(b))).unwrap_or_default()
    };
    let middle = points.iter().fold(Point::default(), |sum, &point| sum + point) * (points.len() as f32).recip();
    let first = furthest(&|point| (point - middle).length());
    let third = furthest(&|point| (point - first).length());
    let side = |sign: f32| furthest(&|point| sign * (point - first).cross(third - first));
    let mut corners = [first, side(1.0), third, side(-1.0)];
    let top_left = (0..4).min_by(|&a, &b| (corners[a].x + corners[a].y).total_cmp(&(corners[b].x + corners[b].y)));
    corners.rotate_left(top_left.unwrap_or(0));
    Quad(corners)
}

fn is_cell_like(quad: &Quad, area: f32) -> bool {
    let [a, b, c, d] = quad.0;
    let (across, down) = (quad.across(), quad.down());
    let (width, height) = (across.length(), down.length());
    let skew = ((b - a) - (c - d)).length();
    width.min(height) >= SHORTEST_SIDE as f32
        && (0.42..2.4).contains(&(width / height))
        && skew < 0.2 * width.min(height)
        && across.dot(down).abs() < 0.45 * width * height
        && (0.45..1.4).contains(&(area / quad.area()))
}

/// The cell that a hole stands for. Lines and gaps make a hole smaller than its cell, so the distance to the next hole
/// is the better measure. The number says in how many of the two directions a next hole was found.
pub fn seed(hole: &Quad, others: &[Quad]) -> (Quad, usize) {
    let (centre, area) = (hole.centre(), hole.area());
    let pitch = |side: Point| {
        let squared = side.dot(side);
        others
            .iter()
            .filter(|other| (0.7..1.4).contains(&(other.area() / area)))
            .map(|other| other.centre() - centre)
            .map(|way| way * way.dot(side).signum())
            .filter(|way| (0.95..1.7).contains(&(way.dot(side) / squared)) && way.cross(side).abs() < 0.2 * squared)
            .min_by(|a, b| a.length().total_cmp(&b.length()))
    };
    let (across, down) = (pitch(hole.across()), pitch(hole.down()));
    let neighbours = across.iter().chain(&down).count();
    let (across, down) = (across.unwrap_or(hole.across() * 1.1) * 0.5, down.unwrap_or(hole.down() * 1.1) * 0.5);
    (Quad([centre - across - down, centre + across - down, centre + across + down, centre - across + down]), neighbours)
}
