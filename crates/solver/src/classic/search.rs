//! Guessing and backtracking. Each slot of a layout runs a search of its own, and takes the next
//! puzzle as soon as that ends.
//!
//! Everything here is inlined into a kernel's entry point, so as to be compiled for its instruction set.

use super::layout::{BoxLanes, Layout, PuzzleLanes, Status};
use super::packed::Packed;
use super::triads::{triads_of, unrolled, without_lowest};
use crate::outcome::Outcome;
use crate::plain::{self, Shape};

/// The guesses that a solution may cost before the plain solver takes over. The hardest known
/// puzzles need far fewer, but in a sparse grid a search can miss a contradiction for minutes.
pub const PATIENCE: u64 = 4000;
/// The last few puzzles of a batch are faster one after another, with a box in each lane.
const FEW_LANES: u32 = 4;

/// A digit that was guessed at, and what is needed to try the other triads of its box.
#[derive(Clone, Default)]
struct Branch {
    /// The digits that each triad of each box had to hold.
    before: [[u16; 6]; 9],
    block: usize,
    digit: u16,
    /// A bit for each triad.
    untried: u16,
}

/// The search in one slot.
#[derive(Default)]
struct Search {
    /// The puzzle's place in the batch.
    index: usize,
    /// The stack of guesses. Branches past `depth` are kept so that they can be overwritten in place, which avoids a
    /// copy.
    branches: Vec<Branch>,
    depth: usize,
}

/// Counts the solutions of each puzzle up to `limit`, into outcomes that start blank.
#[inline(always)]
pub fn run<const LANES: usize>(puzzles: &[Packed], limit: u64, outcomes: &mut [Outcome<Packed>]) {
    let mut batch = Batch { puzzles, limit, outcomes };
    // A lane for each puzzle pays only while there are puzzles to fill the lanes.
    if puzzles.len() >= LANES {
        return batch.in_lanes::<LANES>();
    }
    let mut search = Search::default();
    for (index, puzzle) in puzzles.iter().enumerate() {
        let mut layout = BoxLanes::EMPTY;
        load(&mut layout, 0, puzzle);
        (search.index, search.depth) = (index, 0);
        batch.finish_alone(&mut search, layout);
    }
}

struct Batch<'a> {
    puzzles: &'a [Packed],
    limit: u64,
    outcomes: &'a mut [Outcome<Packed>],
}

impl Batch<'_> {
    #[inline(always)]
    fn in_lanes<const LANES: usize>(&mut self) {
        let mut layout = PuzzleLanes::<LANES>::EMPTY;
        let mut searches: [_; LANES] = std::array::from_fn(|_| Search::default());
        let mut waiting = self.puzzles.iter().enumerate();
        let (mut busy, mut due) = (0_u32, u32::MAX >> (32 - LANES));
        loop {
            while due != 0 {
                let slot = due.trailing_zeros() as usize % LANES;
                due &= due - 1;
                let search = &mut searches[slot];
                if busy & 1 << slot != 0 && self.go_back(search, &mut layout, slot) {
                    continue;
                }
                busy &= !(1 << slot);
                if let Some((index, puzzle)) = waiting.next() {
                    (search.index, search.depth) = (index, 0);
                    load(&mut layout, slot, puzzle);
                    busy |= 1 << slot;
                }
            }
            if busy.count_ones() <= FEW_LANES {
                break;
            }
            while due == 0 {
                due = layout.sweep() & busy;
                // The guesses have a loop of their own, because the processor cannot predict which lanes are stuck.
                let mut stuck = due & layout.stuck();
                due &= !stuck;
                while stuck != 0 {
                    let slot = stuck.trailing_zeros() as usize % LANES;
                    stuck &= stuck - 1;
                    let search = &mut searches[slot];
                    search.guess(&mut layout, slot, &mut self.outcomes[search.index]);
                }
            }
        }
        for (slot, search) in searches.iter_mut().enumerate().filter(|(slot, _)| busy & 1 << slot != 0) {
            let mut alone = BoxLanes::EMPTY;
            restore(
                &mut alone,
                0,
                &std::array::from_fn(|block| std::array::from_fn(|triad| *layout.must(slot, block, triad))),
            );
            self.finish_alone(search, alone);
        }
    }

    #[inline(always)]
    fn finish_alone(&mut self, search: &mut Search, mut layout: BoxLanes<true>) {
        loop {
            while layout.sweep() == 0 {}
            if layout.status(0) == Status::Stuck {
                search.guess(&mut layout, 0, &mut self.outcomes[search.index]);
            } else if !self.go_back(search, &mut layout, 0) {
                return;
            }
        }
    }

    /// Takes a search back to its last guess, or hands its puzzle to the plain solver after too many guesses. Returns whether the search
    /// goes on.
    #[inline(always)]
    fn go_back(&mut self, search: &mut Search, layout: &mut impl Layout, slot: usize) -> bool {
        let outcome = &mut self.outcomes[search.index];
        if outcome.guesses > PATIENCE.saturating_mul(outcome.solutions + 1) {
            hand_over(&self.puzzles[search.index], self.limit, outcome);
            return false;
        }
        search.go_back(layout, slot, self.limit, outcome)
    }
}

impl Search {
    /// Makes a guess in a slot that is stuck.
    #[inline(always)]
    fn guess(&mut self, layout: &mut impl Layout, slot: usize, outcome: &mut Outcome<Packed>) {
        if self.depth == self.branches.len() {
            self.branches.push(Branch::default());
        }
        self.branches[self.depth].begin(layout, slot);
        self.depth += 1;
        self.try_next(layout, slot, outcome);
    }

