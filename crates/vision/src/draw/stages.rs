//! A picture of each stage, for finding out where a reading went wrong.

use image::{DynamicImage, GrayImage, Luma, RgbImage};

use super::annotate::{annotate, draw_lattice};
use crate::lattice::Lattice;
use crate::locate::{Pyramid, locate};
use crate::reading::Reading;
use crate::slice::patch::SIDE;
use crate::slice::slices::Slices;

/// The stages that the picture got through, in order, each with a name: `grey` (what the search sees),
/// `candidates` (every place that might hold a board), `grid` (the one chosen), `cells` (what the model sees)
/// and `reading`.
pub fn stages(picture: &RgbImage, reading: Option<&Reading>) -> Vec<(&'static str, RgbImage)> {
    let with_lattices = |lattices: &[Lattice]| {
        let mut picture = picture.clone();
        lattices.iter().for_each(|lattice| draw_lattice(&mut picture, lattice));
        picture
    };
    let mut stages = Vec::new();
    let plane = Pyramid::of(picture).and_then(|pyramid| pyramid.0.into_iter().next());
    if let Some(grey) = plane.and_then(|plane| GrayImage::from_raw(plane.width as u32, plane.height as u32, plane.grey))
    {
        stages.push(("grey", DynamicImage::from(grey).into_rgb8()));
    }
    let candidates = locate(picture);
    stages.push(("candidates", with_lattices(&candidates)));
    if let Some(lattice) = reading.map(Reading::lattice).or(candidates.first()) {
        stages.push(("grid", with_lattices(std::slice::from_ref(lattice))));
        stages.push(("cells", model_inputs(&Slices::cut(picture, lattice))));
    }
    stages.extend(reading.map(|reading| ("reading", annotate(picture, reading))));
    stages
}

fn model_inputs(slices: &Slices) -> RgbImage {
    const PITCH: usize = SIDE + 2;
    let inputs: Vec<_> = slices.patches.iter().map(|patch| patch.input(slices.full_ink)).collect();
    let side = slices.side.get();
    let sheet = GrayImage::from_fn((side * PITCH) as u32, (side * PITCH) as u32, |x, y| {
        let (x, y) = (x as usize, y as usize);
        let is_gap = (x % PITCH).max(y % PITCH) >= SIDE;
        let ink = if is_gap { -1.0 } else { inputs[y / PITCH * side + x / PITCH][y % PITCH * SIDE + x % PITCH] };
        Luma([(200.0 - 190.0 * ink) as u8])
    });
    DynamicImage::from(sheet).into_rgb8()
}
