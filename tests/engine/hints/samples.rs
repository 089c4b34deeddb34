//! Puzzles and positions that the tests of the hints and of the `hint` command start from.

use board::{Grid, NINE, Position};
use generate::{Symmetry, Variant, puzzles};
use hints::{Candidate, Candidates, Level, Step, Tutor};

/// A famously hard puzzle.
pub const HARDEST: &str = "8..........36......7..9.2...5...7.......457.....1...3...1....68..85...1..9....4..";
pub const SEVERAL: &str = ".4.8...718.1.56..4..9..76.....16.7..18...25..2.4.7.81.5..6.1..779.2.415..1......6";
pub const UNSOLVABLE: &str = ".....5.8....6.1.43..........1.5........1.6...3.......553.....61........4.........";
pub const CLASHING: &str = ".99..5.1.85.4....2432......1...69.83.9.....6.62.71...9......1945....4.37.4.3..6..";

pub fn grid(line: &str) -> Grid {
    line.parse().unwrap()
}

pub fn start(puzzle: &Grid) -> (Tutor, Candidates) {
    start_from(&Position::new(*puzzle))
}

pub fn start_from(position: &Position) -> (Tutor, Candidates) {
    (Tutor::new(position).unwrap(), Candidates::new(position))
}

/// Each run of steps up to the end, or until the tutor stops, with the board that it starts from.
pub fn runs(tutor: &Tutor, mut board: Candidates) -> Vec<(Candidates, Vec<Step>)> {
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
pub fn sticking_points(level: Level, seed: u64) -> impl Iterator<Item = (Tutor, Candidates)> {
    puzzles(Variant::Classic, level, Symmetry::None, seed).map(|puzzle| *puzzle.givens()).map(|puzzle| {
        let (tutor, mut board) = start(&puzzle);
        while let Some(single) = hints::any_single(&board) {
            board.apply(&single);
        }
        (tutor, board)
    })
}

pub fn false_candidates(tutor: &Tutor, board: &Candidates) -> Vec<Candidate> {
    let all = NINE.cells().iter().flat_map(|cell| board.get(cell).iter().map(move |digit| Candidate { cell, digit }));
    all.filter(|candidate| tutor.solution()[candidate.cell] != Some(candidate.digit)).collect()
}
