//! Makes a puzzle look different, while its logic stays the same.

use fastrand::Rng;

use board::{Cage, Cell, Digit, Grid, NINE, Position, Rules};

/// A relabelling of the digits and a rearrangement of the rows and columns that keeps the rules. It changes
/// how a puzzle looks, and nothing of its logic.
///
/// ```
/// # mod sudoku_pilot { pub use ::{generate}; }
/// use sudoku_pilot::generate::{Shuffle, unique_puzzle};
///
/// let puzzle = unique_puzzle(1, 30).into();
/// let other = Shuffle::new(7).position(&puzzle)?;
/// assert_ne!(other, puzzle);
/// assert_eq!(other.givens().filled().len(), 30);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Shuffle {
    pub(crate) rows: [usize; 9],
    pub(crate) columns: [usize; 9],
    pub(crate) transpose: bool,
    pub(crate) digits: [usize; 9],
}

/// A shuffle would break the named rule.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("only classic and killer puzzles can be shuffled, and this one has {0}")]
pub struct CannotShuffle(String);

/// The puzzle has another size, or further rules.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("only a classic 9×9 puzzle has a canonical form, and this is a {0} Sudoku")]
pub struct NotClassic(String);

/// The one form that a classic puzzle shares with all its shuffles. It depends on the givens alone, and is the same in
/// every release.
///
/// ```
/// # mod sudoku_pilot { pub use ::{generate}; }
/// use sudoku_pilot::generate::{Shuffle, canonical, unique_puzzle};
///
/// let puzzle = unique_puzzle(1, 30).into();
/// assert_eq!(canonical(&Shuffle::new(7).position(&puzzle)?)?, canonical(&puzzle)?);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn canonical(position: &Position) -> Result<Position, NotClassic> {
    match position.rules().is_classic() {
        true => Ok(Shuffle::to_canonical(position.givens()).moved(position)),
        false => Err(NotClassic(position.rules().name())),
    }
}

impl Shuffle {
    /// A random shuffle, the same for the same seed.
    pub fn new(seed: u64) -> Self {
        let rng = &mut Rng::with_seed(seed);
        Self { rows: line_order(rng), columns: line_order(rng), transpose: rng.bool(), digits: order(rng) }
    }

    /// A 9×9 grid, shuffled.
    pub(crate) fn grid(&self, grid: &Grid) -> Grid {
        Grid::from_fn(NINE, |cell| grid[self.source(cell)].map(|digit| self.digit(digit)))
    }

    /// The position, shuffled with its entries and notes. Cages must stay whole, so a killer is only turned and
    /// mirrored, and each digit d may become 10 - d.
    pub fn position(&self, position: &Position) -> Result<Position, CannotShuffle> {
        if let Some(rule) = position.rules().beyond_killer() {
            return Err(CannotShuffle(rule));
        }
        if position.rules().is_classic() {
            return Ok(self.moved(position));
        }
        let flipped =
            |order: &[usize; 9]| std::array::from_fn(|index| if order[0] < order[1] { index } else { 8 - index });
        let [rows, columns, digits] = [&self.rows, &self.columns, &self.digits].map(flipped);
        let turn = Self { rows, columns, digits, transpose: self.transpose };
        let turned = |&Cage { sum, cells }: &Cage| Cage {
            sum: if digits[0] == 0 { sum } else { 10 * cells.len() as u8 - sum },
            cells: NINE.cells().iter().filter(|&cell| cells.contains(turn.source(cell))).collect(),
        };
        Ok(turn.moved(position).under(Rules::with_unchecked_cages(position.rules().cages().iter().map(turned))))
    }

    fn moved(&self, position: &Position) -> Position {
        let mut shuffled = Position::new(self.grid(position.givens()));
        let digits = self.grid(position.digits());
        for cell in NINE.cells() {
            shuffled.enter(cell, digits[cell]);
            shuffled.set_notes(cell, position.notes(self.source(cell)).iter().map(|note| self.digit(note)).collect());
        }
        shuffled
    }

    /// The cell whose content moves to `cell`.
    fn source(&self, cell: Cell) -> Cell {
        let (row, column) = (self.rows[cell.row()], self.columns[cell.column()]);
        if self.transpose { Cell::of(column, row) } else { Cell::of(row, column) }
    }

    fn digit(&self, digit: Digit) -> Digit {
        Digit::from_index(self.digits[digit.index()])
    }
}

/// Bands move as wholes, and lines move within their band.
fn line_order(rng: &mut Rng) -> [usize; 9] {
    let bands = order::<3>(rng).map(|band| order::<3>(rng).map(|line| band * 3 + line));
    std::array::from_fn(|line| bands[line / 3][line % 3])
}

fn order<const N: usize>(rng: &mut Rng) -> [usize; N] {
    let mut order = std::array::from_fn(|index| index);
    rng.shuffle(&mut order);
    order
}
