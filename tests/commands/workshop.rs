//! The commands for setters, teachers and programmers.

use std::io::Write;
use std::process::{Command, Stdio};

use generate::{Shuffle, unique_puzzle};
use itertools::Itertools;
use serde_json::{Value, json};

/// The exit code, the lines of the output, and the messages.
fn pilot(args: &str, input: &str) -> (i32, Vec<String>, String) {
    let mut command = Command::new(env!("CARGO_BIN_EXE_sudoku-pilot"));
    let piped = command.args(args.split(' ')).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut child = piped.spawn().unwrap();
    child.stdin.take().unwrap().write_all(input.as_bytes()).unwrap();
    let done = child.wait_with_output().unwrap();
    let [out, messages] = [done.stdout, done.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    (done.status.code().unwrap(), out.lines().map(String::from).collect(), messages)
}

fn objects(args: &str, input: &str) -> Vec<Value> {
    pilot(&format!("{args} --json"), input).1.iter().map(|line| serde_json::from_str(line).unwrap()).collect()
}

/// The 1s and 3s of r1c1, r1c4, r2c1 and r2c4 can be swapped, and r4c4 is a full house.
const DRAFT: &str = ".24..42.2134431.";

#[test]
fn a_draft_is_analysed_and_gets_hints_as_far_as_logic_goes() {
    let draft = json!({ "size": 4, "digits": DRAFT }).to_string();
    let analysis = &objects("analyse", &draft)[0];
    assert_eq!((&analysis["solutions"], &analysis["true_candidates"][0]), (&json!(2), &json!("13")));
    assert_eq!(analysis["techniques"], json!({ "full-house": 1 }));
    let (code, text, _) = pilot("analyse --to pretty", &draft);
    assert!(code == 0 && text.contains(&"Solutions  2".into()) && text.contains(&"13  [2] [4] 13".into()), "{text:?}");
    let hints = &objects("hint --all", &draft)[0];
    assert_eq!((hints["steps"].as_array().unwrap().len(), &hints["status"]), (1, &json!("multiple")));
    assert_eq!(pilot("hint", &draft).0, 1);
    let (code, out, messages) = pilot("analyse", &format!("11{}\n", ".".repeat(79)));
    assert!(code == 1 && out == ["Invalid"] && messages.contains("r1c1, r1c2"), "{messages}");
}

#[test]
fn techniques_are_switched_off_one_by_one() {
    let puzzle = pilot("generate --technique x-wing --seed 1", "").1.concat();
    let uses_it =
        |args| objects(args, &puzzle)[0]["steps"].as_array().unwrap().iter().any(|it| it["technique"] == "x-wing");
    assert!(uses_it("hint --all --max-technique x-wing") && !uses_it("hint --all --without X-Wing,swordfish"));
    assert_eq!(objects("hint --all --max-technique x-wing --without x-wing", &puzzle)[0]["status"], "stopped");
}

#[test]
fn shuffles_of_earlier_puzzles_are_left_out_and_counted() {
    let puzzles = [1, 2].map(|seed| unique_puzzle(seed, 30));
    let shuffled = *Shuffle::new(5).position(&puzzles[0].into()).unwrap().givens();
    let input = [puzzles[0], shuffled, puzzles[1]].iter().join("\n");
    let (code, out, messages) = pilot("convert --distinct", &input);
    assert!(code == 0 && out == puzzles.map(|it| it.to_string()) && messages.contains("left out 1"), "{messages}");
    assert_eq!(pilot("convert --canonical", &input).1.iter().dedup().count(), 2);
    assert!(pilot("convert --canonical", DRAFT).2.contains("only a classic"));
}

#[test]
fn each_answer_repeats_the_id_and_the_title_of_its_own_input() {
    let ids = [json!(7), json!("a-1"), json!(9_007_199_254_740_993_u64), Value::Null, json!(-3)];
    let board = |(seed, id): (u64, &Value)| json!({ "id": id, "title": format!("No. {seed}"), "digits": unique_puzzle(seed, 30) });
    let input = (0..).zip(&ids).map(board).join("\n");
    for command in ["solve", "rate", "hint", "analyse", "convert"] {
        let answers = objects(command, &input);
        assert_eq!(answers.iter().map(|answer| &answer["id"]).collect_vec(), ids.each_ref(), "{command}");
        assert_eq!(answers[3]["title"], "No. 3", "{command}");
    }
}

#[test]
fn levels_share_the_puzzles_and_a_table_has_their_solutions() {
    let table = pilot("generate --level hard,easy -n 3 --seed 1 --to csv", "").1;
    let rated = objects("rate", &table.join("\n"));
    assert_eq!(rated.iter().map(|answer| &answer["level"]).collect_vec(), ["hard", "hard", "easy"]);
    let (puzzle, solution, title) = table[1].split(',').collect_tuple().unwrap();
    assert_eq!((pilot("solve", puzzle).1, title), (vec![solution.to_owned()], "Hard"));
    assert_eq!(pilot("generate --level hard,easy", "").0, 2);
}

#[test]
fn the_suggested_given_makes_a_draft_unique() {
    let draft = json!({ "size": 4, "digits": DRAFT }).to_string();
    let suggestion = &objects("analyse", &draft)[0]["suggestion"];
    let set = format!("analyse --set {}={}", suggestion["cell"].as_str().unwrap(), suggestion["digit"]);
    let after = &objects(&set, &draft)[0];
    assert_eq!((&suggestion["solutions"], &after["solutions"]), (&json!(1), &json!(1)));
    assert!(after["suggestion"].is_null());
}

#[test]
fn the_columns_of_a_table_come_back_with_each_answer_and_with_each_bad_row() {
    let puzzle = unique_puzzle(1, 40).to_string();
    let table = format!(
        "ID;puzzle;Level;author;name\n007;{puzzle};-3;\"Åsa, \"\"B\"\"\";First\n8;{};2;=SUM(A1);\n",
        &puzzle[1..]
    );
    let (code, rows, _) = pilot("rate --to csv", &table);
    assert_eq!((code, &*rows[0]), (2, "puzzle,level,rating,hardest,kind,title,id,input_Level,author"));
    assert!(rows[1].starts_with(&puzzle) && rows[1].ends_with(",First,007,-3,\"Åsa, \"\"B\"\"\""), "{rows:?}");
    assert_eq!(rows[2], "Invalid,,,,,,8,2,\"'=SUM(A1)\"");
    let (code, again, messages) = pilot("convert --to line", &rows[..2].join("\n"));
    assert_eq!((code, again, &*messages), (0, vec![puzzle], ""));

    let boards = objects("convert", &table);
    assert_eq!((&boards[0]["id"], &boards[1]["id"]), (&json!("007"), &json!("8")));
    assert_eq!(boards[0]["columns"], json!({ "Level": "-3", "author": "Åsa, \"B\"" }));
    let (_, solved, messages) = pilot("solve --to csv", &boards[0].to_string());
    assert_eq!((&*solved[0], &*messages), ("puzzle,solution,title,id,Level,author", ""));
}

#[test]
fn an_id_that_comes_too_late_for_the_header_is_told() {
    let boards = [json!({ "digits": unique_puzzle(1, 40) }), json!({ "digits": unique_puzzle(2, 40), "id": 5 })];
    let (_, rows, messages) = pilot("solve --to csv", &boards.iter().join("\n"));
    assert!(rows.len() == 3 && messages.contains("no “id”"), "{messages}");
}

#[test]
fn threads_change_no_puzzle_and_no_rating() {
    for kind in ["-l hard -n 30", "--rules killer -n 4", "--size 6 --rules jigsaw -n 4", "--technique claiming -n 4"] {
        let [alone, shared] = [1, 3].map(|threads| pilot(&format!("generate {kind} --seed 2 --threads {threads}"), ""));
        assert_eq!(alone, shared);
        let [alone, shared] = [1, 3].map(|threads| pilot(&format!("rate --threads {threads}"), &alone.1.join("\n")));
        assert!(alone == shared && alone.0 == 0 && alone.1.len() >= 4, "{alone:?}");
    }
}

#[test]
fn new_puzzles_keep_to_a_range_of_ratings_and_of_clues() {
    let (_, puzzles, _) = pilot("generate --rating 2.6-4.2 --clues 27-28 --symmetry -n 6 --seed 1", "");
    let rated = objects("rate", &puzzles.join("\n"));
    assert!(rated.len() == 6 && rated.iter().all(|it| (2.6..=4.2).contains(&it["rating"].as_f64().unwrap())));
    assert!(puzzles.iter().all(|puzzle| (27..=28).contains(&puzzle.replace('.', "").len())));
    for impossible in ["--clues 30-20", "--clues 12", "--clues 81", "--rating 13", "--rating nan"] {
        assert_eq!(pilot(&format!("generate {impossible}"), "").0, 2, "{impossible}");
    }
    let (code, _, messages) = pilot("generate --size 4 --clues 2", "");
    assert!(code == 1 && messages.contains("widen the range"), "{messages}");
}

#[test]
fn a_book_has_a_title_rules_and_page_numbers_and_its_solutions_where_they_are_wanted() {
    let folder = tempfile::tempdir().unwrap();
    let run = |flags: &[&str]| {
        let mut command = Command::new(env!("CARGO_BIN_EXE_sudoku-pilot"));
        command.current_dir(&folder).args(["generate", "-n", "3", "--per-page", "2", "-o", "book.pdf"]).args(flags);
        command.output().unwrap().status.code().unwrap()
    };
    let read = |name: &str| String::from_utf8_lossy(&std::fs::read(folder.path().join(name)).unwrap()).into_owned();
    assert_eq!(run(&["--level", "easy,hard", "--title", "Class 5"]), 0);
    for words in ["/Count 3", "(Class 5) Tj", "(2. Easy)", "(3. Hard)", "(Each row, column and box", "(Solution: 3."] {
        assert!(read("book.pdf").contains(words), "{words}");
    }
    assert_eq!(run(&["--solutions", "none"]), 0);
    assert!(!read("book.pdf").contains("Solution"));
    assert_eq!(run(&["--solutions", "key.pdf", "--title", "Łamigłówki"]), 0);
    assert!(!read("book.pdf").contains("Solution") && read("key.pdf").contains("Solution"));
    // The standard fonts lack that letter, so the title is drawn as shapes, which are stored once.
    assert_eq!(read("book.pdf").matches("/Subtype /Form").count(), 1);

    assert_eq!(run(&["--technique", "x-wing", "--solutions", "key.pdf"]), 0);
    let (sheet, lesson) = (read("book.pdf"), hints::Lesson::of(hints::Technique::XWing).unwrap());
    assert!(sheet.find(&lesson.paragraphs[0][..20]).unwrap() < sheet.find("Practice:").unwrap());
    assert!(!sheet.contains("answers") && read("key.pdf").contains("answers"));
    for flags in [["--solutions", "./book.pdf"], ["--solutions", "bakc"], ["--title", "\u{378}"]] {
        assert_eq!((run(&flags), read("book.pdf")), (2, sheet.clone()), "{flags:?}");
    }
    assert_eq!(pilot("generate --title Lost", "").0, 2);
}

#[test]
fn a_row_keeps_its_columns_past_a_line_break_a_link_or_a_stray_quote() {
    let [a, b, c, d] = [1, 2, 3, 4].map(|seed| unique_puzzle(seed, 40));
    let table = format!(
        "puzzle,comment,id\n{a},\"Ann\n\nLee\",1\n{b},https://example.org/daily,2\n{c},\"stray,3\n{d},\"fine\",4\n"
    );
    let answers = objects("solve", &table);
    let ids = answers.iter().map(|answer| answer["id"].as_str().unwrap()).collect_vec();
    assert_eq!((ids, &answers[0]["columns"]["comment"]), (vec!["1", "2", "", "4"], &json!("Ann  Lee")));
}

#[test]
fn a_table_in_any_language_gives_an_answer_for_each_of_its_rows() {
    let [a, b] = [1, 2].map(|seed| unique_puzzle(seed, 40));
    let foreign = objects("solve", &format!("Nr;Rätsel;Autor\n01;{a};Ann\n02;{b};Bob\n"));
    assert_eq!((&foreign[0]["columns"], &foreign[0]["title"]), (&json!({ "Nr": "01", "Autor": "Ann" }), &Value::Null));

    let table = format!("id,puzzle,title\n1,TODO,First\n2,{a},九州 ２０２４\n3,,Third\n4,{b},Anti-knight\n");
    let names = |it: &Value| format!("{} {} {}", it["id"], it["title"], it["status"]).replace('"', "");
    let answers = objects("solve", &table).iter().map(names).collect_vec();
    assert_eq!(answers, ["1 First invalid", "2 九州 ２０２４ solved", "3 Third invalid", "4 Anti-knight invalid"]);
}

#[test]
fn an_analysis_reads_back_as_its_puzzle() {
    let draft = unique_puzzle(1, 40).to_string().replacen(|symbol: char| symbol != '.', ".", 9);
    for format in ["json", "csv"] {
        let (_, analysis, _) = pilot(&format!("analyse --to {format}"), &draft);
        let (code, lines, messages) = pilot("convert --to line", &analysis.join("\n"));
        assert_eq!((code, lines), (0, vec![draft.clone()]), "{messages}");
    }
}
