//! What a front end can ask of a game, and what it is told back.

use serde::{Deserialize, Serialize};

use super::assist::{ALL_SINGLES, NAKED_SINGLES};
use super::pen::Pen;
use super::{CandidateMode, Game, Guidance, Move, Refusal};
use board::{Cell, CellSet, Digit, DigitSet};
use hints::{Request, Scene, Step, Technique};

/// What a player can do. In JSON it is as the play server takes it.
#[derive(Clone, Debug, Deserialize)]
#[serde(tag = "action", rename_all = "kebab-case")]
#[allow(missing_docs, reason = "the names of the fields say it all")]
pub enum Action {
    /// Makes a move.
    Play(Move),
    /// Bans a candidate, or unbans it.
    Note { cell: Cell, digit: Digit },
    /// A digit for the selected cells.
    Write { cells: CellSet, digit: Digit, pen: Pen },
    /// Takes their entries out, or else their pencil marks.
    Erase { cells: CellSet },
    /// Takes back the last move.
    Undo,
    /// Plays it again.
    Redo,
    /// Back to the last right position.
    Rewind,
    /// Shows the solution.
    Solve,
    /// Places one naked single.
    Single,
    /// Places all of them.
    Singles,
    /// The hidden ones too.
    EverySingle,
    /// The next step as data, whatever the guide shows.
    Hint,
    /// Plays that step.
    ApplyHint,
    /// Asks the guide, which answers with a scene.
    Guide(Request),
    /// Plays the guide's step.
    PlayStep,
    /// Applies a technique wherever it fits.
    Technique { technique: Technique },
    /// Says whether the board is right so far.
    Check,
    /// Changes how the candidates are kept.
    Candidates(CandidateMode),
    /// Stops the clock, or starts it again.
    Pause { paused: bool },
    /// The player is still at the board. The clock counts only while this comes every few seconds.
    Tick,
    /// The player has left the board.
    Leave,
}

impl Action {
    /// Whether its meaning depends on the board that the player saw.
    pub fn reads_the_board(&self) -> bool {
        !matches!(self, Self::Candidates(_) | Self::Pause { .. } | Self::Tick | Self::Leave)
    }

    /// Whether it is the player's own work on the board.
    pub fn is_move(&self) -> bool {
        matches!(self, Self::Play(_) | Self::Note { .. } | Self::Write { .. } | Self::Erase { .. })
    }

    fn is_help(&self) -> bool {
        let is_neutral = matches!(self, Self::Undo | Self::Redo | Self::Guide(Request::Close | Request::Withdraw));
        self.reads_the_board() && !self.is_move() && !is_neutral
    }

    /// A digit on trial shows no technique.
    fn is_reasoned(&self) -> bool {
        let is_trial =
            matches!(self, Self::Write { pen: Pen::Guess, .. } | Self::Play(Move::Guess { .. } | Move::Restore));
        self.is_move() && !is_trial
    }
}

/// What the player is told after an action.
#[derive(Debug, Default, Serialize)]
pub struct Reply {
    /// What happened, where the board does not show it.
    pub message: Option<String>,
    /// The answer to [`Action::Hint`].
    pub hint: Option<Hint>,
    /// What the guide shows now.
    pub scene: Option<Scene>,
}

/// The next step of a game.
#[derive(Debug, Serialize)]
pub struct Hint {
    /// The step, with its evidence and its words.
    pub step: Step,
    /// The candidates that the step reasons from, which in manual mode are fewer than those shown.
    pub candidates: Vec<DigitSet>,
}

impl Reply {
    pub(super) fn say(message: impl Into<String>) -> Self {
        Self { message: Some(message.into()), ..Self::default() }
    }
}

