//! Decides how far the sums can be trusted. The rules may change one of them, and never two.

use std::fmt;

use itertools::Itertools;

use crate::classify::cages::SeenCage;
use crate::thresholds::Thresholds;
use board::{Cage, Cell, CellSet, Grid, NINE, Rules};
use solver::{Verdict, try_to_solve};

/// With more doubtful sums, some choice among them would make a puzzle by chance.
const MOST_DOUBTFUL: usize = 5;
/// A cage whose shape is less likely than this is in doubt, whatever the rules say.
const LEAST_OF_SHAPE: f32 = 0.1;

/// The cages, after the rules have had their say.
#[derive(Clone, Debug, Default)]
pub struct Caging {
    /// The rules of the board. A cage that is in doubt has its likeliest sum.
    pub rules: Rules,
    /// The first cells of the cages in doubt.
    pub unsure: CellSet,
    pub repairs: Vec<SumRepair>,
}

/// A doubtful sum that the rules settled.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
pub struct SumRepair {
    /// The first cell of its cage.
    pub cell: Cell,
    /// What it looked most like, or 0 for nothing.
    pub seen: u8,
    /// What it must be, which may be the same.
    pub sum: u8,
}

pub fn judge_sums(cages: &[SeenCage], givens: &Grid, Thresholds { sure, certain, .. }: Thresholds) -> Caging {
    let heads = |test: &dyn Fn(&SeenCage) -> bool| {
        cages.iter().filter(|cage| test(cage)).filter_map(|cage| cage.cells.first()).collect::<CellSet>()
    };
    let rules_of = |sums: &[u8]| {
        Rules::with_unchecked_cages(cages.iter().zip(sums).map(|(cage, &sum)| Cage { sum, cells: cage.cells }))
    };
    let likeliest = cages.iter().map(|cage| cage.likely()[0]).collect_vec();
    let covers_board = cages.iter().map(|cage| cage.cells).collect::<CellSet>() == NINE.cells();
    let misshapen = heads(&|cage| cage.of_shape < LEAST_OF_SHAPE);
    for needed in [sure, certain].into_iter().filter(|_| misshapen.is_empty()) {
        let is_clear = heads(&|cage| cage.confidence().min(cage.of_shape) < needed).is_empty();
        let choices = |cage: &SeenCage| {
            cage.likely().into_iter().take(if cage.confidence() < needed { 45 } else { 1 }).collect_vec()
        };
        let choices = cages.iter().map(choices).collect_vec();
        if heads(&|cage| cage.confidence() < needed).len() > MOST_DOUBTFUL
            || choices.iter().map(Vec::len).product::<usize>() > 5000
        {
            break;
        }
        let totals = choices
            .into_iter()
            .multi_cartesian_product()
            .filter(|sums| !covers_board || sums.iter().map(|&sum| u16::from(sum)).sum::<u16>() == 405);
        let Ok(sums) = totals.filter(|sums| is_puzzle(&rules_of(sums), givens, is_clear)).exactly_one() else {
            continue;
        };
        // Without the total to check it, a changed sum could make a puzzle by chance.
        let changed = sums.iter().zip(&likeliest).filter(|(sum, likeliest)| sum != likeliest).count();
        if changed <= usize::from(covers_board) {
            let settled = cages.iter().zip(&sums).filter(|&(cage, &sum)| cage.odds.0[usize::from(sum)] < sure);
            let repairs = settled.filter_map(|(cage, &sum)| {
                Some(SumRepair { cell: cage.cells.first()?, seen: cage.odds.best().0, sum })
            });
            return Caging { rules: rules_of(&sums), unsure: CellSet::EMPTY, repairs: repairs.collect() };
        }
    }
    // Something is misread, so the least certain cage is named even if it looks clear.
    let least = cages.iter().map(|cage| cage.confidence().min(cage.of_shape)).fold(1.0, f32::min);
    let unsure = heads(&|cage| cage.confidence().min(cage.of_shape) < certain.max(least.next_up()));
    Caging { rules: rules_of(&likeliest), unsure, repairs: Vec::new() }
}

/// Whether these cages make a puzzle. If all are clearly read, we also accept several solutions, or that the solver
/// gives up. A given may really be a player's mistake, so the cages are also tried without the givens.
fn is_puzzle(rules: &Rules, givens: &Grid, is_clear: bool) -> bool {
    let passes = |digits| match try_to_solve((rules, digits)) {
        Some(Verdict::Unique(_)) => true,
        Some(Verdict::Multiple(_)) | None => is_clear,
        Some(_) => false,
    };
    passes(givens) || *givens != Grid::empty(NINE) && passes(&Grid::empty(NINE))
}

impl fmt::Display for SumRepair {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match *self {
            Self { cell, seen, sum } if seen == sum => {
                write!(f, "the sum in {cell} was hard to read, and the rules confirm {sum}")
            }
            Self { cell, seen: 0, sum } => write!(f, "no sum shows in {cell}, and the rules allow only {sum}"),
            Self { cell, seen, sum } => {
                write!(f, "the sum in {cell} looked most like {seen}, but the rules allow only {sum}")
            }
        }
    }
}
