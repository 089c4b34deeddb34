//! What is printed in a cell, which is its class: nothing, a digit, notes, or something foreign.

use std::f32::consts::{FRAC_PI_2, PI};

use crate::Style;
use crate::canvas::{Canvas, Pen, Place, mix, rounded_square};
use crate::dice::Dice;
use crate::fonts::Fonts;
use crate::label::{EMPTY, FOREIGN, NOTES};

/// Capitals that no face makes look like a digit.
const LETTERS: &[u8] = b"ACEFHKMNPRUVWXY";

/// Draws a cell's content and returns its class, and whether its face imitates handwriting.
pub fn draw(canvas: &mut Canvas, style: &Style, fonts: &Fonts, dice: &mut Dice) -> (u8, bool) {
    let pen = pen(style, fonts, dice);
    let class = match dice.below(100) {
        0 if !style.photo && !style.note => {
            // Some programs show an empty cell as a zero.
            canvas.text("0", middle(style, dice), pen);
            EMPTY
        }
        0..14 if !style.photo => EMPTY,
        14..28 if !style.photo && !style.note => notes(canvas, style, pen, dice),
        // Notes appear in photos too: of a screen, or of a page with its candidates printed.
        14..16 if style.photo => notes(canvas, style, pen, dice),
        28..39 if !style.note => foreign(canvas, style, pen, dice),
        _ => digit(canvas, style, pen, dice),
    };
    (class, pen.face.is_hand)
}

pub fn pen<'a>(style: &Style, fonts: &'a Fonts, dice: &mut Dice) -> Pen<'a> {
    Pen {
        face: fonts.pick(dice),
        colour: style.ink,
        height: style.height,
        stretch: if dice.chance(0.3) { dice.log_range(0.72, 1.25) } else { dice.range(0.94, 1.06) },
        slant: if dice.chance(0.06) { dice.range(-0.08, 0.2) } else { 0.0 },
        angle: if style.photo || dice.chance(0.1) { dice.around(0.07) } else { 0.0 },
        bold: if dice.chance(0.15) { style.height * dice.range(0.005, 0.025) } else { 0.0 },
    }
}

pub fn middle(style: &Style, dice: &mut Dice) -> Place {
    let reach = if dice.chance(0.25) { 0.13_f32 } else { 0.04 }.min((0.98 - style.height) / 2.0);
    (0.5 + dice.around(reach), 0.5 + dice.around(reach))
}

fn digit(canvas: &mut Canvas, style: &Style, pen: Pen, dice: &mut Dice) -> u8 {
    let (digit, (x, y)) = (dice.digit(), middle(style, dice));
    let text = digit.to_string();
    if !style.photo && dice.chance(0.12) {
        // The digit gets a shadow or an outline, which may stand out more than the digit itself.
        let colour = mix(style.paper, style.ink, dice.range(-2.0, 0.3)).map(|value| value.clamp(0.0, 255.0));
        let depth = style.height * dice.range(0.02, 0.06);
        let (shift, bold) = if dice.chance(0.5) { (depth, pen.bold) } else { (0.0, pen.bold + depth) };
        canvas.text(&text, (x + shift, y + shift), Pen { colour, bold, ..pen });
    }
    canvas.text(&text, (x, y), pen);
    digit
}

