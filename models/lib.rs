//! The trained networks, as ONNX. The README beside this file describes them.

/// Says what one cell holds.
pub const CELLS: &[u8] = include_bytes!("cells.onnx");
/// Reads the walls and the sums of a killer's cages.
pub const CAGES: &[u8] = include_bytes!("cages.onnx");
