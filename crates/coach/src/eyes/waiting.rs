//! Waiting for a board that can be trusted, and clearing the way to it where we may.

use std::time::{Duration, Instant};

use super::picture::Sighting;
use super::{Board, Eyes, Layout, STEADY};
use crate::area::Area;
use crate::error::unless_blocked;
use crate::tab::{Adjustment, Control, Look, Pin};
use crate::{Error, Obstacle, Result};

/// A toggle that is clicked again before it shows its effect would be undone.
const REMEDY_PAUSE: Duration = Duration::from_millis(600);
/// The same for the toggle of a pause, which some pages are slow to answer.
const RESUME_PAUSE: Duration = Duration::from_secs(3);
/// A board that we cannot play may be one that is still being drawn, but not for longer than this.
const TIME_TO_DRAW: Duration = Duration::from_secs(4);
/// A shorter wait is not worth a message.
const QUIET: Duration = Duration::from_millis(400);
/// How often a board is scrolled to, or clicked for a tip, before that is taken to be no use.
const MOST_REMEDIES: u32 = 5;

/// What the board is wanted for. That decides how far we may go to clear the way.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Purpose {
    /// The person has asked for nothing. Banners and tips are cleared only before the first board.
    Watch,
    /// Also scroll, and clear banners and tips.
    Read,
    /// Also bring the tab forward, and resume a pause.
    Type,
}

pub struct Waiting<'a> {
    on_wait: &'a dyn Fn(&str),
    announced: Option<Obstacle>,
    next_remedy: Option<Instant>,
    /// How many have been tried since the board was last seen.
    remedies: u32,
}

impl<'a> Waiting<'a> {
    pub fn new(on_wait: &'a dyn Fn(&str)) -> Self {
        Self { on_wait, announced: None, next_remedy: None, remedies: 0 }
    }

    pub fn succeed(&mut self) {
        self.remedies = 0;
    }
}

