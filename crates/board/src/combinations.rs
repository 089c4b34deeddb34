use std::sync::OnceLock;

use crate::digit_set::DigitSet;
use crate::side::Side;

/// The sets of digits, by their number of digits and then by their total.
type Table = Vec<Vec<Vec<DigitSet>>>;

/// The sets of `size` different digits of a board that add up to `total`. Those with the lowest digits come first.
#[inline]
pub fn combinations(side: Side, size: usize, total: i32) -> &'static [DigitSet] {
    static BY_SIDE: [OnceLock<Table>; 17] = [const { OnceLock::new() }; 17];
    let table = BY_SIDE[side.get()].get_or_init(|| table(side));
    table.get(size).and_then(|by_total| by_total.get(usize::try_from(total).ok()?)).map_or(&[], Vec::as_slice)
}

fn table(side: Side) -> Table {
    let mut table = vec![vec![Vec::new(); side.total() as usize + 1]; side.get() + 1];
    for bits in (0..=side.digits().bits()).rev() {
        let digits = DigitSet::from_bits(bits.reverse_bits() >> (16 - side.get()));
        table[digits.len()][digits.sum() as usize].push(digits);
    }
    table
}
