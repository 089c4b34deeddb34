//! Naked and hidden tuples: some cells of a house, and equally many digits that must fill them.

use super::subsets;
use crate::state::deduction::{Pattern, Search};
use crate::state::unit::Unit;
use crate::step::candidate_set::CandidateSet;
use crate::step::words::{self, and, cannot_be, count, or};
use crate::{Candidates, Role, Step};
use board::{CellSet, DigitSet, House};

pub fn naked<const SIZE: usize>(search: &mut Search) {
    let board = search.board;
    for house in board.houses() {
        subsets::of_cells(board, board.cells_of(house), SIZE..=SIZE, SIZE, |cells, digits| {
            // The cells may share a line and a box. The eliminations cover both, so only the first house reports the
            // tuple.
            let shared = board.rules().houses_holding(cells);
            if shared.clone().next() == Some(house) {
                let others = shared.map(|house| board.cells_of(house)).collect::<CellSet>() - cells;
                search.ban(CandidateSet::of(digits, others), Naked { cells, digits });
            }
        });
    }
}

pub fn hidden<const SIZE: usize>(search: &mut Search) {
    let board = search.board;
    for house in board.houses() {
        let places = |digit| board.places(digit) & board.cells_of(house);
        // For each digit, a bit for each empty cell of the house that can take it.
        let mut masks = [0; 16];
        for (index, cell) in (board.cells_of(house) & board.empty()).iter().enumerate() {
            board.get(cell).iter().for_each(|digit| masks[digit.index()] |= 1 << index);
        }
        let items = board.side().digits().iter().map(|digit| (DigitSet::from(digit), masks[digit.index()]));
        let items: Vec<_> = items.filter(|&(_, mask)| (2..=SIZE).contains(&DigitSet::from_bits(mask).len())).collect();
        subsets::each(&items, SIZE..=SIZE, SIZE, |digits, _| {
            let cells = digits.iter().map(places).collect();
            search.ban(CandidateSet::of(board.side().digits() - digits, cells), Hidden { house, cells, digits });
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
        step.houses
            .extend(board.rules().houses_holding(cells).filter(|&house| board.cells_of(house).intersects(banned)));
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
