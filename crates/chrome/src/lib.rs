//! Chrome as a transport for the coach.
//!
//! A [`Browser`] is a Chrome that we have started or attached to. A [`Destination`] opens a page in it, and gives a
//! [`ChromeTab`], which implements the coach's `Tab`. Run a job of the coach's on that tab with [`block_on`].
//! The module [`live`] wraps all of this for other programs.

mod config;
mod error;
mod launch;
pub mod live;
mod practice;
mod tab;

pub use config::load_sites;
pub use error::{OpenError, Setup};
pub use launch::{Browser, Options, Pages, find_chrome};
pub use pollster::block_on;
pub use tab::{ChromeTab, Destination};
