//! Chooses between two inks when the digits of each make a puzzle by themselves.
//!
//! Late in a game the player's entries often have one solution too. Most apps print the givens in the plainer ink, but
//! not all do, so we also ask which set of digits looks more like the work of a setter.

use super::sorting::Sorting;
use board::{CellSet, NINE, Side};

/// Two inks whose showiness differs by less than this are equally likely to be that of the givens.
const AS_PLAIN: f32 = 25.0;

/// Evidence is measured as the logarithm of odds. With this much on the side of the showier ink, we doubt the plainer.
const ENOUGH_TO_DOUBT: f32 = 2.0;

/// With this much, the showier ink is the likelier one for the givens, although few apps print them so.
const ENOUGH_TO_SWAP: f32 = 4.0;

/// The easy puzzles of most apps have up to this many givens. Puzzles with more are increasingly rare.
const USUAL_GIVENS: f32 = 38.0;

/// The sorting that results if the givens have a certain ink.
#[derive(Clone, Copy)]
pub struct Guess {
    /// How far that ink is from full black or white.
    pub showiness: f32,
    pub sorting: Sorting,
}

/// Takes the likelier guess. Unless the evidence is clear, every digit that the two dispute is in doubt.
pub fn choose(side: Side, plainer: Guess, showier: Guess) -> Sorting {
    let evidence = evidence_for(side, showier.sorting.givens) - evidence_for(side, plainer.sorting.givens);
    if evidence > ENOUGH_TO_SWAP {
        showier.sorting.or(plainer.sorting)
    } else if evidence > ENOUGH_TO_DOUBT || showier.showiness < plainer.showiness + AS_PLAIN {
        plainer.sorting.or(showier.sorting)
    } else {
        plainer.sorting
    }
}

/// How strongly it suggests a setter that the digits in these cells have one solution.
fn evidence_for(side: Side, cells: CellSet) -> f32 {
    // The figures below are for 9×9 boards, so the digits are counted as if the board had that size.
    let count = (cells.len() * NINE.area()) as f32 / side.area() as f32;
    // Digits in arbitrary cells seldom have one solution unless there are many of them. This curve fits the chances
    // that we measured on 2,000 samples of each size: 1.4% for 30 digits, 35% for 40, and 79% for 50.
    let by_uniqueness = ((40.0 - count) / 6.8).exp();
    let by_count = -(count - USUAL_GIVENS).max(0.0) / 4.0;
    // Many setters choose a pattern that looks the same upside down. A player does not fill cells in that way.
    let by_symmetry = if cells.iter().all(|cell| cells.contains(side.opposite(cell))) { 8.0 } else { 0.0 };
    by_uniqueness + by_count + by_symmetry
}
