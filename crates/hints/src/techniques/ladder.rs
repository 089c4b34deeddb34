//! The finders, each with the lowest rating that it gives.

use crate::Technique::{self, *};
use crate::state::deduction::{FULL_HOUSE, HIDDEN_IN_BOX, HIDDEN_IN_LINE, NAKED, Search};
use crate::techniques::clues::{bounds, conflicts, fillings, needed};
use crate::techniques::killer::{combinations, leftovers, overlaps, rivals};
use crate::techniques::{
    als, als_chains, avoidable, bug, chains, colouring, complex_fish, fish, forcing, intersections, law_of_leftovers,
    overlay, rectangles, remote_pairs, shut_out, single_digit, singles, sue_de_coq, tuples, wings,
};

/// A technique, a rating in tenths on Sudoku Explainer's scale, and a finder.
type Finder = (Technique, u8, fn(&mut Search));

/// The finders are in order of rating, so that finding an easy step avoids the costly searches.
const FINDERS: &[Finder] = &[
    (FullHouse, FULL_HOUSE, singles::full_houses),
    (LastInCage, 11, combinations::last_cells),
    (HiddenSingle, HIDDEN_IN_BOX, singles::hidden_in_boxes),
    (HiddenSingle, HIDDEN_IN_LINE, singles::hidden_in_lines),
    (NakedSingle, NAKED, singles::naked),
    (Thermometer, 24, bounds::find),
    (DotPairs, 24, bounds::find),
    (Whisper, 24, bounds::find),
    (Palindrome, 24, bounds::find),
    (OnlyCombination, 24, combinations::only),
    (ForbiddenNeighbours, 25, bounds::find),
    (Renban, 25, bounds::find),
    (BetweenLine, 25, bounds::find),
    (Quadruple, 25, bounds::find),
    (Arrow, 25, bounds::find),
    (RegionSum, 25, bounds::find),
    (LittleKiller, 25, bounds::find),
    (Sandwich, 25, bounds::find),
    (RuleOf45, 25, leftovers::one_cell),
    (CageCombinations, 26, combinations::several),
    (Pointing, 26, intersections::pointing),
    (CageCombinations, 27, combinations::fitting),
    (Claiming, 28, intersections::claiming),
    (ShutOut, 29, shut_out::find),
    (NeededOnClue, 29, needed::find),
    (NeededDigit, 29, overlaps::needed_digits),
    (LockedInCage, 30, overlaps::locked_digits),
    (NakedPair, 30, tuples::naked::<2>),
    (XWing, 32, fish::basic::<2>),
    (HiddenPair, 34, tuples::hidden::<2>),
    (NakedTriple, 36, tuples::naked::<3>),
    (InniesOuties, 37, leftovers::innies_or_outies),
    (LawOfLeftovers, 37, law_of_leftovers::find),
    (Swordfish, 38, fish::basic::<3>),
    (ClueFillings, 39, fillings::find),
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
    (ClueConflict, 46, conflicts::find),
    (InnieOutieDifference, 47, leftovers::differences),
    (AvoidableRectangle, 47, avoidable::find),
    (KillerTuple, 48, rivals::tuples),
    (NakedQuad, 50, tuples::naked::<4>),
    (Jellyfish, 52, fish::basic::<4>),
    (HiddenQuad, 54, tuples::hidden::<4>),
    (NakedQuint, 54, tuples::naked::<5>),
    (AlsXz, 55, als::xz),
    (BugPlusOne, 56, bug::plus_one),
    (FinnedFish, 57, fish::finned::<3>),
    (FinnedFish, 61, fish::finned::<4>),
    (SimpleColouring, 66, colouring::simple),
    (MultiColouring, 67, colouring::multiple),
    (RemotePair, 70, remote_pairs::find),
    (XyChain, 70, chains::xy_chains),
    (Aic, 70, chains::aics),
    (WWing, 71, wings::w),
    (Aic, 80, chains::grouped_aics),
    (SueDeCoq, 81, sue_de_coq::find),
    (AlsXyWing, 82, als::xy_wings),
    (FrankenFish, 83, complex_fish::franken),
    (AlsXyChain, 83, als_chains::xy_chains),
    (DeathBlossom, 83, als_chains::death_blossoms),
    (AlsAic, 83, chains::als_aics),
    (ForcingChain, 83, forcing::find),
    (MutantFish, 84, complex_fish::mutant),
    (PatternOverlay, 85, overlay::find),
];

/// Runs the finders of the allowed techniques.
pub(crate) fn climb(search: &mut Search, allowed: impl Fn(Technique) -> bool) {
    let rules = search.board.rules();
    for &(technique, rating, find) in FINDERS {
        if search.wants(rating) && allowed(technique) && technique.applies_under(rules) {
            search.run(technique, rating, find);
        }
    }
}
