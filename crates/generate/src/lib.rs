//! New puzzles: made by level or by technique, taken from the built-in stock, or shuffled.

mod dig;
mod drill;
mod killer;
mod shuffle;

pub use dig::Symmetry;
pub use drill::quick_drill;
pub use drill::{Drills, NeverNeeded};
use fastrand::Rng;
pub use shuffle::Shuffle;

use board::{Grid, Position};
use hints::{Level, Technique, hardest_needed, yields_to};

/// An endless supply of puzzles of one level, the same for the same seed.
///
/// Each has one solution, which logic alone reaches. An easy one has at least 36 givens. A medium one has at
/// least 30, and a player who keeps notes can also finish it with naked singles and naked tuples alone.
///
/// ```
/// # mod sudoku_pilot { pub use ::{generate, hints}; }
/// use sudoku_pilot::generate::{Symmetry, puzzles};
/// use sudoku_pilot::hints::{Level, rate};
///
/// for puzzle in puzzles(Level::Hard, Symmetry::HalfTurn, 42).take(2) {
///     assert_eq!(rate(&puzzle)?.level, Level::Hard);
/// }
/// # Ok::<(), sudoku_pilot::hints::NoHint>(())
/// ```
pub fn puzzles(level: Level, symmetry: Symmetry, seed: u64) -> impl Iterator<Item = Grid> {
    // With the level in the seed, one seed does not give puzzles of several levels with the same solution.
    let mut rng = Rng::with_seed(seed ^ (level as u64).rotate_right(8));
    let fewest_givens = match level {
        Level::Easy => 36,
        Level::Medium => 30,
        _ => 0,
    };
    std::iter::repeat_with(move || dig::puzzle(&mut rng, symmetry, fewest_givens))
        .filter(move |puzzle| fits(puzzle, level))
}

/// An endless supply of killers of one level, the same for the same seed.
///
/// Each has one solution, which logic alone reaches, and cages that cover the board, at most six of them with one
/// cell. An easy one has 26 givens, a medium one 12, and the others none.
pub fn killers(level: Level, seed: u64) -> impl Iterator<Item = Position> {
    let mut rng = Rng::with_seed(seed ^ (level as u64).rotate_right(8));
    std::iter::repeat_with(move || killer::puzzle(&mut rng, level)).flatten()
}

fn fits(puzzle: &Grid, level: Level) -> bool {
    use Technique::{NakedPair, NakedQuad, NakedQuint, NakedSingle, NakedTriple, Reveal};
    let allowed = Technique::ALL.iter().copied().filter(|&it| it.level() <= level && it != Reveal && !it.needs_cages());
    allowed
        .max()
        .and_then(|limit| hardest_needed(&Position::new(*puzzle), limit))
        .is_some_and(|hardest| hardest.level() == level)
        && (level != Level::Medium || yields_to(puzzle, &[NakedSingle, NakedPair, NakedTriple, NakedQuad, NakedQuint]))
}

/// One of the built-in puzzles of a level in a random shuffle, the same for the same seed. It takes no time.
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
    dig::puzzle(&mut Rng::with_seed(seed), Symmetry::None, givens)
}
