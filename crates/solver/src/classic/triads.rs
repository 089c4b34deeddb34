//! The deductions, for a vector of boxes at once.
//!
//! A *triad* is the three cells that a box shares with a row or a column. All that the solver knows
//! of a puzzle is which digits each of the 54 triads must hold. The cells follow from that: a digit
//! that two crossing triads must hold stands where they cross.
//!
//! ```text
//!             triad 3  4  5
//!   triad 0         0  1  2
//!   triad 1         3  4  5     the nine spots of a box
//!   triad 2         6  7  8
//! ```
//!
//! Each `for lane` loop is plain 16-bit logic with no branch, which the compiler turns into one vector
//! instruction for each operation. A branch or a call inside one would cost a tenfold slowdown.

#![expect(clippy::needless_range_loop, reason = "a lane indexes many vectors at once")]

/// The set of all nine digits. A set has one bit for each digit.
const ALL: u16 = 0x1ff;

/// A set of digits for each triad of a box, in each of `N` lanes.
pub type Triads<const N: usize> = [[u16; N]; 6];

/// The two triads that cross in a spot.
#[inline(always)]
pub const fn triads_of(spot: usize) -> [usize; 2] {
    [spot / 3, 3 + spot % 3]
}

/// The two other boxes that the line through a triad crosses.
#[inline(always)]
pub const fn in_line(block: usize, triad: usize) -> [usize; 2] {
    const IN_BAND: [[u8; 2]; 9] = [[1, 2], [2, 0], [0, 1], [4, 5], [5, 3], [3, 4], [7, 8], [8, 6], [6, 7]];
    const IN_STACK: [[u8; 2]; 9] = [[3, 6], [4, 7], [5, 8], [6, 0], [7, 1], [8, 2], [0, 3], [1, 4], [2, 5]];
    let [a, b] = if triad < 3 { IN_BAND[block] } else { IN_STACK[block] };
    [a as usize, b as usize]
}

/// The other two of a group of three.
#[inline(always)]
const fn beside(index: usize) -> [usize; 2] {
    let first = index / 3 * 3;
    [first + (index + 1) % 3, first + (index + 2) % 3]
}

/// A loop that is always unrolled, so that every index in its body is a constant.
macro_rules! unrolled {
    (for $index:ident in 0..3 $body:block) => { unrolled!($index, [0, 1, 2], $body) };
    (for $index:ident in 0..4 $body:block) => { unrolled!($index, [0, 1, 2, 3], $body) };
    (for $index:ident in 0..9 $body:block) => { unrolled!($index, [0, 1, 2, 3, 4, 5, 6, 7, 8], $body) };
    ($index:ident, [$($value:literal),+], $body:block) => {
        $({
            let $index: usize = $value;
            $body
        })+
    };
}
pub(super) use unrolled;

/// A set of digits without its lowest digit.
#[inline(always)]
pub const fn without_lowest(digits: u16) -> u16 {
    digits & digits.wrapping_sub(1)
}

#[inline(always)]
const fn when(condition: bool, digits: u16) -> u16 {
    if condition { digits } else { 0 }
}

/// A box in each of `N` lanes.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub struct Boxes<const N: usize> {
    /// The digits that each triad must hold. Only this lasts from one sweep to the next.
    pub must: Triads<N>,
    /// The digits that some cell of each triad can hold.
    pub may: Triads<N>,
    /// The candidates in each spot.
    pub cells: [[u16; N]; 9],
}

/// What a sweep has noticed in each lane. A field is not 0 where it applies.
#[derive(Clone, Copy)]
pub struct Signs<const N: usize> {
    /// A rule is broken.
    pub broken: [u16; N],
    /// Some cell has several candidates.
    pub open: [u16; N],
    /// The sum of the `must` sets. They only grow, so the same sum twice means that nothing was learnt.
    pub sum: [u16; N],
}

impl<const N: usize> Signs<N> {
    pub const NONE: Self = Self { broken: [0; N], open: [0; N], sum: [0; N] };
}

