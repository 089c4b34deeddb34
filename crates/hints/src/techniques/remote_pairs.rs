//! Remote pairs: along a chain of cells with the same two candidates, the two digits take turns.

use std::collections::VecDeque;

use itertools::Itertools;

use crate::state::deduction::{Pattern, Search};
use crate::state::unit::Unit;
use crate::step::candidate_set::CandidateSet;
use crate::step::words::{self, and, cannot_be, or};
use crate::{Candidate, Candidates, Role, Step};
use board::{Cell, CellSet};

pub fn find(search: &mut Search) {
    let board = search.board;
    let pairs = board.cells_of_size(2);
    for start in pairs {
        let mut unreached =
            pairs.iter().filter(|&cell| board.get(cell) == board.get(start)).collect::<CellSet>() - start;
        let mut waiting = VecDeque::from([vec![start]]);
        while let Some(chain) = waiting.pop_front() {
            let end = chain[chain.len() - 1];
            let next = unreached & board.rules().house_peers(end);
            unreached -= next;
            waiting.extend(next.iter().map(|cell| [&chain[..], &[cell]].concat()));
            // Two cells are a naked pair, and each chain is also found from its other end.
            if chain.len() > 2 && chain.len() % 2 == 0 && start < end {
                let seen = board.rules().common_house_peers(CellSet::from(start) | end);
                search.ban(CandidateSet::of(board.get(start), seen), Chain(chain));
            }
        }
    }
}

struct Chain(Vec<Cell>);

impl Pattern for Chain {
    fn premises(&self) -> Vec<Unit> {
        self.0.iter().copied().map(Unit::Cell).collect()
    }

    fn explain(&self, board: &Candidates, step: &mut Step) {
        let (start, end, pair) = (self.0[0], self.0[self.0.len() - 1], board.get(self.0[0]));
        step.targets = self.0.iter().copied().collect();
        for (&cell, role) in self.0.iter().zip([Role::Key, Role::Second].into_iter().cycle()) {
            step.mark(CandidateSet::of(pair, cell), role);
        }
        for ((&cell, &next), digit) in self.0.iter().tuple_windows().zip(pair.iter().collect_vec().into_iter().cycle())
        {
            step.link(Candidate { cell, digit }, Candidate { cell: next, digit }, false);
        }
        step.area = CellSet::from(start).into();
        step.look = format!("Start at {start}, and follow the cells that have the same two candidates.");
        step.text = format!(
            "{} can each only be {}, and each shares a {} with the next. So the two digits take turns along the chain, \
             and {start} and {end} hold one each.\nA cell that sees both ends can be neither: {}.",
            and(&self.0),
            or(pair),
            words::any_house(board.rules()),
            cannot_be(&step.ban)
        );
    }
}
