//! Reads a board without cages, under the rules that the picture shows.

use board::{CellSet, Constraint, Diagonal, Grid, NINE, Rules};
use image::Rgb;
use itertools::Itertools;

use super::{View, looks};
use crate::classify::cells::{CellReading, Cells};
use crate::classify::digits::{self, IDEAL_HEIGHT, Lettering};
use crate::classify::notes;
use crate::classify::print::{BoardStyle, Print};
use crate::judge::cover::{hidden_cells, lone_patches};
use crate::judge::evidence::Evidence;
use crate::judge::givens::looks::Looks;
use crate::judge::givens::sorting::Sorting;
use crate::judge::givens::{self, has_several_solutions};
use crate::judge::kind::{Kind, kind_of};
use crate::judge::leftovers::{has_clues_outside, has_shapes_in_cells};
use crate::judge::lost;
use crate::judge::markings::{has_markings, has_plain_markings, is_marked_all_over};
use crate::judge::rules::{DrawnRules, diagonals};
use crate::lattice::Lattice;
use crate::locate::Sides;
use crate::reading::Reading;
use crate::refusal::Refusal;
use crate::samples::quantile;
use crate::sighting::Unread;
use crate::slice::strokes::Strokes;

/// In grey levels. More noise than this beside the digits comes from compression or blur.
const WORN: f32 = 2.5;

/// All that has been measured of the board.
pub struct PlainBoard<'a> {
    view: View<'a>,
    lattice: &'a Lattice,
    sides: Sides,
    diagonals: Vec<Diagonal>,
    cells: Cells,
    hidden: CellSet,
    strokes: Vec<Strokes>,
    papers: Vec<Rgb<u8>>,
    print: Print,
}

impl<'a> PlainBoard<'a> {
    pub fn measure(view: View<'a>, lattice: &'a Lattice, mut cells: Cells, lettering: Lettering) -> Self {
        let diagonals = diagonals::drawn(view.classifier.picture, lattice);
        digits::read_under(&diagonals, view.classifier, lattice, &mut cells, lettering);
        let sides = Sides::measure(view.pyramid, lattice);
        let hidden = hidden_cells(view.classifier.picture, lattice, &sides, &cells) | view.cut_off(lattice);
        // A very small digit has too little ink to be measured against its whole cell.
        let size = cells.quantile(cells.digits().filled(), 0.5, |cell| cell.height) / IDEAL_HEIGHT;
        let around = |cell| match size {
            0.1..0.55 => lattice.quad(cell).part(cells[cell].centre, size),
            _ => lattice.quad(cell),
        };
        let (strokes, papers) = (view.strokes(&cells, around), view.papers(&cells, lattice));
        let print = Print(BoardStyle::Plain(view.classifier.alphabet, lettering, view.setting));
        Self { view, lattice, sides, diagonals, cells, hidden, strokes, papers, print }
    }

