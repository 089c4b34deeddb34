//! What constraints compile to. The solver and the hints know only these four things: houses, peers, pairs and sums.

use crate::cell::{Cell, CellMap};
use crate::cell_set::CellSet;
use crate::digit::Digit;
use crate::digit_set::DigitSet;
use crate::house::{House, HouseKind};
use crate::side::Side;

/// Two cells whose digits must go together, as seen from the first.
#[derive(Clone, Debug)]
pub struct Pair {
    pub cell: Cell,
    pub other: Cell,
    /// For each digit in `cell`, the digits that `other` can then hold.
    allowed: [DigitSet; 16],
}

impl Pair {
    /// The digits that the other cell can hold while this one holds one of these.
    #[inline]
    pub fn partners(&self, digits: DigitSet) -> DigitSet {
        digits.iter().map(|digit| self.allowed[digit.index()]).collect()
    }
}

/// The digits in some cells, less those in others, make a total. Digits may repeat, unless their cells are peers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Sum {
    pub added: CellSet,
    pub subtracted: CellSet,
    pub total: i32,
}

impl Sum {
    #[inline]
    pub fn cells(&self) -> CellSet {
        self.added | self.subtracted
    }
}

/// The houses of one cell, in the order of their kinds.
#[derive(Clone, Copy)]
struct Houses {
    houses: [House; HouseKind::ALL.len() + 1],
    count: u8,
}

/// A constraint adds itself to this with `house`, `all_different`, `pair` and `sum`.
pub(super) struct Geometry {
    pub side: Side,
    pub houses: Vec<House>,
    pub house_cells: [CellSet; House::SLOTS],
    houses_of: CellMap<Houses>,
    /// The cells that share a house with each cell.
    pub house_peers: CellMap<CellSet>,
    /// Those, and the other cells that must differ from it.
    pub peers: CellMap<CellSet>,
    /// The cells that must differ without being a house.
    pub groups: Vec<CellSet>,
    /// Each pair is here twice, once from each end.
    pub pairs: Vec<Pair>,
    pub sums: Vec<Sum>,
}

impl Geometry {
    pub fn new(side: Side) -> Self {
        let no_houses = Houses { houses: [House::of(HouseKind::Row, 0); _], count: 0 };
        Self {
            side,
            houses: Vec::new(),
            house_cells: [CellSet::EMPTY; _],
            houses_of: CellMap::filled_with(no_houses),
            house_peers: CellMap::default(),
            peers: CellMap::default(),
            groups: Vec::new(),
            pairs: Vec::new(),
            sums: Vec::new(),
        }
    }

    /// These cells hold each digit exactly once. Houses of one kind must not overlap, apart from the two diagonals.
    pub fn house(&mut self, house: House, cells: CellSet) {
        self.houses.push(house);
        self.house_cells[house.slot()] = cells;
        for cell in cells {
            let Houses { houses, count } = &mut self.houses_of[cell];
            houses[usize::from(*count)] = house;
            *count += 1;
            self.house_peers[cell] |= cells - cell;
            self.peers[cell] |= cells - cell;
        }
    }

    /// No digit repeats in these cells.
    pub fn all_different(&mut self, cells: CellSet) {
        self.groups.push(cells);
        cells.iter().for_each(|cell| self.peers[cell] |= cells - cell);
    }

    /// The digits of two cells must pass this test, which gets their values in the same order.
    pub fn pair(&mut self, first: Cell, second: Cell, allows: impl Fn(u8, u8) -> bool) {
        let digits = self.side.digits();
        let table = |allows: &dyn Fn(u8, u8) -> bool| {
            let partners = |digit: Digit| digits.iter().filter(|other| allows(digit.get(), other.get())).collect();
            std::array::from_fn(|index| partners(Digit::from_index(index)))
        };
        self.pairs.push(Pair { cell: first, other: second, allowed: table(&allows) });
        self.pairs.push(Pair { cell: second, other: first, allowed: table(&|one, other| allows(other, one)) });
    }

    pub fn sum(&mut self, sum: Sum) {
        self.sums.push(sum);
    }

    #[inline]
    pub fn houses_of(&self, cell: Cell) -> &[House] {
        let Houses { houses, count } = &self.houses_of[cell];
        &houses[..usize::from(*count)]
    }
}
