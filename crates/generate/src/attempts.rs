//! The search for puzzles, in pieces that threads can share.

use board::Position;

/// The most classic puzzles that are dug side by side. More would not fill the solver's lanes any better.
const MOST_SIDE_BY_SIDE: usize = 128;

/// Some attempts at a puzzle, with their random choices already made. So a seed gives the same puzzles on any number of
/// threads.
pub struct Attempts(Box<dyn FnOnce() -> Vec<Option<Position>> + Send>);

impl Attempts {
    pub(crate) fn new(work: impl FnOnce() -> Vec<Option<Position>> + Send + 'static) -> Self {
        Self(Box::new(work))
    }

    pub(crate) fn one(work: impl FnOnce() -> Option<Position> + Send + 'static) -> Self {
        Self::new(|| vec![work()])
    }

    /// Does the work, and gives the puzzle of each attempt that has succeeded.
    pub fn run(self) -> Vec<Option<Position>> {
        self.0()
    }
}

/// How many classic puzzles each piece of a search tries. The first pieces are small, so that one puzzle comes quickly.
pub(crate) fn sizes() -> impl Iterator<Item = usize> {
    (1..).map(|piece| MOST_SIDE_BY_SIDE.min(4 * piece))
}
