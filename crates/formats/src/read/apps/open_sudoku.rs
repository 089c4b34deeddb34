//! The games in the XML of OpenSudoku and OpenSudoku 2.

use itertools::Itertools;

use crate::Format;
use crate::read::error::Cause;
use crate::read::grid::cells;
use crate::read::grid::token::Token;
use crate::read::leftover::{Form, Leftover};
use crate::read::record::Record;
use board::{DigitSet, Grid, NINE, ParseError, Position};

/// The puzzle of a `game` element with these attributes.
pub fn game(attributes: &[(String, String)]) -> Option<Result<Record, Cause>> {
    let (data, others): (Vec<_>, Vec<_>) = attributes.iter().partition(|(key, _)| key == "data" || key == "cells_data");
    let (_, data) = data.first()?;
    let position = saved_game(data).unwrap_or_else(|| Ok(Position::new(Grid::parse(NINE, data)?)));
    let leftovers = others.iter().map(|(key, value)| Leftover::new(key, value, Form::Text));
    Some(position.map(|position| Record::standard(position, Format::Line).leaving(leftovers)))
}

/// OpenSudoku saves a game as `version: N`, then `value|notes|editable|` for each cell. The notes are a
/// list in version 1 and bits after that, and later versions have a second field of them.
fn saved_game(data: &str) -> Option<Result<Position, Cause>> {
    let (version, cells) = data.strip_prefix("version:")?.trim_start().split_once(char::is_whitespace)?;
    let fields = cells.trim().split_terminator('|').take(81 * 5).collect_vec();
    let cells = fields.chunks_exact(fields.len().div_ceil(81).max(3));
    let token = |cell: &[&str]| match (Token::parse(cell[0]), cell.last()) {
        (token, Some(&"1")) => token.digit().map_or(token, Token::Entry),
        (token, _) => token,
    };
    let notes = |field: &str| match version {
        "1" => field.chars().filter_map(|symbol| NINE.digit_of(symbol)).collect(),
        _ => NINE.digits() & DigitSet::from_bits(field.parse().unwrap_or(0)),
    };
    let tokens = cells.clone().map(token).collect_vec();
    let position = if tokens.len() == 81 {
        cells::position(&tokens)
    } else {
        Err(ParseError::Length { found: tokens.len(), needed: 81 }.into())
    };
    let notes = cells.map(|fields| fields[1..fields.len() - 1].iter().copied().map(notes).collect::<DigitSet>());
    Some(position.and_then(|position| Ok(position.with_notes(notes.collect())?)))
}
