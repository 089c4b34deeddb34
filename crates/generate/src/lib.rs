//! Makes new puzzles by level or by technique. It can also take one from the built-in stock, or shuffle one,
//! and it answers what a setter asks of a draft.

mod analysis;
mod attempts;
mod canonical;
mod clues;
mod dig;
mod draft;
mod drill;
mod jigsaw;
mod killer;
mod levels;
mod order;
mod recipe;
mod shuffle;
mod solution;
mod variant;

pub use analysis::Analysis;
pub use attempts::Attempts;
pub use dig::Symmetry;
pub use draft::{Suggestion, minimised, redundant_givens, true_candidates};
pub use drill::{Drills, NeverNeeded, quick_drill};
pub use levels::{fresh_puzzle, puzzles, quick_puzzle, stock_puzzle, unique_puzzle};
pub use order::Order;
pub use recipe::{CannotMake, Recipe, Variant};
pub use shuffle::{CannotShuffle, NotClassic, Shuffle, canonical};
