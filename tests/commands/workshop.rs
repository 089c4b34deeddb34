//! The commands for setters and for collections.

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
    assert_eq!((pilot("solve", puzzle).1, title), (vec![solution.to_owned()], "\"Hard\""));
    assert_eq!(pilot("generate --level hard,easy", "").0, 2);
}
