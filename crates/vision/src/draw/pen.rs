//! Strokes, rings and numerals that follow the perspective of a picture.

use image::{Rgb, RgbImage};

use crate::geometry::{Point, Quad};
use board::Digit;

pub(super) const GIVEN: Rgb<u8> = Rgb([0, 130, 60]);
pub(super) const ENTRY: Rgb<u8> = Rgb([20, 90, 220]);
pub(super) const DOUBTED: Rgb<u8> = Rgb([215, 115, 0]);
pub(super) const WRONG: Rgb<u8> = Rgb([220, 20, 50]);
pub(super) const CAGE: Rgb<u8> = Rgb([150, 40, 190]);
pub(super) const HALO: Rgb<u8> = Rgb([255; 3]);

/// A stroke of a digit that is 1 high and centred on 0, with y downwards.
enum Stroke {
    Lines(&'static [(f32, f32)]),
    /// The centre, the two radii, and the first and last angle in degrees.
    Arc((f32, f32), (f32, f32), f32, f32),
}

use Stroke::{Arc, Lines};

/// The digits 0 to 9. We draw them as strokes, because those can follow the paper's perspective and curve, and a font
/// cannot.
const NUMERALS: [&[Stroke]; 10] = [
    &[Arc((0.0, 0.0), (0.3, 0.5), 0.0, 360.0)],
    &[Lines(&[(-0.18, -0.3), (0.07, -0.5), (0.07, 0.5)])],
    &[Arc((0.0, -0.24), (0.28, 0.26), -170.0, 35.0), Lines(&[(0.23, -0.09), (-0.29, 0.5), (0.31, 0.5)])],
    &[Arc((0.0, -0.27), (0.26, 0.23), -160.0, 100.0), Arc((0.0, 0.23), (0.3, 0.27), -100.0, 160.0)],
    &[Lines(&[(0.17, 0.5), (0.17, -0.5), (-0.33, 0.22), (0.35, 0.22)])],
    &[Lines(&[(0.26, -0.5), (-0.19, -0.5), (-0.23, -0.04)]), Arc((-0.01, 0.18), (0.31, 0.32), -135.0, 150.0)],
    &[Arc((0.0, 0.19), (0.3, 0.31), 0.0, 360.0), Arc((0.2, 0.15), (0.5, 0.65), 180.0, 270.0)],
    &[Lines(&[(-0.3, -0.5), (0.3, -0.5), (-0.1, 0.5)])],
    &[Arc((0.0, -0.27), (0.25, 0.23), 0.0, 360.0), Arc((0.0, 0.23), (0.3, 0.27), 0.0, 360.0)],
    &[Arc((0.0, -0.19), (0.3, 0.31), 0.0, 360.0), Arc((-0.2, -0.15), (0.5, 0.65), 0.0, 90.0)],
];

pub(super) fn side(quad: &Quad) -> f32 {
    quad.area().sqrt()
}

pub(super) fn draw_frame(picture: &mut RgbImage, quad: &Quad, colour: Rgb<u8>) {
    let [a, b, c, d] = quad.part(Point::new(0.5, 0.5), 0.92).0;
    draw_path(picture, &[a, b, c, d, a], 0.06 * side(quad), colour);
}

pub(super) fn draw_corners(picture: &mut RgbImage, quad: &Quad, colour: Rgb<u8>) {
    let corners = quad.part(Point::new(0.5, 0.5), 0.92).0;
    for (index, &corner) in corners.iter().enumerate() {
        let [before, after] = [3, 1].map(|step| corner.towards(corners[(index + step) % 4], 0.2));
        draw_path(picture, &[before, corner, after], 0.05 * side(quad), colour);
    }
}

pub(super) fn draw_ring(picture: &mut RgbImage, quad: &Quad, colour: Rgb<u8>) {
    let ring = arc((0.5, 0.5), (0.52, 0.52), 0.0, 360.0).map(|(x, y)| quad.at(x, y));
    draw_path(picture, &ring.collect::<Vec<_>>(), 0.07 * side(quad), colour);
}

fn arc(centre: (f32, f32), radii: (f32, f32), from: f32, to: f32) -> impl Iterator<Item = (f32, f32)> {
    let angles = (0..=20).map(move |step| (from + (to - from) * step as f32 / 20.0).to_radians());
    angles.map(move |angle| (centre.0 + radii.0 * angle.cos(), centre.1 + radii.1 * angle.sin()))
}

/// Draws a digit in `quad`. One above 9 has two numerals, which are smaller.
pub(super) fn draw_digit(picture: &mut RgbImage, quad: &Quad, digit: Digit, colour: Rgb<u8>) {
    if digit.get() < 10 {
        return draw_numeral(picture, quad, digit.get(), colour);
    }
    for (numeral, across) in [(1, 0.15), (digit.get() - 10, 0.75)] {
        draw_numeral(picture, &quad.part(Point::new(across, 0.5), 0.85), numeral, colour);
    }
}

/// Draws one of 0 to 9 as high as `quad`, with a halo that lets it show on any ground.
pub(super) fn draw_numeral(picture: &mut RgbImage, quad: &Quad, numeral: u8, colour: Rgb<u8>) {
    let path = |stroke: &Stroke| -> Vec<Point> {
        let at = |(x, y): (f32, f32)| quad.at(0.5 + x, 0.5 + y);
        match *stroke {
            Lines(points) => points.iter().copied().map(at).collect(),
            Arc(centre, radii, from, to) => arc(centre, radii, from, to).map(at).collect(),
        }
    };
    for (width, colour) in [(0.3, HALO), (0.14, colour)] {
        for stroke in NUMERALS[usize::from(numeral)] {
            draw_path(picture, &path(stroke), width * side(quad), colour);
        }
    }
}

pub(super) fn draw_path(picture: &mut RgbImage, points: &[Point], width: f32, colour: Rgb<u8>) {
    for &[from, to] in points.array_windows() {
        let (way, reach) = (to - from, width / 2.0 + 1.0);
        let span = |a: f32, b: f32, limit: u32| (a.min(b) - reach) as u32..((a.max(b) + reach) as u32).min(limit);
        for (y, x) in itertools::iproduct!(span(from.y, to.y, picture.height()), span(from.x, to.x, picture.width())) {
            let offset = Point::new(x as f32 + 0.5, y as f32 + 0.5) - from;
            let along = (offset.dot(way) / way.dot(way).max(f32::EPSILON)).clamp(0.0, 1.0);
            let cover = (width / 2.0 + 0.5 - (offset - way * along).length()).clamp(0.0, 1.0);
            let pixel = picture.get_pixel_mut(x, y);
            *pixel = imageproc::pixelops::interpolate(colour, *pixel, cover);
        }
    }
}
