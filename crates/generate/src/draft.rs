//! What a setter asks of a draft: which candidates are true, which givens it can spare, and which one to add.

use std::cmp::Reverse;

use board::{Cell, CellSet, Digit, DigitSet, Grid, Position, Rules};
use itertools::Itertools;
use serde::Serialize;
use solver::{Outcome, Search, count};

use crate::dig::Symmetry;

/// A search looks at the time after this many guesses.
const GUESSES_AT_A_TIME: u64 = 500;
/// Givens that leave more solutions than this are all as good as each other.
const MOST_COMPARED: u64 = 100;

/// For each cell in reading order, the digits that it holds in at least one solution. A given's cell has none.
///
/// ```
/// # mod sudoku_pilot { pub use ::{board, generate}; }
/// use sudoku_pilot::generate::{true_candidates, unique_puzzle};
///
/// assert!(true_candidates(&unique_puzzle(1, 30).into()).iter().all(|digits| digits.len() <= 1));
/// ```
pub fn true_candidates(puzzle: &Position) -> Vec<DigitSet> {
    patiently(|draft| draft.true_candidates(), puzzle)
}

/// The givens of which any one can go without adding a solution. Taking several of them away may well add some.
pub fn redundant_givens(puzzle: &Position) -> CellSet {
    patiently(|draft| draft.redundant_givens(), puzzle)
}

/// The puzzle without the givens that it can spare, and with the same solutions. The givens that these symmetries tie
/// together stay or go together.
pub fn minimised(puzzle: &Position, symmetries: &[Symmetry]) -> Position {
    let (side, mut givens) = (puzzle.side(), *puzzle.givens());
    let with_images = |cells: &CellSet| {
        let images = cells.iter().cartesian_product(symmetries).map(|(cell, symmetry)| symmetry.orbit(side, cell));
        Some(images.fold(*cells, |all, images| all | images)).filter(|more| more != cells)
    };
    let orbit = |cell: Cell| std::iter::successors(Some(cell.into()), with_images).last().unwrap_or_default();
    for orbit in givens.filled().iter().map(orbit).unique().collect_vec() {
        if patiently(|draft| Draft { givens, ..draft }.can_spare(orbit), puzzle) {
            givens = givens.only(givens.filled() - orbit);
        }
    }
    Position::new(givens).under(puzzle.rules().clone())
}

impl Symmetry {
    /// The symmetries that the pattern of these givens has. With no givens there is no pattern.
    pub fn of(givens: &Grid) -> Vec<Self> {
        let filled = givens.filled();
        let is_kept = |symmetry: &Self| filled.iter().all(|cell| symmetry.orbit(givens.side(), cell).is_subset(filled));
        Self::ALL
            .iter()
            .copied()
            .filter(|&symmetry| symmetry != Self::None && !filled.is_empty())
            .filter(is_kept)
            .collect()
    }
}

/// One more given for a draft.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "wire", derive(ts_rs::TS), ts(rename = "SuggestedGiven"))]
pub struct Suggestion {
    pub cell: Cell,
    pub digit: Digit,
    /// How many solutions are left with it, or `None` if they are too many to compare.
    pub solutions: Option<u64>,
}

/// Givens under rules, to put questions to. Each answer is `None` if time runs out first.
#[derive(Clone, Copy)]
pub(crate) struct Draft<'a> {
    pub rules: &'a Rules,
    pub givens: Grid,
    pub has_time: &'a dyn Fn() -> bool,
}

fn patiently<T>(ask: impl FnOnce(Draft) -> Option<T>, puzzle: &Position) -> T {
    ask(Draft { rules: puzzle.rules(), givens: *puzzle.givens(), has_time: &|| true }).expect("there is always time")
}

impl Draft<'_> {
    pub fn count(self, limit: u64) -> Option<Outcome> {
        if self.rules.is_classic() {
            return (self.has_time)().then(|| count(&self.givens, limit));
        }
        let mut search = Search::new(self.rules, &self.givens, limit);
        std::iter::from_fn(|| (self.has_time)().then(|| search.advance(GUESSES_AT_A_TIME))).flatten().next()
    }

    pub fn true_candidates(self) -> Option<Vec<DigitSet>> {
        let (side, open) = (self.givens.side(), self.givens.unfilled());
        let mut found = vec![DigitSet::EMPTY; side.area()];
        for cell in open {
            for digit in self.rules.unseen_digits(&self.givens, cell) {
                // Each solution vouches for a digit in every cell, which spares most of the searches.
                if !found[side.index(cell)].contains(digit)
                    && let Some(solution) = self.with(cell, digit).count(1)?.solution
                {
                    solution.only(open).digits().for_each(|(cell, digit)| found[side.index(cell)].insert(digit));
                }
            }
        }
        Some(found)
    }

    pub fn redundant_givens(self) -> Option<CellSet> {
        let add = |spare: CellSet, cell: Cell| Some(if self.can_spare(cell.into())? { spare | cell } else { spare });
        self.givens.filled().iter().try_fold(CellSet::EMPTY, add)
    }

    /// The given that leaves the fewest solutions, of those that there is time to try. The cells with the most true
    /// candidates are tried first, since they split the solutions furthest.
    pub fn suggestion(self, true_candidates: &[DigitSet]) -> Option<Suggestion> {
        let open = self.givens.cells().iter().zip(true_candidates).filter(|(_, digits)| digits.len() > 1);
        let open = open.sorted_by_key(|(_, digits)| Reverse(digits.len()));
        let tries = open.flat_map(|(cell, digits)| digits.iter().map(move |digit| (cell, digit))).collect_vec();
        let mut best = tries.first().map(|&(cell, digit)| Suggestion { cell, digit, solutions: None })?;
        // Proving a given unique is quick, so all of them get that test before any is counted further.
        for (most, &(cell, digit)) in [2, MOST_COMPARED].into_iter().cartesian_product(&tries) {
            let limit = best.solutions.unwrap_or(most);
            let Some(outcome) = (limit > 1).then(|| self.with(cell, digit).count(limit)).flatten() else { break };
            if outcome.solutions < limit {
                best = Suggestion { cell, digit, solutions: Some(outcome.solutions) };
            }
        }
        Some(best)
    }

    /// Whether the other givens leave each of these cells no other digit than the one that it holds.
    fn can_spare(self, cells: CellSet) -> Option<bool> {
        let others = Self { givens: self.givens.only(self.givens.filled() - cells), ..self };
        for cell in cells {
            for rival in self.rules.unseen_digits(&others.givens, cell) {
                if Some(rival) != self.givens[cell] && others.with(cell, rival).count(1)?.solutions > 0 {
                    return Some(false);
                }
            }
        }
        Some(true)
    }

    fn with(mut self, cell: Cell, digit: Digit) -> Self {
        self.givens[cell] = Some(digit);
        self
    }
}
