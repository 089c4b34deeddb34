//! How long a new puzzle takes: `cargo bench --bench generate`.

use std::time::Instant;

use itertools::Itertools;
use sudoku_pilot::generate::{Symmetry, puzzles};
use sudoku_pilot::hints::Level;

const COUNT: usize = 50;
const TARGET_MS: f64 = 200.0;

fn main() {
    println!("Mean ms for a puzzle, over {COUNT} (target: under {TARGET_MS})");
    println!("{:8}{}", "", Symmetry::ALL.iter().map(|symmetry| format!("{symmetry:>14}")).join(""));
    let mut slowest = 0.0_f64;
    for &level in Level::ALL {
        let mean = |&symmetry| {
            let start = Instant::now();
            let made = puzzles(level, symmetry, 1).take(COUNT).count();
            start.elapsed().as_secs_f64() * 1000.0 / made as f64
        };
        let means = Symmetry::ALL.iter().map(mean).collect_vec();
        println!("{level:8}{}", means.iter().map(|mean| format!("{mean:14.2}")).join(""));
        slowest = means.into_iter().fold(slowest, f64::max);
    }
    println!("slowest: {slowest:.2} ms, {}", if slowest < TARGET_MS { "met" } else { "MISSED" });
}