    /// Returns `None` if the grid is plainly a killer that we can read.
    pub fn read(mut self) -> Option<Result<Reading, Unread>> {
        let (classifier, lattice, side) = (self.view.classifier, self.lattice, self.lattice.side());
        let drawn = DrawnRules::find(lattice, &self.sides, &self.cells, &self.diagonals).recalling(self.view.earlier);
        let rules =
            &drawn.choose([&|rules| self.is_puzzle_as_seen(rules), &|rules| self.is_puzzle_once_repaired(rules)]);
        // Tables, keypads and the visible part of a covered board are grids of other sizes too.
        if side != NINE && !drawn.has_regions && !self.is_puzzle_once_repaired(rules) {
            return Some(Err(Refusal::OtherSize(side.get()).into()));
        }
        let mut sorting = self.sorted(rules);
        let givens = self.cells.digits().only(sorting.givens);
        let is_variant = match kind_of(&self.cells, &self.sides, rules, &givens, self.hidden) {
            Kind::Killer if side == NINE => return None,
            Kind::Killer | Kind::Refused(Refusal::Variant) => true,
            Kind::Refused(Refusal::Empty | Refusal::Covered | Refusal::NoGrid) if self.is_marked_all_over() => true,
            Kind::Refused(refusal) => {
                let part = (refusal == Refusal::Covered).then(|| Box::new(self.reading(rules, sorting)));
                return Some(Err(Unread { refusal, part }));
            }
            Kind::Plain => has_several_solutions(rules, &givens) && self.finds_markings(rules, &givens, &mut sorting),
        };
        if is_variant {
            // A marking that lies across a line is no cover.
            self.hidden = self.view.cut_off(lattice);
            return Some(Err(Unread::variant(self.reading(rules, sorting))));
        }
        let noises = self.cells.digits().filled().iter().map(|cell| self.strokes[side.index(cell)].noise);
        let is_worn = quantile(&mut noises.collect_vec(), 0.5) > WORN;
        notes::read_all(classifier, lattice, rules, sorting.givens, &mut self.cells, is_worn);
        let mut reading = self.reading(rules, sorting);
        reading.has_spare_markings =
            reading.solution().is_some() && has_plain_markings(classifier.picture, lattice, rules, &self.cells);
        Some(Ok(reading))
    }

    /// A puzzle has one solution, so where the givens have several, something was probably overlooked. This tells whether
    /// it was a variant's markings. If not, it puts whatever else it finds in doubt.
    fn finds_markings(&mut self, rules: &Rules, givens: &Grid, sorting: &mut Sorting) -> bool {
        let (classifier, lattice) = (self.view.classifier, self.lattice);
        if !self.hidden.is_empty() {
            return self.is_marked_all_over();
        }
        if has_markings(classifier.picture, lattice, rules, &self.cells) || has_clues_outside(classifier, lattice) {
            return true;
        }
        self.hidden = lone_patches(classifier.picture, lattice, &self.cells);
        if lost::recover_digits(classifier, lattice, rules, &mut self.cells, givens) {
            return false;
        }
        *sorting = givens::with_lost_givens(&self.looks(rules), *sorting);
        has_shapes_in_cells(classifier, lattice, &self.cells)
    }

    fn is_marked_all_over(&self) -> bool {
        is_marked_all_over(self.view.classifier, self.lattice, &self.sides, &self.cells)
    }

    fn is_puzzle_as_seen(&self, rules: &Rules) -> bool {
        self.sorted(rules).solution(rules, &self.cells.digits()).is_some()
    }

    fn is_puzzle_once_repaired(&self, rules: &Rules) -> bool {
        self.reading(rules, self.sorted(rules)).solution().is_some()
    }

    fn sorted(&self, rules: &Rules) -> Sorting {
        let (sorting, filled) = (givens::of_plain(&self.looks(rules)), self.cells.digits().filled());
        // A line through a digit changes its hue and its weight. So it is a given if all the other printed digits are.
        let on_lines: CellSet = self.diagonals.iter().map(|&it| Constraint::from(it).cells(self.cells.side)).collect();
        let printed = filled - self.cells.those(CellReading::is_handwritten);
        match (printed - on_lines).is_subset(sorting.givens - sorting.unsure) {
            true => Sorting { givens: sorting.givens | printed, unsure: sorting.unsure - printed },
            false => Sorting { unsure: sorting.unsure | ((printed & on_lines) - sorting.givens), ..sorting },
        }
    }

    fn looks<'b>(&'b self, rules: &'b Rules) -> Looks<'b> {
        looks(&self.cells, rules, &self.strokes, &self.papers, self.lattice, self.hidden)
    }

    fn reading(&self, rules: &Rules, sorting: Sorting) -> Reading {
        let (cells, rules, thresholds) = (self.cells.clone(), rules.clone(), self.view.classifier.thresholds);
        let evidence = Evidence { cells, sorting, hidden: self.hidden, rules, cages: Vec::new(), thresholds };
        Reading::new(self.lattice.clone(), self.print, evidence)
    }
}
