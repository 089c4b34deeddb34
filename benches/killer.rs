//! How long killers take to solve, to hint at and to make: `cargo bench --bench killer -- [FILE...]`.
//!
//! A file holds killers in any format that is read. With none, fresh ones of each level are made and used.

use std::fs::File;
use std::hint::black_box;
use std::io::BufReader;
use std::time::{Duration, Instant};

use board::Position;
use formats::Reader;
use generate::{Symmetry, Variant, puzzles};
use hints::{Candidates, Level, Tutor};
use solver::count;

/// Each part of a set is measured for about this long.
const TIME: Duration = Duration::from_secs(2);

fn main() {
    println!(
        "Targets: a hint under 50 ms at the 99th percentile on sudoku.com's killers; a new one in under 1,000 ms."
    );
    println!("Times are in ms. A solution is proved unique, and a hint is timed with that proof.\n");
    println!(
        "{:16} {:>7} {:>9} {:>9} {:>24} {:>7}",
        "set", "puzzles", "solve", "guesses", "hint: median, 99th, most", "make"
    );
    let files: Vec<_> = std::env::args().skip(1).filter(|argument| !argument.starts_with("--")).collect();
    for &level in Level::ALL.iter().filter(|_| files.is_empty()) {
        let start = Instant::now();
        let puzzles: Vec<_> = puzzles(Variant::Killer, level, Symmetry::None, 1).take(20).collect();
        let each = milliseconds(start) / 20.0;
        println!("{} {each:7.0}", measure(level.name(), &puzzles));
    }
    for file in files {
        let text = BufReader::new(File::open(&file).unwrap_or_else(|error| panic!("cannot read {file}: {error}")));
        let puzzles: Vec<_> = Reader::new(text).map(|it| it.unwrap().puzzle.into()).collect();
        println!("{}", measure(file.rsplit(std::path::is_separator).next().unwrap_or(&file), &puzzles));
    }
}

fn measure(name: &str, puzzles: &[Position]) -> String {
    let (start, mut solved, mut guesses) = (Instant::now(), 0.0, 0.0);
    while start.elapsed() < TIME / 4 {
        for puzzle in puzzles {
            let outcome = black_box(count(puzzle, 2));
            assert_eq!(outcome.solutions, 1, "{name} has a puzzle without one solution");
            (solved, guesses) = (solved + 1.0, guesses + outcome.guesses as f64);
        }
    }
    let (solve, start, mut hints) = (milliseconds(start) / solved, Instant::now(), Vec::new());
    // A stride, so that a set which is sorted by level is sampled throughout.
    for puzzle in (0..puzzles.len()).map(|index| &puzzles[index * 101 % puzzles.len()]) {
        let mut board = Candidates::new(puzzle);
        while !board.digits().unfilled().is_empty() && start.elapsed() < TIME {
            let asked = Instant::now();
            let route =
                Tutor::new(puzzle).and_then(|tutor| tutor.next_placement(&board)).expect("the puzzle is proper");
            hints.push(milliseconds(asked));
            route.iter().for_each(|step| board.apply(step));
        }
    }
    hints.sort_by(f64::total_cmp);
    let [median, rare, most] = [50, 99, 100].map(|percent| hints[(hints.len() - 1) * percent / 100]);
    format!("{name:16} {:7} {solve:9.3} {:9.0} {median:8.2} {rare:7.1} {most:7.1}", puzzles.len(), guesses / solved)
}

fn milliseconds(since: Instant) -> f64 {
    since.elapsed().as_secs_f64() * 1000.0
}
