//! Reading and playing a live page from a program.
//!
//! ```no_run
//! use sudoku_pilot::live::{Options, Page};
//!
//! let page = Page::open("https://sudoku.com/easy/", &Options::default())?;
//! println!("{}", page.read()?.digits());
//! page.finish()?;
//! # Ok::<(), sudoku_pilot::live::Error>(())
//! ```
//!
//! The calls block, so they do not belong on an async runtime's threads. From the first page on, Ctrl-C and SIGTERM no
//! longer end the program: they make the running call fail, so that the page is left tidy.

use std::time::{Duration, Instant};

use super::autosolve::{Autosolve, Status};
use super::eyes::{Eyes, Purpose};
use super::{ChromeTab, Destination, Session, Sites};
use board::{CellSet, Position};

/// Which Chrome to use, and how.
#[derive(Clone, Debug)]
pub struct Options {
    /// The `HOST:PORT` of a Chrome that runs with a debugging port. Without it, one is started.
    pub attach: Option<String>,
    /// Whether it has no window.
    pub headless: bool,
    /// Its flags.
    pub chrome_args: Vec<String>,
    /// How long a call waits for a readable board.
    pub timeout: Duration,
}

impl Default for Options {
    fn default() -> Self {
        Self { attach: None, headless: false, chrome_args: Vec::new(), timeout: Duration::from_secs(120) }
    }
}

/// Why a call stopped, with the remedy where there is one.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct Error(String);

impl From<super::Error> for Error {
    fn from(error: super::Error) -> Self {
        Self(error.to_string())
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
        let launch = super::Options {
            attach,
            headless,
            chrome_args,
            pages: destination.pages(),
            on_download: Some(|_| {}),
            ..Default::default()
        };
        let sites = Sites::load(None).map_err(super::Error::from)?;
        Ok(Self { tab: ChromeTab::open(Session::open(&launch)?, sites, destination)?, timeout })
    }

    /// The board, from its pixels, once it is steady and every cell is sure.
    pub fn read(&self) -> Result<Position, Error> {
        let found = Eyes::new(&self.tab, &|_| {}).await_board(Purpose::Type, self.timeout, |_| Ok(()))?;
        let (board, ()) = found.ok_or_else(|| Error("the game is won: start a new one".into()))?;
        Ok(board.reading.position().clone())
    }

    /// Types the right digit into each of these cells, with a check on every key. Tells whether the page then shows a
    /// win. It never types a wrong digit, and refuses when one more mistake would end the game.
    pub fn fill(&self, cells: CellSet) -> Result<bool, Error> {
        let (timeout, pace, only) = (self.timeout, Duration::ZERO, Some(cells));
        let autosolve = Autosolve { timeout, pace, only, on_wait: &|_| {}, confirm: &|_, _| Ok(false) };
        let outcome = autosolve.run(&self.tab, Instant::now());
        outcome.reason.map_or(Ok(outcome.status == Status::Won), |reason| Err(Error(reason)))
    }

    /// [`Page::fill`] for every cell.
    pub fn finish(&self) -> Result<bool, Error> {
        self.fill(CellSet::ALL)
    }
}
