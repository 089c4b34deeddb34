//! Chooses among the places that may hold a board, by reading them.

use image::RgbImage;

use super::cells::{Slices, read_cells};
use super::geometry::Quad;
use super::judge::judge;
use super::lattice::Lattice;
use super::locate::{Candidate, Pyramid, Ruling, survey};
use super::model::{self, Class, classify};
use super::patch::Patch;
use super::reading::{Reading, Refusal};
use crate::board::Cell;
use crate::solver::solve;

/// A bound on the effort spent on a picture that is full of grids.
const MOST_CANDIDATES: usize = 16;

/// A place whose lines score lower is no grid, unless it reads as a whole board.
const CLEAR_GRID: f32 = 0.55;

/// What came of one grid in the picture.
struct Attempt {
    outline: Quad,
    score: f32,
    result: Result<Reading, Refusal>,
}

/// Reads every board in a picture: the best first, which is the largest of those that are clearly read.
/// The list is never empty: with no board, the reason is returned.
pub fn scan_all(picture: &RgbImage) -> Result<Vec<Reading>, Refusal> {
    let pyramid = Pyramid::of(picture).ok_or(Refusal::NoGrid)?;
    let survey = std::thread::scope(|scope| {
        scope.spawn(model::load);
        survey(&pyramid)
    });

    let mut attempts: Vec<Attempt> = Vec::new();
    for Candidate { lattice, ruling } in survey.candidates.into_iter().take(MOST_CANDIDATES) {
        let outline = lattice.outline();
        let rival = attempts.iter().position(|attempt| overlap(&attempt.outline, &outline));
        if rival.is_some_and(|rival| attempts[rival].is_final()) {
            continue;
        }
        let attempt =
            Attempt { outline, score: ruling.score(), result: read_any_way_up(picture, &pyramid, lattice, ruling) };
        match rival {
            Some(rival) if attempt.beats(&attempts[rival]) => attempts[rival] = attempt,
            Some(_) => {}
            None => attempts.push(attempt),
        }
    }

    // Nine by nine cells out of a larger grid are no board, unless they make a puzzle.
    let mut refusals: Vec<_> =
        survey.other_sizes.iter().map(|&(side, outline)| (outline.area() * 1.1, Refusal::OtherSize(side))).collect();
    let mut readings = Vec::new();
    for attempt in attempts {
        let is_part = survey.other_sizes.iter().any(|(side, whole)| *side > 10 && overlap(whole, &attempt.outline));
        match attempt.result {
            Ok(reading) if !is_part || is_puzzle(&reading) => readings.push(reading),
            Err(refusal) if attempt.score >= CLEAR_GRID && refusal != Refusal::NoGrid => {
                let is_padded =
                    survey.other_sizes.iter().any(|(side, part)| *side > 5 && overlap(part, &attempt.outline));
                refusals.push((attempt.outline.area() * if is_padded { 0.5 } else { 1.2 }, refusal));
            }
            _ => {}
        }
    }
    let worth = |reading: &Reading| {
        let is_solution = reading.position().givens().is_solved();
        reading.lattice().outline().area() * if reading.unsure().is_empty() && !is_solution { 1.0 } else { 0.6 }
    };
    readings.sort_by(|a, b| worth(b).total_cmp(&worth(a)));
    // Yesterday's solution in the corner must not stand in for the puzzle that could not be read.
    let largest_refused = refusals.into_iter().max_by(|a, b| a.0.total_cmp(&b.0));
    match (readings.first(), largest_refused) {
        (None, refused) => Err(refused.map_or(Refusal::NoGrid, |(_, refusal)| refusal)),
        (Some(best), Some((area, refusal))) if best.position().givens().is_solved() && area > 3.0 * worth(best) => {
            Err(refusal)
        }
        _ => Ok(readings),
    }
}

/// Reads the board at a known place, the way up that the lattice has it.
pub fn read(picture: &RgbImage, lattice: &Lattice) -> Result<Reading, Refusal> {
    let pyramid = Pyramid::of(picture).ok_or(Refusal::NoGrid)?;
    read_slices(picture, &pyramid, lattice.clone(), &Ruling::measure(&pyramid, lattice), &Slices::cut(picture, lattice))
}

