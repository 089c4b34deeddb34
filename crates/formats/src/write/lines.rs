//! The lines of a 9×9 board, in characters.

use board::{Cell, Rules};

/// An empty board whose cells are so many characters wide and high inside. Within a cage the thin lines are left out
/// and the thick ones are dashed. A sum stands in the line above its cage's first cell.
pub fn grid_in_characters(rules: &Rules, width: usize, height: usize) -> Vec<Vec<char>> {
    let symbol = |x: usize, y: usize| {
        let rule = |at: usize, size: usize| at.is_multiple_of(size + 1).then(|| at / (size + 1));
        let (vertical, horizontal) = (rule(x, width), rule(y, height));
        // The cells that touch this place, if all are on the board.
        let spans = |at: usize, size: usize| Some([at.checked_sub(1)? / (size + 1), at / (size + 1)]);
        let corners = spans(y, height).zip(spans(x, width)).map(|(rows, columns)| itertools::iproduct!(rows, columns));
        let mut cages = corners.into_iter().flatten().map(|(row, column)| rules.cage_of(Cell::at(row, column)?));
        let is_within = cages.next().is_some_and(|first| first.is_some() && cages.all(|other| other == first));
        match [vertical, horizontal].map(|rule| rule.is_some_and(|rule| rule % 3 == 0)) {
            [false, false] if is_within => ' ',
            [true, false] if is_within => '╏',
            [false, true] if is_within => '╍',
            _ => crossing(vertical, horizontal),
        }
    };
    let mut lines: Vec<Vec<_>> =
        (0..=9 * (height + 1)).map(|y| (0..=9 * (width + 1)).map(|x| symbol(x, y)).collect()).collect();
    for (head, sum) in rules.pieces().into_iter().filter_map(|(cage, label)| Some((cage.head()?, label))) {
        let places = &mut lines[head.row() * (height + 1)][head.column() * (width + 1) + 1..];
        places.iter_mut().zip(sum.chars()).for_each(|(place, symbol)| *place = symbol);
    }
    lines
}

/// The character where a vertical and a horizontal rule, each 0 to 9 or none, pass.
fn crossing(vertical: Option<usize>, horizontal: Option<usize>) -> char {
    // By the kind of the horizontal rule, then of the vertical: first, thin, thick, last, none.
    const SYMBOLS: [[char; 5]; 5] = [
        ['┏', '┯', '┳', '┓', '━'],
        ['┠', '┼', '╂', '┨', '─'],
        ['┣', '┿', '╋', '┫', '━'],
        ['┗', '┷', '┻', '┛', '━'],
        ['┃', '│', '┃', '┃', ' '],
    ];
    let kind = |rule| match rule {
        Some(0) => 0,
        Some(3 | 6) => 2,
        Some(9) => 3,
        Some(_) => 1,
        None => 4,
    };
    SYMBOLS[kind(horizontal)][kind(vertical)]
}
