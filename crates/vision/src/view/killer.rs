//! Reads a 9×9 board with cages.

use board::Rules;
use itertools::Itertools;

use super::{View, looks};
use crate::classify::print::{BoardStyle, Print};
use crate::classify::{cages, killer_cells};
use crate::geometry::Point;
use crate::judge::cover::hidden_cells;
use crate::judge::evidence::Evidence;
use crate::judge::givens::looks::Looks;
use crate::judge::givens::{self, has_several_solutions};
use crate::judge::kind::killer_refusal;
use crate::judge::leftovers::has_clues_outside;
use crate::judge::rules::diagonals;
use crate::lattice::Lattice;
use crate::locate::{Sides, on_solid_lines};
use crate::reading::Reading;
use crate::refusal::Refusal;
use crate::sighting::Unread;
use crate::slice::slices::Slices;
use crate::slice::strokes::Strokes;

/// If more sums than this are in doubt, the lines were misplaced or the picture is too coarse, so we refuse it.
const MOST_UNSURE_SUMS: usize = 16;

/// With this many cells under a variant's markings, it is those that make the cages unreadable.
const MANY_MARKS: usize = 20;

impl View<'_> {
    pub fn read_killer(self, lattice: &Lattice, slices: &Slices) -> Result<Reading, Unread> {
        let (classifier, thresholds) = (self.classifier, self.classifier.thresholds);
        let lattice = &on_solid_lines(self.pyramid, lattice, slices.is_dark).unwrap_or_else(|| lattice.clone());
        let sides = &Sides::among_cages(self.pyramid, lattice);
        let (cells, style) = killer_cells::read_all(classifier, lattice, slices.full_ink, slices.is_dark);
        let print = Print(BoardStyle::Killer(style));
        let hidden = hidden_cells(classifier.picture, lattice, sides, &cells) | self.cut_off(lattice);
        killer_refusal(&cells, hidden).map_or(Ok(()), Err)?;
        let cages = cages::read_cages(classifier, lattice, &cells, slices.is_dark).unwrap_or_default();
        let is_variant = |fewest_marks| {
            cells.those(|cell| cell.odds.mark > 0.6).len() >= fewest_marks || has_clues_outside(classifier, lattice)
        };
        if cages.is_empty() && !is_variant(MANY_MARKS) {
            return Err(Refusal::Cages.into());
        }

        let within = |cell| lattice.quad(cell).part(Point::new(0.5, 0.54), killer_cells::WITHIN);
        let (strokes, papers, classic) = (self.strokes(&cells, within), self.papers(&cells, lattice), Rules::classic());
        let looks = looks(&cells, &classic, &strokes, &papers, lattice, hidden);
        let corner = |head| Strokes::measure(classifier.picture, &lattice.quad(head).part(Point::new(0.2, 0.18), 0.3));
        let sums = cages.iter().filter_map(|cage| cage.cells.first()).map(corner).collect_vec();
        let read = |sorting| {
            let (cells, rules, cages) = (cells.clone(), classic.clone(), cages.clone());
            Reading::new(lattice.clone(), print, Evidence { cells, sorting, hidden, rules, cages, thresholds })
        };
        let sorting = givens::of_killer(&looks, &sums);
        let mut reading = read(sorting);
        if cages.is_empty() || !diagonals::drawn(classifier.picture, lattice).is_empty() {
            return Err(Unread::variant(reading));
        }
        let (rules, digits) = (&reading.position().rules().clone(), cells.digits());
        if reading.solution().is_none() && has_several_solutions(rules, &digits.only(sorting.possible())) {
            if is_variant(4) {
                return Err(Unread::variant(reading));
            }
            reading = read(givens::with_lost_givens(&Looks { rules, ..looks }, sorting));
        } else if reading.solution().is_none() && !sorting.unsure.is_empty() {
            reading = read(givens::settled(&Looks { rules, ..looks }, sorting));
        }
        match reading.unsure_sums().len() > MOST_UNSURE_SUMS {
            true if is_variant(MANY_MARKS) => Err(Unread::variant(reading)),
            true => Err(Refusal::Cages.into()),
            false => Ok(reading),
        }
    }
}
