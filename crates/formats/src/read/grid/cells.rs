//! Turns the tokens of a whole grid into a puzzle.

use itertools::Itertools;

use super::symbols::commonest;
use super::token::Token;
use crate::Puzzle;
use crate::puzzle::Notation;
use crate::read::error::Cause;
use board::{Cell, DigitSet, Grid, NINE, ParseError, Position};
use solver::solve;

/// The number of cells in a row, for each size that is read.
pub const SIDES: [usize; 4] = [9, 4, 6, 16];

pub fn side_of(cells: usize) -> Option<usize> {
    SIDES.into_iter().find(|side| side * side == cells)
}

/// The lines that a grid takes when they are this wide. Lines of 18 hold two grids side by side.
pub fn height(width: usize) -> Option<usize> {
    match width {
        18 => Some(9),
        1 | 27 => Some(81 / width),
        _ => SIDES.contains(&width).then_some(width),
    }
}

pub fn puzzle(tokens: &[Token]) -> Result<Puzzle, Cause> {
    match side_of(tokens.len()) {
        Some(9) => position(tokens).map(Puzzle::from),
        Some(side) => of_other_size(tokens, side),
        None => Err(ParseError::Length { found: tokens.len(), needed: 81 }.into()),
    }
}

/// The 81 fields of a section that holds nothing but pencil marks.
pub fn notes(tokens: &[Token]) -> Result<Vec<DigitSet>, Cause> {
    read_each(tokens, 9, |token| if token.is_blank() { Some(DigitSet::EMPTY) } else { token.marks() })
}

/// Reads 81 tokens as a position. In a pencil-mark grid, which has no blanks, a single digit is a given.
pub fn position(tokens: &[Token]) -> Result<Position, Cause> {
    let count = |test: fn(&Token) -> bool| tokens.iter().filter(|token| test(token)).count();
    // With each digit in a column of its own, these are the candidates of nine cells.
    let mut placed = tokens.iter().enumerate().filter_map(|(index, token)| Some(token.digit()?.index() == index % 9));
    if placed.clone().count() > 9 && placed.all(|is_in_place| is_in_place) {
        return Err(Cause::Sukaku);
    }
    if let Some(cell) = zero_as_a_digit(tokens) {
        return Err(Cause::FromZero(cell));
    }
    let has_marks =
        count(|token| matches!(token, Token::Number(_) | Token::Lettered(10..))) > count(|token| token.is_blank());
    // An odd symbol means empty only if it is used throughout, and a forum points at more than one cell.
    let is_odd = |token: Token| token.is_slip() || has_marks && token != Token::Empty && !token.is_common_blank();
    let is_rare = |token: Token| tokens.iter().filter(|&&other| other == token).count() < 3;
    let is_blank = blank_test(tokens.iter().copied().filter(|&it| it.is_blank() && !(is_odd(it) && is_rare(it))));
    let has_labels = count(|token| matches!(token, Token::Lettered(_))) > 1;
    let contents = read_each(tokens, 9, |token| match token.digit() {
        _ if matches!(token, Token::Lettered(_)) && !(has_labels && has_marks) => None,
        Some(digit) => Some(digit.into()),
        None if is_blank(token) => Some(DigitSet::EMPTY),
        None => token.marks().filter(|_| has_marks),
    })?;
    let digits = Grid::from_fn(NINE, |cell| contents[NINE.index(cell)].single());
    // A few bold digits only point at something. Enough of them for a puzzle are its givens.
    let has_bold_givens = count(|token| matches!(token, Token::Bold(_))) >= 17;
    let is_given =
        |token| if has_bold_givens { matches!(token, Token::Bold(_)) } else { !matches!(token, Token::Entry(_)) };
    let givens = Grid::from_fn(NINE, |cell| digits[cell].filter(|_| is_given(tokens[NINE.index(cell)])));
    // A field with nothing in it among zeros may have lost its digit. That does no harm if one solution is left.
    let has_zeros = tokens.iter().any(|token| token.is_common_blank());
    if has_zeros && tokens.contains(&Token::Empty) && solve(&givens).unique().is_none() {
        read_each(tokens, 9, |token| (token != Token::Empty).then_some(()))?;
    }
    Ok(Position::with_digits(givens, digits)?.with_notes(contents)?)
}

