//! Entries, eliminations and candidates are kept, or else it is said that they were not.

use board::{Cell, Grid, NINE};
use formats::{Format, to_bytes};
use game::{Contest, Game};
use serde_json::json;

use super::*;

#[test]
fn hodoku_lines_keep_their_eliminations() {
    let grid = format!("8+1+2{}", &A[3..]);
    for line in [
        format!(":0100:3:{grid}:314 414:::"),
        format!("{grid}:314,414"),
        format!("{grid} 314 414"),
        format!("\"{grid}:314 414\" # mine"),
    ] {
        let (record, position) = (only_record(&line), only_position(&line));
        assert_eq!((position.givens().to_string(), position.digits().to_string()), (A.into(), A_PLAYED.into()));
        assert_eq!((notes(&position, "r1c4"), position.has_complete_notes(), record.remark), ("7".into(), true, None));
    }
    assert!(only_record(format!(":0100:3:{grid}::314::")).remark.unwrap().contains("was not made"));
    assert!(only_record(format!("{A}:314")).remark.unwrap().contains("left out 314"));
    assert!(only_record(format!("{grid}:314 414 714")).remark.unwrap().contains("no candidate left"));
    assert!(message(format!(":0100:3:{grid}:314 4l4::")).contains("4l4"));
    assert_reads(format!(":0000:x:{A}:::\n:0000:x:{A}:314::\n{C}:1:2.5\n"), &[A, A, C]);
}

#[test]
fn simple_sudoku_files_keep_their_moves() {
    let position = only_position(format!("{}\nI011\nE03003\nI022\n", lay_out(A, ".", "@@@|@@@|@@@\n")));
    assert_eq!((position.givens().to_string(), position.digits().to_string()), (A.into(), A_PLAYED.into()));
    assert_eq!(notes(&position, "r1c4"), "47");
    assert_eq!(only_position(format!("{}\nMoves:\ni011 I022", rows(A))).entries().len(), 2);
    assert!(only_record(format!("{}l011\n", rows(A))).remark.unwrap().contains("l011"));
    let titled = read(format!("{}\nI011\n{}", rows(A), rows(B))).into_iter().map(Result::unwrap).collect_vec();
    assert_eq!((titled[0].puzzle.position().unwrap().entries().len(), titled[1].title.as_deref()), (0, Some("I011")));
    for bad in ["I005", "I815", "E0300l"] {
        assert_reads(format!("{}{bad}\n", rows(A)), &[A, "!10"]);
    }
}

#[test]
fn a_sukaku_is_refused_by_name() {
    let solution: Grid = A_SOLVED.parse().unwrap();
    let pair = |cell: Cell| [solution[cell].unwrap(), NINE.digit(solution[cell].unwrap().get() % 9 + 1).unwrap()];
    let places =
        |cell| NINE.digits().iter().map(move |digit| if pair(cell).contains(&digit) { digit.to_char() } else { '.' });
    assert!(message(rows(&NINE.cells().iter().flat_map(places).collect::<String>())).contains("Sukaku"));
    let in_square = |at: usize| places(NINE.cell(at / 81, at % 27 / 3).unwrap()).nth(at / 27 % 3 * 3 + at % 3).unwrap();
    let square = lay_out(&(0..729).map(in_square).collect::<String>(), ".", &format!("{}\n", "@".repeat(27)));
    assert!(read(&square).len() == 1 && message(&square).contains("Sukaku"));
    assert!(message(json!(NINE.cells().iter().map(pair).collect_vec()).to_string()).contains("Sukaku"));
    assert!(message(NINE.cells().iter().flat_map(places).collect::<String>()).contains("Sukaku"));
    assert!(
        message(fill(NINE.cells().iter().map(|cell| pair(cell).iter().join("")), "@ @ @ @ @ @ @ @ @\n"))
            .contains("Sukaku")
    );
}

#[test]
fn digits_that_count_from_zero_are_not_taken_for_another_puzzle() {
    let lowered = A.chars().map(|cell| cell.to_digit(10).map(|digit| digit - 1)).collect_vec();
    for list in [json!(lowered), json!(lowered.chunks(9).collect_vec())] {
        assert_reads(list.to_string(), &[A]);
        assert!(only_record(list.to_string()).remark.unwrap().contains("0 to 8"));
        assert!(message(list.to_string().replace("null", "None")).contains("0 to 8"));
    }
}

#[test]
fn an_object_for_each_cell_keeps_its_place_its_flag_and_its_notes() {
    let position = in_progress();
    let object = |cell: Cell| {
        let (value, is_given) = (position.digits()[cell], position.givens()[cell].is_some());
        json!({"row": cell.row(), "col": cell.column(), "val": value, "isFixed": is_given, "notes": position.notes(cell)})
    };
    let by_column = NINE.cells().iter().sorted_by_key(|cell| cell.column()).map(object).collect_vec();
    assert_eq!(only_position(json!(by_column).to_string()), position);
    assert_eq!(only_position(json!({"board": by_column.chunks(9).collect_vec()}).to_string()), position);

    let apart = |cell: Cell| {
        let (given, entry) =
            (position.givens()[cell], position.digits()[cell].filter(|_| position.entries().contains(cell)));
        json!({"index": NINE.index(cell), "given": given, "value": entry, "candidates": position.notes(cell)})
    };
    assert_eq!(
        only_position(json!(NINE.cells().iter().map(apart).collect_vec().iter().rev().collect_vec()).to_string()),
        position
    );

    let givens = position.givens().digits();
    let mut sparse =
        givens.map(|(cell, it)| json!({"r": cell.row() + 1, "c": cell.column() + 1, "value": it})).collect_vec();
    assert_reads(json!(sparse).to_string(), &[A]);
    sparse[0]["thermo"] = json!(true);
    assert!(message(json!(sparse).to_string()).contains("thermo"));
    sparse.push(sparse[0].clone());
    assert!(message(json!(sparse).to_string()).contains("r1c1 twice"));
}

#[test]
fn a_saved_game_comes_whole_however_it_was_stored() {
    let game = Game::new(&in_progress(), Contest::default()).unwrap();
    let save = String::from_utf8(game.save()).unwrap();
    let pretty = format!("\u{feff}{:#}", serde_json::from_str::<serde_json::Value>(&save).unwrap());
    for bytes in [
        format!("my game: {save}").into_bytes(),
        pretty.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        pretty.clone().into_bytes(),
    ] {
        assert_eq!(
            (only_position(&bytes), only_record(&bytes).game),
            (in_progress(), Some(Box::new(game.clone().into())))
        );
    }
    assert!(message(save.replace("\"version\":3", "\"version\":99")).contains("upgrade"));
    assert!(only_record(save.replace("sudoku-pilot game", "other")).remark.unwrap().contains("moves"));
    for broken in [pretty[..pretty.len() / 2].into(), pretty.replace("\"moves\":", "moves:"), format!("[{save}]")] {
        assert!(read(&broken).iter().all(Result::is_err), "{broken}");
    }
}

#[test]
fn our_drawing_reads_back_whole() {
    let drawing = to_bytes(&in_progress(), Format::Svg);
    assert_eq!(only_position(&drawing), in_progress());
    assert!(message(&drawing[..drawing.len() - 400]).contains("cut short"));
}
