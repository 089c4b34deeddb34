//! Typing that cannot lose a game.
//!
//! No key is pressed unless the latest picture shows the board as we expect it, with the right cell selected. The
//! next picture must show the key's effect. A key is pressed again only when a later selection has been seen and the
//! effect has not, since typing a digit twice erases it.

mod aim;
mod edit;
mod glance;
mod habits;
mod notes_mode;
mod selection;
mod watch;

use std::time::{Duration, Instant};

use thirtyfour::Key;

use super::error::unless_blocked;
use super::eyes::{Eyes, Shot, View};
use super::page::Control;
use super::puzzle::Puzzle;
use super::{Error, Result};
use crate::board::{Cell, CellSet, Grid};
use crate::hints::Candidate;
use aim::Aim;
pub use edit::Edit;
use glance::{Glance, Memory};
pub use habits::Habits;
use habits::{Entry, Steering};

const ATTEMPTS: u32 = 7;
/// How long a page may take to show a key's effect. Each further attempt waits longer.
const RESPONSE: Duration = Duration::from_millis(300);

/// How to go about it.
#[derive(Clone, Copy)]
pub struct Manner {
    /// The pause after each key.
    pub pace: Duration,
    /// How long to wait for a board that has been covered.
    pub patience: Duration,
    /// Whether the person's selection is put back.
    pub restores_selection: bool,
}

pub struct Hands<'a, 'e> {
    eyes: &'a mut Eyes<'e>,
    habits: &'a mut Habits,
    puzzle: &'a Puzzle,
    manner: Manner,
    view: View,
    memory: Memory,
    /// The latest picture, in which the board was as expected.
    seen: Glance,
    expected: Grid,
    /// The edit whose key was pressed last, until its effect is seen.
    pending: Option<Edit>,
    /// Keys that are about to be sent together.
    keys: Vec<char>,
    aim: Option<Aim>,
    proved: Option<(Cell, Glance)>,
    /// The mode that we believe the page to be in, and whether that is the other than the person left it in.
    notes_mode: bool,
    toggled: bool,
    /// The cells that we have put a digit in.
    pub placed: CellSet,
    pub last_key: Option<Instant>,
}

impl<'a, 'e> Hands<'a, 'e> {
    /// Hands for a board that `shot` shows steady, with these digits.
    pub fn new(
        eyes: &'a mut Eyes<'e>,
        habits: &'a mut Habits,
        puzzle: &'a Puzzle,
        (shot, digits): (Shot, Grid),
        manner: Manner,
    ) -> Self {
        let site = shot.sight.site.as_ref().and_then(|name| eyes.page.sites.0.get(name));
        if let Some(colour) = site.and_then(|site| site.selected_colour) {
            habits.highlight.expect_paper(colour.map(f32::from));
        }
        // What takes the clicks could be a link.
        if shot.sight.shielded {
            habits.steering = Steering::Arrows;
        }
        let mut memory = Memory::default();
        let seen = Glance::of(&shot, &mut memory);
        Self {
            eyes,
            habits,
            puzzle,
            manner,
            view: shot.view,
            memory,
            seen,
            expected: digits,
            pending: None,
            keys: Vec::new(),
            aim: None,
            proved: None,
            notes_mode: false,
            toggled: false,
            placed: CellSet::EMPTY,
            last_key: None,
        }
    }

    /// Makes the edits. Whatever happens, notes mode is then put back as it was.
    pub fn perform(&mut self, edits: &[Edit]) -> Result<()> {
        let start = self.seen.clone();
        let result = self.make_all(edits);
        if self.toggled {
            let _ = self.eyes.page.operate(Control::Notes);
        }
        if result.is_ok() && self.expected == *self.puzzle.solution() {
            // The page may answer with a dialog.
            let _ = self.eyes.page.call_at_board::<()>("leaveField", ());
        } else if result.is_ok() && self.manner.restores_selection && self.habits.entry != Entry::DigitFirst {
            let clicked = start.sight.last_click.and_then(|spot| self.view.cell_at(spot));
            if let Some(cell) = self.habits.highlight.selected(&start).or(clicked) {
                return self.reselect(cell);
            }
        }
        result
    }

