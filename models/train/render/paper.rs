//! What newsprint adds to a cell.

use std::f32::consts::{FRAC_PI_2, PI};

use crate::camera::blurred;
use crate::canvas::{Canvas, Colour, Pen, contrast, length, mix};
use crate::dice::Dice;
use crate::fonts::Fonts;
use crate::{Style, content};

/// Adds print that shows through, in proportion to `ink`. It comes mirrored from the back of the page, or from the next
/// page. In a book it is often another puzzle.
pub fn show_through(canvas: &mut Canvas, style: &Style, ink: Colour, fonts: &Fonts, dice: &mut Dice) {
    let (is_puzzle, mut back) = (dice.chance(0.6), Canvas::new(canvas.scale, [0.0; 3]));
    let height = if is_puzzle { dice.range(0.4, 0.72) } else { dice.range(0.2, 0.9) };
    let is_next_page = dice.chance(0.3);
    let stretch = if is_next_page { 1.0 } else { -1.0 };
    let pen = Pen { colour: [1.0; 3], height, stretch, bold: 0.01, ..content::pen(style, fonts, dice) };
    if is_puzzle {
        let reach = dice.pick(&[0.08, 0.2, 0.45]);
        let (x, y) = (0.5 + dice.around(reach), 0.5 + dice.around(reach));
        back.text(&dice.digit().to_string(), (x, y), pen);
        for side in [-0.5, 0.5] {
            back.line((x + side, -0.2), (x + side, 1.2), dice.range(0.01, 0.07), pen.colour);
            back.line((-0.2, y + side), (1.2, y + side), dice.range(0.01, 0.07), pen.colour);
        }
    } else {
        let symbol = |dice: &mut Dice| if dice.chance(0.5) { char::from(b'0' + dice.digit()) } else { dice.letter() };
        let text: String = (0..=dice.below(4)).map(|_| symbol(dice)).collect();
        back.text(&text, (dice.range(0.1, 0.9), dice.range(0.1, 0.9)), pen);
    }
    let (spread, strength) =
        (canvas.scale * dice.range(0.008, 0.035), dice.log_range(0.03, if is_next_page { 0.14 } else { 0.27 }));
    for (pixel, [share, ..]) in canvas.pixels.iter_mut().zip(blurred(&back, spread, spread)) {
        *pixel = mix(*pixel, ink, share * strength);
    }
}

/// Specks, smudges and creases, too weak to drown `ink`.
pub fn wear(canvas: &mut Canvas, style: &Style, ink: Colour, dice: &mut Dice) {
    let weakness = contrast(style.paper, ink) / contrast(style.paper, style.ink);
    if dice.chance(0.12) {
        let place = (dice.range(0.0, 1.0), dice.range(0.0, 1.0));
        canvas.disc(place, dice.range(0.01, 0.05), mix(style.paper, style.ink, dice.range(0.2, 0.8)));
    }
    if dice.chance(0.12) {
        let (cx, cy, radius) = (dice.range(0.0, 1.0), dice.range(0.0, 1.0), dice.range(0.12, 0.6));
        let depth = weakness * dice.range(0.05, 0.3);
        canvas.darken(|x, y| depth * (1.5 - 1.5 * length(x - cx, y - cy) / radius).clamp(0.0, 1.0));
    }
    if dice.chance(0.12) {
        mottle(canvas, weakness * dice.log_range(0.02, 0.13), dice);
    }
    for _ in 0..dice.pick(&[0, 0, 0, 0, 0, 0, 1, 1, 3]) {
        let angle =
            if dice.chance(0.5) { dice.around(PI) } else { dice.below(4) as f32 * FRAC_PI_2 + dice.around(0.1) };
        let (sin, cos) = angle.sin_cos();
        let (offset, bend, depth) = (dice.around(0.5), dice.around(0.3), weakness * dice.log_range(0.04, 0.4));
        // A fold has a sharp side and a soft one.
        let (sharp, soft) = (dice.log_range(0.015, 0.1), dice.log_range(0.03, 0.6));
        canvas.darken(|x, y| {
            let (along, across) = ((x - 0.5) * cos + (y - 0.5) * sin, (y - 0.5) * cos - (x - 0.5) * sin);
            let distance = across - offset + bend * along * along;
            depth * (1.0 - (distance / soft).max(-distance / sharp)).max(0.0)
        });
    }
}

/// The dots of a shaded cell, or the blotches of coarse or crumpled paper.
fn mottle(canvas: &mut Canvas, depth: f32, dice: &mut Dice) {
    let mut blotches = Canvas::new(canvas.scale, [0.0; 3]);
    blotches.pixels.fill_with(|| [dice.normal(depth); 3]);
    let [across, down] = [0; 2].map(|_| (canvas.scale * dice.log_range(0.01, 0.06)).max(0.4));
    // Blurring evens the noise out, by this much.
    let gain = 2.0 * (across * down).sqrt();
    for (pixel, [share, ..]) in canvas.pixels.iter_mut().zip(blurred(&blotches, across, down)) {
        *pixel = pixel.map(|value| value * (1.0 - share * gain));
    }
}
