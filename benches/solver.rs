//! The solver's speed on one thread, in batches and one puzzle at a time.
//!
//! `cargo bench --bench solver -- [PATH...]` takes files with a puzzle on each line, or folders of
//! them. With no path it generates its own puzzles.

use std::error::Error;
use std::hint::black_box;
use std::path::PathBuf;
use std::time::{Duration, Instant};
use std::{env, fs};

use board::{Grid, NINE};
use generate::unique_puzzle;
use solver::classic::{Packed, count_each};
use solver::{instruction_set, solve};

/// The most that `sudoku-pilot solve` hands over at once.
const BATCH: usize = 512;
const MOST_PUZZLES: usize = 10_000;
/// Each figure is the best of this many runs, since noise only ever adds time.
const RUNS: usize = 5;

/// A name, and puzzles.
type Set = (String, Vec<Grid>);

fn main() -> Result<(), Box<dyn Error>> {
    let paths: Vec<_> = env::args_os().skip(1).filter(|arg| arg != "--bench").map(PathBuf::from).collect();
    let sets = if paths.is_empty() { generated_sets() } else { read_sets(&paths)? };
    println!("{} kernel, one thread, microseconds a puzzle", instruction_set());
    println!("{:31}{:^20}{:^30}", "", "in batches", "alone, proved unique");
    println!(
        "{:22}{:>9}{:>10}{:>10}{:>10}{:>10}{:>10}",
        "set", "puzzles", "first", "unique", "mean", "worst", "guesses"
    );
    for (name, puzzles) in sets {
        measure(&name, &puzzles);
    }
    println!("The targets are ratios to another solver: see docs/solver.md.");
    Ok(())
}

fn generated_sets() -> Vec<Set> {
    let set = |name: &str, givens| (name.into(), (0..4096).map(|seed| unique_puzzle(seed, givens)).collect());
    vec![set("generated, 36 givens", 36), set("generated, minimal", 0)]
}

fn read_sets(paths: &[PathBuf]) -> Result<Vec<Set>, Box<dyn Error>> {
    let mut files = Vec::new();
    for path in paths {
        match fs::read_dir(path) {
            Ok(folder) => files.extend(folder.flatten().map(|entry| entry.path()).filter(|path| path.is_file())),
            Err(_) => files.push(path.clone()),
        }
    }
    files.sort();
    let mut sets = Vec::new();
    for file in files {
        let text = fs::read_to_string(&file).map_err(|error| format!("{}: {error}", file.display()))?;
        let puzzles: Vec<_> = text.lines().filter_map(|line| Grid::parse(NINE, line).ok()).take(MOST_PUZZLES).collect();
        if puzzles.is_empty() {
            eprintln!("skipped {}: no line is a puzzle alone", file.display());
        } else {
            sets.push((file.file_stem().unwrap_or_default().display().to_string(), puzzles));
        }
    }
    Ok(sets)
}

fn measure(name: &str, puzzles: &[Grid]) {
    let mean = |times: &[Duration]| times.iter().sum::<Duration>().as_secs_f64() * 1e6 / puzzles.len() as f64;
    let packed: Vec<_> = puzzles.iter().map(Packed::from).collect();
    let batches: Vec<_> = packed.chunks(BATCH).collect();
    let [first, unique] = [1, 2].map(|limit| mean(&best_times(&batches, |batch| count_each(batch, limit))));
    let alone = best_times(puzzles, |puzzle| solve(puzzle));
    let guesses: u64 = count_each(&packed, 2).iter().map(|outcome| outcome.guesses).sum();
    println!(
        "{name:22}{:>9}{first:>10.2}{unique:>10.2}{:>10.2}{:>10.1}{:>10.2}",
        puzzles.len(),
        mean(&alone),
        alone.iter().max().map_or(0.0, |worst| worst.as_secs_f64() * 1e6),
        guesses as f64 / puzzles.len() as f64,
    );
}

/// The best time for each item. Each run goes through them all, so that the processor cannot learn one by heart.
fn best_times<T, R>(items: &[T], work: impl Fn(&T) -> R) -> Vec<Duration> {
    let mut best = vec![Duration::MAX; items.len()];
    for _ in 0..RUNS {
        for (item, best) in items.iter().zip(&mut best) {
            let start = Instant::now();
            black_box(work(item));
            *best = start.elapsed().min(*best);
        }
    }
    best
}
