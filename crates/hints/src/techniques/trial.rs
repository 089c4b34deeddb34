//! What follows, by singles, from supposing one candidate. Shorter proofs are followed first.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use crate::state::unit::Unit;
use crate::step::candidate_set::CandidateSet;
use crate::{Candidate, Candidates};
use board::{CellMap, CellSet};

/// A digit that a trial places.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Placement {
    pub candidate: Candidate,
    /// The unit in which it was the last candidate. The supposition has none.
    pub unit: Option<Unit>,
    /// The cells of all the placements that it takes to get here, its own included.
    proof: CellSet,
}

pub struct Trial {
    placements: Vec<Placement>,
    /// For each cell and digit that was ruled out, the index of the placement that did it.
    causes: CellMap<[u8; 16]>,
    /// The candidates that were ruled out.
    pub excluded: CandidateSet,
    /// A unit that was left with no candidate, and the cells of the placements that it takes to show that.
    pub contradiction: Option<(Unit, CellSet)>,
}

impl Trial {
    pub fn new(start: &Candidates, supposed: Candidate) -> Self {
        let mut trial = Self {
            placements: Vec::new(),
            causes: CellMap::default(),
            excluded: CandidateSet::default(),
            contradiction: None,
        };
        // A placed digit stays on this board as a candidate, so that only a contradiction empties a unit.
        let mut board = start.clone();
        let mut placed = CellSet::EMPTY;
        let first = Placement { candidate: supposed, unit: None, proof: supposed.cell.into() };
        let mut pending = BinaryHeap::from([Reverse((1, first))]);
        while let Some(Reverse((length, placement))) = pending.pop()
            && trial.contradiction.is_none_or(|(_, proof)| length < proof.len())
        {
            let Candidate { cell, digit } = placement.candidate;
            if placed.contains(cell) || !board.get(cell).contains(digit) {
                continue;
            }
            placed.insert(cell);
            for unit in trial.place(placement, &mut board).iter().flat_map(|lost| Unit::of(lost, start.rules())) {
                if let Some(candidate) = unit.single(&board).filter(|single| !placed.contains(single.cell)) {
                    let proof = trial.proof_of(unit, start) | candidate.cell;
                    pending.push(Reverse((proof.len(), Placement { candidate, unit: Some(unit), proof })));
                } else if unit.is_empty(&board) {
                    let found = trial.contradiction.into_iter().chain([(unit, trial.proof_of(unit, start))]);
                    trial.contradiction = found.min_by_key(|(_, proof)| proof.len());
                }
            }
        }
        trial
    }

    /// Records a placement, and gives the candidates that it rules out.
    fn place(&mut self, placement: Placement, board: &mut Candidates) -> CandidateSet {
        let excluded = board.excluded_by(placement.candidate) & *board.all();
        for candidate in excluded.iter() {
            board.ban(candidate);
            self.causes[candidate.cell][candidate.digit.index()] = self.placements.len() as u8;
        }
        self.excluded = self.excluded | excluded;
        self.placements.push(placement);
        excluded
    }

    /// The placement that ruled a candidate out, if one did.
    pub fn cause(&self, Candidate { cell, digit }: Candidate) -> Option<&Placement> {
        let index = self.causes[cell][digit.index()];
        self.excluded.contains(Candidate { cell, digit }).then(|| &self.placements[usize::from(index)])
    }

    /// The cells of the placements that it takes to rule out a candidate.
    pub fn proof_against(&self, candidate: Candidate) -> CellSet {
        self.cause(candidate).map_or(CellSet::EMPTY, |placement| placement.proof)
    }

    /// How many candidates it has decided, one way or the other.
    pub fn progress(&self) -> usize {
        self.excluded.len() + self.placements.len()
    }

    fn proof_of(&self, unit: Unit, start: &Candidates) -> CellSet {
        unit.options(start).map(|option| self.proof_against(option)).collect()
    }

    /// The placements in these cells, in order.
    pub fn placements(&self, cells: CellSet) -> Vec<Placement> {
        self.placements.iter().copied().filter(|placement| cells.contains(placement.candidate.cell)).collect()
    }
}
