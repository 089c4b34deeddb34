//! How long a page is given to act on an input. A lost input and a late one look the same until that time has passed.

use std::time::Duration;

use crate::error::Result;
use crate::moment::Moment;
use crate::tab::Tab;

/// An input can do no harm if the page acts on it within this time, or never acts on it.
pub const SHORTEST_DEADLINE: Duration = Duration::from_millis(2500);
const LONGEST_DEADLINE: Duration = Duration::from_secs(15);
/// Some pages ignore a key that follows the last one too soon. The first two lost digits each add this much to the
/// pause between digits.
const PAUSE_STEP: Duration = Duration::from_millis(250);

/// What we have learnt of a page's speed.
#[derive(Default)]
pub struct Timing {
    /// The longest that an effect has taken to show.
    pub slowest: Duration,
    /// How many inputs have had no effect, and how many of those were to write a digit.
    pub misses: u32,
    pub lost_digits: u32,
    /// If an error has made us stop watching an input, this is the time after which that input can no longer act.
    pub settled_at: Option<Moment>,
    pub last_write: Option<Moment>,
}

impl Timing {
    /// How long the page has to act on an input. If mistakes count and the page has never lost an input, a silent input
    /// is more likely late than lost, so it gets twice the time.
    pub fn deadline(&self, is_forgiving: bool) -> Duration {
        let usual = (3 * self.slowest).clamp(SHORTEST_DEADLINE, LONGEST_DEADLINE);
        if self.misses == 0 && !is_forgiving { 2 * usual } else { usual }
    }

    /// Waits until no earlier input can still act.
    pub async fn settle(&mut self, tab: &dyn Tab) -> Result<()> {
        if let Some(time) = self.settled_at {
            tab.sleep(time - tab.now()).await?;
        }
        self.settled_at = None;
        Ok(())
    }

    pub fn pause_between_digits(&self) -> Duration {
        PAUSE_STEP * self.lost_digits.min(2)
    }
}
