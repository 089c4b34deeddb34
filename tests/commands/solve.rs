//! The solver's verdicts, and the `solve` command as people and scripts use it.

use board::Rules;
use std::io::{BufRead, BufReader, Write};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc;
use std::time::Duration;
use std::{fs, thread};

use board::{Cell, Grid, NINE};
use generate::unique_puzzle;
use itertools::Itertools;
use serde_json::{Value, json};
use solver::plain::{self, Shape};
use solver::{count, solve};

const HARD: &str = "8..........36......7..9.2...5...7.......457.....1...3...1....68..85...1..9....4..";
const SOLUTION: &str = "812753649943682175675491283154237896369845721287169534521974368438526917796318452";
const CLASHING: &str = ".99..5.1.85.4....2432......1...69.83.9.....6.62.71...9......1945....4.37.4.3..6..";
const SEVERAL: &str = "..12...5....641...7........4..85......71.48...1..2....9.5.8216..7..69.4.24.3...85";
/// Nothing clashes, and plain backtracking takes minutes to see that it has no solution.
const IMPOSSIBLE: &str = ".....5.8....6.1.43..........1.5........1.6...3.......553.....61........4.........";

/// Puzzles that hung or fooled other programs.
const TRAPS: [(&str, &str); 10] = [
    ("....7........4.......1............3.......9..........6.1...869..........7.425...3", "multiple"),
    ("......9.4....32..6..21............3....95.7...47.86...4..57.....3......9.5......2", "solved"),
    (CLASHING, "invalid"),
    ("11...............................................................................", "invalid"),
    (SEVERAL, "multiple"),
    (".4.8...718.1.56..4..9..76.....16.7..18...25..2.4.7.81.5..6.1..779.2.415..1......6", "multiple"),
    (IMPOSSIBLE, "unsolvable"),
    ("..............3.85..1.2.......5.7.....4...1...9.......5......73..2.1........4...9", "solved"),
    (HARD, "solved"),
    (".................................................................................", "multiple"),
];

struct Run {
    code: i32,
    out: String,
    messages: String,
}

impl Run {
    fn objects(&self) -> Vec<Value> {
        self.out.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }
}

fn start(args: &[&str]) -> Child {
    let mut command = Command::new(env!("CARGO_BIN_EXE_sudoku-pilot"));
    command.arg("solve").args(args).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    command.spawn().unwrap()
}

fn run(args: &[&str], input: &str) -> Run {
    let mut child = start(args);
    let (mut stdin, input) = (child.stdin.take().unwrap(), input.to_owned());
    thread::spawn(move || stdin.write_all(input.as_bytes()));
    let done = child.wait_with_output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    Run { code: done.status.code().unwrap(), out: text(done.stdout), messages: text(done.stderr) }
}

fn grid(text: &str) -> Grid {
    text.parse().unwrap()
}

fn with(mut grid: Grid, cell: &str, digit: u8) -> Grid {
    grid[cell.parse::<Cell>().unwrap()] = NINE.digit(digit);
    grid
}

#[test]
fn traps_get_their_verdict_and_exit_code_with_little_search() {
    for (puzzle, status) in TRAPS {
        let done = run(&[puzzle, "--json", "--stats"], "");
        let answer = &done.objects()[0];
        assert_eq!((&answer["status"], done.code), (&json!(status), i32::from(status != "solved")), "{puzzle}");
        assert_eq!(answer["solution"].is_null(), matches!(status, "invalid" | "unsolvable"));
        assert!(
            answer["solution"]
                .as_str()
                .map(grid)
                .is_none_or(|full| Rules::classic().is_solved(&full) && full.contains(&grid(puzzle)))
        );
        assert!(answer["guesses"].as_u64().unwrap() < 10_000 && answer["microseconds"].is_number(), "{answer}");
    }
}

#[test]
fn a_solved_puzzle_has_just_the_promised_keys() {
    let done = run(&[HARD, "--json"], "");
    assert_eq!(done.objects(), [json!({ "puzzle": HARD, "status": "solved", "solution": SOLUTION })]);
    assert_eq!(done.messages, "");
}

