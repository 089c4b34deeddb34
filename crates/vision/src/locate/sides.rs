//! The line on each side of each cell, close up: whether it is there at all, and whether it is bold.
//!
//! The search takes any straight edge for a line, so it would take the edge of a cover too. Here a line must differ
//! from what lies on both sides of it.

use itertools::Itertools;

use super::lines::Segment;
use super::mesh::Mesh;
use super::pyramid::Pyramid;
use crate::geometry::Point;
use crate::lattice::Lattice;
use crate::samples::quantile;
use board::{Cell, Shape};

/// A profile reaches this many 32nds of a cell to either side.
const REACH: usize = 9;
type Profile = [f32; 2 * REACH + 1];

/// In grey levels. Lines that are fainter than this come and go with the noise.
const FAINTEST: f32 = 5.0;

#[derive(Clone, Copy)]
struct Side {
    /// How far the line stands out from the paper on both sides, in grey levels.
    depth: f32,
    /// Whether it stands out just where the lattice has it.
    is_in_place: bool,
    /// Its depth times its width.
    weight: f32,
    /// The brightness of the paper beside it.
    paper: f32,
    /// The change of brightness from just before the line's place to just behind it.
    step: f32,
    /// The same change, measured from further off, where a thin line does not blur it.
    wide_step: f32,
    middle: Point,
}

/// Every side of every cell. They are indexed by direction (horizontal first), then by line, then by cell along the
/// line.
pub struct Sides {
    sides: [Vec<Vec<Side>>; 2],
    size: board::Side,
    is_level: bool,
    /// The usual depth of the fainter lines.
    thin: f32,
}

impl Sides {
    pub fn measure(pyramid: &Pyramid, lattice: &Lattice) -> Self {
        Self::by(pyramid, lattice, |dark, light| {
            // The gap between a line and a digit passes for a line of the other shade, but lies off the line's own
            // place. In a photo that place is too uncertain to tell by.
            let evidence = |line: &[Side]| {
                let count = |test: fn(&&Side) -> bool| line.iter().filter(|_| lattice.is_level()).filter(test).count();
                (count(|side| side.is_in_place), count(|side| side.depth > 2.0), usual_depth(line))
            };
            if evidence(&dark) >= evidence(&light) { dark } else { light }
        })
    }

    /// A killer's cages have lines beside those of the grid, and far stronger ones. Any trace of either will do.
    pub fn among_cages(pyramid: &Pyramid, lattice: &Lattice) -> Self {
        Self::by(pyramid, lattice, |dark, light| {
            let trace = |i: usize| dark[i].depth.max(light[i].depth).max(dark[i].wide_step);
            (0..dark.len()).map(|i| Side { depth: trace(i).min(6.0 * FAINTEST), ..dark[i] }).collect()
        })
    }

    /// Each line is measured twice: as if it were darker than the paper, and as if it were lighter. `choose` gets both
    /// measurements, and returns the one to keep.
    fn by(pyramid: &Pyramid, lattice: &Lattice, choose: impl Fn(Vec<Side>, Vec<Side>) -> Vec<Side>) -> Self {
        let mesh = Mesh::from(lattice);
        let upright = mesh.transposed();
        let sides: [Vec<Vec<Side>>; 2] = [mesh, upright].map(|mesh| {
            let measured = |line| {
                let segments = mesh.segments(line);
                let profiles: Vec<_> = segments.iter().map(|segment| profile(pyramid, segment)).collect();
                let with_sign = |sign: f32| {
                    let side = |i: usize| Side::of(profiles[i].map(|grey| sign * grey), segments[i].middle());
                    (0..segments.len()).map(side).collect()
                };
                choose(with_sign(1.0), with_sign(-1.0))
            };
            (0..=mesh.rows()).map(measured).collect()
        });
        let thin = quantile(&mut sides.iter().flatten().flatten().map(|side| side.depth).collect_vec(), 0.25);
        Self { sides, size: lattice.side(), is_level: lattice.is_level(), thin }
    }

