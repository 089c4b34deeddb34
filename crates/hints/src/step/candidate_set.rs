//! Sets of candidates.

use std::hash::{Hash, Hasher};
use std::ops::{BitAnd, BitOr, Sub};

use board::{CellSet, Digit, DigitSet};

use super::candidate::Candidate;

/// Any candidates of a board, kept as a set of cells for each digit.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct CandidateSet {
    cells: [CellSet; 16],
    /// The digits that may have cells. Most sets use few digits, so this lets the operations skip the rest.
    digits: DigitSet,
}

impl CandidateSet {
    /// Each of these digits in each of these cells.
    #[inline]
    pub fn of(digits: impl Into<DigitSet>, cells: impl Into<CellSet>) -> Self {
        let mut set = Self::default();
        set.add(digits, cells);
        set
    }

    /// Adds each of these digits in each of these cells.
    #[inline]
    pub fn add(&mut self, digits: impl Into<DigitSet>, cells: impl Into<CellSet>) {
        let (digits, cells) = (digits.into(), cells.into());
        digits.iter().for_each(|digit| self.cells[digit.index()] |= cells);
        self.digits |= digits;
    }

    /// The cells in which it has this digit.
    #[inline]
    pub fn cells(&self, digit: Digit) -> CellSet {
        self.cells[digit.index()]
    }

    #[inline]
    pub fn insert(&mut self, Candidate { cell, digit }: Candidate) {
        self.cells[digit.index()].insert(cell);
        self.digits.insert(digit);
    }

    #[inline]
    pub fn remove(&mut self, Candidate { cell, digit }: Candidate) {
        self.cells[digit.index()].remove(cell);
    }

    #[inline]
    pub fn intersects(&self, other: &Self) -> bool {
        (self.digits & other.digits).iter().any(|digit| self.cells(digit).intersects(other.cells(digit)))
    }

    #[inline]
    pub fn contains(&self, Candidate { cell, digit }: Candidate) -> bool {
        self.cells[digit.index()].contains(cell)
    }

    pub fn is_empty(&self) -> bool {
        self.digits.iter().all(|digit| self.cells(digit).is_empty())
    }

    pub fn len(&self) -> usize {
        self.digits.iter().map(|digit| self.cells(digit).len()).sum()
    }

    /// The members, digit by digit.
    #[inline]
    pub fn iter(&self) -> impl Iterator<Item = Candidate> {
        self.digits.iter().flat_map(move |digit| self.cells(digit).iter().map(move |cell| Candidate { cell, digit }))
    }
}

impl BitOr for CandidateSet {
    type Output = Self;

    #[inline]
    fn bitor(mut self, other: Self) -> Self {
        other.digits.iter().for_each(|digit| self.add(digit, other.cells(digit)));
        self
    }
}

impl BitAnd for CandidateSet {
    type Output = Self;

    #[inline]
    fn bitand(mut self, other: Self) -> Self {
        self.digits.iter().for_each(|digit| self.cells[digit.index()] &= other.cells(digit));
        self.digits &= other.digits;
        self
    }
}

impl Sub for CandidateSet {
    type Output = Self;

    #[inline]
    fn sub(mut self, other: Self) -> Self {
        other.digits.iter().for_each(|digit| self.cells[digit.index()] -= other.cells(digit));
        self
    }
}

impl PartialEq for CandidateSet {
    fn eq(&self, other: &Self) -> bool {
        self.cells == other.cells
    }
}

impl Eq for CandidateSet {}

impl Hash for CandidateSet {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.iter().for_each(|candidate| candidate.hash(state));
    }
}

impl From<Candidate> for CandidateSet {
    #[inline]
    fn from(candidate: Candidate) -> Self {
        let mut set = Self::default();
        set.insert(candidate);
        set
    }
}

/// Collecting sets gives their union.
impl FromIterator<Self> for CandidateSet {
    #[inline]
    fn from_iter<I: IntoIterator<Item = Self>>(sets: I) -> Self {
        let mut union = Self::default();
        sets.into_iter().for_each(|set| set.digits.iter().for_each(|digit| union.add(digit, set.cells(digit))));
        union
    }
}
