//! Finds one of a puzzle's solutions, and the same one in every release. The puzzles that a seed generates depend on
//! it, so its order of search must never change, however the fast search is tuned.

use super::layout::{BoxLanes, Layout, Status};
use super::packed::Packed;
use super::search::{PATIENCE, load, solution};
use super::triads::triads_of;
use board::Grid;

/// A solution of a classic puzzle. There is none if the search takes too long.
pub fn complete(grid: &Grid) -> Option<Grid> {
    let mut layout = BoxLanes::EMPTY;
    load(&mut layout, 0, &Packed::from(grid));
    first_solution(layout, &mut { PATIENCE })
}

/// Tries each digit in the cell with the fewest candidates. On a tie, it takes the first such cell in the emptiest box.
fn first_solution(mut layout: BoxLanes<false>, patience: &mut u64) -> Option<Grid> {
    *patience = patience.checked_sub(1)?;
    while layout.sweep() == 0 {}
    if layout.status(0) != Status::Stuck {
        return (layout.status(0) == Status::Solved).then(|| solution(&layout, 0).into());
    }
    // The rank of a cell holds its count, its box's filled cells and its place, so that the least rank is the choice.
    let least_in = |block: usize| {
        let counts: [u32; 9] = std::array::from_fn(|spot| layout.candidates(0, block, spot).count_ones());
        let filled = counts.iter().map(|&count| u32::from(count == 1)).sum::<u32>();
        let rank = |spot: usize| counts[spot].wrapping_sub(2) << 12 | filled << 8 | (block << 4 | spot) as u32;
        (0..9).map(rank).fold(u32::MAX, u32::min)
    };
    let least = (0..9).map(least_in).fold(u32::MAX, u32::min) as usize;
    let (block, spot) = (least >> 4 & 15, least & 15);
    (0..9).map(|index| 1 << index).filter(|digit| layout.candidates(0, block, spot) & digit != 0).find_map(|digit| {
        let mut guessed = layout.clone();
        triads_of(spot).into_iter().for_each(|triad| *guessed.must(0, block, triad) |= digit);
        first_solution(guessed, patience)
    })
}
