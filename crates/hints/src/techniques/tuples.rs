//! Naked and hidden tuples: as many cells of a house as digits, which belong to each other.

use super::{shared_houses, subsets};
use crate::candidate_set::{CandidateSet, common_peers};
use crate::deduction::{Pattern, Search};
use crate::unit::Unit;
use crate::words::{self, and, cannot_be, count, or};
use crate::{Candidates, Role, Step};
use board::{CellSet, Digit, DigitSet, House};

pub fn naked<const SIZE: usize>(search: &mut Search) {
    for house in House::all() {
        subsets::of_cells(search.board, house.cells(), SIZE..=SIZE, SIZE, |cells, digits| {
            // The cells may share a line and a box. Both get the bans, and the first of them finds the tuple.
            if shared_houses(cells).next() == Some(house) {
                search.ban(CandidateSet::of(digits, common_peers(cells)), Naked { cells, digits });
            }
        });
    }
}

pub fn hidden<const SIZE: usize>(search: &mut Search) {
    let board = search.board;
    for house in House::all() {
        let places = |digit| board.places(digit) & house.cells();
        let fitting = Digit::all().filter(|&digit| (2..=SIZE).contains(&places(digit).len()));
        let items: Vec<_> =
            fitting.map(|digit| (DigitSet::from(digit), subsets::positions(places(digit), house.cells()))).collect();
        subsets::each(&items, SIZE..=SIZE, SIZE, |digits, _| {
            let cells = digits.iter().map(places).collect();
            search.ban(CandidateSet::of(!digits, cells), Hidden { house, cells, digits });
        });
    }
}

struct Naked {
    cells: CellSet,
    digits: DigitSet,
}

impl Pattern for Naked {
    fn premises(&self) -> Vec<Unit> {
        Unit::cells(self.cells).collect()
    }

    fn explain(&self, board: &Candidates, step: &mut Step) {
        let Self { cells, digits } = *self;
        let banned = words::cells_of(&step.ban);
        step.targets = cells;
        step.houses.extend(shared_houses(cells).filter(|house| house.cells().intersects(banned)));
        step.mark(CandidateSet::of(digits, cells) & *board.all(), Role::Key);
        let (houses, size) = (words::houses(&step.houses), count(cells.len()));
        step.look = format!("Look at {houses}: {size} cells have only {size} candidates between them.");
        step.text = format!(
            "In {houses}, {} can only be {}. Between them they use up {} digits, so {}.",
            and(cells),
            or(digits),
            words::all(cells.len()),
            cannot_be(&step.ban)
        );
    }
}

struct Hidden {
    house: House,
    cells: CellSet,
    digits: DigitSet,
}

impl Pattern for Hidden {
    fn premises(&self) -> Vec<Unit> {
        Unit::digits(self.house, self.digits).collect()
    }

    fn explain(&self, board: &Candidates, step: &mut Step) {
        let Self { house, cells, digits } = *self;
        let size = count(cells.len());
        step.targets = cells;
        step.mark(CandidateSet::of(digits, cells) & *board.all(), Role::Key);
        step.look = format!("Look at {house}: {size} digits have only {size} cells to go in.");
        step.text = format!(
            "In {house}, the digits {} fit only in {}. They need {} cells, which leaves no room there for \
             anything else: {}.",
            and(digits),
            and(cells),
            words::all(cells.len()),
            cannot_be(&step.ban)
        );
    }
}
