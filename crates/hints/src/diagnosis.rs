//! Explains what is wrong with a puzzle or with its entries, and which cells to look at.

use itertools::Itertools;
use serde::Serialize;

use crate::NoHint;
use board::{CellSet, Grid, Position};
use solver::{Outcome, count, one_to_show};

/// What a puzzle turns out to be, in the words of `solve --json`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Status {
    /// The puzzle has a solution, and the search found no second one. It may not have been asked to look for one.
    Solved,
    /// The puzzle has several solutions.
    Multiple,
    /// No clues clash, yet the puzzle has no solution.
    Unsolvable,
    /// Its clues clash.
    Invalid,
}

/// A position's solution, and all that is wrong with it.
///
/// ```
/// # mod sudoku_pilot { pub use ::{board, hints}; }
/// use sudoku_pilot::board::{Grid, Position};
/// use sudoku_pilot::hints::{Diagnosis, Status};
///
/// let clashing: Grid = format!("11{}", ".".repeat(79)).parse()?;
/// let diagnosis = Diagnosis::of(&Position::new(clashing));
/// assert_eq!((diagnosis.status, diagnosis.clashes.to_string()), (Status::Invalid, "r1c1, r1c2".into()));
/// # Ok::<(), sudoku_pilot::board::ParseError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Diagnosis {
    /// The status of the givens alone, without the entries.
    pub status: Status,
    /// If there are several solutions, this is one that agrees with the entries, provided that any does.
    pub solution: Option<Grid>,
    /// A sentence on what is wrong, if anything is.
    pub reason: Option<String>,
    /// The cells whose clues break the rules.
    pub clashes: CellSet,
    /// The entries that differ from the only solution.
    pub mistakes: CellSet,
}

impl Status {
    pub const SEVERAL: &str = "the puzzle has several solutions, and this is one of them";

    pub fn of(solutions: u64, has_clashes: bool) -> Self {
        match solutions {
            0 if has_clashes => Self::Invalid,
            0 => Self::Unsolvable,
            1 => Self::Solved,
            _ => Self::Multiple,
        }
    }
}

impl Diagnosis {
    /// Solves the position's givens, and checks its entries against the solution.
    pub fn of(position: &Position) -> Self {
        Self::after(position, &count((position.rules(), position.givens()), 2))
    }

    /// Works like [`Diagnosis::of`], for a caller that has already searched for the solutions of the givens.
    pub fn after(position: &Position, outcome: &Outcome) -> Self {
        let (givens, digits, rules) = (position.givens(), position.digits(), position.rules());
        let Some(found) = outcome.solution else { return Self::without_solution(position) };
        let found = if outcome.solutions > 1 { one_to_show(rules, givens, found) } else { found };
        // The search may have found just one of several solutions, and another one may agree with every entry.
        let keeping_entries = if found.contains(digits) { Some(found) } else { count((rules, digits), 1).solution };
        let is_unique = || count((rules, givens), 2).solutions == 1;
        let mistakes =
            if keeping_entries.is_none() && is_unique() { digits.differing_from(&found) } else { CellSet::EMPTY };
        let reason = match (keeping_entries, outcome.solutions) {
            (Some(_), 1) => None,
            (Some(_), _) if position.is_narrowed_by_notes() => {
                Some(format!("{}; its candidates were not taken as clues, as a Sukaku would need", Status::SEVERAL))
            }
            (Some(_), _) => Some(Status::SEVERAL.into()),
            (None, _) if mistakes.is_empty() => Some(format!("{}; none keeps all the entries", Status::SEVERAL)),
            (None, _) => Some(wrong_entries(mistakes, digits, &found)),
        };
        let (status, solution) = (Status::of(outcome.solutions, false), keeping_entries.or(Some(found)));
        Self { status, solution, reason, clashes: CellSet::EMPTY, mistakes }
    }

    fn without_solution(position: &Position) -> Self {
        let (givens, rules) = (position.givens(), position.rules());
        let clashes = rules.clashing_cells(givens);
        let in_houses = rules.clashes(givens).map(|clash| clash.to_string());
        let reason = match in_houses.chain(rules.breaches(givens).map(|breach| breach.to_string())).join("; ") {
            _ if clashes.is_empty() => NoHint::unsolvable(rules, givens).to_string(),
            faults => format!("the clues clash: {faults}"),
        };
        let status = Status::of(0, !clashes.is_empty());
        Self { status, solution: None, reason: Some(reason), clashes, mistakes: CellSet::EMPTY }
    }
}

fn wrong_entries(wrong: CellSet, digits: &Grid, solution: &Grid) -> String {
    let each = wrong
        .iter()
        .filter_map(|cell| Some(format!("{cell} holds {} where the solution has {}", digits[cell]?, solution[cell]?)));
    format!("{}: {}", if wrong.len() == 1 { "an entry is wrong" } else { "some entries are wrong" }, each.format(", "))
}
