//! The proofs that a forcing chain can be: a case that fails, or cases that agree.

use super::story::Story;
use super::trial::Placement;
use crate::deduction::Pattern;
use crate::unit::Unit;
use crate::words::{cannot_be, or};
use crate::{Candidate, Candidates, Step};

/// A supposition, and what follows from it in order.
pub struct Case {
    pub supposed: Candidate,
    pub inferences: Vec<Inference>,
}

pub enum Inference {
    /// The last candidate of a unit is true.
    Forced(Candidate, Unit),
    /// A further supposition fails, so it is false.
    Refuted(Refutation),
}

/// A case that leaves `dead_end` with no candidate.
pub struct Refutation {
    pub case: Case,
    pub dead_end: Unit,
}

/// A case for each candidate of `unit`. The last placements of all of them rule out the same thing.
pub struct Cases {
    pub unit: Unit,
    pub cases: Vec<Case>,
}

impl Case {
    /// The first placement is the supposition.
    pub fn of(placements: &[Placement]) -> Self {
        let forced = |placement: &Placement| Some(Inference::Forced(placement.candidate, placement.unit?));
        Self { supposed: placements[0].candidate, inferences: placements.iter().filter_map(forced).collect() }
    }

    fn premises(&self) -> impl Iterator<Item = Unit> {
        self.inferences.iter().flat_map(Inference::premises)
    }
}

impl Inference {
    pub fn premises(&self) -> Vec<Unit> {
        match self {
            Self::Forced(_, unit) => vec![*unit],
            Self::Refuted(refutation) => refutation.premises(),
        }
    }
}

impl Refutation {
    /// How many cases lie within it, at any depth.
    pub fn inner_cases(&self) -> usize {
        let cases = |inference: &Inference| match inference {
            Inference::Forced(..) => 0,
            Inference::Refuted(inner) => 1 + inner.inner_cases(),
        };
        self.case.inferences.iter().map(cases).sum()
    }
}

impl Pattern for Refutation {
    fn premises(&self) -> Vec<Unit> {
        self.case.premises().chain([self.dead_end]).collect()
    }

    fn explain(&self, board: &Candidates, step: &mut Step) {
        let start = self.case.supposed.cell;
        if self.inner_cases() > 0 {
            step.title = "Nested forcing chain".into();
        }
        step.houses = self.dead_end.house().into_iter().collect();
        step.look = format!("Try each candidate of {start} in your head: one leads to a contradiction.");
        let conclusion = format!("So {}.", cannot_be(&step.ban));
        let mut story = Story::new(board, step);
        let branch = story.refute(self);
        story.conclude(conclusion);
        step.branches.push(branch);
    }
}

impl Pattern for Cases {
    fn premises(&self) -> Vec<Unit> {
        self.cases.iter().flat_map(Case::premises).chain([self.unit]).collect()
    }

    fn explain(&self, board: &Candidates, step: &mut Step) {
        step.houses = self.unit.house().into_iter().collect();
        let opening;
        (step.look, opening) = match self.unit {
            Unit::Cell(cell) => (
                format!("Try each candidate of {cell} in your head: they all rule out the same thing."),
                format!("{cell} can only be {}. Try each in turn.", or(board.get(cell))),
            ),
            Unit::House(house, digit) => (
                format!("Try each place for one digit in {house}: they all rule out the same thing."),
                format!(
                    "In {house}, {digit} can only go in {}. Try each in turn.",
                    or(board.places(digit) & house.cells())
                ),
            ),
        };
        let conclusion = format!("One of these cases is true, so {}.", cannot_be(&step.ban));
        let mut story = Story::new(board, step);
        story.open(opening, self.unit);
        let branches = self.cases.iter().map(|case| story.rule_out_bans(case)).collect();
        story.conclude(conclusion);
        step.branches = branches;
    }
}
