//! None, one or several solutions, fast.
//!
//! [`solve`] gives the verdict on one puzzle. [`count_each`] is several times as fast over a batch, and
//! [`count_all`] adds threads.
//! [`solve_under`] takes cages, and [`plain`] other sizes. The answers are the same on every processor, alone or in a batch.

mod completion;
mod kernel;
mod killer;
mod layout;
mod parallel;
pub mod plain;
mod rules;
mod search;
#[cfg(test)]
mod tests;

use std::slice;

use board::{Clash, Grid, Rules};
pub use completion::complete;
use kernel::Kernel;
pub use killer::Search as KillerSearch;
pub use parallel::{count_all, map_in_order};

/// What a puzzle turns out to be.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    /// It has exactly this solution.
    Unique(Grid),
    /// It has several solutions, and this is one.
    Multiple(Grid),
    /// Nothing clashes, yet it has no solution.
    Unsolvable,
    /// Its clues clash.
    Invalid(Clash),
}

impl Verdict {
    /// What a search for at least two solutions has shown of a puzzle.
    pub fn of(outcome: Outcome, puzzle: &Grid) -> Self {
        match outcome {
            Outcome { solution: Some(solution), solutions: 1, .. } => Self::Unique(solution),
            Outcome { solution: Some(solution), .. } => Self::Multiple(solution),
            // The first sweep ends on clashing clues, so only now is it worth naming them.
            Outcome { solution: None, .. } => puzzle.clashes().next().map_or(Self::Unsolvable, Self::Invalid),
        }
    }

    /// The solution, if there is exactly one.
    pub fn unique(self) -> Option<Grid> {
        match self {
            Self::Unique(solution) => Some(solution),
            _ => None,
        }
    }
}

/// What a search for solutions found.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Outcome<Solution = Grid> {
    /// The number of solutions, or the limit if there are at least that many. Clashing clues have none.
    pub solutions: u64,
    /// The first that was found.
    pub solution: Option<Solution>,
    /// How often a digit was tried while another was still possible.
    pub guesses: u64,
}

impl<Solution> Outcome<Solution> {
    const NONE: Self = Self { solutions: 0, solution: None, guesses: 0 };
}

/// Solves a puzzle, and proves whether the solution is the only one.
pub fn solve(puzzle: &Grid) -> Verdict {
    Verdict::of(count(puzzle, 2), puzzle)
}

/// [`solve`] under any rules. Digits that break only a cage are unsolvable: [`Rules::breaches`] names them.
pub fn solve_under(rules: &Rules, puzzle: &Grid) -> Verdict {
    Verdict::of(count_under(rules, puzzle, 2), puzzle)
}

/// [`solve_under`] for cages that may be misread or half drawn, which can be very hard to refute. It gives up within
/// about a second.
pub fn try_to_solve(rules: &Rules, puzzle: &Grid) -> Option<Verdict> {
    count_within(rules, puzzle, 2, 200_000).map(|outcome| Verdict::of(outcome, puzzle))
}

/// The solution to show of a puzzle that has several, of which this is one.
pub fn one_to_show(rules: &Rules, puzzle: &Grid, found: Grid) -> Grid {
    rules.is_classic().then(|| complete(puzzle)).flatten().unwrap_or(found)
}

/// [`count`] under any rules.
pub fn count_under(rules: &Rules, puzzle: &Grid, limit: u64) -> Outcome {
    count_within(rules, puzzle, limit, u64::MAX).unwrap_or(Outcome::NONE)
}

fn count_within(rules: &Rules, puzzle: &Grid, limit: u64, most_guesses: u64) -> Option<Outcome> {
    if rules.is_classic() {
        Some(count(puzzle, limit))
    } else {
        killer::Search::new(rules, puzzle, limit).advance(most_guesses)
    }
}

/// Counts the solutions of a puzzle, and stops at `limit`: 1 finds a solution, and 2 proves it unique.
pub fn count(puzzle: &Grid, limit: u64) -> Outcome {
    let mut outcome = Outcome::NONE;
    Kernel::fastest().count(slice::from_ref(puzzle), limit, slice::from_mut(&mut outcome));
    outcome
}

/// Does [`count`] for each puzzle, on this thread, with a puzzle in each vector lane. A few hundred
/// puzzles a call keep the lanes full.
///
/// ```
/// # mod sudoku_pilot { pub use ::{board, solver}; }
/// use sudoku_pilot::board::Grid;
/// use sudoku_pilot::solver::count_each;
///
/// let hard = "8..........36......7..9.2...5...7.......457.....1...3...1....68..85...1..9....4..".parse()?;
/// let outcomes = count_each(&[hard, Grid::EMPTY], 100);
/// assert_eq!([outcomes[0].solutions, outcomes[1].solutions], [1, 100]);
/// # Ok::<(), sudoku_pilot::board::ParseError>(())
/// ```
pub fn count_each(puzzles: &[Grid], limit: u64) -> Vec<Outcome> {
    let mut outcomes = vec![Outcome::NONE; puzzles.len()];
    Kernel::fastest().count(puzzles, limit, &mut outcomes);
    outcomes
}

/// The vector instructions that the solver uses on this processor: `AVX-512`, `AVX2`, `NEON` or `portable`.
pub fn instruction_set() -> &'static str {
    Kernel::fastest().name
}
