//! Whether the page says that the game is won.

use crate::error::unless_blocked;
use crate::tab::{Input, Look, Tab};
use crate::{Obstacle, Result};

/// The praise that was on the page while the game went on, such as "Well done yesterday!". It proves nothing.
#[derive(Default)]
pub struct Victory(Vec<String>);

impl Victory {
    pub fn not_yet(tab: &dyn Tab) -> Result<Self> {
        tab.praise(None).map(Self)
    }

    /// Whether the page shows its site's sign of a win, or new praise. Ask only when the board is full or nearly so.
    pub fn is_shown(&self, tab: &dyn Tab) -> Result<bool> {
        Ok(tab.look(Look::default())?.won || self.is_praised(tab, None)?)
    }

    /// The same after our own last digit. A dialog is then ours to close, and its words count.
    pub fn is_ours(&self, tab: &dyn Tab) -> Result<bool> {
        let verdict = match unless_blocked(self.is_shown(tab))? {
            Err(Obstacle::Dialog(words)) => tab.send(Input::Dismiss).and_then(|()| self.is_praised(tab, Some(&words))),
            verdict => return Ok(verdict == Ok(true)),
        };
        Ok(unless_blocked(verdict)? == Ok(true))
    }

    fn is_praised(&self, tab: &dyn Tab, dialog: Option<&str>) -> Result<bool> {
        Ok(tab.praise(dialog)?.iter().any(|praise| !self.0.contains(praise)))
    }
}
