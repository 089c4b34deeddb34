//! Sets of candidates.

use std::ops::{BitAnd, BitOr, Sub};

use super::Candidate;
use board::{CellSet, Digit, DigitSet};

/// Any of the 729 candidates: a set of cells for each digit.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(super) struct CandidateSet([CellSet; 9]);

impl CandidateSet {
    /// Each of these digits in each of these cells.
    #[inline]
    pub fn of(digits: impl Into<DigitSet>, cells: impl Into<CellSet>) -> Self {
        let (digits, cells) = (digits.into(), cells.into());
        let mut set = Self::default();
        digits.iter().for_each(|digit| set.0[digit.index()] = cells);
        set
    }

    /// All that is false once one of these cells holds the digit, whichever it is.
    pub fn excluded_by(digit: Digit, cells: CellSet) -> Self {
        let mut set = cells.single().map_or_else(Self::default, |cell| Self::of(DigitSet::ALL, cell));
        set.0[digit.index()] = common_peers(cells);
        set
    }

    /// The cells in which it has this digit.
    #[inline]
    pub fn cells(&self, digit: Digit) -> CellSet {
        self.0[digit.index()]
    }

    #[inline]
    pub fn remove(&mut self, Candidate { cell, digit }: Candidate) {
        self.0[digit.index()].remove(cell);
    }

    #[inline]
    pub fn intersects(&self, other: &Self) -> bool {
        self.0.iter().zip(&other.0).any(|(ours, theirs)| ours.intersects(*theirs))
    }

    #[inline]
    pub fn contains(&self, Candidate { cell, digit }: Candidate) -> bool {
        self.0[digit.index()].contains(cell)
    }

    pub fn is_empty(&self) -> bool {
        self.0.iter().all(|cells| cells.is_empty())
    }

    pub fn len(&self) -> usize {
        self.0.iter().map(|cells| cells.len()).sum()
    }

    /// The members, digit by digit.
    pub fn iter(self) -> impl Iterator<Item = Candidate> {
        Digit::all().flat_map(move |digit| self.cells(digit).iter().map(move |cell| Candidate { cell, digit }))
    }
}

/// The cells that see every one of these.
#[inline]
pub(super) fn common_peers(cells: CellSet) -> CellSet {
    cells.iter().fold(CellSet::ALL, |common, cell| common & cell.peers())
}

macro_rules! operator {
    ($trait:ident $method:ident) => {
        impl $trait for CandidateSet {
            type Output = Self;

            #[inline]
            fn $method(self, other: Self) -> Self {
                Self(std::array::from_fn(|digit| self.0[digit].$method(other.0[digit])))
            }
        }
    };
}

operator!(BitOr bitor);
operator!(BitAnd bitand);
operator!(Sub sub);

impl From<Candidate> for CandidateSet {
    fn from(Candidate { cell, digit }: Candidate) -> Self {
        Self::of(digit, cell)
    }
}

/// The union of sets.
impl FromIterator<Self> for CandidateSet {
    fn from_iter<I: IntoIterator<Item = Self>>(sets: I) -> Self {
        sets.into_iter().fold(Self::default(), BitOr::bitor)
    }
}