#[test]
fn a_big_batch_keeps_its_order_on_any_number_of_threads() {
    let good = (0..40).map(|seed| unique_puzzle(seed, 30));
    let cases = good.map(|puzzle| (puzzle.to_string(), solve(&puzzle).unique().unwrap().to_string()));
    let mut cases = cases.cycle().take(9000).collect_vec();
    cases[5000] = (CLASHING.into(), "Invalid".into());
    cases[7000] = (IMPOSSIBLE.into(), "Unsolvable".into());
    let (puzzles, expected): (Vec<_>, Vec<_>) = cases.into_iter().unzip();
    for threads in ["1", "2", "7"] {
        let done = run(&["--threads", threads, "--stats"], &puzzles.join("\n"));
        assert!(done.out.lines().eq(&expected), "{threads} threads");
        assert_eq!(done.code, 1);
        assert!(done.messages.contains("standard input:5001: the clues clash"), "{}", done.messages);
        assert!(done.messages.contains("9,000 puzzles: 8,998 solved, 0 multiple, 1 unsolvable, 1 invalid"));
    }
}

#[test]
fn a_slow_producer_gets_each_answer_before_it_sends_the_next() {
    for threads in ["1", "3"] {
        let mut child = start(&["--threads", threads]);
        let (mut stdin, stdout) = (child.stdin.take().unwrap(), child.stdout.take().unwrap());
        let (sender, answers) = mpsc::channel();
        thread::spawn(move || BufReader::new(stdout).lines().try_for_each(|line| sender.send(line.unwrap())));
        for _ in 0..20 {
            stdin.write_all(format!("{HARD}\n").as_bytes()).unwrap();
            assert_eq!(answers.recv_timeout(Duration::from_secs(60)).unwrap(), SOLUTION);
        }
        drop(stdin);
        assert!(child.wait().unwrap().success());
    }
}

#[test]
fn a_reader_that_has_seen_enough_ends_the_run_quietly() {
    let mut child = start(&["--threads", "2"]);
    drop(child.stdout.take());
    let mut stdin = child.stdin.take().unwrap();
    while stdin.write_all(format!("{HARD}\n").as_bytes()).is_ok() {}
    let done = child.wait_with_output().unwrap();
    assert!(done.status.success() && done.stderr.is_empty(), "{done:?}");
}

#[test]
fn first_calls_any_solution_solved() {
    let done = run(&[SEVERAL, "--first", "--json"], "");
    assert_eq!((&done.objects()[0]["status"], done.code, &*done.messages), (&json!("solved"), 0, ""));
    assert!(run(&[SEVERAL], "").messages.contains("several solutions"));
}

#[test]
fn count_stops_at_its_limit() {
    let several = plain::count(Shape::STANDARD, &grid(SEVERAL).values(), 500).solutions;
    let input = [HARD, SEVERAL, IMPOSSIBLE, &Grid::empty(NINE).to_string()].join("\n");
    assert_eq!(run(&["--count", "500"], &input).out, format!("1\n{several}\n0\n500\n"));
    assert_eq!(run(&["--count", "500", "--json"], &input).objects()[1]["count"], several);
    let to_one = run(&["--count", "1", "--json", HARD, SEVERAL], "").objects();
    assert_eq!(json!([to_one[0]["status"], to_one[1]["status"], to_one[1]["count"]]), json!(["solved", "multiple", 1]));
    assert_eq!(run(&["--count", "0", HARD], "").code, 2);
    assert_eq!(run(&["--count", "5", "--to", "svg", HARD], "").code, 2);
    assert_eq!(count(&grid(HARD), 0).solutions, 0);
}

#[test]
fn clashing_clues_are_named() {
    let done = run(&[&with(grid(HARD), "r1c9", 8).to_string(), "--json"], "");
    assert_eq!(done.objects()[0]["clashes"], json!(["r1c1", "r1c9", "r7c9"]));
    assert!(done.messages.contains("8 stands more than once in row 1: r1c1, r1c9"), "{}", done.messages);
}

