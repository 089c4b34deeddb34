//! Which cells form cages: by the lines along their sides, or else by their colours.

use itertools::Itertools;
use rayon::prelude::*;

use super::cells::Cells;
use super::classifier::Classifier;
use super::odds::SumOdds;
use crate::lattice::Lattice;
use board::{Cage, Cell, CellSet, NINE};

/// If a wall is less likely than this, the two cells are joined even if both seem to have a sum, because a note can
/// pass for one.
const SURELY_OPEN: f32 = 0.05;
/// If a wall is more likely than this, the two cells are kept apart even if one is then left without a sum.
const SURELY_WALLED: f32 = 0.9;
/// A board with fewer walls has no lines around its cages.
const FEWEST_WALLS: usize = 30;
/// If fewer cells than this lie outside all cages, they are more likely a cage or two whose sums were missed.
const FEWEST_OPEN: usize = 10;

/// A sum that is less likely than this is not considered, unless the corner shows nothing at all.
const LIKELY: f32 = 0.001;

/// A cage as the picture shows it.
#[derive(Clone, Debug)]
pub struct SeenCage {
    pub cells: CellSet,
    pub odds: SumOdds,
    /// How sure its walls are, from 0 to 1.
    pub of_shape: f32,
}

/// Two neighbours, and the odds of a wall between them.
type Side = (Cell, Cell, f32);

/// Whether the top rows show sums of two digits, which cannot be notes.
pub fn shows_sums(classifier: Classifier, lattice: &Lattice, is_dark: bool) -> bool {
    let cells = lattice.cells().iter().take(27).collect_vec();
    let has_sum = |cell: &&Cell| matches!(classifier.sum_odds(&lattice.quad(**cell), is_dark).best(), (10.., 0.9..));
    classifier.sum_odds(&lattice.quad(cells[0]), is_dark).of_any() > 0.02
        && cells.par_iter().filter(has_sum).count() >= 3
}

/// Whether cages cover a part of the board. We look for them only if one of the `likely` cells has a sum. At least one
/// cage must be clear, because notes and frames can pass for a part of a cage.
pub fn shows_few_cages(classifier: Classifier, lattice: &Lattice, likely: CellSet, is_dark: bool) -> bool {
    let has_sum = |&cell: &Cell| matches!(classifier.sum_odds(&lattice.quad(cell), is_dark).best(), (3.., 0.9..));
    likely.iter().collect_vec().par_iter().any(has_sum) && {
        let lines = with_half_walls(classifier, lattice, &lines(classifier, lattice, is_dark), is_dark);
        let (cages, open) = among_open_cells(&lines, &sums(classifier, lattice, is_dark));
        open.len() >= FEWEST_OPEN && cages.iter().any(SeenCage::is_clear)
    }
}

/// Reads the cages. Returns `None` if the walls enclose an area that is too large to be a cage.
pub fn read_cages(classifier: Classifier, lattice: &Lattice, cells: &Cells, is_dark: bool) -> Option<Vec<SeenCage>> {
    let (sums, lines) = (sums(classifier, lattice, is_dark), lines(classifier, lattice, is_dark));
    if among_open_cells(&lines, &sums).1.len() >= FEWEST_OPEN {
        let (cages, open) = among_open_cells(&with_half_walls(classifier, lattice, &lines, is_dark), &sums);
        // A sum in the open belongs to a cage whose walls were not seen.
        let has_sum = |cell: Cell| matches!(sums[NINE.index(cell)].best(), (10.., 0.9..) | (3.., 0.99..));
        if open.len() >= FEWEST_OPEN && !open.iter().any(has_sum) && cages.iter().any(SeenCage::is_clear) {
            return Some(cages);
        }
    }
    let by_colour = |lightness: f32| {
        lines.iter().map(|&(cell, next, _)| (cell, next, colour_wall(cells, [cell, next], lightness))).collect()
    };
    let ways = match lines.iter().filter(|side| side.2 > 0.5).count() {
        FEWEST_WALLS.. => vec![lines.clone()],
        // Colours are compared with and without their lightness. A highlight darkens a row and keeps its hues, while a
        // print in greys has only its lightness.
        _ => vec![by_colour(1.0), by_colour(0.0)],
    };
    let flaws = |cages: &Vec<SeenCage>| cages.iter().filter(|cage| cage.odds.of_any().min(cage.of_shape) < 0.5).count();
    ways.into_iter()
        .map(|sides| group(sides, &sums))
        .filter(|cages| cages.iter().all(|cage| cage.cells.len() <= 9))
        .min_by_key(flaws)
}

fn sums(classifier: Classifier, lattice: &Lattice, is_dark: bool) -> Vec<SumOdds> {
    lattice.quads().par_iter().map(|quad| classifier.sum_odds(quad, is_dark)).collect()
}

fn lines(classifier: Classifier, lattice: &Lattice, is_dark: bool) -> Vec<Side> {
    let pairs = NINE
        .cells()
        .iter()
        .flat_map(|cell| NINE.neighbours(cell).iter().filter(move |&next| next > cell).map(move |next| (cell, next)));
    let by_line = |(cell, next): (Cell, Cell)| {
        (cell, next, classifier.wall_odds(&lattice.quad(cell), next.row() > cell.row(), is_dark))
    };
    pairs.collect_vec().into_par_iter().map(by_line).collect()
}

