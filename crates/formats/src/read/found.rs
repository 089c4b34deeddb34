//! What the readers meet in a text, before it is known what belongs together.

use super::error::{Cause, ReadError};
use super::leftover::Leftover;
use super::record::Record;
use crate::{Format, Puzzle, Tags};
use board::DigitSet;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// Written on one line.
    Line,
    /// Written in rows.
    Rows,
    /// Packed in a link, which may repeat the puzzle above.
    Link,
    /// The file says that it is a puzzle of its own.
    Puzzle,
    /// The file says that it is the state of the puzzle above.
    State,
}

pub struct Board {
    pub record: Record,
    pub kind: Kind,
    pub last_line: usize,
    /// Whether it stands in the same row, element or link as the board before it.
    pub is_sibling: bool,
}

/// Something that stands between the boards.
pub struct Aside {
    pub leftover: Leftover,
    pub line: usize,
    pub voice: Voice,
}

/// How an aside is written, which decides whether it is the title of the next board.
#[derive(Clone, Copy, PartialEq)]
pub enum Voice {
    /// It is a line of prose. The last such line is the title.
    Prose,
    /// It is a comment. The first comment is the title, if there is no other.
    Comment,
    /// The file says that this is the title.
    Title,
    /// It is a key or some stray numbers, which are never a title.
    Data,
}

pub enum Found {
    Board(Box<Board>),
    /// Pencil marks for the puzzle above, and their line.
    Notes(Vec<DigitSet>, usize),
    Aside(Aside),
    Fault(ReadError),
    /// The source has gone quiet. `is_settled` is false while a grid is half read.
    Pause {
        error: ReadError,
        is_settled: bool,
    },
}

impl Found {
    pub fn new(puzzle: Result<Puzzle, Cause>, line: usize, format: Format, kind: Kind) -> Self {
        Self::of(puzzle.map(|puzzle| Record::new(puzzle, format)), line, kind)
    }

    pub fn of(record: Result<Record, Cause>, line: usize, kind: Kind) -> Self {
        match record {
            Ok(record) => Self::Board(Box::new(Board {
                record: Record { line, ..record },
                kind,
                last_line: line,
                is_sibling: false,
            })),
            Err(cause) => Self::Fault(cause.at(line)),
        }
    }

    pub fn aside(leftover: Leftover, line: usize, voice: Voice) -> Self {
        Self::Aside(Aside { leftover, line, voice })
    }

    pub fn board(&mut self) -> Option<&mut Board> {
        if let Self::Board(board) = self { Some(board) } else { None }
    }

    /// The line where a puzzle starts, or that of the error in its place.
    pub fn line(&self) -> Option<usize> {
        match self {
            Self::Board(board) => Some(board.record.line),
            Self::Fault(error) => error.line,
            _ => None,
        }
    }

    /// The title of a puzzle, or of the error in its place.
    pub fn title(&mut self) -> Option<&mut Option<String>> {
        match self {
            Self::Board(board) => Some(&mut board.record.title),
            Self::Fault(error) => Some(&mut error.title),
            _ => None,
        }
    }

    /// The tags of a puzzle, or of the error in its place.
    pub fn tags(&mut self) -> Option<&mut Tags> {
        match self {
            Self::Board(board) => Some(&mut board.record.tags),
            Self::Fault(error) => Some(&mut error.tags),
            _ => None,
        }
    }

    /// Whether it is a puzzle, a part of one or the error in its place.
    pub fn counts(&self) -> bool {
        !matches!(self, Self::Aside(_) | Self::Pause { .. })
    }
}
