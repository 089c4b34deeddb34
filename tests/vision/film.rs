//! Films of a page that a person writes on, whose frames are merged.

use board::{Cell, NINE, Position};
use image::RgbImage;
use solver::solve;
use vision::{Advice, Film, Progress, Reading, decode, scan};

use crate::camera::Camera;
use crate::covers::cover;
use crate::paper::{CELL, Page};
use crate::{Painter, new_game};

/// One frame from a hand that shakes.
fn frame(page: &RgbImage, number: usize) -> RgbImage {
    let sway = (number as f32).sin();
    let camera = Camera { roll: 0.08 * sway, tilt: 0.1 + 0.05 * sway, curve: 0.01, blur: 0.7, shadow: 0.15 };
    decode(&camera.shoot(page, 640, 720)).unwrap()
}

/// What is known after a few more frames of a page.
fn watch(film: &mut Film, page: &RgbImage) -> Progress {
    (0..4).map(|number| film.watch(&frame(page, number))).last().unwrap()
}

/// A page with some right entries in pencil or pen.
async fn begun(painter: &Painter, seed: u64) -> (Position, Page) {
    let mut game = new_game(seed);
    let (solution, mut page) = (solve(game.givens()).unique().unwrap(), Page::print(painter, &game, seed).await);
    for cell in game.givens().unfilled().iter().step_by(5) {
        game.enter(cell, solution[cell]);
        page.enter(cell, solution[cell].unwrap());
    }
    (game, page)
}

#[tokio::test]
async fn frames_that_each_hide_something_give_the_whole_board_and_never_another() {
    let painter = Painter::start().await;
    for seed in 0..3 {
        let ((game, page), mut film, mut last) = (begun(&painter, seed).await, Film::default(), None);
        for (number, hidden) in game.givens().filled().iter().step_by(4).enumerate() {
            let mut picture = page.picture.clone();
            cover(&mut picture, "thumb", Page::centre(hidden), CELL);
            let frame = frame(&picture, number);
            assert!(!scan(&frame).is_ok_and(|alone| alone.doubt().is_none()), "frame {number} is clear by itself");
            last = film.watch(&frame).reading;
            assert!(last.iter().all(|it| it.position().givens() == game.givens() && it.mistakes().is_empty()));
        }
        assert_eq!(last.as_ref().map(Reading::position), Some(&game), "film {seed}");
    }
}

#[tokio::test]
async fn it_follows_the_pencil_and_the_eraser_and_the_turn_of_the_page() {
    let (painter, mut film) = (Painter::start().await, Film::default());
    let (mut game, mut page) = begun(&painter, 4).await;
    let (before, clean) = (game.clone(), page.picture.clone());
    assert_eq!(watch(&mut film, &page.picture).reading.unwrap().position(), &game);

    let cell: Cell = game.digits().unfilled().iter().nth(20).unwrap();
    let wrong = NINE.digit(if solve(game.givens()).unique().unwrap()[cell] == NINE.digit(3) { 6 } else { 3 });
    game.enter(cell, wrong);
    page.enter(cell, wrong.unwrap());
    let written = watch(&mut film, &page.picture).reading.unwrap();
    assert_eq!((written.position(), written.mistakes()), (&game, cell.into()));
    assert_eq!(watch(&mut film, &clean).reading.unwrap().position(), &before);

    let (next, page) = begun(&painter, 5).await;
    assert!(film.watch(&frame(&page.picture, 0)).reading.is_none(), "the old board is not shown on the new page");
    assert_eq!(watch(&mut film, &page.picture).reading.unwrap().position(), &next);
}

#[tokio::test]
async fn it_says_what_to_change() {
    let page = Page::print(&Painter::start().await, &new_game(6), 6).await.picture;
    let advice = |frame: &RgbImage| Film::default().watch(frame).advice;
    let plain = |grey| RgbImage::from_pixel(640, 480, [grey; 3].into());
    let far = decode(&Camera::default().shoot(&page, 320, 220)).unwrap();
    let cut_off = image::imageops::crop_imm(&frame(&page, 0), 0, 0, 500, 720).to_image();
    let frames = [plain(200), plain(15), far, cut_off];
    assert_eq!(frames.each_ref().map(advice), [Advice::Aim, Advice::Light, Advice::Closer, Advice::ShowAll].map(Some));
}
