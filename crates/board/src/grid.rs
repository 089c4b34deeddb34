use std::fmt;
use std::ops::{Index, IndexMut};
use std::str::FromStr;

use crate::cell::{Cell, CellMap};
use crate::cell_set::CellSet;
use crate::digit::Digit;
use crate::error::ParseError;
use crate::macros::as_text;
use crate::side::{NINE, Side};

/// A square of cells, each empty or holding a digit. It knows no rules, so its digits may clash.
///
/// It is written as one character for each cell, with `.` for empty and `A` to `G` for 10 to 16. Parsing also takes `0`
/// and `_` for empty, and skips white space. The number of cells gives the size.
///
/// ```
/// # mod sudoku_pilot { pub use ::board; }
/// use sudoku_pilot::board::Grid;
///
/// let grid: Grid = "12.. .... .... ...4".parse()?;
/// assert_eq!((grid.side().get(), grid.filled().to_string()), (4, "r1c1, r1c2, r4c4".into()));
/// # Ok::<(), sudoku_pilot::board::ParseError>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Grid {
    side: Side,
    cells: CellMap<Option<Digit>>,
}

impl Grid {
    /// The grid with no digit.
    #[inline]
    pub const fn empty(side: Side) -> Self {
        Self { side, cells: CellMap::filled_with(None) }
    }

    /// The grid that holds what `content` gives for each cell, asked in reading order.
    #[inline]
    pub fn from_fn(side: Side, mut content: impl FnMut(Cell) -> Option<Digit>) -> Self {
        let mut grid = Self::empty(side);
        side.cells().iter().for_each(|cell| grid[cell] = content(cell));
        grid
    }

    /// The grid with these values in reading order. A value that is no digit of the board leaves its cell empty.
    #[inline]
    pub fn from_values(side: Side, values: &[u8]) -> Self {
        let mut grid = Self::empty(side);
        for (row, values) in grid.cells.0.chunks_mut(16).zip(values.chunks(side.get()).take(side.get())) {
            row.iter_mut().zip(values).for_each(|(cell, &value)| *cell = side.digit(value));
        }
        grid
    }

    /// Parses a grid that must have this side.
    pub fn parse(side: Side, text: &str) -> Result<Self, ParseError> {
        let found = symbols(text).count();
        if found != side.area() {
            return Err(ParseError::Length { found, needed: side.area() });
        }
        let (mut grid, highest) = (Self::empty(side), Digit::from_index(side.get() - 1).to_char());
        for (cell, symbol) in side.cells().iter().zip(symbols(text)).filter(|(_, it)| !matches!(it, '.' | '0' | '_')) {
            let unknown = || ParseError::Symbol { cell: cell.to_string(), symbol, highest };
            grid[cell] = Some(side.digit_of(symbol).ok_or_else(unknown)?);
        }
        Ok(grid)
    }

    #[inline]
    pub const fn side(&self) -> Side {
        self.side
    }

    /// Every cell, filled or not.
    #[inline]
    pub const fn cells(&self) -> CellSet {
        self.side.cells()
    }

    /// The values in reading order, with 0 for empty.
    pub fn values(&self) -> Vec<u8> {
        self.cells().iter().map(|cell| self[cell].map_or(0, Digit::get)).collect()
    }

    /// The filled cells with their digits, in reading order.
    #[inline]
    pub fn digits(&self) -> impl Iterator<Item = (Cell, Digit)> + '_ {
        self.cells().iter().filter_map(|cell| Some((cell, self[cell]?)))
    }

    /// The cells that hold a digit.
    pub fn filled(&self) -> CellSet {
        self.cells() - self.unfilled()
    }

    /// The cells that hold no digit.
    pub fn unfilled(&self) -> CellSet {
        self.cells_holding(None)
    }

    /// The cells that hold this digit.
    pub fn cells_with(&self, digit: Digit) -> CellSet {
        self.cells_holding(Some(digit))
    }

    fn cells_holding(&self, content: Option<Digit>) -> CellSet {
        let columns =
            |row: &[Option<Digit>; 16]| (0..16).fold(0, |bits, at| bits | u16::from(row[at] == content) << at);
        let rows = self.cells.0.as_chunks().0.iter().take(self.side.get()).enumerate();
        rows.fold(CellSet::EMPTY, |cells, (number, row)| cells.with_row(number, columns(row))) & self.cells()
    }

    /// The digits in these cells, and no others.
    #[must_use]
    pub fn only(&self, cells: CellSet) -> Self {
        Self::from_fn(self.side, |cell| self[cell].filter(|_| cells.contains(cell)))
    }

    /// The filled cells in which another grid has something else. Against the solution, these are the wrong entries.
    pub fn differing_from(&self, other: &Self) -> CellSet {
        self.digits().filter(|&(cell, digit)| other[cell] != Some(digit)).map(|(cell, _)| cell).collect()
    }

    /// Whether `other` has the same size, and each of its digits stands in the same cell here.
    pub fn contains(&self, other: &Self) -> bool {
        self.side == other.side && other.differing_from(self).is_empty()
    }
}

fn symbols(text: &str) -> impl Iterator<Item = char> {
    text.chars().filter(|symbol| !symbol.is_whitespace())
}

impl Index<Cell> for Grid {
    type Output = Option<Digit>;

    #[inline]
    fn index(&self, cell: Cell) -> &Option<Digit> {
        &self.cells[cell]
    }
}

impl IndexMut<Cell> for Grid {
    #[inline]
    fn index_mut(&mut self, cell: Cell) -> &mut Option<Digit> {
        &mut self.cells[cell]
    }
}

impl FromStr for Grid {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        Self::parse(Side::of_area(symbols(text).count()).unwrap_or(NINE), text)
    }
}

impl fmt::Display for Grid {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.cells().iter().map(|cell| self[cell].map_or('.', Digit::to_char)).collect::<String>())
    }
}

as_text!(Grid);
