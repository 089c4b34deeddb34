//! What one coached game adds to the person's progress, and what its review is made from.

use super::host::Host;
use crate::lockstep::Edit;
use crate::moment::Moment;
use crate::puzzle::Puzzle;
use board::{Grid, Position};
use game::learn::{Finished, Witness};
use game::{Game, Watched};
use hints::{Candidates, Change, Guide, level_of};

pub struct Learning {
    witness: Witness,
    watched: Watched,
    puzzle: Position,
    solution: Grid,
    /// When the board was first seen.
    start: Moment,
    /// Whether the board was untouched then, and the person has had no help since.
    is_unaided: bool,
    /// Whether the person has asked us to solve the rest.
    pub is_given_up: bool,
}

impl Learning {
    /// Gives nothing for a board that is already solved, since there is nothing to learn on it.
    pub fn new(position: &Position, puzzle: &Puzzle, now: Moment) -> Option<Self> {
        (!position.rules().is_solved(position.digits())).then(|| Self {
            witness: Witness::default(),
            watched: Watched::new(position, *puzzle.solution()),
            puzzle: position.at_start(),
            solution: *puzzle.solution(),
            start: now,
            is_unaided: *position == position.at_start(),
            is_given_up: false,
        })
    }

    pub fn see_move(&mut self, before: Candidates, after: Candidates, now: Moment) {
        self.watched.see_board(after.digits(), self.ms_until(now));
        self.witness.see_move(before, after);
    }

    /// Takes note of what the guide has just told the person.
    pub fn see_guide(&mut self, guide: &Guide) {
        self.witness.see_guide(guide);
        if guide.step().is_some() || !guide.asked().is_empty() {
            self.see_help();
        }
    }

    /// Counts our edits as help. Filling in notes does not count, because the play page shows those from the start.
    pub fn see_edits(&mut self, edits: &[Edit]) {
        let as_change = |&edit: &Edit| match edit {
            Edit::Place(candidate) => Some(Change::Place(candidate)),
            Edit::Note(candidate, false) => Some(Change::Ban(candidate)),
            Edit::Note(_, true) | Edit::Erase(_) => None,
        };
        if edits.iter().any(|edit| as_change(edit).is_some()) {
            self.witness.see_help(edits.iter().filter_map(as_change));
            self.see_help();
        }
    }

    /// Takes note that another coach has watched the start of this game, and may have helped with it.
    pub fn see_earlier_help(&mut self) {
        self.is_unaided = false;
    }

    fn see_help(&mut self) {
        self.is_unaided = false;
        self.watched.see_help();
    }

    /// Passes the new tallies on to the host. `ended_at` is when the game ended, if it has.
    pub fn record(&mut self, host: &Host, ended_at: Option<Moment>) {
        let tallies = self.witness.take_tallies(&self.solution);
        if ended_at.is_some() || !tallies.is_empty() {
            (host.record)(&self.puzzle, tallies, ended_at.map(|end| self.finished(end)));
        }
    }

    /// The game as the play page would have recorded it, now that it is won.
    pub fn won_game(&self, now: Moment) -> Option<Game> {
        self.watched.won(self.ms_until(now), self.witness.told.clone()).ok()
    }

    fn finished(&self, end: Moment) -> Finished {
        let unaided_ms = self.is_unaided.then(|| self.ms_until(end));
        Finished { level: level_of(&self.puzzle), is_won: !self.is_given_up, unaided_ms }
    }

    fn ms_until(&self, moment: Moment) -> u64 {
        (moment - self.start).as_millis() as u64
    }
}
