//! JSON, XML and HTML.

use board::Grid;
use serde_json::{Value, json};

use super::*;

fn flat(cells: &str) -> Vec<u8> {
    cells.parse::<Grid>().unwrap().values()
}

fn nested(cells: &str) -> Value {
    json!(flat(cells).chunks(9).collect_vec())
}

fn first(text: &str) -> Record {
    read(text).remove(0).unwrap()
}

#[test]
fn json_puzzles_in_any_shape_under_any_keys() {
    let shapes: [fn(&str) -> Value; 7] = [
        |cells| json!(cells),
        |cells| json!(flat(cells)),
        nested,
        |cells| json!(rows(cells)),
        |cells| json!(rows(cells).lines().collect_vec()),
        |cells| json!(rows(cells).lines().map(|row| row.chars().collect_vec()).collect_vec()),
        |cells| json!(cells.chars().map(|cell| json!({"value": cell.to_digit(10)})).collect_vec()),
    ];
    for shape in shapes {
        let [a, b, solved] = [A, B, A_SOLVED].map(shape);
        for document in [
            json!([a, b]),
            json!([[a, solved], [b]]),
            json!({"easy": a, "indices": (0..81).collect_vec(), "mask": vec![1; 81], "hard": b}),
            json!({"puzzles": [a, b], "solutions": [solved]}),
            json!({"levels": [{"id": 1, "complete": solved, "start": a}, {"id": null, "mission": b}]}),
            json!([{"puzzle": a, "userInput": shape(&".".repeat(81))}, {"board": b}]),
        ] {
            assert_reads(document.to_string(), &[A, B]);
            assert_reads(format!("Exported today\n{document:#}\n[done] 2 puzzles\n"), &[A, B]);
        }
        assert_reads(format!("{a}\n\n{{\"comment\": 1}}\n{b}\n"), &[A, B]);
    }
}

#[test]
fn json_keeps_entries_notes_and_names() {
    let mut notes = vec![json!(""); 81];
    (notes[3], notes[4]) = (json!("37"), json!([3, 5]));
    let board = first(&json!({"givens": A, "digits": A_PLAYED, "notes": notes}).to_string()).puzzle;
    assert_eq!(board.entries().to_string(), "r1c2, r1c3");
    assert_eq!(["r1c4", "r1c5"].map(|cell| board.notes(cell.parse().unwrap()).to_string()), ["37", "35"]);

    let saved = first(&json!({"name": "Monday", "current": nested(A_PLAYED), "puzzle": nested(A)}).to_string());
    assert_eq!((saved.title.as_deref(), saved.puzzle.position().unwrap().entries().len()), (Some("Monday"), 2));
    assert_eq!(first(&json!({"easy1": A, "hard1": B}).to_string()).title.as_deref(), Some("easy1"));
}

#[test]
fn every_board_object_is_a_puzzle_of_its_own() {
    assert_reads(
        [A, A, A_PLAYED, A_SOLVED].map(|cells| json!({"digits": cells})).iter().join("\n"),
        &[A, A, A_PLAYED, A_SOLVED],
    );
}

#[test]
fn damaged_json_is_reported_on_its_line() {
    let line = |cells: &str| json!({"digits": cells}).to_string();
    for damaged in [
        line(&C[1..]),
        line(C)[..50].into(),
        line(C).replace('}', ""),
        line(C).replace('}', ","),
        json!({"givens": A, "digits": C}).to_string(),
    ] {
        assert_reads(format!("{}\n{damaged}\n{}\n", line(A), line(B)), &[A, "!2", B]);
    }
    let short = json!(flat(C).chunks(9).skip(1).collect_vec());
    assert_reads(
        format!("[\n{},\n{short},\n{},\n\"{}\"]", nested(A), json!(flat(C)[1..]), &C[1..]),
        &[A, "!3", "!4", "!5"],
    );
}

#[test]
fn a_scan_that_is_not_sure_gives_no_board() {
    let text = json!({"file": "a.png", "status": "unsure", "digits": A, "reason": "r1c1 is in doubt"}).to_string();
    assert!(read(text)[0].as_ref().unwrap_err().to_string().contains("r1c1 is in doubt"));
}

