//! What the coach does for each key and button.

use std::time::Duration;

use serde::Deserialize;

use super::lesson::{MOVE, WHY, edits_of};
use super::{Coach, Event};
use crate::board::Position;
use crate::browser::eyes::{Licence, Shot};
use crate::browser::hands::{Edit, Hands, Manner};
use crate::browser::puzzle::{Puzzle, rows};
use crate::browser::{Error, Obstacle, Result};
use crate::hints::NoHint;

/// A move that was asked for waits out an advert. A hint that cannot be given soon is not given.
const PATIENCE_TO_TYPE: Duration = Duration::from_secs(60);
const PATIENCE_TO_READ: Duration = Duration::from_secs(3);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Command {
    Hint,
    Move,
    Single,
    Singles,
    Check,
    Candidates,
    Notes,
    Solve,
    /// The person's word that the board is read right.
    Confirm,
    Clear,
}

impl From<NoHint> for Error {
    fn from(reason: NoHint) -> Self {
        Obstacle::NoSolution(reason).into()
    }
}

impl Coach<'_> {
    pub(super) fn obey(&mut self, command: Command) -> Result<()> {
        let unconfirmed = self.unconfirmed.take();
        self.message = None;
        let result = match command {
            Command::Clear => {
                self.lesson.close();
                Ok(())
            }
            Command::Candidates => {
                self.shows_candidates ^= true;
                Ok(())
            }
            Command::Hint => self.hint(),
            Command::Check => self.check(),
            Command::Move => self.play_step(),
            Command::Confirm => unconfirmed.map_or(Ok(()), |(command, position)| self.fill(command, Some(position))),
            Command::Single | Command::Singles | Command::Notes | Command::Solve => self.fill(command, None),
        };
        match result {
            Err(error) if error.is_final() => return Err(error),
            Err(Error::Blocked(Obstacle::Won)) => self.win(),
            Err(Error::Escape) => {}
            Err(error) => {
                let reason = error.to_string();
                (self.emit)(Event::Waiting { reason: &reason });
                self.message = Some(format!("Stopped: {reason}."));
            }
            Ok(()) => {}
        }
        self.draw()
    }

    fn hint(&mut self) -> Result<()> {
        let (position, puzzle) = self.current()?;
        self.lesson.hint(&puzzle.tutor, &position)?;
        self.tell_open_hint()
    }

    fn check(&mut self) -> Result<()> {
        let (position, puzzle) = self.current()?;
        if !self.shows_mistake(&position, &puzzle)? {
            let left = (!position.digits().filled()).len();
            self.message = Some(format!("No mistakes so far, and {left} to go."));
        }
        Ok(())
    }

    fn shows_mistake(&mut self, position: &Position, puzzle: &Puzzle) -> Result<bool> {
        self.lesson.close();
        self.lesson.open = self.lesson.mistake(&puzzle.tutor, position).map(|step| (step, WHY));
        self.tell_open_hint().map(|()| self.lesson.open.is_some())
    }

    fn tell_open_hint(&mut self) -> Result<()> {
        if self.lesson.open.is_some() {
            self.draw()?;
        }
        if let Some((step, level)) = &self.lesson.open {
            (self.emit)(Event::Hint { level: *level, step });
        }
        Ok(())
    }

    fn play_step(&mut self) -> Result<()> {
        let (shot, position, puzzle) = self.ready_to_type()?;
        let step = self.lesson.take_step(&puzzle.tutor, &position)?;
        let result = self.type_in(&edits_of(&step, &position), shot, &position, &puzzle);
        (self.emit)(Event::Hint { level: MOVE, step: &step });
        match &result {
            Ok(()) if step.ban.is_empty() => self.message = Some(format!("{}: {}", step.title, step.action)),
            // A ban leaves no trace of its own, and where we cannot type the person can.
            _ => self.lesson.open = Some((step, MOVE)),
        }
        result.and_then(|()| self.catch_up())
    }

    /// Makes many moves at once. `confirmed` is the board as the person has confirmed it.
    fn fill(&mut self, command: Command, confirmed: Option<Position>) -> Result<()> {
        let (shot, position, puzzle) = self.ready_to_type()?;
        self.lesson.close();
        if command != Command::Solve && self.shows_mistake(&position, &puzzle)? {
            return Ok(());
        }
        let edits = match command {
            Command::Solve => Edit::to_finish(position.digits(), puzzle.solution()),
            Command::Notes => self.lesson.all_notes(&position),
            Command::Single => self.lesson.singles(&position).take(1).collect(),
            _ => self.lesson.singles(&position).collect(),
        };
        let digits = edits.iter().filter(|edit| matches!(edit, Edit::Place(_))).count();
        if digits > 1 && shot.sight.is_last_chance() && confirmed.as_ref() != Some(&position) {
            let question = "one more mistake would end the game: confirm the reading in the panel";
            (self.emit)(Event::Waiting { reason: question });
            let reading = rows(position.digits());
            self.message = Some(format!("One more mistake would end the game. Is this your board?\n\n{reading}"));
            self.unconfirmed = Some((command, position));
            return Ok(());
        }
        self.type_in(&edits, shot, &position, &puzzle)?;
        self.message = Some(match (command, digits) {
            (Command::Notes, _) => "Your notes are filled in, and hints now start from them.".into(),
            (_, 0) => "No cell is down to one candidate. Press h for a hint.".into(),
            (_, 1) => "Placed one digit.".into(),
            _ => format!("Placed {digits} digits."),
        });
        self.catch_up()?;
        self.lesson.trusts_notes |= command == Command::Notes;
        Ok(())
    }

    fn type_in(&mut self, edits: &[Edit], shot: Shot, position: &Position, puzzle: &Puzzle) -> Result<()> {
        if edits.is_empty() {
            return Ok(());
        }
        let manner = Manner { pace: Duration::ZERO, patience: PATIENCE_TO_TYPE, restores_selection: true };
        let mut hands = Hands::new(&mut self.eyes, &mut self.habits, puzzle, (shot, *position.digits()), manner);
        let result = hands.perform(edits);
        self.may_be_full = hands.is_last_key();
        self.stamp = None;
        match result {
            Err(Error::Blocked(_) | Error::TimedOut(_)) if self.may_be_full => Ok(()),
            other => other,
        }
    }

    /// Reports our own move at once, and keeps what we said of it.
    fn catch_up(&mut self) -> Result<()> {
        let message = self.message.take();
        self.refresh(true)?;
        self.message = self.message.take().or(message);
        Ok(())
    }

    /// The board as it is now, read afresh only if it is in doubt.
    fn current(&mut self) -> Result<(Position, Puzzle)> {
        if self.trouble.is_some() || self.unsettled.is_some() || self.board.is_none() {
            self.settle(Licence::Read, PATIENCE_TO_READ)?;
        }
        let board = self.board.as_ref().ok_or(Obstacle::NoBoard)?;
        Ok((board.position.clone(), board.puzzle.clone()?))
    }

    fn ready_to_type(&mut self) -> Result<(Shot, Position, Puzzle)> {
        self.eyes.bare_the_board()?;
        let asked_of = self.board.as_ref().and_then(|board| board.puzzle.clone().ok());
        let shot = self.settle(Licence::Type, PATIENCE_TO_TYPE)?;
        let (position, puzzle) = self.current()?;
        // The wait may have been long, and the request was for the puzzle that the person saw.
        if asked_of.is_some_and(|asked_of| asked_of.solution() != puzzle.solution()) {
            return Err(Error::PuzzleChanged);
        }
        Ok((shot, position, puzzle))
    }

    fn settle(&mut self, licence: Licence, limit: Duration) -> Result<Shot> {
        let known = self.board.as_ref().map(|board| &board.position);
        let (shot, reading, ()) = self.eyes.await_board(licence, limit, known, |_| Ok(()))?;
        self.adopt(self.board_in(&shot, &reading))?;
        Ok(shot)
    }
}
