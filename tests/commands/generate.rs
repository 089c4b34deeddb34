//! The `generate` command.

use board::Grid;
use generate::{Symmetry, Variant, puzzles};
use hints::Level;
use itertools::Itertools;

#[test]
fn a_worksheet_has_a_heading_a_name_line_and_answers_on_either_paper() {
    for (paper, size) in [("a4", "595"), ("letter", "612 792")] {
        let mut command = std::process::Command::new(env!("CARGO_BIN_EXE_sudoku-pilot"));
        command.args(["generate", "--technique", "x-wing", "--at-step", "-n", "2", "--to", "pdf", "--paper", paper]);
        let pdf = String::from_utf8_lossy(&command.output().unwrap().stdout).into_owned();
        for part in [&format!("/MediaBox [0 0 {size}"), "X-Wing", "xpert", "Name", "answers"] {
            assert!(pdf.contains(part), "{part}");
        }
    }
}

#[test]
fn the_command_prints_the_same_puzzles_for_a_seed_and_others_without() {
    let generate = |flags: &[&str]| {
        let mut command = std::process::Command::new(env!("CARGO_BIN_EXE_sudoku-pilot"));
        let done = command.args(["generate", "--level", "hard", "-n", "3"]).args(flags).output().unwrap();
        assert!(done.status.success());
        String::from_utf8(done.stdout).unwrap().lines().map(|line| line.parse().unwrap()).collect::<Vec<Grid>>()
    };
    let expected = puzzles(Variant::Classic, Level::Hard, Symmetry::Mirror, 9)
        .map(|puzzle| *puzzle.givens())
        .take(3)
        .collect_vec();
    assert_eq!(generate(&["--seed", "9", "--symmetry", "mirror"]), expected);
    assert_ne!(generate(&[]), generate(&[]));
}