#[test]
fn opensudoku_collections_and_saved_games() {
    let [a, b] = [A, B].map(|cells| cells.replace('.', "0"));
    let games = format!(
        "<game data='{a}' />\n<!-- <game data='{C}'/> -->\n<game data=\"{}\"/>\n<game data='{b}'></game>",
        &b[..9]
    );
    let text = format!(
        "<?xml version=\"1.0\"?>\n<opensudoku>\n<name>Tom &amp; Co</name><created>2009-09-16</created>\n{games}\n</opensudoku>\n1 < 2\n"
    );
    assert_reads(&text, &[A, "!6", B]);
    assert_eq!(first(&text).title.as_deref(), Some("Tom & Co"));

    for (version, none, some) in [(1, "-", "3,7,"), (3, "0", "68")] {
        let cell = |(index, (given, digit)): (usize, (u8, u8))| {
            format!("{digit}|{}|{}|", if index == 3 { some } else { none }, u8::from(given == 0))
        };
        let cells = flat(A).into_iter().zip(flat(A_PLAYED)).enumerate().map(cell).join("");
        let game =
            first(&format!("<opensudoku version=\"2\"><game data=\"version: {version}&#10;{cells}\"/></opensudoku>"));
        let game = game.puzzle;
        assert_eq!((game.givens().to_string(), game.digits().to_string()), (A.into(), A_PLAYED.into()));
        assert_eq!(game.notes("r1c4".parse().unwrap()).to_string(), "37");
    }
}

#[test]
fn puzzles_in_the_text_and_tables_of_a_page() {
    let table = lay_out(B, "&nbsp;", &format!("<tr>\n{}</tr>\n", "  <td><b>@</b></td>\n".repeat(9)));
    assert_reads(format!("<html><p>Two<br><pre>{}</pre><table>{table}</table>", rows(A)), &[A, B]);
    assert_reads(format!("<set><one><puzzle>{A}</puzzle><solution>{A_SOLVED}</solution></one></set>"), &[A]);
}

#[test]
fn a_large_document_is_read_like_a_small_one() {
    let many = |puzzle| vec![puzzle; 4000];
    let objects =
        many(A).into_iter().map(|puzzle| json!({"id": 7, "puzzle": puzzle, "solution": A_SOLVED})).collect_vec();
    for document in [
        json!({"answers": many(A_SOLVED), "count": 4000, "puzzles": many(A)}),
        json!(objects),
        json!(["all", many(A).join("\n")]),
    ] {
        for text in [document.to_string(), format!("{document:#}")] {
            assert!(read(format!("{text}\n{B}")).iter().map(summary).eq(many(A).into_iter().chain([B])));
            assert!(message(&text[..text.len() - 1]).contains("cut short"));
        }
    }
    assert_eq!(read(json!({"solutions": many(A_SOLVED)}).to_string()).len(), 4000);
    assert_eq!(read(format!("{:#}", json!(objects))).pop().unwrap().unwrap().line, 5 * 3999 + 4);
}

/// An HTML table of `A` in play, with a template for each sort of cell.
fn table_in_play(digits: &str, [given, entry, empty]: [&str; 3]) -> String {
    let cell = |(of_puzzle, digit)| match (of_puzzle, digit) {
        (_, '.') => empty.replace('@', ""),
        ('.', _) => entry.replace('@', &String::from(digit)),
        _ => given.replace('@', &String::from(digit)),
    };
    format!("<table>{}</table>", fill(A.chars().zip(digits.chars()).map(cell), "<tr>@@@@@@@@@</tr>\n"))
}

#[test]
fn a_table_keeps_its_entries_apart_from_its_givens() {
    let (plain, field) = ("<td>@</td>", "<td><input value=\"@\"></td>");
    let (one, other) = ("<td class=\"cell fest\">@</td>", "<td class=\"cell frei\">@</td>");
    for (cells, is_guess) in [
        ([plain, field, field], false),
        (["<td><input value=\"@\" readonly></td>", field, field], false),
        ([one, other, other], true),
        (["<td><b>@</b></td>", plain, plain], true),
        ([plain, "<td style=\"color: blue\">@</td>", plain], true),
    ] {
        let record = only_record(table_in_play(A_PLAYED, cells));
        let position = record.puzzle.position().unwrap();
        assert_eq!((position.givens().to_string(), position.digits().to_string()), (A.into(), A_PLAYED.into()));
        assert_eq!(record.remark.is_some(), is_guess, "{cells:?}");
    }
    let form = only_record(table_in_play(A_PLAYED, [field; 3]));
    assert_eq!((summary(&Ok(form.clone())), form.remark), (A_PLAYED.into(), None));
    // Late in a game the entries make a puzzle by themselves too, so nothing says which digits are the givens.
    let late = format!("{}.", &A_SOLVED[..80]);
    let record = only_record(table_in_play(&late, [one, other, plain]));
    assert!(record.remark.is_some_and(|remark| remark.contains("some may be entries")));
}
