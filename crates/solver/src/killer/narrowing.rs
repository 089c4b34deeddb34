//! Takes away the candidates that the sums rule out. Each function gives `None` at a dead end.

use super::combinations;
use super::sums::{Kind, Sum, Sums};
use board::{Cell, CellSet, DigitSet, Rules};

const ALL: u16 = DigitSet::ALL.bits();

/// The number of digits in each set. A build for any processor has no instruction for it.
pub static SIZES: [u8; 512] = {
    let (mut sizes, mut digits) = ([0; 512], 0);
    while digits < 512 {
        sizes[digits] = digits.count_ones() as u8;
        digits += 1;
    }
    sizes
};

/// Each set with every digit d turned into 10 - d.
static MIRRORED: [u16; 512] = {
    let (mut mirrored, mut digits) = ([0; 512], 0);
    while digits < 512 {
        mirrored[digits] = (digits as u16).reverse_bits() >> 7;
        digits += 1;
    }
    mirrored
};

/// The candidates, by cell and by digit.
#[derive(Clone, Copy)]
pub struct Cells {
    /// A bit for each digit.
    pub digits: [u16; 81],
    places: [CellSet; 9],
}

impl Cells {
    pub const OPEN: Self = Self { digits: [ALL; 81], places: [CellSet::ALL; 9] };
}

/// Cells by their indices, which are quicker to go through than a set.
#[derive(Clone, Copy)]
struct List<const MOST: usize> {
    cells: [u8; MOST],
    len: usize,
}

pub struct Narrower {
    sums: Sums,
    members: Vec<List<9>>,
    peers: [CellSet; 81],
    /// The cells that are down to one digit, which their peers may still have.
    placed: List<81>,
    /// A bit for each sum whose cells have changed since it was last looked at.
    stale: u128,
    /// The sum that was looked at last.
    last: usize,
}

impl Narrower {
    pub fn new(rules: &Rules, sums: Sums) -> Self {
        let peers: [_; 81] = std::array::from_fn(|cell| rules.peers(Cell::from_index(cell)));
        Self {
            members: sums.all.iter().map(|sum| List::of(sum.cells)).collect(),
            placed: List::EMPTY,
            stale: u128::MAX >> (128 - sums.all.len()),
            last: 0,
            peers,
            sums,
        }
    }

    /// The cells of the sum that led to the last dead end.
    pub fn culprits(&self) -> CellSet {
        self.sums.all[self.last].cells
    }

    /// Leaves a cell only these digits.
    #[inline]
    pub fn keep(&mut self, cells: &mut Cells, cell: usize, digits: u16) -> Option<()> {
        let left = cells.digits[cell] & digits;
        if left != cells.digits[cell] {
            for lost in singles(cells.digits[cell] & !left) {
                cells.places[lost.trailing_zeros() as usize].remove(Cell::from_index(cell));
            }
            cells.digits[cell] = left;
            self.stale |= self.sums.watchers[cell];
            if is_single(left) {
                (left != 0).then(|| self.placed.push(cell))?;
            }
        }
        Some(())
    }

    /// Narrows until nothing changes.
    pub fn settle(&mut self, cells: &mut Cells) -> Option<()> {
        let settled = self.work_off(cells);
        (self.stale, self.placed.len) = (0, 0);
        settled
    }

    fn work_off(&mut self, cells: &mut Cells) -> Option<()> {
        loop {
            while let Some(cell) = self.placed.pop() {
                self.confine(cells, Cell::from_index(cell).into(), cells.digits[cell])?;
            }
            if self.stale == 0 {
                return Some(());
            }
            self.last = self.stale.trailing_zeros() as usize;
            let (sum, members) = (self.sums.all[self.last], self.members[self.last]);
            match sum.kind {
                Kind::Cage => self.cage(cells, sum.total, &members)?,
                Kind::House => self.house(cells, &members)?,
                Kind::Loose => self.loose(cells, &sum, &members)?,
            }
            // A cell that it has filled must be checked against it once more.
            if self.placed.len == 0 {
                self.stale &= !(1 << self.last);
            }
        }
    }

    /// Hidden singles.
    fn house(&mut self, cells: &mut Cells, members: &List<9>) -> Option<()> {
        let (mut once, mut twice, mut placed) = (0, 0, 0);
        for digits in members.cells.iter().map(|&cell| cells.digits[usize::from(cell)]) {
            (once, twice) = (once | digits, twice | once & digits);
            placed |= if is_single(digits) { digits } else { 0 };
        }
        let hidden = (once == ALL).then_some(once & !twice & !placed)?;
        for cell in members.iter().take_while(|_| hidden != 0) {
            let own = cells.digits[cell] & hidden;
            if own != 0 {
                self.keep(cells, cell, if is_single(own) { own } else { 0 })?;
            }
        }
        Some(())
    }

    fn cage(&mut self, cells: &mut Cells, mut total: i32, members: &List<9>) -> Option<()> {
        let (mut open, mut options) = (List::<9>::EMPTY, [0; 9]);
        for cell in members.iter() {
            // Without a branch, which would be mispredicted half of the time.
            let (digits, is_open) = (cells.digits[cell], !is_single(cells.digits[cell]));
            (open.cells[open.len], options[open.len]) = (cell as u8, digits);
            open.len += usize::from(is_open);
            total -= if is_open { 0 } else { value(digits) };
        }
        let needed = match open.len {
            0 => return (total == 0).then_some(()),
            1 => return self.keep(cells, open.cells[0].into(), digit(total)),
            2 => {
                options[0] &= partners(options[1], total) & !half(total);
                options[1] = partners(options[0], total);
                Some(options[0] | options[1]).filter(|&both| SIZES[usize::from(both & ALL)] == 2).unwrap_or(0)
            }
            count => combinations::fit(&mut options[..count], total)?,
        };
        open.iter().zip(options).try_for_each(|(cell, digits)| self.keep(cells, cell, digits))?;
        let holders = self.sums.all[self.last].cells;
        singles(needed).try_for_each(|digit| self.confine(cells, holders, digit))
    }

