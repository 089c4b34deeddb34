//! Holding each picture against what we expect, between keys.

use std::time::{Duration, Instant};

use super::glance::Glance;
use super::{Edit, Hands};
use crate::board::{Cell, CellSet};
use crate::browser::error::unless_blocked;
use crate::browser::eyes::{Licence, Shot};
use crate::browser::puzzle::Puzzle;
use crate::browser::{Error, Obstacle, Result};
use crate::vision::Reading;

/// A board that is not as expected for longer than this is not merely animating.
const ANIMATION: Duration = Duration::from_millis(700);

impl Hands<'_, '_> {
    /// Takes pictures until the latest shows what is wanted, or the limit has passed.
    pub(super) fn watch(&mut self, limit: Duration, mut wanted: impl FnMut(&mut Self) -> bool) -> Result<bool> {
        let start = Instant::now();
        for pictures in 0.. {
            if wanted(self) {
                return Ok(true);
            }
            if pictures >= 2 && start.elapsed() > limit {
                break;
            }
            self.glance()?;
        }
        Ok(false)
    }

    /// Takes a new picture, and waits for one in which the board is uncovered and as expected.
    pub(super) fn glance(&mut self) -> Result<()> {
        let start = Instant::now();
        let mut earlier = self.seen.clone();
        while start.elapsed() < ANIMATION {
            let shot = match unless_blocked(self.eyes.capture(true))? {
                Ok(shot) => shot,
                Err(_) => break,
            };
            let glance = Glance::of(&shot, &mut self.memory);
            self.check_for_mistake(&glance)?;
            let is_clear = |cell: Cell| glance[cell].reading.is_sure() || glance[cell].hash == earlier[cell].hash;
            if Cell::all().all(|cell| is_clear(cell) && self.is_expected(cell, &glance)) {
                return self.accept(shot, glance);
            }
            earlier = glance;
        }
        self.recover()
    }

    fn is_expected(&self, cell: Cell, glance: &Glance) -> bool {
        let shown = glance[cell].reading.digit;
        let is_right = shown == self.puzzle.solution()[cell];
        shown == self.expected[cell]
            || self.pending.is_some_and(|edit| {
                edit.cell() == cell && (is_right || shown.is_none() && matches!(edit, Edit::Erase(_)))
            })
    }

    fn check_for_mistake(&self, glance: &Glance) -> Result<()> {
        let Some(last) = self.pending.map(|edit| edit.cell()) else { return Ok(()) };
        let made = |glance: &Glance| glance.sight.mistakes.map(|mistakes| mistakes.made);
        let is_counted = made(glance).zip(made(&self.seen)).is_some_and(|(now, before)| now > before);
        let digits = glance.digits();
        let is_marked = |cell: Cell| {
            let is_ours = digits[cell] == self.puzzle.solution()[cell] && digits.contains(&self.puzzle.givens);
            is_ours && glance[cell].reading.is_red() && !digits.clashing_cells().contains(cell)
        };
        let marked =
            (self.placed | last).iter().filter(|&cell| glance[cell].reading.is_red()).find(|&cell| is_marked(cell));
        marked.or(is_counted.then_some(last)).map_or(Ok(()), |cell| Err(Error::MarkedWrong(cell)))
    }

    fn accept(&mut self, shot: Shot, glance: Glance) -> Result<()> {
        let digits = glance.digits();
        let written = self.pending.filter(|edit| {
            let cell = edit.cell();
            digits[cell].is_some() && digits[cell] != self.expected[cell]
        });
        (self.view, self.seen, self.expected) = (shot.view, glance, digits);
        self.placed |= written.map(|edit| edit.cell()).into_iter().collect::<CellSet>();
        if matches!(written, Some(Edit::Note(..))) { Err(Error::NotesMode(true)) } else { Ok(()) }
    }

    /// The board is covered, or has changed. Waits for it, and goes on only if nothing wrong has come into it.
    fn recover(&mut self) -> Result<()> {
        let (givens, is_last) = (self.puzzle.givens, self.is_last_key());
        let same_puzzle = |reading: &Reading| match reading.position().digits().contains(&givens) {
            true => Ok(()),
            // A board that is still being drawn has no solution of its own.
            false => Puzzle::of(reading).map_or(Err(Obstacle::Unsteady.into()), |_| Err(Error::PuzzleChanged)),
        };
        // Many pages cover the board the moment it is full, so the caller asks the page before we wait on.
        let limit = if is_last { ANIMATION } else { self.manner.patience };
        let (shot, reading, ()) = self.eyes.await_board(Licence::Type, limit, None, same_puzzle)?;
        let (glance, digits) = (Glance::of(&shot, &mut self.memory), *reading.position().digits());
        self.check_for_mistake(&glance)?;
        let is_new_and_wrong = |&(cell, digit): &(Cell, _)| {
            self.expected[cell] != Some(digit) && self.puzzle.solution()[cell] != Some(digit)
        };
        if let Some((cell, _)) = digits.digits().find(is_new_and_wrong) {
            return Err(Error::CellChanged(cell));
        }
        // Some pages start over as soon as they are won. One lost digit is typed again.
        if (self.expected.filled() - digits.filled()).len() > 2 {
            return Err(Error::PuzzleChanged);
        }
        self.proved = None;
        self.accept(shot, glance)
    }
}
