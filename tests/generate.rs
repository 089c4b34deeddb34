//! New puzzles, the built-in boards, and shuffles.

use board::{Cell, Grid, Position};
use generate::{Drills, Shuffle, Symmetry, puzzles, stock_puzzle, unique_puzzle};
use hints::{Candidates, Level, Technique, Tutor, rate};
use itertools::Itertools;
use solver::solve;

/// Rating also proves that the solution is unique.
fn assert_fits(puzzle: &Grid, level: Level) {
    let rating = rate(puzzle).unwrap();
    assert_eq!(rating.level, level, "{puzzle}");
    assert_ne!(rating.hardest, Technique::Reveal, "{puzzle}");
    assert!(puzzle.filled().len() >= [36, 30, 17, 17, 17][level as usize], "{puzzle}");
}

#[test]
fn every_level_comes_in_every_symmetry() {
    for (&level, &symmetry) in Level::ALL.iter().cartesian_product(Symmetry::ALL) {
        let puzzle = puzzles(level, symmetry, 1).next().unwrap();
        assert_fits(&puzzle, level);
        let image = |cell: Cell| match symmetry {
            Symmetry::HalfTurn => Cell::new(80 - cell.index()),
            Symmetry::QuarterTurn => Cell::at(8 - cell.column(), cell.row()),
            Symmetry::Mirror => Cell::at(cell.row(), 8 - cell.column()),
            Symmetry::Diagonal => Cell::at(cell.column(), cell.row()),
            _ => Some(cell),
        };
        assert!(puzzle.filled().iter().filter_map(image).all(|cell| puzzle[cell].is_some()), "{symmetry}: {puzzle}");
    }
}

/// A change that fails this gives users other puzzles for the seeds that they know.
#[test]
fn the_built_in_boards_are_those_of_seed_1() {
    for &level in Level::ALL {
        let path = format!("{}/boards/{level}.txt", env!("CARGO_MANIFEST_DIR"));
        let boards: Vec<Grid> = std::fs::read_to_string(path).unwrap().lines().map(|l| l.parse().unwrap()).collect();
        assert_eq!(boards, puzzles(level, Symmetry::HalfTurn, 1).take(50).collect_vec());
        assert!(boards.iter().all_unique());
    }
}

#[test]
fn a_stock_puzzle_keeps_its_level_in_any_shuffle() {
    for &level in Level::ALL {
        let stock = (0..60).map(|seed| stock_puzzle(level, seed)).collect_vec();
        stock.iter().for_each(|puzzle| assert_fits(puzzle, level));
        assert!(stock.iter().all_unique());
        assert_eq!(stock[7], stock_puzzle(level, 7));
    }
}

#[test]
fn a_shuffle_takes_the_solution_the_entries_and_the_notes_along() {
    let puzzle = unique_puzzle(5, 30);
    let solution = solve(&puzzle).unique().unwrap();
    let mut position = Position::new(puzzle);
    (!puzzle.filled()).iter().take(3).for_each(|cell| position.enter(cell, solution[cell]));
    let digits = *position.digits();
    Cell::all().for_each(|cell| position.set_notes(cell, digits.candidates(cell)));
    for shuffle in (0..20).map(Shuffle::new) {
        let shuffled = shuffle.position(&position);
        assert_eq!(solve(shuffled.givens()).unique(), Some(shuffle.grid(&solution)));
        assert_eq!(shuffled.entries().len(), 3);
        assert!(Cell::all().all(|cell| shuffled.notes(cell) == shuffled.digits().candidates(cell)));
    }
}

#[test]
fn a_drill_needs_its_technique_at_once_and_nothing_harder_later() {
    use Technique::*;
    for technique in [HiddenSingle, Claiming, NakedPair, XWing, WWing, UniqueRectangle] {
        for position in Drills::classic(technique, Symmetry::None, 3).unwrap().take(3) {
            assert_eq!(rate(position.givens()).unwrap().hardest, technique);
            let (tutor, board) = (Tutor::new(&position).unwrap(), Candidates::new(&position));
            assert!(position.has_complete_notes() && !tutor.every(&board, technique).is_empty());
            let easier = Technique::ALL.iter().filter(|&&other| other < technique);
            assert_eq!(easier.flat_map(|&other| tutor.every(&board, other)).next(), None, "{technique}");
        }
    }
    for technique in [Mistake, NakedQuint, RuleOf45] {
        assert!(Drills::classic(technique, Symmetry::None, 3).is_err());
    }
}

#[cfg(feature = "app")]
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

#[cfg(feature = "app")]
#[test]
fn the_command_prints_the_same_puzzles_for_a_seed_and_others_without() {
    let generate = |flags: &[&str]| {
        let mut command = std::process::Command::new(env!("CARGO_BIN_EXE_sudoku-pilot"));
        let done = command.args(["generate", "--level", "hard", "-n", "3"]).args(flags).output().unwrap();
        assert!(done.status.success());
        String::from_utf8(done.stdout).unwrap().lines().map(|line| line.parse().unwrap()).collect::<Vec<Grid>>()
    };
    let expected = puzzles(Level::Hard, Symmetry::Mirror, 9).take(3).collect_vec();
    assert_eq!(generate(&["--seed", "9", "--symmetry", "mirror"]), expected);
    assert_ne!(generate(&[]), generate(&[]));
}
