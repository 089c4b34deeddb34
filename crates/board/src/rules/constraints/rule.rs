use std::fmt::Display;

use crate::rules::error::RuleError;
use crate::rules::geometry::Geometry;
use crate::side::Side;

/// What every constraint must say about itself. It displays as a noun, like "the 13 cage at r1c1", which hints and error
/// messages put into their sentences.
pub(in crate::rules) trait Rule: Display {
    /// Fails if it cannot be part of a puzzle of this size, as when one of its cells is off the board.
    fn check(&self, _side: Side) -> Result<(), RuleError> {
        Ok(())
    }

    /// Adds the houses, peers, pairs and sums that together mean this rule.
    fn compile(&self, geometry: &mut Geometry);
}
