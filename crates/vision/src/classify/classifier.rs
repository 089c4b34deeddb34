//! Shows parts of one picture to the networks.

use image::RgbImage;

use super::alphabet::Alphabet;
use super::cells::CellReading;
use super::network::{CAGE_SCORES, CellNetwork, cage_scores, symbol_scores};
use super::odds::{Class, Odds, SumOdds, softmax};
use crate::geometry::{Point, Quad};
use crate::slice::cage_views::{FAINTEST_LINE, sum_view, wall_view};
use crate::slice::ink::Ink;
use crate::slice::patch::Patch;
use crate::thresholds::Thresholds;
use board::{DigitSet, NINE};

/// A picture, with the network and the thresholds by which its cells are read.
#[derive(Clone, Copy)]
pub struct Classifier<'a> {
    pub picture: &'a RgbImage,
    pub network: &'a CellNetwork,
    pub thresholds: Thresholds,
    pub alphabet: Alphabet,
}

impl<'a> Classifier<'a> {
    /// Uses the built-in network and the default thresholds.
    pub fn built_in(picture: &'a RgbImage) -> Self {
        static NETWORK: CellNetwork = CellNetwork::BUILT_IN;
        Self::new(picture, &NETWORK, Thresholds::default())
    }

    /// A classifier for the digits 1 to 9.
    pub fn new(picture: &'a RgbImage, network: &'a CellNetwork, thresholds: Thresholds) -> Self {
        Self { picture, network, thresholds, alphabet: Alphabet::numbers(NINE) }
    }

    /// The network's odds for what lies in `quad`.
    pub fn odds(self, quad: &Quad, full_ink: f32) -> Odds {
        self.patch_odds(&Patch::cut(self.picture, quad), full_ink)
    }

    pub fn patch_odds(self, patch: &Patch, full_ink: f32) -> Odds {
        let (input, meaning) = (patch.input(full_ink), |class| self.alphabet.meaning(class));
        match self.alphabet.is_plain() {
            true => Odds::from_scores(&self.network.scores(&input), meaning),
            false => Odds::from_scores(&symbol_scores(&input), meaning),
        }
    }

    /// Reads a cell just as it was cut, before anything is known about the board's digits.
    pub fn first_look(self, quad: &Quad, patch: &Patch, full_ink: f32) -> CellReading {
        let (odds, contrast) = if patch.is_flat() {
            (Odds::default().certainly(Class::Empty), 0.0)
        } else {
            self.either_way(patch, full_ink)
        };
        let (digit, confidence) = odds.readings()[0];
        let Ink { paper, colour: ink, height, centre, is_on_flat_paper } = Ink::measure(self.picture, quad);
        let sure_from = self.thresholds.sure;
        CellReading {
            digit,
            confidence,
            notes: DigitSet::EMPTY,
            sum: None,
            has_unclear_notes: false,
            ink,
            paper,
            odds,
            contrast,
            height,
            centre,
            is_on_flat_paper,
            sure_from,
        }
    }

    /// The odds and the contrast of a patch. Glare or a white scrap beside a digit may stand out more than its ink
    /// does, so a patch that shows no digit is tried again with light and dark swapped.
    pub fn either_way(self, patch: &Patch, full_ink: f32) -> (Odds, f32) {
        if patch.is_bare(full_ink) {
            return (Odds::default().certainly(Class::Empty), patch.contrast);
        }
        let look = |patch: &Patch| (self.patch_odds(patch, full_ink), patch.contrast);
        let first = look(patch);
        let inverse = (first.0.of_any_digit() < 0.5).then(|| patch.inverse());
        let second = inverse.filter(|inverse| inverse.contrast > 0.5 * full_ink).map(|inverse| look(&inverse));
        second.filter(|(odds, _)| odds.of_any_digit() > 0.5).unwrap_or(first)
    }

    /// Reads the sum in a cell's corner. If it is not certain, we average it with four looks that are slightly shifted.
    pub fn sum_odds(self, cell: &Quad, is_dark: bool) -> SumOdds {
        let look = |(x, y, size)| {
            let view = sum_view(&cell.part(Point::new(x, y), size));
            let scores = cage_scores(&Patch::cut_grey(self.picture, &view, is_dark).input(FAINTEST_LINE));
            SumOdds(softmax(std::array::from_fn(|class| scores[class])))
        };
        let first = look((0.5, 0.5, 1.0));
        if first.best().1 >= self.thresholds.certain {
            return first;
        }
        let others = [(0.48, 0.48, 1.0), (0.52, 0.52, 1.0), (0.44, 0.44, 0.85), (0.42, 0.45, 0.85)].map(look);
        SumOdds(std::array::from_fn(|sum| (first.0[sum] + others.iter().map(|odds| odds.0[sum]).sum::<f32>()) / 5.0))
    }

    /// The odds that cages' lines run along the right side of a cell, or its bottom.
    pub fn wall_odds(self, cell: &Quad, is_bottom: bool, is_dark: bool) -> f32 {
        odds_of_wall(&Patch::cut_grey(self.picture, &wall_view(cell, is_bottom), is_dark))
    }

    /// The odds of a wall where only one of the two cells may have a cage. The network recognises a wall by a line on
    /// each side, so we show it each side together with its mirror image.
    pub fn half_wall_odds(self, cell: &Quad, is_bottom: bool, is_dark: bool) -> f32 {
        let strip = Patch::cut_grey(self.picture, &wall_view(cell, is_bottom), is_dark);
        odds_of_wall(&strip.mirrored(true)).max(odds_of_wall(&strip.mirrored(false)))
    }
}

fn odds_of_wall(strip: &Patch) -> f32 {
    let scores = cage_scores(&strip.input(FAINTEST_LINE));
    softmax([scores[0], scores[CAGE_SCORES - 1]])[1]
}
