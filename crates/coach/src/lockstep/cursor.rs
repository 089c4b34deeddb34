//! Moving the page's selection to a cell, and seeing it there before anything is typed.

use std::time::Duration;

use itertools::Itertools;

use super::highlight::{Highlight, stands_out};
use super::page::Lockstep;
use crate::error::Result;
use crate::eyes::{Observation, Settling};
use crate::tab::{Control, Input, Key};
use board::Cell;

/// After this many moves in a row have failed, we switch from clicks to arrows, or back. An imitated input that has
/// failed once has most likely been ignored, so there we switch at once.
const FAILURES_TO_SWITCH: u32 = 4;
/// The most moves towards one cell. That is enough arrows to cross the board, even if some overshoot.
const MOST_MOVES: u32 = 24;
/// The least pause after a click whose effect cannot be seen.
const BLIND_PAUSE: Duration = Duration::from_millis(30);

#[derive(Default)]
pub struct Cursor {
    highlight: Highlight,
    /// Whether the page shows no selection at all.
    pub is_blind: bool,
    /// The moves that have failed since the last that worked.
    failures: u32,
    uses_arrows: bool,
    /// Whether the current way of moving, by clicks or by arrows, has worked.
    is_proved: bool,
    were_clicks_blocked: bool,
}

/// One click or arrow, and how the board looked before it.
pub struct SelectionMove {
    pub input: Input,
    /// The cell that is clicked. Where an arrow leads is only seen afterwards.
    pub to: Option<Cell>,
    before: Observation,
    is_parked: bool,
    new_sign: Settling<Cell>,
}

impl Cursor {
    pub fn selected(&self, seen: &Observation) -> Option<Cell> {
        self.highlight.selected(seen)
    }

    /// Selects a cell, and tells whether the latest observation shows it selected. It gives up at the first move that
    /// fails.
    pub async fn select(&mut self, page: &mut Lockstep<'_, '_>, cell: Cell) -> Result<bool> {
        if self.is_blind {
            return select_blindly(page, cell).await;
        }
        for _ in 0..MOST_MOVES {
            page.reveal(cell).await?;
            if self.selected(&page.seen) == Some(cell) {
                return Ok(true);
            }
            let mut next = self.next_move(page, cell).await?;
            let has_arrived = page
                .send(next.input, async |page| Ok(page.observe().await? && self.has_arrived(page, &mut next).await?))
                .await?;
            self.record_move(page, has_arrived);
            if !has_arrived || page.ending.is_some() {
                break;
            }
        }
        Ok(false)
    }

    /// Selects a cell in which we will type nothing. It may be a given, which some pages cannot select, so a failure is
    /// not held against the page.
    pub async fn return_to(&mut self, page: &mut Lockstep<'_, '_>, cell: Cell) -> Result<()> {
        page.expected.target = None;
        self.select(page, cell).await?;
        self.failures = 0;
        Ok(())
    }

    /// Takes note of whether a move has worked.
    pub fn record_move(&mut self, page: &Lockstep, has_arrived: bool) {
        self.failures = if has_arrived { 0 } else { self.failures + 1 };
        self.is_proved |= has_arrived;
        let is_time_to_switch = page.tab().imitates_input() || self.failures.is_multiple_of(FAILURES_TO_SWITCH);
        self.uses_arrows ^= !self.is_proved && is_time_to_switch;
    }

    /// Whether no move has worked or failed yet, and nothing suggests that a cell is selected.
    pub fn is_fresh(&self, seen: &Observation) -> bool {
        let is_unlit = seen.state.last_click.is_none() && seen.those(|cell| stands_out(cell, seen)).is_empty();
        self.failures == 0 && !self.highlight.is_known(seen) && is_unlit
    }

    /// Clicks a given, so that the next attempt clicks the cell again. A cell can be highlighted while the keyboard's
    /// focus is elsewhere.
    pub async fn step_aside(&mut self, page: &mut Lockstep<'_, '_>, cell: Cell) -> Result<()> {
        if !self.is_blind && !self.uses_arrows {
            let click = page.aim_at(harmless_given(page, cell)).await?;
            page.send(click, async |page| Ok(page.observe().await? && self.selected(&page.seen) != Some(cell))).await?;
        }
        page.await_board().await
    }

    /// The move that brings the selection nearer to a cell.
    pub async fn next_move(&mut self, page: &mut Lockstep<'_, '_>, cell: Cell) -> Result<SelectionMove> {
        if self.failures > 1 {
            // A banner that we cannot see may be taking the clicks.
            page.tab().operate(Control::Consent).await?;
        }
        // Whatever lies over the board and takes its clicks could be a link, so arrows are tried first there.
        let is_blocked = page.seen.state.clicks_are_blocked;
        if is_blocked != std::mem::replace(&mut self.were_clicks_blocked, is_blocked) {
            (self.uses_arrows, self.is_proved) = (is_blocked, false);
        }
        let from = self.selected(&page.seen);
        // On a known site real arrows are known to work, and one costs less than a click.
        let is_imitated = page.tab().imitates_input();
        let trusts_arrows = page.seen.state.site.is_some() && !is_imitated && self.failures == 0;
        let is_next_door = trusts_arrows && from.is_some_and(|from| steps(from, cell) == 1);
        let (input, to) = if self.uses_arrows || is_next_door {
            (Input::Press(self.arrow(from, cell)), None)
        } else {
            // We recognise a new highlight only by a change. So if the cell may be selected already, we select another
            // one first.
            let failed_clicks = if is_imitated && !self.is_proved { self.failures / 2 } else { self.failures };
            let may_have_it = match failed_clicks {
                0 => !self.highlight.is_known(&page.seen) && looks_selected(cell, &page.seen),
                failures => failures % 2 == 1,
            };
            let to = if from.is_none() && may_have_it { self.bystander(page, cell) } else { cell };
            (page.aim_at(to).await?, Some(to))
        };
        Ok(SelectionMove {
            input,
            to,
            before: page.seen.clone(),
            is_parked: to.is_none(),
            new_sign: Settling::default(),
        })
    }

