//! New puzzles.

mod shuffle;

use fastrand::Rng;
pub use shuffle::Shuffle;

use crate::board::{Cell, Digit, Grid};
use crate::hints::Level;
use crate::solver::{Verdict, solve};

/// One of the built-in puzzles of a level in a random shuffle, the same for the same seed. It takes no time.
pub fn stock_puzzle(level: Level, seed: u64) -> Grid {
    unique_puzzle(seed, [40, 34, 30, 28, 26][level as usize])
}

/// A puzzle with one solution, the same for the same seed. Clues are taken away until only `givens`
/// are left, or until none can be spared.
pub fn unique_puzzle(seed: u64, givens: usize) -> Grid {
    let mut rng = Rng::with_seed(seed);
    let mut puzzle = full_grid(&mut rng);
    let mut cells: Vec<_> = Cell::all().collect();
    rng.shuffle(&mut cells);
    for cell in cells {
        if puzzle.filled().len() <= givens {
            break;
        }
        let clue = puzzle[cell].take();
        if solve(&puzzle).unique().is_none() {
            puzzle[cell] = clue;
        }
    }
    puzzle
}

/// The three boxes on the diagonal share no house, so any filling of them can be completed.
fn full_grid(rng: &mut Rng) -> Grid {
    let mut grid = Grid::EMPTY;
    let mut digits: Vec<_> = Digit::all().collect();
    for diagonal in [0, 4, 8] {
        rng.shuffle(&mut digits);
        for (cell, &digit) in Cell::all().filter(|cell| cell.box_index() == diagonal).zip(&digits) {
            grid[cell] = Some(digit);
        }
    }
    match solve(&grid) {
        Verdict::Unique(full) | Verdict::Multiple(full) => full,
        _ => unreachable!("three independent boxes always have a completion"),
    }
}
