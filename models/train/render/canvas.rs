//! Drawing on one cell and its surroundings. Lengths are in cells, and the cell spans 0 to 1.

use ab_glyph::{Font, FontVec, Outline, OutlineCurve, OutlinedGlyph, PxScaleFactor, Rect, point};

use crate::fonts::Face;
use crate::handwriting::Dot;
pub use crate::handwriting::Place;

pub type Colour = [f32; 3];

/// How much of the neighbours is drawn, so that blur and a misplaced cell have something to show.
const MARGIN: f32 = 0.16;

pub struct Canvas {
    pub side: usize,
    pub pixels: Vec<Colour>,
    /// The side of a cell, in pixels.
    pub scale: f32,
    /// Whether edges are jagged, as they are when a large canvas is shrunk by picking pixels.
    pub jagged: bool,
}

/// How a text is set.
#[derive(Clone, Copy)]
pub struct Pen<'a> {
    pub face: &'a Face,
    pub colour: Colour,
    pub height: f32,
    /// The width in proportion to the face's own; negative for mirror writing.
    pub stretch: f32,
    pub slant: f32,
    pub angle: f32,
    /// The width that is added to every side of a stroke.
    pub bold: f32,
}

impl Pen<'_> {
    pub fn width_of(&self, text: &str) -> f32 {
        let advances = text.chars().map(|symbol| self.face.font.h_advance_unscaled(self.face.font.glyph_id(symbol)));
        advances.sum::<f32>() * self.stretch * self.height / eight(&self.face.font).height().abs()
    }
}

/// The bounds of the digit by which a face is sized.
fn eight(face: &FontVec) -> Rect {
    face.outline(face.glyph_id('8')).expect("every face has digits").bounds
}

pub fn mix(from: Colour, to: Colour, share: f32) -> Colour {
    [0, 1, 2].map(|i| from[i] + (to[i] - from[i]) * share)
}

/// Roughly what the slicer will measure between two colours.
pub fn contrast(a: Colour, b: Colour) -> f32 {
    let [red, green, blue] = [0, 1, 2].map(|i| a[i] - b[i]);
    let luma = 0.3 * red + 0.59 * green + 0.11 * blue;
    luma.hypot(0.3 * (blue - luma).hypot(red - luma))
}

impl Canvas {
    pub fn new(scale: f32, paper: Colour) -> Self {
        let side = (scale * (1.0 + 2.0 * MARGIN)).ceil() as usize;
        Self { side, pixels: vec![paper; side * side], scale, jagged: false }
    }

    pub fn to_pixels(&self, length: f32) -> f32 {
        (length + MARGIN) * self.scale
    }

    /// Paints where `distance` is negative.
    pub fn fill(&mut self, colour: Colour, distance: impl Fn(f32, f32) -> f32) {
        let scale = self.scale;
        self.blend(colour, |x, y| 0.5 - distance(x, y) * scale);
    }

    /// Takes away a share of the light at each place.
    pub fn darken(&mut self, share: impl Fn(f32, f32) -> f32) {
        self.blend([0.0; 3], share);
    }

    fn blend(&mut self, colour: Colour, cover: impl Fn(f32, f32) -> f32) {
        let scale = self.scale;
        let place = |pixel: usize| (pixel as f32 + 0.5) / scale - MARGIN;
        for (y, row) in self.pixels.chunks_mut(self.side).enumerate() {
            for (x, pixel) in row.iter_mut().enumerate() {
                let cover = cover(place(x), place(y));
                if cover > 0.0 {
                    *pixel = mix(*pixel, colour, cover.min(1.0));
                }
            }
        }
    }

    pub fn line(&mut self, from: Place, to: Place, width: f32, colour: Colour) {
        let (dx, dy) = (to.0 - from.0, to.1 - from.1);
        let inverse = (dx * dx + dy * dy).max(1e-6).recip();
        self.fill(colour, |x, y| {
            let (x, y) = (x - from.0, y - from.1);
            let along = ((x * dx + y * dy) * inverse).clamp(0.0, 1.0);
            length(x - along * dx, y - along * dy) - width / 2.0
        });
    }

    /// Paints an upright rectangle, and each pixel by how much of it is covered.
    pub fn bar(&mut self, from: Place, to: Place, colour: Colour) {
        let covered = |from: f32, to: f32| {
            let (from, to) = (self.to_pixels(from), self.to_pixels(to));
            let share = move |pixel: usize| (pixel, (to.min(pixel as f32 + 1.0) - from.max(pixel as f32)).max(0.0));
            (from as usize..(to.ceil() as usize).min(self.side)).map(share)
        };
        for ((row, down), (column, across)) in itertools::iproduct!(covered(from.1, to.1), covered(from.0, to.0)) {
            let pixel = &mut self.pixels[row * self.side + column];
            *pixel = mix(*pixel, colour, down * across);
        }
    }

    pub fn disc(&mut self, centre: Place, radius: f32, colour: Colour) {
        self.fill(colour, |x, y| length(x - centre.0, y - centre.1) - radius);
    }

