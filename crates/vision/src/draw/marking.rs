//! Marks a pupil's sheet as a teacher would, with nothing on it that gives an answer away.

use image::RgbImage;
use imageproc::drawing::draw_filled_rect_mut;
use imageproc::rect::Rect;

use super::pen::{DOUBTED, GIVEN, HALO, WRONG, draw_frame, draw_numeral, draw_path, draw_ring, side};
use crate::geometry::{Point, Quad};
use crate::reading::{Reading, Score};

/// The picture with a tick beside each right entry, a ring round each wrong one, an orange frame round each that could
/// not be read, and the score by the grid.
pub fn mark(picture: &RgbImage, reading: &Reading, score: Score) -> RgbImage {
    let (mut picture, lattice) = (picture.clone(), reading.lattice());
    for quad in score.right.iter().map(|cell| lattice.quad(cell)) {
        draw_path(
            &mut picture,
            &[quad.at(0.7, 0.78), quad.at(0.78, 0.89), quad.at(0.93, 0.62)],
            0.05 * side(&quad),
            GIVEN,
        );
    }
    score.wrong.iter().for_each(|cell| draw_ring(&mut picture, &lattice.quad(cell), WRONG));
    score.unclear.iter().for_each(|cell| draw_frame(&mut picture, &lattice.quad(cell), DOUBTED));
    with_score(picture, &lattice.outline(), score)
}

/// Writes a score like 41/45 on a white label under the grid. A picture with no room there is made longer.
fn with_score(picture: RgbImage, grid: &Quad, score: Score) -> RgbImage {
    // The unclear cells may be right too, so they are added in their own colour, as in 41+2/45.
    let colour = if score.wrong.is_empty() { GIVEN } else { WRONG };
    let unclear = if score.unclear.is_empty() { String::new() } else { format!("+{}", score.unclear.len()) };
    let parts = [(score.right.len().to_string(), colour), (unclear, DOUBTED), (format!("/{}", score.out_of()), colour)];
    let symbols: Vec<_> = parts.iter().flat_map(|(text, colour)| text.bytes().map(|byte| (byte, *colour))).collect();

    let furthest = |along: fn(&Point) -> f32| grid.0.iter().map(along).fold(0.0, f32::max);
    let size = side(grid) / 16.0;
    let (width, height) = (size * (0.8 * symbols.len() as f32 + 0.4), 1.5 * size);
    let (left, top) = (furthest(|it| it.x).min(picture.width() as f32) - width, furthest(|it| it.y) + 0.15 * size);
    let mut longer = RgbImage::from_pixel(picture.width(), picture.height().max((top + height) as u32 + 1), HALO);
    image::imageops::replace(&mut longer, &picture, 0, 0);
    draw_filled_rect_mut(
        &mut longer,
        Rect::at(left as i32, top as i32).of_size(width as u32 + 1, height as u32 + 1),
        HALO,
    );
    for (place, (symbol, colour)) in symbols.into_iter().enumerate() {
        let (x, y) = (left + size * (0.1 + 0.8 * place as f32), top + 0.25 * size);
        let quad = Quad([(0.0, 0.0), (size, 0.0), (size, size), (0.0, size)].map(|it| Point::new(x + it.0, y + it.1)));
        let strokes: &[[(f32, f32); 2]] = match symbol {
            b'/' => &[[(0.3, 1.05), (0.7, -0.05)]],
            b'+' => &[[(0.25, 0.5), (0.75, 0.5)], [(0.5, 0.25), (0.5, 0.75)]],
            _ => {
                draw_numeral(&mut longer, &quad, symbol - b'0', colour);
                &[]
            }
        };
        strokes.iter().for_each(|ends| draw_path(&mut longer, &ends.map(|(x, y)| quad.at(x, y)), 0.12 * size, colour));
    }
    longer
}
