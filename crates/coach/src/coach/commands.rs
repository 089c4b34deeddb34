//! What the coach does for each key and button.

use std::time::Duration;

use serde::Deserialize;

use super::panel::{Question, with_unsure_notes};
use super::{Coach, Event, Game, PanelSettings};
use crate::eyes::{Board, Purpose};
use crate::hands::{Edit, Ending, Task};
use crate::puzzle::{Puzzle, rows};
use crate::{Error, Obstacle, Result};
use board::{CellSet, Position};
use hints::{Candidates, NoHint, Request};

/// A move that was asked for waits out an advert. A hint that cannot be given soon is not given.
const PATIENCE_TO_TYPE: Duration = Duration::from_secs(60);
pub(super) const PATIENCE_TO_READ: Duration = Duration::from_secs(3);
/// After a move of ours, a board that is not steady by then is left to the usual watch.
const PATIENCE_TO_CATCH_UP: Duration = Duration::from_millis(300);

#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Command {
    Move,
    Candidates,
    /// Yes to the question on show.
    Confirm,
    Clear,
    /// The selection may have moved while "Why not?" is open.
    Follow,
    Remember(PanelSettings),
    #[serde(untagged)]
    Fill(Fill),
    #[serde(untagged)]
    Guide(Request),
}

impl Command {
    /// Asking for anything else than "Why not?" closes that question. Turning the pages of its answer does not.
    fn closes_why_not(&self) -> bool {
        use Request::{Back, Lesson, Next, Skip, WhyNot};
        let is_about_it = matches!(self, Self::Follow | Self::Guide(WhyNot { .. } | Next | Back | Skip | Lesson));
        !is_about_it && !matches!(self, Self::Candidates | Self::Remember(_))
    }
}

/// A command that may make many moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Fill {
    Single,
    /// The naked ones.
    Singles,
    /// The hidden ones too.
    EverySingle,
    Notes,
    Solve,
}

/// A board that we may type on, with what it shows.
pub(super) struct Ready {
    board: Board,
    pub position: Position,
    pub puzzle: Puzzle,
    /// The cells whose notes cannot be made out. A key there could as well remove a note as write one.
    pub unsure_notes: CellSet,
}

impl From<NoHint> for Error {
    fn from(reason: NoHint) -> Self {
        Obstacle::NoSolution(reason).into()
    }
}

