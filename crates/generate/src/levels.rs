//! Puzzles of a level.

use board::{Grid, Position, Rules};
use fastrand::Rng;
use hints::{Level, Technique, hardest_needed, named, yields_to};

use crate::dig::{self, Symmetry};
use crate::killer;
use crate::shuffle::Shuffle;

named! {
    /// A kind of puzzle that can be generated.
    Variant {
        /// Rows, columns and boxes.
        Classic "classic",
        /// Also cages with sums.
        Killer "killer",
    }
}

/// Rules with cages count as a killer, and all others as classic.
impl From<Rules> for Variant {
    fn from(rules: Rules) -> Self {
        if rules.has_cages() { Self::Killer } else { Self::Classic }
    }
}

/// An endless supply of puzzles of one level, the same for the same seed. Each has one solution, which logic alone
/// reaches.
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
pub fn puzzles(variant: Variant, level: Level, symmetry: Symmetry, seed: u64) -> impl Iterator<Item = Position> {
    // With the level in the seed, one seed does not give puzzles of several levels with the same solution.
    let mut rng = Rng::with_seed(seed ^ (level as u64).rotate_right(8));
    let attempt = move || match variant {
        Variant::Classic => classic(&mut rng, level, symmetry),
        Variant::Killer => killer::puzzle(&mut rng, level),
    };
    std::iter::repeat_with(attempt).flatten()
}

/// Makes one attempt at a classic puzzle of this level.
fn classic(rng: &mut Rng, level: Level, symmetry: Symmetry) -> Option<Position> {
    let fewest_givens = match level {
        Level::Easy => 36,
        Level::Medium => 30,
        _ => 0,
    };
    Some(dig::puzzle(rng, symmetry, fewest_givens)).filter(|puzzle| fits(puzzle, level)).map(Position::new)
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

/// One puzzle of a level with hardly any wait, the same for the same seed.
pub fn quick_puzzle(variant: Variant, level: Level, seed: u64) -> Position {
    match variant {
        Variant::Classic => stock_puzzle(level, seed).into(),
        Variant::Killer => puzzles(variant, level, Symmetry::None, seed).next().expect("the supply never ends"),
    }
}

/// One of the built-in classics of a level, in a random shuffle.
fn stock_puzzle(level: Level, seed: u64) -> Grid {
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
