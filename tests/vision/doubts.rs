//! Givens and notes: the ways in which apps draw them, and what the commands do when they are in doubt.

use board::Rules;
use board::{Cell, DigitSet, NINE, Position};
use generate::unique_puzzle;
use hints::rate;
use serde_json::{Value, json};
use solver::solve;
use vision::scan;

use crate::command::Desk;
use crate::{Painter, assert_reads, mid_game, new_game};

#[tokio::test]
async fn entries_in_the_hue_of_the_givens_are_told_apart() {
    let painter = Painter::start().await;
    let styles = [
        json!({"given": "#111", "entry": "#111", "weight": 700, "entryWeight": 400}),
        json!({"given": "#000", "entry": "#808080"}),
        json!({"given": "#111", "entry": "#111", "givenPaper": "#dfdfdf"}),
    ];
    for (seed, style) in (0..).zip(styles) {
        let reading = scan(&painter.paint(&mid_game(seed), &style).await).unwrap();
        assert_eq!((reading.doubt(), reading.position()), (None, &mid_game(seed)), "{style}");
        // One shape of a font may be about as heavy in one face as the others are in the next.
        assert!(reading.unsure_givens().len() <= 1, "{style}: {}", reading.unsure_givens());
    }
}

/// A game with so many right entries that they have one solution even without the givens.
fn late_game(givens: usize, entries: usize) -> Position {
    let play = |seed| {
        let mut game = Position::new(unique_puzzle(seed, givens));
        let solution = solve(game.givens()).unique().unwrap();
        let open = game.givens().unfilled().iter();
        fastrand::Rng::with_seed(seed)
            .choose_multiple(open, entries)
            .into_iter()
            .for_each(|it| game.enter(it, solution[it]));
        game
    };
    (0..).map(play).find(|game| solve(&game.digits().only(game.entries())).unique().is_some()).unwrap()
}

#[tokio::test]
async fn the_plainer_ink_is_not_always_that_of_the_givens() {
    let painter = Painter::start().await;
    let (usual, swapped) = (json!({"given": "#000", "entry": "#1546b0"}), json!({"given": "#1546b0", "entry": "#000"}));
    for (givens, entries) in [(30, 44), (26, 38), (28, 53)] {
        let game = late_game(givens, entries);
        let reading = scan(&painter.paint(&game, &swapped).await).unwrap();
        assert_eq!((reading.position(), reading.unsure_givens()), (&game, game.digits().filled()), "{givens} givens");
    }
    for (givens, entries) in [(30, 44), (26, 38), (28, 53), (38, 36), (38, 43)] {
        let game = late_game(givens, entries);
        assert_reads(&painter.paint(&game, &usual).await, &game, format_args!("{givens} givens, {entries} entries"));
    }
}

#[tokio::test]
async fn an_ink_with_a_wrong_digit_is_that_of_the_entries() {
    let mut game = late_game(30, 44);
    let (cell, beside) = (game.entries().first().unwrap(), game.entries().iter().nth(1).unwrap());
    assert_eq!(cell.row(), beside.row(), "the copied digit must clash with another entry");
    game.enter(cell, game.digits()[beside]);
    let picture = Painter::start().await.paint(&game, &json!({"given": "#1546b0", "entry": "#000"})).await;
    assert_reads(&picture, &game, "black entries with a mistake");
}

#[tokio::test]
async fn a_full_board_in_one_ink_does_not_pass_for_a_puzzle() {
    let full = Position::new(solve(new_game(1).givens()).unique().unwrap());
    let mut reading = scan(&Painter::start().await.paint(&full, &json!({})).await).unwrap();
    assert_eq!((reading.doubt(), reading.unsure_givens()), (None, NINE.cells()));
    reading.set_givens(new_game(1).givens().unfilled(), false);
    assert_eq!(reading.position().givens(), new_game(1).givens());
}

#[tokio::test]
async fn notes_in_a_row_are_read_by_their_shapes() {
    let (painter, mut game) = (Painter::start().await, new_game(2));
    for cell in NINE.cells().iter().step_by(2) {
        game.set_notes(cell, game.candidates(cell).iter().take(1 + NINE.index(cell) % 4).collect());
    }
    for family in 0..2 {
        let style = json!({"extras": ["notes in a row"], "family": family, "size": [720, 720], "page": [840, 860]});
        assert_reads(&painter.paint(&game, &style).await, &game, style);
    }
}

