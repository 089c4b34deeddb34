//! Guessing and backtracking. Each slot of a layout runs a search of its own, and takes the next
//! puzzle as soon as that ends.
//!
//! Everything here is inlined into a kernel's entry point, so as to be compiled for its instruction set.

use super::layout::{Layout, Status};
use super::rules::{triads_of, unrolled, without_lowest};
use super::{Outcome, plain};
use crate::board::{Cell, Digit, Grid};

/// The guesses that a solution may cost before the plain solver takes over. The hardest known
/// puzzles need far fewer, but in a sparse grid a search can miss a contradiction for minutes.
const PATIENCE: u64 = 4000;

/// The digits that each triad of each box must hold.
type Knowledge = [[u16; 6]; 9];

/// A cell that was guessed at, and what is needed to try its other candidates.
struct Branch {
    before: Knowledge,
    block: usize,
    spot: usize,
    untried: u16,
}

/// The search in one slot.
#[derive(Default)]
struct Search {
    /// The puzzle's place in the batch.
    index: usize,
    branches: Vec<Branch>,
}

/// Counts the solutions of each puzzle up to `limit`, into outcomes that start blank.
#[inline(always)]
pub fn run<L: Layout>(puzzles: &[Grid], limit: u64, outcomes: &mut [Outcome]) {
    let mut layout = L::EMPTY;
    let mut searches: Vec<_> = (0..L::SLOTS).map(|_| Search::default()).collect();
    let mut waiting = puzzles.iter().enumerate();
    let (mut busy, mut due) = (0, u32::MAX >> (32 - L::SLOTS));
    while due | busy != 0 {
        while due != 0 {
            let slot = due.trailing_zeros() as usize % L::SLOTS;
            due &= due - 1;
            let search = &mut searches[slot];
            if busy & 1 << slot != 0 {
                let outcome = &mut outcomes[search.index];
                if outcome.guesses > PATIENCE.saturating_mul(outcome.solutions + 1) {
                    hand_over(&puzzles[search.index], limit, outcome);
                } else if search.advance(&mut layout, slot, limit, outcome) {
                    continue;
                }
            }
            busy &= !(1 << slot);
            if let Some((index, puzzle)) = waiting.next() {
                search.index = index;
                search.branches.clear();
                load(&mut layout, slot, puzzle);
                busy |= 1 << slot;
            }
        }
        while busy != 0 && due == 0 {
            due = layout.sweep() & busy;
        }
    }
}

impl Search {
    /// Acts on the status that the slot has reached. Returns whether the search goes on.
    #[inline(always)]
    fn advance(&mut self, layout: &mut impl Layout, slot: usize, limit: u64, outcome: &mut Outcome) -> bool {
        let status = layout.status(slot);
        if status == Status::Solved {
            if outcome.solution.is_none() {
                outcome.solution = Some(solution(layout, slot));
            }
            outcome.solutions += 1;
            if outcome.solutions >= limit {
                return false;
            }
        }
        if status == Status::Stuck {
            let (block, spot) = best_cell(layout, slot);
            let untried = layout.candidates(slot, block, spot);
            self.branches.push(Branch { before: save(layout, slot), block, spot, untried });
        }
        let Some(branch) = self.branches.last_mut() else { return false };
        if status != Status::Stuck {
            restore(layout, slot, &branch.before);
        }
        let digit = branch.untried & branch.untried.wrapping_neg();
        for triad in triads_of(branch.spot) {
            *layout.must(slot, branch.block, triad) |= digit;
        }
        branch.untried = without_lowest(branch.untried);
        if branch.untried == 0 {
            self.branches.pop();
        } else {
            outcome.guesses += 1;
        }
        true
    }
}

/// The cell with the fewest candidates. Among equals it is one in the emptiest box, where a digit
/// has the most consequences.
#[inline(always)]
fn best_cell(layout: &impl Layout, slot: usize) -> (usize, usize) {
    // One number ranks a cell: its candidates less two, the filled cells of its box, the box, the spot.
    let mut best = u16::MAX;
    for block in 0..9 {
        let (mut best_here, mut filled) = (u16::MAX, 0);
        for spot in 0..9 {
            let count = layout.candidates(slot, block, spot).count_ones() as u16;
            filled += u16::from(count == 1);
            best_here = best_here.min(count.wrapping_sub(2) << 12 | spot as u16);
        }
        best = best.min(best_here | filled << 8 | (block as u16) << 4);
    }
    (usize::from(best >> 4 & 15), usize::from(best & 15))
}

#[cold]
fn hand_over(puzzle: &Grid, limit: u64, outcome: &mut Outcome) {
    let plain = plain::count_standard(puzzle, limit);
    *outcome = Outcome { guesses: outcome.guesses + plain.guesses, ..plain };
}

#[inline(always)]
const fn cell_at(block: usize, spot: usize) -> Cell {
    Cell::from_index((block / 3 * 3 + spot / 3) * 9 + block % 3 * 3 + spot % 3)
}

/// The set that holds just this value. An index of any byte needs no bounds check.
static SET_OF: [u16; 256] = {
    let (mut sets, mut index) = ([0; 256], 0);
    while index < 9 {
        sets[index + 1] = 1 << index;
        index += 1;
    }
    sets
};

/// The digit in a set of one, by the low byte of the set, which for 9 is zero.
static DIGIT_OF: [Option<Digit>; 256] = {
    let (mut digits, mut index) = ([None; 256], 0);
    while index < 9 {
        digits[(1 << index) % 256] = Some(Digit::from_index(index));
        index += 1;
    }
    digits
};

#[inline(always)]
fn load(layout: &mut impl Layout, slot: usize, puzzle: &Grid) {
    layout.reset(slot);
    unrolled!(for block in 0..9 {
        let mut must = [0; 6];
        unrolled!(for spot in 0..9 {
            let value = puzzle[cell_at(block, spot)].map_or(0, Digit::get);
            for triad in triads_of(spot) {
                must[triad] |= SET_OF[usize::from(value)];
            }
        });
        for (triad, must) in must.into_iter().enumerate() {
            *layout.must(slot, block, triad) = must;
        }
    });
}

#[inline(always)]
fn solution(layout: &impl Layout, slot: usize) -> Grid {
    let mut grid = Grid::EMPTY;
    unrolled!(for block in 0..9 {
        unrolled!(for spot in 0..9 {
            grid[cell_at(block, spot)] = DIGIT_OF[usize::from(layout.candidates(slot, block, spot) as u8)];
        });
    });
    grid
}

#[inline(always)]
fn save(layout: &mut impl Layout, slot: usize) -> Knowledge {
    let mut knowledge = [[0; 6]; 9];
    for (block, must) in knowledge.iter_mut().enumerate() {
        for (triad, must) in must.iter_mut().enumerate() {
            *must = *layout.must(slot, block, triad);
        }
    }
    knowledge
}

#[inline(always)]
fn restore(layout: &mut impl Layout, slot: usize, knowledge: &Knowledge) {
    layout.reset(slot);
    for (block, must) in knowledge.iter().enumerate() {
        for (triad, &must) in must.iter().enumerate() {
            *layout.must(slot, block, triad) = must;
        }
    }
}
