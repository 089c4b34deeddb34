//! The one subset finder, behind tuples, fish, almost locked sets and Sue de Coq.

use std::ops::{BitOr, RangeInclusive};

use crate::Candidates;
use board::{CellSet, DigitSet};

/// Visits each choice of items, of a size in `sizes`, whose masks have at most `widest` bits between them.
/// It is given the union of the items and the union of their masks.
pub fn each<T>(items: &[(T, u16)], sizes: RangeInclusive<usize>, widest: usize, mut visit: impl FnMut(T, u16))
where
    T: Copy + Default + BitOr<Output = T>,
{
    extend(items, (T::default(), 0), 1, &sizes, widest, &mut visit);
}

fn extend<T: Copy + BitOr<Output = T>>(
    items: &[(T, u16)],
    (chosen, union): (T, u16),
    size: usize,
    sizes: &RangeInclusive<usize>,
    widest: usize,
    visit: &mut impl FnMut(T, u16),
) {
    for (index, &(item, mask)) in items.iter().enumerate() {
        let (chosen, union) = (chosen | item, union | mask);
        if DigitSet::from_bits(union).len() <= widest {
            if sizes.contains(&size) {
                visit(chosen, union);
            }
            if size < *sizes.end() {
                extend(&items[index + 1..], (chosen, union), size + 1, sizes, widest, visit);
            }
        }
    }
}

/// Visits each choice among these cells, of a size in `sizes`, with at most `widest` candidates between them.
/// A cell with one candidate is left out: it is a single.
pub fn of_cells(
    board: &Candidates,
    cells: CellSet,
    sizes: RangeInclusive<usize>,
    widest: usize,
    mut visit: impl FnMut(CellSet, DigitSet),
) {
    let fitting = (cells & board.empty()).iter().filter(|&cell| (2..=widest).contains(&board.get(cell).len()));
    if fitting.clone().count() < *sizes.start() {
        return;
    }
    let items: Vec<_> = fitting.map(|cell| (CellSet::from(cell), board.get(cell).bits())).collect();
    each(&items, sizes, widest, |cells, digits| visit(cells, DigitSet::from_bits(digits)));
}
