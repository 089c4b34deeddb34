//! How sure the network must be before we believe it.

use board::{NINE, Side};

/// What a number of cells of a 9×9 board comes to on a board of this size.
pub fn in_proportion(count: usize, side: Side) -> usize {
    (count * side.area()).div_ceil(NINE.area())
}

/// No classic puzzle with fewer than 17 givens has a single solution, and other sizes need about the same share.
pub fn fewest_givens(side: Side) -> usize {
    in_proportion(17, side)
}

/// The probabilities, from 0 to 1, at which a reading is believed. The model card (models/README.md) has the error
/// rates on which the defaults rest.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Thresholds {
    /// A cell counts as clearly read if its confidence is at least this.
    pub sure: f32,
    /// A cell with less confidence than this gets a second look. A digit that breaks the rules must reach this
    /// confidence to count as clearly read.
    pub certain: f32,
    /// A handwritten entry is taken for the right digit if that digit is at least this likely.
    pub plausible: f32,
    /// A handwritten entry is called a mistake only if the right digit is less likely than this.
    pub ruled_out: f32,
}

impl Default for Thresholds {
    fn default() -> Self {
        Self { sure: 0.9, certain: 0.99, plausible: 0.1, ruled_out: 0.0005 }
    }
}
