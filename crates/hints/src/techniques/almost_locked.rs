//! Almost locked sets: cells of one house that have one more candidate than there are cells. Such a set lacks exactly
//! one of its digits, so if it loses one, it must hold all the others.

use super::subsets;
use crate::state::unit::Unit;
use crate::step::candidate_set::CandidateSet;
use crate::step::words::{self, and, count, or};
use crate::{Candidates, Node, Role, Step};
use board::{CellSet, Digit, DigitSet};

#[derive(Clone, Copy)]
pub struct Set {
    pub cells: CellSet,
    pub digits: DigitSet,
}

/// A set with some facts worked out in advance, because the searches need them often.
pub struct Indexed {
    pub set: Set,
    pub size: usize,
    /// For each digit, the board's other places for it that see all of the set's.
    pub seen: [CellSet; 16],
    /// The digits for which `seen` has any cell.
    pub reaching: DigitSet,
}

/// Every set, the smallest first.
pub fn sets(board: &Candidates) -> Vec<Indexed> {
    let mut sets = Vec::new();
    for house in board.houses() {
        let widest = (board.cells_of(house) & board.empty()).len();
        subsets::of_cells(board, board.cells_of(house), 1..=8, widest, |cells, digits| {
            if digits.len() == cells.len() + 1 && board.rules().houses_holding(cells).next() == Some(house) {
                let mut seen = [CellSet::EMPTY; 16];
                for digit in digits {
                    seen[digit.index()] =
                        board.rules().common_house_peers(cells & board.places(digit)) & board.places(digit);
                }
                let reaching = digits.iter().filter(|digit| !seen[digit.index()].is_empty()).collect();
                sets.push(Indexed { set: Set { cells, digits }, size: cells.len(), seen, reaching });
            }
        });
    }
    sets.sort_by_key(|set| set.size);
    sets
}

impl Indexed {
    /// The digits that only one of the two sets can hold, as all their places for it see each other.
    pub fn contested(&self, other: &Self, board: &Candidates) -> DigitSet {
        let sees_all = |digit: &Digit| (other.set.cells & board.places(*digit)).is_subset(self.seen[digit.index()]);
        (self.reaching & other.reaching).iter().filter(sees_all).collect()
    }

    /// The places for a digit that see all of both sets' places for it.
    pub fn seen_with(&self, other: &Self, digit: Digit) -> CellSet {
        self.seen[digit.index()] & other.seen[digit.index()]
    }
}

impl Set {
    pub fn node(&self, board: &Candidates, digit: Digit) -> Node {
        Node { cells: self.cells & board.places(digit), digit }
    }
}

pub const NAMES: [&str; 6] = ["A", "B", "C", "D", "E", "F"];

pub fn premises(sets: &[Set]) -> Vec<Unit> {
    sets.iter().flat_map(|set| Unit::cells(set.cells)).collect()
}

/// Marks the sets, and gives the lines that name them A, B and so on.
pub fn introduce(sets: &[Set], board: &Candidates, step: &mut Step) -> String {
    let mut lines = Vec::new();
    for ((&Set { cells, digits }, name), role) in
        sets.iter().zip(NAMES).zip([Role::Key, Role::Second, Role::Third].into_iter().cycle())
    {
        step.targets |= cells;
        step.mark(CandidateSet::of(digits, cells) & *board.all(), role);
        lines.push(match board.rules().houses_holding(cells).next().filter(|_| cells.len() > 1) {
            Some(house) => {
                format!(
                    "Group {name} is {} in {house}: {} cells that can only be {}.",
                    and(cells),
                    count(cells.len()),
                    or(digits)
                )
            }
            None => format!("Group {name} is just {cells}, which can only be {}.", or(digits)),
        });
    }
    let groups = and(sets.iter().map(|set| format!("({})", set.cells)));
    step.look = format!("Look at these groups, which each have one more candidate than cells: {groups}.");
    step.area = sets.iter().map(|set| set.cells).collect::<CellSet>().into();
    lines.push(
        "Each group has just one more candidate than it has cells. So if it cannot have one of its digits, it must use \
         all the others."
            .into(),
    );
    lines.join("\n")
}

/// Links two sets by a digit that only one can hold, and says why that is.
pub fn contest(sets: &[Set], pair: [usize; 2], digit: Digit, board: &Candidates, step: &mut Step) -> String {
    let [one, other] = pair.map(|index| sets[index].node(board, digit));
    step.link(one, other, false);
    let [first, second] = pair.map(|index| NAMES[index]);
    let why = match board.rules().houses_holding(one.cells | other.cells).next() {
        Some(house) => format!("all their places for it are in {house}"),
        None => "each place for it in one rules out all those in the other".into(),
    };
    format!("Only one of {first} and {second} can have {}, as {why}.", words::a(digit))
}

pub fn conclude(wings: [Set; 2], digit: Digit, board: &Candidates, step: &Step) -> String {
    let holders = wings[0].node(board, digit).cells | wings[1].node(board, digit).cells;
    format!("So {} is {digit}. {}", or(holders), words::seen_by_all(board.rules(), holders, digit, &step.ban))
}
