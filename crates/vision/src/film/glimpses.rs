//! The best few looks at one cell.

use board::Digit;
use itertools::Itertools;

use crate::classify::cells::CellReading;
use crate::classify::odds::{Class, Odds};

/// How many looks are kept, and how many it takes before a cell is believed.
const MOST: usize = 4;
const FEWEST: usize = 2;

/// A look that gives less than this to what we believed of a cell contradicts that belief.
const CONTRADICTS: f32 = 0.15;

/// One look at a cell.
#[derive(Clone, Copy, Debug)]
pub struct Glimpse {
    pub cell: CellReading,
    /// Whether its frame took the digit for a given, if that was clear.
    pub is_given: Option<bool>,
}

#[derive(Clone, Debug, Default)]
pub struct Glimpses {
    kept: Vec<Glimpse>,
    /// The last look, if it contradicted the others.
    dissent: Option<Glimpse>,
}

impl Glimpses {
    /// One look that contradicts the others is blur or a passing pencil. Two in a row mean that the player has written
    /// or rubbed out something, so the older looks no longer count.
    pub fn add(&mut self, glimpse: Glimpse) {
        let contradicts = self.kept.len() >= FEWEST
            && odds_of(glimpse.cell.odds, self.belief().and_then(|it| it.digit)) < CONTRADICTS;
        match (contradicts, self.dissent.take()) {
            (true, Some(earlier)) if odds_of(glimpse.cell.odds, earlier.cell.digit) >= CONTRADICTS => {
                self.kept = vec![earlier, glimpse];
            }
            (true, _) => self.dissent = Some(glimpse),
            (false, _) => self.kept.push(glimpse),
        }
        if self.kept.len() > MOST {
            let worst = self.kept.iter().position_min_by(|a, b| a.cell.confidence.total_cmp(&b.cell.confidence));
            self.kept.remove(worst.unwrap_or_default());
        }
    }

    /// The cell as all its looks together show it. Clear looks count for far more than blurred ones.
    pub fn belief(&self) -> Option<CellReading> {
        let best = self.kept.iter().map(|glimpse| glimpse.cell).max_by(|a, b| a.confidence.total_cmp(&b.confidence));
        // However clear one look is, the second best must bear it out.
        let ranked =
            self.kept.iter().map(|glimpse| glimpse.cell).sorted_by(|a, b| b.confidence.total_cmp(&a.confidence));
        let clear = ranked.enumerate().filter(|(rank, cell)| *rank < FEWEST || cell.is_sure());
        let mut cell = best?;
        cell.believe(Odds::mean(&clear.map(|(_, cell)| cell.odds).collect_vec()));
        Some(cell)
    }

    pub fn are_enough(&self) -> bool {
        self.kept.len() >= FEWEST
    }

    /// Whether most frames took its digit for a given. It is `None` if they are evenly split, or none could tell.
    pub fn is_given(&self) -> Option<bool> {
        let votes = self.kept.iter().filter_map(|glimpse| glimpse.is_given);
        let lead: i32 = votes.map(|is_given| if is_given { 1 } else { -1 }).sum();
        (lead != 0).then_some(lead > 0)
    }
}

fn odds_of(odds: Odds, digit: Option<Digit>) -> f32 {
    digit.map_or_else(|| odds.of(Class::Empty) + odds.of(Class::Notes), |digit| odds.of(Class::Digit(digit)))
}
