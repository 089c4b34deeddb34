//! The two parts of a cell that the cage model looks at. The training samples are cut by this code too.

use crate::geometry::{Point, Quad};

/// Marks fainter than this, in grey levels, stay faint.
pub const FAINTEST_LINE: f32 = 30.0;

/// The top left corner, where a sum stands.
pub fn sum_view(cell: &Quad) -> Quad {
    cell.part(Point::new(0.25, 0.25), 0.6)
}

/// The strip along the right side or the bottom one. Either way the grid line runs down its middle.
pub fn wall_view(cell: &Quad, is_bottom: bool) -> Quad {
    let corners = [(0.75, 0.0), (1.25, 0.0), (1.25, 1.0), (0.75, 1.0)];
    Quad(corners.map(|(across, along)| if is_bottom { cell.at(along, across) } else { cell.at(across, along) }))
}
