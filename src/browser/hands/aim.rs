//! Selecting a cell, and proving it before a key is pressed.

use std::iter::repeat_n;
use std::time::Duration;

use thirtyfour::Key;

use super::glance::Glance;
use super::habits::{Entry, Steering};
use super::{Hands, selection};
use crate::board::Cell;
use crate::browser::eyes::Source;
use crate::browser::page::Control;
use crate::browser::sight::Spot;
use crate::browser::{Error, Obstacle, Result};

const ATTEMPTS: u32 = 9;
/// How long a page may take to show a selection. Each further attempt waits longer.
const RESPONSE: Duration = Duration::from_millis(250);

/// The least for arrows. Unlike a click they must not be repeated while on their way, or they would overshoot.
const ARROW_RESPONSE: Duration = Duration::from_millis(1500);

/// Arrows are faster than a click, but the more there are, the likelier one is lost.
const MOST_ARROWS: usize = 5;

/// A selection that was asked for, and is not yet proved.
pub struct Aim {
    cell: Cell,
    previous: Option<Cell>,
    before: Glance,
    by_arrows: bool,
}

impl Hands<'_, '_> {
    /// The selected cell, as far as the latest picture proves it.
    pub(super) fn selected(&self) -> Option<Cell> {
        let held = self.proved.as_ref().filter(|(cell, then)| selection::holds(*cell, then, &self.seen));
        self.habits.highlight.selected(&self.seen).or(held.map(|(cell, _)| *cell))
    }

    pub(super) fn select(&mut self, cell: Cell) -> Result<()> {
        if self.habits.entry == Entry::DigitFirst || self.aim.is_none() && self.selected() == Some(cell) {
            return Ok(());
        }
        for attempt in 0..ATTEMPTS {
            self.habits.hides_selection |= attempt == 3 && self.may_go_unseen();
            if self.habits.hides_selection {
                self.aim = None;
                return self.click(cell).and_then(|()| self.glance());
            }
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

    /// Whether to go on without seeing the selection, which this page has never shown.
    fn may_go_unseen(&self) -> bool {
        let has_shown = self.habits.landed > 0 || self.habits.highlight.is_known() || self.seen.focus.is_some();
        self.seen.sight.is_forgiving() && !self.seen.sight.shielded && !has_shown
    }

    fn change_approach(&mut self, cell: Cell, attempt: u32) -> Result<()> {
        if attempt.is_multiple_of(3) {
            // Something that we cannot see takes the clicks, or the arrows do nothing.
            self.eyes.page.operate(Control::Consent)?;
            self.habits.steering =
                if self.habits.steering == Steering::Clicks { Steering::Arrows } else { Steering::Clicks };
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

    /// Another cell to select. A given is best, since a late key does nothing there, but some pages let none be
    /// selected.
    pub(super) fn bystander(&self, cell: Cell) -> Cell {
        let may_be_given = self.seen.sight.site.is_some();
        let rank = |&other: &Cell| {
            let is_given = self.puzzle.givens[other].is_some();
            (is_given != may_be_given, self.expected[other].is_some(), steps(cell, other))
        };
        Cell::all().filter(|&other| other != cell).min_by_key(rank).unwrap_or(cell)
    }

    /// Sends the click or the arrows, without waiting for their effect.
    pub(super) fn aim_at(&mut self, cell: Cell) -> Result<()> {
        let previous = self.selected();
        let is_near = self.seen.sight.site.is_some() && previous.is_some_and(|from| steps(from, cell) <= MOST_ARROWS);
        let by_arrows =
            self.habits.steering == Steering::Arrows || self.habits.steering == Steering::Fastest && is_near;
        if by_arrows {
            self.walk(previous, cell)?;
        } else {
            self.click(cell)?;
        }
        self.proved = None;
        self.aim = Some(Aim { cell, previous, before: self.seen.clone(), by_arrows });
        Ok(())
    }

    pub(super) fn click(&mut self, cell: Cell) -> Result<()> {
        self.send_keys()?;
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
        if from.is_none() {
            // Arrows stop at the edge, so these end in the first cell.
            self.keys.extend([Key::Up.value(), Key::Left.value()].repeat(8));
            self.send_keys()?;
            self.eyes.page.sleep(RESPONSE)?;
        }
        let (row, column) = from.map_or((0, 0), |cell| (cell.row(), cell.column()));
        let down = repeat_n(if to.row() < row { Key::Up } else { Key::Down }, to.row().abs_diff(row));
        let across = repeat_n(if to.column() < column { Key::Left } else { Key::Right }, to.column().abs_diff(column));
        self.keys.extend(down.chain(across).map(|key| key.value()));
        self.send_keys()
    }

    /// A highlight that is new to us must last for two pictures, or it could be an animation passing by.
    fn prove_aim(&mut self, limit: Duration) -> Result<bool> {
        let Some(Aim { cell, previous, before, by_arrows }) = self.aim.take() else { return Ok(false) };
        let limit = if by_arrows { limit.max(ARROW_RESPONSE) } else { limit };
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
        if by_arrows && !is_proved && self.habits.steering == Steering::Fastest {
            self.habits.steering = Steering::Clicks;
        }
        self.proved = is_proved.then(|| (cell, self.seen.clone()));
        Ok(is_proved)
    }
}

/// The arrows that it takes.
pub fn steps(from: Cell, to: Cell) -> usize {
    from.row().abs_diff(to.row()) + from.column().abs_diff(to.column())
}
