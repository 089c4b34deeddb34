//! What is to be typed.

use crate::eyes::SeenCell;
use board::{Cell, Digit, Grid};
use hints::Candidate;

/// One change to one cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Edit {
    Place(Candidate),
    /// Takes this wrong digit out. Where the page has no eraser, the right digit replaces it.
    Erase(Candidate),
    /// Writes or removes a note.
    Note(Candidate, bool),
}

impl Edit {
    pub fn candidate(self) -> Candidate {
        let (Self::Place(candidate) | Self::Erase(candidate) | Self::Note(candidate, _)) = self;
        candidate
    }

    pub fn cell(self) -> Cell {
        self.candidate().cell
    }

    /// The digit whose key makes this edit.
    pub fn key(self, solution: &Grid) -> Digit {
        let Candidate { cell, digit } = self.candidate();
        solution[cell].filter(|_| matches!(self, Self::Erase(_))).unwrap_or(digit)
    }

    /// Whether the likeliest reading of its cell shows this edit as done.
    pub fn shows_in(self, look: &SeenCell) -> bool {
        let (digit, shown) = (self.candidate().digit, &look.reading);
        match self {
            Self::Place(_) => shown.digit == Some(digit),
            Self::Erase(_) => shown.digit != Some(digit),
            Self::Note(_, on) => shown.digit.is_none() && shown.notes.contains(digit) == on,
        }
    }

    /// What is left to do to win.
    pub fn to_finish(digits: &Grid, solution: &Grid) -> Vec<Self> {
        let missing_from = |grid: &Grid, other: &Grid| -> Vec<_> {
            let differing = grid.digits().filter(|&(cell, digit)| other[cell] != Some(digit));
            differing.map(|(cell, digit)| Candidate { cell, digit }).collect()
        };
        let erasures = missing_from(digits, solution).into_iter().map(Self::Erase);
        erasures.chain(missing_from(solution, digits).into_iter().map(Self::Place)).collect()
    }
}
