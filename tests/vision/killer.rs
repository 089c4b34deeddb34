//! Killers: their cages, their sums, and how far the rules may fix those.

use board::{Cage, CellSet, DigitSet, NINE, Position};
use generate::{Symmetry, Variant, puzzles};
use hints::Level;
use image::imageops::rotate90;
use serde_json::{Value, json};
use solver::solve;
use vision::{Reading, RgbImage, scan};

use crate::Painter;
use crate::covers::cover;

fn read(picture: &RgbImage) -> Reading {
    scan(picture).unwrap()
}

fn killer(level: Level, seed: u64) -> Position {
    puzzles(Variant::Killer, level, Symmetry::None, seed).next().unwrap()
}

#[tokio::test]
async fn each_style_of_cage_is_read_with_its_digits() {
    let painter = Painter::start().await;
    let dark = json!({ "ground": "#15171c", "paper": "#1d2027", "shade": "#2a3140", "thin": "#444b5a", "bold": "#c5ccd8",
                       "given": "#dde2ea", "entry": "#79a8ff" });
    let styles = [
        json!({}),
        json!({ "dashes": [1.5, 2.5], "size": [620, 620], "page": [760, 760] }),
        json!({ "dashes": [], "weight": 700 }),
        json!({ "fills": ["#c3f1cb", "#fff8b8", "#ffc8de", "#d4cbfd", "#cbf1fe", "#ffd9b0"], "jpeg": 0.8 }),
        json!({ "fills": ["#c3f1cb", "#fff8b8", "#ffc8de", "#d4cbfd", "#cbf1fe", "#ffd9b0"], "dashes": null }),
        dark,
    ];
    for (seed, mut style) in (0..).zip(styles) {
        let mut game = killer([Level::Expert, Level::Easy][seed as usize % 2], seed);
        let solution = solve((game.rules(), game.givens())).unique().unwrap();
        NINE.cells().iter().step_by(7).for_each(|cell| game.enter(cell, solution[cell]));
        style["family"] = seed.into();
        let picture = painter.paint(&game, &style).await;
        let reading = read(&picture);
        assert_eq!((reading.doubt(), reading.position()), (None, &game), "{style}");
    }
}

#[tokio::test]
async fn notes_are_known_by_their_shapes() {
    let (painter, mut rng) = (Painter::start().await, fastrand::Rng::with_seed(1));
    let mut game = killer(Level::Expert, 3);
    NINE.cells().iter().for_each(|cell| game.set_notes(cell, DigitSet::from_bits(rng.u16(..))));
    for family in 0..4 {
        let style = json!({ "family": family, "size": [900, 900], "page": [1000, 1050] });
        assert_eq!(read(&painter.paint(&game, &style).await).position(), &game, "{style}");
    }
}

#[tokio::test]
async fn digits_as_small_as_notes_are_digits() {
    let (painter, mut game) = (Painter::start().await, killer(Level::Expert, 2));
    let solution = solve((game.rules(), game.givens())).unique().unwrap();
    NINE.cells().iter().for_each(|cell| game.enter(cell, solution[cell]));
    let reading = read(&painter.paint(&game, &json!({ "height": 0.23, "size": [810, 810], "page": [930, 950] })).await);
    assert_eq!((reading.doubt(), reading.position()), (None, &game));
}

#[tokio::test]
async fn an_empty_killer_is_read_on_its_side() {
    let puzzle = killer(Level::Expert, 1);
    let picture = Painter::start().await.paint(&puzzle, &json!({})).await;
    assert_eq!(read(&picture).position(), &puzzle);
    assert_eq!(read(&rotate90(&picture)).position(), &puzzle);
}

#[tokio::test]
async fn the_rules_settle_one_sum_and_never_two() {
    let (painter, puzzle) = (Painter::start().await, killer(Level::Hard, 4));
    let pairs = puzzle.rules().cages().iter().filter(|cage| cage.cells.len() == 2 && (6..15).contains(&cage.sum));
    let [one, other]: [Cage; 2] = *pairs.copied().collect::<Vec<_>>().first_chunk().unwrap();
    let heads = [one, other].map(|cage| cage.head().unwrap());
    let showing = async |sums: Value| read(&painter.paint(&puzzle, &json!({ "sums": sums })).await);
    let [first, second] = heads.map(|head| head.to_string());

    let blank = showing(json!({ &first: "" })).await;
    assert_eq!((blank.doubt(), blank.position()), (None, &puzzle));
    assert_eq!(blank.sum_repairs().iter().map(|it| (it.cell, it.sum)).collect::<Vec<_>>(), [(heads[0], one.sum)]);

    let mut blanks = showing(json!({ &first: "", &second: "" })).await;
    assert!(CellSet::from_iter(heads).is_subset(blanks.unsure_sums()), "{:?}", blanks.doubt());
    blanks.set_sum(heads[0], one.sum).unwrap();
    assert_eq!((blanks.doubt(), blanks.position()), (None, &puzzle));

    let cancelling = showing(json!({ &first: one.sum + 2, &second: other.sum - 2 })).await;
    assert!(cancelling.doubt().is_some() && cancelling.sum_repairs().is_empty());
}

#[tokio::test]
async fn a_hidden_digit_is_in_doubt() {
    let (painter, puzzle) = (Painter::start().await, killer(Level::Easy, 6));
    let clean = painter.paint(&puzzle, &json!({})).await;
    for (kind, cell) in ["thumb", "scrap", "glare", "pointer"].into_iter().zip(puzzle.givens().filled().iter().skip(8))
    {
        let (mut picture, centre) = (clean.clone(), read(&clean).lattice().centre(cell));
        cover(&mut picture, kind, (centre.x, centre.y), 55.0);
        let reading = scan(&picture);
        assert!(reading.is_err() || reading.is_ok_and(|it| it.unsure_digits().contains(cell)), "a {kind} on {cell}");
    }
}
