//! Typing that cannot lose a game.
//!
//! `lockstep` lets one input at a time be on its way, and holds each picture against an `expectation`. `attempt` makes
//! one edit with that, by the entry method that `discovery` has found. `typing` orders the edits, and tries again.
//! `mending` takes back a wrong digit that a click of ours has written on a page that we did not know yet.

mod attempt;
mod cursor;
mod discovery;
mod edit;
mod expectation;
mod highlight;
mod lockstep;
mod mending;
mod notes_mode;
mod pointer;
mod recovery;
mod timing;
mod typing;

use std::time::{Duration, Instant};

use super::Result;
use super::eyes::{Board, Eyes, Victory};
use super::puzzle::Puzzle;
use super::tab::Adjustment;
pub use attempt::Outcome;
use board::{Cell, CellSet};
pub use cursor::Cursor;
pub use edit::Edit;
use expectation::Expectation;
pub use lockstep::{Ending, Lockstep};
use notes_mode::NotesMode;
#[cfg(test)]
pub use timing::SHORTEST_DEADLINE;
use timing::Timing;
use typing::{Known, Typing};

/// What we have learnt of a page's ways.
#[derive(Default)]
pub struct Hands {
    method: Known,
    cursor: Cursor,
    timing: Timing,
    writes_in_red: bool,
}

/// Edits to a board that has just been read.
pub struct Task<'a> {
    pub board: &'a Board,
    pub puzzle: &'a Puzzle,
    pub victory: &'a Victory,
    pub edits: &'a [Edit],
    /// The pause after each edit.
    pub pace: Duration,
    /// How long to wait for a board that has been covered.
    pub patience: Duration,
    /// Whether the person's selection is put back.
    pub restores_selection: bool,
}

/// What came of a task, also of one that was stopped.
pub struct Report {
    pub result: Result<Option<Ending>>,
    /// The cells in which a digit of ours was seen.
    pub placed: CellSet,
    /// The cell for which a digit was sent, and may or may not have arrived.
    pub unseen: Option<Cell>,
    pub last_write: Option<Instant>,
}

impl Hands {
    /// Whatever happens, notes mode is then put back as it was, and the person has the page again.
    pub fn perform(&mut self, eyes: &mut Eyes, task: &Task) -> Report {
        let Self { method, cursor, timing, writes_in_red } = self;
        let expected = Expectation {
            puzzle: task.puzzle,
            digits: *task.board.reading.position().digits(),
            target: None,
            is_counting: false,
            placed: CellSet::EMPTY,
            mistakes: task.board.state.mistakes.map_or(0, |mistakes| mistakes.made),
            lives: task.board.state.lives.clone(),
            writes_in_red: *writes_in_red,
        };
        let page = match Lockstep::new(eyes, timing, task.victory, expected, task.patience) {
            Ok(page) => page,
            Err(error) => return Report { result: Err(error), placed: CellSet::EMPTY, unseen: None, last_write: None },
        };
        let (start, notes) = (page.seen.clone(), NotesMode::of(&page));
        let mut typing = Typing { page, cursor, notes, pace: task.pace, last: None };
        let mut result = typing.make_all(method, task.edits);
        typing.tidy_up(method);
        if task.restores_selection {
            result = result.and_then(|()| typing.restore_selection(method, &start));
        }
        let Lockstep { eyes, timing, expected, ending, in_doubt, .. } = typing.page;
        // While an input of ours may still act, the guard is left to lapse by itself.
        if timing.settled_at.is_none() {
            let _ = eyes.tab.adjust(Adjustment::LowerGuard);
        }
        *writes_in_red = expected.writes_in_red;
        let (placed, last_write) = (expected.placed, timing.last_write);
        Report {
            result: result.map(|()| ending),
            placed,
            unseen: in_doubt.filter(|&cell| !placed.contains(cell)),
            last_write,
        }
    }
}
