//! Makes new puzzles by level or by technique. It can also take one from the built-in stock, or shuffle one.

mod dig;
mod drill;
mod killer;
mod levels;
mod shuffle;

pub use dig::Symmetry;
pub use drill::{Drills, NeverNeeded, quick_drill};
pub use levels::{Variant, puzzles, quick_puzzle, unique_puzzle};
pub use shuffle::{CannotShuffle, Shuffle};