#[test]
fn a_game_in_progress_is_solved_from_its_givens_and_wrong_entries_are_named() {
    let digits = with(with(grid(HARD), "r1c2", 1), "r1c3", 4);
    assert_eq!(Rules::classic().clashes(&digits).count(), 0);
    let done = run(&[], &json!({ "givens": HARD, "digits": digits }).to_string());
    let answer = &done.objects()[0];
    assert_eq!((&answer["status"], &answer["solution"]), (&json!("solved"), &json!(SOLUTION)));
    assert_eq!(answer["mistakes"], json!(["r1c3"]));
    assert!(done.messages.contains("r1c3 holds 4 where the solution has 2"), "{}", done.messages);
}

#[test]
fn of_several_solutions_the_one_shown_keeps_the_entries() {
    let empty = Grid::empty(NINE).to_string();
    let done = run(&[], &json!({ "givens": empty, "digits": HARD }).to_string());
    let answer = &done.objects()[0];
    assert_eq!((&answer["status"], &answer["solution"]), (&json!("multiple"), &json!(SOLUTION)));
    assert!(answer.get("mistakes").is_none());
}

#[test]
fn a_wrong_entry_is_suspected_even_where_it_looks_like_a_given() {
    let top_rows = grid(&format!("{}{}", &SOLUTION[..27], &HARD[27..]));
    let done = run(&[&with(top_rows, "r9c9", 7).to_string()], "");
    assert_eq!(done.out, "Unsolvable\n");
    assert!(done.messages.contains("r9c9"), "{}", done.messages);
}

#[test]
fn other_sizes_are_solved_in_their_own_spelling() {
    let done = run(&[], "1 0 0 0\n0 0 1 2\n2 0 0 3\n0 3 0 0\n");
    assert_eq!((&*done.out, done.code), ("1 2 3 4\n3 4 1 2\n2 1 4 3\n4 3 2 1\n", 0));
    let done = run(&["--json"], "1 0 0 0\n0 1 0 0\n0 0 0 0\n0 0 0 0\n");
    assert_eq!(done.objects()[0]["clashes"], json!(["r1c1", "r2c2"]));
}

#[test]
fn the_plain_solver_knows_the_boxes_of_a_6x6() {
    // 6×6 has 28,200,960 grids, and fixing the first row divides that by 720.
    let mut first_row = [0; 36];
    first_row[..6].copy_from_slice(&[1, 2, 3, 4, 5, 6]);
    let six = Shape::new(2, 3).unwrap();
    assert_eq!(plain::count(six, &first_row, u64::MAX).solutions, 39_168);
    let pair = |a: usize, b: usize| (0..36).map(|cell| u8::from(cell == a || cell == b)).collect_vec();
    assert_eq!([8, 13].map(|other| plain::count(six, &pair(0, other), 1).solutions), [0, 1]);
}

#[test]
fn sixteen_by_sixteen_needs_little_search_however_sparse() {
    let (shape, mut rng) = (Shape::new(4, 4).unwrap(), fastrand::Rng::with_seed(1));
    let full = plain::count(shape, &[0; 256], 1).solution.unwrap();
    for clues in (0..200).step_by(5) {
        let puzzle = full.iter().map(|&value| if rng.usize(..256) < clues { value } else { 0 }).collect_vec();
        let outcome = plain::count(shape, &puzzle, 2);
        let solution = outcome.solution.unwrap();
        let side = board::Side::LARGEST;
        assert!(board::Rules::standard(side).is_solved(&Grid::from_values(side, &solution)));
        assert!(puzzle.iter().zip(&solution).all(|(&clue, &value)| clue == 0 || clue == value));
        assert!(outcome.guesses < 20_000, "{} guesses with about {clues} clues", outcome.guesses);
    }
}

#[test]
fn annotate_refuses_text_and_never_overwrites_its_input() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("board.png");
    let name = path.to_str().unwrap();
    assert!(run(&[HARD, "--annotate", name], "").messages.contains("is text") && !path.exists());
    fs::write(&path, HARD).unwrap();
    assert!(run(&[name, "--annotate", name], "").messages.contains("also an input"));
    assert_eq!(fs::read_to_string(&path).unwrap(), HARD);
}

