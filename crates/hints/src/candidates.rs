//! The digits that each cell may still take.

use serde::{Deserialize, Serialize};

use super::candidate_set::CandidateSet;
use super::techniques::killer::Remainder;
use super::{Change, Step};
use board::{Cage, Cell, CellSet, Digit, DigitSet, Grid, Position, Rules};

/// A digit in a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Candidate {
    /// The cell.
    pub cell: Cell,
    /// The digit.
    pub digit: Digit,
}

impl Candidate {
    /// All that the houses rule out if this is true.
    pub(super) fn excludes(self) -> CandidateSet {
        CandidateSet::excluded_by(self.digit, self.cell.into())
    }
}

/// A board as the techniques see it: its digits, and the candidates of its empty cells.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Candidates {
    digits: Grid,
    empty: CellSet,
    // The same candidates twice, by cell and by digit.
    by_cell: [DigitSet; 81],
    by_digit: CandidateSet,
    rules: Rules,
}

impl Candidates {
    /// All that the digits allow, narrowed by the notes if every empty cell has some.
    pub fn new(position: &Position) -> Self {
        let mut candidates = Self::without_notes(position);
        if position.has_complete_notes() {
            Cell::all().for_each(|cell| candidates.narrow(cell, position.notes(cell)));
        }
        candidates
    }

    /// All that the digits of a position allow, whatever its notes.
    pub fn without_notes(position: &Position) -> Self {
        Self::under(position.rules(), position.digits())
    }

    /// All that these digits allow, under the classic rules.
    pub fn from_digits(digits: &Grid) -> Self {
        Self::under(&Rules::CLASSIC, digits)
    }

    pub fn under(rules: &Rules, digits: &Grid) -> Self {
        let empty = !digits.filled();
        let taken = digits.digits().map(|(cell, digit)| CandidateSet::of(digit, rules.peers(cell))).collect();
        let by_digit = CandidateSet::of(DigitSet::ALL, empty) - taken;
        let mut by_cell = [DigitSet::EMPTY; 81];
        by_digit.iter().for_each(|Candidate { cell, digit }| by_cell[cell.index()].insert(digit));
        Self { digits: *digits, empty, by_cell, by_digit, rules: rules.clone() }
    }

    /// The rules that it is played under.
    #[inline]
    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    /// The sets of digits that the empty cells of a cage can still take.
    pub fn combinations(&self, cage: Cage) -> Vec<DigitSet> {
        Remainder::of(self, cage).fitting()
    }

    /// The same as a line for the player.
    pub fn combinations_in_words(&self, cage: Cage) -> String {
        Remainder::of(self, cage).summary()
    }

    /// All that is false if a candidate is true.
    pub(super) fn excluded_by(&self, candidate @ Candidate { cell, digit }: Candidate) -> CandidateSet {
        let in_houses = candidate.excludes();
        self.rules.cage_of(cell).map_or(in_houses, |cage| in_houses | CandidateSet::of(digit, cage.cells - cell))
    }

    /// The givens and the entries.
    pub fn digits(&self) -> &Grid {
        &self.digits
    }

    /// The candidates of a cell. A filled cell has none.
    #[inline]
    pub fn get(&self, cell: Cell) -> DigitSet {
        self.by_cell[cell.index()]
    }

    /// The position on these givens that has these digits, and every candidate as a note.
    pub fn position(&self, givens: &Grid) -> Position {
        let mut position = Position::new(*givens).under(self.rules.clone());
        for cell in Cell::all() {
            position.enter(cell, self.digits[cell]);
            position.set_notes(cell, self.get(cell));
        }
        position
    }

    /// Removes a candidate, if it is one.
    pub fn ban(&mut self, Candidate { cell, digit }: Candidate) {
        self.by_cell[cell.index()].remove(digit);
        self.by_digit.remove(Candidate { cell, digit });
    }

    /// Removes every candidate of a cell that is not in `keep`.
    pub fn narrow(&mut self, cell: Cell, keep: DigitSet) {
        (self.get(cell) - keep).iter().for_each(|digit| self.ban(Candidate { cell, digit }));
    }

    /// Removes the digits that a cage cannot take, given its sum and these digits. Hints teach that as a step of its
    /// own, so it is done only to candidates that are written out for a player.
    pub fn narrow_by_sums(&mut self, digits: &Grid) {
        for &cage in self.rules.clone().cages() {
            cage.cells.iter().for_each(|cell| self.narrow(cell, cage.missing_digits(digits)));
        }
    }

    /// Makes the moves of a step.
    pub fn apply(&mut self, step: &Step) {
        for change in step.changes() {
            match change {
                Change::Erase(cell) => self.erase(cell),
                Change::Restore(candidate) => self.restore(candidate),
                Change::Ban(candidate) => self.ban(candidate),
                Change::Place(candidate) => self.place(candidate),
            }
        }
    }

    pub(super) fn place(&mut self, Candidate { cell, digit }: Candidate) {
        self.narrow(cell, DigitSet::EMPTY);
        (self.places(digit) & self.rules.peers(cell)).iter().for_each(|cell| self.ban(Candidate { cell, digit }));
        self.digits[cell] = Some(digit);
        self.empty.remove(cell);
    }

    /// Empties a cell, and gives back the candidates that its digit took away.
    fn erase(&mut self, cell: Cell) {
        let Some(digit) = self.digits[cell].take() else { return };
        self.empty.insert(cell);
        Digit::all().for_each(|digit| self.restore(Candidate { cell, digit }));
        self.rules.peers(cell).iter().for_each(|cell| self.restore(Candidate { cell, digit }));
    }

    pub(super) fn restore(&mut self, Candidate { cell, digit }: Candidate) {
        if self.rules.unseen_digits(&self.digits, cell).contains(digit) {
            self.by_cell[cell.index()].insert(digit);
            self.by_digit = self.by_digit | CandidateSet::of(digit, cell);
        }
    }

    #[inline]
    pub(super) fn empty(&self) -> CellSet {
        self.empty
    }

    /// The cells that have this candidate.
    #[inline]
    pub(super) fn places(&self, digit: Digit) -> CellSet {
        self.by_digit.cells(digit)
    }

    /// Every candidate.
    #[inline]
    pub(super) fn all(&self) -> &CandidateSet {
        &self.by_digit
    }

    /// The candidates that these cells have between them.
    pub(super) fn union(&self, cells: CellSet) -> DigitSet {
        cells.iter().map(|cell| self.get(cell)).collect()
    }

    /// The cells that have exactly this many candidates.
    pub(super) fn cells_of_size(&self, size: usize) -> CellSet {
        self.empty.iter().filter(|&cell| self.get(cell).len() == size).collect()
    }
}
