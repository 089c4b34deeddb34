//! Finds the shuffle that takes a classic puzzle to the one form which all its shuffles share.
//!
//! Trying all 3,359,232 arrangements would be slow. So each line gets a colour: a hash of how its givens relate to the
//! other lines and to the digits, which no shuffle changes. Sorting the lines by colour then gives the same order for
//! every shuffle. Where lines have equal colours, each is put first in turn, and the smallest grid wins.

use std::array;

use board::Grid;
use itertools::Itertools;

use crate::shuffle::Shuffle;

/// Colours spread this many times before we look for ties. The form depends on it, so it must never change.
const ROUNDS: usize = 3;

/// The colours of the nine rows, and then of the nine columns.
type Colours = [u64; 18];

/// A given. Its column is numbered as a line, from 9.
#[derive(Clone, Copy)]
struct Given {
    row: usize,
    column: usize,
    digit: usize,
}

/// The cells of a shuffled grid in reading order, with 0 for empty.
type Form = [u8; 81];

impl Shuffle {
    /// The shuffle that gives a 9×9 grid its canonical form.
    pub(crate) fn to_canonical(grid: &Grid) -> Self {
        let given = |(cell, digit): (board::Cell, board::Digit)| Given {
            row: cell.row(),
            column: 9 + cell.column(),
            digit: digit.index(),
        };
        smallest(&grid.digits().map(given).collect_vec(), [0; 18]).1
    }
}

fn smallest(givens: &[Given], colours: Colours) -> (Form, Shuffle) {
    let colours = refined(givens, colours);
    // Empty lines may stand in any order.
    let used = givens.iter().fold(0_u32, |used, given| used | 1 << given.row | 1 << given.column);
    let lines = || (0..18).filter(|line| used & 1 << line != 0);
    let is_tied = |&line: &usize| (0..line).any(|other| colours[other] == colours[line]);
    let Some(tied) = lines().filter(is_tied).map(|line| colours[line]).min() else { return sorted(givens, &colours) };
    let with_first = |line: usize| {
        let mut colours = colours;
        colours[line] = mixed(tied, 1);
        smallest(givens, colours)
    };
    let forms = lines().filter(|&line| colours[line] == tied).map(with_first);
    forms.min_by(|one, other| one.0.cmp(&other.0)).expect("a tie has two lines")
}

fn refined(givens: &[Given], mut colours: Colours) -> Colours {
    for _ in 0..ROUNDS {
        // Sums do not depend on the order of their parts, and neither do they tell rows from columns.
        let mut digits = [0_u64; 9];
        for &Given { row, column, digit } in givens {
            digits[digit] = digits[digit].wrapping_add(mixed(colours[row].wrapping_add(colours[column]), 2));
        }
        let mut crossings = [0_u64; 18];
        for &Given { row, column, digit } in givens {
            crossings[row] = crossings[row].wrapping_add(mixed(colours[column], digits[digit]));
            crossings[column] = crossings[column].wrapping_add(mixed(colours[row], digits[digit]));
        }
        let own: Colours = array::from_fn(|line| mixed(colours[line], crossings[line]));
        let (chutes, directions) = groups(&own);
        colours = array::from_fn(|line| mixed(own[line], mixed(chutes[line / 3], directions[line / 9])));
    }
    colours
}

/// The colours of the three bands and the three stacks, and those of all rows and all columns.
fn groups(colours: &Colours) -> ([u64; 6], [u64; 2]) {
    let total = |three: &[u64]| three.iter().fold(0_u64, |total, &colour| total.wrapping_add(mixed(colour, 3)));
    let chutes = array::from_fn(|chute| total(&colours[3 * chute..][..3]));
    (chutes, array::from_fn(|direction| total(&chutes[3 * direction..][..3])))
}

/// Puts the lines in the order of their colours, and numbers the digits as they then appear.
fn sorted(givens: &[Given], colours: &Colours) -> (Form, Shuffle) {
    let (chutes, directions) = groups(colours);
    let [rows, columns] = [0, 9].map(|first| {
        let mut lines: [usize; 9] = array::from_fn(|line| line);
        lines.sort_by_key(|line| (chutes[(first + line) / 3], line / 3, colours[first + line]));
        lines
    });
    let transpose = directions[0] > directions[1];
    let mut old = [[None; 9]; 9];
    givens.iter().for_each(|given| old[given.row][given.column - 9] = Some(given.digit));
    let cells: [Option<usize>; 81] = array::from_fn(|at| match transpose {
        true => old[rows[at % 9]][columns[at / 9]],
        false => old[rows[at / 9]][columns[at % 9]],
    });
    let (mut digits, mut next) = ([usize::MAX; 9], 0..);
    for digit in cells.into_iter().flatten().chain(0..9) {
        if digits[digit] == usize::MAX {
            digits[digit] = next.next().unwrap_or_default();
        }
    }
    let (rows, columns) = if transpose { (columns, rows) } else { (rows, columns) };
    (cells.map(|cell| cell.map_or(0, |digit| digits[digit] as u8 + 1)), Shuffle { rows, columns, transpose, digits })
}

/// A hash of two values that is the same on every machine and in every release, which no library's hasher promises.
fn mixed(one: u64, other: u64) -> u64 {
    let product = (one ^ other.rotate_left(23)).wrapping_add(other ^ 0x51ed_270b).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    (product ^ product >> 29).wrapping_mul(0xbf58_476d_1ce4_e5b9).rotate_left(31)
}
