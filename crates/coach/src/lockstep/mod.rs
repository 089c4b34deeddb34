//! Taking turns with the page: we send one input, and watch for its effect before we send the next.
//!
//! `Lockstep` sends the inputs, and compares each picture with an `Expectation`. `Timing` says how long the page is
//! given to act. `Cursor` uses all that to move the page's selection.

mod cursor;
mod edit;
mod expectation;
mod highlight;
mod page;
mod timing;

pub use cursor::{Cursor, steps};
pub use edit::Edit;
pub use expectation::Expectation;
pub use page::{Ending, Lockstep};
#[cfg(test)]
pub use timing::SHORTEST_DEADLINE;
pub use timing::Timing;
