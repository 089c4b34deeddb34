//! The hint engine, and the `hint` and `rate` commands.

mod checker;
mod choosing;
#[cfg(feature = "app")]
mod commands;
mod manual;
mod notes;
mod proofs;
mod questions;
mod soundness;

use board::{Grid, Position};
use generate::{Symmetry, puzzles};
use hints::{Candidates, Level, Step, Tutor};

/// A famously hard puzzle.
const HARDEST: &str = "8..........36......7..9.2...5...7.......457.....1...3...1....68..85...1..9....4..";
const SEVERAL: &str = ".4.8...718.1.56..4..9..76.....16.7..18...25..2.4.7.81.5..6.1..779.2.415..1......6";
const UNSOLVABLE: &str = ".....5.8....6.1.43..........1.5........1.6...3.......553.....61........4.........";
const CLASHING: &str = ".99..5.1.85.4....2432......1...69.83.9.....6.62.71...9......1945....4.37.4.3..6..";

fn grid(line: &str) -> Grid {
    line.parse().unwrap()
}

fn start(puzzle: &Grid) -> (Tutor, Candidates) {
    start_from(&Position::new(*puzzle))
}

fn start_from(position: &Position) -> (Tutor, Candidates) {
    (Tutor::new(position).unwrap(), Candidates::new(position))
}

/// Each run of steps up to the end, or until the tutor stops, with the board that it starts from.
fn runs(tutor: &Tutor, mut board: Candidates) -> Vec<(Candidates, Vec<Step>)> {
    let mut runs = Vec::new();
    while let Ok(run) = tutor.next_placement(&board) {
        let before = board.clone();
        run.iter().for_each(|step| board.apply(step));
        assert_ne!(board, before, "a run changes nothing: {run:?}");
        runs.push((before, run));
    }
    runs
}

/// Boards of this level on which singles have run out, each with its tutor.
fn sticking_points(level: Level, seed: u64) -> impl Iterator<Item = (Tutor, Candidates)> {
    puzzles(level, Symmetry::None, seed).map(|puzzle| {
        let (tutor, mut board) = start(&puzzle);
        while let Some(single) = board.single() {
            board.apply(&single);
        }
        (tutor, board)
    })
}