    /// Notes the solution if the slot has one, and goes back to the last guess. Returns whether the search goes on.
    #[inline(always)]
    fn go_back(&mut self, layout: &mut impl Layout, slot: usize, limit: u64, outcome: &mut Outcome<Packed>) -> bool {
        if layout.status(slot) == Status::Solved {
            if outcome.solution.is_none() {
                outcome.solution = Some(solution(layout, slot));
            }
            outcome.solutions += 1;
            if outcome.solutions >= limit {
                return false;
            }
        }
        let Some(branch) = self.branches[..self.depth].last() else { return false };
        restore(layout, slot, &branch.before);
        self.try_next(layout, slot, outcome);
        true
    }

    #[inline(always)]
    fn try_next(&mut self, layout: &mut impl Layout, slot: usize, outcome: &mut Outcome<Packed>) {
        let branch = &mut self.branches[self.depth - 1];
        *layout.must(slot, branch.block, branch.untried.trailing_zeros() as usize) |= branch.digit;
        branch.untried = without_lowest(branch.untried);
        self.depth -= usize::from(branch.untried == 0);
        outcome.guesses += u64::from(branch.untried != 0);
    }
}

impl Branch {
    /// Saves the slot, and picks a digit in the band or stack that is nearest to done, since a guess there settles
    /// most.
    #[inline(always)]
    fn begin(&mut self, layout: &mut impl Layout, slot: usize) {
        // For each band and then each stack, the digits that each of its boxes has confined to one triad.
        let mut confined = [0_u64; 6];
        unrolled!(for block in 0..9 {
            unrolled!(for line in 0..3 {
                let [row, column] = [line, 3 + line].map(|triad| *layout.must(slot, block, triad));
                (self.before[block][line], self.before[block][3 + line]) = (row, column);
                confined[block / 3] |= u64::from(row) << (block % 3 * 16);
                confined[3 + block % 3] |= u64::from(column) << (block / 3 * 16);
            });
        });
        // A finished band has 27 bits set. Adding 5 wraps that round to 0, so that the band ranks last.
        let rank = |band: u8| (confined[usize::from(band)].count_ones() as u8 + 5) % 32 * 8 + band;
        // Without the barrier, the compiler moves these six numbers into a vector, which costs a tenth of the time.
        let band = usize::from((0..6).map(|band| std::hint::black_box(rank(band))).fold(0, u8::max) % 8);
        let (first_block, stride, first_triad) = if band < 3 { (band * 3, 1, 0) } else { (band - 3, 3, 3) };
        let mut may = [0_u64; 3];
        unrolled!(for line in 0..3 {
            unrolled!(for place in 0..3 {
                may[line] |=
                    u64::from(layout.may(slot, first_block + place * stride, first_triad + line)) << (place * 16);
            });
        });
        let [a, b, c] = may;
        let in_two = (a & b | b & c | a & c) & !(a & b & c);
        let bit = if in_two == 0 { a & b & c } else { in_two }.trailing_zeros() as usize;
        let triads = (a >> bit & 1) | (b >> bit & 1) << 1 | (c >> bit & 1) << 2;
        (self.block, self.digit, self.untried) =
            (first_block + bit / 16 * stride, 1 << (bit % 16), (triads as u16) << first_triad);
    }
}

#[cold]
fn hand_over(puzzle: &Packed, limit: u64, outcome: &mut Outcome<Packed>) {
    let plain = plain::count(Shape::STANDARD, puzzle.values(), limit);
    let plain = plain.map(|values| Packed(std::array::from_fn(|index| values[index])));
    *outcome = Outcome { guesses: outcome.guesses + plain.guesses, ..plain };
}

#[inline(always)]
const fn cell_at(block: usize, spot: usize) -> usize {
    (block / 3 * 3 + spot / 3) * 9 + block % 3 * 3 + spot % 3
}

/// For each value, the set that holds just that digit. The table has 256 entries so that indexing it with a byte needs
/// no bounds check.
static SET_OF: [u16; 256] = {
    let (mut sets, mut index) = ([0; 256], 0);
    while index < 9 {
        sets[index + 1] = 1 << index;
        index += 1;
    }
    sets
};

/// For each set of one digit, that digit. The table is indexed by the set's low byte, which is zero for the digit 9.
static DIGIT_OF: [u8; 256] = {
    let (mut digits, mut index) = ([0; 256], 0);
    while index < 9 {
        digits[(1 << index) % 256] = index as u8 + 1;
        index += 1;
    }
    digits
};

#[inline(always)]
pub fn load(layout: &mut impl Layout, slot: usize, puzzle: &Packed) {
    layout.reset(slot);
    unrolled!(for block in 0..9 {
        let mut must = [0; 6];
        unrolled!(for spot in 0..9 {
            let value = puzzle.0[cell_at(block, spot)];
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
pub fn solution(layout: &impl Layout, slot: usize) -> Packed {
    let mut grid = Packed([0; 81]);
    unrolled!(for block in 0..9 {
        unrolled!(for spot in 0..9 {
            grid.0[cell_at(block, spot)] = DIGIT_OF[usize::from(layout.candidates(slot, block, spot) as u8)];
        });
    });
    grid
}

#[inline(always)]
fn restore(layout: &mut impl Layout, slot: usize, knowledge: &[[u16; 6]; 9]) {
    layout.reset(slot);
    for (block, must) in knowledge.iter().enumerate() {
        for (triad, &must) in must.iter().enumerate() {
            *layout.must(slot, block, triad) = must;
        }
    }
}