    /// The middles of those sides of a cell where the line is missing, though it shows along the rest of its way.
    pub fn missing(&self, cell: Cell) -> Vec<Point> {
        let (row, column) = (cell.row(), cell.column());
        let is_missing = |&(way, line, along): &(usize, usize, usize)| {
            let (side, usual) = (self.sides[way][line][along], usual_depth(&self.sides[way][line]));
            // A jigsaw's line may be a bold wall for most of its way, and thin for the rest.
            let faintest = if self.is_level { self.thin.min(4.0 * FAINTEST) } else { self.thin };
            let is_thin_line = self.thin > FAINTEST && side.is_in_place && side.depth > 0.6 * faintest;
            // An app may paint a highlight over the lines, but that ends just where they would be.
            let ends_a_highlight = self.is_level && side.step > (0.15 * usual).max(FAINTEST);
            // Tiles need no frame around them.
            let is_drawn = line % self.size.get() != 0
                || !self.is_level
                || self.sides[way][line].iter().any(|side| side.is_in_place);
            is_drawn && usual > FAINTEST && side.depth < 0.15 * usual && !ends_a_highlight && !is_thin_line
        };
        let sides = [(0, row, column), (0, row + 1, column), (1, column, row), (1, column + 1, row)];
        sides.into_iter().filter(is_missing).map(|(way, line, along)| self.sides[way][line][along].middle).collect()
    }

    /// Whether nearly every line shows. If not, a coarser grid may have been divided into cells that it does not have.
    pub fn are_ruled(&self) -> bool {
        let unseen = self.sides.iter().flatten().filter(|line| usual_depth(line) <= FAINTEST);
        unseen.count() <= 4
    }

    pub fn side(&self) -> board::Side {
        self.size
    }

    /// How bold the line between a cell and its neighbour below or to the right is.
    pub fn weight_between(&self, cell: Cell, next: Cell) -> f32 {
        let side = match next.row() > cell.row() {
            true => self.sides[0][next.row()][next.column()],
            false => self.sides[1][next.column()][next.row()],
        };
        // In a photo, a line on shaded or coloured paper has less light to take away.
        if self.is_level { side.weight } else { side.weight * 200.0 / side.paper.max(60.0) }
    }

    /// Whether the bold lines enclose other regions than those of this shape.
    pub fn has_walls_unlike(&self, shape: &Shape) -> bool {
        let measured =
            |[cell, next]: [Cell; 2]| (shape.region_of(cell) != shape.region_of(next), self.weight_between(cell, next));
        let inner = self.size.edges().map(measured).collect_vec();
        let mut weights = inner.iter().map(|&(_, weight)| weight).collect_vec();
        let (thin, bold) = (quantile(&mut weights, 0.3), quantile(&mut weights, 0.85));
        let strays = |of_walls: bool| {
            inner
                .iter()
                .filter(|&&(is_wall, weight)| is_wall == of_walls && (weight > thin.midpoint(bold)) != of_walls)
                .count()
        };
        bold > 1.6 * thin
            && bold > 8.0 * FAINTEST
            && 24 * strays(true) >= inner.len()
            && 12 * strays(false) >= inner.len()
    }
}

impl Side {
    /// Takes the line to be darker than the paper.
    fn of(profile: Profile, middle: Point) -> Self {
        let brightest = |part: &[f32]| part.iter().copied().fold(f32::MIN, f32::max);
        let paper = |at: usize| brightest(&profile[at - 5..at]).min(brightest(&profile[at + 1..=at + 5]));
        let depth = |at: usize| paper(at) - profile[at];
        let at = (REACH - 4..=REACH + 4).max_by(|&a, &b| depth(a).total_cmp(&depth(b))).unwrap_or(REACH);
        let weight = profile[at - 3..=at + 3].iter().map(|grey| (paper(at) - grey).max(0.0)).sum();
        let beside = profile[REACH - 3].min(profile[REACH + 3]);
        let is_in_place = profile[REACH - 1..=REACH + 1].iter().any(|grey| beside - grey > 2.0);
        let [step, wide_step] = [1, 3].map(|reach| (profile[REACH - reach] - profile[REACH + reach]).abs());
        Self { depth: depth(at).max(0.0), is_in_place, weight, paper: paper(at).abs(), step, wide_step, middle }
    }
}

fn usual_depth(line: &[Side]) -> f32 {
    quantile(&mut line.iter().map(|side| side.depth).collect_vec(), 0.5)
}

/// The brightness across the middle part of a side.
fn profile(pyramid: &Pyramid, segment: &Segment) -> Profile {
    const CUTS: usize = 8;
    let mut sums = [0.0; 2 * REACH + 1];
    for cut in 0..CUTS {
        let mut next = segment.cross(pyramid, 0.29 + 0.06 * cut as f32, REACH);
        sums.iter_mut().for_each(|sum| *sum += next() / CUTS as f32);
    }
    sums
}
