//! Choosing the hint.

use itertools::Itertools;

use crate::state::deduction::{Goal, Search};
use crate::step::candidate_set::CandidateSet;
use crate::techniques::{chains, finders};
use crate::tutor::mistake;
use crate::tutor::notes;
use crate::tutor::planner::{Aim, Planner};
use crate::{Candidate, Candidates, NoHint, Step, Technique, Toolkit};
use board::{Cell, CellSet, DigitSet, Grid, Position};
use solver::{Verdict, solve};

/// Gives hints on one puzzle, which it has proved to have exactly one solution.
#[derive(Clone, Debug)]
pub struct Tutor {
    solution: Grid,
    toolkit: Toolkit,
    /// The candidates that the player's notes leave out.
    noted: CandidateSet,
}

impl Tutor {
    /// A tutor for the puzzle of this position.
    ///
    /// If the givens have several solutions and the entries leave one of them, it teaches towards that one.
    pub fn new(position: &Position) -> Result<Self, NoHint> {
        Self::after(position, solve((position.rules(), position.givens())))
    }

    /// Works like [`Tutor::new`], for a caller that already has the solver's verdict on the givens.
    pub fn after(position: &Position, verdict: Verdict) -> Result<Self, NoHint> {
        let (givens, rules) = (position.givens(), position.rules());
        let solution = match verdict {
            Verdict::Unique(solution) => solution,
            Verdict::Multiple(_) => solve((rules, position.digits())).unique().ok_or(NoHint::Multiple)?,
            Verdict::Unsolvable => return Err(NoHint::unsolvable(rules, givens)),
            Verdict::Invalid(clash) => return Err(NoHint::Invalid(clash)),
        };
        Ok(Self::knowing(solution))
    }

    /// A tutor for a puzzle that is already known to have only this solution.
    pub fn knowing(solution: Grid) -> Self {
        Self { solution, toolkit: Toolkit::up_to(Technique::Reveal), noted: CandidateSet::default() }
    }

    /// Leaves out the techniques that come after this one on the ladder.
    #[must_use]
    pub fn up_to(self, limit: Technique) -> Self {
        self.using(Toolkit::up_to(limit))
    }

    /// Leaves out the techniques that this toolkit lacks.
    #[must_use]
    pub fn using(self, toolkit: Toolkit) -> Self {
        Self { toolkit, ..self }
    }

    /// Takes the player's notes into account, even if they are partial. Paths then prefer the eliminations that the
    /// notes already show, and mark those steps as [`noted`](Step::noted). No proof relies on the notes.
    #[must_use]
    pub fn minding(self, position: &Position) -> Self {
        Self { noted: notes::banned(position, &self.solution), ..self }
    }

    pub fn solution(&self) -> &Grid {
        &self.solution
    }

    /// The one step to show now: the first of [`Tutor::next_placement`].
    pub fn next_step(&self, board: &Candidates) -> Result<Step, NoHint> {
        Ok(self.next_placement(board)?.swap_remove(0))
    }

    /// Points out a mistake if there is one. Otherwise it gives the path to a placement that costs a person least
    /// effort.
    pub fn next_placement(&self, board: &Candidates) -> Result<Vec<Step>, NoHint> {
        if let Some(mistake) = mistake::find(board, &self.solution) {
            return Ok(vec![mistake]);
        }
        if board.empty().is_empty() {
            return Err(NoHint::Solved);
        }
        let path = self.planner(board, Aim::AnyDigit).cheapest().ok_or(NoHint::Beyond(self.toolkit.top))?;
        Ok(path.steps(board, self.noted))
    }

    /// Every instance of one technique on the board as it stands, easiest first. Chains and sets of cells have
    /// countless variants, so only the smallest is given of those that make the same moves. If there is no plain
    /// forcing chain, one nested chain is given. If the board has a mistake, that is the only step.
    pub fn every(&self, board: &Candidates, technique: Technique) -> Vec<Step> {
        if let Some(mistake) = mistake::find(board, &self.solution) {
            return vec![mistake];
        }
        self.planner(board, Aim::AnyDigit).every(technique)
    }

    /// The steps that lead to a cell's digit, and no others. The last one places it. Any mistakes on the board are
    /// fixed first.
    pub fn route_to(&self, board: &Candidates, cell: Cell) -> Result<Vec<Step>, NoHint> {
        board.side().must_have(cell, DigitSet::EMPTY)?;
        let (mut steps, board) = mistake::fix(board, &self.solution);
        let digit = self.solution[cell].filter(|_| board.empty().contains(cell)).ok_or(NoHint::Filled(cell))?;
        let path = self.planner(&board, Aim::Place(Candidate { cell, digit })).cheapest();
        steps.extend(path.ok_or(NoHint::Beyond(self.toolkit.top))?.steps(&board, self.noted));
        Ok(steps)
    }

    /// The shortest proof found that a cell cannot hold a digit, which may be a wrong entry. The last step eliminates
    /// it, or places another digit there. Any mistakes on the board are fixed first.
    pub fn why_not(&self, board: &Candidates, asked: Candidate) -> Result<Vec<Step>, NoHint> {
        board.side().must_have(asked.cell, asked.digit)?;
        if self.solution[asked.cell] == Some(asked.digit) {
            return Err(NoHint::Right(asked));
        }
        let (mut steps, mut board) = mistake::fix(board, &self.solution);
        // That the player's notes leave the digit out proves nothing, so the digit is put back as a candidate.
        board.restore(asked);
        steps.extend(self.planner(&board, Aim::Ban(asked)).why_not(asked).ok_or(NoHint::Beyond(self.toolkit.top))?);
        Ok(steps)
    }

    /// Checks a player's work. It gives the wrong entries if there are any, because they spoil the notes too. Otherwise
    /// it gives the notes that a placed digit rules out, and the cells whose notes lack their digit.
    pub fn check(&self, position: &Position) -> Vec<Step> {
        notes::check(position, &self.solution)
    }

    /// Every variant of a technique that is found, on a board without mistakes.
    pub fn variants(board: &Candidates, technique: Technique) -> Vec<Step> {
        let mut found = finders::search(board, Goal::ALL, |other| other == technique);
        found.sort_by_cached_key(|deduction| (deduction.rating, deduction.pattern.premises().len()));
        found.iter().map(|deduction| deduction.step(board)).collect()
    }

    /// The chains of a technique that run through just these cells. A board has far too many chains for
    /// [`Tutor::variants`] to list them all, so this is how to check one that a player has found.
    pub fn chains_through(board: &Candidates, technique: Technique, cells: CellSet) -> Vec<Step> {
        let mut search = Search::new(board, Goal::ALL);
        search.run(technique, 0, |search| chains::through(search, technique, cells));
        let found = search.finish().into_iter().sorted_by_key(|chain| chain.pattern.premises().len());
        found.unique_by(|chain| (chain.set, chain.bans(board))).map(|chain| chain.step(board)).collect()
    }

    fn planner<'a>(&'a self, start: &'a Candidates, aim: Aim) -> Planner<'a> {
        Planner { start, solution: &self.solution, toolkit: &self.toolkit, noted: self.noted, aim }
    }
}
