//! Pointing and claiming: a house has all its places for a digit where it crosses another.

use crate::state::deduction::{Pattern, Search};
use crate::state::unit::Unit;
use crate::step::candidate_set::CandidateSet;
use crate::step::words::{cannot_be, or};
use crate::{Candidates, Role, Step};
use board::{CellSet, Digit, House};

pub fn pointing(search: &mut Search) {
    let board = search.board;
    board.crossings().for_each(|(block, line)| confined(search, block, line));
}

pub fn claiming(search: &mut Search) {
    let board = search.board;
    board.crossings().for_each(|(block, line)| confined(search, line, block));
}

fn confined(search: &mut Search, base: House, cover: House) {
    let board = search.board;
    let shared = board.cells_of(base) & board.cells_of(cover) & board.empty();
    for digit in board.union(shared) {
        let cells = search.board.places(digit) & board.cells_of(base);
        if cells.is_subset(board.cells_of(cover)) && cells.len() > 1 {
            search.ban(
                CandidateSet::of(digit, board.cells_of(cover) - board.cells_of(base)),
                Confined { digit, cells, base, cover },
            );
        }
    }
}

struct Confined {
    digit: Digit,
    cells: CellSet,
    base: House,
    cover: House,
}

impl Pattern for Confined {
    fn premises(&self) -> Vec<Unit> {
        vec![Unit::House(self.base, self.digit)]
    }

    fn explain(&self, _: &Candidates, step: &mut Step) {
        let Self { digit, cells, base, cover } = *self;
        step.targets = cells;
        step.houses.push(cover);
        step.mark(CandidateSet::of(digit, cells), Role::Key);
        step.look = format!("Look at {base}: one digit fits only where it crosses {cover}.");
        step.text = format!(
            "In {base}, {digit} can only go in {}. Whichever it is, that is also the {digit} of {cover}, so {}.",
            or(cells),
            cannot_be(&step.ban)
        );
    }
}
