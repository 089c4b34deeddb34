//! Which techniques a hint may use.

use crate::state::deduction::Goal;
use crate::techniques::finders;
use crate::{Candidates, Step, Technique};

/// The techniques up to one rung of the ladder, apart from those that are switched off.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Toolkit {
    pub(crate) top: Technique,
    is_off: [bool; Technique::ALL.len()],
}

impl Toolkit {
    /// Every technique up to and including this one.
    pub fn up_to(top: Technique) -> Self {
        Self { top, is_off: [false; Technique::ALL.len()] }
    }

    /// Switches these techniques off.
    #[must_use]
    pub fn without(mut self, techniques: impl IntoIterator<Item = Technique>) -> Self {
        techniques.into_iter().for_each(|technique| self.is_off[technique as usize] = true);
        self
    }

    /// Whether a hint may use a technique. The exotic ones only stand in for forcing chains.
    pub fn has(&self, technique: Technique) -> bool {
        let is_passed_over = technique.is_exotic() && self.has(Technique::ForcingChain);
        technique <= self.top && !self.is_off[technique as usize] && !is_passed_over
    }

    /// The easiest step again and again, for as long as there is one. No step assumes that there is just one solution,
    /// so each of them holds in all the solutions of a draft.
    pub fn steps_on_draft(self, mut board: Candidates) -> impl Iterator<Item = Step> {
        std::iter::from_fn(move || {
            let is_allowed = |technique: Technique| self.has(technique) && !technique.needs_uniqueness();
            let step = finders::search(&board, Goal::Easiest, is_allowed).first()?.step(&board);
            board.apply(&step);
            Some(step)
        })
    }
}
