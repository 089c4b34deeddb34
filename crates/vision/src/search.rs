//! Chooses among the places that may hold a board, by reading them.

use itertools::Itertools;

use crate::classify::cages;
use crate::classify::classifier::Classifier;
use crate::geometry::Quad;
use crate::lattice::Lattice;
use crate::locate::{Candidate, Pyramid, Survey, is_large, survey};
use crate::reading::Reading;
use crate::refusal::Refusal;
use crate::sighting::{Sighting, Unread};
use crate::upright::Upright;
use crate::view::{View, in_plain_view};
use board::{NINE, Rules};

/// These limit how many places are read in a picture that is full of grids, and in how many ways each place is cut.
const MOST_PLACES: usize = 64;
const MOST_TRIES: usize = 4;

/// A place whose lines score less than this counts as a grid only if it can be read as a board.
const CLEAR_GRID: f32 = 0.5;

/// Such places are read only if they are among this many best candidates.
const MOST_UNCLEAR: usize = 24;

/// Once a place has been read as a puzzle, we skip the ways to cut it whose lines score this much lower.
const FAR_WORSE: f32 = 0.12;

/// What came of one way to cut a place.
struct Attempt {
    lattice: Lattice,
    score: f32,
    result: Result<Reading, Unread>,
}

/// The boards and the unreadable Sudokus of a picture. The first is the one that stands for the picture.
pub fn every_grid(classifier: Classifier) -> Result<Vec<Sighting>, Refusal> {
    let pyramid = Pyramid::of(classifier.picture).ok_or(Refusal::NoGrid)?;
    let Survey { candidates, too_large } = std::thread::scope(|scope| {
        // Where there are no threads, as in WebAssembly, the model is loaded when the first cell is read.
        let _ = std::thread::Builder::new().spawn_scoped(scope, || classifier.network.warm_up());
        survey(&pyramid)
    });
    let counts = |attempt: &Attempt| match attempt.refusal() {
        _ if too_large.iter().any(|(_, grid)| overlap(grid, &attempt.outline())) => attempt.is_puzzle(),
        Some(refusal) => attempt.score >= CLEAR_GRID && refusal != Refusal::NoGrid,
        None => true,
    };
    let attempts = attempt_each_place(classifier, &pyramid, candidates).into_iter().filter(counts);
    let (mut read, mut refused): (Vec<_>, Vec<_>) = attempts.partition(|attempt| attempt.result.is_ok());
    read.sort_by(|a, b| b.worth().total_cmp(&a.worth()));
    refused.sort_by(|a, b| b.worth().total_cmp(&a.worth()));

    // A newspaper prints yesterday's solution beside the puzzle. It must not stand in for a puzzle that we cannot read.
    let gives_way_to = |other: &Attempt| {
        let is_solution = |best: &Attempt| best.result.as_ref().is_ok_and(Reading::is_solution);
        read.first().is_none_or(|best| is_solution(best) && other.outline().area() > 2.0 * best.outline().area())
    };
    let first = refused.first().is_some_and(gives_way_to).then(|| refused.remove(0));
    match (&first, too_large.first()) {
        (Some(first), _) if !first.is_sudoku() && read.is_empty() && !refused.iter().any(Attempt::is_sudoku) => {
            Err(first.refusal().unwrap_or(Refusal::NoGrid))
        }
        (None, grid) if read.is_empty() => Err(grid.map_or(Refusal::NoGrid, |&(side, _)| Refusal::OtherSize(side))),
        _ => {
            let all = first.into_iter().chain(read).chain(refused).filter(Attempt::is_sudoku);
            Ok(all.map(Attempt::into_sighting).collect_vec())
        }
    }
}

/// The best attempt at each place in the picture.
fn attempt_each_place(classifier: Classifier, pyramid: &Pyramid, candidates: Vec<Candidate>) -> Vec<Attempt> {
    let mut places: Vec<(Attempt, usize)> = Vec::new();
    for (rank, Candidate { lattice, ruling }) in candidates.into_iter().enumerate() {
        let (outline, score) = (lattice.outline(), ruling.score());
        let has_enough = rank >= MOST_UNCLEAR || places.iter().any(|(attempt, _)| attempt.is_puzzle());
        if score < CLEAR_GRID && has_enough || places.len() == MOST_PLACES {
            break;
        }
        // A grid that is much smaller than a puzzle we have already read is tried only once.
        let is_lesser = places.iter().any(|(best, _)| best.is_puzzle() && best.outline().area() > 1.5 * outline.area());
        let attempt = || {
            let result = in_plain_view(classifier, pyramid, &lattice, |view| read_any_way_up(view, lattice.clone()));
            Attempt { lattice: lattice.clone(), score, result }
        };
        match places.iter_mut().find(|(best, _)| overlap(&best.outline(), &outline)) {
            Some((best, tries)) if best.is_final() || is_lesser || *tries == MOST_TRIES => {}
            Some((best, _))
                if best.is_puzzle() && (score < best.score - FAR_WORSE || lattice.side() != best.lattice.side()) => {}
            Some((best, tries)) => {
                *tries += 1;
                let attempt = attempt();
                if attempt.beats(best) {
                    *best = attempt;
                }
            }
            None => places.push((attempt(), 1)),
        }
    }
    places.into_iter().map(|(attempt, _)| attempt).collect()
}