/// The places whose lines look like a board's, the likeliest first. Nothing in them is read.
pub fn locate(picture: &RgbImage) -> Vec<Lattice> {
    let candidates = Pyramid::of(picture).map(|pyramid| survey(&pyramid).candidates).unwrap_or_default();
    candidates.into_iter().map(|candidate| candidate.lattice).collect()
}

fn read_slices(
    picture: &RgbImage,
    pyramid: &Pyramid,
    lattice: Lattice,
    ruling: &Ruling,
    slices: &Slices,
) -> Result<Reading, Refusal> {
    let is_cut_off = |&cell: &Cell| {
        let quad = lattice.quad(cell);
        [(0.5, 0.35), (0.5, 0.65), (0.38, 0.5), (0.62, 0.5)].iter().any(|&(x, y)| !pyramid.shows(quad.at(x, y)))
    };
    let cut_off = Cell::all().filter(is_cut_off).collect();
    let cells = read_cells(picture, &lattice, slices);
    judge(lattice, cells, ruling, cut_off)
}

fn read_any_way_up(
    picture: &RgbImage,
    pyramid: &Pyramid,
    lattice: Lattice,
    ruling: Ruling,
) -> Result<Reading, Refusal> {
    let slices = Slices::cut(picture, &lattice);
    let turns = turns_to_upright(picture, &lattice, &slices);
    if turns == 0 {
        return read_slices(picture, pyramid, lattice, &ruling, &slices);
    }
    let lattice = (0..turns).fold(lattice, |lattice, _| lattice.turned());
    let (ruling, slices) = (Ruling::measure(pyramid, &lattice), Slices::cut(picture, &lattice));
    read_slices(picture, pyramid, lattice, &ruling, &slices)
}

/// The model knows a digit on its side or its head as foreign, so the way up is the one with the fewest such.
fn turns_to_upright(picture: &RgbImage, lattice: &Lattice, slices: &Slices) -> usize {
    let cells = slices.boldest();
    let foreignness = |turns: usize| -> f32 {
        let look = |&cell: &Cell| {
            let mut quad = lattice.quad(cell);
            quad.0.rotate_left(turns);
            classify(&Patch::cut(picture, &quad), slices.full_ink).of(Class::Foreign)
        };
        cells.iter().map(look).sum()
    };
    let as_it_is = foreignness(0);
    if as_it_is < 0.5 {
        return 0;
    }
    let turned = (1..4).map(|turns| (turns, foreignness(turns))).min_by(|a, b| a.1.total_cmp(&b.1));
    turned.filter(|&(_, foreignness)| foreignness < 0.5 * as_it_is).map_or(0, |(turns, _)| turns)
}

impl Attempt {
    /// Whether no other way to cut up this place needs to be tried.
    fn is_final(&self) -> bool {
        match &self.result {
            Ok(reading) => reading.unsure().is_empty() && is_puzzle(reading),
            Err(refusal) => *refusal == Refusal::Killer,
        }
    }

    /// Whether this reading of a place should replace that of a rival with better lines.
    fn beats(&self, rival: &Self) -> bool {
        match (&self.result, &rival.result) {
            (Ok(this), Ok(rival)) => {
                is_puzzle(this) && (!is_puzzle(rival) || this.unsure().len() < rival.unsure().len())
            }
            (Ok(this), Err(refusal)) => is_puzzle(this) || *refusal == Refusal::NoGrid,
            (Err(_), rival_result) => matches!(rival_result, Err(Refusal::NoGrid)) && self.score >= CLEAR_GRID,
        }
    }
}

fn is_puzzle(reading: &Reading) -> bool {
    solve(reading.position().givens()).unique().is_some()
}

fn overlap(a: &Quad, b: &Quad) -> bool {
    a.contains(b.centre()) || b.contains(a.centre())
}
