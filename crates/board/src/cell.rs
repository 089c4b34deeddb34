use std::fmt;
use std::str::FromStr;

use super::{CellSet, House, HouseKind, ParseError, serde_as_text};

/// One of the 81 cells, written `r1c1` to `r9c9`. Rows, columns and boxes count from 0 in code.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Cell(u8);

static PEERS: [CellSet; 81] = {
    let mut peers = [CellSet::EMPTY; 81];
    let mut index = 0;
    while index < 81 {
        let [row, column, block] = Cell::from_index(index).houses();
        let houses = row.cells().bits() | column.cells().bits() | block.cells().bits();
        peers[index] = CellSet::from_bits(houses & !(1 << index));
        index += 1;
    }
    peers
};

impl Cell {
    /// The cell at this place in reading order, if it is below 81.
    pub const fn new(index: usize) -> Option<Self> {
        if index < 81 { Some(Self(index as u8)) } else { None }
    }

    /// The cell in this row and column, if both are below 9.
    pub const fn at(row: usize, column: usize) -> Option<Self> {
        if row < 9 && column < 9 { Self::new(row * 9 + column) } else { None }
    }

    /// The cell with an index that is known to be below 81.
    #[inline]
    pub const fn from_index(index: usize) -> Self {
        debug_assert!(index < 81);
        Self(index as u8)
    }

    /// Every cell, in reading order.
    pub fn all() -> impl DoubleEndedIterator<Item = Self> + Clone {
        (0..81).map(Self)
    }

    /// The place in reading order, 0 to 80.
    #[inline]
    pub const fn index(self) -> usize {
        self.0 as usize
    }

    /// The row, 0 to 8.
    #[inline]
    pub const fn row(self) -> usize {
        self.index() / 9
    }

    /// The column, 0 to 8.
    #[inline]
    pub const fn column(self) -> usize {
        self.index() % 9
    }

    /// The box, 0 to 8 in reading order.
    #[inline]
    pub const fn box_index(self) -> usize {
        self.row() / 3 * 3 + self.column() / 3
    }

    /// The cell's row, column and box, in that order.
    #[inline]
    pub const fn houses(self) -> [House; 3] {
        [
            House::of(HouseKind::Row, self.row()),
            House::of(HouseKind::Column, self.column()),
            House::of(HouseKind::Box, self.box_index()),
        ]
    }

    /// The 20 other cells that share a house with this one.
    #[inline]
    pub fn peers(self) -> CellSet {
        PEERS[self.index()]
    }

    /// The cells that share a side with this one.
    pub fn neighbours(self) -> CellSet {
        [(-1, 0), (0, -1), (0, 1), (1, 0)].into_iter().filter_map(|(down, across)| self.moved(down, across)).collect()
    }

    /// The cells that share a side or a corner with this one.
    pub fn surroundings(self) -> CellSet {
        itertools::iproduct!(-1..=1, -1..=1).filter_map(|(down, across)| self.moved(down, across)).collect::<CellSet>()
            - self
    }

    /// The cell so many rows down and columns across, if it is on the board.
    pub fn moved(self, down: isize, across: isize) -> Option<Self> {
        Self::at(self.row().checked_add_signed(down)?, self.column().checked_add_signed(across)?)
    }

    /// Whether the two are different cells of one house.
    #[inline]
    pub fn sees(self, other: Self) -> bool {
        self.peers().contains(other)
    }
}

impl CellSet {
    /// The board, divided into the groups that neighbours form where they are joined. Each pair is asked in reading order.
    pub fn patches(is_joined: impl Fn(Cell, Cell) -> bool) -> Vec<Self> {
        Cell::all().fold(Vec::new(), |patches: Vec<Self>, cell| {
            let joined: Self =
                cell.neighbours().iter().filter(|&earlier| earlier < cell && is_joined(earlier, cell)).collect();
            let (touching, mut rest): (Vec<_>, Vec<_>) =
                patches.into_iter().partition(|patch| patch.intersects(joined));
            rest.push(touching.into_iter().collect::<Self>() | cell);
            rest
        })
    }
}

impl FromStr for Cell {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        match *text.as_bytes() {
            [b'r' | b'R', row @ b'1'..=b'9', b'c' | b'C', column @ b'1'..=b'9'] => {
                Ok(Self((row - b'1') * 9 + (column - b'1')))
            }
            _ => Err(ParseError::Cell(text.into())),
        }
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "r{}c{}", self.row() + 1, self.column() + 1)
    }
}

impl fmt::Debug for Cell {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

serde_as_text!(Cell);
