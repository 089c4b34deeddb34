//! Sending inputs to the page, one at a time.
//!
//! Every input that selects or writes goes through here. The next one is sent only when the last has shown its effect,
//! or its deadline has passed. With at most one input on its way, none can overtake another.

use std::time::Duration;

use super::expectation::Expectation;
use super::timing::Timing;
use crate::area::{Area, Spot};
use crate::error::{Error, Obstacle, Result, unless_blocked};
use crate::eyes::{Eyes, Observation, Purpose, Settling, Victory};
use crate::moment::Moment;
use crate::tab::{Adjustment, Input, Look, Tab};
use board::{Cell, Digit};

/// If the board differs from what we expect for longer than this, the cause is not an animation.
const ANIMATION: Duration = Duration::from_millis(700);
/// One look counts towards a deadline for at most this long. A page that was frozen during the look has had no chance
/// to act.
const LONGEST_LOOK: Duration = Duration::from_millis(400);
/// The person's own last input is given this long to show.
const PERSON_DEADLINE_MS: f32 = 1000.0;
/// How long we wait for a board that vanished at the last digit, on a page that has lost no input.
const WAIT_AFTER_LAST_DIGIT: Duration = Duration::from_secs(3);

/// Why there is nothing more to type, even if edits are left.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    Won,
    /// The page hid or replaced the board at our last digit, and showed no praise that we know.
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
    /// This is set while our next input depends on something that the person could change unseen, such as an armed
    /// digit or notes mode. It holds the number of inputs that they had made. If they make another, we send nothing
    /// more.
    pub undisturbed_since: Option<u32>,
    /// How many inputs the person had made when we began.
    person_inputs: u32,
    victory: &'a Victory,
    /// How long to wait for a board that has been covered.
    pub patience: Duration,
    unexpected_since: Option<Moment>,
}

