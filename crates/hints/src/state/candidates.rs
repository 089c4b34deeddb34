//! The digits that each cell may still take.

use board::{Cell, CellMap, CellSet, Digit, DigitSet, Grid, House, HouseKind, Options, Position, Rules, Side};

use crate::step::candidate_set::CandidateSet;
use crate::{Candidate, Change, Node, Step};

/// A board as the techniques see it: its digits, and the candidates of its empty cells.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Candidates {
    digits: Grid,
    givens: CellSet,
    empty: CellSet,
    // The candidates are kept twice, by cell and by digit.
    by_cell: CellMap<DigitSet>,
    by_digit: CandidateSet,
    rules: Rules,
}

impl Candidates {
    /// The candidates that the position's digits allow. If every empty cell has notes, only the noted ones are kept.
    pub fn new(position: &Position) -> Self {
        let mut candidates = Self::without_notes(position);
        if position.has_complete_notes() {
            position.cells().iter().for_each(|cell| candidates.narrow(cell, position.notes(cell)));
        }
        candidates
    }

    /// The candidates that the position's digits allow, ignoring its notes.
    pub fn without_notes(position: &Position) -> Self {
        Self { givens: position.givens().filled(), ..Self::under(position.rules(), position.digits()) }
    }

    /// The candidates that these digits allow under these rules. All of them count as givens.
    pub fn under(rules: &Rules, digits: &Grid) -> Self {
        let (empty, all_digits) = (digits.unfilled(), rules.side().digits());
        let mut taken = CandidateSet::default();
        for (cell, digit) in digits.digits() {
            taken.add(digit, rules.peers(cell));
            rules
                .pairs_of(cell)
                .iter()
                .for_each(|pair| taken.add(all_digits - pair.partners(digit.into()), pair.other));
        }
        rules.limits().iter().for_each(|&(cell, digits)| taken.add(all_digits - digits, cell));
        let by_digit = CandidateSet::of(all_digits, empty) - taken;
        let mut by_cell = CellMap::<DigitSet>::default();
        by_digit.iter().for_each(|Candidate { cell, digit }| by_cell[cell].insert(digit));
        Self { digits: *digits, givens: digits.cells() - empty, empty, by_cell, by_digit, rules: rules.clone() }
    }

    #[inline]
    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    #[inline]
    pub fn side(&self) -> Side {
        self.digits.side()
    }

    #[inline]
    pub(crate) fn houses(&self) -> impl Iterator<Item = House> + Clone {
        self.rules.houses().iter().copied()
    }

    pub(crate) fn houses_of_kind(&self, kind: HouseKind) -> impl Iterator<Item = House> + Clone {
        self.houses().filter(move |house| house.kind() == kind)
    }

    #[inline]
    pub(crate) fn cells_of(&self, house: House) -> CellSet {
        self.rules.cells_of(house)
    }

    /// The house to name when a hint points roughly at a cell: its box or region, or else its column.
    pub(crate) fn home_of(&self, cell: Cell) -> House {
        let houses = self.rules.houses_of(cell);
        *houses.get(2).unwrap_or(&houses[1])
    }

    /// The houses that have several cells in common with this one, and come before it in the rules.
    pub(crate) fn houses_across(&self, house: House) -> impl Iterator<Item = House> {
        let cells = self.cells_of(house);
        let crosses = move |&other: &House| (cells & self.cells_of(other)).iter().nth(1).is_some();
        self.houses().take_while(move |other| other.kind() != house.kind()).filter(crosses)
    }

    /// Every pair of houses with several cells in common, such as a box and a row. The first of a pair is never a row
    /// or a column.
    pub(crate) fn crossings(&self) -> impl Iterator<Item = (House, House)> {
        let blocks = self.houses().filter(|house| !house.kind().is_line());
        blocks.flat_map(|block| self.houses_across(block).map(move |line| (block, line)))
    }

    /// The candidates that the houses rule out if one of a node's cells holds its digit. The named patterns use this
    /// and ignore the other constraints.
    #[inline]
    pub(crate) fn excluded_in_houses(&self, Node { cells, digit }: Node) -> CandidateSet {
        let mut excluded = CandidateSet::of(digit, self.rules.common_house_peers(cells));
        cells.single().into_iter().for_each(|cell| excluded.add(self.side().digits() - digit, cell));
        excluded
    }

    /// The candidates that are false if this one is true, whether by a house or by a constraint between two cells.
    #[inline]
    pub(crate) fn excluded_by(&self, Candidate { cell, digit }: Candidate) -> CandidateSet {
        let mut excluded = CandidateSet::of(digit, self.rules.peers(cell));
        (self.side().digits() - digit).iter().for_each(|digit| excluded.insert(Candidate { cell, digit }));
        for pair in self.rules.pairs_of(cell) {
            excluded.add(self.side().digits() - pair.partners(digit.into()), pair.other);
        }
        excluded
    }

