//! A puzzle of any size and rules. It starts as a solution with many clues, and loses each given and then each clue that
//! the techniques of its level can do without.

use board::{Constraint, Position, Rules};
use fastrand::Rng;
use hints::{Level, Technique, level_of, yields_up_to};
use solver::Search;

use crate::clues;
use crate::dig::Symmetry;
use crate::recipe::{Recipe, Variant};
use crate::solution;

/// A puzzle that takes the solver more guesses than this would hardly yield to logic.
const GUESSES: u64 = 150;

/// The lower limit that stands in for logic while a puzzle with forcing chains is being made.
const FEW_GUESSES: u64 = 30;

/// Under some rules a solution takes longer to find than a puzzle to make of it, so each gets several tries.
const TRIES_FOR_A_SOLUTION: usize = 8;

/// The easier levels keep some givens that they could spare, so that they also feel easy.
pub(crate) fn fewest_givens(recipe: &Recipe, level: Level) -> usize {
    let of_81 = match (level, recipe.has_clues() || recipe.has(Variant::OddEven)) {
        (Level::Easy, false) => 34,
        (Level::Medium, false) => 24,
        (Level::Easy, true) => 16,
        _ => 0,
    };
    of_81 * recipe.side.area() / 81
}

/// Makes one attempt at a puzzle of this level.
pub(crate) fn puzzle(
    recipe: &Recipe,
    level: Level,
    symmetry: Symmetry,
    fewest_givens: usize,
    rng: &mut Rng,
) -> Option<Position> {
    let level_of_technique = if recipe.has_clues() { Technique::killer_level } else { Technique::level };
    let top = if recipe.has_clues() { Technique::ForcingChain } else { Technique::Aic };
    let limit = Technique::FullHouse.up_to(top).filter(|&it| level_of_technique(it) <= level);
    let limit = limit.filter(|it| recipe.has_clues() || !it.needs_a_variant() && !it.needs_cages()).max()?;
    let full = solution::with_rules(recipe, rng)?;
    let tries =
        (0..TRIES_FOR_A_SOLUTION).map(|_| needing_up_to(limit, recipe, &full, level, symmetry, fewest_givens, rng));
    tries.flatten().find(|puzzle| level_of(puzzle) == level)
}

/// Makes one attempt at a puzzle that the techniques up to `limit` can just finish, from a `full` board.
pub(crate) fn needing_up_to(
    limit: Technique,
    recipe: &Recipe,
    full: &Position,
    level: Level,
    symmetry: Symmetry,
    fewest_givens: usize,
    rng: &mut Rng,
) -> Option<Position> {
    let (undrawn, solution) = (full.rules(), *full.givens());
    let mut clues = clues::lay(recipe, undrawn, &solution, level, rng)?;
    let mut puzzle = Position::new(solution).under(undrawn.and(clues.clone()).ok()?);
    // Forcing chains are slow to find, and finish nearly any puzzle that takes few guesses.
    let is_checked_last = limit == Technique::ForcingChain;
    let is_fair = |puzzle: &Position| {
        // The solver settles most cases, and is much quicker than logic.
        let guesses = if is_checked_last { FEW_GUESSES } else { GUESSES };
        let outcome = Search::new(puzzle.rules(), puzzle.givens(), 2).advance(guesses);
        outcome.is_some_and(|outcome| outcome.solutions == 1) && (is_checked_last || yields_up_to(puzzle, limit))
    };
    for orbit in symmetry.orbits(recipe.side, rng) {
        let givens = puzzle.givens().filled() - orbit;
        let fewer = puzzle.with_givens(solution.only(givens));
        if givens.len() >= fewest_givens && is_fair(&fewer) {
            puzzle = fewer;
        }
    }
    // A killer keeps all its cages, since they cover the board.
    for clue in clues.clone().iter().filter(|clue| clue.cage().is_none()) {
        let others = || clues.iter().filter(|other| *other != clue).cloned();
        let fewer = puzzle.clone().under(undrawn.and(others()).ok()?);
        if is_fair(&fewer) {
            (puzzle, clues) = (fewer, others().collect());
        }
    }
    (shows_every_rule(recipe, puzzle.rules()) && (!is_checked_last || yields_up_to(&puzzle, limit))).then_some(puzzle)
}

/// Whether enough clues of each kind are left for the puzzle to be of that kind.
fn shows_every_rule(recipe: &Recipe, rules: &Rules) -> bool {
    let drawn = || recipe.variants.iter().filter(|it| !Variant::UNDRAWN.contains(it) && **it != Variant::Jigsaw);
    let fewest = (recipe.side.get() / 3 / drawn().count().max(1)).max(1);
    let count = |variant| rules.constraints().iter().filter(|it| Variant::that_lays(it) == Some(variant)).count();
    let has_white_dot = rules.constraints().iter().any(|it| matches!(it, Constraint::WhiteDot(_)));
    drawn().all(|&variant| count(variant) >= fewest)
        && (has_white_dot || !recipe.has(Variant::Kropki) || recipe.has(Variant::NonConsecutive))
}
