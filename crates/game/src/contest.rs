use serde::{Deserialize, Serialize};

use crate::Refusal;
use crate::limits::{MAX_NAME, MAX_PLAYERS};

/// Whether a game is a competition, and who takes part. This is settled when the game starts. The default is one player
/// with help.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "wire", derive(ts_rs::TS))]
#[serde(default)]
pub struct Contest {
    /// There is no help, and the first mistake ends the game.
    pub competition: bool,
    /// The team, whose turn passes after each digit. Empty for one player.
    pub players: Vec<String>,
}

impl Contest {
    pub(crate) fn check(&self) -> Result<(), Refusal> {
        if !matches!(self.players.len(), 0 | 2..=MAX_PLAYERS) {
            return Err(Refusal::TeamSize);
        }
        self.players.iter().try_for_each(|name| check_name(name))
    }
}

/// A name is only ever shown, so any text of a sensible length will do.
pub(crate) fn check_name(name: &str) -> Result<(), Refusal> {
    if name.trim().is_empty() || name.chars().count() > MAX_NAME { Err(Refusal::Name) } else { Ok(()) }
}