    /// One of these cells holds the digit, so no cell that sees all of its places does.
    #[inline]
    fn confine(&mut self, cells: &mut Cells, holders: CellSet, digit: u16) -> Option<()> {
        let places = cells.places[digit.trailing_zeros() as usize];
        let seen = (places & holders).iter().fold(places, |seen, cell| seen & self.peers[cell.index()]);
        seen.iter().try_for_each(|peer| self.keep(cells, peer.index(), !digit))
    }

    /// A subtracted digit d counts as 10 - d, with 10 more in the total.
    fn loose(&mut self, cells: &mut Cells, sum: &Sum, members: &List<9>) -> Option<()> {
        let is_subtracted = |cell| sum.subtracted.contains(Cell::from_index(cell));
        let counted = |cell, digits| if is_subtracted(cell) { MIRRORED[usize::from(digits & ALL)] } else { digits };
        let (mut open, mut options, mut total) = (List::<9>::EMPTY, [0; 9], sum.total);
        for cell in members.iter() {
            let digits = counted(cell, cells.digits[cell]);
            total += if is_subtracted(cell) { 10 } else { 0 };
            if is_single(digits) {
                total -= value(digits);
            } else {
                options[open.len] = digits;
                open.push(cell);
            }
        }
        let differ = |one: usize, other: usize| {
            let [one, other] = [one, other].map(|index| usize::from(open.cells[index]));
            let differs =
                self.peers[one].contains(Cell::from_index(other)) && is_subtracted(one) == is_subtracted(other);
            if differs { ALL } else { 0 }
        };
        let mut allowed = [0; 9];
        match open.len {
            0 => return (total == 0).then_some(()),
            2 => {
                allowed[0] = options[0] & partners(options[1], total) & !(half(total) & differ(0, 1));
                allowed[1] = partners(allowed[0], total);
            }
            3 => {
                let [from_second, from_third, between] = [differ(0, 1), differ(0, 2), differ(1, 2)];
                for first in singles(options[0]) {
                    let (rest, third) = (total - value(first), options[2] & !(first & from_third));
                    let second = options[1] & !(first & from_second) & partners(third, rest) & !(half(rest) & between);
                    allowed[0] |= if second == 0 { 0 } else { first };
                    allowed[1] |= second;
                    allowed[2] |= partners(second, rest);
                }
            }
            count => reach(&options[..count], total, &mut allowed),
        }
        open.iter().zip(allowed).try_for_each(|(cell, allowed)| self.keep(cells, cell, counted(cell, allowed)))
    }
}

/// What each cell can be on some way to the total, if digits may repeat. Bit n of a set of totals stands for n.
fn reach(options: &[u16], total: i32, allowed: &mut [u16; 9]) {
    let mut before = [1_u64; 10];
    for (index, &digits) in options.iter().enumerate() {
        before[index + 1] = singles(digits).fold(0, |totals, digit| totals | before[index] << value(digit));
    }
    let mut wanted = if (0..64).contains(&total) { 1 << total } else { 0 };
    for (index, &digits) in options.iter().enumerate().rev() {
        let mut earlier = 0;
        for digit in singles(digits) {
            let starts = wanted >> value(digit) & before[index];
            allowed[index] |= if starts == 0 { 0 } else { digit };
            earlier |= starts;
        }
        wanted = earlier;
    }
}

/// Whether a set has one digit, or none.
#[inline]
fn is_single(digits: u16) -> bool {
    digits & digits.wrapping_sub(1) == 0
}

/// Each digit of a set, as a set.
#[inline]
fn singles(mut digits: u16) -> impl Iterator<Item = u16> {
    std::iter::from_fn(move || {
        let lowest = digits & digits.wrapping_neg();
        digits ^= lowest;
        (lowest != 0).then_some(lowest)
    })
}

#[inline]
fn value(single: u16) -> i32 {
    single.trailing_zeros() as i32 + 1
}

#[inline]
fn digit(value: i32) -> u16 {
    if (1..=9).contains(&value) { 1 << (value - 1) } else { 0 }
}

/// The digit that makes the total with itself.
#[inline]
fn half(total: i32) -> u16 {
    if total % 2 == 0 { digit(total / 2) } else { 0 }
}

/// The digits that make the total with one of these.
#[inline]
fn partners(digits: u16, total: i32) -> u16 {
    let mirrored = u32::from(MIRRORED[usize::from(digits & ALL)]);
    if (2..=18).contains(&total) { (mirrored << total >> 10) as u16 & ALL } else { 0 }
}

impl<const MOST: usize> List<MOST> {
    const EMPTY: Self = Self { cells: [0; MOST], len: 0 };

    fn of(cells: CellSet) -> Self {
        let mut list = Self::EMPTY;
        cells.iter().for_each(|cell| list.push(cell.index()));
        list
    }

    #[inline]
    fn push(&mut self, cell: usize) {
        self.cells[self.len] = cell as u8;
        self.len += 1;
    }

    #[inline]
    fn pop(&mut self) -> Option<usize> {
        self.len = self.len.checked_sub(1)?;
        Some(self.cells[self.len].into())
    }

    #[inline]
    fn iter(&self) -> impl Iterator<Item = usize> {
        self.cells[..self.len].iter().map(|&cell| cell.into())
    }
}
