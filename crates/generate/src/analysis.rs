//! All that there is to say of a draft, for the command line and the editor.

use std::collections::BTreeMap;

use board::{CellSet, DigitSet, Grid, Position};
use hints::{Candidates, Technique, Toolkit, Tutor};
use itertools::{Either, Itertools};
use serde::Serialize;

use crate::dig::Symmetry;
use crate::draft::{Draft, Suggestion};

/// What a setter wants to know of a draft. A part is `None` if there was no time for it, or if there is no solution.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "wire", derive(ts_rs::TS))]
pub struct Analysis {
    pub solutions: Option<u64>,
    /// Whether the count stopped at its limit, so that there may be more.
    pub is_at_limit: bool,
    /// For each cell, the digits that it holds in some solution.
    pub true_candidates: Option<Vec<String>>,
    /// The givens that can each go.
    pub redundant: Option<CellSet>,
    pub symmetry: Vec<Symmetry>,
    /// How often logic uses each technique, as far as it gets.
    pub techniques: Option<BTreeMap<Technique, usize>>,
    /// The given to add, if there are several solutions.
    pub suggestion: Option<Suggestion>,
}

impl Analysis {
    /// Analyses the givens of a position, and counts no more solutions than `limit`.
    pub fn of(position: &Position, limit: u64) -> Self {
        Self::timed(position, limit, || || true)
    }

    /// Works like [`Analysis::of`], but starts a timer for each part, and gives the part up once that says `false`.
    pub fn timed<Timer: Fn() -> bool>(position: &Position, limit: u64, start_timer: impl Fn() -> Timer) -> Self {
        let (rules, givens) = (position.rules(), *position.givens());
        let outcome = Draft { rules, givens, has_time: &start_timer() }.count(limit.max(2));
        let mut analysis = Self {
            solutions: outcome.map(|outcome| outcome.solutions),
            is_at_limit: outcome.is_some_and(|outcome| outcome.solutions == limit.max(2)),
            true_candidates: None,
            redundant: None,
            symmetry: Symmetry::of(&givens),
            techniques: None,
            suggestion: None,
        };
        let Some(solution) = outcome.and_then(|outcome| outcome.solution) else { return analysis };
        if let Some(digits) = (Draft { rules, givens, has_time: &start_timer() }).true_candidates() {
            analysis.true_candidates = Some(digits.iter().map(DigitSet::to_string).collect());
            analysis.suggestion = Draft { rules, givens, has_time: &start_timer() }.suggestion(&digits);
        }
        analysis.redundant = Draft { rules, givens, has_time: &start_timer() }.redundant_givens();
        let only_solution = (analysis.solutions == Some(1)).then_some(solution);
        analysis.techniques = techniques(&position.at_start(), only_solution, start_timer());
        analysis
    }
}

/// Counts the steps of `hint --all`.
fn techniques(
    puzzle: &Position,
    solution: Option<Grid>,
    has_time: impl Fn() -> bool,
) -> Option<BTreeMap<Technique, usize>> {
    let mut board = Candidates::new(puzzle);
    let steps = match solution.map(Tutor::knowing) {
        None => Either::Left(Toolkit::up_to(Technique::ForcingChain).steps_on_draft(board)),
        Some(tutor) => {
            let next_path = move || {
                let path = tutor.next_placement(&board).ok()?;
                path.iter().for_each(|step| board.apply(step));
                Some(path)
            };
            Either::Right(std::iter::from_fn(next_path).flatten())
        }
    };
    let used: Option<Vec<_>> = steps.map(|step| has_time().then_some(step.technique)).collect();
    Some(used?.into_iter().counts().into_iter().collect())
}
