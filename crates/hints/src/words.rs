//! Phrases that many explanations share.

use std::fmt::Display;

use itertools::Itertools;

use super::{Candidate, Node};
use board::{Cell, CellSet, Digit, DigitSet, House, Rules};

/// `a`, `a and b`, `a, b and c`.
pub fn and(items: impl IntoIterator<Item: Display>) -> String {
    list(items, ", ", " and ")
}

/// `a`, `a or b`, `a, b or c`.
pub fn or(items: impl IntoIterator<Item: Display>) -> String {
    list(items, ", ", " or ")
}

/// Phrases that may be lists themselves: `a, and b`, `a; b; and c`.
pub fn clauses(items: impl IntoIterator<Item = String>) -> String {
    let items = items.into_iter().collect_vec();
    if items.len() > 2 { list(items, "; ", "; and ") } else { items.join(", and ") }
}

fn list(items: impl IntoIterator<Item: Display>, separator: &str, before_last: &str) -> String {
    match &items.into_iter().collect_vec()[..] {
        [] => String::new(),
        [only] => only.to_string(),
        [most @ .., last] => format!("{}{before_last}{last}", most.iter().format(separator)),
    }
}

/// A count in words, so that it is not taken for a digit of the puzzle.
pub fn count(number: usize) -> String {
    let words = ["no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven"];
    words.get(number).map_or_else(|| number.to_string(), |&word| word.into())
}

/// The first wording for one thing, the second for several.
pub fn plural<'a>(number: usize, one: &'a str, several: &'a str) -> &'a str {
    if number == 1 { one } else { several }
}

/// `a 5`, `an 8`.
pub fn a(digit: Digit) -> String {
    format!("{} {digit}", if digit.get() == 8 { "an" } else { "a" })
}

/// `Row 4`, to start a sentence.
pub fn capital(phrase: impl Display) -> String {
    let mut phrase = phrase.to_string();
    phrase[..1].make_ascii_uppercase();
    phrase
}

/// `rows 2 and 7`, or `row 2 and box 3`.
pub fn houses(houses: &[House]) -> String {
    match houses {
        [first, _, ..] if houses.iter().map(|house| house.kind()).all_equal() => {
            let kind = first.kind().to_string().replace("box", "boxe");
            format!("{kind}s {}", and(houses.iter().sorted().map(|house| house.number() + 1)))
        }
        _ => and(houses),
    }
}

/// `r1c2 is 5`, or for a group `one of r1c2 and r1c3 is 5`.
pub fn is(node: impl Into<Node>) -> String {
    let Node { cells, digit } = node.into();
    match cells.single() {
        Some(cell) => format!("{cell} is {digit}"),
        None => format!("one of {} is {digit}", and(cells)),
    }
}

/// `r1c2 or r4c4 is 5`, `r1c2 is 5 or 7`, `r1c2 is 5 or r4c4 is 7`.
pub fn either(one: Node, other: Node) -> String {
    if one.digit == other.digit {
        format!("{} is {}", or(one.cells | other.cells), one.digit)
    } else if one.cells == other.cells && one.cells.len() == 1 {
        format!("{} or {}", is(one), other.digit)
    } else {
        format!("{} or {}", is(one), is(other))
    }
}

/// `both`, `all three`.
pub fn all(number: usize) -> String {
    if number == 2 { "both".into() } else { format!("all {}", count(number)) }
}

/// `r1c2 is not 5`, or for a group `r1c2 and r1c3 are not 5`.
pub fn is_not(Node { cells, digit }: Node) -> String {
    format!("{} {} not {digit}", and(cells), plural(cells.len(), "is", "are"))
}

/// `r4c5 and r4c6 cannot be 3, and r4c9 cannot be 3 or 8`.
pub fn cannot_be(bans: &[Candidate]) -> String {
    let digits_in = |cell| bans.iter().filter(|ban| ban.cell == cell).map(|ban| ban.digit).collect::<DigitSet>();
    let cells = cells_of(bans);
    clauses(cells.iter().map(digits_in).unique().map(|digits| {
        format!("{} cannot be {}", and(cells.iter().filter(|&cell| digits_in(cell) == digits)), or(digits))
    }))
}

/// `3 from r4c5 and r4c9, and 8 from r4c9`.
pub fn by_digit(candidates: &[Candidate], preposition: &str) -> String {
    let cells_with = |digit| candidates.iter().filter(|c| c.digit == digit).map(|c| c.cell).collect::<CellSet>();
    let groups = Digit::all().map(cells_with).filter(|cells| !cells.is_empty()).unique();
    clauses(groups.map(|cells| {
        format!("{} {preposition} {}", and(Digit::all().filter(|&digit| cells_with(digit) == cells)), and(cells))
    }))
}

/// The last sentence of a proof that one of `holders` is the digit.
pub fn seen_by_all(holders: CellSet, digit: Digit, bans: &[Candidate]) -> String {
    let banned = cells_of(bans);
    let (share, they) = (plural(banned.len(), "shares", "each share"), plural(banned.len(), "it", "they"));
    let with =
        |cell| and(holders.iter().map(|holder| format!("a {} with {holder}", shared_house(cell, holder).kind())));
    let seen = match (banned.single(), holders.len()) {
        (Some(cell), ..=3) => with(cell),
        (_, 1) => "a row, column or box with that cell".into(),
        (_, count) => format!("a row, column or box with {} of those cells", all(count)),
    };
    format!("{} {share} {seen}, so {they} cannot be {digit}.", and(banned))
}

/// A house that two cells share, as peers do.
pub fn shared_house(cell: Cell, peer: Cell) -> House {
    let [row, column, block] = cell.houses();
    [row, column].into_iter().find(|line| line.cells().contains(peer)).unwrap_or(block)
}

/// The house that two peers share, or else their cage.
pub fn shared_place(rules: &Rules, cell: Cell, peer: Cell) -> String {
    let cage = rules.cage_of(cell).filter(|_| !cell.sees(peer));
    cage.map_or_else(|| shared_house(cell, peer).to_string(), |cage| cage.to_string())
}

pub fn cells_of(candidates: &[Candidate]) -> CellSet {
    candidates.iter().map(|candidate| candidate.cell).collect()
}
