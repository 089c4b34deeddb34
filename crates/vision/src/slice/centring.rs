//! Moves digits that a page sets against the side of their cells into the middle, where the model looks for them.

use std::cmp::Reverse;
use std::ops::Range;

use image::{GenericImage, GenericImageView, Rgb, RgbImage, imageops};
use itertools::{Itertools, iproduct};

use crate::geometry::Rect;
use crate::lattice::Lattice;
use crate::thresholds::fewest_givens;
use board::{CellSet, Side};

/// A pixel that differs from the paper by more than this, in any channel, is ink or a line.
const INKED: u8 = 24;
/// A digit whose middle is further than this from its cell's, in cells, is set against the side.
const ASIDE: f32 = 0.14;
/// In cells. Three rows of notes must fit in a cell, so no note is as tall as this, and no sum of a cage is either.
const TALLER_THAN_NOTES: f32 = 0.36;

/// All the ink on a cell's flat paper. Its ranges are pixels of the picture.
struct Glyph {
    cell: Rect,
    across: Range<u32>,
    down: Range<u32>,
    paper: Rgb<u8>,
    /// Whether it is one mark, with the proportions of a digit.
    has_digit_shape: bool,
}

/// The ink in some cells of a board. There is none unless a program has drawn that board.
pub struct Marks(Vec<Glyph>);

impl Marks {
    pub fn find(picture: &RgbImage, lattice: &Lattice, cells: CellSet) -> Self {
        let cells = cells.iter().filter(|_| lattice.is_level());
        let glyphs = cells.filter_map(|cell| Glyph::find(picture, lattice.cell_bounds(cell)));
        // Ink that runs through the whole cell is a line, such as a diagonal.
        Self(glyphs.filter(|glyph| glyph.height() < 0.88).collect())
    }
}

/// How a board sets its digits.
#[derive(Clone, Copy, Debug)]
pub struct Setting {
    /// In cells.
    digit_height: f32,
    /// Whether most of them stand aside. Only then may a mark there that is as small as a note be a digit.
    is_aside: bool,
}

impl Setting {
    /// The setting of the marks of a whole board. There is none unless enough of them are digits.
    pub fn of(Marks(marks): &Marks, side: Side) -> Option<Self> {
        let fewest = fewest_givens(side);
        let glyphs = marks.iter().filter(|mark| mark.has_digit_shape);
        let tallest = glyphs.sorted_by_key(|glyph| Reverse(glyph.down.len())).take(fewest).collect_vec();
        let typical = tallest.get(fewest / 2).filter(|_| tallest.len() == fewest)?;
        let is_mostly_aside = tallest.iter().filter(|glyph| glyph.is_aside()).count() > fewest * 3 / 4;
        // The sums of a killer stand in the corners too, but many of them have two digits.
        let has_long_numbers = marks.iter().filter(|mark| !mark.has_digit_shape).count() > marks.len() / 5;
        Some(Self { digit_height: typical.height(), is_aside: is_mostly_aside && !has_long_numbers })
    }

    /// A copy of the picture with the digits among these marks in the middle of their cells. There is none if no digit needs moving.
    pub fn centre(self, picture: &RgbImage, Marks(marks): &Marks) -> Option<RgbImage> {
        let mut copy = None;
        for glyph in marks {
            let is_sized_like_a_digit = match glyph.height() / self.digit_height {
                0.7..1.3 => self.is_aside || glyph.height() >= TALLER_THAN_NOTES,
                _ => false,
            };
            if glyph.has_digit_shape && is_sized_like_a_digit && glyph.is_aside() {
                glyph.move_to_middle(picture, copy.get_or_insert_with(|| picture.clone()));
            }
        }
        copy
    }
}

