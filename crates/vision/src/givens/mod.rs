//! Tells the givens from the player's entries, and says where that cannot be done.
//!
//! Each way in which a board may set its entries apart has a module: handwriting, the hue of the ink, the weight of the
//! strokes, and the paper. A digit is a given if none of them sets it apart. Then the rules have their say.

mod handwriting;
mod hue;
mod paper;
mod sorting;
mod weight;

use image::Rgb;
use itertools::Itertools;

use self::hue::Hues;
pub use self::sorting::Sorting;
use super::cells::{CellReading, Cells};
use super::strokes::Strokes;
use board::{Cell, CellSet, Grid, Rules};
use solver::{Verdict, try_to_solve};

/// No classic puzzle with fewer has a single solution.
pub const FEWEST_GIVENS: usize = 17;

/// The easiest puzzles have about 50 givens. Among more digits than this there are entries, even if all look alike.
const MOST_GIVENS: usize = 60;

/// How the digits of a board look.
pub struct Looks<'a> {
    pub cells: &'a Cells,
    /// For each cell. Only those with a digit are measured.
    pub strokes: &'a [Strokes],
    /// For each cell, as the picture has it before any shadow is taken off.
    pub papers: &'a [Rgb<u8>],
    pub is_screenshot: bool,
    /// Whether a given may be out of sight. Then the rules cannot say which digits the puzzle needs.
    pub has_gap: bool,
}

impl Looks<'_> {
    pub fn of_classic(&self) -> Sorting {
        let printed = handwriting::printed(self.cells);
        let hues = Hues::of(self, printed.possible());
        let by_ink = |by_hue: Sorting| self.settled(&Rules::CLASSIC, printed.and(self.within_one_hue(&hues, by_hue)));
        let is_puzzle = |sorting: &Sorting| sorting.solution(&Rules::CLASSIC, &self.cells.digits()).is_some();

        let guesses = hues.common_inks().into_iter().map(|ink| (ink.showiness, by_ink(hues.sort(ink.hue))));
        let guesses = guesses.filter(|(_, guess)| guess.possible().len() >= FEWEST_GIVENS - 2).collect_vec();
        // Many right entries make a puzzle too, so another ink is taken only if the plainest makes none.
        let mut puzzles = guesses.iter().filter(|(_, guess)| !self.has_gap && is_puzzle(guess));
        let sorting = match (puzzles.next().or(guesses.first()), puzzles.next()) {
            (Some(&(plainest, best)), Some(&(next, rival))) if next < plainest + hue::AS_PLAIN => best.or(rival),
            (Some(&(_, best)), _) => best,
            (None, _) => by_ink(Sorting::sure(printed.possible())),
        };
        with_too_many_in_doubt(sorting)
    }

    /// A killer may have any number of givens, or none. They are the digits that are printed in the ink of its sums.
    pub fn of_killer(&self, sums: &[Strokes]) -> Sorting {
        let printed = self.cells.those(|cell| cell.digit.is_some() && !cell.is_handwritten());
        let hues = Hues::of(self, printed);
        with_too_many_in_doubt(self.within_one_hue(&hues, hues.sort_by_sums(sums)))
    }

    /// Lets the rules settle what they can. A digit that may be misread tells them nothing.
    pub fn settled(&self, rules: &Rules, sorting: Sorting) -> Sorting {
        if self.has_gap {
            return sorting;
        }
        let unclear = sorting.unsure - self.cells.those(CellReading::is_sure);
        let settled = Sorting { unsure: sorting.unsure - unclear, ..sorting }.settled(rules, &self.cells.digits());
        Sorting { unsure: settled.unsure | unclear, ..settled }
    }

    /// Givens with several solutions may have lost some of their number to another ink. If the printed entries of one
    /// ink complete the puzzle, they are more likely givens. If they are a puzzle by themselves, the two inks were
    /// probably taken for each other.
    pub fn with_lost_givens(&self, rules: &Rules, sorting: Sorting) -> Sorting {
        let digits = self.cells.digits();
        if self.has_gap || !has_several_solutions(rules, &digits.only(sorting.givens)) {
            return sorting;
        }
        let entries = self.cells.those(|cell| cell.digit.is_some() && !cell.is_handwritten()) - sorting.givens;
        let inks = Hues::of(self, digits.filled()).inks(entries).into_iter().sorted_by_key(|ink| ink.len());
        let with = |ink: CellSet| match Sorting::sure(ink).solution(rules, &digits) {
            Some(_) => Sorting { givens: ink, unsure: sorting.possible() | ink },
            None => Sorting { givens: sorting.givens | ink, unsure: sorting.unsure | ink },
        };
        inks.chain([entries]).map(with).find(|guess| guess.solution(rules, &digits).is_some()).unwrap_or(sorting)
    }

    /// A board that colours its entries needs no other way to set them apart, so the others are tried only without it.
    fn within_one_hue(&self, hues: &Hues, by_hue: Sorting) -> Sorting {
        let (alike, coloured) = (by_hue.possible(), hues.digits - by_hue.possible());
        if (coloured - self.cells.those(CellReading::is_red)).len() >= 3 {
            return by_hue;
        }
        let by_weight = weight::two_weights(self, alike);
        // Bold digits are givens. But where the darker ink is also the more colourful one, either may be theirs.
        let is_disputed =
            |&heavy: &CellSet| hues.is_showier(heavy, alike - heavy) && !weight::is_bolder(self, heavy, alike - heavy);
        if let Some(heavy) = by_weight.map(|it| it.givens).filter(is_disputed) {
            return Sorting { givens: alike - heavy, unsure: alike };
        }
        match by_weight.or_else(|| paper::two_papers(self, alike)) {
            // Such a way also tells what the hue of a digit in reverse cannot.
            Some(other) => Sorting { unsure: by_hue.unsure - hues.reversed, ..by_hue }.and(other),
            None => Sorting { unsure: by_hue.unsure | weight::light_ones(self, alike), ..by_hue },
        }
    }

    fn strokes(&self, cell: Cell) -> &Strokes {
        &self.strokes[cell.index()]
    }
}

pub fn has_several_solutions(rules: &Rules, givens: &Grid) -> bool {
    matches!(try_to_solve(rules, givens), Some(Verdict::Multiple(_)))
}

fn with_too_many_in_doubt(sorting: Sorting) -> Sorting {
    if sorting.givens.len() > MOST_GIVENS { Sorting { unsure: sorting.possible(), ..sorting } } else { sorting }
}