impl<'a, 'e> Lockstep<'a, 'e> {
    pub async fn begin(
        eyes: &'a mut Eyes<'e>,
        timing: &'a mut Timing,
        victory: &'a Victory,
        expected: Expectation<'a>,
        patience: Duration,
    ) -> Result<Self> {
        timing.settle(eyes.tab).await?;
        let seen = eyes
            .wait_for(Purpose::Type, patience, async |eyes| {
                eyes.tracker.observe_puzzle(expected.digits.side(), Look { typing: true, ..Look::default() }).await
            })
            .await?;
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

    /// Sends an input, and asks `has_effect` until it says yes or the deadline passes. It tells whether the input had
    /// its effect.
    pub async fn send(&mut self, input: Input, has_effect: impl AsyncFnMut(&mut Self) -> Result<bool>) -> Result<bool> {
        let tab = self.tab();
        self.timing.settle(tab).await?;
        self.send_unwatched(input).await?;
        self.timing.settled_at = Some(tab.now() + self.deadline());
        self.watch(has_effect).await
    }

    /// Like `send`, for an input in a series that must not be left halfway. Ctrl-C is heeded once the series is over.
    pub async fn send_despite_signals(
        &mut self,
        input: Input,
        mut has_effect: impl AsyncFnMut(&mut Self) -> Result<bool>,
    ) -> Result<bool> {
        let (mut result, give_up_at) = (self.send(input, &mut has_effect).await, self.tab().now() + self.deadline());
        while matches!(result, Err(Error::Interrupted)) && self.tab().now() < give_up_at {
            result = self.watch(&mut has_effect).await;
        }
        result
    }

    /// Asks `has_effect` about an input that has already been sent, until it says yes or the deadline passes.
    pub async fn watch(&mut self, mut has_effect: impl AsyncFnMut(&mut Self) -> Result<bool>) -> Result<bool> {
        let (tab, deadline, mut waited) = (self.tab(), self.deadline(), Duration::ZERO);
        let has_acted = loop {
            let (start, is_last_look) = (tab.now(), waited > deadline);
            let has_acted = has_effect(self).await? || self.ending.is_some();
            if has_acted || is_last_look {
                break has_acted;
            }
            tab.sleep((waited / 8).min(LONGEST_LOOK / 4)).await?;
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
    pub async fn send_unwatched(&self, input: Input) -> Result<()> {
        if self.undisturbed_since.is_some_and(|inputs| inputs != self.seen.state.person_inputs) {
            return Err(Error::Disturbed);
        }
        // If an input opens a dialog, the browser reports the dialog as an error. The input has still arrived.
        match self.tab().send(input).await {
            Err(Error::Blocked(Obstacle::Dialog(_) | Obstacle::Busy)) => Ok(()),
            sent => sent,
        }
    }

    /// Takes one look, with the guard up, and tells whether the board is as expected.
    pub async fn peek(&mut self) -> Result<bool> {
        let look = self.guarded_look();
        let seen = match self.eyes.tracker.observe_puzzle(self.expected.digits.side(), look).await {
            Err(Error::Blocked(obstacle @ (Obstacle::Dialog(_) | Obstacle::Lost))) => return Err(obstacle.into()),
            observed => unless_blocked(observed)?.ok(),
        };
        let Some(seen) = seen.filter(|seen| !is_in_use(seen) && self.expected.is_met(seen)) else { return Ok(false) };
        self.accept(seen);
        Ok(true)
    }

    /// Like `peek`. But if the board has been unexpected for too long, this waits for it to come back, or stops the
    /// typing.
    pub async fn observe(&mut self) -> Result<bool> {
        match unless_blocked(self.peek().await)? {
            Ok(true) => return Ok(true),
            Err(Obstacle::Dialog(words)) if !self.may_be_full() && self.timing.settled_at.is_some() => {
                return self.tab().send(Input::Dismiss).await.and(Err(Error::Answered(words)));
            }
            _ => {}
        }
        if self.has_won().await? {
            return Ok(false);
        }
        let since = *self.unexpected_since.get_or_insert(self.eyes.tab.now());
        if self.tab().since(since) > ANIMATION {
            self.recover().await?;
            self.unexpected_since = None;
        }
        Ok(false)
    }

    /// Takes one look at a board that may be partly hidden, and tells whether the target shows its right digit, if only
    /// as a note.
    pub async fn peek_at_target(&mut self) -> Result<bool> {
        let look = self.guarded_look();
        let seen = unless_blocked(self.eyes.tracker.observe_puzzle(self.expected.digits.side(), look).await)?.ok();
        let solution = self.expected.puzzle.solution();
        let shows_digit = |seen: &Observation| {
            self.expected.target.and_then(|cell| Some((seen[cell].reading, solution[cell]?))).is_some_and(
                |(shown, digit)| shown.digit == Some(digit) || shown.digit.is_none() && shown.notes.contains(digit),
            )
        };
        Ok(seen.filter(shows_digit).map(|seen| self.seen = seen).is_some())
    }

    /// Ends the typing if the page says that the game is won.
    pub async fn has_won(&mut self) -> Result<bool> {
        if self.eyes.tracker.shows_win() || self.may_be_full() && self.victory.is_ours(self.tab()).await? {
            self.ending = Some(Ending::Won);
        }
        Ok(self.ending.is_some())
    }

    /// Fails if Escape or Ctrl-C has been pressed. We ask this only between inputs, so that none is left on its way.
    pub async fn check_for_stop(&self) -> Result<()> {
        if self.seen.state.escaped { Err(Error::Escape) } else { self.tab().sleep(Duration::ZERO).await }
    }

    /// Whether we may rely on clicks whose effect cannot be seen. A mistake must cost nothing, and our clicks must be
    /// real, since a page may ignore every imitated one.
    pub fn may_go_blind(&self) -> bool {
        self.seen.state.is_forgiving() && !self.seen.state.clicks_are_blocked && !self.tab().imitates_input()
    }

    /// From now on an input fails with `Disturbed` if one of the person's has reached the page.
    pub fn require_undisturbed(&mut self) {
        self.undisturbed_since = Some(self.seen.state.person_inputs);
    }

    /// Observes until the board is as expected.
    pub async fn await_board(&mut self) -> Result<()> {
        while self.ending.is_none() && !self.observe().await? {}
        Ok(())
    }

    /// A look that raises the guard for long enough to outlast any input that we send after it.
    pub fn guarded_look(&self) -> Look {
        Look { canvas: false, typing: true, guard_ms: (self.deadline() + ANIMATION).as_millis() as u64 }
    }

    /// Scrolls a cell into view, if it is not, and observes the board there.
    pub async fn reveal(&mut self, cell: Cell) -> Result<()> {
        if !self.seen.area(cell).is_within(self.seen.state.viewport) {
            self.scroll_to(cell).await?;
            self.await_board().await?;
        }
        Ok(())
    }

    /// Scrolls the whole board into view if it fits, and otherwise only as far as this cell needs.
    pub async fn scroll_to(&self, cell: Cell) -> Result<()> {
        let part = if self.seen.state.is_oversize() { self.seen.layout.area_of(cell) } else { Area::WHOLE };
        unless_blocked(self.tab().adjust(Adjustment::Reveal(part)).await).map(drop)
    }

    /// Scrolls a cell into view, and gives a click on it that misses any button which overlaps it.
    pub async fn aim_at(&mut self, cell: Cell) -> Result<Input> {
        self.reveal(cell).await?;
        let (area, obstructions) = (self.seen.area(cell), &self.seen.state.obstructions);
        // On an unknown page, the small digits in an open cell may be keys.
        let is_open = self.expected.digits[cell].is_none();
        let may_have_keys = self.seen.state.site.is_none() && is_open && !self.seen[cell].reading.is_blank();
        let usual = [(0.5, 0.5), (0.2, 0.2), (0.8, 0.2), (0.2, 0.8), (0.8, 0.8)].map(|(x, y)| area.at(x, y));
        let mut spots = may_have_keys.then(|| self.place_of_right_digit(cell)).into_iter().chain(usual);
        let spot = spots.find(|&spot| obstructions.iter().all(|other| !other.contains(spot))).unwrap_or(area.centre());
        self.approach(spot).await
    }

    /// Where a cell's right digit stands if the cell shows all digits in rows: of two on a 4×4 board, and else of three.
    pub fn place_of_right_digit(&self, cell: Cell) -> Spot {
        let index = self.expected.puzzle.solution()[cell].map_or(0, Digit::index);
        let share = |third: usize| 0.2 + 0.3 * third as f32;
        let (across, down) = match self.expected.digits.side().get() {
            4 => (0.25 + 0.5 * (index % 2) as f32, 0.25 + 0.5 * (index / 2) as f32),
            // This is in the second row of digits, whether or not an empty third row is left below it.
            5 | 6 if index >= 3 => (share(index % 3), 0.58),
            _ => (share(index % 3), share(index / 3)),
        };
        self.seen.area(cell).at(across, down)
    }

    /// Gives the click on a spot. It moves the pointer there first on a canvas, where a game may take the position from
    /// the last move.
    pub async fn approach(&self, spot: Spot) -> Result<Input> {
        if self.seen.state.site.is_none() && self.seen.state.is_drawn {
            self.send_unwatched(Input::Hover(spot)).await?;
        }
        Ok(Input::Click(spot))
    }

    /// Takes the pointer off the board, where a cell may light up without being selected.
    pub async fn park_pointer(&self) -> Result<()> {
        let (board, view) = (self.seen.board(), self.seen.state.viewport);
        // A page may follow an imitated pointer and still not believe that it has left. The light then stays on a given.
        let given = (self.expected.puzzle.harmless_cells() & self.seen.current).first();
        if let Some(given) = given.filter(|_| self.tab().imitates_input()) {
            self.send_unwatched(Input::Hover(self.seen.area(given).centre())).await?;
        }
        let x =
            if board.left > 4.0 { board.left - 3.0 } else { (board.left + board.width + 3.0).min(view.width - 1.0) };
        self.send_unwatched(Input::Hover(Spot { x, y: board.overlap(view).centre().y })).await
    }

    /// Waits until the board is as expected again, or has steadily changed. The guard lapses meanwhile, so that the
    /// person can close what covers it.
    async fn recover(&mut self) -> Result<()> {
        let may_be_full = self.may_be_full();
        let Self { eyes, expected, victory, person_inputs, .. } = self;
        let may_be_gone = may_be_full && self.seen.state.site.is_none();
        let limit = if may_be_gone && self.timing.lost_digits == 0 { WAIT_AFTER_LAST_DIGIT } else { self.patience };
        let (mut settling, mut examined) = (Settling::default(), None);
        let outcome = eyes
            .wait_for(Purpose::Type, limit, async |eyes| {
                if eyes.tracker.shows_win() || may_be_full && victory.is_ours(eyes.tab).await? {
                    return Ok(Some(Ending::Won));
                }
                let seen = eyes
                    .tracker
                    .observe_puzzle(expected.digits.side(), Look { typing: true, ..Look::default() })
                    .await?;
                if is_in_use(&seen) {
                    return Err(Obstacle::InUse.into());
                } else if expected.is_met(&seen) {
                    return Ok(None);
                }
                let digits: Vec<_> = expected.digits.cells().iter().map(|cell| seen[cell].reading.digit).collect();
                if !settling.confirms(digits.clone(), seen.hash(), eyes.tab.now()) {
                    return Err(Obstacle::Unsteady.into());
                }
                if examined.replace(digits.clone()) != Some(digits) && !seen.state.is_obstructed {
                    eyes.look_closer().await?;
                    return Err(Obstacle::Unsteady.into());
                }
                expected.reconcile(&seen, seen.state.person_inputs != *person_inputs).map(|()| None)
            })
            .await;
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

    /// Whether the digit that fills the board has been sent.
    fn may_be_full(&self) -> bool {
        let solution = self.expected.puzzle.solution();
        solution.cells().iter().all(|cell| Some(cell) == self.in_doubt || self.expected.digits[cell] == solution[cell])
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
fn is_in_use(seen: &Observation) -> bool {
    seen.state.person_idle_ms.is_some_and(|idle| idle < PERSON_DEADLINE_MS)
}
