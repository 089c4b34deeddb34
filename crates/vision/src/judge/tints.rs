//! Compares colours by their hues.

use image::Rgb;

use crate::classify::cells::Cells;
use crate::geometry::Point;
use crate::slice::strokes::hue;
use board::CellSet;

/// A colour without its brightness.
#[derive(Clone, Copy)]
pub struct Tint(Point);

impl Tint {
    pub fn of(colour: Rgb<u8>) -> Self {
        Self(hue(colour.0.map(f32::from)))
    }

    /// The tint that most of these digits have.
    pub fn usual(cells: &Cells, digits: CellSet) -> Self {
        let median = |part: fn(Point) -> f32| cells.quantile(digits, 0.5, |cell| part(Self::of(cell.ink).0));
        Self(Point::new(median(|hue| hue.x), median(|hue| hue.y)))
    }

    pub fn hue_distance(self, other: Self) -> f32 {
        (self.0 - other.0).length()
    }
}

/// The largest difference between two colours in any channel.
pub fn distance(a: Rgb<u8>, b: Rgb<u8>) -> f32 {
    a.0.into_iter().zip(b.0).map(|(a, b)| a.abs_diff(b)).max().unwrap_or(0).into()
}
