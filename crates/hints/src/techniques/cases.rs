//! The proofs that a forcing chain can be: a case that fails, or cases that agree.

use super::trial::Placement;
use crate::Candidate;
use crate::state::unit::Unit;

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

    pub fn premises(&self) -> impl Iterator<Item = Unit> {
        self.inferences.iter().flat_map(Inference::premises)
    }
}

impl Inference {
    pub fn premises(&self) -> Vec<Unit> {
        match self {
            Self::Forced(_, unit) => vec![*unit],
            Self::Refuted(refutation) => refutation.units(),
        }
    }
}

impl Refutation {
    /// The units that its proof reads.
    pub fn units(&self) -> Vec<Unit> {
        self.case.premises().chain([self.dead_end]).collect()
    }

    /// How many cases lie within it, at any depth.
    pub fn inner_cases(&self) -> usize {
        let cases = |inference: &Inference| match inference {
            Inference::Forced(..) => 0,
            Inference::Refuted(inner) => 1 + inner.inner_cases(),
        };
        self.case.inferences.iter().map(cases).sum()
    }
}
