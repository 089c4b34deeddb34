//! The groups of cells whose totals are known.

use itertools::Itertools;

use board::{CellSet, House, HouseKind, Region, Rules};

/// One for each bit of a `u128`.
const MOST_SUMS: usize = 128;
/// Cells that may repeat a digit say little once there are more open ones than this.
const MOST_LOOSE: usize = 6;
/// Larger regions take longer to add up than they save.
const MOST_LINES: usize = 4;
const MOST_BOXES: usize = 2;

/// Its cells less its `subtracted` ones make `total`.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Sum {
    pub cells: CellSet,
    pub subtracted: CellSet,
    pub total: i32,
    pub kind: Kind,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Kind {
    /// No digit repeats, and none is subtracted.
    Cage,
    House,
    Loose,
}

pub struct Sums {
    /// Those that say most for the least work come first.
    pub all: Vec<Sum>,
    /// For each cell, a bit for each sum that it is in.
    pub watchers: [u128; 81],
}

impl Sums {
    pub fn of(rules: &Rules, open: CellSet) -> Self {
        let plain = |cells, total, kind| Sum { cells, subtracted: CellSet::EMPTY, total, kind };
        let mut all = rules.cages().iter().map(|cage| plain(cage.cells, cage.sum.into(), Kind::Cage)).collect_vec();
        all.extend(House::all().map(|house| plain(house.cells(), 45, Kind::House)));
        let mut derived = Vec::new();
        let most = |region: &Region| if region.houses[0].kind() == HouseKind::Box { MOST_BOXES } else { MOST_LINES };
        let regions = Region::all().iter().filter(|region| region.houses.len() <= most(region));
        for balance in regions.flat_map(|region| region.balances(rules, open)) {
            let cells = balance.innies | balance.outies;
            let (subtracted, total) = match balance.innies.is_empty() {
                true => (CellSet::EMPTY, -balance.rest),
                false => (balance.outies, balance.rest),
            };
            let is_cage =
                || subtracted.is_empty() && cells.iter().all(|cell| (cells - cell).is_subset(rules.peers(cell)));
            let kind = match cells.len() {
                1..=7 if is_cage() => Kind::Cage,
                1..=9 if (cells & open).len() + usize::from(!subtracted.is_empty()) <= MOST_LOOSE => Kind::Loose,
                _ => continue,
            };
            let sum = Sum { cells, subtracted, total, kind };
            if !derived.iter().any(|known: &Sum| known.cells == cells) {
                derived.push(sum);
            }
        }
        derived.sort_by_key(|sum| (sum.cells & open).len());
        derived.truncate(MOST_SUMS - all.len());
        all.extend(derived);
        all.sort_by_key(|sum| sum.kind);
        let mut watchers = [0; 81];
        for (index, sum) in all.iter().enumerate() {
            sum.cells.iter().for_each(|cell| watchers[cell.index()] |= 1 << index);
        }
        Self { all, watchers }
    }
}
