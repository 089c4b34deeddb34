//! A block of cells of any size, grown from one cell for as long as the lines go on.

use board::Side;

use super::curve;
use super::lines::{Found, Segment, clarity, follow};
use super::pyramid::Pyramid;
use crate::geometry::{Point, Quad};
use crate::lattice::Lattice;
use crate::samples::quantile;

/// A mesh stops growing at this many cells to a side, which is one more than the largest Sudoku has.
const MOST_CELLS: usize = 26;

/// The crossings by row, then by column.
#[derive(Clone)]
pub struct Mesh(Vec<Vec<Point>>);

impl Mesh {
    /// Adds a strip of cells to each side in turn, until the lines end on all four.
    pub fn grow(pyramid: &Pyramid, Quad([a, b, c, d]): Quad) -> Self {
        let mut mesh = Self(vec![vec![a, b], vec![d, c]]);
        mesh.polish(pyramid, 6);
        let mut contrasts = Vec::new();
        loop {
            let size = (mesh.rows(), mesh.columns());
            for _ in 0..4 {
                if mesh.rows() < MOST_CELLS
                    && let Some(line) = mesh.next_line(pyramid, &mut contrasts)
                {
                    mesh.0.push(line);
                }
                mesh = mesh.turned();
            }
            if size == (mesh.rows(), mesh.columns()) {
                return mesh;
            }
        }
    }

    pub fn rows(&self) -> usize {
        self.0.len() - 1
    }

    pub fn columns(&self) -> usize {
        self.0[0].len() - 1
    }

    pub fn outline(&self) -> Quad {
        let (top, bottom) = (&self.0[0], &self.0[self.rows()]);
        Quad([top[0], top[self.columns()], bottom[self.columns()], bottom[0]])
    }

    pub fn cell_area(&self) -> f32 {
        self.outline().area() / (self.rows() * self.columns()) as f32
    }

    /// Whether this is clearly a grid. Nearly every side of every cell must show, which rules out noise and text. No
    /// lines may run through the cells, as they do when a mesh has followed only every second or third line of a board.
    pub fn is_clearly_ruled(&self, pyramid: &Pyramid) -> bool {
        let inner = |mesh: Self| (1..mesh.rows()).flat_map(move |row| mesh.segments(row));
        let shows = |shift: f32, share: f32| {
            let moved =
                |Segment { from, to, across }| Segment { from: from + across * shift, to: to + across * shift, across };
            let segments = inner(self.clone()).chain(inner(self.transposed())).map(moved);
            clarity(quantile(&mut segments.map(|segment| segment.contrast(pyramid)).collect::<Vec<_>>(), share)) > 0.55
        };
        shows(0.0, 0.1) && !shows(1.0 / 2.0, 0.4) && !shows(1.0 / 3.0, 0.4)
    }

    /// The square of cells with this top left corner.
    pub fn window(&self, row: usize, column: usize, side: usize) -> Self {
        Self(self.0[row..=row + side].iter().map(|line| line[column..=column + side].to_vec()).collect())
    }

    /// Adds strips of cells without looking for their lines. A board whose lines fade or are covered gives too small a
    /// mesh, and the padded mesh holds every window of this side that could be that board.
    pub fn padded(&self, side: usize) -> Self {
        let missing = [self.rows(), self.columns()].map(|count| side.saturating_sub(count));
        (0..4).fold(self.clone(), |mut mesh, turn| {
            for _ in 0..missing[turn % 2] {
                mesh.0.push(mesh.expected_line());
            }
            mesh.turned()
        })
    }

    /// The board of even cells that has this middle box.
    pub fn around_box(Quad([a, b, c, d]): Quad) -> Self {
        Self(vec![vec![a, b], vec![d, c]]).padded(2).subdivided()
    }

    /// Of a board's 9×9 cells, keeps only the lines around its boxes.
    pub fn boxes(&self) -> Self {
        Self(self.0.iter().step_by(3).map(|line| line.iter().copied().step_by(3).collect()).collect())
    }

    /// Splits each of 3×3 boxes into nine cells. A cubic through each line follows perspective and curves.
    pub fn subdivided(&self) -> Self {
        let split = |line: &Vec<Point>| (0..10).map(|n| curve::through(line, [0, 1, 2, 3], n as f32 / 3.0)).collect();
        (0..2).fold(self.clone(), |mesh, _| Self(mesh.0.iter().map(split).collect()).transposed())
    }

    /// Moves every line onto what the picture shows within `reach`.
    pub fn polish(&mut self, pyramid: &Pyramid, reach: usize) {
        for _ in 0..2 {
            for row in 0..=self.rows() {
                // A frame or a heading next to the border would pull it outwards.
                let is_border = self.rows() > 1 && row % self.rows() == 0;
                let found = follow(pyramid, &self.segments(row), if is_border { reach / 2 } else { reach });
                shift_line(&mut self.0[row], &found);
            }
            *self = self.transposed();
        }
    }

    /// Takes the kinks out of the lines, where a bevel, a crease or print beside the board has drawn a crossing off.
    pub fn smoothed(self) -> Self {
        let slack = 0.05 * self.cell_area().sqrt();
        (0..2).fold(self, |mesh, _| Self(mesh.0.iter().map(|line| curve::smoothed(line, slack)).collect()).transposed())
    }

