//! The time of day, on a desktop and in a browser alike.

use std::time::Duration;

use web_time::{SystemTime, UNIX_EPOCH};

/// The time since the Unix epoch.
pub(crate) fn now() -> Duration {
    SystemTime::now().duration_since(UNIX_EPOCH).unwrap_or_default()
}
