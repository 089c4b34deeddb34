use std::fmt;
use std::ops::{Index, IndexMut};
use std::str::FromStr;

use crate::error::ParseError;
use crate::macros::as_text;

/// A place on a board, written `r1c1` to `r16c16`. In code, rows and columns count from 0.
///
/// Its row and its column take four bits each, so a cell has the same name and order on a board of any size.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Cell(u8);

impl Cell {
    /// The cell in a row and a column that are known to be on the board. [`Side::cell`](crate::Side::cell) checks them.
    #[inline]
    pub const fn of(row: usize, column: usize) -> Self {
        debug_assert!(row < 16 && column < 16);
        Self((row << 4 | column) as u8)
    }

    /// The row, from 0.
    #[inline]
    pub const fn row(self) -> usize {
        self.slot() >> 4
    }

    /// The column, from 0.
    #[inline]
    pub const fn column(self) -> usize {
        self.slot() & 15
    }

    /// Its place in reading order on the largest board, which is where sets and maps keep it.
    #[inline]
    pub(crate) const fn slot(self) -> usize {
        self.0 as usize
    }

    #[inline]
    pub(crate) const fn in_slot(slot: u8) -> Self {
        Self(slot)
    }
}

impl FromStr for Cell {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        let line = |number: &str| {
            let is_plain = number.starts_with(|first| matches!(first, '1'..='9'));
            number.parse::<usize>().ok().filter(|&number| is_plain && number <= 16).map(|number| number - 1)
        };
        let numbers = text.strip_prefix(['r', 'R']).and_then(|rest| rest.split_once(['c', 'C']));
        let cell = numbers.and_then(|(row, column)| Some(Self::of(line(row)?, line(column)?)));
        cell.ok_or_else(|| ParseError::Cell(text.into()))
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "r{}c{}", self.row() + 1, self.column() + 1)
    }
}

as_text!(Cell);

/// A value for each cell of a board of any size.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct CellMap<T>(pub(crate) [T; 256]);

impl<T: Copy> CellMap<T> {
    /// The map with this value in every cell.
    #[inline]
    pub const fn filled_with(value: T) -> Self {
        Self([value; 256])
    }
}

impl<T: Copy + Default> Default for CellMap<T> {
    #[inline]
    fn default() -> Self {
        Self::filled_with(T::default())
    }
}

impl<T> Index<Cell> for CellMap<T> {
    type Output = T;

    #[inline]
    fn index(&self, cell: Cell) -> &T {
        &self.0[cell.slot()]
    }
}

impl<T> IndexMut<Cell> for CellMap<T> {
    #[inline]
    fn index_mut(&mut self, cell: Cell) -> &mut T {
        &mut self.0[cell.slot()]
    }
}