impl<const N: usize> Boxes<N> {
    pub const EMPTY: Self = Self { must: [[0; N]; 6], may: [[0; N]; 6], cells: [[0; N]; 9] };

    /// Reasons inside the box, given the digits that the rest of each triad's line has `taken`.
    ///
    /// With `COUNTS` it also knows that a triad has room for only three digits.
    #[inline(always)]
    pub fn refine<const COUNTS: bool>(&mut self, taken: &Triads<N>, signs: &mut Signs<N>) {
        for lane in 0..N {
            let (mut known, mut allowed, mut may, mut broken) = ([0; 6], [0; 6], [0; 6], 0);
            for triad in 0..6 {
                let [a, b] = beside(triad);
                known[triad] = self.must[triad][lane];
                allowed[triad] = ALL & !(taken[triad][lane] | self.must[a][lane] | self.must[b][lane]);
                if COUNTS {
                    let past_two = without_lowest(without_lowest(known[triad]));
                    allowed[triad] &= known[triad] | when(past_two == 0, !0);
                    broken |= without_lowest(past_two);
                }
            }
            let (mut must, mut open, mut least) = (known, 0, ALL);
            for row in 0..3 {
                for column in 3..6 {
                    let placed = known[row] & known[column];
                    let cell = (placed | when(placed == 0, !0)) & allowed[row] & allowed[column];
                    let spare = without_lowest(cell);
                    let naked_single = when(spare == 0, cell);
                    must[row] |= naked_single;
                    must[column] |= naked_single;
                    may[row] |= cell;
                    may[column] |= cell;
                    broken |= placed & spare;
                    open |= spare;
                    least = least.min(cell);
                    self.cells[row * 3 + column - 3][lane] = cell;
                }
            }
            // Pointing. A hidden single in the box is a digit that points both ways.
            for triad in 0..6 {
                let [a, b] = beside(triad);
                self.must[triad][lane] = must[triad] | (ALL & !(may[a] | may[b]));
                self.may[triad][lane] = may[triad];
            }
            signs.broken[lane] |= broken | when(least == 0, !0) | ((may[0] | may[1] | may[2]) ^ ALL);
            signs.open[lane] |= open;
        }
    }

    /// Claiming: a triad must hold the digits that have no room `elsewhere` in its line.
    #[inline(always)]
    pub fn claim(&mut self, elsewhere: &Triads<N>, signs: &mut Signs<N>) {
        for lane in 0..N {
            let (mut broken, mut sum) = (0, signs.sum[lane]);
            for triad in 0..6 {
                let claimed = ALL & !elsewhere[triad][lane];
                self.must[triad][lane] |= claimed;
                broken |= claimed & !self.may[triad][lane];
                sum = sum.wrapping_add(self.must[triad][lane]);
            }
            signs.broken[lane] |= broken;
            signs.sum[lane] = sum;
        }
    }
}

/// [`Boxes::claim`] for the three lines through three boxes, whose triads start at `first`. It reads each set only
/// once.
#[inline(always)]
pub fn claim_lines<const N: usize>(boxes: [&mut Boxes<N>; 3], first: usize, signs: &mut Signs<N>) {
    for lane in 0..N {
        let (mut placeable, mut sum) = (ALL, signs.sum[lane]);
        unrolled!(for line in 0..3 {
            let triad = first + line;
            let may = [boxes[0].may[triad][lane], boxes[1].may[triad][lane], boxes[2].may[triad][lane]];
            unrolled!(for place in 0..3 {
                let [a, b] = beside(place);
                boxes[place].must[triad][lane] |= ALL & !(may[a] | may[b]);
                sum = sum.wrapping_add(boxes[place].must[triad][lane]);
            });
            placeable &= may[0] | may[1] | may[2];
        });
        signs.broken[lane] |= placeable ^ ALL;
        signs.sum[lane] = sum;
    }
}
