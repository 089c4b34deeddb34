//! Playing on a live page, from the bottom up: `launch` holds a browser, `tab` is all that we can do in it, `eyes`
//! read the board from pixels, `hands` type with a check on every input by one of the methods in `entry`, and
//! `autosolve`, `coach` and `inspection` are the three jobs.

mod area;
pub mod autosolve;
mod background;
pub mod coach;
mod entry;
mod error;
mod eyes;
mod hands;
pub mod inspection;
mod launch;
pub mod live;
mod practice;
mod puzzle;
#[cfg(test)]
mod simulation;
mod sites;
mod tab;

pub use error::{Error, Obstacle, Setup};
pub use launch::{Options, Pages, Session, find_chrome};
pub use puzzle::rows;
pub use sites::{Sites, sudoku_com};
pub use tab::{ChromeTab, Destination};

type Result<T, E = Error> = std::result::Result<T, E>;
