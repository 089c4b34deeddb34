//! Time spent at the board.

use serde::{Deserialize, Serialize};

/// A longer gap between two actions means that the page or the server was gone, so that time is not counted.
const LONGEST_GAP_MS: u64 = 15_000;

/// Adds up the time between the player's actions and ticks. If two pages show one game, the time is counted once.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Clock {
    pub elapsed_ms: u64,
    pub paused: bool,
    /// The Unix time of the last action or tick, while the clock runs.
    seen_ms: Option<u64>,
}

impl Clock {
    /// A clock at the same time, which starts when it is next run.
    pub fn stopped(self) -> Self {
        Self { elapsed_ms: self.elapsed_ms, ..Self::default() }
    }

    /// Counts the time up to now, and stops.
    pub fn stop(&mut self, now_ms: u64) {
        let gap = self.seen_ms.take().and_then(|seen| now_ms.checked_sub(seen));
        self.elapsed_ms = self.elapsed_ms.saturating_add(gap.filter(|&gap| gap <= LONGEST_GAP_MS).unwrap_or(0));
    }

    /// Counts the time up to now, and runs on unless it is paused.
    pub fn run(&mut self, now_ms: u64) {
        self.stop(now_ms);
        self.seen_ms = (!self.paused).then_some(now_ms);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_time_at_the_board_counts() {
        let mut clock = Clock::default();
        clock.run(1_000);
        clock.run(4_000);
        clock.run(900_000);
        clock.stop(902_000);
        clock.run(905_000);
        assert_eq!(clock.elapsed_ms, 5_000, "neither a long silence nor a stop is counted");

        clock.paused = true;
        clock.run(906_000);
        clock.run(909_000);
        assert_eq!(clock.elapsed_ms, 6_000, "a pause is not counted");
    }

    #[test]
    fn a_system_clock_that_is_set_back_takes_nothing_away() {
        let mut clock = Clock::default();
        for now in [10_000, 12_000, 3_000, 4_000] {
            clock.run(now);
        }
        assert_eq!(clock.elapsed_ms, 3_000);
    }
}
