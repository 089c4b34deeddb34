//! A random solution, and cages laid over it.

use fastrand::Rng;
use itertools::Itertools;

use super::dig::full_grid;
use board::{Cage, Cell, CellSet, Grid, NINE, Position, Rules};
use hints::{Level, Technique, hardest_needed, level_of};
use solver::count;

const MOST_LONE_CELLS: usize = 6;
const LARGEST_CAGE: usize = 6;

/// How many givens a killer of this level has.
pub(super) fn usual_givens(level: Level) -> usize {
    match level {
        Level::Easy => 26,
        Level::Medium => 12,
        _ => 0,
    }
}

/// A killer with small cages, and the random order in which to join them.
pub(super) struct Start {
    level: Level,
    solution: Grid,
    givens: CellSet,
    cages: Vec<CellSet>,
    seams: Vec<[Cell; 2]>,
}

impl Start {
    /// Makes one attempt at laying cages that have one solution.
    pub(super) fn new(rng: &mut Rng, level: Level, givens: usize) -> Option<Self> {
        let solution = full_grid(rng);
        let sizes = if level <= Level::Medium { [2, 2, 2, 3, 3, 4] } else { [2, 2, 2, 2, 3, 3] };
        let givens = rng.choose_multiple(NINE.cells().iter(), givens).into_iter().collect();
        let mut start = Self { level, solution, givens, cages: lay(rng, &solution, &sizes)?, seams: Vec::new() };
        Some(start.under(&start.cages)).filter(is_unique)?;
        let seams = NINE.cells().iter().flat_map(|cell| NINE.neighbours(cell).iter().map(move |next| [cell, next]));
        start.seams = seams.filter(|[cell, next]| cell < next).collect();
        rng.shuffle(&mut start.seams);
        Some(start)
    }

    /// Joins cages for as long as the puzzle is too easy, and gives it if it then has its level.
    pub(super) fn puzzle(mut self) -> Option<Position> {
        let (level, mut puzzle) = (self.level, self.under(&self.cages));
        let mut reached = level_of(&puzzle);
        while reached < level {
            let seam = self.seams.pop()?;
            let (joined, mut fewer): (Vec<CellSet>, Vec<_>) =
                self.cages.iter().partition(|cage| seam.iter().any(|&cell| cage.contains(cell)));
            let &[one, other] = &joined[..] else { continue };
            fewer.push(one | other);
            let is_cage = (one | other).len() <= LARGEST_CAGE && has_no_repeat(one | other, &self.solution);
            let next = is_cage.then(|| self.under(&fewer)).filter(is_unique).map(|next| (level_of(&next), next));
            if let Some((its_level, next)) = next.filter(|&(its_level, _)| its_level <= level) {
                (self.cages, puzzle, reached) = (fewer, next, its_level);
            }
        }
        let is_logical = || level < Level::Evil || hardest_needed(&puzzle, Technique::ForcingChain).is_some();
        (reached == level && is_logical()).then_some(puzzle)
    }

    fn under(&self, cages: &[CellSet]) -> Position {
        let sum = |cells: CellSet| cells.iter().filter_map(|cell| self.solution[cell]).map(u8::from).sum();
        let rules = Rules::with_unchecked_cages(cages.iter().map(|&cells| Cage { sum: sum(cells), cells }));
        Position::new(self.solution.only(self.givens)).under(rules)
    }
}

fn is_unique(puzzle: &Position) -> bool {
    count(puzzle, 2).solutions == 1
}

/// Covers the board with cages of about these sizes. Each starts in the cell that is most hemmed in.
pub(super) fn lay(rng: &mut Rng, solution: &Grid, sizes: &[usize]) -> Option<Vec<CellSet>> {
    let (mut cages, mut free) = (Vec::new(), solution.cells());
    let beside = |cells| solution.side().beside(cells);
    while let Some(first) = rng.choice(free.iter().min_set_by_key(|&cell| (beside(cell.into()) & free).len())) {
        let mut cage = CellSet::from(first);
        for _ in 1..sizes[rng.usize(..sizes.len())] {
            let fitting = (beside(cage) & free).iter().filter(|&next| has_no_repeat(cage | next, solution));
            cage |= rng.choice(fitting.collect_vec()).into_iter().collect::<CellSet>();
        }
        free -= cage;
        cages.push(cage);
    }
    (cages.iter().filter(|cage| cage.len() == 1).count()
        <= MOST_LONE_CELLS * solution.side().area() / 81 + usize::from(solution.side() != NINE))
    .then_some(cages)
}

fn has_no_repeat(cells: CellSet, solution: &Grid) -> bool {
    Cage { sum: 0, cells }.digits_in(solution).len() == cells.len()
}
