//! Plain measurements of a cell's pixels. They need no model, and say nothing about digits.

use std::hash::{DefaultHasher, Hasher};
use std::ops::Range;

use image::{GenericImage, GenericImageView, RgbImage};
use itertools::{Itertools, iproduct};

use crate::area::Area;

pub type Colour = [f32; 3];

/// For each side of a cell, how its outermost strip and the strip inside that differ from the paper. The paper is the
/// cell's background.
pub type Rims = [[Colour; 2]; 4];

/// The greatest difference in any channel.
pub fn distance(a: Colour, b: Colour) -> f32 {
    (0..3).map(|channel| (a[channel] - b[channel]).abs()).fold(0.0, f32::max)
}

pub fn brightness(colour: Colour) -> f32 {
    colour.iter().sum::<f32>() / 3.0
}

/// A rectangle of a picture, cut to fit it.
pub struct Patch<'a> {
    picture: &'a RgbImage,
    area: Area,
}

impl<'a> Patch<'a> {
    pub fn new(picture: &'a RgbImage, area: impl Into<Area>) -> Self {
        Self { picture, area: area.into() }
    }

    /// A part, in shares of the width and height.
    fn part(&self, left: f32, top: f32, width: f32, height: f32) -> Self {
        Self { area: Area { left, top, width, height }.part_of(self.area), ..*self }
    }

    /// This patch without the lines around it.
    fn inside(&self) -> Self {
        self.part(0.12, 0.12, 0.76, 0.76)
    }

    fn ranges(&self) -> (Range<u32>, Range<u32>) {
        let range = |start: f32, length: f32, most: u32| {
            let fit = |at: f32| (at.round() as u32).min(most);
            fit(start)..fit(start + length)
        };
        let Area { left, top, width, height } = self.area;
        (range(left, width, self.picture.width()), range(top, height, self.picture.height()))
    }

    fn at(&self, x: u32, y: u32) -> Colour {
        self.picture.get_pixel(x, y).0.map(f32::from)
    }

    fn colours(&self) -> impl Iterator<Item = Colour> {
        let (across, down) = self.ranges();
        iproduct!(down, across).map(|(y, x)| self.at(x, y))
    }

    pub fn mean(&self) -> Colour {
        let (sum, count) = self.colours().fold(([0.0; 3], 0.0), |(sum, count), colour| {
            (std::array::from_fn(|channel| sum[channel] + colour[channel]), count + 1.0)
        });
        sum.map(|total: f32| total / f32::max(count, 1.0))
    }

    /// The mean distance from the mean brightness. It is about 0 for bare paper.
    fn contrast(&self) -> f32 {
        let mean = brightness(self.mean());
        let offsets = self.colours().map(|colour| (brightness(colour) - mean).abs()).collect_vec();
        offsets.iter().sum::<f32>() / offsets.len().max(1) as f32
    }

    /// A hash of its pixels.
    pub fn hash(&self) -> u64 {
        let (across, down) = self.ranges();
        let mut hasher = DefaultHasher::new();
        for start in down.map(|y| (y * self.picture.width() + across.start) as usize * 3) {
            hasher.write(&self.picture.as_raw()[start..start + across.len() * 3]);
        }
        hasher.finish()
    }

    /// Whether the two show the same thing, though perhaps at other sizes and sharpness.
    pub fn resembles(&self, other: &Self) -> bool {
        let (this, that) = (self.inside(), other.inside());
        let (a, b) = (this.contrast(), that.contrast());
        // A screenshot has the display's colours. Its greys are true, but on a display with a wide gamut its other
        // colours are paler.
        let [red, green, blue] = that.mean();
        let tint = red.max(green).max(blue) - red.min(green).min(blue);
        distance(this.mean(), that.mean()) < 14.0 + 0.3 * tint && (a - b).abs() < 5.0 + 0.35 * a.max(b)
    }

    /// Measures the strips along the sides. A frame around the cell shows in the outer strips, and a ring shows in
    /// either.
    pub fn rims(&self, paper: Colour) -> Rims {
        const DEPTH: f32 = 0.1;
        let strips = |side: usize| {
            [0.0, DEPTH].map(|inset| {
                let start = if side.is_multiple_of(2) { inset } else { 1.0 - DEPTH - inset };
                let strip =
                    if side < 2 { self.part(0.35, start, 0.3, DEPTH) } else { self.part(start, 0.35, DEPTH, 0.3) };
                let mean = strip.mean();
                std::array::from_fn(|channel| mean[channel] - paper[channel])
            })
        };
        std::array::from_fn(strips)
    }

    /// Whether any strokes, however faint, have come or gone since an earlier picture of the same size. A new tint adds
    /// no strokes, and a text caret is too narrow to count.
    pub fn has_other_strokes_than(&self, earlier: &RgbImage) -> bool {
        let earlier = Patch::new(earlier, self.area);
        let edge = |patch: &Patch, x, y| {
            distance(patch.at(x, y), patch.at(x - 1, y)).max(distance(patch.at(x, y), patch.at(x, y - 1)))
        };
        let differs = |x, y| {
            let (now, then) = (edge(self, x, y), edge(&earlier, x, y));
            now.max(then) >= 7.0 && now.min(then) <= 1.0
        };
        let (across, down) = self.inside().ranges();
        let columns = across.filter(|&x| x > 0 && down.clone().any(|y| y > 0 && differs(x, y)));
        columns.count() as f32 > self.area.width * 0.075
    }

    /// Copies it to the same place in a picture of the same size.
    pub fn copy_to(&self, target: &mut RgbImage) {
        let (across, down) = self.ranges();
        let part = self.picture.view(across.start, down.start, across.len() as u32, down.len() as u32);
        let _ = target.copy_from(&*part, across.start, down.start);
    }
}
