//! Two ways to lay puzzles across vector lanes. They run the same rules and reach the same conclusions.

use super::triads::{Boxes, Signs, Triads, claim_lines, in_line, unrolled};

/// Where a puzzle stands after a sweep.
#[derive(Clone, Copy, PartialEq)]
pub enum Status {
    /// It breaks a rule.
    Broken,
    /// Every cell has one digit, and every house has every digit.
    Solved,
    /// The rules have nothing to add.
    Stuck,
}

/// Room for some puzzles, each in a numbered slot. There are at most 32.
pub trait Layout {
    /// The layout with an empty grid in every slot.
    const EMPTY: Self;

    /// Applies the rules once to every box. Returns a bit for each slot that has reached a [`Status`].
    fn sweep(&mut self) -> u32;

    /// The status of a slot that the last sweep named.
    fn status(&self, slot: usize) -> Status;

    /// Forgets the last sweep of a slot, whose triads are about to be set back.
    fn reset(&mut self, _slot: usize) {}

    /// The digits that a triad must hold.
    fn must(&mut self, slot: usize, block: usize, triad: usize) -> &mut u16;

    /// The digits that it can hold, as of the last sweep.
    fn may(&self, slot: usize, block: usize, triad: usize) -> u16;

    /// The candidates of a cell, as of the last sweep.
    fn candidates(&self, slot: usize, block: usize, spot: usize) -> u16;
}

#[inline(always)]
fn status(broken: u16, open: u16) -> Status {
    match (broken, open) {
        (0, 0) => Status::Solved,
        (0, _) => Status::Stuck,
        _ => Status::Broken,
    }
}

/// A puzzle in each of `N` lanes: the fastest way through a batch.
pub struct PuzzleLanes<const N: usize> {
    boxes: [Boxes<N>; 9],
    signs: Signs<N>,
}

impl<const N: usize> PuzzleLanes<N> {
    /// A bit for each slot that is [`Status::Stuck`], if the last sweep named it.
    #[inline(always)]
    pub fn stuck(&self) -> u32 {
        let mut stuck = 0;
        for lane in 0..N {
            stuck |= u32::from((self.signs.broken[lane] == 0) & (self.signs.open[lane] != 0)) << lane;
        }
        stuck
    }

    /// For each triad of a box, the union of `sets` over the two other triads of its line.
    #[inline(always)]
    fn rest_of_lines(&self, block: usize, sets: impl Fn(&Boxes<N>) -> &Triads<N>) -> Triads<N> {
        let mut union = [[0; N]; 6];
        for (triad, union) in union.iter_mut().enumerate() {
            let [a, b] = in_line(block, triad);
            let (a, b) = (&sets(&self.boxes[a])[triad], &sets(&self.boxes[b])[triad]);
            for lane in 0..N {
                union[lane] = a[lane] | b[lane];
            }
        }
        union
    }
}

impl<const N: usize> Layout for PuzzleLanes<N> {
    const EMPTY: Self = Self { boxes: [Boxes::EMPTY; 9], signs: Signs::NONE };

    #[inline(always)]
    fn sweep(&mut self) -> u32 {
        let mut signs = Signs::NONE;
        for block in 0..9 {
            let taken = self.rest_of_lines(block, |boxes| &boxes.must);
            self.boxes[block].refine::<true>(&taken, &mut signs);
        }
        for band in self.boxes.as_chunks_mut().0 {
            claim_lines(<[_; 3]>::each_mut(band), 0, &mut signs);
        }
        let [a, b, c] = self.boxes.get_disjoint_mut([0..3, 3..6, 6..9]).expect("the bands are apart");
        for ((a, b), c) in a.iter_mut().zip(b).zip(c) {
            claim_lines([a, b, c], 3, &mut signs);
        }
        let mut due = 0;
        for lane in 0..N {
            let stuck = signs.sum[lane] == self.signs.sum[lane];
            due |= u32::from(stuck | (signs.broken[lane] != 0) | (signs.open[lane] == 0)) << lane;
        }
        self.signs = signs;
        due
    }

