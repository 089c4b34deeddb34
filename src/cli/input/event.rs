//! What the inputs yield.

use std::fmt;
use std::sync::Arc;

use super::Picture;
use crate::cli::{Exit, printable};
use board::{Doubts, Position};
use formats::{Cause, Format, Puzzle, ReadError};
use game::StoredGame;

#[expect(clippy::large_enum_variant, reason = "the large one is the common one")]
pub enum Event {
    Board(Input),
    Bad(Bad),
    /// A pipe has gone quiet, and the next call waits for it: answer what is pending, and flush.
    Pause,
}

pub struct Input {
    pub puzzle: Puzzle,
    pub title: Option<String>,
    pub format: Format,
    pub place: Place,
    pub picture: Option<Box<Picture>>,
    /// The saved game that the puzzle is the board of.
    pub game: Option<Box<StoredGame>>,
    /// What a picture or its scan left open.
    pub doubts: Doubts,
    /// The reader's remark, if it quotes something that may be a rule.
    pub unread_rules: Option<String>,
}

impl Input {
    /// The position, for the commands that need 9×9.
    pub fn position(&self) -> Result<&Position, Bad> {
        self.puzzle.position().map_err(|size| Bad { exit: Exit::Failed, ..Bad::no(self, size) })
    }
}

/// Where an input came from, written `file:line`.
#[derive(Clone, Debug)]
pub struct Place {
    pub name: Arc<str>,
    pub line: Option<usize>,
}

impl Place {
    /// The place so many lines further down.
    pub fn below(&self, lines: usize) -> Self {
        Self { name: self.name.clone(), line: self.line.map(|line| line + lines) }
    }
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&printable(&self.name))?;
        self.line.map_or(Ok(()), |line| write!(f, ":{line}"))
    }
}

/// The word that stands in a text format for a puzzle that gave no result.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Placeholder {
    Unsolvable,
    Invalid,
    /// The work on it was given up.
    Stopped,
}

impl Placeholder {
    pub fn word(self) -> &'static str {
        match self {
            Self::Unsolvable => "Unsolvable",
            Self::Invalid => "Invalid",
            Self::Stopped => "Stopped",
        }
    }
}

/// An input that gives no result, and why.
#[derive(Debug, thiserror::Error)]
#[error("{place}: {reason}")]
pub struct Bad {
    pub place: Place,
    pub reason: String,
    pub exit: Exit,
    /// A file that cannot be read at all takes no place among the results.
    pub placeholder: Option<Placeholder>,
    /// The format of the input, as far as that is known.
    pub format: Format,
    /// The puzzle as a line, if it was read.
    pub puzzle: Option<String>,
}

impl Bad {
    /// A board that was read, and whose answer is no.
    pub fn no(input: &Input, reason: impl fmt::Display) -> Self {
        let puzzle = match &input.puzzle {
            Puzzle::Standard(position) => position.digits().to_string(),
            Puzzle::Other(grid) => grid.to_string(),
        };
        Self { puzzle: Some(puzzle), ..Self::doubted(input.place.clone(), reason, input.format) }
    }

    /// A no without a board, as for a picture that was refused or not read for sure.
    pub fn doubted(place: Place, reason: impl fmt::Display, format: Format) -> Self {
        Self { exit: Exit::No, placeholder: Some(Placeholder::Invalid), format, ..Self::unreadable(place, reason) }
    }

    pub(super) fn damaged(place: Place, reason: impl fmt::Display, format: Format) -> Self {
        Self { exit: Exit::Failed, ..Self::doubted(place, reason, format) }
    }

    pub(super) fn unreadable(place: Place, reason: impl fmt::Display) -> Self {
        Self {
            place,
            reason: reason.to_string(),
            exit: Exit::Failed,
            placeholder: None,
            format: Format::Line,
            puzzle: None,
        }
    }

    pub(super) fn of_text(place: Place, error: ReadError, format: Format) -> Self {
        match error.cause {
            Cause::Unsure { .. }
            | Cause::UnsureEntries { .. }
            | Cause::Refused(_)
            | Cause::Cages(_)
            | Cause::Sukaku
            | Cause::Leftover { .. }
            | Cause::OtherRule(_) => Self::doubted(place, error.cause, format),
            cause if cause.is_one_puzzle() => Self::damaged(place, cause, format),
            cause => Self::unreadable(place, cause),
        }
    }
}
