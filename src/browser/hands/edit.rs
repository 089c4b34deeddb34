//! What is to be typed.

use itertools::Itertools;

use super::aim::steps;
use super::glance::Glance;
use crate::board::{Cell, Grid};
use crate::hints::Candidate;

/// One change to one cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Edit {
    Place(Candidate),
    /// Takes this wrong digit out.
    Erase(Candidate),
    /// Writes or removes a note.
    Note(Candidate, bool),
}

impl Edit {
    pub(super) fn candidate(self) -> Candidate {
        let (Self::Place(candidate) | Self::Erase(candidate) | Self::Note(candidate, _)) = self;
        candidate
    }

    pub fn cell(self) -> Cell {
        self.candidate().cell
    }

    pub(super) fn is_done(self, glance: &Glance) -> bool {
        let Candidate { cell, digit } = self.candidate();
        let shown = &glance[cell].reading;
        match self {
            Self::Place(_) => shown.digit == Some(digit),
            Self::Erase(_) => shown.digit != Some(digit),
            Self::Note(_, on) => shown.digit.is_some() || shown.notes.contains(digit) == on,
        }
    }

    /// What is left to do: wrong entries go first, since a page may ignore a digit that stands nine times. After
    /// that the nearest cell is next.
    pub fn to_finish(digits: &Grid, solution: &Grid) -> Vec<Self> {
        let missing_from = |grid: &Grid, other: &Grid| -> Vec<_> {
            let differing = grid.digits().filter(|&(cell, digit)| other[cell] != Some(digit));
            differing.map(|(cell, digit)| Candidate { cell, digit }).collect()
        };
        let erasures = missing_from(digits, solution).into_iter().map(Self::Erase);
        let (mut places, mut at) = (missing_from(solution, digits), Cell::from_index(0));
        let nearest = std::iter::from_fn(|| {
            let next = places.remove(places.iter().position_min_by_key(|place| steps(at, place.cell))?);
            at = next.cell;
            Some(Self::Place(next))
        });
        erasures.chain(nearest).collect()
    }
}
