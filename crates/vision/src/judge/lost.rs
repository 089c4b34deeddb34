//! A second look for a given that was taken for show-through or for a note, when the others have several solutions.

use crate::classify::cells::Cells;
use crate::classify::classifier::Classifier;
use crate::classify::notes::shapes::{magnified, pieces};
use crate::classify::odds::{Class, Odds};
use crate::geometry::Rect;
use crate::lattice::Lattice;
use board::{Cell, Grid, Rules};
use solver::{Verdict, try_to_solve};

/// In grey levels. If this counts as full ink, even the faintest trace of a digit looks bold to the model.
const FAINTEST: f32 = 4.0;

/// Looks for traces of digits that the puzzle has room for, and puts each cell that shows one in doubt. Returns whether
/// it found any.
pub fn recover_digits(
    classifier: Classifier,
    lattice: &Lattice,
    rules: &Rules,
    cells: &mut Cells,
    givens: &Grid,
) -> bool {
    let height = cells.quantile(givens.filled(), 0.5, |cell| cell.height);
    let trace = |cell: Cell| {
        let quad = lattice.quad(cell);
        let is_digit_sized = |shape: &Rect| (0.6 * height..1.4 * height).contains(&shape.height);
        let odds = match pieces(classifier, &quad, 0.84, 0.25).into_iter().find(is_digit_sized) {
            Some(shape) if cells[cell].shows_notes() => magnified(classifier, &quad, &shape, 0.5),
            _ => classifier.odds(&quad, FAINTEST),
        };
        let Class::Digit(digit) = odds.best() else { return None };
        let with_it = Grid::from_fn(rules.side(), |other| if other == cell { Some(digit) } else { givens[other] });
        let has_room = matches!(try_to_solve((rules, &with_it)), Some(Verdict::Unique(_) | Verdict::Multiple(_)));
        (odds.of(Class::Digit(digit)) > 0.8 && has_room).then_some((cell, odds))
    };
    let unread = cells.those(|cell| cell.digit.is_none() && cell.contrast > 0.0 && !cell.is_handwritten());
    let traces: Vec<_> = unread.iter().filter_map(trace).collect();
    for &(cell, odds) in &traces {
        // Empty stays the likelier reading, so the digit is taken only if the rules confirm it.
        let empty = cells[cell].odds.certainly(Class::Empty);
        cells[cell].believe(Odds::mean(&[empty, empty, odds]));
    }
    !traces.is_empty()
}