impl Eyes<'_> {
    /// Waits for a board that `accept` takes. There is none if the site shows its sign of a win instead.
    pub fn await_board<T>(
        &mut self,
        purpose: Purpose,
        limit: Duration,
        mut accept: impl FnMut(&Board) -> Result<T>,
    ) -> Result<Option<(Board, T)>> {
        self.forget_hidden_cells();
        self.wait_for(purpose, limit, |eyes| {
            match eyes.read(Look { typing: purpose == Purpose::Type, ..Look::default() }) {
                Err(_) if eyes.shows_win => Ok(None),
                Err(error) => Err(error),
                Ok(board) => {
                    let board = if purpose == Purpose::Watch { board } else { eyes.clear_up_details(board)? };
                    accept(&board).map(|value| Some((board, value)))
                }
            }
        })
    }

    /// Tries again while an obstacle may yet pass, and says what it is.
    pub fn wait_for<T>(
        &mut self,
        purpose: Purpose,
        limit: Duration,
        mut attempt: impl FnMut(&mut Self) -> Result<T>,
    ) -> Result<T> {
        let (tab, start) = (self.tab, self.tab.now());
        let mut standing = (Obstacle::Unsteady, start);
        loop {
            let looked_at = tab.now();
            let obstacle = match unless_blocked(attempt(self))? {
                Ok(found) => {
                    self.waiting.succeed();
                    return self.announce(None).map(|()| found);
                }
                Err(obstacle) => obstacle,
            };
            let is_settling = obstacle == Obstacle::Unsteady;
            if !is_settling && obstacle != standing.0 {
                standing = (obstacle.clone(), looked_at);
            }
            if obstacle == Obstacle::Lost || obstacle.is_lasting() && tab.since(standing.1) > TIME_TO_DRAW {
                return Err(obstacle.into());
            }
            // A first reading is always given the second that confirms it.
            if tab.since(start) > if is_settling { limit + TIME_TO_DRAW } else { limit } {
                return Err(Error::TimedOut(obstacle));
            }
            if purpose == Purpose::Type && tab.since(start) > QUIET {
                self.check_for_escape()?;
            }
            if tab.since(start) > if is_settling { 4 * QUIET } else { QUIET }
                && (!is_settling || self.waiting.announced.is_none())
            {
                self.announce(Some(&obstacle))?;
            }
            self.clear_the_way(&obstacle, purpose)?;
            let pause = if is_settling { STEADY } else { (tab.since(standing.1) / 10).clamp(STEADY, 4 * STEADY) };
            tab.sleep(pause.saturating_sub(tab.since(looked_at) / 2).max(STEADY / 4))?;
        }
    }

    pub fn check_for_escape(&self) -> Result<()> {
        let state = unless_blocked(self.tab.look(Look { typing: true, ..Look::default() }))?;
        if state.is_ok_and(|state| state.escaped) { Err(Error::Escape) } else { Ok(()) }
    }

    pub fn waiting_for(&self) -> Option<&Obstacle> {
        self.waiting.announced.as_ref()
    }

    /// Says what we are waiting for, if that is new.
    pub fn announce(&mut self, obstacle: Option<&Obstacle>) -> Result<()> {
        if self.waiting_for() == obstacle {
            return Ok(());
        }
        self.waiting.announced = obstacle.cloned();
        if let Some(obstacle) = obstacle {
            (self.waiting.on_wait)(&obstacle.to_string());
        }
        let status = obstacle.map(|obstacle| format!("Waiting: {obstacle}.")).unwrap_or_default();
        unless_blocked(self.tab.adjust(Adjustment::Status(status))).map(drop)
    }

    /// Does the one thing that may remove an obstacle. It never accepts consent, and never touches an advert.
    pub fn clear_the_way(&mut self, obstacle: &Obstacle, purpose: Purpose) -> Result<()> {
        let is_due = self.waiting.next_remedy.is_none_or(|due| self.tab.now() > due);
        if !is_due || purpose == Purpose::Watch && self.readings.has_read {
            return Ok(());
        }
        let remedy = match obstacle {
            Obstacle::Hidden if purpose == Purpose::Type => self.tab.adjust(Adjustment::BringForward),
            Obstacle::Hidden | Obstacle::Busy | Obstacle::Dialog(_) | Obstacle::Lost => return Ok(()),
            Obstacle::Unsteady | Obstacle::InUse | Obstacle::Solving => return Ok(()),
            _ => self.uncover(obstacle, purpose),
        };
        self.waiting.next_remedy = self.waiting.next_remedy.max(Some(self.tab.now() + REMEDY_PAUSE));
        unless_blocked(remedy).map(drop)
    }

    fn uncover(&mut self, obstacle: &Obstacle, purpose: Purpose) -> Result<()> {
        // A dialog or a pause that goes changes the page, so then the count starts again.
        let (tab, turn, has_read) = (self.tab, std::mem::take(&mut self.waiting.remedies), self.readings.has_read);
        if tab.operate(Control::Consent)? {
            return Ok(());
        }
        if purpose == Purpose::Type && tab.operate(Control::Resume)? {
            self.waiting.next_remedy = Some(tab.now() + RESUME_PAUSE);
            return Ok(());
        }
        self.waiting.remedies = turn + 1;
        let state = tab.look(Look::default())?;
        // A board that was cut off may have been pinned in the wrong place, so all of it is looked for first.
        let is_unfound = state.site.is_none() && self.sighting.is_none();
        if is_unfound && (turn < MOST_REMEDIES || turn.is_multiple_of(8)) && tab.pin(Pin::OutOfView(turn))? {
            self.sighting = Layout::out_of_view(tab)?.map(Sighting::new);
            return Ok(());
        }
        match state.board.filter(|_| turn <= MOST_REMEDIES) {
            Some(board) if !board.is_within(state.viewport) && !state.is_oversize() => {
                tab.adjust(Adjustment::Reveal(Area::WHOLE))
            }
            // A bar along the window's bottom that we may not close.
            Some(_) if *obstacle == Obstacle::Covered && turn == MOST_REMEDIES => tab.adjust(Adjustment::Raise),
            // In mid-game that click would move the selection from under a key that is on its way.
            Some(_) if *obstacle == Obstacle::Covered && !has_read => tab.operate(Control::Tip).map(drop),
            _ => Ok(()),
        }
    }
}
