//! A board as it is met in the text, before it is known whether it is a new puzzle.

use super::{Cause, ReadError, Record};
use crate::board::DigitSet;
use crate::formats::{Format, Puzzle};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// Written on one line.
    Line,
    /// Written in rows.
    Rows,
    /// The file says that it is a puzzle of its own.
    Puzzle,
    /// The file says that it is the state of the puzzle above.
    State,
}

pub struct Board {
    pub record: Record,
    pub kind: Kind,
    /// The lines of other text since the board above, comments apart.
    pub prose_above: usize,
}

pub enum Found {
    Board(Box<Board>),
    /// Pencil marks for the puzzle above, and their line.
    Notes(Vec<DigitSet>, usize),
    Fault(ReadError),
}

impl Found {
    pub fn new(puzzle: Result<Puzzle, Cause>, line: usize, format: Format, kind: Kind) -> Self {
        match puzzle {
            Ok(puzzle) => Self::Board(Box::new(Board {
                record: Record { puzzle, title: None, line, format },
                kind,
                prose_above: 0,
            })),
            Err(cause) => Self::Fault(cause.at(line)),
        }
    }

    pub fn board(&mut self) -> Option<&mut Board> {
        if let Self::Board(board) = self { Some(board) } else { None }
    }
}
