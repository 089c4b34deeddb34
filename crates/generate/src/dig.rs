//! A random solution, and a puzzle dug out of it.

use fastrand::Rng;

use board::{Cell, CellSet, Grid, House, HouseKind, NINE, Rules};
use hints::named;
use solver::classic::complete;
use solver::solve;

named! {
    /// The symmetry of the pattern of givens.
    Symmetry {
        /// The givens may be anywhere.
        None "none",
        /// The pattern is the same upside down, as in most newspapers.
        HalfTurn "half-turn",
        /// The pattern is the same from all four sides.
        QuarterTurn "quarter-turn",
        /// The left half mirrors the right.
        Mirror "mirror",
        /// The pattern is mirrored in the diagonal from r1c1 to r9c9.
        Diagonal "diagonal",
    }
}

impl Symmetry {
    /// The cells that the symmetry ties to this one, so that they are all givens or all empty.
    pub(super) fn orbit(self, cell: Cell) -> CellSet {
        let image = |cell: &Cell| {
            let (row, column) = (cell.row(), cell.column());
            match self {
                Self::None => NINE.cell(row, column),
                Self::HalfTurn => NINE.cell(8 - row, 8 - column),
                Self::QuarterTurn => NINE.cell(column, 8 - row),
                Self::Mirror => NINE.cell(row, 8 - column),
                Self::Diagonal => NINE.cell(column, row),
            }
        };
        std::iter::successors(Some(cell), image).take(4).collect()
    }
}

/// Takes clues away, in random order, wherever that leaves one solution and at least `fewest_givens`.
pub(super) fn puzzle(rng: &mut Rng, symmetry: Symmetry, fewest_givens: usize) -> Grid {
    let mut puzzle = full_grid(rng);
    let mut givens = NINE.cells();
    let orbits = NINE.cells().iter().map(|cell| (cell, symmetry.orbit(cell)));
    let mut orbits: Vec<_> = orbits.filter(|&(cell, orbit)| orbit.first() == Some(cell)).collect();
    rng.shuffle(&mut orbits);
    for (_, orbit) in orbits {
        let mut fewer = puzzle;
        orbit.iter().for_each(|cell| fewer[cell] = None);
        if (givens - orbit).len() >= fewest_givens && solve(&fewer).unique().is_some() {
            (puzzle, givens) = (fewer, givens - orbit);
        }
    }
    puzzle
}

/// A random solution. It starts from the three boxes on the diagonal, because they share no house and any filling of
/// them can be completed.
pub(super) fn full_grid(rng: &mut Rng) -> Grid {
    let mut grid = Grid::empty(NINE);
    let mut digits: Vec<_> = NINE.digits().iter().collect();
    for diagonal in [0, 4, 8] {
        rng.shuffle(&mut digits);
        for (cell, &digit) in Rules::classic().cells_of(House::of(HouseKind::Box, diagonal)).iter().zip(&digits) {
            grid[cell] = Some(digit);
        }
    }
    complete(&grid).expect("three independent boxes always have a completion")
}
