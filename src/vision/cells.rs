//! What each cell shows, before the rules have a say.

use image::{Rgb, RgbImage};
use rayon::prelude::*;

use super::geometry::{Point, Quad};
use super::ink::Ink;
use super::lattice::Lattice;
use super::model::{Class, Odds, classify};
use super::notes::{Layout, marks};
use super::patch::{Patch, quantile};
use crate::board::{Cell, Digit, DigitSet};

/// The confidence from which a cell counts as clearly read. The model card has the error rates behind it.
pub const SURE: f32 = 0.9;

/// Below this confidence a cell gets a second look.
pub const CERTAIN: f32 = 0.99;

/// These stand in for the contrast and the height of a board's digits when one cell is read alone.
const USUAL_FULL_INK: f32 = 40.0;
const USUAL_HEIGHT: f32 = 0.38;

/// Ink that spans more of a cell than this is no digit alone: the rim of a tile has been measured with it.
const TALLEST: f32 = 0.75;

/// What one cell shows.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct CellReading {
    /// The large digit, if there is one.
    pub digit: Option<Digit>,
    /// How likely `digit` is right, from 0 to 1. It is low where something else than a digit or notes shows.
    pub confidence: f32,
    /// The pencil notes.
    pub notes: DigitSet,
    /// The colour of the digit or the notes.
    pub ink: Rgb<u8>,
    /// The colour behind them.
    pub paper: Rgb<u8>,
    pub(super) odds: Odds,
    /// The height and the middle of the ink, in cells.
    height: f32,
    centre: Point,
}

impl CellReading {
    /// Whether the cell is clearly read.
    pub fn is_sure(&self) -> bool {
        self.confidence >= SURE
    }

    /// Whether it holds a red digit, which is how most apps mark a mistake.
    pub fn is_red(&self) -> bool {
        let [red, green, blue] = self.ink.0.map(i32::from);
        let excess = red - green.max(blue);
        self.digit.is_some() && excess > 45 && green - blue < excess
    }

    fn new(picture: &RgbImage, quad: &Quad, odds: Odds) -> Self {
        let (digit, confidence) = odds.readings()[0];
        let Ink { paper, colour, height, centre } = Ink::measure(picture, quad);
        Self { digit, confidence, notes: DigitSet::EMPTY, ink: colour, paper, odds, height, centre }
    }

    /// Averages in four slightly different cuts where the first look left doubt. What is as tall as the board's
    /// digits is moved nearer to the middle for them, and magnified if those are small.
    fn look_again(&mut self, picture: &RgbImage, quad: &Quad, full_ink: f32, digit_height: f32) {
        if self.confidence >= CERTAIN {
            return;
        }
        let is_digit_like = self.digit.is_some() && (0.85 * digit_height..TALLEST).contains(&self.height);
        let within = |place: f32| place - (place - 0.5).clamp(-0.05, 0.05);
        let centre = Point::new(within(self.centre.x), within(self.centre.y));
        let quad = if is_digit_like { quad.part(centre, (digit_height / 0.36).clamp(0.6, 1.0)) } else { *quad };
        let cuts = [(0.47, 0.47, 0.95), (0.53, 0.53, 0.95), (0.52, 0.48, 0.86), (0.48, 0.52, 0.86)];
        let look = |(x, y, size)| classify(&Patch::cut(picture, &quad.part(Point::new(x, y), size)), full_ink);
        self.odds = Odds::mean(&[&[self.odds][..], &cuts.map(look)].concat());
        (self.digit, self.confidence) = self.odds.readings()[0];
    }

    fn shows_notes(&self) -> bool {
        self.digit.is_none() && self.odds.of(Class::Empty) < 0.5 && self.odds.of(Class::Foreign) < 0.5
    }
}

/// A board's 81 patches, and the contrast of its ink.
pub struct Slices {
    pub patches: Vec<Patch>,
    pub full_ink: f32,
}

