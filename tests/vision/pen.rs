//! Printed pages that a person has written on, photographed.

use board::{Cell, CellSet, Grid, NINE, Rules};
use imageproc::geometric_transformations::{Border, Interpolation, rotate_about_center};
use solver::solve;

use crate::covers::cover;
use crate::paper::{CELL, Page};
use crate::{Painter, new_game};

#[tokio::test]
async fn planted_mistakes_are_not_passed_and_no_right_entry_is_blamed() {
    let painter = Painter::start().await;
    let (mut planted, mut named, mut passed, mut right, mut doubted) = (0, 0, 0, 0, 0);
    for seed in 0..24 {
        let mut game = new_game(seed);
        let (solution, mut page) = (solve(game.givens()).unique().unwrap(), Page::print(&painter, &game, seed).await);
        for cell in game.givens().unfilled() {
            let others: Vec<_> = NINE.digits().iter().filter(|&digit| Some(digit) != solution[cell]).collect();
            game.enter(cell, if page.dice.chance(0.4) { Some(page.dice.pick(&others)) } else { solution[cell] });
            page.enter(cell, game.digits()[cell].unwrap());
        }
        let wrong: CellSet = NINE.cells().iter().filter(|&cell| game.digits()[cell] != solution[cell]).collect();
        let reading = page.read();
        assert_eq!((reading.position().givens(), reading.doubts_givens()), (game.givens(), false), "page {seed}");
        assert_eq!(reading.mistakes() - wrong, CellSet::EMPTY, "page {seed}");
        planted += wrong.len();
        named += reading.mistakes().len();
        passed += (wrong - reading.mistakes() - reading.unsure()).len();
        right += (game.entries() - wrong).len();
        doubted += (reading.unsure() - wrong).len();
    }
    println!("{planted} mistakes: {named} named, {passed} passed. {right} right entries: {doubted} doubted");
    assert!(planted > 400 && right > 600, "the pages hold too few entries to tell");
    assert!(100 * named >= 97 * planted, "only {named} of {planted} mistakes were named");
    assert!(250 * passed <= planted, "{passed} of {planted} mistakes passed for right");
    assert!(150 * doubted <= right, "{doubted} of {right} right entries were doubted");
}

#[tokio::test]
async fn the_entries_are_judged_once_a_covered_given_is_known() {
    let (painter, mut game) = (Painter::start().await, new_game(39));
    let (solution, mut page) = (solve(game.givens()).unique().unwrap(), Page::print(&painter, &game, 39).await);
    let is_needed =
        |&cell: &Cell| solve(&Grid::from_fn(NINE, |it| game.givens()[it].filter(|_| it != cell))).unique().is_none();
    let (covered, wrong) =
        (game.givens().filled().iter().find(is_needed).unwrap(), game.givens().unfilled().iter().nth(9).unwrap());
    for cell in game.givens().unfilled() {
        let other = NINE.digit(if solution[cell] == NINE.digit(3) { 6 } else { 3 });
        game.enter(cell, if cell == wrong { other } else { solution[cell] });
        page.enter(cell, game.digits()[cell].unwrap());
    }
    cover(&mut page.picture, "sticker", Page::centre(covered), CELL);
    let mut reading = page.read();
    assert!(reading.doubts_givens() && reading.covered() == covered.into() && reading.mistakes().is_empty());
    reading.set(covered, solution[covered]);
    assert_eq!((reading.position(), reading.doubt(), reading.mistakes()), (&game, None, wrong.into()));
}

#[tokio::test]
async fn pencil_marks_are_read_or_in_doubt_and_never_a_digit() {
    let (painter, mut marked, mut read, mut misread) = (Painter::start().await, 0, 0, 0);
    for seed in 30..36 {
        let mut game = new_game(seed);
        let (solution, mut page) = (solve(game.givens()).unique().unwrap(), Page::print(&painter, &game, seed).await);
        for cell in game.givens().unfilled() {
            if NINE.index(cell).is_multiple_of(3) {
                game.enter(cell, solution[cell]);
                page.enter(cell, solution[cell].unwrap());
            } else {
                let notes = Rules::classic().candidates(game.digits(), cell).iter().take(3).collect();
                game.set_notes(cell, notes);
                page.mark(cell, notes);
            }
        }
        let reading = page.read();
        assert!(reading.unsure().len() <= 1 && !reading.doubts_givens(), "page {seed}: {:?}", reading.doubt());
        assert_eq!(reading.position().givens(), game.givens(), "page {seed}");
        assert_eq!(reading.position().entries() - reading.unsure(), game.entries() - reading.unsure(), "page {seed}");
        let clear = game.digits().unfilled() - reading.doubts().notes - reading.unsure();
        marked += game.digits().unfilled().len();
        read += clear.len();
        misread += clear.iter().filter(|&cell| reading.position().notes(cell) != game.notes(cell)).count();
    }
    println!("{marked} cells with pencil marks: {read} read, {misread} of those wrongly");
    assert!(2 * read >= marked && misread == 0, "of {marked} cells, {read} were read and {misread} misread");
}

#[test]
fn a_digit_that_was_written_over_is_not_blamed_at_any_angle() {
    let page = vision::decode(include_bytes!("../../fixtures/pen/page.jpg")).unwrap();
    for roll in [-0.06, -0.03, 0.02, 0.05] {
        let turned = rotate_about_center(&page, roll, Interpolation::Bicubic, Border::Constant([70; 3].into()));
        assert_eq!(vision::scan(&turned).unwrap().mistakes().to_string(), "r3c5", "{roll}");
    }
}