/// Looks again at each doubtful side, for a cage's line in just one of its two cells.
fn with_half_walls(classifier: Classifier, lattice: &Lattice, lines: &[Side], is_dark: bool) -> Vec<Side> {
    let look_again = |&(cell, next, odds): &Side| match odds {
        SURELY_OPEN..0.99 => {
            (cell, next, classifier.half_wall_odds(&lattice.quad(cell), next.row() > cell.row(), is_dark).max(odds))
        }
        _ => (cell, next, odds),
    };
    lines.par_iter().map(look_again).collect()
}

/// Finds the cages of a board on which not every cell has one. Also returns the cells that lie outside all cages.
fn among_open_cells(lines: &[Side], sums: &[SumOdds]) -> (Vec<SeenCage>, CellSet) {
    let is_wall = |one: Cell, other: Cell| lines.iter().any(|side| (side.0, side.1) == (one, other) && side.2 > 0.5);
    let patches = NINE.patches(|one, other| !is_wall(one, other));
    let has_sum = |cells: &CellSet| cells.first().is_some_and(|head| sums[NINE.index(head)].of_any() > 0.5);
    let (caged, bare): (Vec<_>, Vec<_>) = patches.into_iter().partition(|cells| cells.len() <= 9 && has_sum(cells));
    // A wall has a cage on one side at least. So of two patches without a sum that touch, the smaller has lost its sum.
    let touch = |one: CellSet, other: CellSet| one.iter().any(|cell| NINE.neighbours(cell).intersects(other));
    let has_lost_sum = |&cells: &CellSet| {
        cells.len() <= 9
            && bare.iter().any(|&other| other != cells && other.len() >= cells.len() && touch(cells, other))
    };
    let (lost, open): (Vec<_>, Vec<_>) = bare.iter().copied().partition(has_lost_sum);
    let seen = |cells: CellSet| Some(SeenCage::of(cells, sums[NINE.index(cells.first()?)], lines));
    (caged.into_iter().chain(lost).filter_map(seen).collect(), open.into_iter().collect())
}

impl SeenCage {
    /// The likely sums among those that its size allows, the likeliest first. There is always at least one.
    pub fn likely(&self) -> Vec<u8> {
        let possible = (1..=45).filter(|&sum| !Cage { sum, cells: self.cells }.combinations(NINE).is_empty());
        let odds = |sum: u8| self.odds.0[usize::from(sum)];
        let ranked = possible.sorted_by(|&a, &b| odds(b).total_cmp(&odds(a))).enumerate();
        ranked
            .take_while(|&(rank, sum)| rank == 0 || odds(sum) >= LIKELY || self.odds.of_any() < 0.5)
            .map(|(_, sum)| sum)
            .collect()
    }

    pub fn confidence(&self) -> f32 {
        self.odds.0[usize::from(self.likely()[0])]
    }

    /// Takes a person's word for the cage's sum. That also confirms which cells it has.
    pub fn correct(&mut self, sum: u8) {
        self.odds.0 = std::array::from_fn(|other| f32::from(other == usize::from(sum)));
        self.of_shape = 1.0;
    }

    fn is_clear(&self) -> bool {
        self.cells.len() > 1 && self.odds.of_any() > 0.9 && self.odds.best().1.min(self.of_shape) > 0.8
    }

    fn of(cells: CellSet, odds: SumOdds, sides: &[Side]) -> Self {
        let agreement = |&(cell, next, odds): &Side| match (cells.contains(cell), cells.contains(next)) {
            (true, true) => 1.0 - odds,
            (false, false) => 1.0,
            _ => odds,
        };
        Self { cells, odds, of_shape: sides.iter().map(agreement).fold(1.0, f32::min) }
    }
}

fn colour_wall(cells: &Cells, pair: [Cell; 2], lightness: f32) -> f32 {
    let [one, other] = pair.map(|cell| cells[cell].paper.0.map(f32::from));
    let [light, other_light] = [one, other].map(|colour| colour.iter().sum::<f32>().max(1.0) / 3.0);
    let hue =
        (0..3).map(|channel| (one[channel] / light - other[channel] / other_light).abs() * 220.0).fold(0.0, f32::max);
    1.0 / (1.0 + (5.0 - hue.hypot(lightness * (light - other_light)) / 2.0).exp())
}

/// Joins cells across their most open sides first, so that each cage gets one sum.
fn group(mut sides: Vec<Side>, sums: &[SumOdds]) -> Vec<SeenCage> {
    let summed: CellSet = NINE.cells().iter().filter(|&cell| sums[NINE.index(cell)].of_any() > 0.5).collect();
    let mut cages: Vec<_> = NINE.cells().iter().map(CellSet::from).collect();
    sides.sort_by(|a, b| a.2.total_cmp(&b.2));
    for &(cell, next, odds) in sides.iter().take_while(|side| side.2 < SURELY_WALLED) {
        let [one, other] = [cell, next].map(|cell| cages[NINE.index(cell)]);
        if odds < SURELY_OPEN || !(one.intersects(summed) && other.intersects(summed)) {
            (one | other).iter().for_each(|cell| cages[NINE.index(cell)] = one | other);
        }
    }
    let seen = |cells: CellSet| {
        let holder = (cells & summed).first().or(cells.first())?;
        Some(SeenCage::of(cells, sums[NINE.index(holder)], &sides))
    };
    cages.iter().copied().unique().filter_map(seen).collect()
}
