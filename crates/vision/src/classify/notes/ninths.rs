//! Notes that are known by their places in the cell.

use std::array;

use itertools::{Either, Itertools, iproduct};

use crate::classify::classifier::Classifier;
use crate::classify::odds::{Class, Odds};
use crate::geometry::{Point, Quad};
use crate::samples::quantile;
use crate::slice::ink::Pixels;
use board::{Digit, DigitSet};

/// The share of a cell's side that is searched. It is large because notes come close to the lines.
const SPAN: f32 = 0.88;

/// A cell is measured with at most this many samples to a side. With fewer, the stem of a thin 1 can fall between two
/// of them.
const FINEST: usize = 64;

/// Where the ninths meet. Notes sit a little nearer to the middle than even thirds would put them.
const CUTS: [f32; 2] = [0.345, 0.655];

/// Both are shares of the ink of a usual note. A thin 1 has at least the first, and noise leaves at most the second in
/// an empty place.
const LEAST_OF_NOTE: f32 = 0.3;
const MOST_OF_NOISE: f32 = 0.2;

/// In cells, how far a note may be from its usual place.
const LEEWAY: f32 = 0.07;

/// In grey levels. A place with less ink than this is bare, even in a picture that has no noise at all.
const FAINTEST_TRACE: f32 = 0.2;

/// Fewer traces than this could all lie in the places of candidates by chance.
const FEWEST_TRACES: usize = 6;

/// The marks of one cell, with the pixels that they were found in.
pub struct Ninths {
    marks: Vec<Mark>,
    pixels: Pixels,
    /// How far each sample is from the paper in the direction of the ink, without the grid's lines.
    shades: Vec<f32>,
}

/// A small mark in one ninth of a cell.
struct Mark {
    ninth: usize,
    centre: Point,
    /// The square in which it fills as much as a large digit does of its cell.
    frame: Quad,
}

/// How an app lays its notes out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Layout {
    /// The 1 is at the top left.
    Telephone,
    /// The 7 is at the top left.
    NumberPad,
    /// A note's place says nothing about its digit.
    Free,
}

/// Where a board's notes usually stand, and how much ink they usually have.
pub struct Habit {
    columns: [f32; 3],
    rows: [f32; 3],
    /// The ink of a usual note. It is `None` on a board without notes.
    ink: Option<f32>,
}

impl Layout {
    /// Reads a sample of the marks on a board, and sees which layout puts those digits in those places. It gives none
    /// if most marks are too blurred to read.
    pub fn by_shapes<'a>(classifier: Classifier, cells: impl Iterator<Item = &'a Ninths>) -> Option<Self> {
        let marks = cells.flat_map(|ninths| &ninths.marks).take(12).collect_vec();
        let read = marks.iter().filter_map(|mark| Some((mark.ninth, mark.digit(classifier)?))).collect_vec();
        let fits = |layout: &Self| read.iter().filter(|&&(ninth, digit)| layout.digit_at(ninth) == Some(digit)).count();
        let best = if fits(&Self::NumberPad) > fits(&Self::Telephone) { Self::NumberPad } else { Self::Telephone };
        (2 * read.len() > marks.len()).then_some(if 3 * fits(&best) >= 2 * read.len() { best } else { Self::Free })
    }

    /// The layout under which nearly all marks are candidates of their cells, which does not happen by chance.
    pub fn by_rules<'a>(cells: impl Iterator<Item = (DigitSet, &'a Ninths)> + Clone) -> Option<Self> {
        let marks = cells.flat_map(|(candidates, ninths)| ninths.marks.iter().map(move |mark| (candidates, mark)));
        let count = marks.clone().count();
        [Self::Telephone, Self::NumberPad].into_iter().find(|layout| {
            let fits = |(candidates, mark): &(DigitSet, &Mark)| {
                layout.digit_at(mark.ninth).is_some_and(|digit| candidates.contains(digit))
            };
            count >= 10 && 10 * marks.clone().filter(fits).count() >= 9 * count
        })
    }

    /// The notes of one cell, if their places tell.
    pub fn notes(self, ninths: &Ninths) -> Option<DigitSet> {
        ninths.marks.iter().map(|mark| self.digit_at(mark.ninth)).collect()
    }

    fn digit_at(self, ninth: usize) -> Option<Digit> {
        match self {
            Self::Telephone => Some(Digit::from_index(ninth)),
            Self::NumberPad => Some(Digit::from_index(6 - ninth / 3 * 3 + ninth % 3)),
            Self::Free => None,
        }
    }
}

