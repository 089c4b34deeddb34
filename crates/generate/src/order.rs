//! What is asked of new puzzles, and the search for them.

use std::ops::RangeInclusive;

use board::{Grid, Position};
use fastrand::Rng;
use hints::{Level, Technique, hardest_needed, rate, yields_to};
use itertools::Itertools;

use crate::attempts::{self, Attempts};
use crate::dig::{self, Plan, Symmetry};
use crate::recipe::{Recipe, Variant};
use crate::{killer, variant};

/// The search for a variant ends after so many failures in a row on a 9×9 board. Smaller boards get more, and larger ones
/// fewer, so that it takes about as long on each.
const MOST_FAILURES: usize = 200;
/// An attempt at a classic is this many times as quick as one at a variant.
const CLASSIC_SPEED: usize = 500;

/// The puzzles that are wanted.
#[derive(Clone, Debug)]
pub struct Order {
    pub recipe: Recipe,
    /// Their level, or `None` for any.
    pub level: Option<Level>,
    pub symmetry: Symmetry,
    /// How many givens each may have.
    pub givens: Option<RangeInclusive<usize>>,
    /// The [ratings](hints::Rating::rating) that they may have.
    pub ratings: Option<RangeInclusive<f64>>,
}

impl Order {
    /// An endless search, the same for the same seed.
    pub fn attempts(&self, seed: u64) -> impl Iterator<Item = Attempts> + Send + use<> {
        // With the level in the seed, one seed does not give puzzles of several levels with the same solution.
        let mut rng = Rng::with_seed(seed ^ self.level.map_or(u64::MAX, |level| level as u64).rotate_right(8));
        let order = self.clone();
        let pieces = self.levels().into_iter().cycle().zip(attempts::sizes());
        pieces.map(move |(level, size)| order.clone().piece(level, size, &mut rng))
    }

    /// After so many failures in a row, there may well be no such puzzle.
    pub fn most_failures(&self) -> usize {
        let has_range = self.givens.is_some() || self.ratings.is_some();
        match () {
            () if !has_range && (self.is(Variant::Classic) || self.is(Variant::Killer)) => usize::MAX,
            () if self.is(Variant::Classic) => MOST_FAILURES * CLASSIC_SPEED,
            () => MOST_FAILURES * 9_usize.pow(4) / self.recipe.side.get().pow(4),
        }
    }

    fn is(&self, variant: Variant) -> bool {
        self.recipe == variant.into()
    }

    /// The levels to aim at in turn. Those whose techniques lie far from the ratings would only cost time.
    fn levels(&self) -> Vec<Level> {
        let (lowest, highest) = self.ratings.clone().map_or((0.0, f64::MAX), RangeInclusive::into_inner);
        let may_be_rated = |level| match level {
            Level::Easy | Level::Medium => lowest <= 3.4,
            Level::Hard => lowest <= 5.4,
            Level::Expert => highest >= 3.2,
            Level::Evil => highest >= 4.0,
        };
        let is_wanted = |&level: &Level| self.level.map_or(may_be_rated(level), |wanted| wanted == level);
        Level::ALL.iter().copied().filter(is_wanted).filter(|&level| self.recipe.must_reach(level).is_ok()).collect()
    }

    fn piece(self, level: Level, size: usize, rng: &mut Rng) -> Attempts {
        if self.is(Variant::Classic) {
            let plans = (0..size).map(|_| Plan::new(rng, self.symmetry)).collect_vec();
            Attempts::new(move || {
                let finished = |dug: Grid| {
                    let puzzle = Some(Position::new(dug)).filter(|it| self.has_its_givens(it) && fits(it, level));
                    puzzle.filter(|puzzle| self.has_its_rating(puzzle))
                };
                dig::puzzles(&plans, self.nearest_givens(fewest_givens(level))).into_iter().map(finished).collect()
            })
        } else if self.is(Variant::Killer) {
            let start = killer::Start::new(rng, level, self.nearest_givens(killer::usual_givens(level)));
            Attempts::one(move || start?.puzzle().filter(|puzzle| self.has_its_rating(puzzle)))
        } else {
            let (mut rng, fewest) = (rng.fork(), self.nearest_givens(variant::fewest_givens(&self.recipe, level)));
            Attempts::one(move || {
                let puzzle = variant::puzzle(&self.recipe, level, self.symmetry, fewest, &mut rng);
                puzzle.filter(|puzzle| self.has_its_givens(puzzle) && self.has_its_rating(puzzle))
            })
        }
    }

    fn nearest_givens(&self, usual: usize) -> usize {
        self.givens.as_ref().map_or(usual, |range| usual.max(*range.start()).min(*range.end()))
    }

    fn has_its_givens(&self, puzzle: &Position) -> bool {
        self.givens.as_ref().is_none_or(|range| range.contains(&puzzle.givens().filled().len()))
    }

    fn has_its_rating(&self, puzzle: &Position) -> bool {
        self.ratings.as_ref().is_none_or(|range| rate(puzzle).is_ok_and(|rated| range.contains(&rated.rating)))
    }
}

/// The easier levels of a classic keep this many givens, so that they also feel easy.
fn fewest_givens(level: Level) -> usize {
    match level {
        Level::Easy => 36,
        Level::Medium => 30,
        _ => 0,
    }
}

/// Whether a classic puzzle is of this level.
fn fits(puzzle: &Position, level: Level) -> bool {
    use Technique::{NakedPair, NakedQuad, NakedQuint, NakedSingle, NakedTriple, Reveal};
    let is_classic = |it: Technique| it != Reveal && !it.needs_cages() && !it.needs_a_variant();
    let allowed = Technique::ALL.iter().copied().filter(|&it| it.level() <= level && is_classic(it));
    allowed.max().and_then(|limit| hardest_needed(puzzle, limit)).is_some_and(|hardest| hardest.level() == level)
        && (level != Level::Medium
            || yields_to(puzzle.givens(), &[NakedSingle, NakedPair, NakedTriple, NakedQuad, NakedQuint]))
}
