//! Puzzles that need one technique, and nothing harder.

use fastrand::Rng;

use crate::dig::{self, Symmetry};
use crate::killer;
use crate::shuffle::Shuffle;
use board::{NINE, Position};
use hints::{Level, Technique, climb};
use solver::solve;

/// No puzzle of the kind that was asked for has this as its hardest technique.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("no puzzle needs {0}: {why}", why = match .0 {
    Technique::Mistake | Technique::Reveal => "it is no technique",
    Technique::NakedQuint => "the rest of its house always holds an easier hidden tuple",
    technique if technique.needs_cages() => "it is for killers only",
    _ => "cages make it unsound, so it is for classic puzzles only",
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
    is_killer: bool,
    symmetry: Symmetry,
    rng: Rng,
}

impl Drills {
    /// Classic puzzles.
    pub fn classic(technique: Technique, symmetry: Symmetry, seed: u64) -> Result<Self, NeverNeeded> {
        Self::new(technique, false, symmetry, seed)
    }

    /// Killers.
    pub fn killer(technique: Technique, seed: u64) -> Result<Self, NeverNeeded> {
        Self::new(technique, true, Symmetry::None, seed)
    }

    fn new(technique: Technique, is_killer: bool, symmetry: Symmetry, seed: u64) -> Result<Self, NeverNeeded> {
        let is_foreign = if is_killer { technique.needs_uniqueness() } else { technique.needs_cages() };
        if is_foreign || !technique.can_be_needed() {
            return Err(NeverNeeded(technique));
        }
        // With the technique in the seed, one seed does not give drills of several techniques with the same solution.
        let seed = technique.name().bytes().fold(seed, |seed, byte| seed.rotate_left(7) ^ u64::from(byte));
        Ok(Self { technique, is_killer, symmetry, rng: Rng::with_seed(seed) })
    }

    /// Tries one new solution, which takes milliseconds. A rare technique takes thousands of tries, so a program
    /// that shows progress calls this in place of `next`.
    pub fn attempt(&mut self) -> Option<Position> {
        // Medium killers seldom need more than their cages' combinations.
        let least = if self.technique > Technique::CageCombinations { Level::Hard } else { Level::Easy };
        let mut puzzle = match self.is_killer {
            true => killer::puzzle(&mut self.rng, self.technique.killer_level().max(least))?,
            false => dig::puzzle(&mut self.rng, self.symmetry, 0).into(),
        };
        let solution = solve(&puzzle).unique()?;
        let mut clues: Vec<_> = NINE.cells().iter().collect();
        self.rng.shuffle(&mut clues);
        let (mut hardest, mut board) = climb(&puzzle, self.technique);
        // A puzzle that is too hard gets another given where it is stuck, unless that would make it too easy.
        while hardest.is_none() {
            let clue = std::iter::from_fn(|| clues.pop()).find(|&cell| board.digits()[cell].is_none())?;
            let givens = puzzle.givens().filled() | self.symmetry.orbit(clue);
            let eased = puzzle.with_givens(solution.only(givens));
            let (its_hardest, its_board) = climb(&eased, self.technique);
            if its_hardest.is_none_or(|technique| technique == self.technique) {
                (puzzle, hardest, board) = (eased, its_hardest, its_board);
            }
        }
        (hardest == Some(self.technique)).then(|| board.position(puzzle.givens()))
    }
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
        let mut drills = Drills::new(technique, technique.needs_cages(), Symmetry::None, seed)?;
        return Ok(drills.next().expect("drills never end"));
    };
    let puzzle = serde_json::from_str(line).expect("each built-in line is a puzzle");
    let puzzle = Shuffle::new(rng.u64(..)).position(&puzzle).expect("each built-in puzzle is a classic or a killer");
    Ok(climb(&puzzle, technique).1.position(puzzle.givens()))
}
