//! States, pencil marks, solutions and copies belong to the puzzle above. Repeats in a list do not.

use super::*;

#[test]
fn a_solution_belongs_to_its_puzzle() {
    for puzzle in [format!("{A}\n"), rows(A)] {
        for solution in [format!("{A_SOLVED}\n"), format!("Solution:\n{}", rows(A_SOLVED))] {
            assert_reads(format!("{puzzle}{solution}{B}"), &[A, B]);
            assert!(only_position(format!("{puzzle}{solution}")).entries().is_empty());
        }
    }
}

#[test]
fn a_state_and_pencil_marks_are_kept_with_their_puzzle() {
    for puzzle in [format!("{A}\n"), rows(A)] {
        let position = only_position(format!("{puzzle}\n{}\n{}", rows(A_PLAYED), pencil_marks(A_PLAYED)));
        assert_eq!((position.givens().to_string(), position.digits().to_string()), (A.into(), A_PLAYED.into()));
        assert_eq!(notes(&position, "r1c4"), "347");
    }
}

#[test]
fn copies_in_a_log_belong_to_the_puzzle() {
    let log = format!("(solve \"{A}\")\n*** a solver\n{A}\nAfter singles:\n{}r1c2 = 1\nr1c3 = 2\n", pencil_marks(A));
    assert_reads(format!("{}\n{log}{}Puzzle {A} :\ntime 0.19s\n", rows(A), rows(A_SOLVED)), &[A]);
    assert_reads(format!("{A}\nloading\nsolving\nPuzzle {A} took 3 ms\n"), &[A]);
}

#[test]
fn repeats_in_a_list_are_kept() {
    assert_reads(format!("{A}\n{A}\n{A_PLAYED}\n"), &[A, A, A_PLAYED]);
    assert_reads(format!("# one\n{A}\n# two\n{A}\n"), &[A, A]);
    assert_reads(format!("{A_SOLVED}\n{A_SOLVED}\n"), &[A_SOLVED, A_SOLVED]);
    assert_reads(format!("{0}\n{0}", rows(A)), &[A, A]);
    assert_reads(format!("Grid 01\n{0}Grid 02\n{0}Grid 03\n{1}", rows(A), rows(A_PLAYED)), &[A, A, A_PLAYED]);
    let empty = ".".repeat(81);
    assert_reads(format!("{}\n{}", rows(&empty), rows(A)), &[&empty, A]);
}

#[test]
fn in_a_lone_pencil_mark_grid_a_single_digit_is_a_given() {
    let position = only_position(pencil_marks(A).replacen("1246", "*1246", 1));
    assert_eq!((position.givens().to_string(), notes(&position, "r1c2")), (A.into(), "1246".into()));
    let with_entry = only_position(pencil_marks(A).replacen("1246", "u1", 1));
    assert_eq!((with_entry.givens().to_string(), with_entry.entries().to_string()), (A.into(), "r1c2".into()));
}

#[test]
fn one_line_can_hold_entries_or_pencil_marks() {
    let position = only_position(format!(":0000:x:8+1+2{}:::", &A[3..]));
    assert_eq!((position.givens().to_string(), position.digits().to_string()), (A.into(), A_PLAYED.into()));
    let position = only_position(format!(".......8.{}", "123456789".repeat(80)));
    assert_eq!((position.givens().filled().to_string(), notes(&position, "r9c9").len()), ("r1c1".into(), 9));
}

#[test]
fn sections_of_an_sdk_file() {
    let marks = format!(",,,7,35,,,,\n{}", ",,,,,,,,\n".repeat(8));
    let colours = rows(&format!("1111{}", ".".repeat(77)));
    let text = format!(
        "#AMe\n#DOne to print\n[Puzzle]\n{}[State]\n{}[PencilMarks]\n{marks}[Colours]\n{colours}",
        rows(A),
        rows(A_PLAYED)
    );
    let position = only_position(&text);
    assert_eq!(
        (position.entries().len(), notes(&position, "r1c4"), notes(&position, "r1c5")),
        (2, "7".into(), "35".into())
    );
    assert_eq!(read(&text)[0].as_ref().unwrap().title.as_deref(), Some("One to print"));
    assert_reads(format!("[Puzzle]\n{}[State]\n{}", rows(A), rows(B)), &[A, "!12"]);
}

