//! A killer's cells: what stands within the lines of their cages, and beside their sums.

use itertools::Itertools;
use rayon::prelude::*;

use super::cells::{CellReading, Cells};
use super::classifier::Classifier;
use super::notes::shapes::{LOWEST_NOTE, magnified, note, pieces};
use super::odds::{Class, Odds};
use crate::geometry::{Point, Quad, Rect};
use crate::lattice::Lattice;
use crate::slice::patch::Patch;
use board::DigitSet;

/// The share of a cell's side that lies within the lines.
pub const WITHIN: f32 = 0.76;
/// In cells. No note is as high as this.
const TALLEST_NOTE: f32 = 0.28;
/// In cells. No app draws its digits lower than this.
const LOWEST_DIGIT: f32 = 0.18;
/// In pixels. In a cell with a shorter side, notes run into each other and into the cage's lines.
const SMALLEST_CELL: f32 = 40.0;

/// How a killer is drawn. A cell is read against it.
#[derive(Clone, Copy, Debug)]
pub struct KillerStyle {
    /// Whether the ink is lighter than the paper.
    pub is_dark: bool,
    /// The contrast from which a mark counts as fully inked.
    full_ink: f32,
    /// In cells. A mark that is higher than this is a digit.
    tallest_note: f32,
}

/// What stands in a cell, before it is read.
struct Contents {
    /// The likeliest sum or 0, with its odds.
    sum: (u8, f32),
    /// The pieces of ink that are neither the sum nor a part of a line.
    shapes: Vec<Rect>,
    /// Whether lower pieces lie well inside the cell, which may be all that is left of a thin note.
    has_fragments: bool,
}

pub fn read_all(classifier: Classifier, lattice: &Lattice, full_ink: f32, is_dark: bool) -> (Cells, KillerStyle) {
    let quads = lattice.quads();
    let contents: Vec<_> = quads.par_iter().map(|quad| Contents::of(classifier, quad, is_dark)).collect();
    let style = KillerStyle { is_dark, full_ink, tallest_note: tallest_note(&contents) };
    let cells = quads.par_iter().zip(&contents).map(|(quad, contents)| contents.read(classifier, quad, style));
    (Cells { side: lattice.side(), all: cells.collect() }, style)
}

pub fn read_one(classifier: Classifier, quad: &Quad, style: KillerStyle) -> CellReading {
    Contents::of(classifier, quad, style.is_dark).read(classifier, quad, style)
}

/// Digits have no fixed size. They are the tallest marks of a board, and each stands alone in the middle of its cell.
fn tallest_note(contents: &[Contents]) -> f32 {
    let tallest = |heights: &mut dyn Iterator<Item = f32>| heights.fold(0.0, f32::max);
    let of_digits = tallest(&mut contents.iter().filter_map(Contents::lone_mark).map(|shape| shape.height));
    let others = contents.iter().filter(|cell| cell.lone_mark().is_none()).flat_map(|cell| &cell.shapes);
    let as_tall = others.filter(|shape| (0.8 * of_digits..TALLEST_NOTE).contains(&shape.height)).count();
    let lone = contents.iter().filter_map(Contents::lone_mark).count();
    if of_digits >= LOWEST_DIGIT && 4 * as_tall < lone { (0.8 * of_digits).min(TALLEST_NOTE) } else { TALLEST_NOTE }
}

impl Contents {
    fn of(classifier: Classifier, quad: &Quad, is_dark: bool) -> Self {
        let (sum, confidence) = classifier.sum_odds(quad, is_dark).best();
        // A note 1 in the corner passes for a sum, but stands further in.
        let is_sum = |shape: &Rect| {
            let is_in_corner = shape.top < 0.19 && shape.left < if sum == 1 { 0.13 } else { 0.4 };
            sum > 0 && is_in_corner && shape.height < TALLEST_NOTE
        };
        // A dash of the cage's line is as high as a note.
        let is_clear_of_lines = |shape: &Rect| (0.16..0.85).contains(&(shape.left + shape.width / 2.0));
        let mut shapes = pieces(classifier, quad, 0.84, 0.25);
        let is_fragment = |shape: &Rect| {
            let is_inside = [shape.left, shape.top, shape.left + shape.width, shape.top + shape.height]
                .map(|at| (0.18..0.84).contains(&at));
            shape.height < LOWEST_NOTE
                && shape.width.max(shape.height) > 0.04
                && is_inside == [true; 4]
                && (sum == 0 || shape.top > 0.3)
        };
        let has_fragments = shapes.iter().any(is_fragment);
        shapes.retain(|shape| shape.height >= LOWEST_NOTE && !is_sum(shape) && is_clear_of_lines(shape));
        Self { sum: (sum, confidence), shapes, has_fragments }
    }