impl Game {
    /// Does what was asked at this Unix time, and keeps the clock. A refused action leaves the board as it is.
    pub fn act(&mut self, action: Action, now_ms: u64, guidance: &mut Guidance) -> Result<Reply, Refusal> {
        let stays = !matches!(action, Action::Leave);
        self.clock.stop(now_ms);
        guidance.catch_up(self);
        let (before, is_reasoned) = (self.logical_candidates(), action.is_reasoned());
        self.log.helps = self.log.helps.saturating_add((action.is_help() && self.outcome().is_none()).into());
        let reply = self.dispatch(action, guidance);
        guidance.catch_up(self);
        guidance.watch(before, self.logical_candidates(), is_reasoned);
        if stays && self.outcome().is_none() {
            self.clock.run(now_ms);
        }
        Ok(Reply { scene: guidance.scene(self), ..reply? })
    }

    fn dispatch(&mut self, action: Action, guidance: &mut Guidance) -> Result<Reply, Refusal> {
        if self.clock.paused && action.reads_the_board() {
            return Err(Refusal::Paused);
        }
        let hint_shows_candidates = guidance.scene(self).is_some_and(|scene| scene.shows_candidates());
        let guide = &mut guidance.guide;
        match action {
            Action::Write { cells, digit, pen } => return self.write(cells, digit, pen, hint_shows_candidates),
            Action::Erase { cells } => self.erase(cells)?,
            Action::Play(played) => return self.play_and_tell(played),
            Action::Note { cell, digit } => return self.toggle_candidate(cell, digit),
            Action::Rewind => return self.rewind(),
            Action::Single => return self.point_out(guide, |game| game.place_singles(NAKED_SINGLES, 1)),
            Action::Singles => return self.point_out(guide, |game| game.place_singles(NAKED_SINGLES, usize::MAX)),
            Action::EverySingle => return self.point_out(guide, |game| game.place_singles(ALL_SINGLES, usize::MAX)),
            Action::Hint => return Ok(Reply { hint: Some(self.hint()?), ..Reply::default() }),
            Action::ApplyHint => return self.apply_hint(),
            Action::Technique { technique } => return self.point_out(guide, |game| game.apply_technique(technique)),
            Action::Guide(request) => return self.ask_guide(request, guide),
            Action::PlayStep => return self.play_step(guide),
            Action::Check => return self.check().inspect(|_| self.show_faults(guide)),
            Action::Undo => self.undo()?,
            Action::Redo => self.redo()?,
            Action::Solve => self.play(Move::Reveal { solution: self.judge.solution(self.sheet()) })?,
            Action::Candidates(mode) => self.candidates = mode,
            Action::Pause { paused } => self.clock.paused = paused && self.outcome().is_none(),
            Action::Tick | Action::Leave => {}
        }
        Ok(Reply::default())
    }

    /// Makes a move, and says what it did where the board does not show that.
    pub(super) fn play_and_tell(&mut self, played: Move) -> Result<Reply, Refusal> {
        let checkpoints = &self.history.state().checkpoints;
        let depth = checkpoints.len();
        let message = match (&played, checkpoints.last().and_then(|checkpoint| checkpoint.guess)) {
            (&(Move::Place { cell, digit } | Move::Guess { cell, digit }), _)
                if self.sheet().bad_guesses[cell.index()].contains(digit) =>
            {
                Some(format!("You tried {digit} in {cell} before, and went back on it."))
            }
            (Move::Guess { cell, digit }, _) => Some(format!("Trying {digit} in {cell}. If it fails, go back.")),
            (Move::Checkpoint, _) => Some(format!("Checkpoint {} is saved.", depth + 1)),
            (Move::Restore, Some((cell, digit))) if self.is_guess_right() => {
                Some(format!("Back before the guess. {digit} in {cell} is not struck out: it was not the mistake."))
            }
            (Move::Restore, Some((cell, digit))) => Some(format!("{digit} in {cell} is remembered as a bad guess.")),
            (Move::Restore, None) => Some(format!("Back at checkpoint {depth}.")),
            (Move::Restart, _) => Some("Back at the start. Undo brings your moves and your time back.".into()),
            _ => None,
        };
        self.play(played)?;
        Ok(Reply { message, ..Reply::default() })
    }
}
