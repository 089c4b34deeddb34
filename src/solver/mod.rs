//! None, one or several solutions.

mod rules;

use crate::board::{Cell, Clash, Digit, Grid};
use rules::{Triads, refine, without_lowest};

/// What a puzzle turns out to be.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    /// It has exactly this solution.
    Unique(Grid),
    /// It has several solutions, and this is one.
    Multiple(Grid),
    /// Nothing clashes, yet it has no solution.
    Unsolvable,
    /// Its clues clash.
    Invalid(Clash),
}

impl Verdict {
    /// The solution, if there is exactly one.
    pub fn unique(self) -> Option<Grid> {
        match self {
            Self::Unique(solution) => Some(solution),
            _ => None,
        }
    }
}

/// Solves a puzzle, and proves whether the solution is the only one.
pub fn solve(puzzle: &Grid) -> Verdict {
    let mut boxes = [[Triads::default(); 2]; 9];
    for (cell, digit) in puzzle.digits() {
        place(&mut boxes[cell.box_index()], cell.row() % 3 * 3 + cell.column() % 3, 1 << digit.index());
    }
    let mut found = Vec::new();
    search(boxes, [[0; 9]; 9], 0x1ff, &mut found);
    match found[..] {
        [] => puzzle.clashes().next().map_or(Verdict::Unsolvable, Verdict::Invalid),
        [solution] => Verdict::Unique(solution),
        [solution, ..] => Verdict::Multiple(solution),
    }
}

fn place(triads: &mut [Triads; 2], spot: usize, digit: u16) {
    triads[0].must[spot / 3] |= digit;
    triads[1].must[spot % 3] |= digit;
}

/// The two other boxes of a box's band, and of its stack.
fn in_line(index: usize) -> [[usize; 2]; 2] {
    [[1, 2].map(|step| index / 3 * 3 + (index + step) % 3), [(index + 3) % 9, (index + 6) % 9]]
}

/// Refines the stale boxes until nothing changes, then branches on the cell with the fewest candidates.
fn search(mut boxes: [[Triads; 2]; 9], mut cells: [[u16; 9]; 9], mut stale: u16, found: &mut Vec<Grid>) {
    while stale != 0 {
        for index in 0..9 {
            if stale & 1 << index == 0 {
                continue;
            }
            let (before, lines) = (boxes[index], in_line(index));
            let others = [0, 1].map(|way| lines[way].map(|other| boxes[other][way]));
            let Some(refined) = refine(&mut boxes[index], others) else { return };
            cells[index] = refined;
            stale &= !(1 << index);
            for (way, [a, b]) in lines.into_iter().enumerate() {
                stale |= u16::from(boxes[index][way] != before[way]) * (1 << index | 1 << a | 1 << b);
            }
        }
    }
    let open = cells.as_flattened().iter().enumerate().filter(|&(_, &digits)| without_lowest(digits) != 0);
    let Some((at, &digits)) = open.min_by_key(|(_, digits)| digits.count_ones()) else {
        let digit = |cell: Cell| cells[cell.box_index()][cell.row() % 3 * 3 + cell.column() % 3].trailing_zeros();
        return found.push(Grid::from_fn(|cell| Digit::new(digit(cell) as u8 + 1)));
    };
    for digit in (0..9).map(|index| 1 << index).filter(|digit| digits & digit != 0) {
        if found.len() < 2 {
            let mut next = boxes;
            place(&mut next[at / 9], at % 9, digit);
            search(next, cells, 0x1ff, found);
        }
    }
}
