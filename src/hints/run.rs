//! The short run of steps that leads to the next placement.
//!
//! The easiest deductions are made until one places a digit. Then those that it does not rest on are dropped.

use std::cmp::Reverse;

use itertools::Itertools;

use super::deduction::{Deduction, Goal};
use super::{Candidates, Technique, ladder};

/// How many deductions are tried for one placement. It bounds the time of a hint, alike on every machine.
const EFFORT: usize = 150;

/// Deductions up to `limit`, of which the last places a digit and the others make way for it.
pub(super) fn to_placement(start: &Candidates, limit: Technique) -> Option<Vec<Deduction>> {
    let run = Run::new(start, limit).completed()?;
    Some(run.shortened()?.deductions)
}

struct Run<'a> {
    start: &'a Candidates,
    limit: Technique,
    deductions: Vec<Deduction>,
    /// The board as the deductions leave it.
    board: Candidates,
}

impl<'a> Run<'a> {
    fn new(start: &'a Candidates, limit: Technique) -> Self {
        Self { start, limit, deductions: Vec::new(), board: start.clone() }
    }

    fn push(&mut self, deduction: Deduction) {
        deduction.apply(&mut self.board);
        self.deductions.push(deduction);
    }

    /// Goes on to a placement, and keeps only what that rests on.
    fn completed(mut self) -> Option<Self> {
        while self.deductions.len() < EFFORT {
            let next = self.most_useful(self.easiest())?;
            if next.set.is_some() {
                let mut is_needed = self.needed_by(&next).into_iter();
                self.deductions.retain(|_| is_needed.next() == Some(true));
                self.push(next);
                return Some(self);
            }
            self.push(next);
        }
        None
    }

    /// Cuts a finished run short at the first point where one ban, no harder than its hardest, opens a single.
    fn shortened(self) -> Option<Self> {
        let rating = self.deductions.iter().map(|deduction| deduction.rating).max()?;
        let hardest = self.deductions.iter().map(|deduction| deduction.technique).max()?;
        let length = self.deductions.len();
        let mut run = Self::new(self.start, self.limit);
        for deduction in self.deductions {
            if run.deductions.len() + 2 < length {
                let mut found = ladder::search(&run.board, Goal::UpTo(rating), |technique| technique <= hardest);
                found.retain(|deduction| deduction.opened_singles(&run.board).next().is_some());
                if let Some(shortcut) = run.most_useful(found) {
                    run.push(shortcut);
                    return run.completed();
                }
            }
            run.push(deduction);
        }
        Some(run)
    }

    /// The singles, or else the easiest deductions of the first technique on the ladder that has any.
    fn easiest(&self) -> Vec<Deduction> {
        // At the top the techniques compete by rating: a small set of cells is easier to follow than a long chain.
        let stage = |technique: Technique| technique.clamp(Technique::HiddenSingle, Technique::Aic);
        let search = |current| {
            let goal = if current == Technique::HiddenSingle { Goal::ALL } else { Goal::Easiest };
            ladder::search(&self.board, goal, |technique| technique <= self.limit && stage(technique) == current)
        };
        Technique::ALL
            .iter()
            .copied()
            .map(stage)
            .dedup()
            .map(search)
            .find(|found| !found.is_empty())
            .unwrap_or_default()
    }

    /// The one that gets to a placement by the fewest steps; of those the easiest, and then the smallest.
    fn most_useful(&self, found: Vec<Deduction>) -> Option<Deduction> {
        found.into_iter().min_by_key(|deduction| {
            let steps_before = self.needed_by(deduction).into_iter().filter(|&is_needed| is_needed).count();
            let ease = (deduction.rating, deduction.technique, deduction.pattern.premises().len());
            (!self.places_or_opens(deduction), steps_before, ease, Reverse(deduction.bans(&self.board).len()))
        })
    }

    fn places_or_opens(&self, deduction: &Deduction) -> bool {
        deduction.set.is_some() || deduction.opened_singles(&self.board).next().is_some()
    }

    /// For each deduction so far, whether `next` rests on it, directly or not.
    fn needed_by(&self, next: &Deduction) -> Vec<bool> {
        let mut left = *self.start.all();
        let mut bans = Vec::new();
        for deduction in &self.deductions {
            bans.push(deduction.scope & left);
            left = left - deduction.scope;
        }
        let mut wanted = next.rests_on();
        let mut is_needed = vec![false; bans.len()];
        for (index, deduction) in self.deductions.iter().enumerate().rev() {
            if bans[index].intersects(&wanted) {
                is_needed[index] = true;
                // Whatever it would ban anyway need not be banned before it.
                wanted = (wanted - deduction.scope) | deduction.rests_on();
            }
        }
        is_needed
    }
}
