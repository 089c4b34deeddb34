//! Where a board's cells lie in a picture.

use crate::geometry::{Point, Quad, Rect};
use board::{Cell, CellSet, NINE, Side};

/// In pixels. A cell with a shorter side cannot be read.
pub const SMALLEST_CELL: f32 = 12.0;

/// The crossings of a board's lines, in pixels. They follow perspective and curved paper.
#[derive(Clone, Debug, PartialEq)]
pub struct Lattice {
    side: Side,
    /// The crossings, by row and then by column.
    pub(crate) nodes: Vec<Vec<Point>>,
}

impl Lattice {
    /// An upright 9×9 board that is divided evenly.
    pub fn even(left: f32, top: f32, width: f32, height: f32) -> Self {
        Self::over(NINE, Rect { left, top, width, height })
    }

    /// An upright board of any size that is divided evenly.
    pub fn over(side: Side, Rect { left, top, width, height }: Rect) -> Self {
        let along = |length: f32, line: usize| length * line as f32 / side.get() as f32;
        Self::from_fn(side, |row, column| Point::new(left + along(width, column), top + along(height, row)))
    }

    /// The number of cells in a row.
    pub fn side(&self) -> Side {
        self.side
    }

    /// The middle of a cell.
    pub fn centre(&self, cell: Cell) -> Point {
        self.quad(cell).centre()
    }

    /// The smallest upright rectangle around the board's corners.
    pub fn bounds(&self) -> Rect {
        self.outline().bounds()
    }

    /// The smallest upright rectangle around a cell.
    pub fn cell_bounds(&self, cell: Cell) -> Rect {
        self.quad(cell).bounds()
    }

    /// A cell's corners, clockwise from the one that is top left when the board is upright.
    pub fn corners(&self, cell: Cell) -> [Point; 4] {
        self.quad(cell).0
    }

    /// The corners of the whole board, in the same order.
    pub fn outer_corners(&self) -> [Point; 4] {
        self.outline().0
    }

    /// The same board, moved so many pixels to the right and down.
    pub fn shifted(&self, right: f32, down: f32) -> Self {
        self.map(|node| node + Point::new(right, down))
    }

    /// The same board, stretched by these factors.
    pub fn scaled(&self, across: f32, down: f32) -> Self {
        self.map(|node| Point::new(node.x * across, node.y * down))
    }

    /// Whether the lines are exactly level and plumb, as in a screenshot.
    pub(crate) fn is_level(&self) -> bool {
        let [top_left, top_right, bottom_right, _] = self.outline().0;
        let (top, side) = (top_right - top_left, bottom_right - top_right);
        top.x * top.y == 0.0 && side.x * side.y == 0.0
    }

    pub(crate) fn from_fn(side: Side, node: impl Fn(usize, usize) -> Point) -> Self {
        let line = |row| (0..=side.get()).map(|column| node(row, column)).collect();
        Self { side, nodes: (0..=side.get()).map(line).collect() }
    }

    pub(crate) fn cells(&self) -> CellSet {
        self.side.cells()
    }

    /// The mean length of a cell's side, in pixels.
    pub(crate) fn cell_length(&self) -> f32 {
        self.outline().area().sqrt() / self.side.get() as f32
    }

    pub(crate) fn quad(&self, cell: Cell) -> Quad {
        self.square(cell.row(), cell.column(), 1)
    }

    /// Every cell, in reading order.
    pub(crate) fn quads(&self) -> Vec<Quad> {
        self.cells().iter().map(|cell| self.quad(cell)).collect()
    }

    pub(crate) fn outline(&self) -> Quad {
        self.square(0, 0, self.side.get())
    }

    /// The same lines, counted from the next corner clockwise.
    pub(crate) fn turned(&self) -> Self {
        Self::from_fn(self.side, |row, column| self.nodes[column][self.side.get() - row])
    }

    fn map(&self, moved: impl Fn(Point) -> Point) -> Self {
        Self::from_fn(self.side, |row, column| moved(self.nodes[row][column]))
    }

    fn square(&self, row: usize, column: usize, side: usize) -> Quad {
        let (top, bottom) = (&self.nodes[row], &self.nodes[row + side]);
        Quad([top[column], top[column + side], bottom[column + side], bottom[column]])
    }
}
