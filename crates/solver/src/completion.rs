//! One solution of many, the same in every release. What a seed generates depends on it, so its order of search must
//! never change, however the fast search is tuned.

use itertools::iproduct;

use super::layout::{BoxLanes, Layout, Status};
use super::rules::triads_of;
use super::search::{PATIENCE, load, solution};
use board::Grid;

/// There is none if the search takes too long.
pub fn complete(grid: &Grid) -> Option<Grid> {
    let mut layout = BoxLanes::EMPTY;
    load(&mut layout, 0, grid);
    first_solution(layout, &mut { PATIENCE })
}

/// Tries each digit in the cell with the fewest candidates. Among equals that is the first in the emptiest box.
fn first_solution(mut layout: BoxLanes<false>, patience: &mut u64) -> Option<Grid> {
    *patience = patience.checked_sub(1)?;
    while layout.sweep() == 0 {}
    if layout.status(0) != Status::Stuck {
        return (layout.status(0) == Status::Solved).then(|| solution(&layout, 0));
    }
    let count = |block, spot| layout.candidates(0, block, spot).count_ones();
    let filled: [_; 9] = std::array::from_fn(|block| (0..9).filter(|&spot| count(block, spot) == 1).count());
    let open = iproduct!(0..9, 0..9).filter(|&(block, spot)| count(block, spot) > 1);
    let (block, spot) = open.min_by_key(|&(block, spot)| (count(block, spot), filled[block]))?;
    (0..9).map(|index| 1 << index).filter(|digit| layout.candidates(0, block, spot) & digit != 0).find_map(|digit| {
        let mut guessed = layout.clone();
        triads_of(spot).into_iter().for_each(|triad| *guessed.must(0, block, triad) |= digit);
        first_solution(guessed, patience)
    })
}