pub fn board_at(classifier: Classifier, lattice: &Lattice, earlier: Option<&Rules>) -> Result<Reading, Unread> {
    let pyramid = Pyramid::of(classifier.picture).ok_or(Refusal::NoGrid)?;
    in_plain_view(classifier, &pyramid, lattice, |view| {
        let Upright { classifier, lattice, slices } = Upright::as_it_lies(view.classifier, lattice.clone());
        view.with(classifier).recalling(earlier).read(&lattice, &slices)
    })
}

fn read_any_way_up(view: View, lattice: Lattice) -> Result<Reading, Unread> {
    let Upright { classifier, lattice, slices } = Upright::find(view.classifier, lattice);
    let view = view.with(classifier);
    let reading = view.read(&lattice, &slices);
    if lattice.side() != NINE || !matches!(reading, Err(Unread { refusal: Refusal::Cages | Refusal::Empty, .. })) {
        return reading;
    }
    // A killer may have no large digit that shows which way is up, so we try the turns in which it shows sums.
    let others = std::iter::successors(Some(lattice), |lattice| Some(lattice.turned())).skip(1).take(3);
    let mut with_sums = others.filter(|lattice| cages::shows_sums(classifier, lattice, slices.is_dark));
    with_sums.find_map(|lattice| view.read_killer(&lattice, &slices).ok()).map_or(reading, Ok)
}

impl Attempt {
    fn outline(&self) -> Quad {
        self.lattice.outline()
    }

    fn refusal(&self) -> Option<Refusal> {
        self.result.as_ref().err().map(|unread| unread.refusal)
    }

    fn is_puzzle(&self) -> bool {
        self.result.as_ref().is_ok_and(is_puzzle)
    }

    /// Whether a person would miss it on a page. Nobody misses a crossword, a table or a blank grid.
    fn is_sudoku(&self) -> bool {
        matches!(self.refusal(), None | Some(Refusal::Covered | Refusal::Variant | Refusal::Cages))
    }

    /// Whether no other way to cut up this place needs to be tried.
    fn is_final(&self) -> bool {
        self.result.as_ref().is_ok_and(|reading| doubts(reading) <= 1 && is_puzzle(reading))
    }

    /// Whether this reading of a place should replace that of a rival with better lines.
    fn beats(&self, rival: &Self) -> bool {
        let found_nothing = matches!(rival.refusal(), Some(Refusal::NoGrid | Refusal::OtherSize(_)));
        match (&self.result, &rival.result) {
            // Any part of a large board looks like a board with a fault.
            _ if is_large(&rival.lattice) && self.lattice.side() < rival.lattice.side() => self.is_puzzle(),
            (Ok(this), Ok(rival)) if is_puzzle(this) != is_puzzle(rival) => is_puzzle(this),
            (Ok(this), Ok(rival)) => {
                let digits = |reading: &Reading| reading.position().digits().filled().len();
                (is_puzzle(this) || digits(this) >= digits(rival)) && doubts(this) < doubts(rival)
            }
            (Ok(this), Err(_)) => is_puzzle(this) || found_nothing,
            (Err(unread), _) => {
                found_nothing
                    && self.score >= CLEAR_GRID.max(rival.score - 2.0 * FAR_WORSE)
                    && unread.refusal != Refusal::NoGrid
            }
        }
    }

    fn worth(&self) -> f32 {
        let is_lesser = self.result.as_ref().is_ok_and(|reading| reading.doubts_givens() || reading.is_solution());
        self.outline().area() * if is_lesser { 0.3 } else { 1.0 }
    }

    /// A reading knows which way up its board lies, so its lattice is the better one.
    fn into_sighting(self) -> Sighting {
        let reading = self.result.as_ref().map_or_else(|unread| unread.part.as_deref(), Some);
        Sighting { lattice: reading.map_or(self.lattice, |reading| reading.lattice().clone()), result: self.result }
    }
}

fn doubts(reading: &Reading) -> usize {
    // Another way to cut the grid will not make handwriting clearer, so doubtful entries do not count.
    2 * (reading.unsure() - reading.unsure_entries()).len()
        + reading.sum_repairs().len()
        + reading.repairs().iter().filter(|repair| !repair.is_entry).count()
}

fn is_puzzle(reading: &Reading) -> bool {
    reading.solution().is_some()
}

fn overlap(a: &Quad, b: &Quad) -> bool {
    a.contains(b.centre()) || b.contains(a.centre())
}
