//! What each cell shows, before the rules have a say.

use image::Rgb;
use itertools::Itertools;

use super::odds::{Class, Odds};
use crate::geometry::Point;
use crate::samples::quantile;
use crate::thresholds::in_proportion;
use board::{Cell, CellSet, Digit, DigitSet, Grid, Side};

/// Ink this far from its paper, in any channel, is no noise.
const BOLD: u8 = 60;

/// What one cell shows.
#[derive(Clone, Copy, Debug)]
pub struct CellReading {
    /// The large digit, if there is one.
    pub digit: Option<Digit>,
    /// How likely `digit` is right, from 0 to 1. It is low where something else than a digit or notes shows.
    pub confidence: f32,
    /// The notes, if they could be read.
    pub notes: DigitSet,
    /// The colour of the digit or the notes.
    pub ink: Rgb<u8>,
    /// The colour behind them.
    pub paper: Rgb<u8>,
    /// In a killer, the sum in its corner or 0 for none, if that is clearly read.
    pub sum: Option<u8>,
    /// Whether it may hold other notes than those that were read.
    pub(crate) has_unclear_notes: bool,
    pub(crate) odds: Odds,
    /// How far its ink stands out from the paper, in grey levels.
    pub(crate) contrast: f32,
    /// The height and the middle of the ink, in cells.
    pub(crate) height: f32,
    pub(crate) centre: Point,
    pub(crate) is_on_flat_paper: bool,
    /// The confidence from which it counts as clearly read.
    pub(crate) sure_from: f32,
}

/// All the cells of a board.
#[derive(Clone, Debug)]
pub struct Cells {
    pub side: Side,
    /// In reading order.
    pub all: Vec<CellReading>,
}

impl CellReading {
    /// Whether the cell is clearly read.
    pub fn is_sure(&self) -> bool {
        self.confidence >= self.sure_from
    }

    /// Whether it holds a red digit, which is how most apps mark a mistake.
    pub fn is_red(&self) -> bool {
        let [red, green, blue] = self.ink.0.map(i32::from);
        let excess = red - green.max(blue);
        // A dark orange is brown, which is an ordinary ink on wood.
        let most_yellow = if red < 150 { excess / 2 } else { excess };
        self.digit.is_some() && excess > 45 && green - blue < most_yellow
    }

    /// Whether its digit or its marks have the shapes of handwriting.
    pub fn is_handwritten(&self) -> bool {
        self.odds.hand > 0.5
    }

    /// Whether it holds no digit and no small marks, readable or not.
    pub fn is_blank(&self) -> bool {
        self.digit.is_none() && !self.shows_notes()
    }

    pub(crate) fn is_clear_digit(&self) -> bool {
        self.digit.is_some() && self.is_sure()
    }

    pub(crate) fn believe(&mut self, odds: Odds) {
        self.odds = odds;
        (self.digit, self.confidence) = odds.readings()[0];
    }

    /// Whether all of its ink is one mark near the middle, which may be a digit or a note.
    pub(crate) fn is_lone_mark(&self) -> bool {
        let is_central = (self.centre.x - 0.5).abs() < 0.12 && (self.centre.y - 0.5).abs() < 0.17;
        // The model takes the smallest of digits for specks.
        let is_inked = self.ink.0.into_iter().zip(self.paper.0).any(|(ink, paper)| ink.abs_diff(paper) > BOLD);
        (is_inked || !self.is_blank()) && is_central && (0.1..0.4).contains(&self.height)
    }

    pub(crate) fn shows_notes(&self) -> bool {
        self.digit.is_none() && self.odds.of(Class::Empty) < 0.5 && self.odds.of(Class::Foreign) < 0.5
    }
}

impl Cells {
    /// Whether a program drew them. No camera gives flat cells, or the very same colour over and over.
    pub fn are_drawn(&self) -> bool {
        let share = |count| in_proportion(count, self.side).max(count / 2);
        let papers = self.all.iter().map(|cell| cell.paper).counts();
        self.those(|cell| cell.contrast == 0.0).len() >= share(6)
            || papers.into_values().any(|count| count >= share(12))
    }

    /// How far the brightness varies within an empty cell, in grey levels. It is high on crumpled or textured paper.
    pub fn grain(&self) -> f32 {
        self.quantile(self.those(CellReading::is_blank), 0.5, |cell| cell.contrast)
    }

    pub fn digits(&self) -> Grid {
        Grid::from_fn(self.side, |cell| self[cell].digit)
    }

    pub fn those(&self, test: impl Fn(&CellReading) -> bool) -> CellSet {
        self.side.cells().iter().filter(|&cell| test(&self[cell])).collect()
    }

    /// The value that this share of the cells lie below.
    pub fn quantile(&self, cells: CellSet, share: f32, value: impl Fn(&CellReading) -> f32) -> f32 {
        quantile(&mut cells.iter().map(|cell| value(&self[cell])).collect::<Vec<_>>(), share)
    }
}

impl std::ops::Index<Cell> for Cells {
    type Output = CellReading;

    fn index(&self, cell: Cell) -> &CellReading {
        &self.all[self.side.index(cell)]
    }
}

impl std::ops::IndexMut<Cell> for Cells {
    fn index_mut(&mut self, cell: Cell) -> &mut CellReading {
        &mut self.all[self.side.index(cell)]
    }
}