/// The first 0 of a 9×9 grid that seems to count from 0 to 8: it has no 9, few 0s, and another symbol for empty.
pub fn zero_as_a_digit(tokens: &[Token]) -> Option<Cell> {
    let zeros = || tokens.iter().positions(|&token| token == Token::Symbol('0'));
    let is_other_blank = |&token: &Token| token.is_blank() && token != Token::Symbol('0') && !token.is_slip();
    let counts_from_zero = tokens.len() == 81
        && tokens.iter().all(|token| token.value() < Some(9))
        && tokens.iter().any(|token| token.digit().is_some())
        && zeros().count() <= 9
        && tokens.iter().any(is_other_blank);
    NINE.get_nth(zeros().next().filter(|_| counts_from_zero)?)
}

fn of_other_size(tokens: &[Token], side: usize) -> Result<Puzzle, Cause> {
    let notation = if side == 16 { notation(tokens) } else { Notation::Numbers };
    let value = |token: Token| match (notation, token) {
        (Notation::Numbers, _) => token.value().map(|value| value as usize).filter(|value| (1..=side).contains(value)),
        (Notation::FromZero, _) => token.value().map(|value| value as usize + 1).filter(|&value| value <= side),
        (Notation::Symbols(symbols), Token::Symbol(symbol)) => Some(symbols.find(symbol.to_ascii_uppercase())? + 1),
        _ => None,
    };
    let is_blank = blank_test(tokens.iter().copied().filter(|&token| token.is_blank() && value(token).is_none()));
    let values =
        read_each(tokens, side, |token| value(token).map(|value| value as u8).or(is_blank(token).then_some(0)))?;
    Ok(Puzzle { position: Grid::from_values(side.try_into()?, &values).into(), notation })
}

/// How a 16×16 grid spells its values. No value stands more than 16 times, so a symbol that does means empty.
fn notation(tokens: &[Token]) -> Notation {
    let count = |symbol: char| {
        tokens
            .iter()
            .filter(|token| matches!(token, Token::Symbol(found) if found.eq_ignore_ascii_case(&symbol)))
            .count()
    };
    let has_value_in = |symbols: &str| symbols.chars().any(|symbol| (1..=16).contains(&count(symbol)));
    if tokens.iter().any(|token| matches!(token, Token::Number(_))) {
        let has_other_blank = tokens.iter().filter(|token| token.is_blank()).count() > count('0');
        let starts_at_zero =
            has_value_in("0") && !tokens.contains(&Token::Number(16)) && (has_other_blank || count('0') == 16);
        if starts_at_zero { Notation::FromZero } else { Notation::Numbers }
    } else if !has_value_in("123456789") && has_value_in(Notation::LETTERS) {
        Notation::Symbols(Notation::LETTERS)
    } else if has_value_in("G") || count('0') > 16 {
        if has_value_in("ABCDEFG") { Notation::Symbols(Notation::ONE_TO_G) } else { Notation::Numbers }
    } else if has_value_in("0ABCDEF") {
        Notation::Symbols(Notation::HEX)
    } else {
        Notation::Numbers
    }
}

/// The commonest of the candidates means empty, so that a slip of the finger does not pass for a blank.
fn blank_test(candidates: impl Iterator<Item = Token>) -> impl Fn(Token) -> bool {
    let blank = commonest(candidates);
    move |token| {
        blank.is_some_and(|blank| {
            token == blank || (token.is_common_blank() || token == Token::Empty) && blank.is_common_blank()
        })
    }
}

fn read_each<T>(tokens: &[Token], side: usize, read: impl Fn(Token) -> Option<T>) -> Result<Vec<T>, Cause> {
    let fault = |index: usize| Cause::Cell {
        row: index / side + 1,
        column: index % side + 1,
        found: tokens[index].to_string(),
        side,
    };
    tokens.iter().enumerate().map(|(index, &token)| read(token).ok_or_else(|| fault(index))).collect()
}
