//! What a person writes into a printed cell: an entry, pencil marks, and the traces of changing their mind.

use std::f32::consts::{FRAC_PI_2, PI};

use crate::canvas::{Canvas, Colour, Place, mix};
use crate::decor::on_side;
use crate::dice::Dice;
use crate::handwriting::{Stroke, Writer, forms};
use crate::mnist::Mnist;
use crate::{Style, label};

/// A writer with a pen or a pencil.
#[derive(Clone, Copy)]
pub struct Scribe<'a> {
    writer: Writer,
    mnist: &'a Mnist,
    colour: Colour,
    /// The width of a stroke, in cells.
    width: f32,
    /// How much the paper's tooth breaks a stroke up.
    grain: f32,
}

impl<'a> Scribe<'a> {
    pub fn new(style: &Style, mnist: &'a Mnist, dice: &mut Dice) -> Self {
        let (ink, strength, grain) = match dice.below(10) {
            0..2 => (dice.colour(40.0, 10.0), dice.range(0.25, 0.55), dice.range(0.0, 0.5)),
            2..5 => (dice.colour(40.0, 10.0), dice.range(0.55, 1.0), dice.range(0.0, 0.4)),
            5..7 => (dice.colour(25.0, 20.0), dice.range(0.8, 1.0), dice.range(0.0, 0.2)),
            _ => {
                let blue = [dice.range(10.0, 70.0), dice.range(20.0, 80.0), dice.range(110.0, 210.0)];
                (dice.pick(&[blue, blue, [215.0, 40.0, 45.0], [20.0, 120.0, 90.0]]), dice.range(0.7, 1.0), 0.1)
            }
        };
        let width = if dice.chance(0.12) { dice.range(0.06, 0.11) } else { dice.log_range(0.027, 0.07) };
        Self { writer: Writer::new(dice), mnist, colour: mix(style.paper, ink, strength), width, grain }
    }

    /// The colour that a stroke shows in a picture that is too coarse for it.
    pub fn seen_colour(&self, style: &Style) -> Colour {
        mix(style.paper, self.colour, (self.width / 0.05).min(1.0) * (1.0 - self.grain / 2.0))
    }

    /// Writes a large digit, and returns its class.
    pub fn entry(&self, canvas: &mut Canvas, style: &Style, dice: &mut Dice) -> u8 {
        let (digit, height) = (dice.digit(), style.height);
        let reach = if height < 0.45 { 0.05 } else { 0.065 };
        let centre = (0.5 + dice.normal(reach), 0.51 + dice.normal(0.8 * reach));
        let pen = Self { width: self.width.min(0.16 * height), ..*self };
        if dice.chance(0.14) {
            self.leftover_marks(canvas, style, dice);
        }
        let is_correction = dice.chance(0.03);
        if is_correction {
            let first =
                Self { colour: mix(style.paper, self.colour, dice.range(0.4, 0.8)), width: 0.7 * pen.width, ..pen };
            first.draw(canvas, &self.strokes(dice.digit(), dice), centre, height * dice.range(0.8, 1.05), dice);
        }
        let strokes = self.strokes(digit, dice);
        let passes = if is_correction || dice.chance(0.06) { 2 + dice.below(2) } else { 1 };
        for pass in 0..passes {
            let miss = if pass == 0 { 0.0 } else { 0.04 * height };
            pen.draw(canvas, &strokes, (centre.0 + dice.around(miss), centre.1 + dice.around(miss)), height, dice);
        }
        digit
    }

    /// Writes a digit on its side or its head.
    pub fn turned_entry(&self, canvas: &mut Canvas, style: &Style, dice: &mut Dice) -> u8 {
        let angle = dice.pick(&[FRAC_PI_2, -FRAC_PI_2, PI]);
        let digit = if angle == PI { dice.pick(&[3, 4, 7]) } else { dice.digit() };
        let ((sin, cos), mut strokes) = (angle.sin_cos(), self.strokes(digit, dice));
        strokes.iter_mut().flatten().for_each(|(x, y)| (*x, *y) = (*x * cos - *y * sin, *x * sin + *y * cos));
        self.draw(canvas, &strokes, (0.5 + dice.normal(0.05), 0.5 + dice.normal(0.05)), style.height, dice);
        label::FOREIGN
    }