    fn lone_mark(&self) -> Option<&Rect> {
        let is_central = |shape: &&Rect| {
            (shape.left + shape.width / 2.0 - 0.5).abs() < 0.1 && (shape.top + shape.height / 2.0 - 0.52).abs() < 0.12
        };
        self.shapes.iter().exactly_one().ok().filter(is_central)
    }

    fn read(&self, classifier: Classifier, quad: &Quad, style: KillerStyle) -> CellReading {
        let (within, full_ink) = (quad.part(Point::new(0.5, 0.52), WITHIN), style.full_ink);
        let mut cell = classifier.first_look(&within, &Patch::cut(classifier.picture, &within), full_ink);
        cell.sum = (self.sum.1 >= classifier.thresholds.sure).then_some(self.sum.0);
        cell.height *= WITHIN;

        let is_small_digit = |shape: &&Rect| style.tallest_note < TALLEST_NOTE && shape.height > style.tallest_note;
        if let Some(shape) = self.lone_mark().filter(is_small_digit) {
            cell.believe(Odds::mean(&[0.47, 0.55].map(|share| magnified(classifier, quad, shape, share))));
        } else if self.shapes.iter().any(is_large_digit)
            || cell.odds.of_any_digit() > 0.5 && cell.height > 1.5 * TALLEST_NOTE
        {
            if cell.confidence < classifier.thresholds.certain {
                let look = |(y, size)| classifier.odds(&quad.part(Point::new(0.5, y), size), full_ink);
                cell.believe(Odds::mean(&[cell.odds, look((0.5, 1.0)), look((0.55, 0.85)), look((0.55, 0.7))]));
            }
            // Notes that have run together are as high as a digit.
            cell.has_unclear_notes = cell.shows_notes();
        } else if cell.odds.of(Class::Foreign) < 0.75 || classifier.odds(quad, full_ink).of(Class::Foreign) < 0.5 {
            self.read_notes(classifier, quad, &mut cell);
        } else {
            cell.has_unclear_notes = true;
        }
        cell
    }

    /// Apps move a killer's notes about to clear the sum, so each is known by its shape alone.
    fn read_notes(&self, classifier: Classifier, quad: &Quad, cell: &mut CellReading) {
        let is_line = |shape: &&Rect| shape.width.max(shape.height) > 0.7 || shape.top + shape.height > 0.92;
        let is_note_sized = |shape: &&Rect| shape.height < TALLEST_NOTE && shape.width < 1.3 * shape.height;
        let marks = self.shapes.iter().filter(is_note_sized).collect_vec();
        let has_blots =
            self.has_fragments || self.shapes.iter().any(|shape| !is_note_sized(&shape) && !is_line(&shape));
        // The sum looks like notes to the model, so its opinion counts only in the other cells.
        let is_disputed =
            self.sum.0 == 0 && cell.odds.of(if marks.is_empty() { Class::Notes } else { Class::Empty }) > 0.9;
        // If one note cannot be read we report none, because the rest would pass for all of them.
        let notes = marks.iter().map(|shape| note(classifier, quad, shape)).collect::<Option<DigitSet>>();
        let is_too_small = !marks.is_empty() && quad.down().length() < SMALLEST_CELL;

        cell.believe(cell.odds.certainly(if marks.is_empty() { Class::Empty } else { Class::Notes }));
        cell.notes = notes.unwrap_or_default();
        cell.has_unclear_notes = cell.notes.len() != marks.len() || has_blots || is_disputed || is_too_small;
    }
}

/// An app may put a note on a disc, which is as wide as it is high.
fn is_large_digit(shape: &Rect) -> bool {
    let is_disc = shape.height < 1.5 * TALLEST_NOTE && shape.width > 0.85 * shape.height;
    shape.height > TALLEST_NOTE && shape.top + shape.height > 0.6 && (0.2..0.55).contains(&shape.left) && !is_disc
}
