//! Seeded property tests of every kernel against the plain solver.

use std::sync::LazyLock;

use fastrand::Rng;

use super::kernel::Kernel;
use super::search::run;
use super::{Packed, count};
use crate::outcome::Outcome;
use crate::plain::{self, Shape};
use board::{Grid, NINE, Rules};

const LIMIT: u64 = 12;

/// Boards of every kind, with the oracle's count of their solutions.
static CASES: LazyLock<(Vec<Grid>, Vec<u64>)> =
    LazyLock::new(|| (0..1500).map(board).map(|board| (board, by_the_oracle(&board, LIMIT).solutions)).unzip());

fn by_the_oracle(board: &Grid, limit: u64) -> Outcome {
    plain::count(Shape::STANDARD, &board.values(), limit).map(|values| Grid::from_values(NINE, &values))
}

/// Some of the digits of a random full grid. In half of the boards, one more digit is added at random.
fn board(seed: u64) -> Grid {
    let mut rng = Rng::with_seed(seed);
    let mut cells: Vec<_> = NINE.cells().iter().collect();
    rng.shuffle(&mut cells);
    let mut start = Grid::empty(NINE);
    for (&cell, digit) in cells.iter().zip(NINE.digits()) {
        start[cell] = Some(digit);
    }
    let Some(mut board) = by_the_oracle(&start, 1).solution else { return start };
    let clues = if seed.is_multiple_of(5) { rng.usize(..=81) } else { rng.usize(22..40) };
    rng.shuffle(&mut cells);
    cells[clues..].iter().for_each(|&cell| board[cell] = None);
    let cell = cells[rng.usize(..81)];
    match seed % 4 {
        0 => board[cell] = NINE.digit(rng.u8(1..=9)),
        1 => board[cell] = Rules::classic().candidates(&board, cell).first(),
        _ => {}
    }
    board
}

fn assert_agrees_with_the_oracle(name: &str, run: impl Fn(&[Packed], u64, &mut [Outcome<Packed>])) {
    let (boards, counts) = &*CASES;
    let packed: Vec<_> = boards.iter().map(Packed::from).collect();
    // A batch of 1 tests the layout with a box in each lane, and a batch of 37 leaves lanes idle at every width.
    for (limit, batch) in [(1, boards.len()), (2, 37), (2, 1), (LIMIT, boards.len())] {
        let mut outcomes = vec![Outcome::NONE; boards.len()];
        for (boards, outcomes) in packed.chunks(batch).zip(outcomes.chunks_mut(batch)) {
            run(boards, limit, outcomes);
        }
        for (board, &solutions, outcome) in itertools::izip!(boards, counts, outcomes) {
            let case = format!("{name}, limit {limit}, batch {batch}: {board}");
            assert_eq!(outcome.solutions, solutions.min(limit), "{case}");
            assert_eq!(outcome.solution.is_some(), solutions > 0, "{case}");
            let solves_it = |full: Grid| Rules::classic().is_solved(&full) && full.contains(board);
            assert!(outcome.solution.map(Grid::from).is_none_or(solves_it), "{case}");
            assert_eq!(outcome, count(&Packed::from(board), limit), "the same solution and guesses as alone: {case}");
        }
    }
}

#[test]
fn the_boards_are_of_every_kind() {
    let (boards, counts) = &*CASES;
    let clashing = boards.iter().filter(|board| Rules::classic().clashes(board).next().is_some()).count();
    let with = |range: std::ops::Range<u64>| counts.iter().filter(|count| range.contains(count)).count();
    let kinds = [clashing, with(0..1) - clashing, with(1..2), with(2..LIMIT), with(LIMIT..LIMIT + 1)];
    assert!(kinds.iter().all(|&boards| boards >= 50), "{kinds:?}");
}

#[test]
fn each_kernel_of_this_processor_agrees_with_the_oracle() {
    for kernel in Kernel::available() {
        assert_agrees_with_the_oracle(kernel.name, |boards, limit, outcomes| kernel.count(boards, limit, outcomes));
    }
}

/// The kernels differ only in their lane count and instruction set, so this covers the code of those
/// that this processor cannot run.
#[test]
fn each_lane_count_agrees_with_the_oracle() {
    assert_agrees_with_the_oracle("8 lanes", run::<8>);
    assert_agrees_with_the_oracle("16 lanes", run::<16>);
    assert_agrees_with_the_oracle("32 lanes", run::<32>);
}
