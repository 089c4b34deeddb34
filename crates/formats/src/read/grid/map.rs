//! Grids that hold no puzzle, but a label for each cell: its region, or its cage.

use itertools::Itertools;

use super::token::Token;
use board::Rules;
use board::{Cell, DigitSet, NINE};

/// In a puzzle no two neighbours hold the same digit. In a map many have the same label.
pub fn is_map(tokens: &[Token]) -> bool {
    /// Even a killer of small cages has more such pairs.
    const FEWEST_PAIRS: usize = 30;
    let is_label = |token: Token| token != Token::Empty && !token.is_common_blank() && token.value() < Some(82);
    let is_joined = |(at, step): (usize, usize)| tokens.get(at + step) == Some(&tokens[at]) && is_label(tokens[at]);
    // A symbol that fills much of the grid means empty.
    let is_rare = |token: &Token| tokens.iter().filter(|&other| other == token).count() <= 12;
    tokens.len() == 81
        && (0..81).cartesian_product([1, 9]).filter(|&pair| is_joined(pair)).count() >= FEWEST_PAIRS
        && tokens.iter().all(is_rare)
}

/// Whether it only marks some cells, with one or two digits that stand more often than in any puzzle.
pub fn is_mask(tokens: &[Token]) -> bool {
    let digits = || tokens.iter().filter_map(|token| token.digit());
    tokens.len() == 81
        && digits().collect::<DigitSet>().len() <= 2
        && (19..81).contains(&digits().count())
        && tokens.iter().all(|token| token.value() < Some(10))
}

/// Whether the cells that share a label are the usual boxes.
pub fn are_boxes<Label: PartialEq>(labels: &[Label]) -> bool {
    let agree = |(one, other): (Cell, Cell)| {
        (labels[NINE.index(one)] == labels[NINE.index(other)]) == (box_of(one) == box_of(other))
    };
    labels.len() == 81 && NINE.cells().iter().cartesian_product(NINE.cells().iter()).all(agree)
}

/// The number of the usual box that a cell of a 9×9 board lies in.
pub fn box_of(cell: Cell) -> usize {
    Rules::classic().houses_of(cell)[2].number()
}
