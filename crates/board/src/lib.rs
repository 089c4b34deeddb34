//! The vocabulary: digits, cells, houses, sets of them, grids, cages, rules and positions.

mod cage;
mod cell;
mod digit;
mod doubts;
mod grid;
mod house;
mod position;
mod region;
mod rules;
mod set;

pub use cage::combinations;
pub use cage::{Breach, Cage, CageError};
pub use cell::Cell;
pub use digit::Digit;
pub use doubts::Doubts;
pub use grid::{Clash, Grid};
pub use house::{House, HouseKind};
pub use position::Position;
pub use region::{Balance, Region};
pub use rules::Rules;
pub use set::{CellSet, DigitSet};

/// Why a text is not the digit, cell, house or board that it should be.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum ParseError {
    /// Not one of 1 to 9.
    #[error("{0:?} is not a digit: use 1 to 9")]
    Digit(String),
    /// Not one of `r1c1` to `r9c9`.
    #[error("{0:?} is not a cell: use r1c1 to r9c9")]
    Cell(String),
    /// Not a row, column or box.
    #[error("{0:?} is not a house: write it like \"row 4\", \"column 2\" or \"box 9\"")]
    House(String),
    /// A grid holds a character that is neither a digit nor a blank.
    #[error("{cell} holds {symbol:?}: use 1 to 9, or . for an empty cell")]
    Symbol {
        /// Where the character stands.
        cell: Cell,
        /// The character.
        symbol: char,
    },
    /// A grid, or a list of notes, has another number of cells than 81.
    #[error("found {0} cells, and a board needs 81")]
    Length(usize),
    /// A given is missing from the digits of the board, or differs from them.
    #[error("the given in {0} is not among the board's digits: make \"givens\" agree with \"digits\"")]
    Given(Cell),
}

/// Makes a type's JSON form the string that it displays as and parses from.
macro_rules! serde_as_text {
    ($type:ty) => {
        impl serde::Serialize for $type {
            fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                serializer.collect_str(self)
            }
        }

        impl<'de> serde::Deserialize<'de> for $type {
            fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                String::deserialize(deserializer)?.parse().map_err(serde::de::Error::custom)
            }
        }
    };
}
use serde_as_text;