    /// Writes pencil marks: in a row, or each in a place of its own.
    pub fn marks(&self, canvas: &mut Canvas, dice: &mut Dice) -> u8 {
        let count: usize = dice.pick(&[1, 1, 1, 2, 2, 2, 2, 3, 3, 4, 5, 6]);
        let places: Vec<Place>;
        let height;
        if count > 1 && dice.chance(0.65) {
            let in_a_row = if count > 4 || count == 4 && dice.chance(0.5) { count.div_ceil(2) } else { count };
            let step = dice.range(0.62, 0.95);
            height = dice.range(0.17, if count == 2 { 0.52 } else { 0.38 }).min(0.9 / (step * in_a_row as f32));
            let (across, down) = (step * height * in_a_row as f32, height * 1.15 * count.div_ceil(in_a_row) as f32);
            let (left, top) = (dice.range(0.04, 0.96 - across), dice.range(0.04, 0.96 - down));
            let top = if dice.chance(0.55) { top.min(dice.range(0.03, 0.14)) } else { top };
            let place = |index: usize| {
                let (column, row) = ((index % in_a_row) as f32, (index / in_a_row) as f32);
                (left + (column + 0.5) * step * height, top + (row + 0.5) * 1.15 * height)
            };
            places = (0..count).map(place).collect();
        } else {
            height = dice.range(0.14, if count < 3 { 0.4 } else { 0.28 });
            // A lone mark in the middle differs from a small entry by its size alone.
            let mut ninths: Vec<_> = (0..9).filter(|&ninth| ninth != 4 || count > 1 || height < 0.24).collect();
            ninths.retain(|ninth| height < 0.32 || ninth / 3 != 1);
            dice.shuffle(&mut ninths);
            let place = |ninth: &usize| {
                let along = |third: usize, size: f32| 0.5 + (third as f32 - 1.0) * (0.42 - size / 2.0);
                (along(ninth % 3, 0.8 * height), along(ninth / 3, height))
            };
            places = ninths.iter().take(count).map(place).collect();
        }
        let pen = Self { width: self.width.min(0.17 * height), ..*self };
        for (x, y) in places {
            let (centre, height) = ((x + dice.normal(0.018), y + dice.normal(0.022)), height * dice.range(0.88, 1.1));
            pen.draw(canvas, &self.strokes(dice.digit(), dice), centre, height, dice);
            if count > 1 && dice.chance(0.07) {
                pen.strike(canvas, centre, height, dice);
            }
        }
        label::NOTES
    }

    /// Draws marks that do not change the cell's class: a digit that was rubbed out, and strokes that reach in from the
    /// neighbours.
    pub fn traces(&self, canvas: &mut Canvas, style: &Style, dice: &mut Dice) {
        if dice.chance(0.12) {
            let colour = mix(style.paper, self.seen_colour(style), dice.range(0.04, 0.2));
            let rubbed = Self { colour, width: self.width * dice.range(1.0, 2.5), grain: 0.6, ..*self };
            if dice.chance(0.5) {
                rubbed.marks(canvas, dice);
            } else {
                let centre = (0.5 + dice.normal(0.07), 0.5 + dice.normal(0.07));
                rubbed.draw(canvas, &self.strokes(dice.digit(), dice), centre, style.height, dice);
            }
        }
        for side in 0..4 {
            if dice.chance(if side % 2 == 0 { 0.12 } else { 0.06 }) {
                let height = dice.range(0.6, 0.95);
                let depth = dice.range(0.0, 0.17) - height * if side % 2 == 0 { 0.5 } else { 0.33 };
                let centre = on_side(side, 0.5 + dice.normal(0.1), depth);
                self.draw(canvas, &self.strokes(dice.digit(), dice), centre, height, dice);
            }
        }
    }

    /// Marks that stay in the corners once the cell is filled, and may have been struck out.
    fn leftover_marks(&self, canvas: &mut Canvas, style: &Style, dice: &mut Dice) {
        let height = dice.range(0.14, 0.27).min(0.45 * style.height);
        let pen = Self { width: self.width.min(0.17 * height), ..*self };
        let (top, left, is_struck) = (dice.chance(0.75), dice.chance(0.6), dice.chance(0.25));
        for index in 0..=dice.below(3) {
            let (x, y) = (0.07 + height * (0.4 + 0.8 * index as f32), 0.06 + height / 2.0);
            let centre = (if left { x } else { 1.0 - x }, if top { y } else { 1.0 - y });
            pen.draw(canvas, &self.strokes(dice.digit(), dice), centre, height, dice);
            if is_struck {
                pen.strike(canvas, centre, height, dice);
            }
        }
    }

    fn strike(&self, canvas: &mut Canvas, (x, y): Place, height: f32, dice: &mut Dice) {
        for _ in 0..=dice.below(3) {
            let (dx, dy) = (height * dice.range(0.3, 0.6), height * dice.around(0.6));
            canvas.line((x - dx, y - dy), (x + dx, y + dy), self.width, self.colour);
        }
    }

    /// MNIST's writers are American, so it lacks the forms of 1 and 7 that most of Europe writes.
    fn strokes(&self, digit: u8, dice: &mut Dice) -> Vec<Stroke> {
        let is_real = dice.chance(match digit {
            1 => 0.15,
            7 => 0.35,
            _ => 0.5,
        });
        if is_real { self.mnist.strokes(digit, dice) } else { forms::strokes(digit, dice) }
    }

    fn draw(&self, canvas: &mut Canvas, strokes: &[Stroke], centre: Place, height: f32, dice: &mut Dice) {
        let dots = self.writer.write(strokes, centre, height, dice);
        canvas.dots(&dots, self.width, self.colour, || 1.0 - dice.range(0.0, self.grain));
    }
}
