//! Puzzles of a level.

use board::{Grid, Position};
use fastrand::Rng;
use hints::Level;

use crate::attempts::Attempts;
use crate::dig::{self, Plan, Symmetry};
use crate::order::Order;
use crate::recipe::{CannotMake, Recipe, Variant};
use crate::shuffle::Shuffle;

/// A supply of puzzles of one level, the same for the same seed. Each has one solution, which logic alone reaches. The
/// supply of 9×9 classics and killers is endless. Any other ends if a long search finds nothing, as some mixes of rules
/// have no solution at all.
///
/// An easy classic has at least 36 givens. A medium one has at least 30, and a player who keeps notes can also finish
/// it with naked singles and naked tuples alone.
///
/// A killer's cages cover the board, and at most six of them have one cell. An easy one has 26 givens, a medium one 12,
/// and the others none. Its givens have no symmetry.
///
/// ```
/// # mod sudoku_pilot { pub use ::{generate, hints}; }
/// use sudoku_pilot::generate::{Symmetry, Variant, puzzles};
/// use sudoku_pilot::hints::{Level, rate};
///
/// for puzzle in puzzles(Variant::Classic, Level::Hard, Symmetry::HalfTurn, 42).take(2) {
///     assert_eq!(rate(&puzzle)?.level, Level::Hard);
/// }
/// # Ok::<(), sudoku_pilot::hints::NoHint>(())
/// ```
pub fn puzzles(
    recipe: impl Into<Recipe>,
    level: Level,
    symmetry: Symmetry,
    seed: u64,
) -> impl Iterator<Item = Position> {
    let order = Order { recipe: recipe.into(), level: Some(level), symmetry, givens: None, ratings: None };
    let mut outcomes = order.attempts(seed).flat_map(Attempts::run);
    std::iter::from_fn(move || outcomes.by_ref().take(order.most_failures()).flatten().next())
}

/// One puzzle of a level with as little wait as can be, the same for the same seed.
pub fn quick_puzzle(recipe: impl Into<Recipe>, level: Level, seed: u64) -> Result<Position, CannotMake> {
    let recipe: Recipe = recipe.into();
    if recipe == Variant::Classic.into() {
        Ok(stock_puzzle(level, seed).into())
    } else {
        fresh_puzzle(recipe, level, seed)
    }
}

/// One newly made puzzle of a level, with no symmetry.
pub fn fresh_puzzle(recipe: Recipe, level: Level, seed: u64) -> Result<Position, CannotMake> {
    recipe.must_reach(level)?;
    puzzles(recipe.clone(), level, Symmetry::None, seed).next().ok_or(CannotMake::NotFound { recipe, level })
}

/// One of the built-in classics of a level, in a random shuffle.
pub fn stock_puzzle(level: Level, seed: u64) -> Grid {
    let stock = match level {
        Level::Easy => boards::EASY,
        Level::Medium => boards::MEDIUM,
        Level::Hard => boards::HARD,
        Level::Expert => boards::EXPERT,
        Level::Evil => boards::EVIL,
    };
    let mut rng = Rng::with_seed(seed);
    let lines: Vec<_> = stock.lines().collect();
    let puzzle = lines[rng.usize(..lines.len())].parse().expect("each built-in line is a puzzle");
    Shuffle::new(rng.u64(..)).grid(&puzzle)
}

/// A puzzle with one solution, the same for the same seed. Clues are taken away until only `givens`
/// are left, or until none can be spared.
pub fn unique_puzzle(seed: u64, givens: usize) -> Grid {
    dig::puzzles(&[Plan::new(&mut Rng::with_seed(seed), Symmetry::None)], givens)[0]
}
