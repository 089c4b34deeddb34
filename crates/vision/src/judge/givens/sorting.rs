//! A division of the digits into givens and entries, and what the rules can say about it.

use itertools::Itertools;

use board::{Cell, CellSet, Grid, Rules};
use solver::try_to_solve;

/// Which digits of a board are givens, and which of those choices are in doubt.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Sorting {
    /// The digits that are more likely givens than entries.
    pub givens: CellSet,
    /// The digits that may be either.
    pub unsure: CellSet,
}

impl Sorting {
    pub(crate) fn sure(givens: CellSet) -> Self {
        Self { givens, unsure: CellSet::EMPTY }
    }

    /// Every digit that may be a given.
    pub(crate) fn possible(self) -> CellSet {
        self.givens | self.unsure
    }

    /// A given must pass both tests.
    pub(crate) fn and(self, other: Self) -> Self {
        let possible = self.possible() & other.possible();
        Self { givens: self.givens & other.givens, unsure: (self.unsure | other.unsure) & possible }
    }

    /// This sorting, with every digit in doubt on which its rival disagrees.
    pub(crate) fn or(self, rival: Self) -> Self {
        let disputed = (self.givens - rival.givens) | (rival.givens - self.givens);
        Self { unsure: self.unsure | rival.unsure | disputed, ..self }
    }

    pub(crate) fn solution(self, rules: &Rules, digits: &Grid) -> Option<Grid> {
        solution(rules, digits, self.givens)
    }

    /// A puzzle has one solution. So a digit in doubt is an entry if it differs from that, and it is a given if there
    /// would be several solutions without it.
    pub fn settled(self, rules: &Rules, digits: &Grid) -> Self {
        if self.unsure.is_empty() {
            return self;
        }
        let solve = |cells| solution(rules, digits, cells);
        let without_one = || {
            let mut solutions = self.unsure.iter().filter_map(|cell| solve(self.possible() - cell));
            solutions.all_equal_value().ok()
        };
        let sets = [self.givens - self.unsure, self.givens, self.possible()];
        let Some(solution) = sets.into_iter().dedup().find_map(solve).or_else(without_one) else { return self };
        let wrong = digits.differing_from(&solution);
        let (givens, unsure) = (self.givens - wrong, self.unsure - wrong);
        if solve(givens - unsure).is_some() {
            return Self { givens, unsure };
        }
        let needed: CellSet = unsure.iter().filter(|&cell: &Cell| solve((givens | unsure) - cell).is_none()).collect();
        let givens = if solve(givens | needed).is_some() { givens | needed } else { givens | unsure };
        Self { givens, unsure: unsure - needed }
    }
}

fn solution(rules: &Rules, digits: &Grid, givens: CellSet) -> Option<Grid> {
    try_to_solve((rules, &digits.only(givens)))?.unique()
}
