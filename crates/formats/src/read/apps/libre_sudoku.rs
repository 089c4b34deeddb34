//! LibreSudoku's backups. They keep the puzzles in one list, and the games that were played on them in another.

use std::collections::HashMap;

use super::code::parse;
use super::{cages, keys};
use crate::Format;
use crate::read::error::{Cause, damaged};
use crate::read::found::{Found, Kind};
use crate::read::grid::cells;
use crate::read::grid::token::Token;
use crate::read::record::Record;
use crate::read::tree::Node;
use board::{Cell, Digit, NINE};

/// A key that only these backups have.
pub const MARK: &str = "backupSchemeVersion";

pub fn in_object(backup: &Node) -> Option<Vec<Found>> {
    backup.get(MARK)?;
    let id = |node: &Node| node.get("uid")?.number();
    let games: HashMap<_, _> = backup.list_under(&["savedGames"]).iter().map(|game| (id(game), game)).collect();
    let found = |board: &Node| Found::of(record(board, games.get(&id(board)).copied()), board.line, Kind::Puzzle);
    Some(backup.list_under(&["boards"]).iter().map(found).collect())
}

fn record(board: &Node, game: Option<&Node>) -> Result<Record, Cause> {
    let givens: Vec<_> = text(board, "initialBoard").chars().map(Token::Symbol).collect();
    let mut record = Record::new(cells::puzzle(&givens)?, Format::Json);
    // On a board of another size the cages stay among the leftovers, so that it is refused.
    let Some(position) = record.position_mut() else { return Ok(record.leaving(keys::others(board, "initialBoard"))) };
    if let Some(game) = game {
        let broken = || damaged("LibreSudoku game", "its notes are not like 3,7,2;3,7,4");
        *position = board::Position::with_digits(*position.givens(), text(game, "currentBoard").parse()?)?;
        for note in text(game, "notes").split_terminator(';') {
            let (cell, digit) = place_and_digit(note).ok_or_else(broken)?;
            position.set_notes(cell, position.notes(cell) | digit);
        }
    }
    // The cages are JSON within a string.
    if let cages @ [_, ..] = text(board, "killerCages").as_bytes() {
        let cages = parse(&String::from_utf8_lossy(cages)).map_err(|_| damaged("list of cages", "it is no JSON"))?;
        let (rules, leftovers) = cages::in_json(cages.list().unwrap_or_default(), None)?;
        *position = position.clone().under(rules);
        record.leftovers = leftovers;
    }
    Ok(record.leaving(keys::others(board, "initialBoard killerCages")))
}

fn text<'a>(object: &'a Node, key: &str) -> &'a str {
    object.get(key).and_then(Node::text).unwrap_or_default()
}

fn place_and_digit(note: &str) -> Option<(Cell, Digit)> {
    let (row, rest) = note.split_once(',')?;
    let (column, digit) = rest.split_once(',')?;
    Some((NINE.cell(row.parse().ok()?, column.parse().ok()?)?, NINE.digit(digit.parse().ok()?)?))
}
