use std::fmt;
use std::str::FromStr;

use super::{CellSet, ParseError, serde_as_text};

/// The three kinds of house.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum HouseKind {
    /// Nine cells across.
    Row,
    /// Nine cells down.
    Column,
    /// Three cells by three.
    Box,
}

/// Nine cells that hold each digit once, written like `row 4`, `column 2` or `box 9`.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct House(u8);

static CELLS: [CellSet; 27] = {
    const FIRST_COLUMN: u128 = 0o001_001_001_001_001_001_001_001_001;
    let mut cells = [CellSet::EMPTY; 27];
    let mut n = 0;
    while n < 9 {
        cells[n] = CellSet::from_bits(0o777 << (9 * n));
        cells[9 + n] = CellSet::from_bits(FIRST_COLUMN << n);
        cells[18 + n] = CellSet::from_bits(0o007_007_007 << (n / 3 * 27 + n % 3 * 3));
        n += 1;
    }
    cells
};

impl House {
    /// The house of a kind with a number that is known to be below 9.
    #[inline]
    pub const fn of(kind: HouseKind, number: usize) -> Self {
        debug_assert!(number < 9);
        Self(kind as u8 * 9 + number as u8)
    }

    /// The nine rows, then the columns, then the boxes.
    pub fn all() -> impl DoubleEndedIterator<Item = Self> + Clone {
        (0..27).map(Self)
    }

    /// The place in [`House::all`], 0 to 26.
    #[inline]
    pub const fn index(self) -> usize {
        self.0 as usize
    }

    /// Whether it is a row, a column or a box.
    #[inline]
    pub const fn kind(self) -> HouseKind {
        match self.0 / 9 {
            0 => HouseKind::Row,
            1 => HouseKind::Column,
            _ => HouseKind::Box,
        }
    }

    /// The place among the houses of its kind, 0 to 8.
    #[inline]
    pub const fn number(self) -> usize {
        self.index() % 9
    }

    /// Its nine cells.
    #[inline]
    pub const fn cells(self) -> CellSet {
        CELLS[self.index()]
    }
}

impl FromStr for House {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        Self::all().find(|house| house.to_string() == text).ok_or_else(|| ParseError::House(text.into()))
    }
}

impl fmt::Display for HouseKind {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(match self {
            Self::Row => "row",
            Self::Column => "column",
            Self::Box => "box",
        })
    }
}

impl fmt::Display for House {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{} {}", self.kind(), self.number() + 1)
    }
}

impl fmt::Debug for House {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

serde_as_text!(House);
