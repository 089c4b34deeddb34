use std::fmt;

use serde::{Deserialize, Serialize};

use super::rule::Rule;
use crate::cell::Cell;
use crate::house::{House, HouseKind};
use crate::rules::geometry::Geometry;

/// A long diagonal that holds each digit once. Sudoku X has both.
///
/// In JSON it is `{"type": "diagonal", "direction": "falling"}`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(tag = "direction", rename_all = "kebab-case", deny_unknown_fields)]
pub enum Diagonal {
    /// From the top left corner to the bottom right.
    Falling {},
    /// From the bottom left corner to the top right.
    Rising {},
}

impl Diagonal {
    fn house(self) -> House {
        House::of(HouseKind::Diagonal, usize::from(self == Self::Rising {}))
    }
}

impl Rule for Diagonal {
    fn compile(&self, geometry: &mut Geometry) {
        let last = geometry.side.get() - 1;
        let column = |row| if *self == (Self::Falling {}) { row } else { last - row };
        geometry.house(self.house(), (0..=last).map(|row| Cell::of(row, column(row))).collect());
    }
}

impl fmt::Display for Diagonal {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.house().fmt(f)
    }
}
