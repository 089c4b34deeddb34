//! Places on a page.

use image::RgbImage;
use serde::{Deserialize, Serialize};

use vision::Rect;

/// A point. Its unit is either CSS pixels of the viewport, or shares of the board's width and height.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Spot {
    pub x: f32,
    pub y: f32,
}

/// A rectangle, in the same units as a [`Spot`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Area {
    pub left: f32,
    pub top: f32,
    pub width: f32,
    pub height: f32,
}

impl Spot {
    pub fn distance(self, other: Self) -> f32 {
        (self.x - other.x).hypot(self.y - other.y)
    }
}

impl Area {
    /// The whole board, as shares of the board.
    pub const WHOLE: Self = Self { left: 0.0, top: 0.0, width: 1.0, height: 1.0 };

    /// The whole of a picture, in its pixels.
    pub fn of(picture: &RgbImage) -> Self {
        Self { width: picture.width() as f32, height: picture.height() as f32, ..Self::WHOLE }
    }

    /// The point at these shares of the width and the height.
    pub fn at(self, across: f32, down: f32) -> Spot {
        Spot { x: self.left + across * self.width, y: self.top + down * self.height }
    }

    pub fn centre(self) -> Spot {
        self.at(0.5, 0.5)
    }

    pub fn contains(self, Spot { x, y }: Spot) -> bool {
        (self.left..=self.left + self.width).contains(&x) && (self.top..=self.top + self.height).contains(&y)
    }

    /// Whether this area lies inside the other, give or take the width of a border.
    pub fn is_within(self, outer: Self) -> bool {
        let outer = outer.grown(3.0);
        outer.contains(self.at(0.0, 0.0)) && outer.contains(self.at(1.0, 1.0))
    }

    /// This area with a margin added on every side.
    pub fn grown(self, margin: f32) -> Self {
        let (width, height) = (self.width + 2.0 * margin, self.height + 2.0 * margin);
        Self { left: self.left - margin, top: self.top - margin, width, height }
    }

    pub fn moved(self, right: f32, down: f32) -> Self {
        Self { left: self.left + right, top: self.top + down, ..self }
    }

    /// The area that the two have in common, which may be empty.
    pub fn overlap(self, other: Self) -> Self {
        let (left, top) = (self.left.max(other.left), self.top.max(other.top));
        let (ours, theirs) = (self.at(1.0, 1.0), other.at(1.0, 1.0));
        Self { left, top, width: (ours.x.min(theirs.x) - left).max(0.0), height: (ours.y.min(theirs.y) - top).max(0.0) }
    }

    /// The smallest area that holds both.
    pub fn joined(self, other: Self) -> Self {
        let (left, top) = (self.left.min(other.left), self.top.min(other.top));
        let (ours, theirs) = (self.at(1.0, 1.0), other.at(1.0, 1.0));
        Self { left, top, width: ours.x.max(theirs.x) - left, height: ours.y.max(theirs.y) - top }
    }

    pub fn scaled(self, factor: f32) -> Self {
        self.part_of(Self { left: 0.0, top: 0.0, width: factor, height: factor })
    }

    /// Converts this area from shares of `whole` to the units of `whole`.
    pub fn part_of(self, whole: Self) -> Self {
        let Spot { x: left, y: top } = whole.at(self.left, self.top);
        Self { left, top, width: self.width * whole.width, height: self.height * whole.height }
    }

    /// Converts this area from the units of `whole` to shares of `whole`.
    pub fn share_of(self, whole: Self) -> Self {
        let (left, top) = ((self.left - whole.left) / whole.width, (self.top - whole.top) / whole.height);
        Self { left, top, width: self.width / whole.width, height: self.height / whole.height }
    }
}

impl From<Rect> for Area {
    fn from(Rect { left, top, width, height }: Rect) -> Self {
        Self { left, top, width, height }
    }
}
