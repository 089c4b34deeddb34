//! A printed page to write on.

use board::{Cell, Digit, Position};
use image::{Rgb, RgbImage};
use imageproc::pixelops::interpolate;
use serde_json::json;
use vision::{Lattice, Reading, decode, scan};

use crate::camera::Camera;
use crate::dice::Dice;
use crate::handwriting::{Writer, forms};
use crate::painter::Painter;

/// The side of a cell, in pixels.
pub const CELL: f32 = 70.0;
const MARGIN: f32 = 135.0;

/// Pencil, black pen and blue pen.
const INKS: [[u8; 3]; 3] = [[110, 110, 115], [20, 20, 20], [35, 50, 160]];

pub struct Page {
    pub picture: RgbImage,
    writer: Writer,
    ink: Rgb<u8>,
    pub dice: Dice,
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

    pub fn enter(&mut self, cell: Cell, digit: Digit) {
        let (place, height) = ((self.dice.around(0.09), self.dice.around(0.07)), self.dice.range(0.5, 0.8));
        self.write(cell, digit, place, height);
    }

    pub fn mark(&mut self, cell: Cell, digits: impl IntoIterator<Item = Digit>) {
        for (index, digit) in digits.into_iter().enumerate() {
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

    pub fn read(&mut self) -> Reading {
        scan(&self.photo()).unwrap()
    }
}
