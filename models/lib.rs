//! The trained networks, as ONNX. The README beside this file describes them.

/// Says what one cell holds.
pub const CELLS: &[u8] = include_bytes!("cells.onnx");
/// Does the same for a board with numbers above 9, or with letters.
pub const SYMBOLS: &[u8] = include_bytes!("symbols.onnx");
/// Reads the walls and the sums of a killer's cages.
pub const CAGES: &[u8] = include_bytes!("cages.onnx");
