use serde::{Deserialize, Serialize};

use super::Refusal;

pub(super) const MAX_NAME: usize = 80;
pub(super) const MAX_PLAYERS: usize = 12;

/// How a game is played. It is settled at the start.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Rules {
    /// There is no help, and the first mistake ends the game.
    pub competition: bool,
    /// The team, whose turn passes after each digit. Empty for one player.
    pub players: Vec<String>,
}

impl Rules {
    pub(super) fn check(&self) -> Result<(), Refusal> {
        if !matches!(self.players.len(), 0 | 2..=MAX_PLAYERS) {
            return Err(Refusal::TeamSize);
        }
        self.players.iter().try_for_each(|name| check_name(name))
    }
}

/// A name is only ever shown, so any text of a sensible length will do.
pub(super) fn check_name(name: &str) -> Result<(), Refusal> {
    if name.trim().is_empty() || name.chars().count() > MAX_NAME { Err(Refusal::Name) } else { Ok(()) }
}
