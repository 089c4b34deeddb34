//! How long a hint and a rating take: `cargo bench --bench hints -- [FILE...]`.
//!
//! A file has a puzzle of 81 characters at the start of each line. With none, the built-in boards and fresh
//! minimal puzzles are used. A hint is timed as a user gets it, with the proof that the solution is unique, for
//! each placement of each puzzle.

use std::hint::black_box;
use std::time::{Duration, Instant};

use sudoku_pilot::board::{Grid, Position};
use sudoku_pilot::generate::{stock_puzzle, unique_puzzle};
use sudoku_pilot::hints::{Candidates, Level, Technique, Tutor, rate};

/// A long file is measured as far as this much time goes.
const TIME_FOR_A_SET: Duration = Duration::from_secs(8);

fn main() {
    println!("Targets: a hint under 5 ms at the 99th percentile on sudoku.com's puzzles, and under 1,000 ms on any;");
    println!("a rating under 5 ms on average on unbiased puzzles. Times are in ms.\n");
    println!(
        "{:20} {:>8} {:>8} {:>9} {:>9} {:>9} {:>11}",
        "set", "puzzles", "reveal", "hint p50", "hint p99", "hint max", "rating mean"
    );
    let files: Vec<_> = std::env::args().skip(1).filter(|argument| !argument.starts_with("--")).collect();
    if files.is_empty() {
        for &level in Level::ALL {
            measure(level.name(), (0..100).map(|seed| stock_puzzle(level, seed)));
        }
        measure("minimal", (0..1000).map(|seed| unique_puzzle(seed, 0)));
    }
    for file in files {
        let text = std::fs::read_to_string(&file).unwrap_or_else(|error| panic!("cannot read {file}: {error}"));
        let name = file.rsplit(std::path::is_separator).next().unwrap_or(&file);
        measure(name, text.lines().filter_map(|line| line.get(..81)?.parse().ok()));
    }
}

fn measure(name: &str, puzzles: impl Iterator<Item = Grid>) {
    let began = Instant::now();
    let (mut hints, mut ratings, mut revealed) = (Vec::new(), Vec::new(), 0);
    for puzzle in puzzles.take_while(|_| began.elapsed() < TIME_FOR_A_SET) {
        if timed(&mut ratings, || rate(&puzzle)).is_err() {
            ratings.pop();
            continue;
        }
        let (position, mut board) = (Position::new(puzzle), Candidates::from_digits(&puzzle));
        let mut needs_reveal = false;
        while !board.digits().is_solved() {
            let run =
                timed(&mut hints, || Tutor::new(&position)?.next_placement(&board)).expect("the puzzle is proper");
            needs_reveal |= run[0].technique == Technique::Reveal;
            run.iter().for_each(|step| board.apply(step));
        }
        revealed += usize::from(needs_reveal);
    }
    assert!(!hints.is_empty(), "{name} has no puzzle with one solution");
    hints.sort_by(f64::total_cmp);
    let [median, high, most] = [50, 99, 100].map(|percent| hints[(hints.len() - 1) * percent / 100]);
    let (count, mean) = (ratings.len(), ratings.iter().sum::<f64>() / ratings.len() as f64);
    println!("{name:20} {count:8} {revealed:8} {median:9.3} {high:9.3} {most:9.1} {mean:11.2}");
}

fn timed<T>(times: &mut Vec<f64>, work: impl FnOnce() -> T) -> T {
    let start = Instant::now();
    let result = black_box(work());
    times.push(start.elapsed().as_secs_f64() * 1000.0);
    result
}
