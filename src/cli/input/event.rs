//! What the inputs yield.

use std::fmt;
use std::sync::Arc;

use super::pages::Label;
use crate::cli::{Exit, printable};
use board::Doubts;
use formats::{Cause, Format, Puzzle, ReadError, Tags};
use game::StoredGame;
use hints::{Diagnosis, Status};
use vision::{Reading, RgbImage};

#[expect(clippy::large_enum_variant, reason = "the large one is the common one")]
pub enum Event {
    Board(Input),
    Bad(Bad),
    /// A pipe has gone quiet, and the next call will wait for it. The caller should answer what is pending, and flush.
    Pause,
}

pub struct Input {
    pub puzzle: Puzzle,
    pub title: Option<String>,
    pub tags: Tags,
    pub format: Format,
    pub place: Place,
    pub picture: Option<Box<Picture>>,
    /// The saved game that the puzzle came from, if any.
    pub game: Option<Box<StoredGame>>,
    /// The givens and notes that a picture or its scan left in doubt.
    pub doubts: Doubts,
    /// The reader's warning, if it quotes something that may be a rule.
    pub unread_rules: Option<String>,
}

impl Input {
    /// A puzzle that came with nothing else.
    pub fn plain(puzzle: Puzzle, place: Place, format: Format) -> Self {
        let (tags, doubts) = Default::default();
        Self { puzzle, title: None, tags, format, place, picture: None, game: None, doubts, unread_rules: None }
    }
}

pub struct Picture {
    pub image: Arc<RgbImage>,
    pub reading: Reading,
}

/// Where an input came from, written `file:line`.
#[derive(Clone, Debug)]
pub struct Place {
    pub name: Arc<str>,
    pub line: Option<usize>,
}

impl Place {
    /// The place of one grid in this picture or PDF.
    pub fn of_grid(&self, label: Label) -> Self {
        Self { name: format!("{}{label}", self.name).into(), line: None }
    }

    /// The place that is this many lines further down.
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
    /// What to write in place of the result. A file that cannot be read at all has no placeholder.
    pub placeholder: Option<Placeholder>,
    /// The format of the input, as far as that is known.
    pub format: Format,
    /// The puzzle as a line, if it was read.
    pub puzzle: Option<String>,
    pub title: Option<String>,
    pub tags: Box<Tags>,
}

impl Bad {
    /// A board that was read but gives no result, so that the exit code says no.
    pub fn no(input: &Input, reason: impl fmt::Display) -> Self {
        let puzzle = input.puzzle.line_of(input.puzzle.digits());
        let (title, tags) = (input.title.clone(), input.tags.clone().into());
        Self { puzzle: Some(puzzle), title, tags, ..Self::doubted(input.place.clone(), reason, input.format) }
    }

    /// A board that has no solution.
    pub fn unsolvable(input: &Input, diagnosis: Box<Diagnosis>) -> Self {
        let placeholder =
            if diagnosis.status == Status::Invalid { Placeholder::Invalid } else { Placeholder::Unsolvable };
        Self { placeholder: Some(placeholder), ..Self::no(input, diagnosis.reason.unwrap_or_default()) }
    }

    /// An input that gives no board, such as a picture that was refused or is in doubt. The exit code says no.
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
            title: None,
            tags: Box::default(),
        }
    }

    pub(super) fn of_text(place: Place, error: ReadError, format: Format) -> Self {
        let bad = match error.cause {
            Cause::Unsure { .. }
            | Cause::UnsureEntries { .. }
            | Cause::Refused(_)
            | Cause::Rules(_)
            | Cause::Sukaku
            | Cause::Leftover { .. }
            | Cause::OtherRule(_) => Self::doubted(place, error.cause, format),
            cause if cause.is_one_puzzle() => Self::damaged(place, cause, format),
            cause => Self::unreadable(place, cause),
        };
        Self { title: error.title, tags: error.tags, ..bad }
    }
}
