//! What one coached game adds to the person's progress.

use std::time::Instant;

use super::Coach;
use crate::hands::Edit;
use crate::puzzle::Puzzle;
use board::{Grid, Position};
use game::learn::{Finished, Witness};
use hints::{Change, Depth, Step, level_of};

pub struct Learning {
    pub witness: Witness,
    puzzle: Position,
    solution: Grid,
    /// When the board was first seen, if it was untouched then and the person has had no help since.
    unaided_since: Option<Instant>,
    /// Whether the person has asked us to solve the rest.
    pub is_given_up: bool,
}

impl Learning {
    /// There is nothing to learn on a board that is solved when we come to it.
    pub fn new(position: &Position, puzzle: &Puzzle) -> Option<Self> {
        (!position.digits().is_solved()).then(|| Self {
            witness: Witness::default(),
            puzzle: position.at_start(),
            solution: *puzzle.solution(),
            unaided_since: (*position == position.at_start()).then(Instant::now),
            is_given_up: false,
        })
    }

    pub fn see_hint(&mut self, step: &Step, depth: Depth) {
        self.unaided_since = None;
        self.witness.see_hint(step, depth);
    }

    /// Notes that are filled in are no help: the play page shows them from the start.
    pub fn see_edits(&mut self, edits: &[Edit]) {
        for &edit in edits {
            let change = match edit {
                Edit::Place(candidate) => Change::Place(candidate),
                Edit::Note(candidate, false) => Change::Ban(candidate),
                Edit::Note(_, true) | Edit::Erase(_) => continue,
            };
            self.unaided_since = None;
            self.witness.see_help([change]);
        }
    }

    fn finished(&self) -> Finished {
        let unaided_ms = self.unaided_since.map(|since| since.elapsed().as_millis() as u64);
        Finished { puzzle: self.puzzle.clone(), level: level_of(&self.puzzle), is_won: !self.is_given_up, unaided_ms }
    }
}

impl Coach<'_> {
    pub(super) fn record_progress(&mut self, is_over: bool) {
        let Some(learning) = &mut self.learning else { return };
        let tallies = learning.witness.take_tallies(&learning.solution);
        if is_over || !tallies.is_empty() {
            (self.host.record)(tallies, is_over.then(|| learning.finished()));
        }
    }
}
