//! A random solution, and a puzzle dug out of it.

use fastrand::Rng;

use board::{Cell, CellSet, Grid, House, HouseKind, NINE, Rules, Side};
use hints::named;
use itertools::{Itertools, izip};
use solver::classic::{Packed, complete, count_each};

named! {
    /// The symmetry of the pattern of givens.
    #[cfg_attr(feature = "wire", derive(ts_rs::TS))]
    Symmetry {
        /// The givens may be anywhere.
        None "none",
        /// The pattern is the same upside down, as in most newspapers.
        HalfTurn "half-turn",
        /// The pattern is the same from all four sides.
        QuarterTurn "quarter-turn",
        /// The left half mirrors the right.
        Mirror "mirror",
        /// The pattern is mirrored in the diagonal that falls from r1c1.
        Diagonal "diagonal",
    }
}

impl Symmetry {
    /// The cells that the symmetry ties to this one, so that they are all givens or all empty.
    pub(super) fn orbit(self, side: Side, cell: Cell) -> CellSet {
        let image = |cell: &Cell| {
            let (row, column, last) = (cell.row(), cell.column(), side.get() - 1);
            match self {
                Self::None => side.cell(row, column),
                Self::HalfTurn => side.cell(last - row, last - column),
                Self::QuarterTurn => side.cell(column, last - row),
                Self::Mirror => side.cell(row, last - column),
                Self::Diagonal => side.cell(column, row),
            }
        };
        std::iter::successors(Some(cell), image).take(4).collect()
    }

    /// The orbits of all cells, in a random order.
    pub(super) fn orbits(self, side: Side, rng: &mut Rng) -> Vec<CellSet> {
        let own = |cell| Some(self.orbit(side, cell)).filter(|orbit| orbit.first() == Some(cell));
        let mut orbits: Vec<_> = side.cells().iter().filter_map(own).collect();
        rng.shuffle(&mut orbits);
        orbits
    }
}

/// Every random choice that one classic puzzle is made from. Making them is quick, and the rest can be done on any thread.
pub(super) struct Plan {
    start: Grid,
    /// The cells to take away, in that order.
    orbits: Vec<CellSet>,
}

impl Plan {
    pub(super) fn new(rng: &mut Rng, symmetry: Symmetry) -> Self {
        Self { start: diagonal_boxes(rng), orbits: symmetry.orbits(NINE, rng) }
    }
}

/// Makes a puzzle of each plan. It takes clues away wherever that leaves one solution and at least `fewest_givens`.
/// The puzzles advance side by side, because the solver is several times as fast on a batch.
pub(super) fn puzzles(plans: &[Plan], fewest_givens: usize) -> Vec<Grid> {
    let mut puzzles = plans.iter().map(|plan| (Packed::from(&completed(&plan.start)), NINE.area())).collect_vec();
    for round in 0..plans.first().map_or(0, |plan| plan.orbits.len()) {
        let fewer = |(index, &(puzzle, givens)): (usize, &(Packed, usize))| {
            let (mut values, orbit) = (*puzzle.values(), plans[index].orbits[round]);
            orbit.iter().for_each(|cell| values[NINE.index(cell)] = 0);
            let left = givens - orbit.len();
            (left >= fewest_givens).then(|| ((index, left), Packed::from_values(&values)))
        };
        let (places, tried): (Vec<_>, Vec<_>) = puzzles.iter().enumerate().filter_map(fewer).unzip();
        for ((index, left), &fewer, outcome) in izip!(places, &tried, count_each(&tried, 2)) {
            if outcome.solutions == 1 {
                puzzles[index] = (fewer, left);
            }
        }
    }
    puzzles.into_iter().map(|(puzzle, _)| puzzle.into()).collect()
}

/// A random solution.
pub(super) fn full_grid(rng: &mut Rng) -> Grid {
    completed(&diagonal_boxes(rng))
}

/// A random filling of the three boxes on the diagonal. They share no house, and any filling of them can be completed.
fn diagonal_boxes(rng: &mut Rng) -> Grid {
    let mut grid = Grid::empty(NINE);
    let mut digits: Vec<_> = NINE.digits().iter().collect();
    for diagonal in [0, 4, 8] {
        rng.shuffle(&mut digits);
        for (cell, &digit) in Rules::classic().cells_of(House::of(HouseKind::Box, diagonal)).iter().zip(&digits) {
            grid[cell] = Some(digit);
        }
    }
    grid
}

fn completed(start: &Grid) -> Grid {
    complete(start).expect("three independent boxes always have a completion")
}