    /// Whether the latest observation shows that a move has had its effect.
    pub async fn has_arrived(&mut self, page: &Lockstep<'_, '_>, next: &mut SelectionMove) -> Result<bool> {
        let (before, now, highlight) = (&next.before, &page.seen, &mut self.highlight);
        let is_wanted = |cell: Cell| highlight.selected(before) != Some(cell) && next.to.is_none_or(|to| to == cell);
        if highlight.selected(now).is_some_and(is_wanted) {
            return Ok(true);
        }
        if !std::mem::replace(&mut next.is_parked, true) {
            return page.park_pointer().await.map(|()| false);
        }
        let signs = now.current.iter().filter(|&cell| is_wanted(cell));
        let Ok((cell, sign)) = signs.filter_map(|cell| Some((cell, highlight.sign(cell, before, now)?))).exactly_one()
        else {
            return Ok(false);
        };
        // A highlight that we have not seen before could be a passing animation, so it must stay steady.
        let is_proved =
            highlight.is_familiar(sign, cell, now) || next.new_sign.confirms(cell, now[cell].hash, page.tab().now());
        if is_proved {
            highlight.learn(sign, cell, before, now);
        }
        Ok(is_proved)
    }

    /// The arrow that leads towards a cell. If no selection shows, we try each direction in turn, since an arrow does
    /// nothing at the edge.
    fn arrow(&self, from: Option<Cell>, to: Cell) -> Key {
        match from {
            None => [Key::Right, Key::Down, Key::Left, Key::Up][self.failures as usize % 4],
            Some(from) if to.row() > from.row() => Key::Down,
            Some(from) if to.row() < from.row() => Key::Up,
            Some(from) if to.column() > from.column() => Key::Right,
            Some(_) => Key::Left,
        }
    }

    /// Another cell to select. It has the same digit in the solution, in case a click on this page writes the digit
    /// that was used last.
    fn bystander(&self, page: &Lockstep, cell: Cell) -> Cell {
        let (expected, solution) = (&page.expected, page.expected.puzzle.solution());
        // Some pages let no given be selected.
        let rank = |&other: &Cell| {
            (expected.digits[other].is_some(), expected.puzzle.givens[other].is_none(), steps(cell, other))
        };
        let alike = solution.cells().iter().filter(|&other| other != cell && solution[other] == solution[cell]);
        alike.sorted_by_key(rank).nth(self.failures as usize / 2 % 3).unwrap_or(cell)
    }
}

/// Clicks a given twice, and then the cell. Unless all three clicks go astray, a key lands in the cell or does nothing.
async fn select_blindly(page: &mut Lockstep<'_, '_>, cell: Cell) -> Result<bool> {
    page.reveal(cell).await?;
    let rest = harmless_given(page, cell);
    for to in [rest, rest, cell] {
        let click = page.aim_at(to).await?;
        if to == cell && page.expected.target == Some(cell) {
            // A key that did nothing may have armed its digit, which this click then writes.
            page.send(click, async |page| Ok(page.observe().await? && page.expected.placed.contains(cell))).await?;
        } else {
            page.send_unwatched(click).await?;
            page.tab().sleep(BLIND_PAUSE + page.timing.slowest).await?;
        }
    }
    // A cover may have taken the clicks, or given the person time to select another cell.
    let is_clear = page.peek().await?;
    page.await_board().await.map(|()| is_clear)
}

/// A given near a cell. A click on a given may pick its digit for the next cell, so we prefer one with the digit that
/// the cell needs.
fn harmless_given(page: &Lockstep, cell: Cell) -> Cell {
    let (givens, solution) = (page.expected.puzzle.harmless_cells(), page.expected.puzzle.solution());
    let rank = |&given: &Cell| (solution[given] != solution[cell], steps(cell, given));
    (givens & page.seen.current).iter().min_by_key(rank).unwrap_or(cell)
}

fn looks_selected(cell: Cell, seen: &Observation) -> bool {
    stands_out(cell, seen) || seen.state.last_click.and_then(|spot| seen.layout.cell_at(spot)) == Some(cell)
}

/// The number of arrow presses from one cell to another.
pub fn steps(from: Cell, to: Cell) -> usize {
    from.row().abs_diff(to.row()) + from.column().abs_diff(to.column())
}
