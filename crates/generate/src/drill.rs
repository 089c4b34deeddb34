//! Puzzles that need one technique, and nothing harder.

use std::iter::zip;

use fastrand::Rng;

use crate::attempts::{self, Attempts};
use crate::dig::{self, Plan, Symmetry};
use crate::recipe::{Recipe, Variant};
use crate::shuffle::Shuffle;
use crate::{killer, solution, variant};
use board::{Cell, NINE, Position, Side};
use hints::{Level, Technique, climb};
use solver::solve;

/// No puzzle of the kind that was asked for has this as its hardest technique.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("no puzzle needs {0}: {why}", why = match .0 {
    Technique::Mistake | Technique::Reveal => "it is no technique",
    Technique::NakedQuint => "the rest of its house always holds an easier hidden tuple",
    technique if technique.needs_cages() => "it is for killers only",
    technique if technique.needs_a_variant() => "it is for another kind of puzzle",
    _ => "other rules make it unsound, so it is for classic puzzles only",
})]
pub struct NeverNeeded(Technique);

/// An endless supply of puzzles whose [`hardest`](hints::Rating::hardest) technique is the one asked for, the same
/// for the same seed.
///
/// Each comes as the position in which the technique is first needed, with every candidate as a note.
/// [`Position::at_start`] gives the puzzle.
///
/// ```
/// # mod sudoku_pilot { pub use ::{generate, hints}; }
/// use sudoku_pilot::generate::{Drills, Symmetry};
/// use sudoku_pilot::hints::{Technique, rate};
///
/// for position in Drills::classic(Technique::XWing, Symmetry::None, 42)?.take(2) {
///     assert_eq!(rate(&position)?.hardest, Technique::XWing);
/// }
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Drills {
    technique: Technique,
    recipe: Recipe,
    symmetry: Symmetry,
    rng: Rng,
}

impl Drills {
    /// Classic puzzles.
    pub fn classic(technique: Technique, symmetry: Symmetry, seed: u64) -> Result<Self, NeverNeeded> {
        Self::new(technique, Variant::Classic, symmetry, seed)
    }

    /// Killers.
    pub fn killer(technique: Technique, seed: u64) -> Result<Self, NeverNeeded> {
        Self::new(technique, Variant::Killer, Symmetry::None, seed)
    }

    /// The kind of 9×9 puzzle in which a technique is at home.
    pub fn variant_for(technique: Technique) -> Variant {
        match technique {
            Technique::Thermometer => Variant::Thermo,
            Technique::DotPairs => Variant::Kropki,
            Technique::ForbiddenNeighbours => Variant::NonConsecutive,
            Technique::Whisper => Variant::Whispers,
            Technique::Palindrome => Variant::Palindrome,
            Technique::Renban | Technique::NeededOnClue => Variant::Renban,
            Technique::BetweenLine => Variant::Between,
            Technique::Quadruple => Variant::Quadruple,
            Technique::Arrow | Technique::ClueFillings | Technique::ClueConflict => Variant::Arrow,
            Technique::RegionSum => Variant::RegionSum,
            Technique::LittleKiller => Variant::LittleKiller,
            Technique::Sandwich => Variant::Sandwich,
            Technique::ShutOut => Variant::AntiKnight,
            Technique::LawOfLeftovers => Variant::Jigsaw,
            _ if technique.needs_cages() => Variant::Killer,
            _ => Variant::Classic,
        }
    }

    /// Puzzles of any size and rules.
    pub fn new(
        technique: Technique,
        recipe: impl Into<Recipe>,
        symmetry: Symmetry,
        seed: u64,
    ) -> Result<Self, NeverNeeded> {
        let (recipe, home): (Recipe, _) = (recipe.into(), Self::variant_for(technique));
        let is_foreign = match technique {
            _ if technique.needs_uniqueness() => recipe != home.into(),
            Technique::NeededOnClue | Technique::ClueFillings | Technique::ClueConflict => {
                !recipe.variants.iter().any(|&it| it >= Variant::Thermo)
            }
            Technique::DotPairs => !recipe.has(home) && !recipe.has(Variant::Xv),
            Technique::ShutOut => recipe.variants.iter().all(|&it| it == Variant::Killer),
            _ => home != Variant::Classic && !recipe.has(home),
        };
        if is_foreign || !technique.can_be_needed() {
            return Err(NeverNeeded(technique));
        }
        // With the technique in the seed, one seed does not give drills of several techniques with the same solution.
        let seed = technique.name().bytes().fold(seed, |seed, byte| seed.rotate_left(7) ^ u64::from(byte));
        Ok(Self { technique, recipe, symmetry, rng: Rng::with_seed(seed) })
    }