pub fn notes(canvas: &mut Canvas, style: &Style, pen: Pen, dice: &mut Dice) -> u8 {
    let colour = mix(style.paper, style.ink, dice.range(0.55, 1.0));
    let mut digits: Vec<u8> = Vec::new();
    for _ in 0..dice.pick(&[1, 1, 1, 2, 2, 3, 4, 6, 9, 16]) {
        digits.push(dice.digit() - 1);
    }
    digits.sort_unstable();
    digits.dedup();

    // A lone note in the middle differs from a small digit by its size alone.
    let in_a_row = dice.chance(0.28) && digits.len() < 8;
    let tallest = if digits == [4] || in_a_row { 0.235 } else { 0.3 };
    let fitting = if in_a_row { 1.15 / digits.len() as f32 } else { tallest };
    let height = dice.range(0.13, tallest).min(fitting).max(4.5 / canvas.scale);
    let pen = Pen { colour, height, bold: pen.bold * 0.3, ..pen };
    let symbol = |index: u8| char::from(b'1' + index);
    if in_a_row {
        let (y, from_left) = (dice.pick(&[0.5, 0.5, 0.5, 0.17, 0.2, 0.8]), 0.1 + 0.38 * height * digits.len() as f32);
        let x = if y != 0.5 && dice.chance(0.5) { from_left.min(0.5) } else { 0.5 };
        canvas.text(&digits.into_iter().map(symbol).collect::<String>(), (x, y), pen);
        // Centre notes may have corner notes around them.
        for corner in [(0.16, 0.18), (0.84, 0.18), (0.16, 0.82)].into_iter().take(dice.pick(&[0, 0, 0, 1, 2, 3])) {
            canvas.text(&dice.digit().to_string(), corner, pen);
        }
        return NOTES;
    }
    let (step, upside_down, marked) = (dice.range(0.22, 0.36), dice.chance(0.15), dice.chance(0.15));
    let (dx, dy) = (dice.around(0.025), dice.around(0.025));
    for index in digits {
        let row = if upside_down { 2 - index / 3 } else { index / 3 };
        let place = (0.5 + dx + step * (f32::from(index % 3) - 1.0), 0.5 + dy + step * (f32::from(row) - 1.0));
        let mut pen = pen;
        if marked && dice.chance(0.4) {
            let (radius, badge) = (dice.pick(&[0.0, 0.04, 0.15]), dice.any_colour());
            canvas.fill(badge, |x, y| rounded_square(x, y, place, 0.155, radius));
            pen.colour = if badge[1] > 110.0 { [0.0; 3] } else { [255.0; 3] };
        }
        canvas.text(&symbol(index).to_string(), place, pen);
    }
    NOTES
}

/// Draws something foreign: a sign that a board is covered, lies on its side, has another size, or was sliced in the
/// wrong place.
fn foreign(canvas: &mut Canvas, style: &Style, pen: Pen, dice: &mut Dice) -> u8 {
    let centre = middle(style, dice);
    match dice.below(if style.photo { 9 } else { 12 }) {
        0..3 => {
            canvas.text(&dice.digit().to_string(), centre, Pen { angle: dice.pick(&[FRAC_PI_2, -FRAC_PI_2]), ..pen })
        }
        3..5 => canvas.text(dice.pick(&["2", "3", "4", "5", "7"]), centre, Pen { angle: PI, ..pen }),
        5 => canvas.text(&char::from(dice.pick(LETTERS)).to_string(), centre, pen),
        6 => canvas.text(
            &format!("{}{}", dice.pick(&[1, 1, 2, 3]), dice.below(10)),
            centre,
            Pen { height: pen.height.min(0.55), ..pen },
        ),
        7..9 => {
            let (height, top) = (dice.range(0.22, 0.5), dice.range(0.3, 0.7));
            for line in 0..=dice.below(2) {
                let word: String = (0..3 + dice.below(6)).map(|_| dice.letter()).collect();
                let word = if dice.chance(0.3) { word.to_uppercase() } else { word };
                canvas.text(&word, (dice.range(0.2, 0.8), top + line as f32 * height * 1.7), Pen { height, ..pen });
            }
        }
        9 => {
            // Half a digit, under the edge of a dialog.
            canvas.text(&dice.digit().to_string(), centre, pen);
            let (cut, side) = (dice.around(0.12 * style.height), dice.pick(&[-1.0, 1.0]));
            let cover =
                if dice.chance(0.5) { dice.any_colour() } else { mix(style.paper, style.ink, dice.range(0.15, 0.8)) };
            let upright = dice.chance(0.4);
            canvas.fill(cover, |x, y| side * (if upright { x - centre.0 } else { y - centre.1 } - cut));
        }
        10 => {
            // Parts of two cells.
            let (shift, upright) = (dice.range(0.35, 0.65), dice.chance(0.5));
            let place = |along: f32, across: f32| if upright { (across, along) } else { (along, across) };
            canvas.line(
                place(-0.2, shift),
                place(1.2, shift),
                dice.range(0.01, 0.06),
                mix(style.paper, style.ink, dice.range(0.3, 1.0)),
            );
            for side in [-0.5, 0.5] {
                canvas.text(
                    &dice.digit().to_string(),
                    place(0.5, shift + side),
                    Pen { height: pen.height.max(0.5), ..pen },
                );
            }
        }
        _ => {
            for _ in 0..5 + dice.below(6) {
                let mut place = || (dice.range(0.0, 1.0), dice.range(0.0, 1.0));
                let (from, to) = (place(), place());
                canvas.line(from, to, dice.log_range(0.04, 0.5), dice.any_colour());
            }
        }
    }
    FOREIGN
}
