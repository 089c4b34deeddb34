//! Deductions made one after another, and which of them a later one rests on.

use super::candidate_set::CandidateSet;
use super::deduction::Deduction;
use super::{Candidates, Step, cost};

/// A deduction, with what a search keeps asking of it.
#[derive(Clone)]
pub(super) struct Priced {
    pub deduction: Deduction,
    pub cost: u32,
    pub rests_on: CandidateSet,
    pub effect: CandidateSet,
}

#[derive(Clone)]
pub(super) struct Run {
    /// Each with the candidates that it was the first to remove.
    made: Vec<(Priced, CandidateSet)>,
    /// The board as the deductions leave it.
    pub board: Candidates,
    /// The candidates that the player's notes leave out.
    noted: CandidateSet,
}

impl Run {
    pub fn new(start: &Candidates, noted: CandidateSet) -> Self {
        Self { made: Vec::new(), board: start.clone(), noted }
    }

    pub fn price(&self, deduction: Deduction) -> Priced {
        let is_noted = deduction.set.is_none() && (deduction.bans(&self.board) - self.noted).is_empty();
        let cost = if is_noted { cost::NOTED } else { cost::of(&deduction) };
        Priced { cost, rests_on: deduction.rests_on(), effect: deduction.effect(&self.board), deduction }
    }

    pub fn push(&mut self, next: Priced) {
        let removed = self.removed_by(&next);
        next.deduction.apply(&mut self.board);
        self.made.push((next, removed));
    }

    /// A placed digit is no candidate any more either.
    fn removed_by(&self, next: &Priced) -> CandidateSet {
        (next.effect | next.deduction.set.map(CandidateSet::from).unwrap_or_default()) & *self.board.all()
    }

    /// Makes deductions that were all found on this board, but for those that an earlier one has outdated.
    pub fn push_independent(&mut self, found: impl Iterator<Item = Priced>) {
        let before = *self.board.all();
        for next in found {
            let is_possible = next.deduction.set.is_none_or(|set| self.board.all().contains(set));
            if is_possible
                && !next.rests_on.intersects(&(before - *self.board.all()))
                && !self.removed_by(&next).is_empty()
            {
                self.push(next);
            }
        }
    }

    /// The deductions so far that it takes for these candidates to be gone, from the last to the first.
    fn needed_for(&self, mut wanted: CandidateSet) -> impl Iterator<Item = &Priced> {
        let is_needed = move |(made, removed): &&(Priced, CandidateSet)| {
            let is_needed = removed.intersects(&wanted);
            if is_needed {
                // Whatever it would remove anyway need not be removed before it.
                wanted = (wanted - made.effect) | made.rests_on;
            }
            is_needed
        };
        self.made.iter().rev().filter(is_needed).map(|(made, _)| made)
    }

    /// What it costs to make these deductions next, with all that they rest on.
    pub fn cost_with(&self, last: &[&Priced]) -> u32 {
        self.needed_for(premises_of(last)).chain(last.iter().copied()).map(|made| made.cost).sum()
    }

    /// These deductions, after those that they rest on.
    pub fn route_to(&self, last: &[&Priced]) -> Route {
        let mut route: Vec<_> = last.iter().copied().rev().chain(self.needed_for(premises_of(last))).cloned().collect();
        route.reverse();
        Route(route)
    }

    /// The deductions that it takes for these candidates to be as they are.
    pub fn route_behind(&self, candidates: CandidateSet) -> Route {
        let mut route: Vec<_> = self.needed_for(candidates).cloned().collect();
        route.reverse();
        Route(route)
    }
}

/// Makes a deduction again, given the candidates that its premises had, unless it now proves nothing.
fn redo((made, premises): &(Priced, CandidateSet), board: &mut Candidates) -> Option<(Priced, CandidateSet)> {
    let (mut made, now) = (made.clone(), made.rests_on & *board.all());
    if now != *premises {
        made.deduction.scope = made.deduction.pattern.scope_on(board).filter(|scope| scope.intersects(board.all()))?;
        made.effect = made.deduction.scope;
    }
    made.deduction.apply(board);
    Some((made, now))
}

/// What must be gone before the first of these.
fn premises_of(deductions: &[&Priced]) -> CandidateSet {
    deductions.iter().rfold(CandidateSet::default(), |wanted, next| (wanted - next.effect) | next.rests_on)
}

/// Deductions of which the last is the goal, and the others make way for it.
pub(super) struct Route(pub Vec<Priced>);

impl Route {
    pub fn cost(&self) -> u32 {
        self.0.iter().map(|made| made.cost).sum()
    }

    /// Without the deductions that it reaches its goal without, but for the last `kept`. A cage's step reads all of its
    /// cells, and often holds with more candidates in them than it was found with.
    pub fn trimmed(self, start: &Candidates, kept: usize, is_goal: impl Fn(&Candidates) -> bool) -> Self {
        let mut board = start.clone();
        let with_premises = |made: Priced| {
            let premises = made.rests_on & *board.all();
            made.deduction.apply(&mut board);
            (made, premises)
        };
        let mut route: Vec<_> = self.0.into_iter().map(with_premises).collect();
        for dropped in (0..route.len().saturating_sub(kept)).rev() {
            let mut board = start.clone();
            route[..dropped].iter().for_each(|(made, _)| made.deduction.apply(&mut board));
            let later: Option<Vec<_>> = route[dropped + 1..].iter().map(|step| redo(step, &mut board)).collect();
            if let Some(later) = later.filter(|_| is_goal(&board)) {
                route.splice(dropped.., later);
            }
        }
        Self(route.into_iter().map(|(made, _)| made).collect())
    }

    /// Words each deduction on the board that it is shown on.
    pub fn steps(&self, start: &Candidates, noted: CandidateSet) -> Vec<Step> {
        let mut board = start.clone();
        let steps = self.0.iter().enumerate().map(|(index, Priced { deduction, .. })| {
            let mut step = deduction.step(&board);
            let later: Vec<_> = self.0[index + 1..].iter().collect();
            let needed = deduction.bans(&board) & premises_of(&later);
            step.noted = !needed.is_empty() && (needed - noted).is_empty();
            board.apply(&step);
            step
        });
        steps.collect()
    }
}