    /// Tries one new solution, which takes milliseconds. A rare technique takes thousands of tries, so a program
    /// that shows progress calls this in place of `next`.
    pub fn attempt(&mut self) -> Option<Position> {
        self.piece(1).run().pop().flatten()
    }

    /// The same search as an endless row of pieces, which threads can share.
    pub fn attempts(mut self) -> impl Iterator<Item = Attempts> + Send {
        attempts::sizes().map(move |size| self.piece(size))
    }

    fn piece(&mut self, size: usize) -> Attempts {
        let Self { technique, symmetry, ref mut rng, .. } = *self;
        // Medium killers seldom need more than their cages' combinations.
        let least = if technique > Technique::CageCombinations { Level::Hard } else { Level::Easy };
        let eased = move |puzzle, cells| eased_to(technique, symmetry, puzzle, cells);
        match self.recipe.clone() {
            recipe if recipe == Variant::Classic.into() => {
                let choices = (0..size).map(|_| (Plan::new(rng, symmetry), shuffled_cells(NINE, rng)));
                let (plans, cells): (Vec<_>, Vec<_>) = choices.unzip();
                Attempts::new(move || {
                    zip(dig::puzzles(&plans, 0), cells).map(|(dug, it)| eased(dug.into(), it)).collect()
                })
            }
            recipe if recipe == Variant::Killer.into() => {
                // The later random choices depend on whether this killer succeeds, so it cannot be left to another thread.
                let level = technique.killer_level().max(least);
                let puzzle =
                    killer::Start::new(rng, level, killer::usual_givens(level)).and_then(killer::Start::puzzle);
                let start = puzzle.map(|puzzle| (puzzle, shuffled_cells(NINE, rng)));
                Attempts::one(move || start.and_then(|(puzzle, cells)| eased(puzzle, cells)))
            }
            recipe => {
                let mut rng = rng.fork();
                Attempts::one(move || {
                    let full = solution::with_rules(&recipe, &mut rng)?;
                    let puzzle = variant::needing_up_to(technique, &recipe, &full, least, symmetry, 0, &mut rng)?;
                    eased(puzzle, shuffled_cells(recipe.side, &mut rng))
                })
            }
        }
    }
}

fn shuffled_cells(side: Side, rng: &mut Rng) -> Vec<Cell> {
    let mut cells: Vec<_> = side.cells().iter().collect();
    rng.shuffle(&mut cells);
    cells
}

/// The position in which a puzzle first needs a technique. One that is too hard gets more givens where it is stuck,
/// taken from the end of `cells`, unless they would make it too easy.
fn eased_to(technique: Technique, symmetry: Symmetry, mut puzzle: Position, mut cells: Vec<Cell>) -> Option<Position> {
    let solution = solve(&puzzle).unique()?;
    let (mut hardest, mut board) = climb(&puzzle, technique);
    while hardest.is_none() {
        let clue = std::iter::from_fn(|| cells.pop()).find(|&cell| board.digits()[cell].is_none())?;
        let eased = puzzle.with_givens(solution.only(puzzle.givens().filled() | symmetry.orbit(puzzle.side(), clue)));
        let (its_hardest, its_board) = climb(&eased, technique);
        if its_hardest.is_none_or(|needed| needed == technique) {
            (puzzle, hardest, board) = (eased, its_hardest, its_board);
        }
    }
    (hardest == Some(technique)).then(|| board.position(puzzle.givens()))
}

impl Iterator for Drills {
    type Item = Position;

    fn next(&mut self) -> Option<Position> {
        std::iter::repeat_with(|| self.attempt()).flatten().next()
    }
}

/// Returns a drill quickly, and the same one for the same seed. Drills for rare techniques take long to find, so they
/// are built in and given a random shuffle.
pub fn quick_drill(technique: Technique, seed: u64) -> Result<Position, NeverNeeded> {
    let mut rng = Rng::with_seed(seed);
    let stock = boards::DRILLS.lines().filter(|line| line.contains(&format!("\"{technique}\"")));
    let Some(line) = rng.choice(stock.collect::<Vec<_>>()) else {
        let mut drills = Drills::new(technique, Drills::variant_for(technique), Symmetry::None, seed)?;
        return Ok(drills.next().expect("drills never end"));
    };
    let puzzle = serde_json::from_str(line).expect("each built-in line is a puzzle");
    let puzzle = Shuffle::new(rng.u64(..)).position(&puzzle).expect("each built-in puzzle is a classic or a killer");
    Ok(climb(&puzzle, technique).1.position(puzzle.givens()))
}