    /// No key follows, so a page that does not show this cell as selected is no reason to fail or to go on trying.
    fn reselect(&mut self, cell: Cell) -> Result<()> {
        for _ in 0..3 {
            if self.selected() == Some(cell) {
                break;
            }
            self.aim_at(cell)?;
            self.glance()?;
            self.watch(RESPONSE, |hands| {
                hands.habits.highlight.selected(&hands.seen).is_none_or(|shown| shown == cell)
            })?;
            if self.selected().is_none() {
                break;
            }
        }
        Ok(())
    }

    fn make_all(&mut self, edits: &[Edit]) -> Result<()> {
        let (mut notes, digits): (Vec<_>, Vec<_>) = edits.iter().partition(|edit| matches!(edit, Edit::Note(..)));
        if !digits.is_empty() {
            self.check_nothing_right_is_red()?;
            self.set_notes_mode(false)?;
            self.make_each(&digits)?;
        }
        notes.retain(|note| !note.is_done(&self.seen));
        if let Some(first) = notes.first().map(|note| note.cell()) {
            let undo = self.prove_notes_mode(first)?;
            if notes.iter().all(|note| note.candidate() != undo.candidate()) {
                notes.insert(0, undo);
            }
            self.make_each(&notes)?;
        }
        Ok(())
    }

    /// A digit that the page calls wrong and we call right, with nothing to clash with, means that we misread.
    fn check_nothing_right_is_red(&self) -> Result<()> {
        let entries = self.expected.filled() - self.puzzle.givens.filled() - self.expected.clashing_cells();
        let is_right = |cell: Cell| self.expected[cell] == self.puzzle.solution()[cell];
        let disputed = entries.iter().find(|&cell| is_right(cell) && self.seen[cell].reading.is_red());
        disputed.map_or(Ok(()), |cell| Err(Error::MarkedWrong(cell)))
    }

    /// A second round makes good what the page undid behind us.
    fn make_each(&mut self, edits: &[Edit]) -> Result<()> {
        for _ in 0..2 {
            for (index, &edit) in edits.iter().enumerate() {
                let next = edits[index + 1..].iter().find(|next| !next.is_done(&self.seen));
                self.make(edit, next.map(|next| next.cell()))?;
            }
        }
        let undone = edits.iter().find(|edit| !edit.is_done(&self.seen));
        undone.map_or(Ok(()), |edit| Err(Error::CellChanged(edit.cell())))
    }

    fn make(&mut self, edit: Edit, next: Option<Cell>) -> Result<()> {
        let Candidate { cell, digit } = edit.candidate();
        for attempt in 0..ATTEMPTS {
            if !edit.is_done(&self.seen) {
                self.select(cell)?;
            }
            if edit.is_done(&self.seen) {
                return Ok(());
            }
            let had_note = self.seen[cell].reading.notes.contains(digit);
            let is_noted = |seen: &Glance| seen[cell].reading.notes.contains(digit) != had_note;
            let is_trying_keypad = self.strike(edit, attempt)?;
            if let Some(next) = next.filter(|&next| next != cell && self.habits.may_run_ahead()) {
                self.aim_at(next)?;
            }
            self.send_keys()?;
            self.rest()?;
            self.glance()?;
            let has_landed = |hands: &mut Self| edit.is_done(&hands.seen) || is_noted(&hands.seen);
            let late_since = (!has_landed(self)).then(Instant::now);
            let mut entry = if is_trying_keypad { Entry::Keypad } else { self.habits.entry };
            if self.watch(self.habits.patience(attempt), has_landed)? {
                let delay = late_since.map_or(Duration::ZERO, |since| since.elapsed());
                // A longer one was spent waiting out an advert.
                self.habits.delay = self.habits.delay.max(delay.min(5 * RESPONSE));
            } else if !is_trying_keypad {
                self.select(self.bystander(cell))?;
            } else if !self.seen.sight.is_forgiving() {
                // Its key may have armed the digit for the next cell that is clicked.
                break;
            } else {
                entry = Entry::DigitFirst;
                self.click(cell)?;
                if !self.watch(2 * RESPONSE, has_landed)? {
                    break;
                }
            }
            if has_landed(self) {
                self.habits.landed += 1;
                self.habits.entry = entry;
            }
            if matches!(edit, Edit::Place(_)) && !edit.is_done(&self.seen) && is_noted(&self.seen) {
                self.leave_hidden_notes_mode(attempt)?;
            }
        }
        if edit.is_done(&self.seen) { Ok(()) } else { Err(Error::CannotType(cell)) }
    }

