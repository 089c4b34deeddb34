//! From what a board shows to the puzzle behind it.

use itertools::Itertools;

use crate::board::{Cell, Grid, Position};
use crate::hints::{NoHint, Tutor};
use crate::vision::Reading;

/// A puzzle that is proved to have one solution.
#[derive(Clone, Debug)]
pub struct Puzzle {
    pub givens: Grid,
    pub tutor: Tutor,
}

impl Puzzle {
    /// Ink tells givens from entries only by a guess. Where the guess leaves no single solution, every digit that the
    /// page does not show in red is taken as given.
    pub fn of(reading: &Reading) -> Result<Self, NoHint> {
        let position = reading.position();
        let not_red = |cell: Cell| position.digits()[cell].filter(|_| !reading.cell(cell).is_red());
        let with = |givens: Grid| Tutor::new(&Position::new(givens)).map(|tutor| Self { givens, tutor });
        with(*position.givens()).or_else(|doubt| with(Grid::from_fn(not_red)).map_err(|_| doubt))
    }

    pub fn solution(&self) -> &Grid {
        self.tutor.solution()
    }

    /// What a reading shows, with this puzzle's givens. It is nothing if the reading is of another puzzle.
    pub fn position_in(&self, reading: &Reading) -> Option<Position> {
        let shown = reading.position();
        let mut position = Position::with_digits(self.givens, *shown.digits()).ok()?;
        Cell::all().for_each(|cell| position.set_notes(cell, shown.notes(cell)));
        Some(position)
    }
}

/// Nine lines, for a person to hold against the page.
pub fn rows(digits: &Grid) -> String {
    let line = digits.to_string().replace('.', "·");
    let rows = line.chars().chunks(9);
    rows.into_iter().map(|row| row.chunks(3).into_iter().map(|mut third| third.join(" ")).join("   ")).join("\n")
}
