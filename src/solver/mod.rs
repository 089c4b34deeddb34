//! None, one or several solutions.

use crate::board::{Cell, Clash, Digit, Grid, House};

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
    /// The solution, if there is exactly one.
    pub fn unique(self) -> Option<Grid> {
        match self {
            Self::Unique(solution) => Some(solution),
            _ => None,
        }
    }
}

/// Solves a puzzle, and proves whether the solution is the only one.
pub fn solve(puzzle: &Grid) -> Verdict {
    if let Some(clash) = puzzle.clashes().next() {
        return Verdict::Invalid(clash);
    }
    let mut found = Vec::new();
    search(*puzzle, &mut found);
    match found[..] {
        [] => Verdict::Unsolvable,
        [solution] => Verdict::Unique(solution),
        [solution, ..] => Verdict::Multiple(solution),
    }
}

/// Branches on the cell with the fewest candidates, or the digit with the fewest places in a house.
fn search(mut grid: Grid, found: &mut Vec<Grid>) {
    let open: Vec<_> = Cell::all().map(|cell| grid.candidates(cell)).collect();
    let Some(cell) = (!grid.filled()).iter().min_by_key(|cell| open[cell.index()].len()) else {
        return found.push(grid);
    };
    let mut choices: Vec<_> = open[cell.index()].iter().map(|digit| (cell, digit)).collect();
    for (house, digit) in itertools::iproduct!(House::all(), Digit::all()) {
        if choices.len() > 1 && house.cells().iter().all(|cell| grid[cell] != Some(digit)) {
            let places = house.cells().iter().filter(|cell| open[cell.index()].contains(digit));
            if places.clone().count() < choices.len() {
                choices = places.map(|cell| (cell, digit)).collect();
            }
        }
    }
    for (cell, digit) in choices {
        if found.len() < 2 {
            grid[cell] = Some(digit);
            search(grid, found);
            grid[cell] = None;
        }
    }
}
