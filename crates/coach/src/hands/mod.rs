//! Typing with a check on every input.
//!
//! `typing` puts the edits in order, and tries again when one fails. `discovery` finds the page's way of entry by
//! `trials`, and the `Typist` makes each `attempt` with it. On a page that we do not know yet, a click of ours may write
//! a wrong digit, and `fixing` then takes that digit back.

mod attempt;
mod discovery;
mod fixing;
mod notes_mode;
mod trials;
mod typing;
mod typist;

use std::time::Duration;

use crate::error::{Error, Result};
use crate::eyes::{Board, Eyes, Victory};
use crate::lockstep::{Cursor, Edit, Ending, Expectation, Lockstep, Timing};
use crate::moment::Moment;
use crate::puzzle::Puzzle;
use crate::tab::Adjustment;
use board::{Cell, CellSet};
use notes_mode::NotesMode;
use typing::Typing;
use typist::{Known, Typist};

/// The typing on one page, with what we have learnt about that page so far.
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

/// What came of a task, even of one that was stopped.
pub struct Report {
    pub result: Result<Option<Ending>>,
    /// The cells in which a digit of ours was seen.
    pub placed: CellSet,
    /// The cell for which a digit was sent, and may or may not have arrived.
    pub unseen: Option<Cell>,
    pub last_write: Option<Moment>,
}

impl Hands {
    /// Makes a task's edits. Whatever happens, notes mode is put back as it was afterwards, and the person gets the
    /// page back.
    pub async fn perform(&mut self, eyes: &mut Eyes<'_>, task: &Task<'_>) -> Report {
        let Self { method, cursor, timing, writes_in_red } = self;
        let expected = Expectation {
            puzzle: task.puzzle,
            digits: *task.board.reading.position().digits(),
            target: None,
            is_counting: false,
            placed: CellSet::EMPTY,
            dropped: CellSet::EMPTY,
            mistakes: task.board.state.mistakes.map_or(0, |mistakes| mistakes.made),
            lives: task.board.state.lives.clone(),
            writes_in_red: *writes_in_red,
        };
        // We know no keys for such symbols. A letter may be a page's shortcut, and the 1 of a 12 may count as a mistake.
        let begun = match task.board.layout.print.alphabet().is_plain() {
            true => Lockstep::begin(eyes, timing, task.victory, expected, task.patience).await,
            false => Err(Error::OutOfReach("its board has letters or numbers above 9")),
        };
        let page = match begun {
            Ok(page) => page,
            Err(error) => return Report { result: Err(error), placed: CellSet::EMPTY, unseen: None, last_write: None },
        };
        let (start, notes) = (page.seen.clone(), NotesMode::of(&page));
        let mut typing = Typing { typist: Typist { page, cursor, notes }, pace: task.pace, last: None };
        let mut result = typing.make_all(method, task.edits).await;
        typing.tidy_up(method).await;
        if task.restores_selection && result.is_ok() {
            result = typing.restore_selection(method, &start).await;
        }
        let Lockstep { eyes, timing, expected, ending, in_doubt, .. } = typing.typist.page;
        // While an input of ours may still act, the guard is left to lapse by itself.
        if timing.settled_at.is_none() {
            let _ = eyes.tab.adjust(Adjustment::LowerGuard).await;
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