impl Glyph {
    fn find(picture: &RgbImage, cell: Rect) -> Option<Self> {
        let range =
            |start: f32, length: f32, end: u32| start.round() as u32..((start + length).round() as u32).min(end);
        let (across, down) =
            (range(cell.left, cell.width, picture.width()), range(cell.top, cell.height, picture.height()));
        let samples = iproduct!(across.clone().step_by(4), down.clone().step_by(4)).map(|(x, y)| picture[(x, y)]);
        let (paper, count) = samples.counts().into_iter().max_by_key(|&(Rgb(colour), count)| (count, colour))?;
        // Only a program paints this much of a cell in one colour.
        if 16 * count < across.len() * down.len() / 3 {
            return None;
        }
        let is_inked = |x, y| picture[(x, y)].0.into_iter().zip(paper.0).any(|(a, b)| a.abs_diff(b) > INKED);
        // A line has ink along more than three quarters of its length, and most places show soon that they have less.
        let is_line = |length: &Range<u32>, is_inked: &dyn Fn(u32) -> bool| {
            length.clone().filter(|&at| !is_inked(at)).nth(length.len().div_ceil(4).saturating_sub(1)).is_none()
        };
        let (across, down) = (
            within_lines(&across, picture.width(), |x| is_line(&down, &|y| is_inked(x, y))),
            within_lines(&down, picture.height(), |y| is_line(&across, &|x| is_inked(x, y))),
        );
        // Where the soft edges of two lines cross, they add up to a speck of ink.
        let is_at_end = |at: u32, side: &Range<u32>| (at - side.start).min(side.end - 1 - at) <= side.len() as u32 / 40;
        let is_mark = |x, y| is_inked(x, y) && !(is_at_end(x, &across) && is_at_end(y, &down));
        let rows = down.clone().filter(|&y| across.clone().any(|x| is_mark(x, y))).collect_vec();
        let columns = across.clone().filter(|&x| rows.iter().any(|&y| is_mark(x, y))).collect_vec();
        let span = |places: &[u32]| Some(*places.first()?..places.last()? + 1);
        let (across, down) = (span(&columns)?, span(&rows)?);
        let is_unbroken = across.len() == columns.len() && down.len() == rows.len();
        // A text caret is narrower than any digit.
        let has_digit_shape = is_unbroken && (0.2..1.1).contains(&(across.len() as f32 / down.len() as f32));
        Some(Self { cell, across, down, paper, has_digit_shape })
    }

    /// In cells.
    fn height(&self) -> f32 {
        self.down.len() as f32 / self.cell.height
    }

    /// How far the middle of the cell lies to its right and below it, in pixels.
    fn way_to_middle(&self) -> (f32, f32) {
        let Rect { left, top, width, height } = self.cell;
        let middle = |range: &Range<u32>| (range.start + range.end) as f32 / 2.0;
        (left + width / 2.0 - middle(&self.across), top + height / 2.0 - middle(&self.down))
    }

    fn is_aside(&self) -> bool {
        let (right, down) = self.way_to_middle();
        right.abs() > ASIDE * self.cell.width || down.abs() > ASIDE * self.cell.height
    }

    fn move_to_middle(&self, picture: &RgbImage, target: &mut RgbImage) {
        let (left, top, width, height) = (self.across.start, self.down.start, self.across.len(), self.down.len());
        let (ink, (right, down)) = (picture.view(left, top, width as u32, height as u32), self.way_to_middle());
        let _ = target.copy_from(&RgbImage::from_pixel(ink.width(), ink.height(), self.paper), left, top);
        imageops::replace(target, &*ink, (left as f32 + right).round() as i64, (top as f32 + down).round() as i64);
    }
}

/// The part of a cell's side that lies inside the lines near its ends. A text field may add a frame of its own there.
/// A column of digits draws the lattice towards itself, so a line may also lie a little beyond the side, up to `limit`.
fn within_lines(side: &Range<u32>, limit: u32, is_line: impl Fn(u32) -> bool) -> Range<u32> {
    let (inwards, outwards) = (side.len() as u32 / 6, side.len() as u32 / 10);
    let first = (side.start.saturating_sub(outwards)..side.start + inwards).rfind(|&at| is_line(at));
    let last = (side.end - inwards..limit.min(side.end + outwards)).find(|&at| is_line(at));
    first.map_or(side.start, |line| line + 1)..last.unwrap_or(side.end)
}