#[test]
fn an_easier_version_under_its_own_title_is_a_puzzle() {
    assert_reads(format!("Hard\n{}\nWith some help\n{}", rows(A), rows(A_PLAYED)), &[A, A_PLAYED]);
    assert_reads(format!("{}\nLeichter\n{A_PLAYED}", rows(A)), &[A, A_PLAYED]);
    assert_reads(format!(r#"{{"hard_puzzle": "{A}", "easy_puzzle": "{A_PLAYED}"}}"#), &[A, A_PLAYED]);
    assert_eq!(only_position(format!("{}\nI got this far:\n{}", rows(A), rows(A_PLAYED))).entries().len(), 2);
    assert!(
        only_record(format!("{}\n{}", rows(A), rows(A_PLAYED)))
            .remark
            .unwrap()
            .contains("line 11 was read as its entries")
    );
}

#[test]
fn a_solution_at_the_back_of_a_book_is_no_puzzle() {
    assert_reads(format!("Puzzle 1\n{}\nPuzzle 2\n{}\nSolution 1\n{}", rows(A), rows(B), rows(A_SOLVED)), &[A, B]);
    assert_reads(format!("Puzzle 2\n{}\nAnother\n{}", rows(B), rows(A_SOLVED)), &[B, A_SOLVED]);
}

#[test]
fn a_solution_above_its_puzzle_is_no_puzzle() {
    assert_reads(format!("Solution:\n{}\nPuzzle:\n{}", rows(A_SOLVED), rows(A)), &[A]);
    assert_reads(format!("Solution:\n{A_SOLVED}\nPuzzle:\n{A}\n"), &[A]);
    assert_reads(format!("{A_SOLVED}\n{A}\n"), &[A_SOLVED, A]);
    assert_reads(format!("{}\n{}", rows(A_SOLVED), rows(B)), &[A_SOLVED, B]);
}

#[test]
fn grids_under_numbers_are_puzzles_of_their_own() {
    for [one, two] in [["1.", "2."], ["#1", "#2"], ["1)", "2)"], ["11", "12"]] {
        assert_reads(format!("{one}\n{}\n{two}\n{}", rows(A), rows(A_PLAYED)), &[A, A_PLAYED]);
    }
}

#[track_caller]
fn assert_one_game(text: &str) {
    let record = only_record(text);
    let position = record.puzzle.position().unwrap();
    assert_eq!((position.givens().to_string(), position.digits().to_string()), (A.into(), A_PLAYED.into()), "{text}");
    assert!(record.remark.is_some_and(|remark| remark.contains("was read as its entries")), "{text}");
}

#[test]
fn two_grids_in_one_row_element_or_link_are_one_game() {
    for [one, two] in [[A, A_PLAYED], [A_PLAYED, A]] {
        assert_one_game(&format!("sudoku,zebra,solution\n{one},{two},{A_SOLVED}\n"));
        assert_one_game(&format!("2024-01-01;{one};{two};12:00\n"));
        assert_one_game(&format!("https://example.org/play?a={one}&b={two}").replace("..", "00"));
        assert_one_game(&format!("<spiel>\n<aufgabe>{one}</aufgabe>\n<stand>{two}</stand>\n</spiel>"));
        assert_one_game(&format!("<spiel><aufgabe>\n  {one}\n</aufgabe><stand>\n  {two}\n</stand></spiel>"));
        assert_one_game(&format!("<spiel a=\"{one}\" b=\"{two}\"/>"));
    }
    assert_reads(format!("puzzle,progress\n{A},{A_PLAYED}\n{B},{B}\n{A},{C}\n"), &[A, B, A, C]);
    assert_reads(format!("<set><one>{A}</one><one>{A_PLAYED}</one></set>"), &[A, A_PLAYED]);
    assert_reads(format!("<set><one><a>{A}</a></one><one><b>{A_PLAYED}</b></one></set>"), &[A, A_PLAYED]);
}

#[test]
fn a_grid_that_is_called_a_state_joins_its_puzzle_in_either_order() {
    assert_one_game(&format!("[game]\npuzzle={A}\nprogress={A_PLAYED}\n"));
    assert_one_game(&format!("Aufgabe:\n{}\nState\n{}", rows(A), rows(A_PLAYED)));
    assert_one_game(&format!("Puzzle: {A}\nCurrent state: {A_PLAYED}\n"));
    assert_one_game(&format!("Current state:\n{A_PLAYED}\nPuzzle:\n{A}\n"));
    assert_one_game(&format!("My progress so far:\n{}\nThe original:\n{}", rows(A_PLAYED), rows(A)));
}

#[test]
fn two_puzzles_that_may_be_one_game_get_a_warning_unless_they_are_in_a_list() {
    let warnings = |text: String| read(text).into_iter().map(|item| item.unwrap().remark).collect_vec();
    for text in [
        format!("Aufgabe:\n{}\nMein Stand:\n{}", rows(A), rows(A_PLAYED)),
        format!("Hard: {A}\nEasy: {A_PLAYED}\n"),
        format!("{}\n{}", rows(A_PLAYED), rows(A)),
        format!(r#"{{"aufgabe": "{A}", "stand": "{A_PLAYED}"}}"#),
    ] {
        assert!(
            matches!(&warnings(text.clone())[..], [None, Some(it)] if it.contains("read as two puzzles")),
            "{text}"
        );
    }
    for text in [
        format!("{A}\n{A_PLAYED}\n"),
        format!("Some puzzles\n{A}\n{A_PLAYED}\n"),
        format!("{A} step 1\n{A_PLAYED} step 2\n"),
        format!("Grid 01\n{}Grid 02\n{}", rows(A), rows(A_PLAYED)),
    ] {
        assert_eq!(warnings(text.clone()), [None, None], "{text}");
    }
}
