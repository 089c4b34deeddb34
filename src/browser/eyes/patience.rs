//! Waiting for a board that can be trusted, and clearing the way to it where we may.

use std::time::{Duration, Instant};

use super::{Eyes, Shot};
use crate::board::{Cell, Position};
use crate::browser::error::unless_blocked;
use crate::browser::page::Control;
use crate::browser::sight::Area;
use crate::browser::{Error, Obstacle, Result};
use crate::vision::{Reading, Refusal};

/// Two readings about this far apart must agree.
const STEADY: Duration = Duration::from_millis(120);
/// A toggle that is clicked again before it shows its effect would be undone.
const REMEDY_PAUSE: Duration = Duration::from_millis(600);
/// A board that we will not play may be one that is still being drawn, but not for longer than this.
const VERDICT: Duration = Duration::from_secs(4);
/// A shorter wait is not worth a message.
const QUIET: Duration = Duration::from_millis(400);

/// How far we may go to clear the way.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Licence {
    /// The person has asked for nothing. Banners and tips are cleared only before the first board.
    Watch,
    /// Also scroll, and clear banners and tips.
    Read,
    /// Also bring the tab forward, and resume a pause.
    Type,
}

impl Eyes<'_> {
    /// Waits until the board is steady, uncovered and read with confidence, and `accept` takes it.
    /// One reading is enough if it shows what is `known` already.
    pub fn await_board<T>(
        &mut self,
        licence: Licence,
        limit: Duration,
        known: Option<&Position>,
        accept: impl Fn(&Reading) -> Result<T>,
    ) -> Result<(Shot, Reading, T)> {
        let start = Instant::now();
        let mut earlier = known.cloned();
        let mut standing = (Obstacle::Unsteady, start);
        loop {
            let looked_at = Instant::now();
            let seen = self.read(licence == Licence::Type).and_then(|(shot, reading)| {
                let position = reading.position();
                let before = earlier.replace(position.clone());
                let agrees = before.is_some_and(|before| before.digits() == position.digits());
                let value = if agrees { accept(&reading)? } else { Err(Obstacle::Unsteady)? };
                Ok((shot, reading, value))
            });
            let obstacle = match unless_blocked(seen)? {
                Ok(found) => return self.announce(None).map(|()| found),
                Err(obstacle) => obstacle,
            };
            if obstacle != standing.0 {
                standing = (obstacle.clone(), Instant::now());
            }
            match obstacle {
                Obstacle::Won | Obstacle::Lost => return Err(obstacle.into()),
                Obstacle::NoSolution(_) | Obstacle::Refused(Refusal::Killer) if standing.1.elapsed() > VERDICT => {
                    return Err(obstacle.into());
                }
                // A first reading is always given the second that confirms it.
                Obstacle::Unsteady if start.elapsed() < limit + VERDICT => {}
                _ if start.elapsed() > limit => return Err(Error::TimedOut(obstacle)),
                Obstacle::NoSolution(_) => {}
                _ => earlier = None,
            }
            if start.elapsed() > QUIET && (obstacle != Obstacle::Unsteady || standing.1.elapsed() > 4 * QUIET) {
                self.announce(Some(&obstacle))?;
            }
            self.clear_the_way(&obstacle, licence)?;
            let pause = (standing.1.elapsed() / 10).clamp(STEADY, 4 * STEADY);
            self.page.sleep(pause.saturating_sub(looked_at.elapsed() / 2).max(STEADY / 4))?;
        }
    }

    /// Says what we are waiting for, if that is new.
    pub fn announce(&mut self, obstacle: Option<&Obstacle>) -> Result<()> {
        if self.waiting_for.as_ref() == obstacle {
            return Ok(());
        }
        self.waiting_for = obstacle.cloned();
        if let Some(obstacle) = obstacle {
            (self.on_wait)(&obstacle.to_string());
        }
        let status = obstacle.map(|obstacle| format!("Waiting: {obstacle}.")).unwrap_or_default();
        unless_blocked(self.page.call::<()>("status", status)).map(drop)
    }

    /// Does the one thing that may remove an obstacle. It never accepts consent, and never touches an advert.
    pub fn clear_the_way(&mut self, obstacle: &Obstacle, licence: Licence) -> Result<()> {
        let is_due = self.last_remedy.is_none_or(|last| last.elapsed() > REMEDY_PAUSE);
        if !is_due || *obstacle == Obstacle::Unsteady || licence == Licence::Watch && self.has_read {
            return Ok(());
        }
        self.last_remedy = Some(Instant::now());
        self.remedies += 1;
        let remedy = match obstacle {
            Obstacle::Hidden if licence == Licence::Type => self.page.bring_forward(),
            Obstacle::Hidden | Obstacle::Busy | Obstacle::Dialog(_) | Obstacle::Won | Obstacle::Lost => Ok(()),
            _ => self.uncover(obstacle, licence),
        };
        unless_blocked(remedy).map(drop)
    }

    fn uncover(&mut self, obstacle: &Obstacle, licence: Licence) -> Result<()> {
        let page = &*self.page;
        if page.operate(Control::Consent)? || licence == Licence::Type && page.operate(Control::Resume)? {
            return Ok(());
        }
        let sight = page.look(false, false)?;
        match sight.board {
            Some(board) if !board.is_within(sight.viewport) && self.remedies <= 3 => page.call("reveal", ()),
            Some(board) if *obstacle != Obstacle::Paused && self.remedies <= 5 && page.call("hasTip", ())? => {
                page.click(first_cell().part_of(board).centre())
            }
            // A bar along the window's bottom that we may not close.
            Some(_) if *obstacle == Obstacle::Covered && self.remedies == 6 => page.call("raise", ()),
            _ if sight.site.is_none() && (sight.board.is_none() || !self.has_read) => {
                page.call("explore", self.remedies - 1)
            }
            _ => Ok(()),
        }
    }
}

/// As shares of the board. A fresh game has it selected, so a click there changes nothing.
fn first_cell() -> Area {
    crate::vision::Lattice::even(0.0, 0.0, 1.0, 1.0).cell_bounds(Cell::from_index(0)).into()
}