impl Slices {
    pub fn cut(picture: &RgbImage, lattice: &Lattice) -> Self {
        let patches: Vec<_> = lattice.quads().par_iter().map(|quad| Patch::cut(picture, quad)).collect();
        // Every puzzle has 17 digits, so the twelfth boldest cell holds one.
        let typical = quantile(&mut patches.iter().map(|patch| patch.contrast).collect::<Vec<_>>(), 0.86);
        Self { patches, full_ink: (0.5 * typical).max(8.0) }
    }

    /// The twelve cells with the most ink, which are enough to tell whether this is a board, and which way up.
    pub fn boldest(&self) -> Vec<Cell> {
        let mut cells: Vec<_> = Cell::all().collect();
        cells.sort_by(|a, b| self.patches[b.index()].contrast.total_cmp(&self.patches[a.index()].contrast));
        cells.truncate(12);
        cells
    }
}

/// Reads one cell alone. The lattice may reach beyond the picture, so a crop of that cell is enough.
pub fn read_cell(picture: &RgbImage, lattice: &Lattice, cell: Cell) -> CellReading {
    if picture.is_empty() {
        let blank = read_cell(&RgbImage::new(1, 1), lattice, cell);
        return CellReading { confidence: 0.0, ..blank };
    }
    let quad = lattice.quad(cell);
    let odds = classify(&Patch::cut(picture, &quad), USUAL_FULL_INK);
    let mut reading = [CellReading::new(picture, &quad, odds)];
    reading[0].look_again(picture, &quad, USUAL_FULL_INK, USUAL_HEIGHT);
    read_notes(picture, &[quad], &mut reading);
    reading[0]
}

/// Reads all 81 cells, in reading order.
pub fn read_cells(picture: &RgbImage, lattice: &Lattice, slices: &Slices) -> Vec<CellReading> {
    let quads = lattice.quads();
    let first_look = |(quad, patch)| CellReading::new(picture, quad, classify(patch, slices.full_ink));
    let mut cells: Vec<_> = quads.par_iter().zip(&slices.patches).map(first_look).collect();
    let digits = cells.iter().filter(|cell| cell.digit.is_some());
    let mut heights: Vec<_> = digits.map(|cell| cell.height).filter(|&height| height < TALLEST).collect();
    let digit_height = quantile(&mut heights, 0.6);
    // Second looks would be wasted on what is plainly no board.
    if cells.iter().filter(|cell| cell.odds.best() == Class::Foreign).count() < 12 {
        (cells.par_iter_mut().zip(&quads))
            .for_each(|(cell, quad)| cell.look_again(picture, quad, slices.full_ink, digit_height));
    }
    demote_small_digits(&mut cells, digit_height);
    read_notes(picture, &quads, &mut cells);
    cells
}

/// A lone note in the middle of a cell differs from a digit only by its size, which the other digits tell.
fn demote_small_digits(cells: &mut [CellReading], digit_height: f32) {
    let tallest_note = (0.66 * digit_height).min(0.36);
    for cell in cells.iter_mut().filter(|cell| cell.height < tallest_note) {
        if cell.digit.is_some() || cell.shows_notes() {
            // To overrule the model is never certain.
            let most = if cell.digit.take().is_some() { SURE.midpoint(CERTAIN) } else { 1.0 };
            cell.confidence = (1.0 - cell.odds.of(Class::Foreign)).min(most);
        }
    }
}

fn read_notes(picture: &RgbImage, quads: &[Quad], cells: &mut [CellReading]) {
    let noted = cells.iter_mut().zip(quads).filter(|(cell, _)| cell.shows_notes());
    let noted: Vec<_> = noted.map(|(cell, quad)| (cell, marks(picture, quad))).collect();
    let layout = Layout::of(picture, noted.iter().flat_map(|(_, marks)| marks).take(40));
    for (cell, marks) in noted {
        cell.notes = layout.notes(picture, &marks);
    }
}
