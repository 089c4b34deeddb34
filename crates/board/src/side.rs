use std::fmt;

use itertools::iproduct;
use serde::{Deserialize, Serialize};

use crate::cell::Cell;
use crate::cell_set::CellSet;
use crate::digit::Digit;
use crate::digit_set::DigitSet;
use crate::error::ParseError;

/// The number of cells in a row, from 4 to 16. It says which cells and digits a board has, and nothing about its rules.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(try_from = "usize", into = "usize")]
pub struct Side(u8);

/// The side of a classic board. Code that names it works on 9×9 boards only.
pub const NINE: Side = Side(9);

/// The cells of a board, by its side.
static CELLS: [CellSet; 17] = {
    let (mut boards, mut side) = ([CellSet::EMPTY; 17], 1);
    while side <= 16 {
        let mut row = 0;
        while row < side {
            boards[side] = boards[side].with_row(row, u16::MAX >> (16 - side));
            row += 1;
        }
        side += 1;
    }
    boards
};

impl Side {
    /// The largest side.
    pub const LARGEST: Self = Self(16);

    /// The side of a board with this many cells, if there is such a board.
    pub fn of_area(cells: usize) -> Option<Self> {
        Self::try_from(cells.isqrt()).ok().filter(|side| side.area() == cells)
    }

    /// The number of cells in a row, which is also the highest digit.
    #[inline]
    pub const fn get(self) -> usize {
        self.0 as usize
    }

    /// The number of cells on the board.
    #[inline]
    pub const fn area(self) -> usize {
        self.get() * self.get()
    }

    /// What the digits of a house add up to: 45 on a classic board.
    #[inline]
    pub const fn total(self) -> i32 {
        self.0 as i32 * (self.0 as i32 + 1) / 2
    }

    /// Every cell of the board.
    #[inline]
    pub const fn cells(self) -> CellSet {
        CELLS[self.get()]
    }

    /// Every digit of the board.
    #[inline]
    pub const fn digits(self) -> DigitSet {
        DigitSet::from_bits(u16::MAX >> (16 - self.0))
    }

    /// The cell in this row and column, if it is on the board.
    #[inline]
    pub const fn cell(self, row: usize, column: usize) -> Option<Cell> {
        if row < self.get() && column < self.get() { Some(Cell::of(row, column)) } else { None }
    }

    /// The cell at a place in reading order that is known to be on the board.
    #[inline]
    pub const fn nth(self, index: usize) -> Cell {
        Cell::of(index / self.get(), index % self.get())
    }

    /// The cell at a place in reading order, if the board has so many.
    #[inline]
    pub const fn get_nth(self, index: usize) -> Option<Cell> {
        self.cell(index / self.get(), index % self.get())
    }

    /// The place of a cell in reading order.
    #[inline]
    pub const fn index(self, cell: Cell) -> usize {
        cell.row() * self.get() + cell.column()
    }

    /// The digit with this value, if the board has it.
    #[inline]
    pub const fn digit(self, value: u8) -> Option<Digit> {
        if value <= self.0 { Digit::new(value) } else { None }
    }

    /// The digit that a character stands for in a line of cells, if the board has it.
    #[inline]
    pub fn digit_of(self, symbol: char) -> Option<Digit> {
        Digit::from_char(symbol).filter(|digit| digit.get() <= self.0)
    }

    /// Fails if one of these cells or digits is not on the board. Anything that a person names must pass this.
    pub fn must_have(self, cells: impl Into<CellSet>, digits: impl Into<DigitSet>) -> Result<(), ParseError> {
        let cell = (cells.into() - self.cells()).first().map(|cell| format!("cell {cell}"));
        let digit = (digits.into() - self.digits()).first().map(|digit| format!("digit {digit}"));
        cell.or(digit).map_or(Ok(()), |name| Err(ParseError::Outside { name, side: self.get() }))
    }

    /// The cell that lies so many rows down and columns across, if it is on the board.
    #[inline]
    pub fn moved(self, cell: Cell, down: isize, across: isize) -> Option<Cell> {
        self.cell(cell.row().checked_add_signed(down)?, cell.column().checked_add_signed(across)?)
    }

    /// The cell that takes this one's place when the board is turned upside down.
    pub const fn opposite(self, cell: Cell) -> Cell {
        self.nth(self.area() - 1 - self.index(cell))
    }

    /// The cells that share a side with this one.
    pub fn neighbours(self, cell: Cell) -> CellSet {
        [(-1, 0), (0, -1), (0, 1), (1, 0)]
            .into_iter()
            .filter_map(|(down, across)| self.moved(cell, down, across))
            .collect()
    }

    /// The other cells that share a side with one of these.
    pub fn beside(self, cells: CellSet) -> CellSet {
        cells.iter().map(|cell| self.neighbours(cell)).collect::<CellSet>() - cells
    }

    /// Every two cells that are one of these moves apart. A move is so many rows down and columns across.
    pub fn cells_apart(self, moves: &[(isize, isize)]) -> impl Iterator<Item = [Cell; 2]> {
        let from =
            move |cell| moves.iter().filter_map(move |&(down, across)| Some([cell, self.moved(cell, down, across)?]));
        self.cells().iter().flat_map(from)
    }

    /// Every two cells that share a side, with the earlier one first.
    pub fn edges(self) -> impl Iterator<Item = [Cell; 2]> {
        self.cells_apart(&[(0, 1), (1, 0)])
    }

    /// The cells that share a side or a corner with this one.
    pub fn surroundings(self, cell: Cell) -> CellSet {
        iproduct!(-1..=1, -1..=1).filter_map(|(down, across)| self.moved(cell, down, across)).collect::<CellSet>()
            - cell
    }

    /// Divides the board into patches, where `is_joined` says which neighbours belong together. It is asked about each
    /// pair once, with the earlier cell first.
    pub fn patches(self, is_joined: impl Fn(Cell, Cell) -> bool) -> Vec<CellSet> {
        self.cells().iter().fold(Vec::new(), |patches: Vec<CellSet>, cell| {
            let joined: CellSet =
                self.neighbours(cell).iter().filter(|&earlier| earlier < cell && is_joined(earlier, cell)).collect();
            let (touching, mut rest): (Vec<_>, Vec<_>) =
                patches.into_iter().partition(|patch| patch.intersects(joined));
            rest.push(touching.into_iter().collect::<CellSet>() | cell);
            rest
        })
    }
}

impl TryFrom<usize> for Side {
    type Error = ParseError;

    fn try_from(side: usize) -> Result<Self, ParseError> {
        if (4..=16).contains(&side) { Ok(Self(side as u8)) } else { Err(ParseError::Side(side)) }
    }
}

impl From<Side> for usize {
    fn from(side: Side) -> Self {
        side.get()
    }
}

/// The size of the board, like `9×9`.
impl fmt::Display for Side {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{0}×{0}", self.0)
    }
}
