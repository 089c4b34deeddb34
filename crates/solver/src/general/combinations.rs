//! Tries all of a cage's combinations at once, one in each lane of a vector. The loops have no branches, so that the
//! compiler makes vector code of them for any processor.

use std::sync::OnceLock;

use board::{Side, combinations};

/// A vector's worth of combinations. The lanes that are left over hold no digit.
type Lanes = [u16; 16];

/// The combinations of a board, by their number of digits and then by their total.
pub struct Table(Vec<Vec<Vec<Lanes>>>);

impl Table {
    pub fn of(side: Side) -> &'static Self {
        static BY_SIDE: [OnceLock<Table>; 17] = [const { OnceLock::new() }; 17];
        let lanes = |size, total| {
            let chunks = combinations(side, size, total).chunks(16);
            chunks.map(|chunk| std::array::from_fn(|lane| chunk.get(lane).map_or(0, |it| it.bits()))).collect()
        };
        let by_total = |size| (0..=side.total()).map(|total| lanes(size, total)).collect();
        BY_SIDE[side.get()].get_or_init(|| Self((0..=side.get()).map(by_total).collect()))
    }

    /// Leaves each cell the digits that it can be in some combination which singles do not refute. Gives the digits that
    /// all those combinations have, or nothing if there is no such combination.
    #[inline]
    pub fn fit(&self, options: &mut [u16], total: i32) -> Option<u16> {
        match &self.0.get(options.len())?.get(usize::try_from(total).ok()?)?[..] {
            [all] => match all.split_first_chunk::<8>()? {
                (few, [0, ..]) => fit_lanes(few, options),
                _ => fit_lanes(all, options),
            },
            several => fit_in_turns(several, options),
        }
    }
}

/// Only boards larger than 9×9 have more combinations than lanes.
#[cold]
fn fit_in_turns(combinations: &[Lanes], options: &mut [u16]) -> Option<u16> {
    let (before, mut needed) = (options.to_vec(), None);
    options.fill(0);
    for lanes in combinations {
        let mut left = before.clone();
        if let Some(digits) = fit_lanes(lanes, &mut left) {
            options.iter_mut().zip(left).for_each(|(option, left)| *option |= left);
            needed = Some(needed.unwrap_or(digits) & digits);
        }
    }
    needed
}

#[inline(never)]
fn fit_lanes<const LANES: usize>(combinations: &[u16; LANES], options: &mut [u16]) -> Option<u16> {
    let [mut once, mut twice, mut naked, mut refuted] = [[0; LANES]; 4];
    for &option in options.iter() {
        for lane in 0..LANES {
            let digits = option & combinations[lane];
            let single = digits & if_single(digits);
            refuted[lane] |= single & naked[lane];
            naked[lane] |= single;
            twice[lane] |= once[lane] & digits;
            once[lane] |= digits;
        }
    }
    let mut left = [[0; LANES]; 16];
    for (left, &option) in left.iter_mut().zip(options.iter()) {
        for lane in 0..LANES {
            let digits = option & combinations[lane];
            let (hidden, taken) = (digits & !twice[lane], naked[lane] & !if_single(digits));
            left[lane] = digits & !taken & (hidden & if_single(hidden) | if_none(hidden));
            refuted[lane] |= if_none(left[lane]);
        }
    }
    let (mut needed, mut all_refuted) = (u16::MAX, u16::MAX);
    for lane in 0..LANES {
        refuted[lane] = !if_none(refuted[lane] | combinations[lane] ^ once[lane]);
        needed &= combinations[lane] | refuted[lane];
        all_refuted &= refuted[lane];
    }
    for (left, option) in left.iter().zip(options) {
        *option = (0..LANES).fold(0, |digits, lane| digits | left[lane] & !refuted[lane]);
    }
    (all_refuted == 0).then_some(needed)
}

/// All bits if the set is empty, and none otherwise.
#[inline]
fn if_none(digits: u16) -> u16 {
    u16::from(digits == 0).wrapping_neg()
}

/// All bits if the set has at most one digit.
#[inline]
fn if_single(digits: u16) -> u16 {
    if_none(digits & digits.wrapping_sub(1))
}
