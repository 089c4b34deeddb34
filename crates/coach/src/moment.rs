//! Points in time. The transport's clock is the only one, so that a simulated page can run faster than real time.

use std::ops::{Add, Sub};
use std::time::Duration;

/// A reading of the transport's clock: the time since some start that the transport has chosen.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Moment(pub Duration);

impl Add<Duration> for Moment {
    type Output = Self;

    fn add(self, time: Duration) -> Self {
        Self(self.0 + time)
    }
}

impl Sub for Moment {
    type Output = Duration;

    /// The time since an earlier moment. It is zero if that moment is in fact later.
    fn sub(self, earlier: Self) -> Duration {
        self.0.saturating_sub(earlier.0)
    }
}
