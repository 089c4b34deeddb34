//! Tries all of a cage's combinations at once, one in each lane of a vector. The loops have no branches, so that the
//! compiler makes vector code of them for any processor.

use std::array;
use std::sync::LazyLock;

use board::combinations;

/// No size and total have more than twelve combinations.
const MOST: usize = 16;

/// By size and total. The lanes that are left over hold no digit.
static TABLE: LazyLock<[[[u16; MOST]; 46]; 10]> = LazyLock::new(|| {
    let lanes = |size, total| array::from_fn(|lane| combinations(size, total).get(lane).map_or(0, |it| it.bits()));
    array::from_fn(|size| array::from_fn(|total| lanes(size, total as i32)))
});

/// Leaves each cell what it can be in some combination that singles do not refute. Gives the digits that all of those have.
#[inline]
pub fn fit(options: &mut [u16], total: i32) -> Option<u16> {
    let all = TABLE[options.len()].get(usize::try_from(total).ok()?)?;
    match all.split_first_chunk::<8>()? {
        (few, [0, ..]) => fit_lanes(few, options),
        _ => fit_lanes(all, options),
    }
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
    let mut left = [[0; LANES]; 9];
    for (left, &option) in left.iter_mut().zip(options.iter()) {
        for lane in 0..LANES {
            let digits = option & combinations[lane];
            let (hidden, taken) = (digits & !twice[lane], naked[lane] & !if_single(digits));
            left[lane] = digits & !taken & (hidden & if_single(hidden) | if_none(hidden));
            refuted[lane] |= if_none(left[lane]);
        }
    }
    let mut needed = u16::MAX;
    for lane in 0..LANES {
        refuted[lane] = !if_none(refuted[lane] | combinations[lane] ^ once[lane]);
        needed &= combinations[lane] | refuted[lane];
    }
    for (left, option) in left.iter().zip(options) {
        *option = (0..LANES).fold(0, |digits, lane| digits | left[lane] & !refuted[lane]);
    }
    (needed != u16::MAX).then_some(needed)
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
