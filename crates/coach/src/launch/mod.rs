//! A browser, for as long as a job lasts.
//!
//! A Chrome that we have `started` is reached through a pair of pipes, so it has no port that another user of the
//! machine could connect to. One that we are `attached` to has a port that the person opened, and is reached through
//! WebDriver. Both are a `Link`.

mod attached;
mod link;
mod options;
mod places;
mod process;
mod started;
mod waiter;

use std::sync::Arc;

use super::Result;
use super::error::Setup;
use attached::Attached;
use link::Link;
pub(super) use link::Target;
pub use options::{Options, Pages};
pub use places::find_chrome;
use started::Started;
use waiter::Waiter;

pub const INSTALL_CHROME: &str = match (cfg!(target_os = "macos"), cfg!(windows)) {
    (true, _) => "run `brew install --cask google-chrome`",
    (_, true) => "run `winget install Google.Chrome`",
    _ => "install it (on Debian: `sudo apt install chromium`)",
};

/// Dropping it ends a driver, and a headless Chrome that we started. A window is left to the person.
pub struct Session {
    pub link: Box<dyn Link>,
    pub(super) waiter: Arc<Waiter>,
}

impl Session {
    pub fn open(options: &Options) -> Result<Self> {
        let waiter = Arc::new(Waiter::new().map_err(Setup::System)?);
        let link: Box<dyn Link> = match &options.attach {
            Some(address) => Box::new(Attached::open(address, options, &waiter)?),
            None => Box::new(Started::open(options, &waiter)?),
        };
        Ok(Self { link, waiter })
    }
}
