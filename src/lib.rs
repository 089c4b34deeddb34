//! A Sudoku assistant: reads boards from pixels and files, explains the next step, and solves fast.
//!
//! ```
//! use sudoku_pilot::board::Grid;
//! use sudoku_pilot::solver::{Verdict, solve};
//!
//! let puzzle: Grid =
//!     "8..........36......7..9.2...5...7.......457.....1...3...1....68..85...1..9....4..".parse()?;
//! let Verdict::Unique(solution) = solve(&puzzle) else { panic!("this puzzle has one solution") };
//! assert!(solution.to_string().starts_with("812753649"));
//! # Ok::<(), sudoku_pilot::board::ParseError>(())
//! ```
//!
//! The feature `vision` adds the module of that name, and `spreadsheets` the reading of `.xlsx` and `.ods`. The default
//! feature, `app`, adds both, the module `live` and the command line. With none, only the engine is built, in seconds.

pub use ::{board, formats, game, generate, hints, solver};
#[cfg(feature = "vision")]
pub use ::vision;

#[cfg(feature = "app")]
pub use coach::live;

#[cfg(feature = "app")]
mod cli;

#[cfg(feature = "app")]
#[doc(hidden)]
pub use cli::main;
