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

pub use ::board;

/// Finds out whether a puzzle has no solution, one or several.
pub mod solver {
    pub use ::solver::{Clues, Outcome, Verdict, count, count_all, count_each, instruction_set, plain, solve};
}

/// Finds, explains and rates steps of logic.
pub mod hints {
    pub use ::hints::{
        Area, Branch, Candidate, Candidates, Depth, Diagnosis, Fact, Level, Link, Mark, NoHint, Node, Rating, Ray,
        Request, Role, Scene, Sentence, Status, Step, Technique, Toolkit, Tutor, UnknownName, rate,
    };
}

/// Makes new puzzles, by level or by technique.
pub mod generate {
    pub use ::generate::{
        Analysis, Attempts, CannotMake, CannotShuffle, Drills, NeverNeeded, NotClassic, Order, Recipe, Shuffle,
        Suggestion, Symmetry, Variant, canonical, minimised, puzzles, redundant_givens, true_candidates, unique_puzzle,
    };
}

/// A game in play. A front end sends each [`Action`](game::Action) to [`Game::act`](game::Game::act), and draws its view.
pub mod game {
    pub use ::board::Rules;
    pub use ::game::{
        Action, CandidateMode, Colour, Contest, Ending, Game, Guidance, LoadError, Move, Pen, Refusal, Reply, Spot,
        StoredGame, Summary, Tint, View,
    };
}

/// Reads the puzzles in any text, and writes them in a chosen format.
pub mod formats {
    pub use ::formats::{
        Book, CannotHold, Cause, Format, Letterer, Lettering, MoreThanDigits, Paper, Puzzle, ReadError, Reader, Record,
        Tags, UnknownFormat, Writer, to_bytes,
    };
}

/// Reads a board from a picture.
#[cfg(feature = "vision")]
pub mod vision {
    pub use ::vision::{
        Advice, CellReading, Film, Lattice, ModelError, PictureError, Progress, Reading, Refusal, Repair, RgbImage,
        Scanner, Score, Sighting, SumRepair, Thresholds, Unread, decode, mark, scan,
    };
}

#[cfg(feature = "app")]
pub use chrome::live;

#[cfg(feature = "app")]
mod cli;

#[cfg(feature = "app")]
#[doc(hidden)]
pub use cli::main;