/// Writes `scan.json` as `scan --json` would, with these keys beside the board's.
fn with_scan(position: &Position, keys: Value) -> Desk {
    let mut object = json!(position);
    object["status"] = "read".into();
    object.as_object_mut().unwrap().extend(keys.as_object().unwrap().clone());
    let desk = Desk::new();
    desk.write("scan.json", object.to_string().as_bytes());
    desk
}

fn answer(desk: &Desk, command: &str) -> (i32, Value, String) {
    let (code, out, messages) = desk.run(&format!("{command} scan.json --json"));
    (code, serde_json::from_str(&out).unwrap(), messages)
}

#[test]
fn no_grade_rests_on_digits_that_may_be_entries() {
    let grade = |position: &Position| rate(position).unwrap().level;
    let flat = |game: &Position| Position::new(*game.digits());
    let game = (0..).map(mid_game).find(|game| grade(game) != grade(&flat(game))).unwrap();
    let desk = with_scan(&flat(&game), json!({"unsure_givens": game.entries()}));

    let (code, rating, messages) = answer(&desk, "rate");
    assert_eq!((code, &rating["status"], &rating["level"]), (1, &json!("unsure"), &Value::Null));
    assert!(messages.contains("the grade depends on it"), "{messages}");
    assert_eq!(answer(&desk, "rate --set unsure=entry").1["level"], json!(grade(&game)));
    assert_eq!(answer(&desk, "rate --set unsure=given").1["level"], json!(grade(&flat(&game))));

    assert_eq!(answer(&desk, "convert").1["unsure_givens"], json!(game.entries()));
    assert_eq!(desk.run("convert scan.json --to line").0, 1);
    assert_eq!(desk.run("convert scan.json --to line --set unsure=entry").1.trim(), game.givens().to_string());
    let (code, _, messages) = answer(&desk, "solve");
    assert!(code == 0 && messages.contains("are givens or entries"), "{messages}");
}

#[test]
fn a_digit_that_may_be_an_entry_may_be_a_mistake() {
    let mut digits = *new_game(3).givens();
    let solution = solve(&digits).unique().unwrap();
    let wrong = |cell: Cell| Some((cell, (Rules::classic().candidates(&digits, cell) - solution[cell]?).first()?));
    let (cell, digit) = NINE.cells().iter().find_map(wrong).unwrap();
    digits[cell] = Some(digit);
    let (_, hint, _) = answer(&with_scan(&Position::new(digits), json!({"unsure_givens": [cell]})), "hint");
    assert_eq!((&hint["steps"][0]["technique"], &hint["steps"][0]["targets"]), (&json!("mistake"), &json!([cell])));
}

#[test]
fn notes_in_doubt_are_neither_asked_for_nor_copied() {
    let mut game = new_game(4);
    let solution = solve(game.givens()).unique().unwrap();
    NINE.cells().iter().for_each(|cell| game.set_notes(cell, game.candidates(cell)));
    let cell = NINE.cells().iter().find(|&cell| game.notes(cell).len() > 1).unwrap();
    game.set_notes(cell, game.notes(cell) - solution[cell].unwrap());
    assert_eq!(answer(&with_scan(&game, json!({})), "hint").1["steps"][0]["technique"], "mistake");

    let desk = with_scan(&game, json!({"unsure_notes": [cell]}));
    let (_, hint, messages) = answer(&desk, "hint");
    assert_ne!(hint["steps"][0]["technique"], "mistake");
    assert!(messages.contains(&format!("cannot make out the notes in {cell}")), "{messages}");
    assert_eq!(answer(&desk, "hint --check").1["steps"], json!([]));

    assert_eq!(desk.run("convert scan.json -o copy.sdk").0, 0);
    let copy: Position = serde_json::from_str(&desk.run("convert copy.sdk --json").1).unwrap();
    assert_eq!(copy.notes(cell), DigitSet::EMPTY);
}
