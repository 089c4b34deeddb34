//! When to read the board again.

use std::time::{Duration, Instant};

use crate::tab::Stamp;

/// The longest that we wait on the page in one command.
const TICK: Duration = Duration::from_millis(400);
/// The least pause before a board that could not be read is tried again.
const RETRY: Duration = Duration::from_millis(50);
/// The longest such pause.
const HEARTBEAT: Duration = Duration::from_secs(5);
/// The pause before one more look at a board that may still have been changing.
const RECHECK: Duration = Duration::from_millis(500);

#[derive(Default)]
pub struct Schedule {
    /// The page's stamp when it was last read.
    stamp: Option<Stamp>,
    /// When to read it again even if that stays, and why.
    next_look: Option<(Instant, Reason)>,
    /// Since when the board has been unreadable.
    trouble: Option<Instant>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Reason {
    Confirm,
    Recheck,
    Retry,
}

impl Schedule {
    pub fn time_to_wait(&self) -> Duration {
        let until_look = self.next_look.map_or(TICK, |(time, _)| time.saturating_duration_since(Instant::now()));
        if self.stamp.is_none() { Duration::ZERO } else { until_look.min(TICK) }
    }

    /// The stamp whose change ends a wait. A restless page with no board would have us search it without a pause.
    pub fn stamp_to_watch(&self, has_board: bool) -> Option<&Stamp> {
        self.stamp.as_ref().filter(|_| has_board || self.trouble.is_none_or(|since| since.elapsed() < HEARTBEAT))
    }

    pub fn is_due(&self, stamp: &Stamp) -> bool {
        self.stamp.as_ref() != Some(stamp) || self.next_look.is_some_and(|(time, _)| time <= Instant::now())
    }

    /// Whether the last reading can stand for the board as it is now.
    pub fn is_board_current(&self) -> bool {
        self.trouble.is_none() && self.next_look.is_none_or(|(_, reason)| reason == Reason::Recheck)
    }

    /// Tells whether this look is only that one more look.
    pub fn begin_look(&mut self, stamp: Stamp) -> bool {
        let is_same = self.stamp.replace(stamp.clone()) == Some(stamp);
        self.next_look.take().is_some_and(|(_, reason)| reason == Reason::Recheck) && is_same
    }

    /// We have changed the board ourselves.
    pub fn look_now(&mut self) {
        self.stamp = None;
    }

    pub fn confirm_at(&mut self, time: Instant) {
        self.next_look = Some((time.max(Instant::now() + RETRY / 5), Reason::Confirm));
    }

    pub fn recheck_soon(&mut self) {
        self.next_look = Some((Instant::now() + RECHECK, Reason::Recheck));
    }

    /// Looks again ever more rarely, and tells how long the trouble has lasted.
    pub fn note_trouble(&mut self, has_had_board: bool) -> Duration {
        let lasted = self.trouble.get_or_insert_with(Instant::now).elapsed();
        let longest = if has_had_board || lasted > 2 * HEARTBEAT { HEARTBEAT } else { TICK };
        self.next_look = Some((Instant::now() + (lasted / 2).clamp(RETRY, longest), Reason::Retry));
        lasted
    }

    /// The board has been read. Tells whether it had been unreadable.
    pub fn end_trouble(&mut self) -> bool {
        self.next_look = None;
        self.trouble.take().is_some()
    }
}
