//! Selecting a cell, and proving it before a key is pressed.

use std::iter::repeat_n;
use std::time::Duration;

use super::glance::Glance;
use super::{Hands, selection};
use crate::board::Cell;
use crate::browser::eyes::Source;
use crate::browser::page::{Control, Key};
use crate::browser::sight::Spot;
use crate::browser::{Error, Obstacle, Result};

const ATTEMPTS: u32 = 9;
/// How long a page may take to show a selection. Each further attempt waits longer.
const RESPONSE: Duration = Duration::from_millis(250);

/// A selection that was asked for, and is not yet proved.
pub struct Aim {
    cell: Cell,
    previous: Option<Cell>,
    before: Glance,
}

impl Hands<'_, '_> {
    /// The selected cell, as far as the latest picture proves it.
    pub(super) fn selected(&self) -> Option<Cell> {
        let held = self.proved.as_ref().filter(|(cell, then)| selection::holds(*cell, then, &self.seen));
        self.habits.highlight.selected(&self.seen).or(held.map(|(cell, _)| *cell))
    }

    pub(super) fn select(&mut self, cell: Cell) -> Result<()> {
        if self.aim.is_none() && self.selected() == Some(cell) {
            return Ok(());
        }
        for attempt in 0..ATTEMPTS {
            if attempt > 0 {
                self.change_approach(cell, attempt)?;
            }
            if self.aim.as_ref().is_none_or(|aim| aim.cell != cell) {
                self.aim_at(cell)?;
                self.glance()?;
            }
            if self.prove_aim(RESPONSE + RESPONSE * attempt / 2)? {
                return Ok(());
            }
        }
        Err(Error::CannotSelect(cell))
    }

    fn change_approach(&mut self, cell: Cell, attempt: u32) -> Result<()> {
        if attempt.is_multiple_of(3) {
            // Something that we cannot see takes the clicks, or the arrows do nothing.
            self.eyes.page.operate(Control::Consent)?;
            self.habits.arrows = !self.habits.arrows;
        }
        // Where only a change proves a selection, a cell that has it already must lose it first.
        if self.habits.highlight.selected(&self.seen).is_none() {
            let other = self.bystander(cell);
            self.aim_at(other)?;
            self.glance()?;
            self.prove_aim(RESPONSE)?;
        }
        Ok(())
    }

    /// Another cell to select: an open one, since some pages let no given be selected.
    pub(super) fn bystander(&self, cell: Cell) -> Cell {
        let others = Cell::all().filter(|&other| other != cell);
        let rank = |&other: &Cell| (self.expected[other].is_some(), self.puzzle.givens[other].is_some());
        others.min_by_key(rank).unwrap_or(cell)
    }

    /// Sends the click or the arrows, without waiting for their effect.
    pub(super) fn aim_at(&mut self, cell: Cell) -> Result<()> {
        let previous = self.selected();
        if self.habits.arrows {
            self.walk(previous, cell)?;
        } else {
            self.click(cell)?;
        }
        self.proved = None;
        self.aim = Some(Aim { cell, previous, before: self.seen.clone() });
        Ok(())
    }

    pub(super) fn click(&mut self, cell: Cell) -> Result<()> {
        let (page, share) = (&*self.eyes.page, self.view.cells[cell.index()]);
        let mut board = self.seen.sight.board.ok_or(Obstacle::NoBoard)?;
        if !share.part_of(board).is_within(self.seen.sight.viewport) {
            page.call::<()>("reveal", share)?;
            board = page.look(true, false)?.board.ok_or(Obstacle::NoBoard)?;
        }
        page.click(share.part_of(board).centre())?;
        if self.view.source == Source::Screenshot || !self.habits.highlight.is_known() {
            // A cell under the pointer may light up without being selected.
            page.move_pointer(Spot { x: (board.left - 3.0).max(0.0), y: share.part_of(board).centre().y })?;
        }
        Ok(())
    }

    fn walk(&mut self, from: Option<Cell>, to: Cell) -> Result<()> {
        let page = &*self.eyes.page;
        if from.is_none() {
            // Arrows stop at the edge, so these end in the first cell.
            repeat_n([Key::Up, Key::Left], 8).flatten().try_for_each(|key| page.press(key))?;
            page.sleep(RESPONSE)?;
        }
        let (row, column) = from.map_or((0, 0), |cell| (cell.row(), cell.column()));
        let down = repeat_n(if to.row() < row { Key::Up } else { Key::Down }, to.row().abs_diff(row));
        let across = repeat_n(if to.column() < column { Key::Left } else { Key::Right }, to.column().abs_diff(column));
        down.chain(across).try_for_each(|key| page.press(key))
    }

    /// A highlight that is new to us must last for two pictures, or it could be an animation passing by.
    fn prove_aim(&mut self, limit: Duration) -> Result<bool> {
        let Some(Aim { cell, previous, before }) = self.aim.take() else { return Ok(false) };
        let mut earlier: Option<Glance> = None;
        let is_proved = self.watch(limit, |hands| {
            let (now, highlight) = (&hands.seen, &mut hands.habits.highlight);
            if let Some(selected) = now.focus.or(highlight.selected(now).filter(|&selected| selected == cell)) {
                return selected == cell;
            }
            let Some(sign) = selection::sign(cell, previous, &before, now) else { return false };
            let lasted = earlier.replace(now.clone()).is_some_and(|earlier| selection::holds(cell, &earlier, now));
            if lasted {
                highlight.learn(sign, &now[cell]);
            }
            highlight.is_familiar(sign, &now[cell])
        })?;
        self.proved = is_proved.then(|| (cell, self.seen.clone()));
        Ok(is_proved)
    }
}
