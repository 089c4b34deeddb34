//! What is right and what is wrong on a board.

use crate::Refusal;
use crate::moves::Sheet;
use board::{Cell, CellSet, Digit, DigitSet, Grid, Position, Rules};
use solver::{Verdict, solve};

/// Knows a puzzle's solution, or that it has several.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Judge {
    givens: Grid,
    rules: Rules,
    /// The only solution.
    pub solution: Option<Grid>,
    /// One of several solutions. Digits that agree with it need no new search.
    example: Option<Grid>,
}

impl Judge {
    pub fn new(puzzle: &Position, verdict: Verdict) -> Result<Self, Refusal> {
        let blank = Self::before_solving(puzzle);
        match verdict {
            Verdict::Unique(solution) => Ok(Self { solution: Some(solution), ..blank }),
            Verdict::Multiple(example) => Ok(Self { example: Some(example), ..blank }),
            Verdict::Unsolvable => {
                Err(puzzle.rules().breaches(puzzle.givens()).next().map_or(Refusal::Unsolvable, Refusal::Breach))
            }
            Verdict::Invalid(clash) => Err(Refusal::Clash(clash)),
        }
    }

    /// A judge that knows no solution, and would have to search for one at every question.
    pub fn before_solving(puzzle: &Position) -> Self {
        Self { givens: *puzzle.givens(), rules: puzzle.rules().clone(), solution: None, example: None }
    }

    pub fn is_unique(&self) -> bool {
        self.solution.is_some()
    }

    /// The cells that get a red dot: wrong entries, and empty cells whose right candidate has been eliminated.
    pub fn mistakes(&self, sheet: &Sheet) -> CellSet {
        let right = self.right_digits(sheet);
        let lost = |&cell: &Cell| {
            let banned = sheet.banned[cell];
            !banned.is_empty() && self.first_fit(&right, cell, self.rules.side().digits() - banned).is_none()
        };
        let wrong_entries = sheet.digits.filled() - right.filled();
        wrong_entries | sheet.digits.unfilled().iter().filter(lost).collect::<CellSet>()
    }

    /// Whether a digit in an empty cell would be right.
    pub fn fits(&self, sheet: &Sheet, cell: Cell, digit: Digit) -> bool {
        self.first_fit(&self.right_digits(sheet), cell, digit.into()).is_some()
    }

    /// A solution that keeps every right entry.
    pub fn solution(&self, sheet: &Sheet) -> Grid {
        self.complete(&self.right_digits(sheet)).expect("right digits are those that have a completion")
    }

    /// The board without its wrong entries. If the puzzle has several solutions, an entry is right when some solution
    /// agrees with it and with all the older right entries.
    pub fn right_digits(&self, sheet: &Sheet) -> Grid {
        if self.complete(&sheet.digits).is_some() {
            return sheet.digits;
        }
        let mut right = self.givens;
        for &cell in &sheet.entries {
            right[cell] = self.first_fit(&right, cell, sheet.digits[cell].into_iter().collect());
        }
        right
    }

    /// The lowest of these digits that the cell can hold in a solution that keeps the right digits.
    fn first_fit(&self, right: &Grid, cell: Cell, digits: DigitSet) -> Option<Digit> {
        if let Some(solution) = self.solution {
            return solution[cell].filter(|&digit| digits.contains(digit));
        }
        (digits & self.rules.unseen_digits(right, cell)).iter().find(|&digit| {
            let mut trial = *right;
            trial[cell] = Some(digit);
            self.complete(&trial).is_some()
        })
    }

    fn complete(&self, digits: &Grid) -> Option<Grid> {
        match self.solution {
            Some(solution) => solution.contains(digits).then_some(solution),
            None if self.example.is_some_and(|example| example.contains(digits)) => self.example,
            None => match solve((&self.rules, digits)) {
                Verdict::Unique(solution) | Verdict::Multiple(solution) => Some(solution),
                Verdict::Unsolvable | Verdict::Invalid(_) => None,
            },
        }
    }
}
