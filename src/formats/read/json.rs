//! The puzzles in a JSON value, under any keys and at any depth.

use itertools::Itertools;

use super::Cause;
use super::cells::{self, side_of};
use super::found::{Board, Found, Kind};
use super::row::Row;
use super::sequence::{adopt, keeps};
use super::text::Text;
use super::token::Token;
use super::tree::{Node, Value};
use crate::board::{Cell, DigitSet, ParseError, Position};
use crate::formats::{Format, Puzzle, tidy_title};

/// Keys that say nothing about the puzzle under them, so that they make no title.
const PLAIN_KEYS: [&str; 12] =
    ["puzzle", "board", "grid", "sudoku", "givens", "digits", "value", "data", "quiz", "question", "mission", "cells"];
/// Parts of keys whose grids are the answers to puzzles, or their progress.
const ANSWER_KEYS: [&str; 3] = ["solution", "solved", "answer"];
const STATE_KEYS: [&str; 6] = ["state", "current", "progress", "entries", "user", "player"];

pub fn find(node: &Node) -> Vec<Found> {
    match &node.value {
        Value::Scalar(_) => Vec::new(),
        Value::Text(text) if text.len() < 16 => Vec::new(),
        Value::Text(text) => Text::read_all(text, node.line).into_iter().map(as_json).collect(),
        Value::List(items) => match grid(items) {
            Some(puzzle) => vec![found(puzzle, node, Kind::Line)],
            None => items.iter().flat_map(find).collect(),
        },
        Value::Object(entries) => match board(node) {
            Some(position) => vec![titled(found(position.map(Puzzle::Standard), node, Kind::Puzzle), title(node))],
            None => object(node, entries),
        },
    }
}

fn found(puzzle: Result<Puzzle, Cause>, node: &Node, kind: Kind) -> Found {
    puzzle.map_or_else(
        |cause| Found::Fault(cause.at(node.line)),
        |puzzle| Found::board(puzzle, node.line, Format::Json, kind),
    )
}

fn as_json(mut found: Found) -> Found {
    if let Found::Board(board) = &mut found {
        board.record.format = Format::Json;
    }
    found
}

fn title(node: &Node) -> Option<&str> {
    ["title", "name"].iter().find_map(|key| node.get(key)?.text())
}

fn titled(mut found: Found, title: Option<&str>) -> Found {
    if let Found::Board(board) = &mut found {
        board.record.title = board.record.title.take().or_else(|| title.and_then(tidy_title));
    }
    found
}

/// An object as we write it: a board, or the mark of an input that gave none.
fn board(node: &Node) -> Option<Result<Position, Cause>> {
    let text = |key| node.get(key).and_then(Node::text);
    if let (Some(status @ ("unsure" | "refused" | "invalid")), None) = (text("status"), text("puzzle")) {
        let reason = text("reason").and_then(tidy_title).unwrap_or_else(|| "mend it, and remove its status".into());
        return Some(Err(Cause::Marked { status: status.into(), reason }));
    }
    let digits = text("digits").filter(|digits| digits.len() > 16)?;
    Some(position(text("givens").unwrap_or(digits), digits, node.get("notes")).map_err(Cause::Board))
}

fn position(givens: &str, digits: &str, notes: Option<&Node>) -> Result<Position, ParseError> {
    let mut position = Position::with_digits(givens.parse()?, digits.parse()?)?;
    let notes = notes.and_then(Node::list).unwrap_or_default();
    if !matches!(notes.len(), 0 | 81) {
        return Err(ParseError::Length(notes.len()));
    }
    for (cell, notes) in Cell::all().zip(notes) {
        position.set_notes(cell, marks(notes)?);
    }
    Ok(position)
}

/// Notes as `"137"`, `137` or `[1, 3, 7]`.
fn marks(node: &Node) -> Result<DigitSet, ParseError> {
    match &node.value {
        Value::Text(text) => text.parse(),
        Value::List(items) => items.iter().map(marks).collect(),
        Value::Scalar(token) if token.is_blank() => Ok(DigitSet::EMPTY),
        Value::Scalar(token) => token.marks().ok_or_else(|| ParseError::Digit(token.to_string())),
        Value::Object(_) => Err(ParseError::Digit("{".into())),
    }
}

