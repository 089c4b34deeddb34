//! The rule of 45: whole houses have a known total, and so has what their cages leave over.

use std::sync::LazyLock;

use itertools::Itertools;

use super::{CellSet, House, HouseKind, Rules};

/// Houses of one kind that lie side by side.
#[derive(Debug)]
pub struct Region {
    pub houses: Vec<House>,
    pub cells: CellSet,
}

/// A region, measured against the cages that are counted towards it. Its `innies` less its `outies` make `rest`.
#[derive(Clone, Copy, Debug)]
pub struct Balance {
    pub region: &'static Region,
    /// Its cells that are in no counted cage.
    pub innies: CellSet,
    /// The cells of counted cages that lie outside it.
    pub outies: CellSet,
    /// Its total, less the sums of the counted cages.
    pub rest: i32,
}

impl Region {
    /// Up to five lines or four boxes, the smallest first. A larger one says little that the rest of the board does not.
    pub fn all() -> &'static [Self] {
        static ALL: LazyLock<Vec<Region>> = LazyLock::new(|| {
            let region = |kind, numbers: Vec<usize>| {
                let houses = numbers.into_iter().map(|number| House::of(kind, number)).collect_vec();
                Region { cells: houses.iter().map(|house| house.cells()).collect(), houses }
            };
            let of_size = |size: usize| {
                let blocks = (0..9).combinations(size).filter(move |blocks| size <= 4 && is_joined(blocks));
                let lines = itertools::iproduct!([HouseKind::Row, HouseKind::Column], 0..=9 - size);
                let lines = lines.map(move |(kind, first)| region(kind, (first..first + size).collect()));
                blocks.map(move |blocks| region(HouseKind::Box, blocks)).chain(lines)
            };
            (1..=5).flat_map(of_size).unique_by(|region| region.cells).collect()
        });
        &ALL
    }

    pub fn total(&self) -> i32 {
        45 * self.houses.len() as i32
    }

    /// Three ways to count the cages on its border: none of them, all, and each as leaves the fewest `open` cells.
    pub fn balances(&'static self, rules: &Rules, open: CellSet) -> [Balance; 3] {
        let mut balances =
            [Balance { region: self, innies: self.cells, outies: CellSet::EMPTY, rest: self.total() }; 3];
        for cage in rules.cages().iter().filter(|cage| cage.cells.intersects(self.cells)) {
            let outside = cage.cells - self.cells;
            let is_inside = outside.is_empty();
            let counts = [is_inside, true, is_inside || 2 * (outside & open).len() < (cage.cells & open).len()];
            for (balance, _) in balances.iter_mut().zip(counts).filter(|&(_, counts)| counts) {
                balance.innies -= cage.cells;
                balance.outies |= outside;
                balance.rest -= i32::from(cage.sum);
            }
        }
        balances
    }
}

/// Whether up to four boxes hang together, which they do if as many pairs touch as in a tree.
fn is_joined(blocks: &[usize]) -> bool {
    let touch = |[one, other]: &[&usize; 2]| (*one / 3).abs_diff(*other / 3) + (*one % 3).abs_diff(*other % 3) == 1;
    blocks.iter().array_combinations().filter(touch).count() + 1 >= blocks.len()
}
