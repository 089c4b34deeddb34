//! Steps of logic: found, explained and rated.

mod candidates;
mod step;
mod technique;
mod tutor;

pub use candidates::{Candidate, Candidates};
pub use step::{Branch, Fact, Link, Mark, Node, Role, Step};
pub use technique::{Level, Technique, UnknownName};
pub use tutor::{NoHint, Rating, Tutor, rate};