    #[inline(always)]
    fn status(&self, slot: usize) -> Status {
        status(self.signs.broken[slot], self.signs.open[slot])
    }

    #[inline(always)]
    fn reset(&mut self, slot: usize) {
        // The old sum must go, because it could come back by chance and make the search look stuck. Zero is safe, since
        // only the empty grid sums to 0, and that really is stuck.
        self.signs.sum[slot] = 0;
    }

    #[inline(always)]
    fn must(&mut self, slot: usize, block: usize, triad: usize) -> &mut u16 {
        &mut self.boxes[block].must[triad][slot]
    }

    #[inline(always)]
    fn may(&self, slot: usize, block: usize, triad: usize) -> u16 {
        self.boxes[block].may[triad][slot]
    }

    #[inline(always)]
    fn candidates(&self, slot: usize, block: usize, spot: usize) -> u16 {
        self.boxes[block].cells[spot][slot]
    }
}

/// One puzzle, with a box in each of nine lanes: the fastest way through a puzzle alone.
#[derive(Clone)]
pub struct BoxLanes<const COUNTS: bool> {
    boxes: Boxes<16>,
    status: Status,
}

impl<const COUNTS: bool> BoxLanes<COUNTS> {
    /// Each band starts a group of four lanes, so that fetching a neighbour is one cheap shuffle.
    #[inline(always)]
    const fn lane(block: usize) -> usize {
        block / 3 * 4 + block % 3
    }

    /// For each triad, the union of `sets` over the two other triads of its line.
    #[inline(always)]
    fn rest_of_lines(sets: &Triads<16>) -> Triads<16> {
        // The next band or stack, wrapping round after the third. The unused fourth lanes stay empty, and see only each
        // other.
        const NEXT: [usize; 4] = [1, 2, 0, 3];
        let mut union = [[0; 16]; 6];
        unrolled!(for row in 0..3 {
            unrolled!(for band in 0..4 {
                unrolled!(for stack in 0..4 {
                    let (column, lane) = (3 + row, band * 4 + stack);
                    let (a, b) = (NEXT[stack], NEXT[NEXT[stack]]);
                    union[row][lane] = sets[row][band * 4 + a] | sets[row][band * 4 + b];
                    let (a, b) = (NEXT[band], NEXT[NEXT[band]]);
                    union[column][lane] = sets[column][a * 4 + stack] | sets[column][b * 4 + stack];
                });
            });
        });
        union
    }
}

impl<const COUNTS: bool> Layout for BoxLanes<COUNTS> {
    const EMPTY: Self = Self { boxes: Boxes::EMPTY, status: Status::Stuck };

    #[inline(always)]
    fn sweep(&mut self) -> u32 {
        let (before, mut signs) = (self.boxes.must, Signs::NONE);
        self.boxes.refine::<COUNTS>(&Self::rest_of_lines(&self.boxes.must), &mut signs);
        self.boxes.claim(&Self::rest_of_lines(&self.boxes.may), &mut signs);
        let learnt =
            before.as_flattened().iter().zip(self.boxes.must.as_flattened()).fold(0, |any, (a, b)| any | (a ^ b));
        let any = |signs: [u16; 16]| (0..9).fold(0, |any, block| any | signs[Self::lane(block)]);
        self.status = status(any(signs.broken), any(signs.open));
        u32::from(self.status != Status::Stuck || learnt == 0)
    }

    #[inline(always)]
    fn status(&self, _: usize) -> Status {
        self.status
    }

    #[inline(always)]
    fn must(&mut self, _: usize, block: usize, triad: usize) -> &mut u16 {
        &mut self.boxes.must[triad][Self::lane(block)]
    }

    #[inline(always)]
    fn may(&self, _: usize, block: usize, triad: usize) -> u16 {
        self.boxes.may[triad][Self::lane(block)]
    }

    #[inline(always)]
    fn candidates(&self, _: usize, block: usize, spot: usize) -> u16 {
        self.boxes.cells[spot][Self::lane(block)]
    }
}
