//! What a front end is told after an action.

use hints::Scene;
use serde::Serialize;

use crate::{Game, Move};

/// What the player is told after an action.
#[derive(Debug, Default, Serialize)]
#[cfg_attr(feature = "wire", derive(ts_rs::TS))]
pub struct Reply {
    /// What happened, where the board does not show it.
    pub message: Option<String>,
    /// What the guide shows now.
    pub scene: Option<Scene>,
}

impl Reply {
    pub(crate) fn say(message: impl Into<String>) -> Self {
        Self { message: Some(message.into()), ..Self::default() }
    }

    /// Says what a move is about to do to a game, where the board will not show that.
    pub(crate) fn before(played: &Move, game: &Game) -> Self {
        let checkpoints = &game.history.state().checkpoints;
        let depth = checkpoints.len();
        let message = match (played, checkpoints.last().and_then(|checkpoint| checkpoint.guess)) {
            (&(Move::Place { cell, digit } | Move::Guess { cell, digit }), _)
                if game.sheet().bad_guesses[cell].contains(digit) =>
            {
                Some(format!("You tried {digit} in {cell} before, and went back on it."))
            }
            (Move::Guess { cell, digit }, _) => Some(format!("Trying {digit} in {cell}. If it fails, go back.")),
            (Move::Checkpoint, _) => Some(format!("Checkpoint {} is saved.", depth + 1)),
            (Move::Restore, Some((cell, digit))) if game.is_guess_right() => {
                Some(format!("Back before the guess. {digit} in {cell} is not struck out: it was not the mistake."))
            }
            (Move::Restore, Some((cell, digit))) => Some(format!("{digit} in {cell} is remembered as a bad guess.")),
            (Move::Restore, None) => Some(format!("Back at checkpoint {depth}.")),
            (Move::Restart, _) => Some("Back at the start. Undo brings your moves and your time back.".into()),
            _ => None,
        };
        Self { message, scene: None }
    }
}
