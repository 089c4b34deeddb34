//! Reads the board at one place in a picture, as a classic or as a killer.

use image::{Rgb, RgbImage};
use itertools::Itertools;
use rayon::prelude::*;

use super::cells::Cells;
use super::cover::{hidden_cells, lone_patches};
use super::geometry::{Point, Quad};
use super::givens::{Looks, has_several_solutions};
use super::ink::Ink;
use super::judge::Evidence;
use super::kind::{killer_refusal, refusal};
use super::lattice::Lattice;
use super::locate::{Pyramid, Sides, on_solid_lines};
use super::markings::has_markings;
use super::model::Class;
use super::patch::quantile;
use super::reader::{CellReader, IDEAL_HEIGHT};
use super::reading::{Reading, Refusal};
use super::shadow::without_shadow;
use super::slices::Slices;
use super::strokes::Strokes;
use super::{killer, lost, notes};
use board::{Cell, CellSet, Rules};

/// With more sums in doubt, it is the lines that were misplaced, or the picture that is too coarse.
const MOST_UNSURE_SUMS: usize = 16;

/// In grey levels. More noise than this beside the digits comes from compression or blur.
const WORN: f32 = 2.5;

/// A picture, ready for reading a board in it.
#[derive(Clone, Copy)]
pub struct View<'a> {
    pub reader: CellReader<'a>,
    pyramid: &'a Pyramid,
    /// The picture as it came, if the reader has one with a shadow taken off.
    shaded: Option<&'a RgbImage>,
}

/// Calls `read` with a view in which no shadow lies on the board.
pub fn in_even_light<T>(reader: CellReader, pyramid: &Pyramid, lattice: &Lattice, read: impl FnOnce(View) -> T) -> T {
    match without_shadow(reader.picture, lattice).and_then(|even| Some((Pyramid::of(&even)?, even))) {
        Some((pyramid, even)) => read(View {
            reader: CellReader { picture: &even, ..reader },
            pyramid: &pyramid,
            shaded: Some(reader.picture),
        }),
        None => read(View { reader, pyramid, shaded: None }),
    }
}

