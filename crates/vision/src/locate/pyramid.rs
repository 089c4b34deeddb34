//! The picture in grey, at halving sizes.

use image::RgbImage;

use crate::geometry::Point;

/// The search gains nothing from more pixels than this.
const MOST_PIXELS: usize = 2_300_000;

/// In pixels. A plane with a shorter side is too small to hold a board, or even one of its cells in full detail.
const SMALLEST_SIDE: usize = 48;

pub struct Plane {
    pub width: usize,
    pub height: usize,
    pub grey: Vec<u8>,
    /// How many pixels of the picture one pixel of this plane spans.
    pub scale: f32,
}

/// The picture at several sizes, the largest first.
pub struct Pyramid(pub Vec<Plane>);

impl Pyramid {
    /// Returns `None` if the picture is too small to hold a board.
    pub fn of(picture: &RgbImage) -> Option<Self> {
        let (width, height) = (picture.width() as usize, picture.height() as usize);
        let luma = |&[red, green, blue]: &[u8; 3]| {
            ((77 * u16::from(red) + 150 * u16::from(green) + 29 * u16::from(blue) + 128) >> 8) as u8
        };
        let grey = picture.as_raw().as_chunks().0.iter().take(width * height).map(luma).collect();
        let full = Plane { width, height, grey, scale: 1.0 };
        let factor = (1..).find(|factor| width * height <= MOST_PIXELS * factor * factor)?;
        let first = if factor == 1 && width.min(height) >= SMALLEST_SIDE { full } else { full.shrunk(factor)? };
        Some(Self(std::iter::successors(Some(first), |plane| plane.shrunk(2)).collect()))
    }

    /// The finest plane on which a length of the picture is at most so many pixels.
    pub fn plane_for(&self, length: f32, pixels: f32) -> &Plane {
        let coarsest = &self.0[self.0.len() - 1];
        self.0.iter().find(|plane| length <= pixels * plane.scale).unwrap_or(coarsest)
    }

    pub fn shows(&self, point: Point) -> bool {
        let Plane { width, height, scale, .. } = self.0[0];
        (0.0..width as f32 * scale).contains(&point.x) && (0.0..height as f32 * scale).contains(&point.y)
    }
}

impl Plane {
    /// The grey level after each of equal steps, in this plane's own coordinates. Past the edge the last pixels go
    /// on. Much of the search is spent here, and integers are three times as fast as floats.
    #[inline(always)]
    pub fn walk(&self, from: Point, step: Point) -> impl FnMut() -> f32 {
        const ONE: i64 = 1 << 12;
        let fixed = |value: f32| i64::from((value * ONE as f32) as i32);
        let (mut at, step) = ([from.x - 0.5, from.y - 0.5].map(fixed), [step.x, step.y].map(fixed));
        let last = [self.width, self.height].map(|length| (length as i64 - 1) * ONE - 1);
        move || {
            let (x, y) = (at[0].max(0).min(last[0]), at[1].max(0).min(last[1]));
            at = [at[0] + step[0], at[1] + step[1]];
            let block = &self.grey[(y / ONE) as usize * self.width + (x / ONE) as usize..][..self.width + 2];
            let mix = |from: i64, to: i64, place: i64| from * ONE + (to - from) * (place % ONE);
            let row = |start: usize| mix(block[start].into(), block[start + 1].into(), x);
            mix(row(0), row(self.width), y) as f32 * (1.0 / (ONE * ONE) as f32)
        }
    }

    pub fn rows(&self) -> impl Iterator<Item = &[u8]> {
        self.grey.chunks_exact(self.width)
    }

    /// Averages squares of pixels.
    fn shrunk(&self, factor: usize) -> Option<Self> {
        let (width, height) = (self.width / factor, self.height / factor);
        if width.min(height) < SMALLEST_SIDE {
            return None;
        }
        let each = ((factor * factor) as f32).recip();
        let mut grey = Vec::with_capacity(width * height);
        let mut sums = vec![0_u16; self.width];
        for band in self.grey.chunks_exact(self.width * factor) {
            sums.fill(0);
            for row in band.chunks_exact(self.width) {
                sums.iter_mut().zip(row).for_each(|(sum, &value)| *sum += u16::from(value));
            }
            let mean = |sums: &[u16]| (sums.iter().map(|&sum| u32::from(sum)).sum::<u32>() as f32 * each + 0.5) as u8;
            grey.extend(sums.chunks_exact(factor).map(mean));
        }
        Some(Self { width, height, grey, scale: self.scale * factor as f32 })
    }
}
