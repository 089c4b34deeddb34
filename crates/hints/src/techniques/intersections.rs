//! Pointing and claiming: a house has all its places for a digit where it crosses another.

use super::crossings;
use crate::candidate_set::CandidateSet;
use crate::deduction::{Pattern, Search};
use crate::unit::Unit;
use crate::words::{cannot_be, or};
use crate::{Candidates, Role, Step};
use board::{CellSet, Digit, House};

pub fn pointing(search: &mut Search) {
    crossings().for_each(|(block, line)| confined(search, block, line));
}

pub fn claiming(search: &mut Search) {
    crossings().for_each(|(block, line)| confined(search, line, block));
}

fn confined(search: &mut Search, base: House, cover: House) {
    for digit in Digit::all() {
        let cells = search.board.places(digit) & base.cells();
        if cells.is_subset(cover.cells()) && cells.len() > 1 {
            search.ban(CandidateSet::of(digit, cover.cells() - base.cells()), Confined { digit, cells, base, cover });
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
