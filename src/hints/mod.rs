//! Steps of logic: found, explained and rated.
//!
//! ```
//! use sudoku_pilot::board::{Grid, Position};
//! use sudoku_pilot::hints::{Candidates, Tutor};
//!
//! let puzzle: Grid =
//!     "......9.4....32..6..21............3....95.7...47.86...4..57.....3......9.5......2".parse()?;
//! let position = Position::new(puzzle);
//! let tutor = Tutor::new(&position)?;
//! let mut board = Candidates::new(&position);
//! while let Ok(step) = tutor.next_step(&board) {
//!     println!("{}: {}", step.title, step.text);
//!     board.apply(&step);
//! }
//! assert_eq!(board.digits(), tutor.solution());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod candidate_set;
mod candidates;
mod deduction;
mod ladder;
mod mistake;
mod named;
mod rating;
mod run;
mod step;
mod technique;
mod techniques;
mod tutor;
mod unit;
mod words;

pub use candidates::{Candidate, Candidates};
pub use named::UnknownName;
pub(crate) use named::named;
pub use rating::{Rating, rate};
pub(crate) use rating::{hardest_needed, yields_to};
pub use step::{Branch, Fact, Link, Mark, Node, Role, Step};
pub use technique::{Level, Technique};
pub use tutor::{NoHint, Tutor};
