//! Seeded property tests of every kernel against the plain solver.

use std::sync::LazyLock;

use fastrand::Rng;

use super::kernel::Kernel;
use super::search::run;
use super::{Outcome, count, plain};
use board::{Cell, Digit, Grid};

const LIMIT: u64 = 12;

/// Boards of every kind, with the oracle's count of their solutions.
static CASES: LazyLock<(Vec<Grid>, Vec<u64>)> =
    LazyLock::new(|| (0..1500).map(board).map(|board| (board, plain::count_standard(&board, LIMIT).solutions)).unzip());

/// Some of the digits of a random full grid. In half of the boards, one more digit is added at random.
fn board(seed: u64) -> Grid {
    let mut rng = Rng::with_seed(seed);
    let mut cells: Vec<_> = Cell::all().collect();
    rng.shuffle(&mut cells);
    let mut start = Grid::EMPTY;
    for (&cell, digit) in cells.iter().zip(Digit::all()) {
        start[cell] = Some(digit);
    }
    let Some(mut board) = plain::count_standard(&start, 1).solution else { return start };
    let clues = if seed.is_multiple_of(5) { rng.usize(..=81) } else { rng.usize(22..40) };
    rng.shuffle(&mut cells);
    cells[clues..].iter().for_each(|&cell| board[cell] = None);
    let cell = cells[rng.usize(..81)];
    match seed % 4 {
        0 => board[cell] = Digit::new(rng.u8(1..=9)),
        1 => board[cell] = board.candidates(cell).first(),
        _ => {}
    }
    board
}

fn assert_agrees_with_the_oracle(name: &str, run: impl Fn(&[Grid], u64, &mut [Outcome])) {
    let (boards, counts) = &*CASES;
    // A batch of 1 has a box in each lane, and one of 37 leaves lanes idle at every width.
    for (limit, batch) in [(1, boards.len()), (2, 37), (2, 1), (LIMIT, boards.len())] {
        let mut outcomes = vec![Outcome::NONE; boards.len()];
        for (boards, outcomes) in boards.chunks(batch).zip(outcomes.chunks_mut(batch)) {
            run(boards, limit, outcomes);
        }
        for (board, &solutions, outcome) in itertools::izip!(boards, counts, outcomes) {
            let case = format!("{name}, limit {limit}, batch {batch}: {board}");
            assert_eq!(outcome.solutions, solutions.min(limit), "{case}");
            assert_eq!(outcome.solution.is_some(), solutions > 0, "{case}");
            assert!(outcome.solution.is_none_or(|full| full.is_solved() && full.contains(board)), "{case}");
            assert_eq!(outcome, count(board, limit), "the same solution and guesses as alone: {case}");
        }
    }
}

#[test]
fn the_boards_are_of_every_kind() {
    let (boards, counts) = &*CASES;
    let clashing = boards.iter().filter(|board| board.clashes().next().is_some()).count();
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
