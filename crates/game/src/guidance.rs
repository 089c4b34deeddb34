//! The hint that is open beside a game, and the watch on what the player learns. Neither is part of a save.

use super::{Game, Refusal, Reply};
use crate::learn::{Tallies, Witness};
use board::{Cell, Position};
use hints::{Candidates, Guide, NoHint, Request, Scene, Sitting};

/// The hint that is open beside a game. Start with the default, and pass the same one to each [`Game::act`].
#[derive(Debug, Default)]
pub struct Guidance {
    pub(super) guide: Guide,
    /// The board that the guide last saw. Another server may have played on it since.
    seen: Option<Position>,
    witness: Witness,
}

impl Guidance {
    pub(super) fn catch_up(&mut self, game: &Game) {
        let now = game.position();
        if let Some(before) = self.seen.as_ref().filter(|&before| *before != now) {
            self.guide.follow(before, &now);
        }
        self.seen = Some(now);
    }

    /// Follows an action, by the boards before and after it.
    pub(super) fn watch(&mut self, before: Candidates, after: Candidates, is_reasoned: bool) {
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

    pub(super) fn scene(&self, game: &Game) -> Option<Scene> {
        self.guide.scene(&game.position()).filter(|_| game.outcome().is_none() && !game.clock.paused)
    }
}

impl Game {
    pub(super) fn ask_guide(&self, request: Request, guide: &mut Guide) -> Result<Reply, Refusal> {
        match request {
            Request::Close => guide.close(),
            _ => self.sit(&self.position(), |sitting| guide.obey(request, sitting))?,
        }
        Ok(Reply::default())
    }

    /// Plays the step on show, or else the next.
    pub(super) fn play_step(&mut self, guide: &mut Guide) -> Result<Reply, Refusal> {
        let changes = self.sit(&self.position(), |sitting| guide.take_move(sitting))?;
        self.play_changes(changes).map(|()| Reply::default())
    }

    /// Makes moves for the player, and has the guide point at the cells that they change.
    pub(super) fn point_out(
        &mut self,
        guide: &mut Guide,
        play: impl FnOnce(&mut Self) -> Result<Reply, Refusal>,
    ) -> Result<Reply, Refusal> {
        let before = self.sheet().clone();
        let reply = play(self)?;
        let (now, was) = (self.sheet(), &before);
        let has_changed =
            |&cell: &Cell| now.digits[cell] != was.digits[cell] || now.banned[cell.index()] != was.banned[cell.index()];
        guide.point_out(Cell::all().filter(has_changed).collect());
        Ok(reply)
    }

    /// Shows what the check has found. Candidates that are hidden and harmless are not worth a word.
    pub(super) fn show_faults(&self, guide: &mut Guide) {
        let is_of_note = self.candidates.shown || !self.mistakes().is_empty();
        let position = if is_of_note { self.position() } else { self.position().without_notes() };
        if self.sit(&position, |sitting| guide.obey(Request::Check, sitting)).is_err() {
            guide.close();
        }
    }

    fn sit<T>(&self, position: &Position, ask: impl FnOnce(&Sitting) -> Result<T, NoHint>) -> Result<T, Refusal> {
        let (board, tutor) = (self.board_for_logic()?, self.tutor().ok());
        if tutor.is_none() && !self.mistakes().is_empty() {
            return Err(Refusal::NoFit(self.mistakes()));
        }
        ask(&Sitting { position, board, tutor: tutor.as_ref() }).map_err(|why| match why {
            NoHint::Multiple => Refusal::Ambiguous,
            _ => Refusal::NotFound("step".into()),
        })
    }
}
