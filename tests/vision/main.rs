//! Reading pictures that Chrome paints, in fonts which the model never saw.
#![cfg(feature = "app")]

mod camera;
#[path = "../chrome/mod.rs"]
mod chrome;
mod command;
mod covers;
#[allow(dead_code, reason = "the renderer of training samples uses the rest")]
#[path = "../../models/train/render/dice.rs"]
mod dice;
mod doubts;
mod files;
mod film;
#[path = "../../models/train/render/handwriting/mod.rs"]
mod handwriting;
mod judgement;
mod killer;
mod pages;
mod painter;
mod paper;
mod pen;
mod rules;
mod second_look;
mod styles;
mod wear;

use board::Rules;
use board::{Doubts, NINE, Position};
use generate::unique_puzzle;
use painter::Painter;
use solver::solve;
use vision::{RgbImage, decode, scan};

/// A 500 px board, and the same as JSON.
const BOARD_PNG: &[u8] = include_bytes!("../../fixtures/pictures/board.png");
const BOARD_JSON: &str = include_str!("../../fixtures/pictures/board.json");

fn fixture() -> (RgbImage, Position) {
    (decode(BOARD_PNG).unwrap(), serde_json::from_str(BOARD_JSON).unwrap())
}

fn new_game(seed: u64) -> Position {
    Position::new(unique_puzzle(seed, 28))
}

/// A game with some right entries, and notes in some cells.
fn mid_game(seed: u64) -> Position {
    let mut position = new_game(seed);
    let solution = solve(position.givens()).unique().unwrap();
    for cell in NINE.cells().iter().step_by(4) {
        position.enter(cell, solution[cell]);
    }
    for cell in NINE.cells().iter().filter(|cell| NINE.index(*cell) % 3 != 1) {
        position.set_notes(cell, Rules::classic().candidates(position.digits(), cell));
    }
    position
}

#[track_caller]
fn assert_reads(picture: &RgbImage, position: &Position, what: impl std::fmt::Display) {
    let reading = scan(picture).unwrap_or_else(|refusal| panic!("{what}: {refusal}"));
    assert_eq!(reading.doubt(), None, "{what}");
    assert_eq!(reading.doubts(), Doubts::default(), "{what}");
    let show = |position: &Position, cell| (position.givens()[cell], position.digits()[cell], position.notes(cell));
    assert_eq!(reading.position().rules(), position.rules(), "{what}");
    for cell in position.cells() {
        assert_eq!(show(reading.position(), cell), show(position, cell), "{cell} of {what}");
    }
}
