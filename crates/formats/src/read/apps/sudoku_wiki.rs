//! SudokuWiki's packed boards, in a link or alone. Each has two characters for a cell.

use board::Rules;
use itertools::Itertools;

use super::code::code_in;
use crate::Format;
use crate::read::error::{Cause, damaged};
use crate::read::record::Record;
use board::{Cell, DigitSet, Grid, NINE, Position};

pub fn read(word: &str) -> Option<Result<Record, Cause>> {
    let (page, board) = word.split_once("bd=").unwrap_or(("", word));
    let (page, code) = (page.to_ascii_lowercase(), code_in(board));
    let is_link = page.contains("sudokuwiki");
    // SudokuWiki's pages for other rules use the same packed boards.
    let name = page.split_once("sudokuwiki.org/").and_then(|(_, path)| path.split(['.', '?']).next());
    if let Some(name) = name.filter(|name| !matches!(*name, "" | "sudoku" | "sudokumobile")) {
        return Some(Err(Cause::OtherRule(format!("SudokuWiki's {}", code_in(name)))));
    }
    let is_lettered = code.bytes().filter(u8::is_ascii_alphabetic).unique().count() > 2;
    let position = match code.as_bytes() {
        [b'S', b'9', b'B', ..] if is_link || code.len() > 100 => with_header(&code[3..]),
        [b'A'..=b'Z', b'9', b'B', ..] if code.len() > 162 => {
            Err(Cause::OtherRule(format!("SudokuWiki's {}", &code[..3])))
        }
        _ if is_link && is_lettered => without_header(code),
        // Outside a link, a packed board can be recognised only by decoding to a sensible position.
        _ if is_lettered && code.len() == 162 => Ok(without_header(code).ok()?),
        _ => return None,
    };
    Some(position.map(|position| Record::standard(position, Format::SudokuWiki)))
}

/// In base 36: 1 to 9 is a given, 10 to 18 an entry, and above that 18 more than the bits of the candidates.
fn with_header(code: &str) -> Result<Position, Cause> {
    let numbers = numbers(code, 36, |number| number <= 18 + 511)?;
    let digit = |cell: Cell, offset| NINE.digit(numbers[NINE.index(cell)].checked_sub(offset)?.try_into().ok()?);
    let givens = Grid::from_fn(NINE, |cell| digit(cell, 0));
    let position = Position::with_digits(givens, Grid::from_fn(NINE, |cell| givens[cell].or(digit(cell, 9))))?;
    Ok(position.with_notes(numbers.iter().map(|number| DigitSet::from_bits(number.saturating_sub(18))).collect())?)
}

/// In base 32: the lowest bit marks a given, and the others are the candidates.
fn without_header(code: &str) -> Result<Position, Cause> {
    let numbers = numbers(code, 32, |number| number & 1 == 0 || number.count_ones() == 2)?;
    let marks = |cell: Cell| DigitSet::from_bits(numbers[NINE.index(cell)] >> 1);
    let givens = Grid::from_fn(NINE, |cell| marks(cell).single().filter(|_| numbers[NINE.index(cell)] & 1 == 1));
    // A digit that its peers still list has not been placed: it is the last candidate.
    let is_listed = |cell: Cell, digit| {
        Rules::classic().peers(cell).iter().any(|peer| marks(peer).len() > 1 && marks(peer).contains(digit))
    };
    let digits =
        Grid::from_fn(NINE, |cell| givens[cell].or(marks(cell).single().filter(|&digit| !is_listed(cell, digit))));
    Ok(Position::with_digits(givens, digits)?.with_notes(NINE.cells().iter().map(marks).collect())?)
}

fn numbers(code: &str, base: u32, is_valid: impl Fn(u16) -> bool) -> Result<Vec<u16>, Cause> {
    const FORM: &str = "SudokuWiki board";
    if code.len() != 162 {
        return Err(damaged(FORM, format!("its cells have {} characters, and need 162", code.len())));
    }
    let number = |cell: Cell| {
        let number =
            u16::from_str_radix(&code[2 * NINE.index(cell)..][..2], base).ok().filter(|&number| is_valid(number));
        number.ok_or_else(|| damaged(FORM, format!("{cell} is mistyped")))
    };
    NINE.cells().iter().map(number).collect()
}
