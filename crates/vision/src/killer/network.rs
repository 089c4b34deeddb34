//! The network that reads sums and walls. models/README.md says how it was trained.

use super::views::{FAINTEST_LINE, sum_view, wall_view};
use crate::geometry::{Point, Quad};
use crate::model::{Model, softmax};
use crate::patch::Patch;
use crate::reader::CellReader;

const BUILT_IN: &[u8] = models::CAGES;
/// Nothing, the sums 1 to 45, and a wall.
const CLASSES: usize = 47;

#[derive(Clone, Debug, Default)]
pub struct CageModel(Model);

/// The odds of each sum in a cell's corner, with those of none first.
#[derive(Clone, Copy, Debug)]
pub struct SumOdds(pub [f32; 46]);

impl SumOdds {
    /// The likeliest sum, or 0, with its odds.
    pub fn best(&self) -> (u8, f32) {
        (0..).zip(self.0).max_by(|a, b| a.1.total_cmp(&b.1)).unwrap_or_default()
    }

    pub fn of_any(&self) -> f32 {
        1.0 - self.0[0]
    }
}

impl CellReader<'_> {
    /// What is not read for certain is looked at again, a little to each side.
    pub(super) fn sum_odds(self, cell: &Quad, is_dark: bool) -> SumOdds {
        let look = |(x, y, size)| {
            let view = sum_view(&cell.part(Point::new(x, y), size));
            let scores = self.cage_scores(&Patch::cut_grey(self.picture, &view, is_dark));
            SumOdds(softmax(std::array::from_fn(|class| scores[class])))
        };
        let first = look((0.5, 0.5, 1.0));
        if first.best().1 >= self.scanner.thresholds.certain {
            return first;
        }
        let others = [(0.48, 0.48, 1.0), (0.52, 0.52, 1.0), (0.44, 0.44, 0.85), (0.42, 0.45, 0.85)].map(look);
        SumOdds(std::array::from_fn(|sum| (first.0[sum] + others.iter().map(|odds| odds.0[sum]).sum::<f32>()) / 5.0))
    }

    /// The odds that cages' lines run along the right side of a cell, or its bottom.
    pub(super) fn wall_odds(self, cell: &Quad, is_bottom: bool, is_dark: bool) -> f32 {
        self.odds_of_wall(&Patch::cut_grey(self.picture, &wall_view(cell, is_bottom), is_dark))
    }

    /// The same where only one of the two cells may have a cage. The network knows a wall by a line on each side, so it
    /// is shown each side together with its mirror image.
    pub(super) fn half_wall_odds(self, cell: &Quad, is_bottom: bool, is_dark: bool) -> f32 {
        let strip = Patch::cut_grey(self.picture, &wall_view(cell, is_bottom), is_dark);
        self.odds_of_wall(&strip.mirrored(true)).max(self.odds_of_wall(&strip.mirrored(false)))
    }

    fn odds_of_wall(self, strip: &Patch) -> f32 {
        let scores = self.cage_scores(strip);
        softmax([scores[0], scores[CLASSES - 1]])[1]
    }

    fn cage_scores(self, view: &Patch) -> [f32; CLASSES] {
        self.scanner.cage_model.0.scores(BUILT_IN, &view.input(FAINTEST_LINE))
    }
}
