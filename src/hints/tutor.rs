//! Choosing the hint.

use itertools::Itertools;

use super::deduction::Goal;
use super::{Candidate, Candidates, Level, Step, Technique, ladder, mistake, run, words};
use crate::board::{CellSet, Clash, Grid, Position};
use crate::solver::{Verdict, solve};

/// Why there is no step to give.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum NoHint {
    /// The givens clash.
    #[error("the board breaks the rules, since {0}")]
    Invalid(Clash),
    /// The givens do not clash, yet they have no solution.
    #[error("the puzzle has no solution, although no digits clash{}", advice(*.suspects))]
    Unsolvable {
        /// The digits of which any one, if taken away, leaves a puzzle that can be solved.
        suspects: CellSet,
    },
    /// The puzzle has several solutions.
    #[error("the puzzle has several solutions, so logic cannot finish it: check that no given is missing")]
    Multiple,
    /// Every cell holds its right digit.
    #[error("the puzzle is solved")]
    Solved,
    /// The ladder was cut at this technique, and nothing up to it applies.
    #[error("the techniques up to {0} cannot place another digit: allow harder ones")]
    Beyond(Technique),
}

/// Entries that were taken for givens are the usual cause, so say which digits could be to blame.
fn advice(suspects: CellSet) -> String {
    match suspects.len() {
        0 => ": more than one digit is wrong".into(),
        1..=8 => format!(": if just one digit is wrong, it is the one in {}", words::or(suspects)),
        _ => ": check them against the original".into(),
    }
}

/// Gives hints on one puzzle, which it has proved to have exactly one solution.
#[derive(Clone, Debug)]
pub struct Tutor {
    solution: Grid,
    limit: Technique,
}

impl Tutor {
    /// A tutor for the puzzle of this position.
    ///
    /// If the givens have several solutions and the entries leave one of them, it teaches towards that one.
    pub fn new(position: &Position) -> Result<Self, NoHint> {
        let givens = position.givens();
        let solution = match solve(givens) {
            Verdict::Unique(solution) => solution,
            Verdict::Multiple(_) => solve(position.digits()).unique().ok_or(NoHint::Multiple)?,
            Verdict::Unsolvable => return Err(NoHint::Unsolvable { suspects: suspects(givens) }),
            Verdict::Invalid(clash) => return Err(NoHint::Invalid(clash)),
        };
        Ok(Self { solution, limit: Technique::Reveal })
    }

    /// Leaves out the techniques that come after this one on the ladder.
    #[must_use]
    pub fn up_to(self, limit: Technique) -> Self {
        Self { limit, ..self }
    }

    /// The solution.
    pub fn solution(&self) -> &Grid {
        &self.solution
    }

    /// The one step to show now: the first of [`Tutor::next_placement`].
    pub fn next_step(&self, board: &Candidates) -> Result<Step, NoHint> {
        Ok(self.next_placement(board)?.swap_remove(0))
    }

    /// A mistake if there is one. Else the short run of steps that ends in the next placement.
    pub fn next_placement(&self, board: &Candidates) -> Result<Vec<Step>, NoHint> {
        if let Some(mistake) = mistake::find(board, &self.solution) {
            return Ok(vec![mistake]);
        }
        if board.empty().is_empty() {
            return Err(NoHint::Solved);
        }
        let Some(run) = run::to_placement(board, self.limit) else {
            return self.reveal(board).map(|step| vec![step]).ok_or(NoHint::Beyond(self.limit));
        };
        let mut board = board.clone();
        let steps = run.iter().map(|deduction| {
            let step = deduction.step(&board);
            board.apply(&step);
            step
        });
        Ok(steps.collect())
    }

    /// Every instance of one technique on the board as it stands, easiest first. Chains and sets of cells
    /// have countless variants, so of those with the same moves only the smallest is given.
    /// If the board has a mistake, that is the only step.
    pub fn every(&self, board: &Candidates, technique: Technique) -> Vec<Step> {
        if let Some(mistake) = mistake::find(board, &self.solution) {
            return vec![mistake];
        }
        if technique == Technique::Reveal {
            return self.next_step(board).into_iter().filter(|step| step.technique == technique).collect();
        }
        let mut found = ladder::search(board, Goal::ALL, |other| other == technique);
        found.sort_by_cached_key(|deduction| (deduction.rating, deduction.pattern.premises().len()));
        if technique.level() == Level::Evil {
            found = found.into_iter().unique_by(|deduction| (deduction.set, deduction.bans(board))).collect();
        }
        let steps = found.iter().map(|deduction| deduction.step(board));
        steps.unique_by(|step| (step.targets, step.set.clone(), step.ban.clone())).collect()
    }

    /// The digit that takes the most candidates with it, so that few reveals are needed.
    fn reveal(&self, board: &Candidates) -> Option<Step> {
        let open = self.solution.digits().filter(|&(cell, _)| board.empty().contains(cell));
        let candidate @ Candidate { cell, digit } = open
            .map(|(cell, digit)| Candidate { cell, digit })
            .max_by_key(|candidate| (candidate.excludes() & *board.all()).len())
            .filter(|_| self.limit == Technique::Reveal)?;
        Some(Step {
            targets: cell.into(),
            set: vec![candidate],
            look: format!("No logic was found that places a digit. The solution can give you {cell}."),
            text: format!(
                "No logic was found that places a digit, so this comes from the solution: {cell} is {digit}."
            ),
            action: format!("Put {digit} in {cell}."),
            digits: vec![digit],
            ..Step::blank(Technique::Reveal, ladder::REVEAL_RATING)
        })
    }
}

fn suspects(puzzle: &Grid) -> CellSet {
    let solvable_without = |&cell: &_| {
        let mut rest = *puzzle;
        rest[cell] = None;
        solve(&rest) != Verdict::Unsolvable
    };
    puzzle.filled().iter().filter(solvable_without).collect()
}
