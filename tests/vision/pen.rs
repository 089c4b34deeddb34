//! Printed pages that a person has written on, photographed.

use board::Rules;
use board::{Cell, CellSet, Digit, Grid, NINE, Position};
use image::{Rgb, RgbImage};
use imageproc::pixelops::interpolate;
use serde_json::json;
use solver::solve;
use vision::{Lattice, Reading, decode, scan};

use crate::camera::Camera;
use crate::covers::cover;
use crate::dice::Dice;
use crate::handwriting::{Writer, forms};
use crate::{Painter, new_game};

/// The side of a cell, in pixels.
const CELL: f32 = 70.0;
const MARGIN: f32 = 135.0;

/// Pencil, black pen and blue pen.
const INKS: [[u8; 3]; 3] = [[110, 110, 115], [20, 20, 20], [35, 50, 160]];

pub struct Page {
    pub picture: RgbImage,
    writer: Writer,
    ink: Rgb<u8>,
    dice: Dice,
}

impl Page {
    pub async fn print(painter: &Painter, game: &Position, seed: u64) -> Self {
        let style = json!({"page": [900, 900], "at": [MARGIN, MARGIN], "size": [9.0 * CELL, 9.0 * CELL], "weight": 600,
                           "family": seed, "shade": "#fff", "thin": "#666", "bold": "#000", "given": "#111"});
        let mut dice = Dice::new(seed);
        let ink = Rgb(INKS[seed as usize % INKS.len()]);
        Self { picture: painter.paint(game, &style).await, writer: Writer::new(&mut dice), ink, dice }
    }

    pub fn centre(cell: Cell) -> (f32, f32) {
        let centre = Lattice::even(MARGIN, MARGIN, 9.0 * CELL, 9.0 * CELL).centre(cell);
        (centre.x, centre.y)
    }

    fn enter(&mut self, cell: Cell, digit: Digit) {
        let (place, height) = ((self.dice.around(0.09), self.dice.around(0.07)), self.dice.range(0.5, 0.8));
        self.write(cell, digit, place, height);
    }

    fn mark(&mut self, cell: Cell, digits: impl IntoIterator<Item = Digit>) {
        for (index, digit) in digits.into_iter().take(3).enumerate() {
            self.write(cell, digit, (0.24 * index as f32 - 0.3, -0.28), 0.26);
        }
    }

    fn write(&mut self, cell: Cell, digit: Digit, (right, down): (f32, f32), height: f32) {
        let (strokes, (x, y)) = (forms::strokes(digit.get(), &mut self.dice), Self::centre(cell));
        for dot in self.writer.write(&strokes, (x + right * CELL, y + down * CELL), height * CELL, &mut self.dice) {
            let (x, y) = dot.place;
            for (column, row) in itertools::iproduct!(x as u32 - 2..=x as u32 + 2, y as u32 - 2..=y as u32 + 2) {
                let cover = (1.9 - (column as f32 + 0.5 - x).hypot(row as f32 + 0.5 - y)).clamp(0.0, 1.0);
                let colour = interpolate(self.ink, Rgb([255; 3]), cover * dot.pressure);
                let pixel = self.picture.get_pixel_mut(column, row);
                pixel.0 = [0, 1, 2].map(|channel| pixel[channel].min(colour[channel]));
            }
        }
    }

    pub fn photo(&mut self) -> RgbImage {
        let (roll, tilt) = (self.dice.around(0.1), self.dice.around(0.15));
        decode(&Camera { roll, tilt, curve: 0.01, blur: 0.7, shadow: 0.15 }.shoot(&self.picture, 720, 720)).unwrap()
    }

    fn read(&mut self) -> Reading {
        scan(&self.photo()).unwrap()
    }
}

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
async fn pencil_marks_are_never_a_digit() {
    let painter = Painter::start().await;
    for seed in 30..36 {
        let mut game = new_game(seed);
        let (solution, mut page) = (solve(game.givens()).unique().unwrap(), Page::print(&painter, &game, seed).await);
        for cell in game.givens().unfilled() {
            if NINE.index(cell).is_multiple_of(3) {
                game.enter(cell, solution[cell]);
                page.enter(cell, solution[cell].unwrap());
            } else {
                page.mark(cell, Rules::classic().candidates(game.digits(), cell));
            }
        }
        let reading = page.read();
        assert!(reading.unsure().len() <= 1 && !reading.doubts_givens(), "page {seed}: {:?}", reading.doubt());
        assert_eq!(reading.position().givens(), game.givens(), "page {seed}");
        assert_eq!(reading.position().entries() - reading.unsure(), game.entries() - reading.unsure(), "page {seed}");
    }
}
