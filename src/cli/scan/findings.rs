//! What a picture was found to hold, and which part of that is written.

use board::Position;
use vision::{Reading, Refusal};

use crate::cli::input::pages::Grids;

/// What came of one picture, or one page of a PDF.
pub enum Findings {
    /// The grids, and how many pixels stand for one unit of their corners.
    Grids(Grids, f32),
    /// It has no grid that looks like a Sudoku.
    Nothing(Refusal),
    Unreadable(anyhow::Error),
}

/// Which of a picture's digits are written.
#[derive(Clone, Copy, PartialEq)]
pub enum Kept {
    /// The givens, and the entries and notes too where the format can tell them from givens.
    All,
    Givens,
    /// Every large digit, as a given.
    Flattened,
}

pub fn board(reading: &Reading, kept: Kept) -> Position {
    let position = reading.position();
    match kept {
        Kept::All => position.clone(),
        Kept::Givens => position.at_start(),
        Kept::Flattened => position.with_givens(*position.digits()),
    }
}