impl Coach<'_> {
    pub(super) fn obey(&mut self, command: Command) -> Result<()> {
        let question = if matches!(command, Command::Remember(_)) { None } else { self.panel.clear() };
        if command.closes_why_not() && self.why_not.is_some() {
            self.close_why_not()?;
            // An answer that stayed on show would look as if the question were still open.
            if command != Command::Move {
                self.teaching.guide.close();
            }
        }
        let result = match command {
            Command::Remember(settings) => {
                (self.host.remember)(&settings);
                self.tab.use_panel(settings);
                return Ok(());
            }
            Command::Clear => {
                self.teaching.guide.close();
                Ok(())
            }
            Command::Candidates => {
                self.panel.shows_candidates ^= true;
                Ok(())
            }
            Command::Follow => self.follow_selection(),
            Command::Guide(request) => self.request(request),
            Command::Move => self.play_step(),
            Command::Confirm => question.map_or(Ok(()), |Question { fill, position, .. }| {
                // The question must not stay on show while we type.
                self.draw().and_then(|()| self.fill(fill, Some(position)))
            }),
            Command::Fill(fill) => self.fill(fill, None),
        };
        match result {
            Err(error) if error.is_final() => return Err(error),
            Ok(()) | Err(Error::Escape) => {}
            Err(error) => {
                let reason = error.to_string();
                (self.host.emit)(Event::Waiting { reason: &reason });
                self.panel.say(format!("Stopped: {reason}."));
            }
        }
        self.draw()
    }

    /// `confirmed` is the board on which the person has said yes to this.
    fn fill(&mut self, fill: Fill, confirmed: Option<Position>) -> Result<()> {
        let Some(ready) = self.ready_to_type()? else { return Ok(()) };
        let Ready { board, position, puzzle, unsure_notes } = &ready;
        self.teaching.guide.close();
        if fill != Fill::Solve && self.shows_mistake(&ready)? {
            return Ok(());
        }
        let singles = |find| self.teaching.singles(position, find);
        let edits = match fill {
            Fill::Solve => Edit::to_finish(position.digits(), puzzle.solution()),
            Fill::Notes => self.teaching.missing_notes(position, *unsure_notes),
            Fill::Single => singles(Candidates::naked_single).into_iter().take(1).collect(),
            Fill::Singles => singles(Candidates::naked_single),
            Fill::EverySingle => singles(Candidates::single),
        };
        let placed: CellSet =
            edits.iter().filter(|edit| matches!(edit, Edit::Place(_))).map(|edit| edit.cell()).collect();
        let is_risky = placed.len() > 1 && board.state.is_last_chance();
        let finishes =
            matches!(fill, Fill::Solve | Fill::EverySingle) && (!position.digits().filled()).is_subset(placed);
        if (is_risky || finishes && !placed.is_empty()) && confirmed.as_ref() != Some(position) {
            self.ask(fill, position, is_risky);
            return Ok(());
        }
        self.learning.iter_mut().for_each(|learning| learning.is_given_up |= fill == Fill::Solve);
        let ending = self.type_in(&edits, &ready)?;
        let mut message: String = match (fill, placed.len()) {
            (Fill::Notes, _) if edits.is_empty() => {
                "Every empty cell has notes already, and yours stay as they are.".into()
            }
            (Fill::Notes, _) => "The cells without notes are filled in. Your own notes stay as they are.".into(),
            (Fill::Solve, 0) => "There is nothing left to solve.".into(),
            (Fill::EverySingle, 0) => "No single is left: this is the hard part. Press h for a hint.".into(),
            (_, 0) => "No cell is down to one candidate. Press h for a hint.".into(),
            (_, 1) => "Placed one digit.".into(),
            (_, digits) => format!("Placed {digits} digits."),
        };
        if fill == Fill::Notes {
            self.teaching.trust_filled_notes(position, *unsure_notes);
            message = with_unsure_notes(message, *unsure_notes);
        }
        self.teaching.guide.point_out(placed);
        self.catch_up(ending, Some(message))
    }

    fn ask(&mut self, fill: Fill, position: &Position, is_risky: bool) {
        let (reason, message, answer) = match is_risky {
            true => (
                "one more mistake would end the game: confirm the reading in the panel",
                format!("One more mistake would end the game. Is this your board?\n\n{}", rows(position)),
                "Yes, it is read right",
            ),
            false => (
                "solving the rest ends the game: confirm it in the panel",
                match fill {
                    Fill::Solve => "Solve the rest? That finishes this game for you.".into(),
                    _ => "There is no hard part left: singles finish this game. Play them all?".into(),
                },
                "Yes, solve it",
            ),
        };
        (self.host.emit)(Event::Waiting { reason });
        self.panel.ask(message, Question { fill, position: position.clone(), answer });
    }

    pub(super) fn type_in(&mut self, edits: &[Edit], Ready { board, puzzle, .. }: &Ready) -> Result<Option<Ending>> {
        if edits.is_empty() {
            return Ok(None);
        }
        self.learning.iter_mut().for_each(|learning| learning.see_edits(edits));
        let (victory, pace, patience) = (&self.verdict.victory, Duration::ZERO, PATIENCE_TO_TYPE);
        let task = Task { board, puzzle, victory, edits, pace, patience, restores_selection: true };
        let report = self.hands.perform(&mut self.eyes, &task);
        if (board.reading.position().digits().filled() | report.placed).len() >= 80 {
            self.verdict.expect_praise();
        }
        self.schedule.look_now();
        if report.result.as_ref().is_err_and(|error| !error.is_final() && !matches!(error, Error::Escape)) {
            // Seen any later, the moves that we did make would wipe the reason for the stop off the panel.
            self.catch_up(None, None)?;
        }
        report.result
    }

    /// Reports our own move as soon as the board is steady, and then says what it was.
    pub(super) fn catch_up(&mut self, ending: Option<Ending>, message: Option<String>) -> Result<()> {
        match ending {
            Some(Ending::Won) => self.win(),
            Some(Ending::BoardGone) => {}
            None => match self.settle(Purpose::Watch, PATIENCE_TO_CATCH_UP) {
                Err(error) if error.is_final() => return Err(error),
                _ => {}
            },
        }
        if let Some(message) = message.filter(|_| self.panel.is_silent()) {
            self.panel.say(message);
        }
        Ok(())
    }

    /// The board as it is now, read afresh only if it is in doubt. There is none if the game is won.
    pub(super) fn current(&mut self) -> Result<Option<(Position, Puzzle)>> {
        let is_clear = |game: &Game| game.unsure_notes.is_empty() && game.puzzle.is_ok();
        let is_current = self.schedule.is_board_current() && self.game.as_ref().is_some_and(is_clear);
        if !is_current && self.settle(Purpose::Read, PATIENCE_TO_READ)?.is_none() {
            return Ok(None);
        }
        let game = self.game.as_ref().ok_or(Obstacle::NoBoard)?;
        Ok(Some((game.position.clone(), game.puzzle.clone()?)))
    }

    pub(super) fn ready_to_type(&mut self) -> Result<Option<Ready>> {
        self.eyes.bare_the_board()?;
        let asked_of = self.game.as_ref().and_then(|game| game.puzzle.clone().ok());
        let Some(board) = self.settle(Purpose::Type, PATIENCE_TO_TYPE)? else { return Ok(None) };
        let Some((position, puzzle)) = self.current()? else { return Ok(None) };
        // The wait may have been long, and the request was for the puzzle that the person saw.
        if asked_of.is_some_and(|asked_of| asked_of.solution() != puzzle.solution()) {
            return Err(Error::PuzzleChanged);
        }
        Ok(Some(Ready { board, position, puzzle, unsure_notes: self.unsure_notes() }))
    }

    pub(super) fn unsure_notes(&self) -> CellSet {
        self.game.as_ref().map_or(CellSet::EMPTY, |game| game.unsure_notes)
    }

    /// Waits for a steady board, and takes it in. There is none if the game is won.
    pub(super) fn settle(&mut self, purpose: Purpose, limit: Duration) -> Result<Option<Board>> {
        let board = self.eyes.await_board(purpose, limit, |_| Ok(()))?.map(|(board, ())| board);
        match &board {
            Some(board) => self.adopt(board)?,
            None => self.win(),
        }
        Ok(board)
    }
}
