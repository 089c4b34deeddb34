//! Deductions made one after another, and which of them a later one rests on.

use crate::state::cost;
use crate::state::deduction::Deduction;
use crate::step::candidate_set::CandidateSet;
use crate::{Candidates, Step};

/// A deduction with its cost, premises and effect. They are worked out once, because a search needs them often.
#[derive(Clone)]
pub(crate) struct Priced {
    pub deduction: Deduction,
    pub cost: u32,
    pub rests_on: CandidateSet,
    pub effect: CandidateSet,
}

#[derive(Clone)]
pub(crate) struct Run {
    /// The deductions so far, each with the candidates that it was the first to remove.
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
        Priced { cost, rests_on: deduction.rests_on(&self.board), effect: deduction.effect(&self.board), deduction }
    }

    pub fn push(&mut self, next: Priced) {
        let removed = self.removed_by(&next);
        next.deduction.apply(&mut self.board);
        self.made.push((next, removed));
    }

    /// The candidates that a deduction takes off the board. A digit that it places counts too, since that is no longer
    /// a candidate.
    fn removed_by(&self, next: &Priced) -> CandidateSet {
        (next.effect | next.deduction.set.map(CandidateSet::from).unwrap_or_default()) & *self.board.all()
    }

    /// Makes deductions that were all found on the current board. It skips any that an earlier one has made out of
    /// date.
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

    /// The deductions so far that are needed to remove these candidates, from the last to the first.
    fn needed_for(&self, mut wanted: CandidateSet) -> impl Iterator<Item = &Priced> {
        let is_needed = move |(made, removed): &&(Priced, CandidateSet)| {
            let is_needed = removed.intersects(&wanted);
            if is_needed {
                // No earlier deduction is needed for the candidates that this one would remove anyway.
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

    /// A path that ends with these deductions, and begins with the ones that they rest on.
    pub fn path_to(&self, last: &[&Priced]) -> Path {
        let mut path: Vec<_> = last.iter().copied().rev().chain(self.needed_for(premises_of(last))).cloned().collect();
        path.reverse();
        Path(path)
    }

    /// A path of the deductions that removed any of these candidates, with the ones that they rest on.
    pub fn path_behind(&self, candidates: CandidateSet) -> Path {
        let mut path: Vec<_> = self.needed_for(candidates).cloned().collect();
        path.reverse();
        Path(path)
    }
}

/// Makes a deduction again, on a board where its premises may have other candidates than before. Returns `None` if it
/// no longer proves anything.
fn redo((made, premises): &(Priced, CandidateSet), board: &mut Candidates) -> Option<(Priced, CandidateSet)> {
    let (mut made, now) = (made.clone(), made.rests_on & *board.all());
    if now != *premises {
        made.deduction.scope = made.deduction.pattern.scope_on(board).filter(|scope| scope.intersects(board.all()))?;
        made.effect = made.deduction.scope;
    }
    made.deduction.apply(board);
    Some((made, now))
}

/// The candidates that must be gone before these deductions can be made in order.
fn premises_of(deductions: &[&Priced]) -> CandidateSet {
    deductions.iter().rfold(CandidateSet::default(), |wanted, next| (wanted - next.effect) | next.rests_on)
}

/// A sequence of deductions. The last one is the goal, and the others make it possible.
pub(crate) struct Path(pub Vec<Priced>);

impl Path {
    pub fn cost(&self) -> u32 {
        self.0.iter().map(|made| made.cost).sum()
    }

    /// Drops the deductions that are not needed to reach the goal, but always keeps the last `kept`. This helps because
    /// a cage's step counts all the cage's cells as premises, yet often still holds when they have more candidates.
    pub fn trimmed(self, start: &Candidates, kept: usize, is_goal: impl Fn(&Candidates) -> bool) -> Self {
        let mut board = start.clone();
        let with_premises = |made: Priced| {
            let premises = made.rests_on & *board.all();
            made.deduction.apply(&mut board);
            (made, premises)
        };
        let mut path: Vec<_> = self.0.into_iter().map(with_premises).collect();
        for dropped in (0..path.len().saturating_sub(kept)).rev() {
            let mut board = start.clone();
            path[..dropped].iter().for_each(|(made, _)| made.deduction.apply(&mut board));
            let later: Option<Vec<_>> = path[dropped + 1..].iter().map(|step| redo(step, &mut board)).collect();
            if let Some(later) = later.filter(|_| is_goal(&board)) {
                path.splice(dropped.., later);
            }
        }
        Self(path.into_iter().map(|(made, _)| made).collect())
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
