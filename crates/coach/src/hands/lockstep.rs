//! The page and we take turns. Every input that selects or writes goes through here, and the next is sent only when the last has shown its
//! effect or its deadline has passed. With one input on its way at most, none can overtake another.

use std::time::{Duration, Instant};

use super::expectation::Expectation;
use super::timing::Timing;
use crate::error::unless_blocked;
use crate::eyes::{Eyes, Observation, Purpose, Victory};
use crate::tab::{Input, Look, Tab};
use crate::{Error, Obstacle, Result};
use board::Cell;

/// A board that is not as expected for longer than this is not merely animating.
const ANIMATION: Duration = Duration::from_millis(700);
/// No more than this of one look counts towards a deadline. A page that was frozen has not had its chance to act.
const LONGEST_LOOK: Duration = Duration::from_millis(400);
/// The person's own last input is given this long to show.
const PERSON_DEADLINE_MS: f32 = 1000.0;

/// Why there is no more to type, whatever is left.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    Won,
    /// The page hid or replaced the board at our last digit, with no words that we know.
    BoardGone,
}

pub struct Lockstep<'a, 'e> {
    pub eyes: &'a mut Eyes<'e>,
    pub timing: &'a mut Timing,
    pub expected: Expectation<'a>,
    /// The latest observation that met the expectation.
    pub seen: Observation,
    pub ending: Option<Ending>,
    /// The cell for which a digit has been sent, until it is known whether that arrived.
    pub in_doubt: Option<Cell>,
    /// Set while the next input rests on what the person could change unseen, such as an armed digit or notes mode.
    /// It holds how many inputs they had made, and after another nothing is sent.
    pub undisturbed_since: Option<u32>,
    /// How many inputs the person had made when we began.
    pub(super) person_inputs: u32,
    pub(super) victory: &'a Victory,
    /// How long to wait for a board that has been covered.
    pub(super) patience: Duration,
    unexpected_since: Option<Instant>,
}

impl<'a, 'e> Lockstep<'a, 'e> {
    pub fn new(
        eyes: &'a mut Eyes<'e>,
        timing: &'a mut Timing,
        victory: &'a Victory,
        expected: Expectation<'a>,
        patience: Duration,
    ) -> Result<Self> {
        timing.settle(eyes.tab)?;
        let seen =
            eyes.wait_for(Purpose::Type, patience, |eyes| eyes.observe(Look { typing: true, ..Look::default() }))?;
        let (ending, in_doubt, unexpected_since, person_inputs) = (None, None, None, seen.state.person_inputs);
        Ok(Self {
            eyes,
            timing,
            expected,
            seen,
            ending,
            in_doubt,
            undisturbed_since: None,
            person_inputs,
            victory,
            patience,
            unexpected_since,
        })
    }

