//! Tells the givens from the player's entries, and says where that cannot be done.
//!
//! Each way in which a board may set its entries apart has a module: handwriting, the hue of the ink, the weight of the
//! strokes, and the paper. A digit is a given if none of them sets it apart. Then the rules have their say.

mod handwriting;
mod hue;
pub mod looks;
mod paper;
mod rivals;
pub mod sorting;
mod weight;

use itertools::Itertools;

use self::hue::{CommonInk, Hues};
use self::looks::Looks;
use self::rivals::Guess;
use self::sorting::Sorting;
use crate::classify::cells::CellReading;
use crate::slice::strokes::Strokes;
use board::{CellSet, Grid, Rules};
use solver::{Verdict, try_to_solve};

/// The easiest puzzles have about 50 givens. Among more digits than this there are entries, even if all look alike.
const MOST_GIVENS: usize = 60;

/// Sorts the digits of a board without cages. Each common ink is tried as that of the givens.
pub fn of_plain(looks: &Looks) -> Sorting {
    let printed = handwriting::printed(looks.cells);
    let hues = Hues::of(looks, printed.possible());
    let by_ink = |by_hue: Sorting| settled(looks, printed.and(within_one_hue(looks, &hues, by_hue)));
    let is_puzzle = |sorting: &Sorting| sorting.solution(looks.rules, &looks.cells.digits()).is_some();

    let guess = |ink: CommonInk| Guess { showiness: ink.showiness, sorting: by_ink(hues.sort(ink.hue)) };
    let guesses = hues.common_inks().into_iter().map(guess);
    let guesses = guesses.filter(|guess| guess.sorting.possible().len() >= looks.share(15)).collect_vec();
    // An ink whose digits have no solution, or several, cannot be that of the givens if another ink makes a puzzle.
    let mut puzzles = guesses.iter().filter(|guess| !looks.has_gap && is_puzzle(&guess.sorting));
    let sorting = match (puzzles.next().or(guesses.first()), puzzles.next()) {
        (Some(&plainer), Some(&showier)) => rivals::choose(looks.cells.side, plainer, showier),
        (Some(only), None) => only.sorting,
        (None, _) => by_ink(Sorting::sure(printed.possible())),
    };
    with_too_many_in_doubt(looks, sorting)
}

/// A killer may have any number of givens, or none. They are the digits that are printed in the ink of its sums.
pub fn of_killer(looks: &Looks, sums: &[Strokes]) -> Sorting {
    let printed = looks.cells.those(|cell| cell.digit.is_some() && !cell.is_handwritten());
    let hues = Hues::of(looks, printed);
    with_too_many_in_doubt(looks, within_one_hue(looks, &hues, hues.sort_by_sums(sums)))
}

/// Lets the rules settle what they can. A digit that may be misread tells them nothing.
pub fn settled(looks: &Looks, sorting: Sorting) -> Sorting {
    if looks.has_gap {
        return sorting;
    }
    let unclear = sorting.unsure - looks.cells.those(CellReading::is_sure);
    let clear = Sorting { unsure: sorting.unsure - unclear, ..sorting }.settled(looks.rules, &looks.cells.digits());
    Sorting { unsure: clear.unsure | unclear, ..clear }
}

/// Givens with several solutions may have lost some of their number to another ink. If the printed entries of one
/// ink complete the puzzle, they are more likely givens. If they are a puzzle by themselves, the two inks were
/// probably taken for each other.
pub fn with_lost_givens(looks: &Looks, sorting: Sorting) -> Sorting {
    let (rules, digits) = (looks.rules, looks.cells.digits());
    if looks.has_gap || !has_several_solutions(rules, &digits.only(sorting.givens)) {
        return sorting;
    }
    let entries = looks.cells.those(|cell| cell.digit.is_some() && !cell.is_handwritten()) - sorting.givens;
    let inks = Hues::of(looks, digits.filled()).inks(entries).into_iter().sorted_by_key(|ink| ink.len());
    let with = |ink: CellSet| match Sorting::sure(ink).solution(rules, &digits) {
        Some(_) => Sorting { givens: ink, unsure: sorting.possible() | ink },
        None => Sorting { givens: sorting.givens | ink, unsure: sorting.unsure | ink },
    };
    inks.chain([entries]).map(with).find(|guess| guess.solution(rules, &digits).is_some()).unwrap_or(sorting)
}

/// Divides the digits that have the hue of the givens further, by their weight or their paper. A board that colours its
/// entries needs no other way to set them apart, so this is skipped there.
fn within_one_hue(looks: &Looks, hues: &Hues, by_hue: Sorting) -> Sorting {
    let (alike, coloured) = (by_hue.possible(), hues.digits - by_hue.possible());
    if (coloured - looks.cells.those(CellReading::is_red)).len() >= 3 {
        return by_hue;
    }
    let by_weight = weight::two_weights(looks, alike);
    // Bold digits are givens. But where the darker ink is also the more colourful one, either may be theirs.
    let is_disputed =
        |&heavy: &CellSet| hues.is_showier(heavy, alike - heavy) && !weight::is_bolder(looks, heavy, alike - heavy);
    if let Some(heavy) = by_weight.map(|it| it.givens).filter(is_disputed) {
        return Sorting { givens: alike - heavy, unsure: alike };
    }
    match by_weight.or_else(|| paper::two_papers(looks, alike)) {
        // Weight or paper also settles the digits that are drawn in reverse, whose hue tells nothing.
        Some(other) => Sorting { unsure: by_hue.unsure - hues.reversed, ..by_hue }.and(other),
        None => Sorting { unsure: by_hue.unsure | weight::light_ones(looks, alike), ..by_hue },
    }
}

pub fn has_several_solutions(rules: &Rules, givens: &Grid) -> bool {
    matches!(try_to_solve((rules, givens)), Some(Verdict::Multiple(_)))
}

fn with_too_many_in_doubt(looks: &Looks, sorting: Sorting) -> Sorting {
    if sorting.givens.len() > looks.share(MOST_GIVENS) {
        Sorting { unsure: sorting.possible(), ..sorting }
    } else {
        sorting
    }
}
