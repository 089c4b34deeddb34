//! Avoidable rectangles. Four cells in two rows, two columns and two boxes cannot end up with just two digits unless
//! one of them is a given. That holds even after the player has filled some of them.

use itertools::Itertools;

use crate::state::deduction::{Pattern, Search};
use crate::state::unit::Unit;
use crate::step::candidate_set::CandidateSet;
use crate::step::words::{self, and, cannot_be, is, or};
use crate::{Candidate, Candidates, Role, Step};
use board::{Cell, CellSet, Digit, DigitSet};
use solver::solve;

pub fn find(search: &mut Search) {
    let board = search.board;
    for rectangle in rectangles(board) {
        let scope = match (&rectangle.open()[..], rectangle.extras(board).single()) {
            (&[last], _) => last.into(),
            ([_, _], Some(extra)) => {
                CandidateSet::of(extra, board.rules().common_house_peers(rectangle.holders(board, extra)))
            }
            _ => continue,
        };
        // A board may have one solution only because of its entries, and then the argument fails.
        if scope.intersects(board.all()) && solve(&board.digits().only(board.givens())).unique().is_some() {
            search.ban(scope, rectangle);
        }
    }
}

/// The corners, each with the digit that would complete the pattern.
struct Rectangle {
    corners: [Candidate; 4],
    empty: CellSet,
}

/// Each rectangle that has two entries side by side, and that could still be completed.
fn rectangles(board: &Candidates) -> Vec<Rectangle> {
    let entries = board.digits().digits().filter(|&(cell, _)| !board.givens().contains(cell)).collect_vec();
    let may_be = |&Candidate { cell, digit }: &Candidate| {
        board.get(cell).contains(digit) || board.digits()[cell] == Some(digit) && !board.givens().contains(cell)
    };
    let mut found = Vec::new();
    for ([(one, first), (other, second)], line) in entries.iter().copied().array_combinations().cartesian_product(0..9)
    {
        let across = match (one.row() == other.row(), one.column() == other.column()) {
            (true, _) => [one, other].map(|cell| Cell::of(line, cell.column())),
            (_, true) => [one, other].map(|cell| Cell::of(cell.row(), line)),
            _ => continue,
        };
        let corners = [(one, first), (other, second), (across[0], second), (across[1], first)];
        let corners = corners.map(|(cell, digit)| Candidate { cell, digit });
        if corners.iter().all(may_be) && corners.iter().map(|it| board.home_of(it.cell)).unique().count() == 2 {
            found.push(Rectangle { corners, empty: words::cells_of(&corners) & board.empty() });
        }
    }
    found.into_iter().unique_by(|rectangle| words::cells_of(&rectangle.corners)).collect()
}

impl Rectangle {
    fn open(&self) -> Vec<Candidate> {
        self.corners.into_iter().filter(|corner| self.empty.contains(corner.cell)).collect()
    }

    /// The candidates that would spoil the pattern.
    fn extras(&self, board: &Candidates) -> DigitSet {
        self.open().iter().map(|corner| board.get(corner.cell) - corner.digit).collect()
    }

    fn holders(&self, board: &Candidates, extra: Digit) -> CellSet {
        self.empty & board.places(extra)
    }
}

impl Pattern for Rectangle {
    fn premises(&self) -> Vec<Unit> {
        Unit::cells(self.empty).collect()
    }

    fn explain(&self, board: &Candidates, step: &mut Step) {
        let (corners, open) = (words::cells_of(&self.corners), self.open());
        (step.targets, step.cells, step.area) = (corners, corners - self.empty, corners.into());
        open.iter().for_each(|&corner| step.mark(corner.into(), Role::Key));
        let escape = match self.extras(board).single().filter(|_| open.len() == 2) {
            None => format!("So {}.", cannot_be(&step.ban)),
            Some(extra) => {
                let holders = self.holders(board, extra);
                step.mark(CandidateSet::of(extra, holders), Role::Extra);
                let bans = words::seen_by_all(board.rules(), holders, extra, &step.ban);
                format!(
                    "The only other candidate in those two cells is {extra}, so {} must be {extra}. {bans}",
                    or(holders)
                )
            }
        };
        step.title = format!("Avoidable rectangle, type {}", open.len());
        step.look = format!("Look at the rectangle {}: none of its corners is a given.", and(corners));
        step.text = format!(
            "None of {} is a given, and so far {}. If {}, you could swap the two digits in these four cells without \
             breaking any row, column or box. That would be a second solution, and this puzzle has only one.\n{escape}",
            and(corners),
            and(self.corners.iter().filter(|corner| !open.contains(corner)).sorted().map(|&corner| is(corner))),
            and(open.iter().map(|corner| format!("{} were {}", corner.cell, corner.digit))),
        );
    }
}
