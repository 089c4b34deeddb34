//! Points and shapes, in pixels of the picture. A pixel's centre lies at a half.

use std::ops::{Add, Mul, Sub};

/// A place in a picture, or the way from one place to another.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Point {
    /// Pixels from the left edge.
    pub x: f32,
    /// Pixels from the top edge.
    pub y: f32,
}

/// An upright rectangle in a picture.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Rect {
    /// Pixels from the picture's left edge.
    pub left: f32,
    /// Pixels from the picture's top edge.
    pub top: f32,
    /// Pixels across.
    pub width: f32,
    /// Pixels down.
    pub height: f32,
}

/// Four corners: top left, top right, bottom right, bottom left.
#[derive(Clone, Copy, Debug)]
pub struct Quad(pub [Point; 4]);

impl Point {
    pub(crate) const fn new(x: f32, y: f32) -> Self {
        Self { x, y }
    }

    pub(crate) fn length(self) -> f32 {
        self.dot(self).sqrt()
    }

    pub(crate) fn dot(self, other: Self) -> f32 {
        self.x * other.x + self.y * other.y
    }

    pub(crate) fn cross(self, other: Self) -> f32 {
        self.x * other.y - self.y * other.x
    }

    /// The point that lies a share of the way to `other`.
    pub(crate) fn towards(self, other: Self, share: f32) -> Self {
        self + (other - self) * share
    }
}

impl Add for Point {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self::new(self.x + other.x, self.y + other.y)
    }
}

impl Sub for Point {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self::new(self.x - other.x, self.y - other.y)
    }
}

impl Mul<f32> for Point {
    type Output = Self;

    fn mul(self, factor: f32) -> Self {
        Self::new(self.x * factor, self.y * factor)
    }
}

impl Quad {
    /// The point at these shares of the width and the height.
    pub(crate) fn at(&self, across: f32, down: f32) -> Point {
        let [top_left, top_right, bottom_right, bottom_left] = self.0;
        top_left.towards(top_right, across).towards(bottom_left.towards(bottom_right, across), down)
    }

    pub(crate) fn centre(&self) -> Point {
        self.at(0.5, 0.5)
    }

    /// The way from the left side to the right one.
    pub(crate) fn across(&self) -> Point {
        self.at(1.0, 0.5) - self.at(0.0, 0.5)
    }

    /// The way from the top side to the bottom one.
    pub(crate) fn down(&self) -> Point {
        self.at(0.5, 1.0) - self.at(0.5, 0.0)
    }

    pub(crate) fn area(&self) -> f32 {
        self.across().cross(self.down()).abs()
    }

    /// The part around a point (in shares of the width and height) whose sides are `size` times as long.
    pub(crate) fn part(&self, centre: Point, size: f32) -> Self {
        let corners = [(-0.5, -0.5), (0.5, -0.5), (0.5, 0.5), (-0.5, 0.5)];
        Self(corners.map(|(x, y)| self.at(centre.x + x * size, centre.y + y * size)))
    }

    pub(crate) fn contains(&self, point: Point) -> bool {
        (0..4).all(|i| (self.0[(i + 1) % 4] - self.0[i]).cross(point - self.0[i]) >= 0.0)
    }

    pub(crate) fn bounds(&self) -> Rect {
        let corner = |pick: fn(f32, f32) -> f32| {
            self.0.into_iter().fold(self.0[0], |a, b| Point::new(pick(a.x, b.x), pick(a.y, b.y)))
        };
        let (first, last) = (corner(f32::min), corner(f32::max));
        Rect { left: first.x, top: first.y, width: last.x - first.x, height: last.y - first.y }
    }
}