/// The puzzles under an object's keys. Solutions and states beside a puzzle belong to it.
fn object(node: &Node, entries: &[(Box<str>, Node)]) -> Vec<Found> {
    let named = |key: &str, names: &[&str]| names.iter().any(|name| key.to_ascii_lowercase().contains(name));
    let mut groups =
        entries.iter().map(|(key, node)| (&**key, find(node))).filter(|(_, found)| !found.is_empty()).collect_vec();
    let is_answer = |key: &str| named(key, &ANSWER_KEYS) && !named(key, &["unsol"]);
    if !groups.iter().all(|(key, _)| is_answer(key)) {
        groups.retain(|(key, _)| !is_answer(key));
    }
    // In a record of a few fields the puzzle may come after what belongs to it.
    if groups.len() <= 4 && groups.iter().all(|(_, found)| matches!(found[..], [Found::Board(_)])) {
        let boards = groups
            .iter()
            .filter_map(|(_, found)| if let [Found::Board(board)] = &found[..] { Some(board) } else { None });
        if let Some(first) = boards.map(|board| blanks(board)).position_max() {
            let (key, mut puzzle) = groups.remove(first);
            groups.retain(|(key, other)| {
                !absorbs(&mut puzzle[0], &other[0], named(key, &STATE_KEYS) || PLAIN_KEYS.contains(key))
            });
            groups.insert(first.min(groups.len()), (key, puzzle));
        }
    }
    let is_one = groups.len() == 1;
    let each = groups.into_iter().flat_map(|(key, found)| {
        let name =
            Some(key).filter(|key| !named(key, &PLAIN_KEYS) || key.contains(|symbol: char| symbol.is_ascii_digit()));
        let is_single = found.len() == 1;
        let title = title(node).filter(|_| is_one).or(name).filter(|_| is_single);
        found.into_iter().map(move |mut found| {
            if let (Found::Board(board), true) = (&mut found, is_single) {
                board.kind = Kind::Puzzle;
            }
            titled(found, title)
        })
    });
    each.collect()
}

fn blanks(board: &Board) -> usize {
    board.record.puzzle.givens().iter().filter(|&&value| value == 0).count()
}

/// Whether `other` is the solution or the state of `puzzle`, which then takes the state's entries.
fn absorbs(puzzle: &mut Found, other: &Found, may_be_state: bool) -> bool {
    let (Found::Board(puzzle), Found::Board(other)) = (puzzle, other) else { return false };
    if !keeps(&other.record.puzzle.givens(), &puzzle.record.puzzle.givens()) {
        return false;
    }
    let is_solution = blanks(other) == 0 && blanks(puzzle) > 0;
    if let (Puzzle::Standard(position), Puzzle::Standard(state)) = (&mut puzzle.record.puzzle, &other.record.puzzle)
        && may_be_state
        && !is_solution
    {
        adopt(position, state);
    }
    is_solution || may_be_state
}

/// A list of cells or of rows, if it is a grid or close to one.
fn grid(items: &[Node]) -> Option<Result<Puzzle, Cause>> {
    if let Some(tokens) = tokens(items) {
        let side = side_of(tokens.len()).or((60..=100).contains(&tokens.len()).then_some(9))?;
        return is_sudoku(&tokens, side).then(|| cells::puzzle(&tokens));
    }
    let row = |node: &Node| match &node.value {
        Value::List(cells) => tokens(cells),
        Value::Text(text) => Row::parse(text).map(|row| row.tokens),
        _ => None,
    };
    let rows: Vec<_> = items.iter().map(row).take(18).collect::<Option<_>>()?;
    let width = super::token::commonest(rows.iter().map(Vec::len)).filter(|width| cells::SIDES.contains(width))?;
    let tokens = rows.concat();
    let is_list_of_small = width == 16 && is_sudoku(&tokens, 4);
    if rows.len() != items.len()
        || rows.len() * 3 < width * 2
        || rows.len() > width + 1
        || is_list_of_small
        || !is_sudoku(&tokens, width)
    {
        return None;
    }
    Some(match rows.iter().find(|row| row.len() != width) {
        Some(row) => Err(Cause::RowLength { found: row.len(), needed: width }),
        None if rows.len() != width => Err(Cause::Shape { rows: rows.len(), width }),
        None => cells::puzzle(&tokens),
    })
}

fn tokens(cells: &[Node]) -> Option<Vec<Token>> {
    cells.iter().take(257).map(token).collect()
}

fn token(cell: &Node) -> Option<Token> {
    match &cell.value {
        Value::Scalar(token) => Some(*token),
        Value::Text(text) => (text.chars().count() <= 2).then(|| Token::parse(text.trim())),
        Value::Object(_) => ["value", "digit", "number"].iter().find_map(|key| token(cell.get(key)?)),
        Value::List(_) => None,
    }
}

/// Whether nearly all tokens fit the size, in the mix of a Sudoku: not a table of indices, flags or counts.
fn is_sudoku(tokens: &[Token], side: usize) -> bool {
    let values = || tokens.iter().filter_map(|token| token.value()).filter(|&value| value > 0);
    let strangers = values().filter(|&value| value as usize > side).count()
        + tokens.iter().filter(|&&token| token == Token::Junk).count();
    let most_of_one = (1..=side as u32).map(|digit| values().filter(|&value| value == digit).count()).max();
    let is_empty = tokens.iter().all(|token| token.is_blank()) && tokens.iter().all_equal();
    strangers * 24 < tokens.len() && most_of_one <= Some(side + side / 4) && (side == 9 || !is_empty)
}
