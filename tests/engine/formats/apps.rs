//! The saves of other apps, made here from their descriptions, and our own answers as input.

use board::{Cell, Digit, NINE};
use game::{Contest, Game};
use serde_json::json;

use super::*;

fn value(cell: Cell) -> u8 {
    in_progress().digits()[cell].map_or(0, Digit::get)
}

fn is_given(cell: Cell) -> bool {
    in_progress().givens()[cell].is_some()
}

#[test]
fn gnome_lists_only_the_cells_that_hold_something() {
    let cell = |cell: Cell| {
        let marks = in_progress().notes(cell).iter().collect_vec();
        (value(cell) > 0 || !marks.is_empty()).then(
            || json!({"position": [cell.row(), cell.column()], "value": value(cell), "fixed": is_given(cell), "earmarks": marks}),
        )
    };
    let save = json!({"difficulty_category": "Hard", "time_elapsed": 61.5, "cells": NINE.cells().iter().filter_map(cell).collect_vec()});
    assert_eq!((only_position(format!("{save:#}")), only_record(save.to_string()).remark), (in_progress(), None));

    // With its first row and column empty, no place is 0.
    let inner =
        NINE.cells().iter().filter(|cell| NINE.index(*cell) > 0).filter(|&cell| is_given(cell)).filter_map(cell);
    assert_reads(json!({"cells": inner.collect_vec()}).to_string(), &[&A.replacen('8', ".", 1)]);
}

#[test]
fn open_sudoku_2_has_two_kinds_of_notes() {
    let cell = |cell| format!("{}|0|{}|{}|", value(cell), in_progress().notes(cell).bits(), u8::from(!is_given(cell)));
    let game = format!(
        r#"<game state="0" cells_data="version: 4&#10;{}" command_stack="0|"/>"#,
        NINE.cells().iter().map(cell).join("")
    );
    let file = format!(
        r#"<?xml version="1.0"?><opensudoku2 version="3"><folder folder_name="Mine">{game}</folder></opensudoku2>"#
    );
    assert_eq!((only_position(&file), only_record(&file).remark), (in_progress(), None));
}

#[test]
fn libre_sudoku_keeps_a_game_apart_from_its_puzzle() {
    let board = |uid, cells: &str| json!({"uid": uid, "initialBoard": cells.replace('.', "0"), "type": "Default9x9", "killerCages": null});
    let game = json!({"uid": 1, "currentBoard": A_PLAYED.replace('.', "0"), "notes": "0,3,3;0,3,7;8,8,2;"});
    for others in [0, 2500] {
        let boards = (2..2 + others).map(|uid| board(uid, C)).chain([board(1, A)]).collect_vec();
        let mut items = read(json!({"backupSchemeVersion": 1, "boards": boards, "savedGames": [game]}).to_string());
        assert_eq!((items.pop().unwrap().unwrap().puzzle, items.len()), (Puzzle::from(in_progress()), others));
    }
}

#[test]
fn any_apps_entries_and_notes_make_one_game() {
    let rows_of = |content: &dyn Fn(Cell) -> serde_json::Value| {
        json!(NINE.cells().iter().map(content).collect_vec().chunks(9).collect_vec())
    };
    let save = json!({
        "variant": "classic",
        "variant_preferences": {"highlight_diagonals": true},
        "puzzle": A,
        "user_inputs": rows_of(&|cell| json!((!is_given(cell) && value(cell) > 0).then(|| value(cell).to_string()))),
        "notes": rows_of(&|cell| json!(in_progress().notes(cell).iter().map(Digit::to_char).collect_vec())),
        "history": [A, A_PLAYED],
    });
    assert_eq!(only_position(save.to_string()), in_progress());
    assert!(only_record(save.to_string()).remark.unwrap().contains("history"));
    let masked = json!({"board": A_PLAYED, "isFixed": rows_of(&|cell| json!(is_given(cell)))});
    assert_eq!(only_position(masked.to_string()), in_progress().without_notes());
}

#[test]
fn our_own_answers_are_read_back() {
    let step = json!({"technique": "x-wing", "targets": ["r1c2", "r1c3"], "board": {"digits": A_PLAYED, "givens": A}});
    let scan = json!({"file": "killer.png", "status": "read", "digits": A, "unsure": [], "unsure_givens": ["r1c1"],
        "unsure_notes": ["r1c2", "r1c3"], "corners": [[1, 2], [3, 4]], "page": 3, "grids": 1, "mistakes": ["r1c1", "r2c3"],
        "repairs": [{"cell": "r1c1", "seen": 3, "digit": 8}]});
    for answer in [
        json!({"puzzle": A, "status": "solved", "solution": A_SOLVED, "count": 1, "guesses": 9, "microseconds": 2.5}),
        json!({"puzzle": A, "status": "invalid", "solution": null, "reason": "r1c1 and r1c2 clash", "clashes": ["r1c1", "r1c2"]}),
        json!({"puzzle": A, "level": "evil", "rating": 4.0, "hardest": "skyscraper"}),
        json!({"puzzle": A, "steps": [step, step]}),
    ] {
        assert_reads(answer.to_string(), &[A]);
        assert_eq!(only_record(answer.to_string()).remark, None, "{answer}");
    }
    let record = only_record(scan.to_string());
    assert_eq!((record.remark, record.doubts.notes.to_string()), (None, "r1c2, r1c3".into()));

    let game = Game::new(&in_progress(), Contest::default()).unwrap();
    let file = |name| json!({"name": name, "changed_ms": 1, "base64": data_encoding::BASE64.encode(&game.save())});
    let backup = json!({"sudoku_pilot_backup": 1, "files": [file("games/1.json"), file("wins/1.json")]});
    assert_eq!(only_position(backup.to_string()), in_progress());
}
