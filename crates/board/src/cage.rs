use std::fmt;
use std::sync::LazyLock;

use serde::{Deserialize, Serialize};

use super::{Cell, CellSet, Digit, DigitSet, Grid};

/// Cells whose digits all differ, and add up to a sum. They need not touch.
///
/// In JSON it is `{"sum": 13, "cells": ["r1c1", "r1c2"]}`, and in words `the 13 cage at r1c1`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Cage {
    /// What its digits add up to.
    pub sum: u8,
    /// Its cells.
    pub cells: CellSet,
}

/// Why cages make no puzzle.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum CageError {
    /// A cage has no cell, or more than nine.
    #[error("{} has {} cells: give it 1 to 9", .0, .0.cells.len())]
    Size(Cage),
    /// So many different digits cannot make the cage's sum.
    #[error("{} cannot be made with {}: correct its sum or its cells", .0, reach(.0.cells.len()))]
    Sum(Cage),
    /// The cages share cells.
    #[error("{} and {} overlap in {}: give each cell to one cage", .0, .1, .0.cells & .1.cells)]
    Overlap(Cage, Cage),
    /// The cages cover the board, and add up to this.
    #[error("the cages cover the board and add up to {0}, but a full board makes 405: look for a sum that is {off} too {way}", way = if *.0 > 405 { "large" } else { "small" }, off = .0.abs_diff(405))]
    Total(u16),
}

fn reach(size: usize) -> String {
    match (size, (1..=size).sum::<usize>(), (1..=9).rev().take(size).sum::<usize>()) {
        (1, ..) => "one digit".into(),
        (9, ..) => "9 different digits, which make 45".into(),
        (_, least, most) => format!("{size} different digits, which make {least} to {most}"),
    }
}

/// Digits that do not fit their cage.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub struct Breach {
    /// The cage.
    pub cage: Cage,
    /// The cells whose digits are to blame.
    pub cells: CellSet,
    /// The digit that stands twice. With none, it is the sum that cannot be made.
    pub repeated: Option<Digit>,
}

impl Cage {
    /// The cell that shows its sum: the first in reading order.
    pub fn head(self) -> Option<Cell> {
        self.cells.first()
    }

    /// The sets of digits that make its sum.
    pub fn combinations(self) -> &'static [DigitSet] {
        combinations(self.cells.len(), self.sum.into())
    }

    /// The digits that stand in it.
    pub fn digits_in(self, digits: &Grid) -> DigitSet {
        self.cells.iter().filter_map(|cell| digits[cell]).collect()
    }

    /// The digits that its empty cells can take: those of the combinations that hold all that stands in it.
    pub fn missing_digits(self, digits: &Grid) -> DigitSet {
        let held = self.digits_in(digits);
        self.combinations().iter().copied().filter(|&combination| held.is_subset(combination)).collect::<DigitSet>()
            - held
    }

    /// How these digits break it, if they do.
    pub fn breach(self, digits: &Grid) -> Option<Breach> {
        let (held, filled) = (self.digits_in(digits), self.cells & digits.filled());
        let places = |digit| self.cells & digits.cells_with(digit);
        let repeated = held.iter().find(|&digit| places(digit).len() > 1);
        let fits = repeated.is_none() && self.combinations().iter().any(|&combination| held.is_subset(combination));
        (!fits && !filled.is_empty()).then(|| Breach { cage: self, cells: repeated.map_or(filled, places), repeated })
    }

    /// Its outline, so far within its cells, as straight lines in units of a cell. They leave a `gap` across and down
    /// for the sum.
    pub fn outline(self, inset: f32, gap: [f32; 2]) -> Vec<[(f32, f32); 2]> {
        let has = |cell: Cell, (across, down): (isize, isize)| {
            cell.moved(down, across).is_some_and(|it| self.cells.contains(it))
        };
        let line = |(cell, (x, y)): (Cell, (isize, isize))| {
            [(-y.abs(), -x.abs()), (y.abs(), x.abs())].map(|along| {
                let reach = match () {
                    () if Some(cell) == self.head() && x + y < 0 && along.0 + along.1 < 0 => {
                        0.5 - gap[x.unsigned_abs()]
                    }
                    () if !has(cell, along) => 0.5 - inset,
                    // At an inner corner the line goes on to meet the next.
                    () if has(cell, (along.0 + x, along.1 + y)) => 0.5 + inset,
                    () => 0.5,
                };
                let place = |index: usize, out: isize, along: isize| {
                    index as f32 + 0.5 + out as f32 * (0.5 - inset) + along as f32 * reach
                };
                (place(cell.column(), x, along.0), place(cell.row(), y, along.1))
            })
        };
        let sides = itertools::iproduct!(self.cells, [(0, -1), (1, 0), (0, 1), (-1, 0)]);
        sides.filter(|&(cell, out)| !has(cell, out)).map(line).collect()
    }

    pub(super) fn check(self) -> Result<(), CageError> {
        match self.cells.len() {
            1..=9 if self.combinations().is_empty() => Err(CageError::Sum(self)),
            1..=9 => Ok(()),
            _ => Err(CageError::Size(self)),
        }
    }
}

/// The sets of so many different digits that make a total, those with the lowest digits first.
#[inline]
pub fn combinations(size: usize, total: i32) -> &'static [DigitSet] {
    static TABLE: LazyLock<[[Vec<DigitSet>; 46]; 10]> = LazyLock::new(|| {
        let mut table = [const { [const { Vec::new() }; 46] }; 10];
        for digits in (0..512_u16).rev().map(|bits| DigitSet::from_bits(bits.reverse_bits() >> 7)) {
            table[digits.len()][digits.sum() as usize].push(digits);
        }
        table
    });
    TABLE.get(size).and_then(|sums| sums.get(usize::try_from(total).ok()?)).map_or(&[], Vec::as_slice)
}

impl DigitSet {
    /// What its digits add up to.
    pub fn sum(self) -> i32 {
        self.iter().map(|digit| i32::from(digit.get())).sum()
    }
}

impl fmt::Display for Cage {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "the {} cage", self.sum)?;
        self.head().map_or(Ok(()), |head| write!(f, " at {head}"))
    }
}

impl fmt::Display for Breach {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self.repeated {
            Some(digit) => write!(f, "{digit} stands more than once in {}: {}", self.cage, self.cells),
            None => write!(f, "{} cannot be made with what stands in {}", self.cage, self.cells),
        }
    }
}
