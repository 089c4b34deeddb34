//! One task under way: the order of its edits, and trying again.

use std::time::Duration;

use itertools::Itertools;

use super::attempt::{Outcome, attempt, is_done};
use super::cursor::steps;
use super::{Cursor, Edit, Lockstep, NotesMode};
use crate::entry::Method;
use crate::eyes::Observation;
use crate::tab::Adjustment;
use crate::{Error, Obstacle, Result};
use board::{Cell, Digit};
use hints::Candidate;

/// How often one edit may fail in each way. A method that has worked is never given up for another.
const MOST_FAILURES: usize = 8;
/// In a pause this long, the person has the page.
const LONG_PAUSE: Duration = Duration::from_secs(2);

pub struct Typing<'a, 'e> {
    pub page: Lockstep<'a, 'e>,
    pub cursor: &'a mut Cursor,
    pub notes: NotesMode,
    /// The pause after each edit.
    pub pace: Duration,
    /// The edit that was begun last.
    pub last: Option<Edit>,
}

/// The way in which the page takes digits, once that is known.
pub type Known = Option<Box<dyn Method>>;

impl Typing<'_, '_> {
    pub fn make_all(&mut self, method: &mut Known, edits: &[Edit]) -> Result<()> {
        self.page.await_board()?;
        let (notes, mut digits): (Vec<_>, Vec<_>) = edits.iter().partition(|edit| matches!(edit, Edit::Note(..)));
        if !digits.is_empty() {
            // If this fails, a digit comes out as a note, and that is dealt with then.
            self.notes.set(&mut self.page, false)?;
            self.page.await_board()?;
        }
        while let Some(next) = self.choose(method, &digits) {
            self.make(method, digits.remove(next))?;
        }
        self.make_notes(method, notes)
    }

    /// Wrong entries go first, since a page may ignore a digit that stands nine times. After that the nearest cell is
    /// next, or the same digit where another may cost an input of its own.
    fn choose(&self, method: &Known, edits: &[Edit]) -> Option<usize> {
        let (last, expected) = (self.last.map(Edit::candidate), &self.page.expected);
        let wanted = match method {
            // A page on which the digit is armed first tends to start with 1.
            None if self.page.seen.state.site.is_none() => Some(Digit::from_index(0)),
            Some(method) if method.picks_digit_first() || self.page.timing.lost_digits > 1 => {
                last.map(|last| last.digit)
            }
            _ => None,
        };
        edits.iter().position_min_by_key(|edit| {
            let Candidate { cell, digit } = edit.candidate();
            let distance = steps(last.map_or(Cell::from_index(0), |last| last.cell), cell);
            let is_used_up = expected.digits.cells_with(edit.key(expected.puzzle.solution())).len() >= 9;
            (!matches!(edit, Edit::Erase(_)), is_used_up, wanted.is_some_and(|wanted| wanted != digit), distance)
        })
    }

    /// With a dead toggle a note becomes a digit, so the first is the cell's true digit, which costs no mistake.
    fn make_notes(&mut self, method: &mut Known, mut notes: Vec<Edit>) -> Result<()> {
        notes.retain(|note| {
            self.page.expected.digits[note.cell()].is_none() && !note.shows_in(&self.page.seen[note.cell()])
        });
        let Some(cell) = notes.first().map(|note| note.cell()) else { return Ok(()) };
        if !self.notes.set(&mut self.page, true)? {
            return Err(Error::NotesMode(true));
        }
        self.page.await_board()?;
        self.page.require_undisturbed();
        let digit = self.page.expected.puzzle.solution()[cell].ok_or(Error::CellChanged(cell))?;
        let (truth, had) = (Candidate { cell, digit }, self.page.seen[cell].reading.notes.contains(digit));
        if notes.iter().all(|note| note.candidate() != truth) {
            notes.insert(0, Edit::Note(truth, had));
        }
        let proof = self.make(method, Edit::Note(truth, !had));
        if matches!(proof, Err(Error::NotesMode(true))) {
            self.notes.observe(false);
        }
        proof?;
        self.page.await_board()?;
        // Without that proof, the notes that follow could be wrong digits.
        if self.page.ending.is_none() && self.page.expected.digits[cell].is_some() {
            return Err(Error::NotesMode(true));
        }
        notes.into_iter().try_for_each(|note| self.make(method, note))
    }

    /// Makes one edit. If a click of ours writes a wrong digit, we had the wrong idea of the page, and get a better one.
    fn make(&mut self, known: &mut Known, edit: Edit) -> Result<()> {
        match self.make_by(known, edit) {
            Err(Error::Miswritten(cell)) if known.as_ref().is_none_or(|method| method.writes_at_click()) => {
                *known = self.mend(cell)?;
                self.make_by(known, edit)
            }
            made => made,
        }
    }

