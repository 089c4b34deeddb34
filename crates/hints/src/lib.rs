//! Steps of logic: found, explained and rated.
//!
//! ```
//! # mod sudoku_pilot { pub use ::{board, hints}; }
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
mod cost;
mod credit;
mod deduction;
mod diagnosis;
mod drawing;
mod evidence;
mod finders;
mod guide;
mod lesson;
mod mistake;
mod named;
mod notes;
mod questions;
mod rating;
mod route;
mod run;
mod step;
mod technique;
mod techniques;
mod tutor;
mod unit;
pub mod words;

pub use candidates::{Candidate, Candidates};
pub use diagnosis::{Diagnosis, Status};
pub use drawing::{Drawing, Sign};
pub use evidence::{Branch, Fact, Link, Mark, Node, Role, Sentence};
pub use guide::{Guide, Question, Sitting};
pub use guide::{Request, Scene};
pub use lesson::{Lesson, NAMES};
pub use named::UnknownName;
pub use rating::{Rating, rate, rate_position};
pub use rating::{climb, hardest_needed, level_of, rate_after, yields_to};
pub use step::Change;
pub use step::{Depth, Step};
pub use technique::{Level, Technique};
pub use tutor::{NoHint, Tutor};
