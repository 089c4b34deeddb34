//! Real people's digits, from the MNIST files. They are thinned to the path of the pen, so that any pen can redraw them.

use anyhow::{Context, Result};
use image::GrayImage;
use image::imageops::{FilterType, resize};
use rayon::prelude::*;

use crate::dice::Dice;
use crate::handwriting::Stroke;

const SIDE: usize = 28;
/// The side of the enlarged picture that is thinned.
const FINE: usize = 3 * SIDE;

/// The paths of each digit, from 0 to 9.
pub struct Mnist([Vec<Stroke>; 10]);

impl Mnist {
    /// `stem` is the path of a pair of files, up to `-images` and `-labels`.
    pub fn load(stem: &str) -> Result<Self> {
        let read = |end: &str| std::fs::read(format!("{stem}-{end}")).with_context(|| format!("reading {stem}-{end}"));
        let (images, labels) = (read("images-idx3-ubyte")?, read("labels-idx1-ubyte")?);
        let paths: Vec<_> = images[16..].par_chunks(SIDE * SIDE).map(path).collect();
        let mut digits: [Vec<Stroke>; 10] = Default::default();
        for (path, &label) in paths.into_iter().zip(&labels[8..]) {
            digits[usize::from(label)].extend(path);
        }
        Ok(Self(digits))
    }

    /// A digit that is about 1 high, around 0.
    pub fn strokes(&self, digit: u8, dice: &mut Dice) -> Vec<Stroke> {
        let paths = &self.0[usize::from(digit)];
        vec![paths[dice.below(paths.len())].clone()]
    }
}

/// Returns `None` if the pen was so broad that loops have filled in.
fn path(pixels: &[u8]) -> Option<Stroke> {
    let small = GrayImage::from_raw(SIDE as u32, SIDE as u32, pixels.to_vec())?;
    let fine = resize(&small, FINE as u32, FINE as u32, FilterType::CatmullRom);
    let mut ink: Vec<bool> = fine.iter().map(|&value| value > 120).collect();
    let area = ink.iter().filter(|&&is_ink| is_ink).count();
    let left = thin(&mut ink);
    let points: Vec<_> = left.iter().map(|at| ((at % FINE) as f32, (at / FINE) as f32)).collect();
    let span = |part: fn(&(f32, f32)) -> f32| {
        points.iter().map(part).fold((f32::MAX, f32::MIN), |(low, high), value| (low.min(value), high.max(value)))
    };
    let ((left, right), (top, bottom)) = (span(|point| point.0), span(|point| point.1));
    let size = (bottom - top).max(0.9 * (right - left));
    let centred = |&(x, y): &(f32, f32)| ((x - left.midpoint(right)) / size, (y - top.midpoint(bottom)) / size);
    (area < 11 * points.len() && size > 30.0).then(|| points.iter().map(centred).collect())
}

/// Peels the ink until it is one pixel wide (Zhang and Suen's method), and returns what is left.
fn thin(ink: &mut [bool]) -> Vec<usize> {
    let is_inside = |at: usize| [at % FINE, at / FINE].iter().all(|place| (1..FINE - 1).contains(place));
    let mut left: Vec<_> = (0..ink.len()).filter(|&at| ink[at] && is_inside(at)).collect();
    loop {
        let before = left.len();
        for from in [0, 4] {
            let can_go = |&at: &usize| {
                let (up, down) = (at - FINE, at + FINE);
                let mut ring = [up, up + 1, at + 1, down + 1, down, down - 1, at - 1, up - 1].map(|at| ink[at]);
                ring.rotate_left(from);
                let (neighbours, arcs) =
                    (ring.iter().filter(|&&is_ink| is_ink).count(), (0..8).filter(|&i| !ring[i] && ring[(i + 1) % 8]));
                (3..=6).contains(&neighbours) && arcs.count() == 1 && !(ring[2] && ring[4] && (ring[0] || ring[6]))
            };
            let peeled: Vec<_>;
            (peeled, left) = left.into_iter().partition(can_go);
            peeled.into_iter().for_each(|at| ink[at] = false);
        }
        if left.len() == before {
            return left;
        }
    }
}
