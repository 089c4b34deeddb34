//! The ways to place all the rest of one digit, so that every house has it once.

use std::ops::ControlFlow;

use itertools::Itertools;

use crate::Candidates;
use board::{CellSet, Digit, House, HouseKind};

/// The houses that still need a digit.
pub(crate) fn needing(board: &Candidates, digit: Digit) -> Vec<House> {
    let placed = board.digits().cells_with(digit);
    board.houses().filter(|&house| !board.cells_of(house).intersects(placed)).collect()
}

/// Every way, as the cells that it uses.
pub(crate) fn all(board: &Candidates, digit: Digit) -> Vec<CellSet> {
    let mut ways = Vec::new();
    let _ = extend(board, &rows(board, digit), CellSet::EMPTY, board.places(digit), &mut |way| {
        ways.push(way);
        ControlFlow::Continue(())
    });
    ways
}

/// The places of a digit that no way uses.
pub(crate) fn unused(board: &Candidates, digit: Digit) -> CellSet {
    let (places, rows, mut used) = (board.places(digit), rows(board, digit), CellSet::EMPTY);
    for cell in places {
        let free = places - board.rules().house_peers(cell);
        if !used.contains(cell)
            && let ControlFlow::Break(way) = extend(board, &rows, CellSet::EMPTY, free, &mut ControlFlow::Break)
        {
            used |= way;
        }
    }
    places - used
}

/// The digit's places in each row that has any, the fewest first. A way that serves every row serves every house.
fn rows(board: &Candidates, digit: Digit) -> Vec<CellSet> {
    let places = board.houses_of_kind(HouseKind::Row).map(|row| board.cells_of(row) & board.places(digit));
    places.filter(|places| !places.is_empty()).sorted_by_key(|places| places.len()).collect()
}

/// Visits each way to go on from the `chosen` cells with one of the `free` ones in each of these rows.
fn extend(
    board: &Candidates,
    rows: &[CellSet],
    chosen: CellSet,
    free: CellSet,
    visit: &mut impl FnMut(CellSet) -> ControlFlow<CellSet>,
) -> ControlFlow<CellSet> {
    let Some((&row, later)) = rows.split_first() else { return visit(chosen) };
    (row & free)
        .iter()
        .try_for_each(|cell| extend(board, later, chosen | cell, free - board.rules().house_peers(cell), visit))
}
