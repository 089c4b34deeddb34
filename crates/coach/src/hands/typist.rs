//! Making one edit by one method, and dealing with what the page does instead.

use super::attempt::attempt;
use super::notes_mode::NotesMode;
use crate::entry::{Effect, Method};
use crate::error::{Error, Result};
use crate::lockstep::{Cursor, Edit, Lockstep};

/// How often one edit may fail in each way. A method that has worked is never given up for another.
pub const MOST_FAILURES: usize = 8;

/// The way in which the page takes digits, once that is known.
pub type Known = Option<Box<dyn Method>>;

/// The page, with its selection and its notes mode.
pub struct Typist<'a, 'e> {
    pub page: Lockstep<'a, 'e>,
    pub cursor: &'a mut Cursor,
    pub notes: NotesMode,
}

impl Typist<'_, '_> {
    /// Makes one attempt, and whatever its effect calls for: a second press of a key that has only picked its digit, or
    /// leaving a notes mode that the page did not show. If this gives `Noted`, the note has been removed again.
    pub async fn try_method(&mut self, method: &mut dyn Method, edit: Edit) -> Result<Effect> {
        match attempt(&mut self.page, self.cursor, method, edit).await? {
            Effect::Picked => attempt(&mut self.page, self.cursor, method, edit).await,
            Effect::Noted => self.leave_notes_mode(method, edit).await,
            effect => Ok(effect),
        }
    }

    /// A digit has come out as a note. The same key takes that back, and is tried again after a click on the toggle.
    async fn leave_notes_mode(&mut self, method: &mut dyn Method, edit: Edit) -> Result<Effect> {
        for toggles_left in (0..=2).rev() {
            self.notes.learn(true);
            let taken_back = self.insist(method, edit).await?;
            if taken_back != Effect::Noted || toggles_left == 0 || !self.notes.switch(&mut self.page, false).await? {
                return Ok(taken_back);
            }
            self.page.await_board().await?;
            let effect = self.insist(method, edit).await?;
            if effect != Effect::Noted {
                return Ok(effect);
            }
        }
        Ok(Effect::Noted)
    }

    /// Attempts an edit until its input has some effect.
    async fn insist(&mut self, method: &mut dyn Method, edit: Edit) -> Result<Effect> {
        for _ in 0..MOST_FAILURES {
            match attempt(&mut self.page, self.cursor, method, edit).await? {
                Effect::Unready | Effect::Ignored | Effect::Picked => {}
                effect => return Ok(effect),
            }
        }
        Err(Error::NotesMode(false))
    }
}
