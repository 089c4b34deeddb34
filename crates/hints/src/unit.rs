//! The 324 things that the rules demand.

use super::candidate_set::CandidateSet;
use super::{Candidate, Candidates};
use board::{Cell, CellSet, Digit, DigitSet, House};

/// Candidates of which exactly one is true: those of a cell, or those of a digit in a house.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Unit {
    Cell(Cell),
    House(House, Digit),
}

impl Unit {
    pub fn all() -> impl Iterator<Item = Self> {
        Self::cells(CellSet::ALL).chain(House::all().flat_map(|house| Self::digits(house, DigitSet::ALL)))
    }

    pub fn cells(cells: CellSet) -> impl Iterator<Item = Self> {
        cells.iter().map(Self::Cell)
    }

    pub fn digits(house: House, digits: DigitSet) -> impl Iterator<Item = Self> {
        digits.iter().map(move |digit| Self::House(house, digit))
    }

    /// The four that a candidate belongs to.
    pub fn of(Candidate { cell, digit }: Candidate) -> [Self; 4] {
        let [row, column, block] = cell.houses().map(|house| Self::House(house, digit));
        [Self::Cell(cell), block, row, column]
    }

    /// Its nine candidates on an empty board.
    pub fn span(self) -> CandidateSet {
        match self {
            Self::Cell(cell) => CandidateSet::of(DigitSet::ALL, cell),
            Self::House(house, digit) => CandidateSet::of(digit, house.cells()),
        }
    }

    /// Those that the board still has.
    pub fn options(self, board: &Candidates) -> impl Iterator<Item = Candidate> + use<> {
        let (cells, digits) = self.left(board);
        cells.iter().flat_map(move |cell| digits.iter().map(move |digit| Candidate { cell, digit }))
    }

    /// The one that the board still has, if there is exactly one.
    #[inline]
    pub fn single(self, board: &Candidates) -> Option<Candidate> {
        let (cells, digits) = self.left(board);
        Some(Candidate { cell: cells.single()?, digit: digits.single()? })
    }

    /// Whether the board has none of them.
    #[inline]
    pub fn is_empty(self, board: &Candidates) -> bool {
        let (cells, digits) = self.left(board);
        cells.is_empty() || digits.is_empty()
    }

    pub fn house(self) -> Option<House> {
        match self {
            Self::Cell(_) => None,
            Self::House(house, _) => Some(house),
        }
    }

    #[inline]
    fn left(self, board: &Candidates) -> (CellSet, DigitSet) {
        match self {
            Self::Cell(cell) => (cell.into(), board.get(cell)),
            Self::House(house, digit) => (board.places(digit) & house.cells(), digit.into()),
        }
    }
}
