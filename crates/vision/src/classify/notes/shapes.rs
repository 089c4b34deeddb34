//! Notes that are known by their shapes alone: those of a killer, and those that an app lines up in a corner or the
//! middle.

use image::{GrayImage, Luma};
use imageproc::region_labelling::{Connectivity, connected_components};
use itertools::Itertools;

use crate::classify::classifier::Classifier;
use crate::classify::odds::{Class, Odds};
use crate::geometry::{Point, Quad, Rect};
use crate::samples::quantile;
use crate::slice::ink::Pixels;
use crate::slice::patch::Patch;
use board::{Digit, DigitSet, NINE};

/// In cells. A piece of ink that is lower than this is a speck, or a dash of a line.
pub const LOWEST_NOTE: f32 = 0.085;

/// In pixels. A lower note has too few of them to be told from another.
const LOWEST_LEGIBLE: f32 = 5.5;

const SURE_OF_PENCIL_MARK: f32 = 0.95;

/// The notes of a classic cell. If one of them cannot be read we return none, because the rest would pass for all of
/// them.
pub fn notes(classifier: Classifier, quad: &Quad) -> Option<DigitSet> {
    // Notes that touch at their faint edges come apart where only the deeper ink counts.
    [0.25, 0.5].into_iter().find_map(|least_depth| {
        let is_line = |shape: &Rect| shape.width.max(shape.height) > 0.85;
        let shapes = pieces(classifier, quad, 0.92, least_depth).into_iter();
        let marks = shapes.filter(|shape| shape.height > LOWEST_NOTE && !is_line(shape)).collect_vec();
        // A sliver of a line or a highlight at the side of the cell would pass for a 1.
        let is_sliver = |shape: &Rect| shape.width < 0.05 && !(0.09..0.87).contains(&shape.left);
        let notes: DigitSet = marks.iter().map(|shape| note(classifier, quad, shape)).collect::<Option<_>>()?;
        (!marks.is_empty() && notes.len() == marks.len() && !marks.iter().any(is_sliver)).then_some(notes)
    })
}

/// The pencil marks of a cell, if each stands alone and is plainly a digit. Handwriting has no layout to check them by, so
/// the model must be far surer than of printed notes, and no stray stroke may be left over.
pub fn handwritten(classifier: Classifier, quad: &Quad) -> Option<DigitSet> {
    let is_line = |shape: &Rect| shape.width.max(shape.height) > 0.85;
    let is_speck = |shape: &Rect| shape.width.max(shape.height) < 0.05;
    let marks = pieces(classifier, quad, 0.9, 0.3).into_iter().filter(|shape| !is_line(shape) && !is_speck(shape));
    let read = |shape: Rect| {
        let is_legible =
            shape.height * quad.down().length() >= 2.0 * LOWEST_LEGIBLE && shape.width < 1.1 * shape.height;
        let looks = is_legible.then(|| [0.47, 0.55, 0.65].map(|share| magnified(classifier, quad, &shape, share)))?;
        let (digit, odds) = Odds::mean(&looks).readings()[0];
        digit.filter(|_| odds >= SURE_OF_PENCIL_MARK)
    };
    let digits: Vec<_> = marks.map(read).collect::<Option<_>>()?;
    (!digits.is_empty() && digits.iter().all_unique()).then(|| digits.into_iter().collect())
}

/// The bounds of each piece of ink, in cells. `span` is the share of the cell's side that is searched, and
/// `least_depth` is a share of the deepest ink.
pub fn pieces(classifier: Classifier, quad: &Quad, span: f32, least_depth: f32) -> Vec<Rect> {
    let pixels = Pixels::of(classifier.picture, quad, span, 100);
    let (side, depths) = (pixels.side, pixels.depths());
    let threshold = (least_depth * quantile(&mut depths.clone(), 0.995)).max(24.0);
    let ink = GrayImage::from_fn(side as u32, side as u32, |x, y| {
        Luma([u8::from(depths[y as usize * side + x as usize] > threshold)])
    });
    let labels = connected_components(&ink, Connectivity::Eight, Luma([0]));
    let inked = labels.enumerate_pixels().filter(|(_, _, label)| label[0] != 0);
    let bounds = |points: Vec<[u32; 2]>| {
        let [(left, right), (top, bottom)] = [0, 1].map(|axis| {
            let (first, last) =
                points.iter().map(|point| point[axis] as usize).minmax().into_option().unwrap_or_default();
            (pixels.place(first), pixels.place(last + 1))
        });
        Rect { left, top, width: right - left, height: bottom - top }
    };
    // The pieces are sorted because a hash map's order would make the reading differ from one run to the next.
    let pieces = inked.map(|(x, y, label)| (label[0], [x, y])).into_group_map().into_iter();
    pieces.sorted_by_key(|&(label, _)| label).map(|(_, points)| bounds(points)).collect()
}

/// The digit that one small piece of ink shows.
pub fn note(classifier: Classifier, quad: &Quad, shape: &Rect) -> Option<Digit> {
    if shape.width > 1.3 * shape.height || shape.height * quad.down().length() < LOWEST_LEGIBLE {
        return None;
    }
    let look = |share| magnified(classifier, quad, shape, share);
    let digit = |odds: Odds, needed: f32| NINE.digits().iter().find(|&digit| odds.of(Class::Digit(digit)) > needed);
    let first = look(0.55);
    digit(first, 0.9).or_else(|| digit(Odds::mean(&[first, look(0.47), look(0.65)]), 0.6))
}

/// The model's odds for one piece of ink, when that fills this share of the height that the model sees.
pub fn magnified(classifier: Classifier, quad: &Quad, shape: &Rect, share: f32) -> Odds {
    let centre = Point::new(shape.left + shape.width / 2.0 - 0.007, shape.top + shape.height / 2.0 - 0.007);
    let size = shape.height / share;
    // The notes beside it would make it look like several.
    let alone = Patch::cut(classifier.picture, &quad.part(centre, size))
        .only_middle((shape.width + 0.05) / size, (shape.height + 0.05) / size);
    classifier.patch_odds(&alone, 12.0)
}
