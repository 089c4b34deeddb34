//! What a setter asks of a draft: which candidates are true, and which givens it can spare.

use board::{Cell, CellSet, Digit, DigitSet, Grid, Position, Rules};
use itertools::Itertools;
use solver::count;

use crate::dig::Symmetry;

/// For each cell in reading order, the digits that it holds in at least one solution. A given's cell has none.
///
/// ```
/// # mod sudoku_pilot { pub use ::{board, generate}; }
/// use sudoku_pilot::generate::{true_candidates, unique_puzzle};
///
/// assert!(true_candidates(&unique_puzzle(1, 30).into()).iter().all(|digits| digits.len() <= 1));
/// ```
pub fn true_candidates(puzzle: &Position) -> Vec<DigitSet> {
    let (rules, givens, side) = (puzzle.rules(), puzzle.givens(), puzzle.side());
    let mut found = vec![DigitSet::EMPTY; side.area()];
    for cell in givens.unfilled() {
        for digit in rules.unseen_digits(givens, cell) {
            // Each solution vouches for a digit in every cell, which spares most of the searches.
            let solution =
                (!found[side.index(cell)].contains(digit)).then(|| solution_with(rules, givens, cell, digit));
            for (cell, digit) in
                solution.flatten().iter().flat_map(Grid::digits).filter(|&(cell, _)| givens[cell].is_none())
            {
                found[side.index(cell)].insert(digit);
            }
        }
    }
    found
}

/// The givens of which any one can go without adding a solution. Taking several of them away may well add some.
pub fn redundant_givens(puzzle: &Position) -> CellSet {
    puzzle.givens().filled().iter().filter(|&cell| can_spare(puzzle.rules(), puzzle.givens(), cell.into())).collect()
}

/// The puzzle without the givens that it can spare, and with the same solutions. The givens that these symmetries tie
/// together stay or go together.
pub fn minimised(puzzle: &Position, symmetries: &[Symmetry]) -> Position {
    let (side, mut givens) = (puzzle.side(), *puzzle.givens());
    let with_images = |cells: &CellSet| {
        let images = cells.iter().cartesian_product(symmetries).map(|(cell, symmetry)| symmetry.orbit(side, cell));
        Some(images.fold(*cells, |all, images| all | images)).filter(|more| more != cells)
    };
    let orbit = |cell: Cell| std::iter::successors(Some(cell.into()), with_images).last().unwrap_or_default();
    for orbit in givens.filled().iter().map(orbit).unique().collect_vec() {
        if can_spare(puzzle.rules(), &givens, orbit) {
            givens = givens.only(givens.filled() - orbit);
        }
    }
    Position::new(givens).under(puzzle.rules().clone())
}

impl Symmetry {
    /// The symmetries that the pattern of these givens has.
    pub fn of(givens: &Grid) -> Vec<Self> {
        let filled = givens.filled();
        let is_kept = |symmetry: &Self| filled.iter().all(|cell| symmetry.orbit(givens.side(), cell).is_subset(filled));
        Self::ALL.iter().copied().filter(|&symmetry| symmetry != Self::None).filter(is_kept).collect()
    }
}

/// Whether the other givens leave each of these cells no other digit than the one that it holds.
fn can_spare(rules: &Rules, givens: &Grid, cells: CellSet) -> bool {
    let others = givens.only(givens.filled() - cells);
    cells.iter().all(|cell| {
        let mut rivals = rules.unseen_digits(&others, cell).iter().filter(|&digit| Some(digit) != givens[cell]);
        rivals.all(|digit| solution_with(rules, &others, cell, digit).is_none())
    })
}

fn solution_with(rules: &Rules, givens: &Grid, cell: Cell, digit: Digit) -> Option<Grid> {
    let mut more = *givens;
    more[cell] = Some(digit);
    count((rules, &more), 1).solution
}
