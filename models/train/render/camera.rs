//! What happens between the drawing and the file: light, blur, noise, sharpening and JPEG.

use anyhow::Result;
use image::codecs::jpeg::JpegEncoder;
use image::{ImageFormat, RgbImage};

use crate::Style;
use crate::canvas::{Canvas, Colour, contrast, mix};
use crate::dice::Dice;

/// Returns the picture, and roughly how much contrast a stroke of print still has in it. The noise stays weak enough
/// for `faintest_ink` to show.
pub fn capture(mut canvas: Canvas, style: &Style, faintest_ink: Colour, dice: &mut Dice) -> Result<(RgbImage, f32)> {
    let mut left = contrast(style.paper, style.ink);
    let digit = style.height * canvas.scale;
    let softness = match dice.below(10) {
        0..2 if style.pen => digit * dice.range(0.035, 0.065),
        _ if style.pen => digit * dice.range(0.008, 0.035),
        0..5 if style.photo => digit * dice.range(0.05, 0.125),
        _ if style.photo => digit * dice.range(0.015, 0.06),
        0..3 => dice.range(0.3, 0.9).min(digit * 0.07),
        _ => 0.0,
    };
    if softness > 0.0 {
        let shake = if style.photo { dice.log_range(0.75, 1.33) } else { 1.0 };
        canvas.pixels = blurred(&canvas, softness * shake, softness / shake);
        left *= (0.05 * digit / softness).min(1.0);
    }
    if style.photo {
        left *= light(&mut canvas, dice);
        let weakness = contrast(style.paper, faintest_ink) / contrast(style.paper, style.ink);
        let grain = left * weakness * dice.log_range(0.015, 0.13);
        add_noise(&mut canvas, grain, dice);
        if dice.chance(0.4) {
            let (soft, amount) = (blurred(&canvas, 1.3, 1.3), dice.range(-1.0, 0.9));
            canvas.pixels.iter_mut().zip(soft).for_each(|(pixel, soft)| *pixel = mix(*pixel, soft, amount));
        }
    }

    let bytes = canvas.pixels.iter().flatten().map(|&value| (value + 0.5) as u8).collect();
    let mut picture = RgbImage::from_raw(canvas.side as u32, canvas.side as u32, bytes).expect("a square canvas");
    if dice.chance(if style.photo { 0.6 } else { 0.3 }) {
        let mut file = Vec::new();
        JpegEncoder::new_with_quality(&mut file, dice.range(45.0, 92.0) as u8).encode_image(&picture)?;
        picture = image::load_from_memory_with_format(&file, ImageFormat::Jpeg)?.into_rgb8();
    }
    Ok((picture, left))
}

/// Dims, tints and shades the cell. Returns the share of its contrast that is left.
fn light(canvas: &mut Canvas, dice: &mut Dice) -> f32 {
    let (exposure, lamp, haze) = (dice.range(0.4, 1.0), dice.colour(235.0, 20.0), dice.range(0.0, 0.3));
    let (sin, cos) = dice.around(std::f32::consts::PI).sin_cos();
    let (depth, edge) = if dice.chance(0.15) {
        (dice.log_range(0.04, 0.5), dice.log_range(1.0, 8.0))
    } else {
        (dice.range(0.0, 0.08), 1.0)
    };
    let (side, offset) = (canvas.side, dice.around(0.4));
    for (index, pixel) in canvas.pixels.iter_mut().enumerate() {
        let (x, y) = ((index % side) as f32 / side as f32 - 0.5, (index / side) as f32 / side as f32 - 0.5);
        let shade = 1.0 - depth * ((x * cos + y * sin + offset) * edge + 0.5).clamp(0.0, 1.0);
        let hazy = mix(*pixel, [220.0; 3], haze);
        *pixel = [0, 1, 2].map(|i| hazy[i] * shade * exposure * lamp[i] / 255.0);
    }
    exposure * (1.0 - haze) * 0.9
}

fn add_noise(canvas: &mut Canvas, grain: f32, dice: &mut Dice) {
    for pixel in &mut canvas.pixels {
        let luma = dice.around(grain) + dice.around(grain);
        *pixel = pixel.map(|value| value + luma + dice.around(grain));
    }
}

pub fn blurred(canvas: &Canvas, across: f32, down: f32) -> Vec<Colour> {
    blur_and_transpose(&blur_and_transpose(&canvas.pixels, canvas.side, across), canvas.side, down)
}

fn blur_and_transpose(pixels: &[Colour], side: usize, sigma: f32) -> Vec<Colour> {
    let radius = (sigma * 2.3).ceil() as usize;
    let kernel: Vec<f32> =
        (0..=2 * radius).map(|i| (-0.5 * ((i as f32 - radius as f32) / sigma).powi(2)).exp()).collect();
    let total: f32 = kernel.iter().sum();
    let rows: Vec<&[f32]> = pixels.chunks(side).map(<[Colour]>::as_flattened).collect();
    let mut result = vec![[0.0; 3]; pixels.len()];
    for y in 0..side {
        let mut sums = vec![0.0; side * 3];
        for (i, weight) in kernel.iter().enumerate() {
            let row = rows[(y + i).saturating_sub(radius).min(side - 1)];
            sums.iter_mut().zip(row).for_each(|(sum, value)| *sum += value * (weight / total));
        }
        for (x, colour) in sums.as_chunks().0.iter().enumerate() {
            result[x * side + y] = *colour;
        }
    }
    result
}
