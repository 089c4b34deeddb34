//! Sudoku Exchange's links, which hold the givens.

use std::iter::repeat_n;

use percent_encoding::percent_decode_str;

use crate::Format;
use crate::read::error::{Cause, damaged};
use crate::read::record::Record;
use board::{Grid, NINE};

pub fn read(text: &str) -> Option<Result<Record, Cause>> {
    let (_, query) = text.split_whitespace().next()?.split_once("sudokuexchange.com/")?.1.split_once('?')?;
    let code = percent_decode_str(query.split('&').find_map(|part| part.strip_prefix("s="))?).decode_utf8_lossy();
    // A script may put a comma between the cells.
    let code = if code.matches(',').count() >= 80 { code.replace(',', "") } else { code.into() };
    let (givens, rest) = match code.get(..81).map(|cells| Grid::parse(NINE, cells)) {
        Some(Ok(givens)) => (Ok(givens), &code[81..]),
        _ => unpack(&code),
    };
    if rest.starts_with(char::is_alphanumeric) {
        return Some(Err(damaged("link", "it has more than 81 cells")));
    }
    Some(givens.map(|givens: Grid| Record::new(givens.into(), Format::SudokuExchange)))
}

/// Each character counts up from 0 through `A` and `a`: its units are a cell, and its tens the empty cells after that.
/// SudokuPad packs classic puzzles alike. Gives the text after the last cell too.
pub fn unpack(code: &str) -> (Result<Grid, Cause>, &str) {
    let number = |symbol: u8| ('0'..='9').chain('A'..='Z').chain('a'..='x').position(|it| it == char::from(symbol));
    let (mut values, mut rest) = (Vec::new(), code);
    while values.len() < 81
        && let Some(number) = rest.bytes().next().and_then(number)
    {
        values.extend([number as u8 % 10].into_iter().chain(repeat_n(0, number / 10)));
        rest = &rest[1..];
    }
    let wrong_length = || damaged("link", format!("it has {} cells, and needs 81", values.len()));
    (
        values
            .first_chunk()
            .filter(|_| values.len() == 81)
            .map(|values: &[u8; 81]| Grid::from_values(NINE, values))
            .ok_or_else(wrong_length),
        rest,
    )
}
