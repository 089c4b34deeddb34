//! Puzzles that are written as one word, anywhere in a line of other text.

use itertools::Itertools;

use super::Cause;
use super::cells;
use super::row::is_separator;
use super::token::{COMMON_BLANKS, Token, blank_and_strangers, is_lettered};
use crate::board::{Digit, DigitSet, ParseError};
use crate::formats::Puzzle;

/// Words up to this long may be the rows of a grid, or ordinary numbers.
const LONGEST_ROW: usize = 27;

/// The puzzles in a line, damaged ones included. A full grid beside a puzzle is its solution, and is left out.
///
/// `in_list` says that the line above held a puzzle, so that even a short stump here is likely one.
pub fn puzzles(line: &str, in_list: bool) -> Vec<Result<Puzzle, Cause>> {
    let words = line.split(|symbol| is_separator(symbol) || symbol == '=').filter(|word| word.len() > 3);
    let mut found = Vec::new();
    for word in words.clone().filter(|word| word.len() > LONGEST_ROW) {
        match boards(word) {
            Some(boards) => found.extend(boards),
            // A solution that is cut short costs no puzzle.
            None if is_damaged(word) && (found.is_empty() || has_blanks(word)) => found.push(Err(length_of(word))),
            None => {}
        }
    }
    if found.iter().all(is_full) {
        let may_be_stump = in_list || !found.is_empty();
        let mut faults = words.filter(|word| word.len() <= LONGEST_ROW).filter_map(|word| match word {
            _ if is_rounded(word) => Some(Cause::Rounded(word.into())),
            _ => (may_be_stump && is_stump(word)).then(|| length_of(word)),
        });
        found.extend(faults.next().map(Err));
    }
    without_solutions(found)
}

pub fn without_solutions(mut found: Vec<Result<Puzzle, Cause>>) -> Vec<Result<Puzzle, Cause>> {
    if found.len() > 1 && !found.iter().all(is_full) {
        found.retain(|puzzle| !is_full(puzzle));
    }
    found
}

fn is_full(puzzle: &Result<Puzzle, Cause>) -> bool {
    puzzle.as_ref().is_ok_and(|puzzle| !puzzle.givens().contains(&0))
}

fn boards(word: &str) -> Option<Vec<Result<Puzzle, Cause>>> {
    let (blank, strangers) = blank_and_strangers(word);
    let length = word.chars().count();
    let has_digits = word.contains(|symbol| matches!(symbol, '1'..='9'));
    let is_cell = |symbol: char| matches!(symbol, '1'..='9') || Some(symbol) == blank;
    if !has_digits && !matches!(blank, Some('.' | '0' | '_')) {
        return None;
    }
    if let Some(tokens) = pencil_marks(word).or_else(|| with_entries(word)) {
        return Some(vec![cells::puzzle(&tokens)]);
    }
    let is_mixed = word.chars().all(|symbol| symbol.is_ascii_digit() || COMMON_BLANKS.contains(&symbol));
    let is_standard = length.is_multiple_of(81) && (is_mixed || strangers <= 8) && (has_digits || length == 81);
    let is_six = length == 36 && strangers == 0 && has_digits && !word.contains(['7', '8', '9']);
    if is_standard {
        return Some(word.chars().map(Token::Symbol).chunks(81).into_iter().map(board).collect());
    }
    if is_six || length == 256 && is_lettered(word) && word.contains(char::is_alphanumeric) {
        return Some(vec![board(word.chars().map(Token::Symbol))]);
    }
    // Something is stuck to it, like the end of a sentence or a comment.
    let runs = word.split(|symbol| !is_cell(symbol)).filter(|run| run.chars().count() == 81);
    let boards: Vec<_> = runs.map(|run| board(run.chars().map(Token::Symbol))).collect();
    (!boards.is_empty()).then_some(boards)
}

fn board(tokens: impl Iterator<Item = Token>) -> Result<Puzzle, Cause> {
    cells::puzzle(&tokens.collect_vec())
}

/// 729 characters, nine for each cell: each candidate in its own place, or a blank there.
fn pencil_marks(word: &str) -> Option<Vec<Token>> {
    let marks = |places: &[u8]| {
        let marked = Digit::all().zip(places).filter(|(_, byte)| !matches!(byte, b'.' | b'0'));
        let marks: Option<DigitSet> =
            marked.map(|(digit, &byte)| (byte == b'0' + digit.get()).then_some(digit)).collect();
        marks.map(|marks| Token::parse(&marks.to_string()))
    };
    (word.len() == 729).then(|| word.as_bytes().chunks(9).map(marks).collect())?
}

/// HoDoKu writes a + before each digit that the player entered.
fn with_entries(word: &str) -> Option<Vec<Token>> {
    if word.len() == 81 || word.len() - word.matches('+').count() != 81 {
        return None;
    }
    let token = |symbols: &mut std::str::Chars| match symbols.next()? {
        '+' => symbols.next().and_then(Digit::from_char).map(Token::Entry),
        symbol => Some(Token::Symbol(symbol)),
    };
    Some(word.chars().batching(token).collect_vec()).filter(|tokens| tokens.len() == 81)
}

/// Nearly all digits and one kind of blank, unlike a hash or a row of leader dots.
fn is_damaged(word: &str) -> bool {
    let length = word.chars().count();
    let digits = word.matches(|symbol| matches!(symbol, '1'..='9')).count();
    let is_sixteen = length > 128 && is_lettered(word) && has_blanks(word);
    let is_leader =
        word.trim_end_matches(|symbol| symbol != '.').trim_start_matches(|symbol| symbol != '.').chars().all_equal()
            && word.contains("....");
    digits > 0 && (blank_and_strangers(word).1 * 16 <= length && !(is_leader && length < 60) || is_sixteen)
}

fn has_blanks(word: &str) -> bool {
    word.matches(COMMON_BLANKS).count() >= 4
}

/// The start of a puzzle, too short to be sure of but for its neighbours. Rows of a grid are left alone.
fn is_stump(word: &str) -> bool {
    let (blank, strangers) = blank_and_strangers(word);
    let Some(blank) = blank.filter(|blank| COMMON_BLANKS.contains(blank)) else { return false };
    let has_run_of_blanks = word.contains(&String::from_iter([blank; 2]));
    let digits = word.trim_matches(blank).trim_end_matches(|symbol: char| symbol.is_ascii_digit() && symbol != blank);
    let is_number = word.len() < 14 && blank == '0' && !(word.starts_with('0') && word.len() > 6);
    strangers == 0
        && has_run_of_blanks
        && !digits.is_empty()
        && !is_number
        && !matches!(word.len(), 4 | 6 | 9 | 16 | 27)
}

/// Like `4.3002E+78`.
fn is_rounded(word: &str) -> bool {
    word.split_once(['E', 'e']).is_some_and(|(mantissa, exponent)| {
        mantissa.parse::<f64>().is_ok() && exponent.parse().is_ok_and(|exponent: u8| (60..=80).contains(&exponent))
    }) && word.contains('+')
}

fn length_of(word: &str) -> Cause {
    ParseError::Length(word.chars().count()).into()
}
