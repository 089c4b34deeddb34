//! Lines that start with `#` or `//`.

use crate::read::found::Voice;
use crate::read::grid::line;
use crate::read::grid::symbols::{is_digit, is_separator};
use crate::read::leftover::{Form, Leftover};

/// The text of a line that is a comment. Not every `#` starts one: it may also be an empty cell, start a
/// spreadsheet's error, or stand before the number of a puzzle.
pub fn text_of(line: &str) -> Option<&str> {
    let Some(text) = line.strip_prefix('#') else { return line.strip_prefix("//") };
    let cells = line.chars().filter(|&symbol| !is_separator(symbol));
    let has_cells = cells.clone().all(|symbol| symbol == '#' || is_digit(symbol)) && matches!(cells.count(), 9 | 81);
    let is_spaced_evenly = !text.starts_with(' ') || text.split(is_separator).all(|word| word.len() <= 1);
    let is_puzzle = text.starts_with(|symbol| symbol == '#' || is_digit(symbol)) && holds_puzzle(line);
    let is_sheet_error = ["DIV/0!", "N/A", "NAME?", "REF!", "VALUE!"].iter().any(|error| text.starts_with(error));
    (!(has_cells && is_spaced_evenly || is_puzzle || is_sheet_error)).then(|| text.trim_start_matches('#'))
}

/// What a comment says about the puzzles near it. A puzzle that is commented out says nothing about them.
pub fn meaning(line: &str, text: &str) -> Option<(Leftover, Voice)> {
    // SadMan's headers are one letter each. D is the description, C is a comment, and the others are facts.
    Some(match line.as_bytes() {
        [b'#', b'D', ..] if !text[1..].starts_with(char::is_lowercase) => (Leftover::text(&text[1..]), Voice::Title),
        [b'#', letter @ b'A'..=b'Z', next, ..] if !next.is_ascii_lowercase() => match b"ABHLNSU".contains(letter) {
            true => (Leftover::new("source", &text[1..], Form::Text), Voice::Data),
            false => (Leftover::text(text), Voice::Data),
        },
        _ if holds_puzzle(text) => return None,
        _ => (Leftover::text(text), Voice::Comment),
    })
}

fn holds_puzzle(text: &str) -> bool {
    line::in_words(text, false).iter().any(Result::is_ok)
}
