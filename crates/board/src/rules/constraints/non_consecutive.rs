use std::fmt;

use serde::{Deserialize, Serialize};

use super::rule::Rule;
use crate::rules::geometry::Geometry;

/// Two cells that share a side never hold digits that differ by 1.
///
/// In JSON it is `{"type": "non-consecutive"}`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct NonConsecutive {}

impl Rule for NonConsecutive {
    fn compile(&self, geometry: &mut Geometry) {
        let side = geometry.side;
        for cell in side.cells() {
            for neighbour in side.neighbours(cell).iter().filter(|&neighbour| neighbour > cell) {
                geometry.pair(cell, neighbour, |one, other| one.abs_diff(other) != 1);
            }
        }
    }
}

impl fmt::Display for NonConsecutive {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("the non-consecutive rule")
    }
}
