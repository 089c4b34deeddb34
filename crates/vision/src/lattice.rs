//! Where a board's cells lie in a picture.

use std::array;

use crate::geometry::{Point, Quad, Rect};
use board::{Cell, NINE};

/// In pixels. A cell with a shorter side cannot be read.
pub const SMALLEST_CELL: f32 = 12.0;

/// The 10×10 crossings of a board's lines, in pixels. They follow perspective and curved paper.
#[derive(Clone, Debug, PartialEq)]
pub struct Lattice {
    /// The crossings, by row and then by column.
    pub(crate) nodes: Box<[[Point; 10]; 10]>,
}

impl Lattice {
    /// An upright board that is divided into even ninths.
    pub fn even(left: f32, top: f32, width: f32, height: f32) -> Self {
        Self::from_fn(|row, column| Point::new(left + width * column as f32 / 9.0, top + height * row as f32 / 9.0))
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

    /// The same board, moved so many pixels to the right and down.
    pub fn shifted(&self, right: f32, down: f32) -> Self {
        Self::from_fn(|row, column| self.nodes[row][column] + Point::new(right, down))
    }

    /// The same board, stretched by these factors.
    pub fn scaled(&self, across: f32, down: f32) -> Self {
        Self::from_fn(|row, column| Point::new(self.nodes[row][column].x * across, self.nodes[row][column].y * down))
    }

    /// Whether the lines are exactly level and plumb, as in a screenshot.
    pub(crate) fn is_level(&self) -> bool {
        let [top_left, top_right, bottom_right, _] = self.outline().0;
        let (top, side) = (top_right - top_left, bottom_right - top_right);
        top.x * top.y == 0.0 && side.x * side.y == 0.0
    }

    pub(crate) fn from_fn(node: impl Fn(usize, usize) -> Point) -> Self {
        Self { nodes: Box::new(array::from_fn(|row| array::from_fn(|column| node(row, column)))) }
    }

    pub(crate) fn quad(&self, cell: Cell) -> Quad {
        self.square(cell.row(), cell.column(), 1)
    }

    /// Every cell, in reading order.
    pub(crate) fn quads(&self) -> Vec<Quad> {
        NINE.cells().iter().map(|cell| self.quad(cell)).collect()
    }

    pub(crate) fn outline(&self) -> Quad {
        self.square(0, 0, 9)
    }

    /// The same lines, counted from the next corner clockwise.
    pub(crate) fn turned(&self) -> Self {
        Self::from_fn(|row, column| self.nodes[column][9 - row])
    }

    fn square(&self, row: usize, column: usize, side: usize) -> Quad {
        let (top, bottom) = (&self.nodes[row], &self.nodes[row + side]);
        Quad([top[column], top[column + side], bottom[column + side], bottom[column]])
    }
}
