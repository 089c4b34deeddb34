//! Whether the page says that the game is won.

use crate::error::{Obstacle, Result, unless_blocked};
use crate::tab::{Input, Look, Tab};

/// The praise that was already on the page during the game, such as "Well done yesterday!". Only other praise is a sign
/// of a win.
#[derive(Default)]
pub struct Victory(Vec<String>);

impl Victory {
    pub async fn not_yet(tab: &dyn Tab) -> Result<Self> {
        tab.praise(None).await.map(Self)
    }

    /// Whether the page shows its site's sign of a win, or new praise. Ask only when the board is full or nearly so.
    pub async fn is_shown(&self, tab: &dyn Tab) -> Result<bool> {
        Ok(tab.look(Look::default()).await?.won || self.is_praised(tab, None).await?)
    }

    /// Like `is_shown`, but after our own last digit. If that has opened a dialog, we close it and look for praise in
    /// its words.
    pub async fn is_ours(&self, tab: &dyn Tab) -> Result<bool> {
        let verdict = match unless_blocked(self.is_shown(tab).await)? {
            Err(Obstacle::Dialog(words)) => match tab.send(Input::Dismiss).await {
                Ok(()) => self.is_praised(tab, Some(&words)).await,
                Err(error) => Err(error),
            },
            verdict => return Ok(verdict == Ok(true)),
        };
        Ok(unless_blocked(verdict)? == Ok(true))
    }

    async fn is_praised(&self, tab: &dyn Tab, dialog: Option<&str>) -> Result<bool> {
        Ok(tab.praise(dialog).await?.iter().any(|praise| !self.0.contains(praise)))
    }
}
