//! The shapes that both SVG and PDF paint. The y axis runs downwards.

pub type Point = (f32, f32);
pub type Colour = [u8; 3];
pub const BLACK: Colour = [0x11, 0x11, 0x11];
pub const WHITE: Colour = [0xff, 0xff, 0xff];

#[derive(Clone)]
pub struct Stroke {
    pub from: Point,
    pub to: Point,
    pub width: f32,
    pub colour: Colour,
}

/// Text with its baseline at `y`.
#[derive(Clone)]
pub struct Label {
    pub text: String,
    pub x: f32,
    pub y: f32,
    pub size: f32,
    pub bold: bool,
    pub colour: Colour,
}

#[derive(Clone)]
pub enum Shape {
    Stroke(Stroke),
    /// A line through several points, with round ends and corners.
    Trail {
        points: Vec<Point>,
        width: f32,
        colour: Colour,
    },
    /// Digits that are centred on `x`.
    Digits(Label),
    /// Words that start at `x`.
    Words(Label),
    /// A polygon, with the colour of its inside and that of its edge.
    Area {
        corners: Vec<Point>,
        fill: Option<Colour>,
        edge: Option<Colour>,
    },
}

/// The width of an area's edge.
pub const EDGE: f32 = 1.4;

/// Shapes that are scaled, and then moved to `corner`.
#[derive(Clone)]
pub struct Group {
    pub corner: Point,
    pub scale: f32,
    pub shapes: Vec<Shape>,
}

/// A page to paint. Its lengths are in points, measured inside the margins.
#[derive(Clone, Default)]
pub struct Page {
    pub groups: Vec<Group>,
    pub height: f32,
}

pub const PAGE_WIDTH: f32 = 523.0;