    /// Brings back the lines that went astray on a steep or shaded page, by the spacing of the others.
    pub fn evened(&self, pyramid: &Pyramid) -> Self {
        let slack = 0.1 * self.cell_area().sqrt();
        let even = |mesh: Self| Self(mesh.0.iter().map(|line| curve::evened(line, slack)).collect()).transposed();
        let mut mesh = even(even(self.clone()));
        mesh.polish(pyramid, 8);
        mesh.polish(pyramid, 4);
        mesh.smoothed()
    }

    /// Makes the lines exactly horizontal and vertical, as in a screenshot. Returns `None` unless most crossings move
    /// by less than `slack`, which is a share of a cell.
    pub fn squared(&self, slack: f32) -> Option<Self> {
        let median = |points: &Vec<Point>, part: fn(&Point) -> f32| {
            quantile(&mut points.iter().map(part).collect::<Vec<_>>(), 0.5)
        };
        let ys: Vec<_> = self.0.iter().map(|line| median(line, |point| point.y)).collect();
        let xs: Vec<_> = self.transposed().0.iter().map(|line| median(line, |point| point.x)).collect();
        let square =
            |xs: &[f32], ys: &[f32]| Self(ys.iter().map(|&y| xs.iter().map(|&x| Point::new(x, y)).collect()).collect());
        let level = square(&xs, &ys);
        let mut strays: Vec<_> =
            self.0.iter().flatten().zip(level.0.iter().flatten()).map(|(&a, &b)| (a - b).length()).collect();
        let is_level = quantile(&mut strays, 0.7) <= slack * self.cell_area().sqrt();
        is_level.then(|| square(&with_even_ends(xs), &with_even_ends(ys)))
    }

    /// The segments of one line, from left to right.
    pub fn segments(&self, row: usize) -> Vec<Segment> {
        let (above, below) = (row.saturating_sub(1), (row + 1).min(self.rows()));
        let across = |column: usize| (self.0[below][column] - self.0[above][column]) * ((below - above) as f32).recip();
        let line = &self.0[row];
        (0..self.columns()).map(|i| Segment { from: line[i], to: line[i + 1], across: across(i) }).collect()
    }

    pub fn transposed(&self) -> Self {
        Self((0..=self.columns()).map(|column| self.0.iter().map(|line| line[column]).collect()).collect())
    }

    pub fn to_lattice(&self) -> Lattice {
        let side = Side::try_from(self.rows()).expect("only a mesh with the size of a board is made a lattice");
        Lattice::from_fn(side, |row, column| self.0[row][column])
    }

    fn turned(&self) -> Self {
        let mut mesh = self.transposed();
        mesh.0.reverse();
        mesh
    }

    /// Where the line below the last one should be. Three rows even out the wider gaps between boxes.
    fn expected_line(&self) -> Vec<Point> {
        let span = self.rows().min(3);
        let (last, earlier) = (&self.0[self.rows()], &self.0[self.rows() - span]);
        last.iter().zip(earlier).map(|(&last, &earlier)| last + (last - earlier) * (span as f32).recip()).collect()
    }

    /// The line below the last one, if the lines that cross it go on. It need not be visible itself, because borders
    /// get cropped and thin lines get lost in shrinking. `contrasts` are those of the lines found so far. Anything far
    /// fainter than they are is the grain of the paper.
    fn next_line(&self, pyramid: &Pyramid, contrasts: &mut Vec<f32>) -> Option<Vec<Point>> {
        let mut strip = Self(vec![self.0[self.rows()].clone(), self.expected_line()]);
        let sideways = strip.transposed();
        let rungs: Vec<_> = (0..=self.columns()).flat_map(|column| sideways.segments(column)).collect();
        if 2 * rungs.iter().filter(|rung| pyramid.shows(rung.middle())).count() <= rungs.len() {
            return None;
        }
        let found = follow(pyramid, &rungs, 4);
        let faintest = 0.2 * quantile(contrasts, 0.3);
        let seen: Vec<_> =
            found.iter().map(|found| clarity(found.contrast) > 0.33 && found.contrast > faintest).collect();
        let are_boxes_with_no_border = self.rows() < 3 && seen == [false, true, true, false];
        if 5 * seen.iter().filter(|&&seen| seen).count() < 3 * rungs.len() && !are_boxes_with_no_border {
            return None;
        }
        contrasts.extend(found.iter().map(|found| found.contrast));
        strip.0[1].iter_mut().zip(found).for_each(|(node, found)| *node = *node + found.shift);
        let found = follow(pyramid, &strip.segments(1), 8);
        shift_line(&mut strip.0[1], &found);
        strip.0.pop()
    }
}

impl From<&Lattice> for Mesh {
    fn from(lattice: &Lattice) -> Self {
        Self(lattice.nodes.clone())
    }
}

/// Moves each crossing as far as the segments on its two sides want to go.
fn shift_line(line: &mut [Point], found: &[Found]) {
    for (index, node) in line.iter_mut().enumerate() {
        let (before, after) = (found[index.saturating_sub(1)], found[index.min(found.len() - 1)]);
        *node = *node + before.shift.towards(after.shift, 0.5);
    }
}

/// Gives the outer cells the width of their neighbours, since borders are thick, framed or cropped.
fn with_even_ends(mut places: Vec<f32>) -> Vec<f32> {
    let last = places.len() - 1;
    let pitch = (places[last - 1] - places[1]) / (last - 2) as f32;
    (places[0], places[last]) = (places[1] - pitch, places[last - 1] + pitch);
    places
}
