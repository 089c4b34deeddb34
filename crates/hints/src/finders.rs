//! Every finder, with the lowest rating that it gives.

use super::Technique::{self, *};
use super::deduction::{Deduction, Goal, Search};
use super::techniques::killer::{combinations, leftovers, overlaps, rivals, supposition};
use super::techniques::{
    als, bug, chains, fish, forcing, intersections, rectangles, single_digit, singles, sue_de_coq, tuples, wings,
};
use super::{Candidates, Step};

/// A technique, a rating in tenths on Sudoku Explainer's scale, and a finder.
type Finder = (Technique, u8, fn(&mut Search));

/// In order of rating, so that an easy find spares the costly searches.
const FINDERS: &[Finder] = &[
    (FullHouse, 10, singles::full_houses),
    (LastInCage, 11, combinations::last_cells),
    (HiddenSingle, singles::IN_BOX, singles::hidden_in_boxes),
    (HiddenSingle, singles::IN_LINE, singles::hidden_in_lines),
    (NakedSingle, singles::NAKED, singles::naked),
    (OnlyCombination, 24, combinations::only),
    (RuleOf45, 25, leftovers::one_cell),
    (CageCombinations, 26, combinations::several),
    (Pointing, 26, intersections::pointing),
    (CageCombinations, 27, combinations::fitting),
    (Claiming, 28, intersections::claiming),
    (NeededDigit, 29, overlaps::needed_digits),
    (LockedInCage, 30, overlaps::locked_digits),
    (NakedPair, 30, tuples::naked::<2>),
    (XWing, 32, fish::basic::<2>),
    (HiddenPair, 34, tuples::hidden::<2>),
    (NakedTriple, 36, tuples::naked::<3>),
    (InniesOuties, 37, leftovers::innies_or_outies),
    (Swordfish, 38, fish::basic::<3>),
    (HiddenTriple, 40, tuples::hidden::<3>),
    (Skyscraper, 40, single_digit::skyscrapers),
    (TwoStringKite, 41, single_digit::kites),
    (EmptyRectangle, 41, single_digit::empty_rectangles),
    (XChain, 41, chains::x_chains),
    (XyWing, 42, wings::xy),
    (FinnedFish, 43, fish::finned::<2>),
    (XChain, 43, chains::grouped_x_chains),
    (XyzWing, 44, wings::xyz),
    (UniqueRectangle, 45, rectangles::find),
    (ConflictingCombinations, 46, rivals::conflicts),
    (InnieOutieDifference, 47, leftovers::differences),
    (KillerTuple, 48, rivals::tuples),
    (NakedQuad, 50, tuples::naked::<4>),
    (Jellyfish, 52, fish::basic::<4>),
    (HiddenQuad, 54, tuples::hidden::<4>),
    (NakedQuint, 54, tuples::naked::<5>),
    (AlsXz, 55, als::xz),
    (BugPlusOne, 56, bug::plus_one),
    (FinnedFish, 57, fish::finned::<3>),
    (FinnedFish, 61, fish::finned::<4>),
    (XyChain, 70, chains::xy_chains),
    (Aic, 70, chains::aics),
    (WWing, 71, wings::w),
    (Aic, 80, chains::grouped_aics),
    (SueDeCoq, 81, sue_de_coq::find),
    (AlsXyWing, 82, als::xy_wings),
    (ForcingChain, 83, forcing::find),
    (ForcingChain, supposition::RATING, supposition::find),
];

/// What the allowed techniques find on a board.
pub(super) fn search(board: &Candidates, goal: Goal, allowed: impl Fn(Technique) -> bool) -> Vec<Deduction> {
    let mut search = Search::new(board, goal);
    for &(technique, rating, find) in
        FINDERS.iter().filter(|finder| allowed(finder.0) && finder.0.applies_under(board.rules()))
    {
        search.run(technique, rating, find);
    }
    search.finish()
}

impl Candidates {
    /// The first cell with one candidate left, as a step. It trusts the board, mistakes and all.
    pub fn naked_single(&self) -> Option<Step> {
        search(self, Goal::Easiest, |technique| technique == NakedSingle).first().map(|single| single.step(self))
    }

    /// The easiest single of any kind, as a step. It trusts the board too.
    pub fn single(&self) -> Option<Step> {
        search(self, Goal::Easiest, |technique| technique <= HiddenSingle).first().map(|single| single.step(self))
    }
}
