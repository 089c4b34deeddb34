//! A random solution, and a puzzle dug out of it.

use fastrand::Rng;

use board::{Cell, CellSet, Digit, Grid};
use hints::named;
use solver::{complete, solve};

named! {
    /// How the givens of a puzzle lie.
    Symmetry {
        /// Anywhere.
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
    /// The cells that are givens, or empty, together with this one.
    pub(super) fn orbit(self, cell: Cell) -> CellSet {
        let image = |cell: &Cell| {
            let (row, column) = (cell.row(), cell.column());
            match self {
                Self::None => Cell::at(row, column),
                Self::HalfTurn => Cell::at(8 - row, 8 - column),
                Self::QuarterTurn => Cell::at(column, 8 - row),
                Self::Mirror => Cell::at(row, 8 - column),
                Self::Diagonal => Cell::at(column, row),
            }
        };
        std::iter::successors(Some(cell), image).take(4).collect()
    }
}

/// Takes clues away, in random order, wherever that leaves one solution and at least `fewest_givens`.
pub(super) fn puzzle(rng: &mut Rng, symmetry: Symmetry, fewest_givens: usize) -> Grid {
    let mut puzzle = full_grid(rng);
    let mut givens = CellSet::ALL;
    let orbits = Cell::all().map(|cell| (cell, symmetry.orbit(cell)));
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

/// The three boxes on the diagonal share no house, so any filling of them can be completed.
pub(super) fn full_grid(rng: &mut Rng) -> Grid {
    let mut grid = Grid::EMPTY;
    let mut digits: Vec<_> = Digit::all().collect();
    for diagonal in [0, 4, 8] {
        rng.shuffle(&mut digits);
        for (cell, &digit) in Cell::all().filter(|cell| cell.box_index() == diagonal).zip(&digits) {
            grid[cell] = Some(digit);
        }
    }
    complete(&grid).expect("three independent boxes always have a completion")
}