    fn make_by(&mut self, known: &mut Known, edit: Edit) -> Result<()> {
        let is_needed = |page: &Lockstep| page.ending.is_none() && !is_done(edit, &page.seen);
        self.page.expected.target = None;
        if is_needed(&self.page) && self.last.replace(edit).is_some() {
            self.rest()?;
        }
        if known.is_none() && is_needed(&self.page) {
            *known = self.discover(edit)?;
            // Its trials were bound to miss, which says nothing against the page.
            self.page.timing.misses = 0;
        }
        let Some(method) = known else { return Ok(()) };
        let mut failures = Vec::new();
        while is_needed(&self.page) && !self.page.expected.placed.contains(edit.cell()) {
            let outcome = match self.try_method(&mut **method, edit) {
                Err(Error::Blocked(Obstacle::Busy | Obstacle::Dialog(_))) => {
                    self.page.timing.settle(self.page.eyes.tab)?;
                    self.page.await_board().map(|()| Outcome::Unready)?
                }
                outcome => outcome?,
            };
            self.page.timing.lost_digits += u32::from(outcome == Outcome::Ignored);
            failures.push(outcome);
            let alike = failures.iter().filter(|&&failure| failure == outcome).count();
            let is_hopeless = alike >= MOST_FAILURES;
            match outcome {
                Outcome::Done | Outcome::Unneeded => break,
                Outcome::Noted => return Err(Error::NotesMode(false)),
                Outcome::Unready if is_hopeless => return Err(Error::Unready(edit.cell())),
                _ if is_hopeless => return Err(Error::Ignored(edit.cell())),
                Outcome::Ignored if alike == 2 && method.uses_selection() => {
                    self.cursor.step_aside(&mut self.page, edit.cell())?
                }
                _ => {}
            }
        }
        Ok(())
    }

    /// One attempt, and what its outcome calls for: a second press of a key that has picked its digit, or leaving a
    /// notes mode that the page did not show. After `Noted`, the note has been typed away again.
    pub(super) fn try_method(&mut self, method: &mut dyn Method, edit: Edit) -> Result<Outcome> {
        match attempt(&mut self.page, self.cursor, method, edit)? {
            Outcome::Picked => attempt(&mut self.page, self.cursor, method, edit),
            Outcome::Noted => self.leave_notes_mode(method, edit),
            outcome => Ok(outcome),
        }
    }

    /// A digit has come out as a note. The same key takes that back, and is tried again after a click on the toggle.
    fn leave_notes_mode(&mut self, method: &mut dyn Method, edit: Edit) -> Result<Outcome> {
        for toggles_left in (0..=2).rev() {
            self.notes.observe(true);
            let taken_back = self.insist(method, edit)?;
            if taken_back != Outcome::Noted || toggles_left == 0 || !self.notes.set(&mut self.page, false)? {
                return Ok(taken_back);
            }
            self.page.await_board()?;
            let outcome = self.insist(method, edit)?;
            if outcome != Outcome::Noted {
                return Ok(outcome);
            }
        }
        Ok(Outcome::Noted)
    }

    /// Attempts an edit until its input has some effect.
    fn insist(&mut self, method: &mut dyn Method, edit: Edit) -> Result<Outcome> {
        for _ in 0..MOST_FAILURES {
            match attempt(&mut self.page, self.cursor, method, edit)? {
                Outcome::Unready | Outcome::Ignored | Outcome::Picked => {}
                outcome => return Ok(outcome),
            }
        }
        Err(Error::NotesMode(false))
    }

    /// Keeps the pace, and the pause that a page which drops digits needs. Escape is still heard.
    fn rest(&mut self) -> Result<()> {
        let (tab, pause) = (self.page.tab(), self.pace.max(self.page.timing.pause_between_digits()));
        let Some(last) = self.page.timing.last_write.filter(|&last| tab.since(last) < pause) else { return Ok(()) };
        if pause >= LONG_PAUSE {
            tab.adjust(Adjustment::LowerGuard)?;
        }
        while tab.since(last) < pause {
            tab.sleep(pause.saturating_sub(tab.since(last)).min(Duration::from_millis(100)))?;
            self.page.eyes.check_for_escape()?;
        }
        self.page.await_board()
    }

    /// Closes what is open, and puts notes mode back. A failure here would only hide the reason why we stopped.
    pub fn tidy_up(&mut self, method: &mut Known) {
        self.page.undisturbed_since = None;
        if let Some(method) = method {
            let _ = method.close(&mut self.page);
        }
        let _ = self.notes.restore(&mut self.page);
        if self.is_finished() {
            let _ = self.page.tab().adjust(Adjustment::LeaveField);
        }
    }

    /// No key follows, so a page that does not show the cell as selected again is no reason to fail.
    pub fn restore_selection(&mut self, method: &Known, start: &Observation) -> Result<()> {
        let may_click = !self.is_finished() && method.as_ref().is_some_and(|method| method.uses_selection());
        let clicked = start.state.last_click.and_then(|spot| start.layout.cell_at(spot));
        match self.cursor.selected(start).or(clicked).filter(|_| may_click) {
            Some(cell) => self.page.await_board().and_then(|()| self.cursor.return_to(&mut self.page, cell)),
            None => Ok(()),
        }
    }

    fn is_finished(&self) -> bool {
        self.page.ending.is_some() || self.page.expected.digits == *self.page.expected.puzzle.solution()
    }
}
