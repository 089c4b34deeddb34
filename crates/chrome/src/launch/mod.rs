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

use std::path::Path;
use std::sync::Arc;

use crate::error::{OpenError, Setup};
use attached::Attached;
use link::Link;
pub use link::Target;
pub use options::{Options, Pages};
pub use places::find_chrome;
use started::Started;
use waiter::Waiter;

/// A Chrome that we can send commands to. Dropping it ends the driver, or a headless Chrome that we started. A window
/// is left to the person.
pub struct Browser {
    pub(crate) link: Box<dyn Link>,
    pub(crate) waiter: Arc<Waiter>,
}

impl Browser {
    pub fn open(options: &Options) -> Result<Self, OpenError> {
        let waiter = Arc::new(Waiter::new().map_err(Setup::System)?);
        let link: Box<dyn Link> = match &options.attach {
            Some(address) => Box::new(Attached::open(address, options, &waiter)?),
            None => Box::new(Started::open(options, &waiter)?),
        };
        Ok(Self { link, waiter })
    }

    /// What the browser calls itself, like `Chrome/156.0.8078.159`.
    pub fn version(&self) -> &str {
        self.link.version()
    }

    /// The driver's program. Only a browser that we are attached to has one.
    pub fn driver(&self) -> Option<&Path> {
        self.link.driver()
    }
}