#[test]
fn the_result_and_the_drawing_never_share_a_file_under_two_names() {
    let folder = tempfile::tempdir().unwrap();
    fs::create_dir(folder.path().join("inner")).unwrap();
    let [output, drawing] = ["both.png", "inner/../both.png"].map(|name| folder.path().join(name));
    let picture = concat!(env!("CARGO_MANIFEST_DIR"), "/fixtures/pictures/board.png");
    let ran = run(&[picture, "-o", output.to_str().unwrap(), "--annotate", drawing.to_str().unwrap()], "");
    assert!(ran.messages.contains("name the same file") && !output.exists(), "{}", ran.messages);
}

#[test]
fn the_library_solves_on_threads_in_order_and_stops_when_dropped() {
    let puzzles = || [HARD, SEVERAL, CLASHING].map(grid).into_iter().cycle();
    let answers = solver::count_all(puzzles(), 2, 3).unwrap().take(3000);
    assert!(
        answers
            .map(|(puzzle, outcome)| (puzzle, outcome.solutions))
            .eq(puzzles().zip([1, 2, 0].into_iter().cycle()).take(3000))
    );
}

/// A killer whose search outlasts any test, between two quick puzzles.
fn around_an_endless_killer(args: &[&str]) -> (tempfile::NamedTempFile, Child) {
    let (file, quick) = (tempfile::NamedTempFile::new().unwrap(), json!({ "digits": unique_puzzle(1, 40) }));
    fs::write(&file, format!("{quick}\n{}{quick}\n", include_str!("../../fixtures/killer/endless.json"))).unwrap();
    let mut command = Command::new(env!("CARGO_BIN_EXE_sudoku-pilot"));
    let child = command.args(args).arg(file.path()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    (file, child)
}

#[cfg(unix)]
#[test]
fn a_slow_puzzle_shows_progress_holds_back_no_earlier_answer_and_is_skipped_by_ctrl_c() {
    for command in ["solve", "hint", "rate"] {
        let (_file, mut child) = around_an_endless_killer(&[command]);
        let mut answers = BufReader::new(child.stdout.take().unwrap()).lines().map(Result::unwrap);
        let first = answers.next().unwrap();
        let mut messages = BufReader::new(child.stderr.take().unwrap()).lines().map(Result::unwrap);
        assert!(messages.any(|line| line.contains(":2: still working")), "{command}");
        Command::new("kill").args(["-INT", &child.id().to_string()]).status().unwrap();
        let [stopped, last] = answers.collect_array().unwrap();
        assert!(stopped.contains(r#""status":"stopped""#) && last == first, "{command}: {stopped}");
        assert_eq!(child.wait().unwrap().code(), Some(1));
    }
}

#[test]
fn a_timeout_gives_up_on_one_puzzle_and_keeps_its_place() {
    let (_file, child) = around_an_endless_killer(&["solve", "--timeout", "1", "--to", "line", "--stats"]);
    let done = child.wait_with_output().unwrap();
    let [first, stopped, last] = str::from_utf8(&done.stdout).unwrap().lines().collect_array().unwrap();
    assert_eq!((first.len(), stopped, last, done.status.code()), (81, "Stopped", first, Some(1)));
    assert!(String::from_utf8_lossy(&done.stderr).contains("2 solved, 0 multiple, 0 unsolvable, 0 invalid, 1 stopped"));
}

#[test]
fn a_pdf_is_written_without_the_puzzle_that_was_given_up() {
    let (_file, child) = around_an_endless_killer(&["convert", "--timeout", "0.2", "--to", "pdf"]);
    let done = child.wait_with_output().unwrap();
    assert!(done.stdout.starts_with(b"%PDF") && done.status.code() == Some(1));
    assert!(String::from_utf8_lossy(&done.stderr).contains(":2: stopped after"));
}

#[test]
fn a_killers_solution_in_csv_does_not_read_back_as_a_classic_puzzle() {
    let killer = include_str!("../../fixtures/killer/board.json");
    let again = run(&["--to", "line"], &run(&["--to", "csv"], killer).out);
    assert_eq!((again.code, again.out), (0, run(&["--to", "line"], killer).out));
}