impl Habit {
    pub fn of<'a>(cells: impl Iterator<Item = &'a Ninths> + Clone) -> Self {
        let marks = cells.flat_map(|ninths| ninths.marks.iter().map(move |mark| (ninths, mark)));
        let median = |mut values: Vec<f32>| (!values.is_empty()).then(|| quantile(&mut values, 0.5));
        let places = |place: fn(&Mark) -> (usize, f32)| {
            array::from_fn(|third| {
                let own = marks.clone().map(|(_, mark)| place(mark)).filter(|place| place.0 == third);
                median(own.map(|place| place.1).collect()).unwrap_or(0.21 + 0.29 * third as f32)
            })
        };
        Self {
            columns: places(|mark| (mark.ninth % 3, mark.centre.x)),
            rows: places(|mark| (mark.ninth / 3, mark.centre.y)),
            ink: median(marks.clone().map(|(ninths, mark)| ninths.ink_around(mark.centre)).collect()),
        }
    }

    /// Whether each ninth of a cell clearly has a note in its usual place, or clearly has none.
    pub fn is_kept_by(&self, ninths: &Ninths) -> bool {
        let is_clear = |ninth: usize| {
            let share = ninths.ink_around(self.place(ninth)) / self.ink.unwrap_or(1.0);
            if ninths.has_mark(ninth) { share > LEAST_OF_NOTE } else { share < MOST_OF_NOISE }
        };
        self.has_in_place(ninths) && (0..9).all(is_clear)
    }

    pub fn has_notes(&self) -> bool {
        self.ink.is_some()
    }

    pub fn has_in_place(&self, ninths: &Ninths) -> bool {
        let offsets = ninths.marks.iter().map(|mark| mark.centre - self.place(mark.ninth));
        offsets.into_iter().all(|offset| offset.x.abs().max(offset.y.abs()) < LEEWAY)
    }

    /// Whether a cell has ink in the place of a note, where no mark was found. `full_ink` is the contrast of the
    /// large digits.
    pub fn finds_trace(&self, ninths: &Ninths, full_ink: f32) -> bool {
        let usual = self.ink.unwrap_or(0.13 * full_ink);
        (0..9).any(|ninth| !ninths.has_mark(ninth) && ninths.ink_around(self.place(ninth)) > LEAST_OF_NOTE * usual)
    }

    /// Whether the board has notes that are too faint to be read. `cells` are the empty cells with their candidates.
    ///
    /// Noise leaves traces of ink in any place. Faded notes leave them almost only in the places of candidates.
    pub fn has_faded_notes<'a>(&self, cells: impl Iterator<Item = (DigitSet, &'a Ninths)>) -> bool {
        let bare_places = cells.flat_map(|(candidates, ninths)| {
            let unmarked = (0..9).filter(|&ninth| !ninths.has_mark(ninth));
            unmarked.map(move |ninth| (candidates, ninth, ninths.ink_around(self.place(ninth))))
        });
        let bare_places = bare_places.collect_vec();
        [Layout::Telephone, Layout::NumberPad].into_iter().any(|layout| {
            let (of_candidates, mut of_others): (Vec<f32>, Vec<f32>) =
                bare_places.iter().partition_map(|&(candidates, ninth, ink)| {
                    let is_candidate = layout.digit_at(ninth).is_some_and(|digit| candidates.contains(digit));
                    if is_candidate { Either::Left(ink) } else { Either::Right(ink.abs()) }
                });
            let least = (2.5 * quantile(&mut of_others, 0.8)).max(FAINTEST_TRACE);
            let [traces, strays] =
                [of_candidates, of_others].map(|inks| inks.into_iter().filter(|&ink| ink > least).collect_vec());
            traces.len() >= FEWEST_TRACES && traces.iter().sum::<f32>() > 6.0 * strays.iter().sum::<f32>()
        })
    }

    fn place(&self, ninth: usize) -> Point {
        Point::new(self.columns[ninth % 3], self.rows[ninth / 3])
    }
}

