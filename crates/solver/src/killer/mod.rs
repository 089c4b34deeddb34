//! The solver for puzzles with cages.
//!
//! It narrows each cell's candidates by the houses, the cages, and the sums that the rule of 45 adds. When that ends it
//! guesses, in the cell that has had the most to do with earlier dead ends.

mod combinations;
mod narrowing;
mod sums;

use narrowing::{Cells, Narrower};
use sums::Sums;

use super::Outcome;
use board::{Cell, DigitSet, Grid, Rules};

/// How much more each dead end counts than the one before, so that old ones fade.
const FADING: f32 = 1.001;
/// The blame of the cell that was guessed last, beside that of each cell of the sum that failed.
const GUESS_BLAME: f32 = 1.5;
/// What a cell's blame counts for, by the number of its candidates.
const APPEAL: [f32; 10] = [0.0, 0.0, 0.41, 0.24, 0.16, 0.12, 0.097, 0.08, 0.067, 0.057];

/// A search that can be paused, since cages can make one last for minutes.
pub struct Search {
    narrower: Narrower,
    /// The branches that are still to be explored. The last one is next.
    branches: Vec<Branch>,
    /// How much each cell has had to do with dead ends.
    blame: [f32; 81],
    /// What the next dead end adds to that.
    weight: f32,
    outcome: Outcome,
    limit: u64,
}

/// A part of the search: these candidates, with one cell kept to some of its digits.
struct Branch {
    cells: Cells,
    cell: usize,
    digits: u16,
    /// Its part of the whole search, if all digits of a cell take equally long to try.
    share: f32,
}

impl Search {
    /// A search that stops at `limit` solutions.
    pub fn new(rules: &Rules, puzzle: &Grid, limit: u64) -> Self {
        let sums = Sums::of(rules, !puzzle.filled());
        let blame = sums.watchers.map(|watchers| watchers.count_ones() as f32);
        let (mut narrower, mut cells) = (Narrower::new(rules, sums), Cells::OPEN);
        let mut branches = Vec::with_capacity(32);
        let mut givens = puzzle.digits().map(|(cell, digit)| (cell.index(), DigitSet::from(digit).bits()));
        if rules.cages().iter().all(|cage| !cage.combinations().is_empty())
            && givens.try_for_each(|(cell, digit)| narrower.keep(&mut cells, cell, digit)).is_some()
        {
            branches.push(Branch { cells, cell: 0, digits: DigitSet::ALL.bits(), share: 1.0 });
        }
        Self { narrower, branches, blame, weight: 1.0, outcome: Outcome::NONE, limit }
    }

    /// Goes on for up to so many guesses, and gives the outcome if the search has ended.
    pub fn advance(&mut self, guesses: u64) -> Option<Outcome> {
        let last_guess = self.outcome.guesses.saturating_add(guesses);
        while self.outcome.solutions < self.limit && !self.branches.is_empty() {
            if self.outcome.guesses > last_guess {
                return None;
            }
            self.explore();
        }
        Some(self.outcome)
    }

    /// A rough measure of how much of the search is done, from 0 to 1.
    pub fn share_done(&self) -> f32 {
        (1.0 - self.branches.iter().map(|branch| branch.share).sum::<f32>()).max(0.0)
    }

    /// Narrows the next branch. It then ends in a dead end or a solution, or is split in two by a guess.
    fn explore(&mut self) {
        let Some(mut branch) = self.branches.pop() else { return };
        self.narrower.keep(&mut branch.cells, branch.cell, branch.digits);
        if self.narrower.settle(&mut branch.cells).is_none() {
            return self.learn(branch.cell);
        }
        let Branch { cells, share, .. } = branch;
        let Some(cell) = self.choose(&cells) else {
            self.outcome.solutions += 1;
            let solution = || Grid::from_values(&cells.digits.map(|digit| digit.ilog2() as u8 + 1));
            self.outcome.solution.get_or_insert_with(solution);
            return;
        };
        self.outcome.guesses += 1;
        let digit = most_extreme(cells.digits[cell]);
        let guess_share = share / f32::from(narrowing::SIZES[usize::from(cells.digits[cell])]);
        self.branches.push(Branch { cells, cell, digits: !digit, share: share - guess_share });
        self.branches.push(Branch { cells, cell, digits: digit, share: guess_share });
    }

    fn choose(&self, cells: &Cells) -> Option<usize> {
        let mut best = (None, -1.0);
        for (cell, (digits, blame)) in cells.digits.iter().zip(&self.blame).enumerate() {
            let appeal = APPEAL[usize::from(narrowing::SIZES[usize::from(digits & 511)])];
            if appeal > 0.0 && blame * appeal > best.1 {
                best = (Some(cell), blame * appeal);
            }
        }
        best.0
    }

    fn learn(&mut self, last_guess: usize) {
        self.blame[last_guess] += GUESS_BLAME * self.weight;
        self.narrower.culprits().iter().map(Cell::index).for_each(|cell| self.blame[cell] += self.weight);
        self.weight *= FADING;
        if self.weight > 1e20 {
            self.blame = self.blame.map(|blame| blame / self.weight);
            self.weight = 1.0;
        }
    }
}

/// The digit that is furthest from 5, which leaves the sums the least room.
fn most_extreme(digits: u16) -> u16 {
    let (lowest, highest) = (digits.trailing_zeros(), digits.ilog2());
    1 << if lowest + highest <= 8 { lowest } else { highest }
}
