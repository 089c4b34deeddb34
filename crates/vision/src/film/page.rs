//! All that the frames have shown of one board.

use board::{Cell, CellSet, DigitSet, Grid, Rules};

use super::glimpses::{Glimpse, Glimpses};
use crate::classify::cages::SeenCage;
use crate::classify::cells::{CellReading, Cells};
use crate::classify::odds::Class;
use crate::judge::evidence::Evidence;
use crate::judge::givens::sorting::Sorting;
use crate::reading::Reading;
use crate::thresholds::in_proportion;

#[derive(Debug)]
pub struct Page {
    /// For each cell in reading order.
    glimpses: Vec<Glimpses>,
    /// The rules and cages of the last frame that made a puzzle by itself, or else of the last that showed most of it.
    rules: Rules,
    cages: Vec<SeenCage>,
    /// How good that frame was, as `Page::merit` counts.
    merit: usize,
    /// The givens, once they are clear and have one solution. From then on only the other cells can change.
    givens: Option<Grid>,
    /// The frames that showed a variant's markings, less those that did not.
    variant_lead: i32,
}

impl Page {
    pub fn new(first: &Reading) -> Self {
        let side = first.lattice().side();
        let (glimpses, rules) = (vec![Glimpses::default(); side.area()], Rules::standard(side));
        Self { glimpses, rules, cages: Vec::new(), merit: 0, givens: None, variant_lead: 0 }
    }

    pub fn is_puzzle(&self) -> bool {
        self.givens.is_some()
    }

    pub fn looks_like_a_variant(&self) -> bool {
        self.variant_lead >= 3
    }

    /// Whether a frame shows this board, cut in the same place and the same way up.
    pub fn is_shown_by(&self, frame: &Reading) -> bool {
        let (side, cells) = (self.rules.side(), &frame.evidence().cells);
        if cells.side != side {
            return false;
        }
        let (mut same, mut different) = (0, 0);
        for cell in in_view(frame) & cells.those(CellReading::is_sure) {
            let Some(known) = self.glimpses[side.index(cell)].belief().filter(CellReading::is_sure) else { continue };
            match (known.digit, cells[cell].digit) {
                (None, None) => {}
                // The player may have filled many cells while the camera looked elsewhere.
                (None, Some(_)) if self.is_puzzle() && cells[cell].is_handwritten() => {}
                (known, seen) if known == seen => same += 1,
                _ => different += 1,
            }
        }
        // A killer may have no digit at all.
        let cages = &frame.evidence().cages;
        let same_cages = cages.iter().filter(|cage| self.cages.iter().any(|known| known.cells == cage.cells)).count();
        let has_other_cages = !self.cages.is_empty() && 2 * same_cages < cages.len();
        !has_other_cages && same + same_cages >= in_proportion(6, side).max(3) && same + same_cages >= 4 * different
    }

    pub fn add(&mut self, frame: &Reading, shows_markings: bool) {
        let Evidence { cells, sorting, rules, cages, .. } = frame.evidence();
        for cell in in_view(frame) - self.givens.map_or(CellSet::EMPTY, |givens| givens.filled()) {
            let is_clear = cells[cell].digit.is_some() && !sorting.unsure.contains(cell);
            let is_given = is_clear.then(|| sorting.givens.contains(cell));
            self.glimpses[cells.side.index(cell)].add(Glimpse { cell: cells[cell], is_given });
        }
        self.variant_lead += if shows_markings { 1 } else { -i32::from(self.variant_lead > 0) };
        if !self.is_puzzle() && Self::merit(frame) >= self.merit {
            (self.rules, self.cages, self.merit) = (rules.clone(), cages.clone(), Self::merit(frame));
        }
    }

    /// The board as all frames together show it, in the place where the latest one has it.
    pub fn merged(&mut self, latest: &Reading) -> Reading {
        let Evidence { cells, thresholds, .. } = latest.evidence();
        let (side, all) = (cells.side, cells.side.cells());
        let of = |cell: Cell| &self.glimpses[side.index(cell)];
        // Pencil marks are too small to be read in a moving picture, and hints on paper do without them.
        let belief = |cell| CellReading {
            notes: DigitSet::EMPTY,
            has_unclear_notes: false,
            ..of(cell).belief().unwrap_or(cells[cell])
        };
        let cells = Cells { side, all: all.iter().map(belief).collect() };
        let those = |test: &dyn Fn(Cell) -> bool| all.iter().filter(|&cell| test(cell)).collect::<CellSet>();
        let filled = cells.digits().filled();
        let sorting = match self.givens {
            Some(givens) => Sorting::sure(givens.filled()),
            None => {
                let givens = those(&|cell| of(cell).is_given().unwrap_or(!cells[cell].is_handwritten()));
                Sorting { givens: givens & filled, unsure: those(&|cell| of(cell).is_given().is_none()) & filled }
            }
        };
        let (hidden, rules, cages) = (those(&|cell| !of(cell).are_enough()), self.rules.clone(), self.cages.clone());
        let evidence = Evidence { cells, sorting, hidden, rules, cages, thresholds: *thresholds };
        let merged = Reading::new(latest.lattice().clone(), latest.print, evidence);
        // A still picture may let the rules settle a given. Here a clearer frame will come, so we wait for it.
        let has_guess = merged.repairs().iter().any(|repair| !repair.is_entry && repair.seen != repair.digit);
        if self.givens.is_none() && merged.solution().is_some() && !merged.doubts_givens() && !has_guess {
            self.givens = Some(*merged.position().givens());
        }
        merged
    }

    /// A frame's rules are worth more the more of the board it shows, and most if they make a puzzle.
    fn merit(frame: &Reading) -> usize {
        let is_puzzle = frame.solution().is_some() && frame.unsure_sums().is_empty();
        in_view(frame).len() + usize::from(is_puzzle) * frame.lattice().side().area()
    }
}

/// The cells of a frame that are neither covered nor cut off.
fn in_view(frame: &Reading) -> CellSet {
    let Evidence { cells, hidden, .. } = frame.evidence();
    cells.those(|cell| cell.odds.of(Class::Foreign) < 0.5) - *hidden
}
