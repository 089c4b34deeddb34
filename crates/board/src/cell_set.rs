use std::cmp::Ordering;
use std::fmt;

use itertools::Itertools;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::cell::Cell;
use crate::macros::set_operations;

/// A set of cells, which is a list of them in JSON. The operators `|`, `&` and `-` take a set or a cell.
///
/// Each word holds four rows of sixteen bits.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct CellSet([u64; 4]);

impl CellSet {
    /// The set with no cell.
    pub const EMPTY: Self = Self([0; 4]);

    /// This set with more cells in one row. `columns` has a bit for each column.
    #[inline]
    pub const fn with_row(mut self, row: usize, columns: u16) -> Self {
        self.0[row / 4 % 4] |= (columns as u64) << (row % 4 * 16);
        self
    }

    /// The number of cells.
    #[inline]
    pub fn len(self) -> usize {
        self.0.iter().map(|word| word.count_ones() as usize).sum()
    }

    /// Whether it has no cell.
    #[inline]
    pub const fn is_empty(self) -> bool {
        let [a, b, c, d] = self.0;
        a | b | c | d == 0
    }

    /// Whether the cell is a member.
    #[inline]
    pub const fn contains(&self, cell: Cell) -> bool {
        self.0[cell.slot() / 64] >> (cell.slot() % 64) & 1 == 1
    }

    /// Adds a cell.
    #[inline]
    pub const fn insert(&mut self, cell: Cell) {
        self.0[cell.slot() / 64] |= 1 << (cell.slot() % 64);
    }

    /// Removes a cell, if it is a member.
    #[inline]
    pub const fn remove(&mut self, cell: Cell) {
        self.0[cell.slot() / 64] &= !(1 << (cell.slot() % 64));
    }

    /// The cell, if there is exactly one.
    #[inline]
    pub fn single(self) -> Option<Cell> {
        let has_two_in_a_word = self.0.iter().fold(0, |extra, word| extra | word & word.wrapping_sub(1)) != 0;
        let words = self.0.iter().map(|&word| u8::from(word != 0)).sum::<u8>();
        if has_two_in_a_word || words != 1 { None } else { self.first() }
    }

    /// The cells in reading order.
    #[inline]
    pub fn iter(self) -> Cells {
        let [word, a, b, c] = self.0;
        Cells { word, later: [a, b, c], first_slot: 0 }
    }

    #[inline]
    fn combined(self, other: Self, combine: impl Fn(u64, u64) -> u64) -> Self {
        let ([a, b, c, d], [e, f, g, h]) = (self.0, other.0);
        Self([combine(a, e), combine(b, f), combine(c, g), combine(d, h)])
    }
}

set_operations!(CellSet of Cell, Cells);

/// The cells of a set, in reading order.
#[derive(Clone, Debug)]
pub struct Cells {
    /// The words move up as they are used, so that all of them can stay in registers.
    word: u64,
    later: [u64; 3],
    first_slot: u8,
}

impl Iterator for Cells {
    type Item = Cell;

    #[inline]
    fn next(&mut self) -> Option<Cell> {
        while self.word == 0 {
            let [a, b, c] = self.later;
            if a | b | c == 0 {
                return None;
            }
            (self.word, self.later, self.first_slot) = (a, [b, c, 0], self.first_slot + 64);
        }
        let slot = self.first_slot + self.word.trailing_zeros() as u8;
        self.word &= self.word - 1;
        Some(Cell::in_slot(slot))
    }
}

impl From<Cell> for CellSet {
    #[inline]
    fn from(cell: Cell) -> Self {
        let word = |index| u64::from(cell.slot() / 64 == index) << (cell.slot() % 64);
        Self([word(0), word(1), word(2), word(3)])
    }
}

/// Of two sets, the greater is the one with the last cell that only one of them has.
impl Ord for CellSet {
    #[inline]
    fn cmp(&self, other: &Self) -> Ordering {
        self.0.iter().rev().cmp(other.0.iter().rev())
    }
}

impl PartialOrd for CellSet {
    #[inline]
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

/// The cells with a comma between them: `r1c1, r4c5`.
impl fmt::Display for CellSet {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.iter().format(", ").fmt(f)
    }
}

impl fmt::Debug for CellSet {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_set().entries(self.iter()).finish()
    }
}

impl Serialize for CellSet {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.iter())
    }
}

impl<'de> Deserialize<'de> for CellSet {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Ok(Vec::<Cell>::deserialize(deserializer)?.into_iter().collect())
    }
}
