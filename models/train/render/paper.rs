//! What newsprint adds to a cell.

use std::f32::consts::{FRAC_PI_2, PI};

use crate::canvas::{Canvas, Pen, length, mix};
use crate::dice::Dice;
use crate::fonts::Fonts;
use crate::{Style, content};

/// Mirror writing from the back of the page.
pub fn show_through(canvas: &mut Canvas, style: &Style, fonts: &Fonts, dice: &mut Dice) {
    let colour = mix(style.paper, style.ink, dice.range(0.02, 0.13));
    let height = dice.range(0.2, 0.9);
    let pen = Pen { colour, height, stretch: -1.0, bold: 0.01, ..content::pen(style, fonts, dice) };
    let symbol = |dice: &mut Dice| if dice.chance(0.5) { dice.digit() } else { dice.letter() };
    let text: String = (0..=dice.below(4)).map(|_| symbol(dice)).collect();
    canvas.text(&text, (dice.range(0.1, 0.9), dice.range(0.1, 0.9)), pen);
}

/// Specks, smudges and creases.
pub fn wear(canvas: &mut Canvas, style: &Style, dice: &mut Dice) {
    if dice.chance(0.12) {
        let place = (dice.range(0.0, 1.0), dice.range(0.0, 1.0));
        canvas.disc(place, dice.range(0.01, 0.05), mix(style.paper, style.ink, dice.range(0.2, 0.8)));
    }
    if dice.chance(0.12) {
        let (cx, cy, radius) = (dice.range(0.0, 1.0), dice.range(0.0, 1.0), dice.range(0.12, 0.6));
        let depth = dice.range(0.05, 0.3);
        canvas.darken(|x, y| depth * (1.5 - 1.5 * length(x - cx, y - cy) / radius).clamp(0.0, 1.0));
    }
    for _ in 0..dice.pick(&[0, 0, 0, 0, 0, 1, 1, 3]) {
        let angle =
            if dice.chance(0.5) { dice.around(PI) } else { dice.below(4) as f32 * FRAC_PI_2 + dice.around(0.1) };
        let (sin, cos) = angle.sin_cos();
        let (offset, bend, depth) = (dice.around(0.5), dice.around(0.3), dice.log_range(0.04, 0.4));
        // A fold has a sharp side and a soft one.
        let (sharp, soft) = (dice.log_range(0.015, 0.1), dice.log_range(0.03, 0.6));
        canvas.darken(|x, y| {
            let (along, across) = ((x - 0.5) * cos + (y - 0.5) * sin, (y - 0.5) * cos - (x - 0.5) * sin);
            let distance = across - offset + bend * along * along;
            depth * (1.0 - (distance / soft).max(-distance / sharp)).max(0.0)
        });
    }
}
