//! Sorts digits by the hue of their ink. The givens usually have the plainest ink that enough digits share.

use itertools::Itertools;

use super::looks::Looks;
use super::sorting::Sorting;
use crate::classify::cells::CellReading;
use crate::geometry::Point;
use crate::samples::{luma, quantile};
use crate::slice::strokes::{Strokes, hue};
use board::{Cell, CellSet};

/// Hues are scaled as if the ink were this many grey levels from the paper, so that one set of limits serves all
/// boards.
const CONTRAST: f32 = 190.0;

/// Digits within this distance of a hue count towards its ink. A very vivid ink reaches further.
const ONE_INK: f32 = 30.0;

/// JPEG can bring the hue of an entry almost this close to that of the givens.
const NEAREST_ENTRY: f32 = 20.0;

/// A killer's sums are so small that their hue is only roughly that of digits in the same ink.
const NEAR_SUMS: f32 = 50.0;

pub struct Hues<'a> {
    looks: &'a Looks<'a>,
    pub digits: CellSet,
    /// The digits that are light on dark while most are dark on light, or the other way round. Their ink tells nothing.
    pub reversed: CellSet,
    /// The brightness of the board's full ink, and the factor that brings its contrast to the standard one.
    brightness: f32,
    scale: f32,
    /// Whether it is dark ink in uneven light, as in a photo.
    is_photo: bool,
}

/// An ink that enough digits have for a puzzle.
pub struct CommonInk {
    pub hue: Point,
    /// How far it is from full black or white.
    pub showiness: f32,
}

impl<'a> Hues<'a> {
    pub fn of(looks: &'a Looks<'a>, digits: CellSet) -> Self {
        let light: CellSet = digits.iter().filter(|&cell| looks.strokes(cell).is_light).collect();
        let is_light = 2 * light.len() > digits.len();
        let reversed = if is_light { digits - light } else { light };
        let usual =
            |share, value: fn(&Strokes) -> f32| at_share(digits - reversed, share, |cell| value(looks.strokes(cell)));
        let brightness = usual(if is_light { 0.85 } else { 0.15 }, |strokes| strokes.brightness);
        let scale = CONTRAST / (brightness - usual(0.5, |strokes| luma(strokes.paper))).abs().max(40.0);
        // Light paper on a screen is mostly white, which a camera never makes it.
        let paper = |share| usual(share, |strokes| luma(strokes.paper));
        // A shadow whose edge runs along a line has not been taken off.
        let is_photo = !is_light && (!looks.is_screenshot && paper(0.5) < 235.0 || paper(0.05) < 0.55 * paper(0.95));
        Self { looks, digits, reversed, brightness, scale, is_photo }
    }

    /// The inks that enough digits have for a puzzle, the plainest first.
    pub fn common_inks(&self) -> Vec<CommonInk> {
        let common = self.inks(self.digits - self.reversed).into_iter().filter(|ink| ink.len() >= self.looks.share(10));
        let describe = |ink: CellSet| {
            let (hue, brightness) = (self.centre(ink), at_share(ink, 0.5, |cell| self.looks.strokes(cell).brightness));
            CommonInk { hue, showiness: hue.length() + 0.3 * self.scale * (brightness - self.brightness).abs() }
        };
        common.map(describe).sorted_by(|a, b| a.showiness.total_cmp(&b.showiness)).collect()
    }

    /// Groups these digits by their inks, the commonest first.
    pub fn inks(&self, mut digits: CellSet) -> Vec<CellSet> {
        let next = || {
            let around = |seed| self.near(self.at(seed), digits) | seed;
            let ink = digits.iter().map(around).max_by_key(|ink| ink.len())?;
            digits -= ink;
            Some(ink)
        };
        std::iter::from_fn(next).collect()
    }

    /// Sorts the digits of a killer by the ink of its sums.
    pub fn sort_by_sums(&self, sums: &[Strokes]) -> Sorting {
        let of_sums = median(sums.iter().map(|sum| self.of_strokes(sum)));
        let inks = self.inks(self.digits - self.reversed).into_iter().map(|ink| self.centre(ink)).collect_vec();
        let plain = inks.iter().find(|ink| ink.length() < NEAR_SUMS);
        match (inks.iter().find(|&&ink| (ink - of_sums).length() < NEAR_SUMS), plain) {
            (Some(&ink), _) => self.sort(ink),
            // The sums have a colour of their own, so they do not tell whose the plain digits are.
            (None, Some(&ink)) => Sorting { givens: CellSet::EMPTY, unsure: self.sort(ink).possible() },
            (None, None) => self.sort(of_sums),
        }
    }

    /// Whether the first digits are clearly more colourful than the second.
    pub fn is_showier(&self, these: CellSet, those: CellSet) -> bool {
        self.centre(these).length() > self.centre(those).length() + 10.0
    }

