//! What is printed in a cell of a board that needs more symbols than 1 to 9: a zero, a number up to 16, or a letter.

use std::f32::consts::{FRAC_PI_2, PI};

use vision::training::SYMBOL_SPELLINGS;

use crate::canvas::{Canvas, Pen};
use crate::content::{middle, notes, pen};
use crate::dice::Dice;
use crate::fonts::Fonts;
use crate::{Style, label};

/// In cells. A number of two digits is set narrower or smaller until it is no wider than this.
const WIDEST: f32 = 0.9;

/// These look like no symbol when they lie on their sides or their heads.
const LOPSIDED: &[&str] =
    &["2", "3", "4", "5", "7", "10", "12", "13", "14", "15", "A", "F", "G", "J", "K", "L", "a", "e", "f"];

/// Draws a cell's content and returns its class, and whether its face imitates handwriting.
pub fn draw(canvas: &mut Canvas, style: &Style, fonts: &Fonts, dice: &mut Dice) -> (u8, bool) {
    let (pen, centre) = (pen(style, fonts, dice), middle(style, dice));
    let class = match dice.below(100) {
        0..8 if !style.photo => label::EMPTY,
        8..13 => notes(canvas, style, pen, dice),
        13..18 => {
            let (text, angle) = (dice.pick(LOPSIDED), dice.pick(&[FRAC_PI_2, -FRAC_PI_2, PI]));
            canvas.text(text, centre, Pen { angle, ..fitted(pen, text, dice) });
            label::FOREIGN
        }
        18..22 => {
            let text = match dice.below(3) {
                0 => dice.pick(&["R", "U", "V", "W", "X", "Y", "?", "#"]).to_owned(),
                1 => (17 + dice.below(30)).to_string(),
                _ => (0..3 + dice.below(5)).map(|_| dice.letter()).collect(),
            };
            canvas.text(&text, centre, Pen { height: pen.height.min(0.5), ..pen });
            label::FOREIGN
        }
        _ => {
            let symbols =
                (0..).zip(SYMBOL_SPELLINGS).filter(|(_, spellings)| !spellings.is_empty()).collect::<Vec<_>>();
            let (class, spellings) = dice.pick(&symbols);
            let text = dice.pick(spellings);
            canvas.text(text, centre, fitted(pen, text, dice));
            class
        }
    };
    (class, pen.face.is_hand)
}

fn fitted<'a>(pen: Pen<'a>, text: &str, dice: &mut Dice) -> Pen<'a> {
    let (fit, narrowing) = ((WIDEST / pen.width_of(text)).min(1.0), dice.range(0.0, 0.6));
    Pen { stretch: pen.stretch * fit.powf(narrowing), height: pen.height * fit.powf(1.0 - narrowing), ..pen }
}
