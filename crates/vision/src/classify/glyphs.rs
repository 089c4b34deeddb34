//! Digits that stand alone anywhere in a picture, such as the keys of a drawn keypad.

use std::collections::BTreeMap;

use image::{GrayImage, Luma, RgbImage};
use imageproc::region_labelling::{Connectivity, connected_components};
use rayon::prelude::*;

use super::classifier::Classifier;
use super::digits::IDEAL_HEIGHT;
use super::odds::Class;
use crate::geometry::{Point, Quad, Rect};
use board::{Digit, NINE};

/// A step of this many levels, in any channel, is the edge of a stroke.
const EDGE: u8 = 28;
/// The heights that a digit may have, in pixels.
const HEIGHTS: std::ops::Range<f32> = 8.0..130.0;
/// Fainter digits than this are shown faintly to the model. Apps often grey out a key that is used up, and we should
/// not find those.
const FULL_INK: f32 = 40.0;

/// Each digit that is no part of a word or a longer number, with its bounds.
pub fn lone_digits(picture: &RgbImage) -> Vec<(Digit, Rect)> {
    let shapes = shapes(picture);
    let is_digit_sized =
        |shape: &&Rect| HEIGHTS.contains(&shape.height) && (0.12..0.95).contains(&(shape.width / shape.height));
    let is_alone = |shape: &&Rect| !shapes.iter().any(|other| other != *shape && shares_a_word(shape, other));
    let candidates: Vec<_> = shapes.iter().filter(is_digit_sized).filter(is_alone).collect();
    candidates.into_par_iter().filter_map(|&shape| Some((read(picture, shape)?, shape))).collect()
}

/// The bounds of each connected set of edges. Edges serve for ink of any colour on paper of any colour.
fn shapes(picture: &RgbImage) -> Vec<Rect> {
    let edges = GrayImage::from_fn(picture.width(), picture.height(), |x, y| {
        let here = picture.get_pixel(x, y).0;
        let differs = |x, y| here.into_iter().zip(picture.get_pixel(x, y).0).any(|(a, b)| a.abs_diff(b) > EDGE);
        Luma([u8::from(differs(x.saturating_sub(1), y) || differs(x, y.saturating_sub(1)))])
    });
    let mut corners = BTreeMap::new();
    for (x, y, &Luma([label])) in connected_components(&edges, Connectivity::Eight, Luma([0])).enumerate_pixels() {
        if label != 0 {
            let [left, _, right, bottom] = corners.entry(label).or_insert([x, y, x, y]);
            (*left, *right, *bottom) = (x.min(*left), x.max(*right), y);
        }
    }
    let rect = |[left, top, right, bottom]: [f32; 4]| Rect { left, top, width: right - left, height: bottom - top };
    corners.into_values().map(|corners| rect(corners.map(|at| at as f32))).filter(|shape| shape.height >= 4.0).collect()
}

/// Whether the other shape is a letter beside this one, or a slightly larger glyph of which this is a hole.
fn shares_a_word(shape: &Rect, other: &Rect) -> bool {
    let gap = (other.left - shape.left - shape.width).max(shape.left - other.left - other.width);
    let shared_height = (shape.top + shape.height).min(other.top + other.height) - shape.top.max(other.top);
    let is_beside = gap >= -1.0 && (0.6..1.5).contains(&(other.height / shape.height));
    let is_around =
        gap < -1.0 && other.width < 0.9 * other.height && (1.0..2.6).contains(&(other.height / shape.height));
    (is_beside || is_around && other.width < 2.2 * shape.width)
        && gap < 0.4 * shape.height
        && shared_height > 0.55 * shape.height
}

/// The frame is tried at two sizes, since the border of a tight key can spoil the wider one.
fn read(picture: &RgbImage, shape: Rect) -> Option<Digit> {
    let classifier = Classifier::built_in(picture);
    let centre = Point::new(shape.left + shape.width / 2.0, shape.top + shape.height / 2.0);
    [IDEAL_HEIGHT, 0.68].into_iter().find_map(|share| {
        let half = shape.height / share / 2.0;
        let corners = [(-half, -half), (half, -half), (half, half), (-half, half)];
        let odds = classifier.odds(&Quad(corners.map(|(x, y)| centre + Point::new(x, y))), FULL_INK);
        NINE.digits().iter().find(|&digit| odds.of(Class::Digit(digit)) >= classifier.thresholds.sure)
    })
}
