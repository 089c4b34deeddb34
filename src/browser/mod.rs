//! Playing on a live page, from the bottom up: `chrome` holds a browser, `page` talks to our script in its tab,
//! `eyes` reads the board from pixels, `hands` types with a check on every key, and `autosolve`, `coach` and
//! `survey` are the three jobs.

pub mod autosolve;
mod chrome;
pub mod coach;
mod error;
mod eyes;
mod hands;
mod page;
mod practice;
mod puzzle;
mod sight;
mod sites;
pub mod survey;

pub use chrome::{Options, Session, find_chrome};
pub use error::{Error, Obstacle, Setup};
pub use page::{Destination, Page};
pub use puzzle::rows;
pub use sites::{Sites, sudoku_com};

type Result<T, E = Error> = std::result::Result<T, E>;