    /// Sorts the digits on the assumption that the givens have this hue.
    pub fn sort(&self, of_givens: Point) -> Sorting {
        let digits = self.digits - self.reversed;
        let usual = |value: fn(&Strokes) -> f32| at_share(digits, 0.5, |cell| value(self.looks.strokes(cell)));
        let distance = |cell| (self.at(cell) - of_givens).length();
        // Strong JPEG makes many digits exactly grey, so their spread alone would understate the noise.
        let spread = at_share(self.near(of_givens, digits), 0.5, distance);
        let noise = spread.max(1.5 * self.scale.min(1.5) * usual(|strokes| strokes.noise));
        // Coloured edges make a hue less exact, and so does noise in an ink that is vivid.
        let fringes = 0.5 * (usual(|strokes| strokes.fringes) - 25.0).max(0.0);
        let slack = fringes.max((of_givens.length() - 60.0) * (noise / 40.0).min(0.3));
        // The colour of a highlight bleeds into the digit that stands on it.
        let paper = |cell| hue(self.looks.strokes(cell).paper) * self.scale;
        let usual_paper = median(digits.iter().map(paper));
        let highlight = |cell| (paper(cell) - usual_paper).length();
        // A camera tints print unevenly, but does not take the colour out of small shapes as strong JPEG does.
        let reach = (12.0 + 3.0 * noise).min(if self.is_photo { 2.0 * NEAREST_ENTRY } else { NEAREST_ENTRY });

        let is_alike = |&cell: &Cell| distance(cell) < reach + slack + 0.25 * highlight(cell);
        let is_apart =
            |&cell: &Cell| distance(cell) > 18.0 + 4.0 * noise + slack + (0.3 + noise / 8.0) * highlight(cell);
        let alike: CellSet = digits.iter().filter(is_alike).collect();
        let entries = self.of_entry_ink(of_givens, digits.iter().filter(is_apart).collect(), noise);
        // Two inks have a gap between them. Without one, the farthest digits are just the noisiest.
        let has_gap = entries.len() >= (digits - alike - entries).len();
        let unsure = self.digits - alike - if has_gap { entries } else { CellSet::EMPTY };

        let is_nearer_givens = |&cell: &Cell| match entries.is_empty() {
            true => !is_apart(&cell),
            false => !is_apart(&cell) && distance(cell) < (self.at(cell) - self.centre(entries)).length(),
        };
        let givens = alike | self.reversed | (digits - entries).iter().filter(is_nearer_givens).collect::<CellSet>();
        Sorting { givens, unsure }
    }

    /// Picks out the coloured digits that have the ink of entries. Not all do, because apps also recolour givens: to
    /// show a clash, or to highlight every copy of one digit.
    fn of_entry_ink(&self, of_givens: Point, coloured: CellSet, noise: f32) -> CellSet {
        let (cells, way) = (self.looks.cells, |cell| self.at(cell) - of_givens);
        let like = |seed: Cell| -> CellSet {
            let is_alike = |&cell: &Cell| way(cell).dot(way(seed)) > 0.85 * way(cell).length() * way(seed).length();
            coloured.iter().filter(is_alike).collect()
        };
        let (digits, red) = (cells.digits(), cells.those(CellReading::is_red));
        let clashing: CellSet = self.looks.rules.clashes(&digits).map(|clash| clash.cells).collect();
        let is_highlight = |ink: CellSet| {
            let is_each_of_one =
                ink.first().and_then(|cell| digits[cell]).is_some_and(|it| digits.cells_with(it) == ink);
            ink.len() > 1 && (is_each_of_one || ink.is_subset(clashing & red))
        };
        // A lone digit or two may be noise, unless they stand far out.
        let is_noise = |ink: CellSet| ink.len() < 3 && ink.iter().all(|cell| way(cell).length() < 18.0 + 8.0 * noise);
        let inks = coloured.iter().map(like).filter(|&ink| !is_highlight(ink) && !is_noise(ink));
        inks.max_by_key(|&ink| (ink.len() > 4 || !ink.is_subset(red), ink.len())).unwrap_or_default()
    }

    fn at(&self, cell: Cell) -> Point {
        self.of_strokes(self.looks.strokes(cell))
    }

    fn of_strokes(&self, strokes: &Strokes) -> Point {
        // On a screen it is the paper that changes from cell to cell, and in a photo it is the light.
        if self.is_photo { strokes.hue_in_any_light() * CONTRAST } else { strokes.hue_at(self.brightness) * self.scale }
    }

    fn near(&self, hue: Point, digits: CellSet) -> CellSet {
        let reach = ONE_INK.max(0.2 * hue.length());
        digits.iter().filter(|&cell| (self.at(cell) - hue).length() < reach).collect()
    }

    fn centre(&self, digits: CellSet) -> Point {
        median(digits.iter().map(|cell| self.at(cell)))
    }
}

/// The value that this share of the cells lie below.
pub fn at_share(cells: CellSet, share: f32, value: impl Fn(Cell) -> f32) -> f32 {
    quantile(&mut cells.iter().map(value).collect_vec(), share)
}

fn median(hues: impl Iterator<Item = Point>) -> Point {
    let (mut blues, mut greens): (Vec<_>, Vec<_>) = hues.map(|hue| (hue.x, hue.y)).unzip();
    Point::new(quantile(&mut blues, 0.5), quantile(&mut greens, 0.5))
}