    pub fn tab(&self) -> &'e dyn Tab {
        self.eyes.tab
    }

    /// Sends an input, and asks `has_effect` until it says yes or the deadline passes. Tells which.
    pub fn send(&mut self, input: Input, has_effect: impl FnMut(&mut Self) -> Result<bool>) -> Result<bool> {
        let tab = self.tab();
        self.timing.settle(tab)?;
        self.send_unwatched(input)?;
        self.timing.settled_at = Some(tab.now() + self.deadline());
        self.watch(has_effect)
    }

    /// The same, for an input of a series that must not be left halfway. Ctrl-C is heeded once the series is over.
    pub fn send_despite_signals(
        &mut self,
        input: Input,
        mut has_effect: impl FnMut(&mut Self) -> Result<bool>,
    ) -> Result<bool> {
        let (mut result, give_up_at) = (self.send(input, &mut has_effect), self.tab().now() + self.deadline());
        while matches!(result, Err(Error::Interrupted)) && self.tab().now() < give_up_at {
            result = self.watch(&mut has_effect);
        }
        result
    }

    /// Waits in that way for the effect of an input that has been sent already.
    pub fn watch(&mut self, mut has_effect: impl FnMut(&mut Self) -> Result<bool>) -> Result<bool> {
        let (tab, deadline, mut waited) = (self.tab(), self.deadline(), Duration::ZERO);
        let has_acted = loop {
            let (start, is_last_look) = (tab.now(), waited > deadline);
            let has_acted = has_effect(self)? || self.ending.is_some();
            if has_acted || is_last_look {
                break has_acted;
            }
            tab.sleep((waited / 8).min(LONGEST_LOOK / 4))?;
            waited += tab.since(start).min(LONGEST_LOOK);
        };
        self.timing.settled_at = None;
        match has_acted {
            true => self.timing.slowest = self.timing.slowest.max(waited),
            false => self.timing.misses += 1,
        }
        Ok(has_acted)
    }

    /// Sends an input that can do no harm however late it acts, or whose effect cannot be seen on this page.
    pub fn send_unwatched(&self, input: Input) -> Result<()> {
        if self.undisturbed_since.is_some_and(|inputs| inputs != self.seen.state.person_inputs) {
            return Err(Error::Disturbed);
        }
        // An input that opens a dialog has arrived, though the browser reports the dialog in place of that.
        match self.tab().send(input) {
            Err(Error::Blocked(Obstacle::Dialog(_) | Obstacle::Busy)) => Ok(()),
            sent => sent,
        }
    }

    /// Takes one look, with the guard up, and tells whether the board is as expected.
    pub fn peek(&mut self) -> Result<bool> {
        let look = self.guarded_look();
        let seen = match self.eyes.observe(look) {
            Err(Error::Blocked(obstacle @ (Obstacle::Dialog(_) | Obstacle::Lost))) => return Err(obstacle.into()),
            observed => unless_blocked(observed)?.ok(),
        };
        let Some(seen) = seen.filter(|seen| !is_in_use(seen) && self.expected.is_met(seen)) else { return Ok(false) };
        self.accept(seen);
        Ok(true)
    }

    /// The same, but a board that has been unexpected for too long is waited for, or stops the typing.
    pub fn observe(&mut self) -> Result<bool> {
        match unless_blocked(self.peek())? {
            Ok(true) => return Ok(true),
            Err(Obstacle::Dialog(words)) if !self.may_be_full() && self.timing.settled_at.is_some() => {
                return self.tab().send(Input::Dismiss).and(Err(Error::Answered(words)));
            }
            _ => {}
        }
        if self.has_won()? {
            return Ok(false);
        }
        let since = *self.unexpected_since.get_or_insert(self.eyes.tab.now());
        if self.tab().since(since) > ANIMATION {
            self.recover()?;
            self.unexpected_since = None;
        }
        Ok(false)
    }

    /// Takes one look at a board that may be partly hidden, and tells whether the target shows its right digit.
    pub fn peek_at_target(&mut self) -> Result<bool> {
        let seen = unless_blocked(self.eyes.observe(self.guarded_look()))?.ok();
        let solution = self.expected.puzzle.solution();
        let shows_digit =
            |seen: &Observation| self.expected.target.is_some_and(|cell| seen[cell].reading.digit == solution[cell]);
        Ok(seen.filter(shows_digit).map(|seen| self.seen = seen).is_some())
    }

    /// Ends the typing if the page says that the game is won.
    pub fn has_won(&mut self) -> Result<bool> {
        if self.eyes.shows_win() || self.may_be_full() && self.victory.is_ours(self.tab())? {
            self.ending = Some(Ending::Won);
        }
        Ok(self.ending.is_some())
    }

    /// Fails if Escape or Ctrl-C has been pressed. Asked between inputs, so that none is left on its way.
    pub fn check_for_stop(&self) -> Result<()> {
        if self.seen.state.escaped { Err(Error::Escape) } else { self.tab().sleep(Duration::ZERO) }
    }

    /// From now on an input fails with `Disturbed` if one of the person's has reached the page.
    pub fn require_undisturbed(&mut self) {
        self.undisturbed_since = Some(self.seen.state.person_inputs);
    }

    /// Observes until the board is as expected.
    pub fn await_board(&mut self) -> Result<()> {
        while self.ending.is_none() && !self.observe()? {}
        Ok(())
    }

    /// The guard outlasts any input that is sent after this look.
    pub fn guarded_look(&self) -> Look {
        Look { canvas: false, typing: true, guard_ms: (self.deadline() + ANIMATION).as_millis() as u64 }
    }

    /// Whether the digit that fills the board has been sent.
    pub(super) fn may_be_full(&self) -> bool {
        let solution = self.expected.puzzle.solution();
        Cell::all().all(|cell| Some(cell) == self.in_doubt || self.expected.digits[cell] == solution[cell])
    }

    fn deadline(&self) -> Duration {
        self.timing.deadline(self.seen.state.is_forgiving())
    }

    fn accept(&mut self, seen: Observation) {
        self.expected.follow(&seen);
        (self.seen, self.unexpected_since) = (seen, None);
    }
}

/// Whether an input of the person's may still be on its way.
pub(super) fn is_in_use(seen: &Observation) -> bool {
    seen.state.person_idle_ms.is_some_and(|idle| idle < PERSON_DEADLINE_MS)
}
