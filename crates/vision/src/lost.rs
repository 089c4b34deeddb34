//! A second look for a given that was taken for show-through or for a note, when the others have several solutions.

use super::cells::Cells;
use super::geometry::Rect;
use super::lattice::Lattice;
use super::model::{Class, Odds};
use super::notes::shapes::{magnified, pieces};
use super::reader::CellReader;
use board::{Cell, Grid};
use solver::{Verdict, solve};

/// In grey levels. With this for full ink, the faintest trace of a digit is shown to the model as a bold one.
const FAINTEST: f32 = 4.0;

/// Puts each cell in doubt that shows a trace of a digit which the puzzle has room for. Says whether there is any.
pub fn recover_digits(reader: CellReader, lattice: &Lattice, cells: &mut Cells, givens: &Grid) -> bool {
    let height = cells.quantile(givens.filled(), 0.5, |cell| cell.height);
    let trace = |cell: Cell| {
        let quad = lattice.quad(cell);
        let is_digit_sized = |shape: &Rect| (0.6 * height..1.4 * height).contains(&shape.height);
        let odds = match pieces(reader, &quad, 0.84, 0.25).into_iter().find(is_digit_sized) {
            Some(shape) if cells[cell].shows_notes() => magnified(reader, &quad, &shape, 0.5),
            _ => reader.odds(&quad, FAINTEST),
        };
        let Class::Digit(digit) = odds.best() else { return None };
        let with_it = Grid::from_fn(|other| if other == cell { Some(digit) } else { givens[other] });
        let has_room = matches!(solve(&with_it), Verdict::Unique(_) | Verdict::Multiple(_));
        (odds.of(Class::Digit(digit)) > 0.8 && has_room).then_some((cell, odds))
    };
    let unread = cells.those(|cell| cell.digit.is_none() && cell.contrast > 0.0 && !cell.is_handwritten());
    let traces: Vec<_> = unread.iter().filter_map(trace).collect();
    for &(cell, odds) in &traces {
        // Empty stays the likelier reading, so the digit is taken only if the rules confirm it.
        let empty = cells[cell].odds.certainly(Class::Empty);
        cells.0[cell.index()].believe(Odds::mean(&[empty, empty, odds]));
    }
    !traces.is_empty()
}
