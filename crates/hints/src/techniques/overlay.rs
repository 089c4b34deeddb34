//! Pattern overlay: every way to place the rest of one digit. It finds all that looking at one digit alone can prove.

use itertools::Itertools;

use crate::state::deduction::{Pattern, Search};
use crate::state::placings;
use crate::state::unit::Unit;
use crate::step::candidate_set::CandidateSet;
use crate::step::words::{self, and, cannot_be, count, plural};
use crate::{Candidate, Candidates, Role, Step};
use board::{CellSet, Digit, House};

/// More ways than this are counted, and not listed.
const MOST_LISTED: usize = 12;

pub fn find(search: &mut Search) {
    let board = search.board;
    for digit in search.promising_digits() {
        let ways = placings::all(board, digit);
        let overlay = || Overlay { digit, houses: placings::needing(board, digit), ways: ways.clone() };
        search.ban(CandidateSet::of(digit, placings::unused(board, digit)), overlay());
        for cell in ways.iter().copied().reduce(|one, other| one & other).unwrap_or_default() {
            let candidate = Candidate { cell, digit };
            if Unit::of(candidate, board.rules()).all(|unit| unit.single(board).is_none()) {
                search.set(candidate, overlay());
            }
        }
    }
}

struct Overlay {
    digit: Digit,
    houses: Vec<House>,
    ways: Vec<CellSet>,
}

impl Pattern for Overlay {
    fn premises(&self) -> Vec<Unit> {
        self.houses.iter().map(|&house| Unit::House(house, self.digit)).collect()
    }

    fn explain(&self, board: &Candidates, step: &mut Step) {
        let (digit, ways) = (self.digit, self.ways.len());
        step.houses.clear();
        step.targets = self.ways.iter().copied().collect();
        step.mark(CandidateSet::of(digit, step.targets), Role::Key);
        let listed = || self.ways.iter().map(|&way| and(way)).sorted().map(|way| format!("\n  {way}.")).join("");
        let outcome = match step.set[..] {
            [Candidate { cell, .. }] => format!("Every way uses {cell}, so {cell} is {digit}."),
            _ => format!("No way uses {}, so {}.", words::or(words::cells_of(&step.ban)), cannot_be(&step.ban)),
        };
        step.look = "Look at all the places of one digit, and list the ways to fill them in.".into();
        step.text = format!(
            "There {} just {} {} to place the remaining {digit}s with one in each {}{}\n{outcome}",
            plural(ways, "is", "are"),
            count(ways),
            plural(ways, "way", "ways"),
            words::any_house(board.rules()).replace(" or ", " and "),
            if ways <= MOST_LISTED { format!(":{}", listed()) } else { ".".into() },
        );
    }
}
