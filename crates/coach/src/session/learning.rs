//! What one coached game adds to the person's progress.

use super::host::Host;
use crate::lockstep::Edit;
use crate::moment::Moment;
use crate::puzzle::Puzzle;
use board::Rules;
use board::{Grid, Position};
use game::learn::{Finished, Witness};
use hints::{Change, Depth, Step, level_of};

pub struct Learning {
    pub witness: Witness,
    puzzle: Position,
    solution: Grid,
    /// When the board was first seen. This is kept only if the board was untouched then, and the person has had no help
    /// since.
    unaided_since: Option<Moment>,
    /// Whether the person has asked us to solve the rest.
    pub is_given_up: bool,
}

impl Learning {
    /// Gives nothing for a board that is already solved, since there is nothing to learn on it.
    pub fn new(position: &Position, puzzle: &Puzzle, now: Moment) -> Option<Self> {
        (!Rules::classic().is_solved(position.digits())).then(|| Self {
            witness: Witness::default(),
            puzzle: position.at_start(),
            solution: *puzzle.solution(),
            unaided_since: (*position == position.at_start()).then_some(now),
            is_given_up: false,
        })
    }

    pub fn see_hint(&mut self, step: &Step, depth: Depth) {
        self.unaided_since = None;
        self.witness.see_hint(step, depth);
    }

    /// Counts our edits as help. Filling in notes does not count, because the play page shows those from the start.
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

    /// Passes the new tallies on to the host. `ended_at` is when the game ended, if it has.
    pub fn record(&mut self, host: &Host, ended_at: Option<Moment>) {
        let tallies = self.witness.take_tallies(&self.solution);
        if ended_at.is_some() || !tallies.is_empty() {
            (host.record)(tallies, ended_at.map(|end| self.finished(end)));
        }
    }

    fn finished(&self, end: Moment) -> Finished {
        let unaided_ms = self.unaided_since.map(|since| (end - since).as_millis() as u64);
        Finished { puzzle: self.puzzle.clone(), level: level_of(&self.puzzle), is_won: !self.is_given_up, unaided_ms }
    }
}