    /// The candidates that are false whichever of a node's cells holds its digit.
    pub(crate) fn excluded_by_any(&self, Node { cells, digit }: Node) -> CandidateSet {
        let each = cells.iter().map(|cell| self.excluded_by(Candidate { cell, digit }));
        each.reduce(|one, other| one & other).unwrap_or_default()
    }

    /// A placed digit that rules out this candidate of an empty cell, if there is one.
    pub(crate) fn blocker_of(&self, Candidate { cell, digit }: Candidate) -> Option<Candidate> {
        let peer =
            (self.digits.cells_with(digit) & self.rules.peers(cell)).first().map(|cell| Candidate { cell, digit });
        let mut partners = self.rules.pairs_of(cell).iter().filter_map(|pair| {
            let other = self.digits[pair.other].filter(|&other| !pair.partners(digit.into()).contains(other))?;
            Some(Candidate { cell: pair.other, digit: other })
        });
        peer.or_else(|| partners.next())
    }

    /// The digits that were placed since an earlier board. If none was placed, it returns the eliminations instead.
    pub fn changes_since(&self, before: &Self) -> Vec<Change> {
        let placed = self.digits().digits().filter(|&(cell, digit)| before.digits()[cell] != Some(digit));
        let placed: Vec<_> = placed.map(|(cell, digit)| Change::Place(Candidate { cell, digit })).collect();
        if placed.is_empty() { (*before.all() - *self.all()).iter().map(Change::Ban).collect() } else { placed }
    }

    /// The givens and the entries.
    #[inline]
    pub fn digits(&self) -> &Grid {
        &self.digits
    }

    /// The candidates of a cell. A filled cell has none.
    #[inline]
    pub fn get(&self, cell: Cell) -> DigitSet {
        self.by_cell[cell]
    }

    /// The digits that each cell may hold. A filled cell has just its own.
    pub(crate) fn options(&self) -> Options {
        let mut options = self.by_cell;
        self.digits.digits().for_each(|(cell, digit)| options[cell] = digit.into());
        options
    }

    /// This board as a position with these givens, in which every candidate is written as a note.
    pub fn position(&self, givens: &Grid) -> Position {
        let mut position = Position::new(*givens).under(self.rules.clone());
        for cell in givens.cells() {
            position.enter(cell, self.digits[cell]);
            position.set_notes(cell, self.get(cell));
        }
        position
    }

    /// Removes a candidate, if it is one.
    #[inline]
    pub fn ban(&mut self, Candidate { cell, digit }: Candidate) {
        self.by_cell[cell].remove(digit);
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

    pub(crate) fn place(&mut self, Candidate { cell, digit }: Candidate) {
        self.narrow(cell, DigitSet::EMPTY);
        (self.places(digit) & self.rules.peers(cell)).iter().for_each(|cell| self.ban(Candidate { cell, digit }));
        for index in 0..self.rules.pairs_of(cell).len() {
            let pair = &self.rules.pairs_of(cell)[index];
            self.narrow(pair.other, pair.partners(digit.into()));
        }
        self.digits[cell] = Some(digit);
        self.empty.remove(cell);
    }

    /// Empties a cell, and gives back the candidates that its digit took away.
    fn erase(&mut self, cell: Cell) {
        let Some(digit) = self.digits[cell].take() else { return };
        self.empty.insert(cell);
        let erased = Candidate { cell, digit };
        (self.excluded_by(erased) | erased.into()).iter().for_each(|candidate| self.restore(candidate));
    }

    pub(crate) fn restore(&mut self, Candidate { cell, digit }: Candidate) {
        if self.rules.unseen_digits(&self.digits, cell).contains(digit) {
            self.by_cell[cell].insert(digit);
            self.by_digit.insert(Candidate { cell, digit });
        }
    }

    pub(crate) fn givens(&self) -> CellSet {
        self.givens
    }

    #[inline]
    pub(crate) fn empty(&self) -> CellSet {
        self.empty
    }

    /// The cells that have this candidate.
    #[inline]
    pub(crate) fn places(&self, digit: Digit) -> CellSet {
        self.by_digit.cells(digit)
    }

    /// Every candidate.
    #[inline]
    pub(crate) fn all(&self) -> &CandidateSet {
        &self.by_digit
    }

    /// The candidates that these cells have between them.
    pub(crate) fn union(&self, cells: CellSet) -> DigitSet {
        cells.iter().map(|cell| self.get(cell)).collect()
    }

    /// The cells that have exactly this many candidates.
    pub(crate) fn cells_of_size(&self, size: usize) -> CellSet {
        self.empty.iter().filter(|&cell| self.get(cell).len() == size).collect()
    }
}
