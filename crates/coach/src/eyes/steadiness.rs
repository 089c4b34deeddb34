//! The one rule for when what we see can be believed.

use std::time::Duration;

use crate::moment::Moment;

/// Something is steady once it has looked the same in pictures this far apart. An animation changes sooner.
pub const STEADY: Duration = Duration::from_millis(100);

/// What was seen last, and since when.
pub struct Steadiness<T>(Option<(T, Moment)>);

impl<T: PartialEq> Steadiness<T> {
    /// Takes note of what is seen now, and tells whether that is steady.
    pub fn confirms(&mut self, seen: T, now: Moment) -> bool {
        match &self.0 {
            Some((earlier, since)) if *earlier == seen => now - *since >= STEADY,
            _ => {
                self.0 = Some((seen, now));
                false
            }
        }
    }

    /// The earliest time at which what was seen last can count as steady.
    pub fn due(&self) -> Option<Moment> {
        self.0.as_ref().map(|(_, since)| *since + STEADY)
    }

    pub fn forget(&mut self) {
        self.0 = None;
    }
}

impl<T> Default for Steadiness<T> {
    fn default() -> Self {
        Self(None)
    }
}
