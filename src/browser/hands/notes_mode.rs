//! Switching notes mode. What the page says of it is a shortcut: only what a key does to a cell is proof.

use std::time::Duration;

use super::{Edit, Hands};
use crate::board::Cell;
use crate::browser::page::Control;
use crate::browser::{Error, Result};
use crate::hints::Candidate;

const RESPONSE: Duration = Duration::from_millis(400);

impl Hands<'_, '_> {
    /// Switches the mode if the page says that it is the other one, or says nothing when we want notes.
    pub(super) fn set_notes_mode(&mut self, on: bool) -> Result<()> {
        let said = self.seen.sight.notes_mode.filter(|_| !self.habits.misstates_notes_mode);
        if said.unwrap_or(self.notes_mode) != on {
            let is_found = self.toggle_notes_mode()?;
            if on && !is_found {
                return Err(Error::NotesMode(on));
            }
            self.watch(RESPONSE, |hands| said.is_none() || hands.seen.sight.notes_mode == Some(on))?;
        }
        self.notes_mode = on;
        Ok(())
    }

    /// Clicks the toggle, if there is one, and remembers to put it back.
    pub(super) fn toggle_notes_mode(&mut self) -> Result<bool> {
        let page = &*self.eyes.page;
        let mut is_found = page.operate(Control::Notes)?;
        for _ in 0..2 {
            if !is_found && page.operate(Control::Consent)? {
                page.sleep(RESPONSE)?;
                is_found = page.operate(Control::Notes)?;
            }
        }
        self.toggled ^= is_found;
        self.glance()?;
        Ok(is_found)
    }

    /// With a dead toggle a note becomes a digit, so the first is the cell's true digit, which costs no mistake.
    pub(super) fn prove_notes_mode(&mut self, cell: Cell) -> Result<Edit> {
        self.set_notes_mode(true)?;
        let digit = self.puzzle.solution()[cell].ok_or(Error::CellChanged(cell))?;
        let (candidate, had) = (Candidate { cell, digit }, self.seen[cell].reading.notes.contains(digit));
        self.make(Edit::Note(candidate, !had), None)?;
        self.habits.misstates_notes_mode |= self.seen.sight.notes_mode == Some(false);
        Ok(Edit::Note(candidate, had))
    }
}