    /// A digit came out as a note, though the page did not say that notes mode was on.
    fn leave_hidden_notes_mode(&mut self, attempt: u32) -> Result<()> {
        self.habits.misstates_notes_mode = true;
        // After an even number of tries, the stray note has been typed away again.
        if attempt >= 3 || !self.toggle_notes_mode()? { Err(Error::NotesMode(false)) } else { Ok(()) }
    }

    /// Gets the edit's key ready or clicks it on the keypad, and tells whether that was a first try of the keypad.
    fn strike(&mut self, edit: Edit, attempt: u32) -> Result<bool> {
        let (page, Candidate { cell, digit }) = (&*self.eyes.page, edit.candidate());
        let is_note = matches!(edit, Edit::Note(..));
        if is_note
            && !self.habits.misstates_notes_mode
            && self.seen.sight.notes_mode == Some(false)
            && self.pending.is_some()
        {
            return Err(Error::NotesMode(true));
        }
        self.pending = Some(edit);
        self.last_key = Some(Instant::now());
        let has_keypad = self.habits.entry != Entry::Keys;
        let tries_keypad = !has_keypad && self.habits.landed == 0 && attempt == 2;
        let erases = matches!(edit, Edit::Erase(_));
        if has_keypad || tries_keypad || erases && attempt > 2 {
            // With no eraser, the right digit replaces the wrong one.
            let key = if erases { self.puzzle.solution()[cell].unwrap_or(digit) } else { digit };
            if erases && page.operate(Control::Erase)? || page.operate(Control::Key(key))? {
                if self.habits.entry == Entry::DigitFirst {
                    self.click(cell)?;
                }
                return Ok(tries_keypad);
            }
        }
        // In a text field, the caret may stand on either side of the digit.
        self.keys = if erases { vec![Key::Backspace.value(), Key::Delete.value()] } else { vec![digit.to_char()] };
        Ok(false)
    }

    fn send_keys(&mut self) -> Result<()> {
        let keys = std::mem::take(&mut self.keys);
        if keys.is_empty() { Ok(()) } else { self.eyes.page.press(&keys) }
    }

    /// Keeps the pace, and still hears Escape.
    fn rest(&mut self) -> Result<()> {
        let start = Instant::now();
        while let Some(left) = self.manner.pace.checked_sub(start.elapsed()).filter(|left| !left.is_zero()) {
            self.eyes.page.sleep(left.min(Duration::from_millis(50)))?;
            if unless_blocked(self.eyes.page.look(true, false))?.is_ok_and(|sight| sight.escaped) {
                return Err(Error::Escape);
            }
        }
        Ok(())
    }

    /// Whether the key that fills the board has been pressed.
    pub fn is_last_key(&self) -> bool {
        let mut digits = self.expected;
        if let Some(Edit::Place(Candidate { cell, digit })) = self.pending {
            digits[cell] = Some(digit);
        }
        self.pending.is_some() && digits == *self.puzzle.solution()
    }
}
