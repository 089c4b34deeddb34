//! Reads the board at one place in a picture, with cages or without.

mod killer;
mod plain;

use image::{Rgb, RgbImage};
use itertools::Itertools;
use rayon::prelude::*;

use self::plain::PlainBoard;
use crate::classify::cells::Cells;
use crate::classify::classifier::Classifier;
use crate::classify::odds::Class;
use crate::classify::{cages, digits};
use crate::geometry::Quad;
use crate::judge::givens::has_several_solutions;
use crate::judge::givens::looks::Looks;
use crate::lattice::Lattice;
use crate::locate::Pyramid;
use crate::reading::Reading;
use crate::refusal::Refusal;
use crate::sighting::Unread;
use crate::slice::centring::{Marks, Setting};
use crate::slice::ink::Ink;
use crate::slice::shadow::without_shadow;
use crate::slice::slices::Slices;
use crate::slice::strokes::Strokes;
use board::{Cell, CellSet, NINE, Rules};

/// A picture, ready for reading a board in it.
#[derive(Clone, Copy)]
pub struct View<'a> {
    pub classifier: Classifier<'a>,
    pyramid: &'a Pyramid,
    /// The original picture, if the classifier has a copy from which a shadow was removed.
    shaded: Option<&'a RgbImage>,
    setting: Option<Setting>,
    /// The rules that the same board had in an earlier picture.
    earlier: Option<&'a Rules>,
}

/// Calls `read` with a view in which no shadow lies on the board, and its digits stand in the middle of their cells.
pub fn in_plain_view<T>(
    classifier: Classifier,
    pyramid: &Pyramid,
    lattice: &Lattice,
    read: impl FnOnce(View) -> T,
) -> T {
    let marks = Marks::find(classifier.picture, lattice, lattice.cells());
    let setting = Setting::of(&marks, lattice.side());
    let view = View { classifier, pyramid, shaded: None, setting, earlier: None };
    if let Some(centred) = setting.and_then(|setting| setting.centre(classifier.picture, &marks)) {
        return read(View { classifier: Classifier { picture: &centred, ..classifier }, ..view });
    }
    match without_shadow(classifier.picture, lattice).and_then(|even| Some((Pyramid::of(&even)?, even))) {
        Some((pyramid, even)) => read(View {
            classifier: Classifier { picture: &even, ..classifier },
            pyramid: &pyramid,
            shaded: Some(classifier.picture),
            ..view
        }),
        None => read(view),
    }
}

impl<'a> View<'a> {
    /// The same view, for a classifier that has learnt the board's alphabet.
    pub fn with(self, classifier: Classifier<'a>) -> Self {
        Self { classifier, ..self }
    }

    pub fn recalling(self, earlier: Option<&'a Rules>) -> Self {
        Self { earlier, ..self }
    }

    pub fn read(self, lattice: &Lattice, slices: &Slices) -> Result<Reading, Unread> {
        let (classifier, is_dark) = (self.classifier, slices.is_dark);
        let (cells, lettering) = digits::read_all(classifier, lattice, slices);
        let caged = cells.those(|cell| cell.odds.cage > 0.6);
        let Some(plain) = PlainBoard::measure(self, lattice, cells, lettering).read() else {
            return self.read_killer(lattice, slices);
        };
        let is_puzzle = plain.as_ref().is_ok_and(|reading| reading.solution().is_some());
        let needs_more_rules = match &plain {
            Ok(reading) => has_several_solutions(reading.position().rules(), &reading.sure_givens()),
            Err(unread) => matches!(unread.refusal, Refusal::Empty | Refusal::Variant),
        };
        let shows_sums = || cages::shows_sums(classifier, lattice, is_dark);
        if lattice.side() != NINE {
            // We read the cages of 9×9 boards only.
            return match plain {
                Ok(reading) if needs_more_rules && shows_sums() => Err(Unread::variant(reading)),
                plain => plain,
            };
        }
        let is_killer = (!is_puzzle || caged.len() >= 8) && shows_sums();
        let likely = if needs_more_rules { NINE.cells() } else { caged };
        match is_killer || cages::shows_few_cages(classifier, lattice, likely, is_dark) {
            true => self.read_killer(lattice, slices),
            false => plain,
        }
    }

    fn strokes(self, cells: &Cells, quad: impl Fn(Cell) -> Quad + Sync) -> Vec<Strokes> {
        let measure = |cell: Cell| cells[cell].digit.map(|_| Strokes::measure(self.classifier.picture, &quad(cell)));
        cells.side.cells().iter().collect_vec().into_par_iter().map(|cell| measure(cell).unwrap_or_default()).collect()
    }

    /// Removing a shadow also removes the grey that some apps put under their givens, so the paper is measured in the
    /// original picture.
    fn papers(self, cells: &Cells, lattice: &Lattice) -> Vec<Rgb<u8>> {
        let paper =
            |cell| self.shaded.map_or(cells[cell].paper, |shaded| Ink::measure(shaded, &lattice.quad(cell)).paper);
        lattice.cells().iter().map(paper).collect()
    }

    /// The cells whose digits would lie outside the picture.
    fn cut_off(self, lattice: &Lattice) -> CellSet {
        let is_cut_off = |&cell: &Cell| {
            let quad = lattice.quad(cell);
            let spots = [(0.5, 0.35), (0.5, 0.65), (0.38, 0.5), (0.62, 0.5)];
            spots.iter().any(|&(x, y)| !self.pyramid.shows(quad.at(x, y)))
        };
        lattice.cells().iter().filter(is_cut_off).collect()
    }
}

fn looks<'a>(
    cells: &'a Cells,
    rules: &'a Rules,
    strokes: &'a [Strokes],
    papers: &'a [Rgb<u8>],
    lattice: &Lattice,
    hidden: CellSet,
) -> Looks<'a> {
    let has_gap = !(hidden | cells.those(|cell| cell.odds.best() == Class::Foreign)).is_empty();
    Looks { cells, rules, strokes, papers, is_screenshot: lattice.is_level() && cells.are_drawn(), has_gap }
}
