//! The hint that is open beside a game, and the record of which techniques the player uses. Neither is part of a save.

use crate::Game;
use crate::learn::{Tallies, Witness};
use board::Position;
use hints::{Candidates, Guide, Scene};

/// The hint that is open beside a game. Start with the default, and pass the same one to each [`Game::act`].
#[derive(Debug, Default)]
pub struct Guidance {
    pub(crate) guide: Guide,
    /// The board that the guide last saw. Another server may have played on it since.
    seen: Option<Position>,
    witness: Witness,
}

impl Guidance {
    pub(crate) fn catch_up(&mut self, game: &Game) {
        let now = game.position();
        if let Some(before) = self.seen.as_ref().filter(|&before| *before != now) {
            self.guide.follow(before, &now);
        }
        self.seen = Some(now);
    }

    /// Records what an action shows about the player's skill, given the boards before and after it.
    pub(crate) fn watch(&mut self, before: Candidates, after: Candidates, is_reasoned: bool) {
        if let Some((step, depth)) = self.guide.step() {
            self.witness.see_hint(step, depth);
        }
        if !is_reasoned {
            self.witness.see_help(after.changes_since(&before));
        }
        self.witness.see_move(before, after);
    }

    /// The techniques that were shown and found since the last call.
    pub fn take_tallies(&mut self, game: &Game) -> Tallies {
        game.judge.solution.map(|solution| self.witness.take_tallies(&solution)).unwrap_or_default()
    }

    pub(crate) fn scene(&self, game: &Game) -> Option<Scene> {
        self.guide.scene(&game.position()).filter(|_| game.outcome().is_none() && !game.clock.paused)
    }
}
