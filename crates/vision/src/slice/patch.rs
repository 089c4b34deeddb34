//! One cell as the model sees it. The training samples are cut by this code too.

use board::Diagonal;
use image::RgbImage;

use crate::geometry::{Point, Quad};
use crate::samples::{dot, luma, nearest, quantile};

/// The side of a patch, in samples.
pub const SIDE: usize = 32;

/// Samples this near to the edge may hold grid lines, so they have no say in what is paper and ink.
const MARGIN: usize = 4;

/// A sample averages at most this many pixels in each direction. That many are smooth enough without interpolation.
const MOST_TAPS: usize = 3;

/// Luma and two chroma channels. Chroma counts half, since cameras and JPEG smear it.
type Colour = [f32; 3];

/// How much ink each sample of a cell holds, whatever the colours of the ink and the paper.
pub struct Patch {
    ink: [f32; SIDE * SIDE],
    /// How far the ink is from the paper, in grey levels.
    pub contrast: f32,
}

impl Patch {
    /// Straightens and shrinks the part of the picture inside `quad`.
    pub fn cut(picture: &RgbImage, quad: &Quad) -> Self {
        let colours = resample(picture, quad);
        let paper: Colour = std::array::from_fn(|channel| {
            quantile(&mut inner(&colours).map(|colour| colour[channel]).collect::<Vec<_>>(), 0.5)
        });
        let strays = colours.map(|colour| [0, 1, 2].map(|channel| colour[channel] - paper[channel]));

        let pull = ink_direction(&strays);
        let length = dot(pull, pull).sqrt().max(f32::EPSILON);
        Self::of(strays.map(|stray| dot(stray, pull) / length))
    }

    /// Cuts a patch in shades of grey, which suits small print among lines. `is_dark` says that the ink is lighter than
    /// the paper.
    pub fn cut_grey(picture: &RgbImage, quad: &Quad, is_dark: bool) -> Self {
        let depths = resample(picture, quad).map(|[luma, ..]| if is_dark { luma } else { -luma });
        let paper = quantile(&mut depths.clone(), 0.35);
        let ink = depths.map(|depth| depth - paper);
        Self { contrast: quantile(&mut ink.clone(), 0.985), ink }
    }

    fn of(ink: [f32; SIDE * SIDE]) -> Self {
        Self { contrast: quantile(&mut inner(&ink).collect::<Vec<_>>(), 0.988), ink }
    }

    /// A copy that keeps only its middle, with paper all around. `width` and `height` are the shares that are kept.
    pub(crate) fn only_middle(&self, width: f32, height: f32) -> Self {
        let is_in = |place: usize, share: f32| (2.0 * (place as f32 + 0.5) / SIDE as f32 - 1.0).abs() <= share;
        let keeps = |index: usize| is_in(index % SIDE, width) && is_in(index / SIDE, height);
        Self::of(std::array::from_fn(|index| if keeps(index) { self.ink[index] } else { 0.0 }))
    }

    /// A copy that keeps the left half or the right one, and replaces the other half with its mirror image.
    pub(crate) fn mirrored(&self, keeps_left: bool) -> Self {
        let source = |x: usize| if (x < SIDE / 2) == keeps_left { x } else { SIDE - 1 - x };
        Self { ink: std::array::from_fn(|index| self.ink[index - index % SIDE + source(index % SIDE)]), ..*self }
    }

    /// A copy without a line from corner to corner. Ink stays on it only where a stroke comes in on one side and goes on
    /// on the other.
    pub(crate) fn without_line(&self, diagonal: Diagonal) -> Self {
        let column = |x: usize| if diagonal == (Diagonal::Falling {}) { x } else { SIDE - 1 - x };
        let rubbed = |index: usize| {
            let (x, y) = (column(index % SIDE), index / SIDE);
            let (along, reach) = (x + y, 3 + (x + y + 1) % 2);
            let (near, far) = (along.saturating_sub(reach) / 2, along.midpoint(reach).min(SIDE - 1));
            let beside = self.ink[near * SIDE + column(far)].min(self.ink[far * SIDE + column(near)]);
            if x.abs_diff(y) < 3 { self.ink[index].min(beside) } else { self.ink[index] }
        };
        Self::of(std::array::from_fn(rubbed))
    }

    /// A copy in which the ink is whatever differs from the paper in the opposite direction: light in place of dark.
    pub(crate) fn inverse(&self) -> Self {
        Self::of(self.ink.map(|ink| -ink))
    }

