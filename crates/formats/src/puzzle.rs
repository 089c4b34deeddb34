use std::fmt;

use serde::{Serialize, Serializer};

use board::{Grid, Position};

/// A board of any size that can be read.
#[derive(Clone, Debug, PartialEq, Eq)]
#[expect(clippy::large_enum_variant, reason = "the large one is the common one, and boxing it would slow batches")]
pub enum Puzzle {
    /// 9×9, with whatever entries and notes the file has.
    Standard(Position),
    /// 4×4, 6×6 or 16×16.
    Other(OtherGrid),
}

/// A puzzle is of another size than 9×9.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("this needs a 9×9 puzzle, and found {0}×{0}: only `solve` takes other sizes")]
pub struct NeedsStandard(usize);

impl Puzzle {
    /// The position, if this is 9×9.
    pub fn position(&self) -> Result<&Position, NeedsStandard> {
        match self {
            Self::Standard(position) => Ok(position),
            Self::Other(grid) => Err(NeedsStandard(grid.side)),
        }
    }

    /// Like [`Puzzle::position`], by value.
    pub fn into_position(self) -> Result<Position, NeedsStandard> {
        self.position().cloned()
    }

    /// The givens in reading order, with 0 for empty.
    pub(super) fn givens(&self) -> Vec<u8> {
        match self {
            Self::Standard(position) => position.givens().values().into(),
            Self::Other(grid) => grid.values.clone(),
        }
    }
}

impl From<Grid> for Puzzle {
    fn from(givens: Grid) -> Self {
        Self::Standard(givens.into())
    }
}

/// How the values of a 16×16 grid are spelled. Smaller grids are always in numbers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Notation {
    Numbers,
    /// The numbers 0 to 15.
    FromZero,
    /// One of these symbols for each value, in order.
    Symbols(&'static str),
}

impl Notation {
    pub const HEX: &str = "0123456789ABCDEF";
    pub const ONE_TO_G: &str = "123456789ABCDEFG";
    pub const LETTERS: &str = "ABCDEFGHIJKLMNOP";
}

/// A 4×4, 6×6 or 16×16 grid, which remembers how its file spelled the values.
///
/// It displays, also in JSON, as one line with `.` for empty. Numbers above 9 are then `A` to `G`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct OtherGrid {
    pub(super) side: usize,
    pub(super) values: Vec<u8>,
    pub(super) notation: Notation,
}

impl OtherGrid {
    /// The number of cells in a row.
    pub fn side(&self) -> usize {
        self.side
    }

    /// The rows and the columns of a box.
    pub fn box_shape(&self) -> (usize, usize) {
        box_shape(self.side)
    }

    /// The values in reading order: 0 for empty, else 1 to [`OtherGrid::side`].
    pub fn values(&self) -> &[u8] {
        &self.values
    }

    /// A grid of the same size and spelling with other values, such as the solution.
    ///
    /// # Panics
    /// If the values do not fit a grid of this size.
    pub fn with_values(&self, values: Vec<u8>) -> Self {
        assert!(values.len() == self.values.len() && values.iter().all(|&value| usize::from(value) <= self.side));
        Self { values, ..*self }
    }

    /// How the file spelled a value from 1 up.
    pub fn spell(&self, value: u8) -> String {
        match self.notation {
            Notation::Numbers => value.to_string(),
            Notation::FromZero => value.saturating_sub(1).to_string(),
            Notation::Symbols(_) => self.symbol(value).into(),
        }
    }

    fn symbol(&self, value: u8) -> char {
        let symbols = match self.notation {
            Notation::Numbers => Notation::ONE_TO_G,
            Notation::FromZero => Notation::HEX,
            Notation::Symbols(symbols) => symbols,
        };
        value.checked_sub(1).and_then(|index| symbols.chars().nth(index.into())).unwrap_or('.')
    }
}

/// The rows and the columns of a box, in a grid with this many cells in a row.
pub(super) fn box_shape(side: usize) -> (usize, usize) {
    let rows = side.isqrt().max(1);
    (rows, side / rows)
}

impl fmt::Display for OtherGrid {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.values.iter().map(|&value| self.symbol(value)).collect::<String>())
    }
}

impl Serialize for OtherGrid {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}
