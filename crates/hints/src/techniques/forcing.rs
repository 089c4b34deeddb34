//! Dynamic forcing chains: a candidate that leads to a contradiction, or cases that all rule out the same thing.

use std::collections::BTreeMap;

use itertools::Itertools;

use super::cases::{Case, Cases, Refutation};
use super::trial::Trial;
use crate::state::deduction::Search;
use crate::state::unit::Unit;

/// More cases than this are too many to follow.
const MOST_CASES: usize = 4;

/// Rates a forcing chain by the number of placements in all its branches.
pub fn rating(placements: usize) -> u8 {
    83 + [6, 8, 10, 12, 14, 17, 20, 24, 28, 34, 40].iter().filter(|&&limit| placements > limit).count() as u8
}

pub fn find(search: &mut Search) {
    let board = search.board;
    let trials: BTreeMap<_, _> = board.all().iter().map(|supposed| (supposed, Trial::new(board, supposed))).collect();
    for (&supposed, trial) in &trials {
        if let Some((unit, proof)) = trial.contradiction {
            let pattern = Refutation { case: Case::of(&trial.placements(proof)), dead_end: unit };
            search.ban_rated(rating(proof.len()), supposed.into(), pattern);
        }
    }
    for unit in Unit::all(board) {
        let cases = unit.options(board).map(|option| &trials[&option]).collect_vec();
        if (2..=MOST_CASES).contains(&cases.len()) {
            agreeing_cases(search, unit, &cases);
        }
    }
}

fn agreeing_cases(search: &mut Search, unit: Unit, cases: &[&Trial]) {
    let agreed = cases.iter().fold(*search.board.all(), |agreed, case| agreed & case.excluded);
    for banned in agreed.iter() {
        let rating = rating(cases.iter().map(|case| case.proof_against(banned).len()).sum());
        if search.wants(rating) {
            let branches = cases.iter().map(|case| case.placements(case.proof_against(banned))).collect_vec();
            let ends = branches.iter().filter_map(|branch| branch.last());
            let scope = ends
                .map(|end| search.board.excluded_by(end.candidate))
                .reduce(|one, other| one & other)
                .unwrap_or_default();
            search.ban_rated(
                rating,
                scope,
                Cases { unit, cases: branches.iter().map(|branch| Case::of(branch)).collect() },
            );
        }
    }
}