    /// Whether it is of one colour nearly to its edges, as an empty cell of a screenshot is.
    pub(crate) fn is_flat(&self) -> bool {
        self.stays_within(2.0)
    }

    /// Whether the model would see nothing but paper in it, so that we need not ask.
    pub(crate) fn is_bare(&self, full_ink: f32) -> bool {
        self.stays_within(0.12 * full_ink)
    }

    fn stays_within(&self, levels: f32) -> bool {
        self.ink.chunks(SIDE).take(SIDE - 2).skip(2).all(|row| row[2..SIDE - 2].iter().all(|ink| ink.abs() < levels))
    }

    /// The model's input: 0 on paper and 1 on ink. Marks fainter than `full_ink` stay faint, so that
    /// noise and print from the back of the page do not grow into digits.
    pub fn input(&self, full_ink: f32) -> [f32; SIDE * SIDE] {
        let scale = self.contrast.max(full_ink).recip();
        self.ink.map(|ink| (ink * scale).clamp(-1.25, 1.25))
    }
}

/// The samples that stray furthest from the paper decide which way the ink lies.
fn ink_direction(strays: &[Colour; SIDE * SIDE]) -> Colour {
    let (pull, most) = inner(strays).fold(([0.0; 3], 0.0), |(sum, most): (Colour, f32), stray| {
        let weight = dot(stray, stray);
        ([0, 1, 2].map(|channel| sum[channel] + stray[channel] * weight), most + weight * weight.sqrt())
    });
    // Where light and dark cancel out, what is left is the noise in the colour. Ink is more often dark.
    if dot(pull, pull).sqrt() < 0.2 * most { [-1.0, 0.0, 0.0] } else { pull }
}

fn inner<T: Copy>(samples: &[T; SIDE * SIDE]) -> impl Iterator<Item = T> {
    samples.chunks(SIDE).take(SIDE - MARGIN).skip(MARGIN).flat_map(|row| row[MARGIN..SIDE - MARGIN].iter().copied())
}

/// Averages several taps for each sample where the cell is large, or thin strokes would fall between them.
fn resample(picture: &RgbImage, quad: &Quad) -> [Colour; SIDE * SIDE] {
    let longest = quad.across().length().max(quad.down().length());
    let taps = ((longest / SIDE as f32 / 1.6).ceil() as usize).clamp(1, MOST_TAPS);
    let fine = SIDE * taps;
    let share = |tap: usize| (tap as f32 + 0.5) / fine as f32;
    let mut sums = [[0.0; 3]; SIDE * SIDE];
    for y in 0..fine {
        let (left, right) = (quad.at(0.0, share(y)), quad.at(1.0, share(y)));
        for (x, sum) in sums[y / taps * SIDE..][..SIDE].iter_mut().enumerate() {
            for tap in x * taps..(x + 1) * taps {
                let point = left.towards(right, share(tap));
                let colour = if taps == MOST_TAPS { nearest(picture, point) } else { bilinear(picture, point) };
                *sum = [0, 1, 2].map(|channel| sum[channel] + colour[channel]);
            }
        }
    }
    let each = ((taps * taps) as f32).recip();
    sums.map(|[red, green, blue]| {
        let luma = luma([red, green, blue]);
        [luma * each, 0.282 * (blue - luma) * each, 0.357 * (red - luma) * each]
    })
}

/// Interpolates between four pixels. Beyond the edge of the picture, its last pixels are repeated.
fn bilinear(picture: &RgbImage, point: Point) -> [f32; 3] {
    let (width, height) = (picture.width() as usize, picture.height() as usize);
    let (x, y) = ((point.x - 0.5).max(0.0), (point.y - 0.5).max(0.0));
    let (left, top) = ((x as u32 as usize).min(width - 1), (y as u32 as usize).min(height - 1));
    let (right, bottom) = ((left + 1).min(width - 1), (top + 1).min(height - 1));
    let (across, down) = ((x - left as f32).min(1.0), (y - top as f32).min(1.0));
    let pixels = picture.as_raw().as_chunks::<3>().0;
    let [a, b, c, d] = [(left, top), (right, top), (left, bottom), (right, bottom)].map(|(x, y)| pixels[y * width + x]);
    let mix = |from: f32, to: f32, share: f32| from + (to - from) * share;
    [0, 1, 2].map(|i| mix(mix(a[i].into(), b[i].into(), across), mix(c[i].into(), d[i].into(), across), down))
}
