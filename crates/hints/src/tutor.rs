//! Choosing the hint.

use itertools::Itertools;

use super::candidate_set::CandidateSet;
use super::deduction::Goal;
use super::route::{Aim, Planner};
use super::{Candidate, Candidates, Level, Step, Technique, finders, mistake, notes, words};
use board::{Breach, Cell, CellSet, Clash, Grid, Position, Rules};
use solver::{Verdict, count_under, solve_under};

/// Why there is no step to give.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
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
    /// The givens break a cage.
    #[error("the board breaks the rules, since {0}")]
    Breach(Breach),
    /// A killer has no solution, and no one given is to blame.
    #[error(
        "the puzzle has no solution, although no digits clash: check the cages and their sums against the original"
    )]
    WrongCages,
    /// The puzzle has several solutions.
    #[error("the puzzle has several solutions, so logic cannot finish it: check that no given or cage is missing")]
    Multiple,
    /// Every cell holds its right digit.
    #[error("the puzzle is solved")]
    Solved,
    /// The ladder was cut at this technique, and nothing up to it applies.
    #[error("the techniques up to {0} cannot place another digit: allow harder ones")]
    Beyond(Technique),
    /// The digit that was asked about is the right one.
    #[error("{} is the right digit for {}, so nothing rules it out", .0.digit, .0.cell)]
    Right(Candidate),
    /// The cell that was asked about holds its right digit.
    #[error("{0} already holds its right digit")]
    Filled(Cell),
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
    pub(super) limit: Technique,
    /// The candidates that the player's notes leave out.
    pub(super) noted: CandidateSet,
}

impl Tutor {
    /// A tutor for the puzzle of this position.
    ///
    /// If the givens have several solutions and the entries leave one of them, it teaches towards that one.
    pub fn new(position: &Position) -> Result<Self, NoHint> {
        Self::after(position, solve_under(position.rules(), position.givens()))
    }

    /// The same, given the solver's verdict on the givens.
    pub fn after(position: &Position, verdict: Verdict) -> Result<Self, NoHint> {
        let (givens, rules) = (position.givens(), position.rules());
        let solution = match verdict {
            Verdict::Unique(solution) => solution,
            Verdict::Multiple(_) => solve_under(rules, position.digits()).unique().ok_or(NoHint::Multiple)?,
            Verdict::Unsolvable => return Err(NoHint::unsolvable(rules, givens)),
            Verdict::Invalid(clash) => return Err(NoHint::Invalid(clash)),
        };
        Ok(Self::knowing(solution))
    }

    /// For a puzzle that is known to have just this solution.
    pub fn knowing(solution: Grid) -> Self {
        Self { solution, limit: Technique::Reveal, noted: CandidateSet::default() }
    }

    /// Leaves out the techniques that come after this one on the ladder.
    #[must_use]
    pub fn up_to(self, limit: Technique) -> Self {
        Self { limit, ..self }
    }

    /// Minds the notes of this position, which may be partial. Routes lean towards the bans that they already show, and
    /// those steps are [`noted`](Step::noted). Every ban is still proved without them.
    #[must_use]
    pub fn minding(self, position: &Position) -> Self {
        Self { noted: notes::banned(position, &self.solution), ..self }
    }

    /// The solution.
    pub fn solution(&self) -> &Grid {
        &self.solution
    }

    /// The one step to show now: the first of [`Tutor::next_placement`].
    pub fn next_step(&self, board: &Candidates) -> Result<Step, NoHint> {
        Ok(self.next_placement(board)?.swap_remove(0))
    }

    /// A mistake if there is one. Else the route to a placement that costs a person least.
    pub fn next_placement(&self, board: &Candidates) -> Result<Vec<Step>, NoHint> {
        if let Some(mistake) = mistake::find(board, &self.solution) {
            return Ok(vec![mistake]);
        }
        if board.empty().is_empty() {
            return Err(NoHint::Solved);
        }
        let route = self.planner(board, Aim::AnyDigit).cheapest().ok_or(NoHint::Beyond(self.limit))?;
        Ok(route.steps(board, self.noted))
    }

    /// Every instance of one technique on the board as it stands, easiest first. Chains and sets of cells
    /// have countless variants, so of those with the same moves only the smallest is given,
    /// and one nested forcing chain where there is no plain one.
    /// If the board has a mistake, that is the only step.
    pub fn every(&self, board: &Candidates, technique: Technique) -> Vec<Step> {
        if let Some(mistake) = mistake::find(board, &self.solution) {
            return vec![mistake];
        }
        let mut found = finders::search(board, Goal::ALL, |other| other == technique);
        if found.is_empty() && technique == Technique::ForcingChain && board.single().is_none() {
            let nested = self.planner(board, Aim::AnyDigit).by_refutations();
            found.extend(nested.map(|mut route| route.0.swap_remove(0).deduction));
        }
        found.sort_by_cached_key(|deduction| (deduction.rating, deduction.pattern.premises().len()));
        if technique.level() == Level::Evil {
            found = found.into_iter().unique_by(|deduction| (deduction.set, deduction.bans(board))).collect();
        }
        let steps = found.iter().map(|deduction| deduction.step(board));
        steps.unique_by(|step| (step.targets, step.set.clone(), step.ban.clone())).collect()
    }

    /// Every variant of a technique that is found, on a board without mistakes.
    pub fn variants(board: &Candidates, technique: Technique) -> Vec<Step> {
        let mut found = finders::search(board, Goal::ALL, |other| other == technique);
        found.sort_by_cached_key(|deduction| (deduction.rating, deduction.pattern.premises().len()));
        found.iter().map(|deduction| deduction.step(board)).collect()
    }

    pub(super) fn planner<'a>(&'a self, start: &'a Candidates, aim: Aim) -> Planner<'a> {
        Planner { start, solution: &self.solution, limit: self.limit, noted: self.noted, aim }
    }
}

impl NoHint {
    /// Names what is to blame in a grid that has no clash in a house, and no solution.
    pub fn unsolvable(rules: &Rules, puzzle: &Grid) -> Self {
        if let Some(breach) = rules.breaches(puzzle).next() {
            return Self::Breach(breach);
        }
        let without = |cell| Grid::from_fn(|other| puzzle[other].filter(|_| other != cell));
        let is_suspect = |&cell: &Cell| count_under(rules, &without(cell), 1).solutions > 0;
        let suspects: CellSet = puzzle.filled().iter().filter(is_suspect).collect();
        if suspects.is_empty() && !rules.is_classic() { Self::WrongCages } else { Self::Unsolvable { suspects } }
    }
}
