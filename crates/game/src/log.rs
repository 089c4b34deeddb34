//! When each move was made, and with what help. A review and a best time rest on it.

use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Log {
    /// One for each move of the history. The first release kept none.
    moments: Vec<Option<Moment>>,
    /// How often help was asked for. Undo does not take that back.
    pub helps: u32,
    /// Whether the clock has timed all the work, which means that the game began at its givens and was never restarted.
    pub is_whole: bool,
}

/// The time on the clock when a move was made, and how often help had been asked for by then.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Moment(pub u64, pub u32);

impl Log {
    /// Notes the move that takes this place in the history, and forgets any after it.
    pub fn note(&mut self, index: usize, elapsed_ms: u64) {
        self.moments.resize(index, None);
        self.moments.push(Some(Moment(elapsed_ms, self.helps)));
    }

    /// Whether this log begins with the other's moves, made at the same times. That tells apart two games on one
    /// puzzle.
    pub fn begins_like(&self, other: &Self) -> bool {
        self.moments.starts_with(&other.moments)
    }

    pub fn moment(&self, index: usize) -> Option<Moment> {
        *self.moments.get(index)?
    }
}
