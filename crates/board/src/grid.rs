use std::fmt;
use std::ops::{Index, IndexMut};
use std::str::FromStr;

use super::{Cell, CellSet, Digit, DigitSet, House, ParseError, serde_as_text};

/// 81 cells, each empty or holding a digit. Its digits may clash.
///
/// It is written as 81 characters with `.` for empty. Parsing also takes `0` and `_` for empty,
/// and skips white space.
///
/// ```
/// # mod sudoku_pilot { pub use ::{board}; }
/// use sudoku_pilot::board::{Cell, Grid};
///
/// let grid: Grid = format!("12{}", ".".repeat(79)).parse()?;
/// assert_eq!(grid.candidates("r2c1".parse::<Cell>()?).to_string(), "3456789");
/// # Ok::<(), sudoku_pilot::board::ParseError>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Grid([Option<Digit>; 81]);

/// A digit that stands more than once in a house.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{digit} stands more than once in {house}: {cells}")]
pub struct Clash {
    /// The digit.
    pub digit: Digit,
    /// The house.
    pub house: House,
    /// The cells of that house which hold it.
    pub cells: CellSet,
}

impl Grid {
    /// The grid with no digit.
    pub const EMPTY: Self = Self([None; 81]);

    /// The grid that holds what `content` gives for each cell.
    pub fn from_fn(mut content: impl FnMut(Cell) -> Option<Digit>) -> Self {
        Self(std::array::from_fn(|index| content(Cell::from_index(index))))
    }

    /// The grid with these values in reading order. Anything but 1 to 9 is an empty cell.
    #[inline]
    pub fn from_values(values: &[u8; 81]) -> Self {
        let mut grid = Self::EMPTY;
        for (cell, &value) in grid.0.iter_mut().zip(values) {
            *cell = Digit::new(value);
        }
        grid
    }

    /// The values in reading order, with 0 for empty.
    #[inline]
    pub fn values(&self) -> [u8; 81] {
        let mut values = [0; 81];
        for (value, cell) in values.iter_mut().zip(&self.0) {
            *value = cell.map_or(0, Digit::get);
        }
        values
    }

    /// The filled cells with their digits, in reading order.
    pub fn digits(&self) -> impl Iterator<Item = (Cell, Digit)> + '_ {
        Cell::all().filter_map(|cell| Some((cell, self[cell]?)))
    }

    /// The cells that hold a digit.
    pub fn filled(&self) -> CellSet {
        self.digits().map(|(cell, _)| cell).collect()
    }

    /// The digits in these cells, and no others.
    #[must_use]
    pub fn only(&self, cells: CellSet) -> Self {
        Self::from_fn(|cell| self[cell].filter(|_| cells.contains(cell)))
    }

    /// The filled cells in which another grid has something else: against the solution, the wrong entries.
    pub fn differing_from(&self, other: &Self) -> CellSet {
        self.digits().filter(|&(cell, digit)| other[cell] != Some(digit)).map(|(cell, _)| cell).collect()
    }

    /// The cells that hold this digit.
    pub fn cells_with(&self, digit: Digit) -> CellSet {
        Cell::all().filter(|&cell| self[cell] == Some(digit)).collect()
    }

    /// The digits that no peer of an empty cell holds. A filled cell has none.
    pub fn candidates(&self, cell: Cell) -> DigitSet {
        match self[cell] {
            Some(_) => DigitSet::EMPTY,
            None => !cell.peers().iter().filter_map(|peer| self[peer]).collect::<DigitSet>(),
        }
    }

    /// Every breach of the rules.
    pub fn clashes(&self) -> impl Iterator<Item = Clash> + '_ {
        Digit::all().flat_map(|digit| {
            let places = self.cells_with(digit);
            House::all()
                .map(move |house| Clash { digit, house, cells: places & house.cells() })
                .filter(|clash| clash.cells.len() > 1)
        })
    }

    /// The cells that take part in a clash.
    pub fn clashing_cells(&self) -> CellSet {
        self.clashes().map(|clash| clash.cells).collect()
    }

    /// Whether every cell is filled and nothing clashes.
    pub fn is_solved(&self) -> bool {
        self.filled() == CellSet::ALL && self.clashes().next().is_none()
    }

    /// Whether every digit of `other` stands in the same cell here.
    pub fn contains(&self, other: &Self) -> bool {
        other.digits().all(|(cell, digit)| self[cell] == Some(digit))
    }
}

impl Default for Grid {
    fn default() -> Self {
        Self::EMPTY
    }
}

impl Index<Cell> for Grid {
    type Output = Option<Digit>;

    #[inline]
    fn index(&self, cell: Cell) -> &Option<Digit> {
        &self.0[cell.index()]
    }
}

impl IndexMut<Cell> for Grid {
    #[inline]
    fn index_mut(&mut self, cell: Cell) -> &mut Option<Digit> {
        &mut self.0[cell.index()]
    }
}

impl FromStr for Grid {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        let symbols = text.chars().filter(|symbol| !symbol.is_whitespace());
        let count = symbols.clone().count();
        if count != 81 {
            return Err(ParseError::Length(count));
        }
        let mut grid = Self::EMPTY;
        for (cell, symbol) in Cell::all().zip(symbols).filter(|(_, symbol)| !matches!(symbol, '.' | '0' | '_')) {
            grid[cell] = Some(Digit::from_char(symbol).ok_or(ParseError::Symbol { cell, symbol })?);
        }
        Ok(grid)
    }
}

impl fmt::Display for Grid {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.0.iter().map(|cell| cell.map_or('.', Digit::to_char)).collect::<String>())
    }
}

impl fmt::Debug for Grid {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

serde_as_text!(Grid);
