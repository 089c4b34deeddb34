//! Waiting out a board that is covered, and judging one that has changed.

use std::time::Duration;

use super::lockstep::is_in_use;
use super::{Ending, Lockstep};
use crate::eyes::{Purpose, Steadiness};
use crate::tab::Look;
use crate::{Error, Obstacle, Result};
use board::Cell;

/// How long a board that vanished at the last digit is waited for, on a page that has lost no input.
const WAIT_AFTER_LAST_DIGIT: Duration = Duration::from_secs(3);

impl Lockstep<'_, '_> {
    /// Waits until the board is as expected again, or has steadily changed. The guard lapses meanwhile, so that the
    /// person can close what covers it.
    pub(super) fn recover(&mut self) -> Result<()> {
        let may_be_full = self.may_be_full();
        let Self { eyes, expected, victory, person_inputs, .. } = self;
        let may_be_gone = may_be_full && self.seen.state.site.is_none();
        let limit = if may_be_gone && self.timing.lost_digits == 0 { WAIT_AFTER_LAST_DIGIT } else { self.patience };
        let (mut steadiness, mut examined) = (Steadiness::default(), None);
        let outcome = eyes.wait_for(Purpose::Type, limit, |eyes| {
            if eyes.shows_win() || may_be_full && victory.is_ours(eyes.tab)? {
                return Ok(Some(Ending::Won));
            }
            let seen = eyes.observe(Look { typing: true, ..Look::default() })?;
            if is_in_use(&seen) {
                return Err(Obstacle::InUse.into());
            } else if expected.is_met(&seen) {
                return Ok(None);
            }
            // A caret never stops blinking.
            let pixels: Vec<_> =
                Cell::all().filter(|&cell| Some(cell) != seen.focus()).map(|cell| seen[cell].hash).collect();
            if !steadiness.confirms(pixels.clone(), eyes.tab.now()) {
                return Err(Obstacle::Unsteady.into());
            }
            if examined.replace(pixels.clone()) != Some(pixels) && !seen.state.is_overlapped {
                eyes.look_closer()?;
                return Err(Obstacle::Unsteady.into());
            }
            expected.reconcile(&seen, seen.state.person_inputs != *person_inputs).map(|()| None)
        });
        self.ending = match outcome {
            Err(
                Error::TimedOut(_)
                | Error::PuzzleChanged
                | Error::StartedOver
                | Error::Blocked(Obstacle::Refused(_) | Obstacle::Unsure(_)),
            ) if may_be_gone => Some(Ending::BoardGone),
            other => other?,
        };
        Ok(())
    }
}
