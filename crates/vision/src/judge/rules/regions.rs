//! Boxes and the pieces of a jigsaw, by their walls or by their colours.

use board::{Cell, CellSet, Shape, Side};
use itertools::Itertools;

use crate::classify::cells::Cells;
use crate::judge::tints::distance;
use crate::locate::Sides;
use crate::samples::quantile;

/// A wall is at least this many times as strong as the other lines.
const BOLDER: f32 = 1.3;

/// The share of the lines that may look like the wrong kind, where a digit touches one or a highlight hides it.
const MOST_STRAYS: f32 = 0.06;

/// The same for plain boxes, which are known even where a variant's markings lie on many lines.
const MOST_STRAYS_AMONG_BOXES: f32 = 0.25;

pub fn by_walls(sides: &Sides) -> Option<Shape> {
    divided(sides.side(), |one, other| sides.weight_between(one, other))
}

pub fn by_colours(cells: &Cells) -> Option<Shape> {
    // The constant keeps the noise of an even paper from passing for walls.
    divided(cells.side, |one, other| 20.0 + distance(cells[one].paper, cells[other].paper))
}

/// The usual boxes of this size, stood on end.
pub fn tall_boxes(side: Side) -> Shape {
    let usual = Shape::standard(side);
    let labels = side.cells().iter().map(|cell| usual.region_of(Cell::of(cell.column(), cell.row()))).collect_vec();
    Shape::jigsaw(side, &labels).unwrap_or(usual)
}

/// Joins the cells across their weakest borders first, until every region is full. The result counts only if the borders
/// that are left stand out from the others.
fn divided(side: Side, strength: impl Fn(Cell, Cell) -> f32) -> Option<Shape> {
    let borders = side.edges().map(|[one, other]| (strength(one, other), one, other));
    let borders = borders.sorted_by(|a, b| a.0.total_cmp(&b.0)).collect_vec();
    let mut regions = side.cells().iter().map(CellSet::from).collect_vec();
    for &(_, one, other) in &borders {
        let joined = regions[side.index(one)] | regions[side.index(other)];
        if joined.len() <= side.get() {
            joined.iter().for_each(|cell| regions[side.index(cell)] = joined);
        }
    }
    // Striped rows or columns are no regions.
    let is_striped = |shape: &Shape| shape.box_size().is_some_and(|(height, width)| height.min(width) == 1);
    // A sign that is printed on a wall breaks it, and joins two boxes. So the usual boxes are tried as well.
    let shapes = Shape::jigsaw(side, &regions).into_iter().chain([Shape::standard(side), tall_boxes(side)]);
    shapes.into_iter().find(|shape| !is_striped(shape) && has_clear_walls(shape, &borders))
}

fn has_clear_walls(shape: &Shape, borders: &[(f32, Cell, Cell)]) -> bool {
    let strengths = |of_walls: bool| {
        let those =
            borders.iter().filter(|&&(_, one, other)| (shape.region_of(one) != shape.region_of(other)) == of_walls);
        those.map(|border| border.0).collect_vec()
    };
    let (mut walls, mut lines) = (strengths(true), strengths(false));
    let (wall, line) = (quantile(&mut walls, 0.3), quantile(&mut lines, 0.6));
    let between = (wall * line).sqrt().max(0.5 * wall);
    let strays = walls.iter().filter(|&&it| it < between).count() + lines.iter().filter(|&&it| it > between).count();
    let most_strays = if shape.box_size().is_some() { MOST_STRAYS_AMONG_BOXES } else { MOST_STRAYS };
    wall > BOLDER * line && strays as f32 <= most_strays * borders.len() as f32
}
