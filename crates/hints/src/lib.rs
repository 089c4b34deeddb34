//! Finds, explains and rates steps of logic.
//!
//! Each folder builds on those before it: `step` is what a hint says, `state` is the board that is reasoned on,
//! `techniques` find deductions there, `tutor` chooses among them, and `guide` keeps a player's place in a hint.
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

mod credit;
mod diagnosis;
mod guide;
mod lesson;
mod rating;
mod state;
mod step;
mod techniques;
mod tutor;

pub use diagnosis::{Diagnosis, Status};
pub use guide::{Guide, Question, Request, Scene, Sitting};
pub use lesson::{Lesson, names_under};
pub use rating::{Rating, climb, hardest_needed, level_of, rate, rate_after, yields_to, yields_up_to};
pub use state::candidates::Candidates;
pub use step::candidate::Candidate;
pub use step::data::{Change, Depth, Step};
pub use step::drawing::{Drawing, Sign};
pub use step::evidence::{Area, Branch, Fact, Link, Mark, Node, Ray, Role, Sentence};
pub use step::named::UnknownName;
pub use step::technique::{Level, Technique};
pub use step::words;
pub use techniques::finders::{any_single, naked_single};
pub use techniques::killer::Remainder;
pub use tutor::hints::Tutor;
pub use tutor::no_hint::NoHint;
pub use tutor::questions::warning_of_length;
pub use tutor::toolkit::Toolkit;