    /// Draws the path of a pen. `tooth` gives the share of the ink that each pixel takes.
    pub fn dots(&mut self, dots: &[Dot], width: f32, colour: Colour, mut tooth: impl FnMut() -> f32) {
        let mut cover = vec![0.0_f32; self.pixels.len()];
        for dot in dots {
            let (x, y) = (self.to_pixels(dot.place.0), self.to_pixels(dot.place.1));
            let radius = width * self.scale * (0.3 + 0.2 * dot.pressure);
            let near = |at: f32| (at - radius - 0.5) as usize..((at + radius + 1.5) as usize).min(self.side);
            for (row, column) in itertools::iproduct!(near(y), near(x)) {
                let distance = length(column as f32 + 0.5 - x, row as f32 + 0.5 - y);
                let amount = (radius + 0.5 - distance).clamp(0.0, (2.0 * radius).min(1.0)) * dot.pressure;
                cover[row * self.side + column] = cover[row * self.side + column].max(amount);
            }
        }
        for (pixel, cover) in self.pixels.iter_mut().zip(cover).filter(|(_, cover)| *cover > 0.0) {
            // Ink only ever darkens, also where it crosses print.
            let inked = mix(*pixel, colour, cover * tooth());
            *pixel = [0, 1, 2].map(|i| inked[i].min(pixel[i]));
        }
    }

    /// The places of the pixels that pass a test, which gets their index and colour.
    pub fn places_where(&self, test: impl Fn(usize, Colour) -> bool) -> Vec<Place> {
        let place = |pixel: usize| (pixel as f32 + 0.5) / self.scale - MARGIN;
        let passed = (0..self.pixels.len()).filter(|&index| test(index, self.pixels[index]));
        passed.map(|index| (place(index % self.side), place(index / self.side))).collect()
    }

    /// Draws a text with its middle at `centre`.
    pub fn text(&mut self, text: &str, centre: Place, pen: Pen) {
        let cover = self.cover(text, centre, pen);
        for (pixel, cover) in self.pixels.iter_mut().zip(cover).filter(|(_, cover)| *cover > 0.0) {
            let cover = if self.jagged { ((cover - 0.35) * 4.0).clamp(0.0, 1.0) } else { cover };
            *pixel = mix(*pixel, pen.colour, cover);
        }
    }

    fn cover(&self, text: &str, centre: Place, pen: Pen) -> Vec<f32> {
        let face = &pen.face.font;
        let eight = eight(face);
        let unit = pen.height * self.scale / eight.height().abs();
        let middle = (eight.min.y + eight.max.y) / 2.0;
        let advance = |symbol| face.h_advance_unscaled(face.glyph_id(symbol));
        let (sin, cos) = pen.angle.sin_cos();
        let bold = pen.bold * self.scale;
        let shifts = if bold > 0.0 {
            &[(0.0, 0.0), (bold, 0.0), (-bold, 0.0), (0.0, bold), (0.0, -bold)][..]
        } else {
            &[(0.0, 0.0)]
        };

        let mut cover = vec![0.0; self.side * self.side];
        let mut start = -text.chars().map(advance).sum::<f32>() / 2.0;
        for symbol in text.chars() {
            if let Some(outline) = face.outline(face.glyph_id(symbol)) {
                for (dx, dy) in shifts {
                    self.rasterise(&outline, face, &mut cover, |p| {
                        let y = (middle - p.y) * unit;
                        let x = (start + p.x) * unit * pen.stretch - y * pen.slant;
                        let (x, y) = (x * cos - y * sin + dx, x * sin + y * cos + dy);
                        point(self.to_pixels(centre.0) + x, self.to_pixels(centre.1) + y)
                    });
                }
            }
            start += advance(symbol);
        }
        cover
    }

    fn rasterise(
        &self,
        outline: &Outline,
        face: &FontVec,
        cover: &mut [f32],
        place: impl Fn(ab_glyph::Point) -> ab_glyph::Point,
    ) {
        // Outlines have y upwards, and their bounds have the top in `min`.
        let mut bounds = Rect { min: point(f32::MAX, f32::MIN), max: point(f32::MIN, f32::MAX) };
        let mut moved = |p| {
            let p = place(p);
            bounds.min = point(bounds.min.x.min(p.x - 1.0), bounds.min.y.max(1.0 - p.y));
            bounds.max = point(bounds.max.x.max(p.x + 1.0), bounds.max.y.min(-1.0 - p.y));
            point(p.x, -p.y)
        };
        let curves = outline.curves.iter().map(|curve| match *curve {
            OutlineCurve::Line(a, b) => OutlineCurve::Line(moved(a), moved(b)),
            OutlineCurve::Quad(a, b, c) => OutlineCurve::Quad(moved(a), moved(b), moved(c)),
            OutlineCurve::Cubic(a, b, c, d) => OutlineCurve::Cubic(moved(a), moved(b), moved(c), moved(d)),
        });
        let curves = curves.collect();
        let unscaled = PxScaleFactor { horizontal: 1.0, vertical: 1.0 };
        let glyph = OutlinedGlyph::new(face.glyph_id('8').with_scale(1.0), Outline { bounds, curves }, unscaled);
        let corner = glyph.px_bounds().min;
        let inside = 0..self.side as i32;
        glyph.draw(|x, y, amount| {
            let (x, y) = (x as i32 + corner.x as i32, y as i32 + corner.y as i32);
            if inside.contains(&x) && inside.contains(&y) {
                let cell = &mut cover[y as usize * self.side + x as usize];
                *cell = cell.max(amount.min(1.0));
            }
        });
    }
}

pub fn length(x: f32, y: f32) -> f32 {
    (x * x + y * y).sqrt()
}

/// The distance from a square with rounded corners, negative inside.
pub fn rounded_square(x: f32, y: f32, centre: Place, half: f32, radius: f32) -> f32 {
    let (x, y) = ((x - centre.0).abs() - half + radius, (y - centre.1).abs() - half + radius);
    length(x.max(0.0), y.max(0.0)) + x.max(y).min(0.0) - radius
}
