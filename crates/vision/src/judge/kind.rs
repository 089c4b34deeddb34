//! Whether a grid holds a Sudoku without cages, and if not, what it holds.

use crate::classify::cells::{CellReading, Cells};
use crate::classify::odds::Class;
use crate::judge::rules::drawn_cells;
use crate::locate::Sides;
use crate::refusal::Refusal;
use crate::thresholds::{fewest_givens, in_proportion};
use board::{CellSet, Grid, Rules};
use solver::{Verdict, try_to_solve};

/// With this many cells out of sight, it is quicker to take the picture again than to type them in.
const TOO_MANY_HIDDEN: usize = 5;

/// What a grid turns out to hold when it is read as a Sudoku without cages.
pub enum Kind {
    Plain,
    /// The grid has cages, and must be read again as a killer.
    Killer,
    Refused(Refusal),
}

pub fn kind_of(cells: &Cells, sides: &Sides, rules: &Rules, givens: &Grid, hidden: CellSet) -> Kind {
    let share = |count| in_proportion(count, cells.side);
    let clear_digits = cells.those(CellReading::is_clear_digit);
    let clear_givens = givens.only(clear_digits);
    let foreign = cells.those(|cell| cell.odds.best() == Class::Foreign);
    let caged = cells.those(|cell| cell.odds.cage > 0.6);
    let marked = cells.those(|cell| cell.odds.mark > 0.6) - drawn_cells(rules);
    let verdict = try_to_solve((rules, givens));
    // A variant needs its extra rules to have one solution, so without them it has several.
    let (is_puzzle, is_open) =
        (verdict.and_then(Verdict::unique).is_some(), matches!(verdict, Some(Verdict::Multiple(_))));

    if counts_something(rules, &clear_givens) {
        Kind::Refused(Refusal::OtherPuzzle)
    } else if foreign.len() > share(30) {
        Kind::Refused(if clear_digits.len() >= share(10) { Refusal::Covered } else { Refusal::NoGrid })
    } else if caged.len() >= share(30) || (is_open && caged.len() >= share(8).max(4)) {
        Kind::Killer
    } else if !is_puzzle && clear_digits.len() >= share(5) && sides.has_walls_unlike(rules.shape()) {
        Kind::Refused(Refusal::Variant)
    } else if (hidden | foreign).len() >= TOO_MANY_HIDDEN {
        Kind::Refused(if clear_digits.len() >= share(5) { Refusal::Covered } else { Refusal::NoGrid })
    } else if (is_open && marked.len() >= 4) || clashes_in_regions_alone(rules, &clear_givens) {
        Kind::Refused(Refusal::Variant)
    } else if !is_puzzle && cells.digits().filled().len() < fewest_givens(cells.side) {
        // So few givens make a puzzle only under further rules, even if those are not drawn.
        let is_variant = clear_digits.len() >= share(3) && (hidden | foreign).len() <= marked.len();
        Kind::Refused(match is_variant {
            true => Refusal::Variant,
            false if foreign.is_empty() => Refusal::Empty,
            false => Refusal::Covered,
        })
    } else {
        Kind::Plain
    }
}

pub fn killer_refusal(cells: &Cells, hidden: CellSet) -> Option<Refusal> {
    ((hidden | cells.those(|cell| cell.odds.best() == Class::Foreign)).len() >= TOO_MANY_HIDDEN)
        .then_some(Refusal::Covered)
}

/// Numbers that count mines, or the cells of a Suguru's regions, are low and repeat along a line.
fn counts_something(rules: &Rules, digits: &Grid) -> bool {
    let high = digits.digits().filter(|(_, digit)| 3 * usize::from(digit.get()) > 2 * rules.side().get()).count();
    let repeats = rules.clashes(digits).filter(|clash| clash.house.kind().is_line()).count();
    repeats >= 3 && 20 * high <= digits.filled().len() && digits.digits().any(|(_, digit)| digit.get() > 1)
}

/// Digits that keep to the rows and columns but clash in many other houses belong to regions of another shape.
fn clashes_in_regions_alone(rules: &Rules, givens: &Grid) -> bool {
    rules.clashes(givens).count() >= 3 && rules.clashes(givens).all(|clash| !clash.house.kind().is_line())
}
