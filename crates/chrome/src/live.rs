//! Reading and playing a live page from a program.
//!
//! ```no_run
//! # mod sudoku_pilot { pub use ::chrome::live; }
//! use sudoku_pilot::live::{Options, Page};
//!
//! let page = Page::open("https://sudoku.com/easy/", &Options::default())?;
//! println!("{}", page.read()?.digits());
//! page.finish()?;
//! # Ok::<(), sudoku_pilot::live::Error>(())
//! ```
//!
//! The calls block, so do not make them on an async runtime's threads. Once a page has been opened, Ctrl-C and SIGTERM
//! no longer end the program. They make the running call fail instead, so that the page is left tidy.

use std::time::Duration;

use pollster::block_on;

use crate::config::load_sites;
use crate::launch::{self, Browser};
use crate::tab::{ChromeTab, Destination};
use board::{CellSet, Position, Side};
use coach::autosolve::{Autosolve, Finish, read_position};

/// Which Chrome to use, and how.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Options {
    /// The `HOST:PORT` of a Chrome that runs with a debugging port. Without it, a Chrome is started.
    pub attach: Option<String>,
    /// Whether a Chrome that is started runs without a window.
    pub headless: bool,
    /// More flags for a Chrome that is started.
    pub chrome_args: Vec<String>,
    /// How long a call waits for a readable board.
    pub timeout: Duration,
}

impl Default for Options {
    fn default() -> Self {
        Self { attach: None, headless: false, chrome_args: Vec::new(), timeout: Duration::from_secs(120) }
    }
}

/// Why a call stopped, and what to do about it where that is known.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct Error(String);

impl Error {
    fn of(cause: impl ToString) -> Self {
        Self(cause.to_string())
    }
}

/// A tab with a Sudoku in it. A Chrome with a window stays open when this is dropped.
pub struct Page {
    tab: ChromeTab,
    timeout: Duration,
}

impl Page {
    /// Opens an address.
    pub fn open(url: &str, options: &Options) -> Result<Self, Error> {
        Self::at(&Destination::Address { url: url.into(), level: None }, options)
    }

    /// Opens the built-in practice page.
    pub fn practice(options: &Options) -> Result<Self, Error> {
        Self::at(&Destination::Practice { level: None }, options)
    }

    /// Takes the last used tab of the Chrome to [attach](Options::attach) to, as it stands.
    pub fn current(options: &Options) -> Result<Self, Error> {
        options
            .attach
            .as_ref()
            .ok_or_else(|| Error("there is no Chrome to attach to: name one in the options".into()))?;
        Self::at(&Destination::Usual { level: None, attached: true }, options)
    }

    fn at(destination: &Destination, options: &Options) -> Result<Self, Error> {
        let Options { attach, headless, chrome_args, timeout } = options.clone();
        let launch = launch::Options {
            attach,
            headless,
            chrome_args,
            pages: destination.pages(),
            on_download: Some(|_| {}),
            ..Default::default()
        };
        let sites = load_sites(None).map_err(Error::of)?;
        let tab = Browser::open(&launch).and_then(|browser| destination.open(browser, sites)).map_err(Error::of)?;
        Ok(Self { tab, timeout })
    }

    /// Reads the board from its pixels, once it is steady and every cell is clear.
    pub fn read(&self) -> Result<Position, Error> {
        let position = block_on(read_position(&self.tab, self.timeout)).map_err(Error::of)?;
        position.ok_or_else(|| Error::of("the game is won: start a new one"))
    }

    /// Types the solution's digit into each of these cells, and tells whether the page then shows a win.
    ///
    /// Each key is checked before the next is sent, and the call fails rather than type when one more mistake would end
    /// the game. A wrong digit can still appear, for example if the board was misread, the puzzle changes meanwhile, or
    /// the page acts on a key seconds late. The call stops at the first mistake that the page shows. `docs/browser.md`
    /// lists these limits under "How a game is kept safe".
    pub fn fill(&self, cells: CellSet) -> Result<bool, Error> {
        let (timeout, pace, only) = (self.timeout, Duration::ZERO, Some(cells));
        let autosolve =
            Autosolve { timeout, pace, only, on_wait: &|_| {}, confirm: &|_| Box::pin(async { Ok(false) }) };
        let summary = block_on(autosolve.run(&self.tab, Duration::ZERO));
        summary.reason.map_or(Ok(summary.status == Finish::Won), |reason| Err(Error(reason)))
    }

    /// [`Page::fill`] for every cell.
    pub fn finish(&self) -> Result<bool, Error> {
        self.fill(Side::LARGEST.cells())
    }
}