impl View<'_> {
    pub fn read(self, lattice: &Lattice, slices: &Slices) -> Result<Reading, Refusal> {
        let (reader, is_dark) = (self.reader, slices.is_dark);
        let (classic, caged) = self.read_classic(lattice, slices);
        let is_puzzle = classic.as_ref().is_ok_and(|reading| reading.solution().is_some());
        let needs_more_rules = match &classic {
            Ok(reading) => has_several_solutions(&Rules::CLASSIC, &reading.sure_givens()),
            Err(refusal) => matches!(refusal, Refusal::Empty | Refusal::Variant),
        };
        let is_killer = matches!(classic, Err(Refusal::Killer))
            || (!is_puzzle || caged.len() >= 8) && killer::shows_sums(reader, lattice, is_dark);
        let likely = if needs_more_rules { CellSet::ALL } else { caged };
        match is_killer || killer::shows_few_cages(reader, lattice, likely, is_dark) {
            true => self.read_killer(lattice, slices),
            false => classic,
        }
    }

    pub fn read_killer(self, lattice: &Lattice, slices: &Slices) -> Result<Reading, Refusal> {
        let (reader, thresholds) = (self.reader, self.reader.scanner.thresholds);
        let lattice = &on_solid_lines(self.pyramid, lattice, slices.is_dark).unwrap_or_else(|| lattice.clone());
        let sides = &Sides::among_cages(self.pyramid, lattice);
        let (cells, print) = reader.read_all_in_cages(lattice, slices.full_ink, slices.is_dark);
        let hidden = hidden_cells(reader.picture, lattice, sides, &cells) | self.cut_off(lattice);
        killer_refusal(&cells, hidden).map_or(Ok(()), Err)?;
        let cages = killer::read_cages(reader, lattice, &cells, slices.is_dark).ok_or(Refusal::Cages)?;

        let within = |cell| lattice.quad(cell).part(Point::new(0.5, 0.54), killer::WITHIN);
        let (strokes, papers) = (self.strokes(&cells, within), self.papers(&cells, lattice));
        let looks = looks(&cells, &strokes, &papers, lattice, hidden);
        let corner = |head| Strokes::measure(reader.picture, &lattice.quad(head).part(Point::new(0.2, 0.18), 0.3));
        let sums = cages.iter().filter_map(|cage| cage.cells.first()).map(corner).collect_vec();
        let evidence = |sorting| Evidence { cells: cells.clone(), sorting, hidden, cages: cages.clone(), thresholds };
        let sorting = looks.of_killer(&sums);
        let mut reading = Reading::new(lattice.clone(), print, evidence(sorting));
        let (rules, digits) = (reading.position().rules().clone(), cells.digits());
        if reading.solution().is_none() && has_several_solutions(&rules, &digits.only(sorting.possible())) {
            if cells.those(|cell| cell.odds.mark > 0.6).len() >= 4 {
                return Err(Refusal::Variant);
            }
            reading = Reading::new(lattice.clone(), print, evidence(looks.with_lost_givens(&rules, sorting)));
        } else if reading.solution().is_none() && !sorting.unsure.is_empty() {
            reading = Reading::new(lattice.clone(), print, evidence(looks.settled(&rules, sorting)));
        }
        if reading.unsure_sums().len() > MOST_UNSURE_SUMS { Err(Refusal::Cages) } else { Ok(reading) }
    }

    /// Also gives the cells that look like a part of a cage.
    fn read_classic(self, lattice: &Lattice, slices: &Slices) -> (Result<Reading, Refusal>, CellSet) {
        let (reader, thresholds) = (self.reader, self.reader.scanner.thresholds);
        let sides = &Sides::measure(self.pyramid, lattice);
        let (mut cells, print) = reader.read_all(lattice, slices);
        let caged = cells.those(|cell| cell.odds.cage > 0.6);
        let mut hidden = hidden_cells(reader.picture, lattice, sides, &cells) | self.cut_off(lattice);
        // A very small digit has too little ink to be measured against its whole cell.
        let size = cells.quantile(cells.digits().filled(), 0.5, |cell| cell.height) / IDEAL_HEIGHT;
        let around = |cell| match size {
            0.1..0.55 => lattice.quad(cell).part(cells[cell].centre, size),
            _ => lattice.quad(cell),
        };
        let (strokes, papers) = (self.strokes(&cells, around), self.papers(&cells, lattice));
        let mut sorting = looks(&cells, &strokes, &papers, lattice, hidden).of_classic();
        let (digits, givens) = (cells.digits(), cells.digits().only(sorting.givens));
        if let Some(refusal) = refusal(&cells, sides, &givens, hidden) {
            return (Err(refusal), caged);
        }
        // A puzzle has one solution, so where the givens have several, something was probably overlooked.
        if hidden.is_empty() && has_several_solutions(&Rules::CLASSIC, &givens) {
            if has_markings(reader.picture, lattice, &cells) {
                return (Err(Refusal::Variant), caged);
            }
            hidden = lone_patches(reader.picture, lattice, &cells);
            if !lost::recover_digits(reader, lattice, &mut cells, &givens) {
                sorting = looks(&cells, &strokes, &papers, lattice, hidden).with_lost_givens(&Rules::CLASSIC, sorting);
            }
        }
        let noise = quantile(&mut digits.filled().iter().map(|cell| strokes[cell.index()].noise).collect_vec(), 0.5);
        notes::read_all(reader, lattice, &mut cells, noise > WORN);
        let evidence = Evidence { cells, sorting, hidden, cages: Vec::new(), thresholds };
        (Ok(Reading::new(lattice.clone(), print, evidence)), caged)
    }

    fn strokes(self, cells: &Cells, quad: impl Fn(Cell) -> Quad + Sync) -> Vec<Strokes> {
        let measure = |cell: Cell| cells[cell].digit.map(|_| Strokes::measure(self.reader.picture, &quad(cell)));
        Cell::all().collect_vec().into_par_iter().map(|cell| measure(cell).unwrap_or_default()).collect()
    }

    /// Taking a shadow off also takes off the grey that some apps put under their givens.
    fn papers(self, cells: &Cells, lattice: &Lattice) -> Vec<Rgb<u8>> {
        let paper =
            |cell| self.shaded.map_or(cells[cell].paper, |shaded| Ink::measure(shaded, &lattice.quad(cell)).paper);
        Cell::all().map(paper).collect()
    }

    /// The cells whose digits would lie outside the picture.
    fn cut_off(self, lattice: &Lattice) -> CellSet {
        let is_cut_off = |&cell: &Cell| {
            let quad = lattice.quad(cell);
            let spots = [(0.5, 0.35), (0.5, 0.65), (0.38, 0.5), (0.62, 0.5)];
            spots.iter().any(|&(x, y)| !self.pyramid.shows(quad.at(x, y)))
        };
        Cell::all().filter(is_cut_off).collect()
    }
}

fn looks<'a>(
    cells: &'a Cells,
    strokes: &'a [Strokes],
    papers: &'a [Rgb<u8>],
    lattice: &Lattice,
    hidden: CellSet,
) -> Looks<'a> {
    let has_gap = !(hidden | cells.those(|cell| cell.odds.best() == Class::Foreign)).is_empty();
    Looks { cells, strokes, papers, is_screenshot: lattice.is_level() && cells.are_drawn(), has_gap }
}