impl Mark {
    fn odds(&self, classifier: Classifier) -> Odds {
        classifier.odds(&self.frame, 12.0)
    }

    fn digit(&self, classifier: Classifier) -> Option<Digit> {
        let odds = self.odds(classifier);
        match odds.best() {
            class @ Class::Digit(digit) if odds.of(class) > 0.8 => Some(digit),
            _ => None,
        }
    }
}

impl Ninths {
    /// Finds the marks that are tall enough to be digits, and not just the edge of a line or a neighbour.
    pub fn of(classifier: Classifier, quad: &Quad) -> Self {
        let pixels = Pixels::of(classifier.picture, quad, SPAN, FINEST);
        let (side, mut depths, mut shades) = (pixels.side, pixels.depths(), pixels.shades().0);
        let threshold = (0.25 * quantile(&mut depths.clone(), 0.995)).max(16.0);
        for index in lines(&depths, side, threshold) {
            (depths[index], shades[index]) = (0.0, 0.0);
        }

        let third = |place: f32| CUTS.iter().filter(|&&cut| place > cut).count();
        let mut ink: [Vec<Point>; 9] = Default::default();
        for index in (0..depths.len()).filter(|&index| depths[index] > threshold) {
            let point = Point::new(pixels.place(index % side), pixels.place(index / side));
            ink[third(point.y) * 3 + third(point.x)].push(point);
        }
        let mark = |(ninth, points): (usize, &Vec<Point>)| {
            let span = |part: fn(&Point) -> f32| points.iter().map(part).minmax().into_option();
            let ((left, right), (top, bottom)) = (span(|point| point.x)?, span(|point| point.y)?);
            let (centre, height) = (Point::new(left.midpoint(right), top.midpoint(bottom)), bottom - top);
            let is_digit_like = height > 0.085 && points.len() as f32 > 0.09 * side as f32 && right - left > 0.015;
            let frame = quad.part(centre, (height + SPAN / side as f32) / 0.62);
            let mark = is_digit_like.then_some(Mark { ninth, centre, frame })?;
            // What reaches the rim may be the rounded corner of a tile or a frame.
            let is_at_rim = left.min(top) <= pixels.place(0) || right.max(bottom) >= pixels.place(side - 1);
            (!is_at_rim || matches!(mark.odds(classifier).best(), Class::Digit(_))).then_some(mark)
        };
        Self { marks: ink.iter().enumerate().filter_map(mark).collect(), pixels, shades }
    }

    /// The same cell, for when its marks are not read as notes.
    pub fn without_marks(self) -> Self {
        Self { marks: Vec::new(), ..self }
    }

    fn has_mark(&self, ninth: usize) -> bool {
        self.marks.iter().any(|mark| mark.ninth == ninth)
    }

    /// The mean depth of the ink in the room that a note takes. The ripples of JPEG go both ways, and cancel out.
    fn ink_around(&self, centre: Point) -> f32 {
        let side = self.pixels.side;
        let near =
            |middle: f32, reach: f32| (0..side).filter(move |&at| (self.pixels.place(at) - middle).abs() < reach);
        let (rows, columns) = (near(centre.y, 0.1).collect_vec(), near(centre.x, 0.08).collect_vec());
        let sum: f32 = iproduct!(&rows, &columns).map(|(row, column)| self.shades[row * side + column]).sum();
        sum / (rows.len() * columns.len()).max(1) as f32
    }
}

/// The samples of the rows and columns that are inked from end to end: a thick line or a selection frame.
fn lines(depths: &[f32], side: usize, threshold: f32) -> Vec<usize> {
    let rows = (0..side).map(|row| (row * side..(row + 1) * side).step_by(1));
    let columns = (0..side).map(|column| (column..side * side).step_by(side));
    let is_line = |indices: &std::iter::StepBy<_>| {
        indices.clone().filter(|&index: &usize| depths[index] > threshold / 2.0).count() * 10 > side * 9
    };
    rows.chain(columns).filter(is_line).flatten().collect()
}
