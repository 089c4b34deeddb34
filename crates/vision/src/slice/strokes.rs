//! The hue and the weight of a digit, measured so that they last through blur, shrinking and JPEG.
//!
//! All three spread a stroke's ink over its surroundings. The colour of any one pixel then says little, but the sum of
//! the ink stays the same.

use std::array;

use image::RgbImage;
use itertools::{Itertools, iproduct};

use super::ink::Pixels;
use crate::geometry::{Point, Quad};
use crate::samples::{luma, quantile};

#[derive(Clone, Copy, Debug, Default)]
pub struct Strokes {
    pub paper: [f32; 3],
    /// Whether the ink is lighter than the paper.
    pub is_light: bool,
    /// The brightness of the deepest ink.
    pub brightness: f32,
    /// How the hue changes with each grey level on the way from the paper to the ink.
    leaning: Point,
    /// The logarithm of the ink on a length of stroke. It grows both with a stroke's width and with its depth.
    pub weight: f32,
    /// In grey levels, how far the paper beside the strokes is from even.
    pub noise: f32,
    /// How far the hues of single pixels are from that of the ink. Text that is drawn for the red, green and blue
    /// stripes of a screen has coloured edges, which do not quite cancel out.
    pub fringes: f32,
}

/// A colour without its brightness, as blueness and greenness. Grey lies at the origin.
pub fn hue([red, green, blue]: [f32; 3]) -> Point {
    Point::new(blue - red, green - red.midpoint(blue))
}

impl Strokes {
    pub fn measure(picture: &RgbImage, quad: &Quad) -> Self {
        let pixels = Pixels::of(picture, quad, 0.8, 48);
        let (side, (shades, is_light)) = (pixels.side, pixels.shades());
        // A grid line at the side is no part of the digit.
        let is_inner = |at: &usize| (side / 8..side - side / 8).contains(&(at % side));
        let samples = || 0..shades.len();
        let deepest = quantile(&mut samples().filter(is_inner).map(|at| shades[at]).collect_vec(), 0.99).max(1.0);
        let is_ink = samples().map(|at| is_inner(&at) && shades[at] > 0.4 * deepest).collect_vec();
        let (touching, nearby) = (ink_around(&is_ink, side, 1), ink_around(&is_ink, side, (side / 12).max(2)));

        // The colour of the ink bleeds into the paper beside it, so the paper is taken from further off.
        let far = samples().filter(|&at| nearby[at] == 0.0).step_by(1 + side / 16).collect_vec();
        let shift: [f32; 3] =
            array::from_fn(|i| quantile(&mut far.iter().map(|&at| pixels.strays[at][i]).collect_vec(), 0.5));
        let sum = array::from_fn(|i| samples().map(|at| nearby[at] * (pixels.strays[at][i] - shift[i])).sum());
        let paper = array::from_fn(|i| pixels.paper[i] + shift[i]);

        // A stroke has two edges, so their total steepness gives its length.
        let ink = samples().map(|at| touching[at].min(1.0) * shades[at].max(0.0)).collect_vec();
        let steepness = |at: usize| Point::new(ink[at + 1] - ink[at], ink[at + side] - ink[at]).length();
        let edges: f32 = iproduct!(0..side - 1, 0..side - 1).map(|(row, column)| steepness(row * side + column)).sum();
        let width = 2.0 * ink.iter().sum::<f32>() / edges.max(1.0) / side as f32;
        let room = if is_light { 255.0 - luma(paper) } else { luma(paper) };

        let beside = samples().filter(|&at| nearby[at] > 0.0 && touching[at] == 0.0).map(|at| shades[at].abs());
        let leaning = hue(sum) * luma(sum).abs().max(1.0).copysign(luma(sum)).recip();
        let inked = is_ink.iter().positions(|&is_ink| is_ink).map(|at| pixels.strays[at]);
        Self {
            paper,
            is_light,
            brightness: luma(paper) + if is_light { deepest } else { -deepest },
            leaning,
            weight: (width * deepest / room.max(1.0)).max(1e-4).ln(),
            noise: mean(beside),
            fringes: mean(inked.map(|stray| (hue(stray) - leaning * luma(stray)).length())),
        }
    }

    /// How the ink's hue differs from that of black in the same light, for each grey level of its contrast.
    pub fn hue_in_any_light(&self) -> Point {
        hue(self.paper) * luma(self.paper).max(1.0).recip() - self.leaning
    }

    /// The hue of the ink, if it has this brightness where no paper is blended in.
    pub fn hue_at(&self, brightness: f32) -> Point {
        hue(self.paper) + self.leaning * (brightness - luma(self.paper))
    }
}

fn mean(values: impl Iterator<Item = f32>) -> f32 {
    let (sum, count) = values.fold((0.0, 0.0), |(sum, count), value| (sum + value, count + 1.0));
    sum / f32::max(count, 1.0)
}

/// For each sample, how many of those within `reach` of it are ink.
fn ink_around(is_ink: &[bool], side: usize, reach: usize) -> Vec<f32> {
    let near = |place: usize| place.saturating_sub(reach)..(place + reach + 1).min(side);
    let mut counts = vec![0.0; is_ink.len()];
    for at in is_ink.iter().positions(|&is_ink| is_ink) {
        for row in near(at / side) {
            counts[row * side..][near(at % side)].iter_mut().for_each(|count| *count += 1.0);
        }
    }
    counts
}
