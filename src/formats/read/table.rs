//! What the header of a CSV file says about its rows.

use std::ops::Range;

use itertools::Itertools;

use super::row::MAX_ROW_BYTES;
use super::symbols::{DELIMITERS, commonest};
use super::token::Token;
use crate::formats::is_formula;

const PUZZLE_COLUMNS: [&str; 8] = ["puzzle", "quiz", "sudoku", "board", "grid", "question", "problem", "solution"];

pub struct Header {
    delimiter: u8,
    title: Option<usize>,
    /// The columns that hold one cell each.
    cells: Option<Range<usize>>,
}

/// A row of the table.
pub struct Fields {
    pub title: Option<String>,
    /// The row without its title, or only its cells if they have a column each.
    pub rest: String,
}

impl Header {
    /// A header names a puzzle column, or 81 numbered ones.
    pub fn parse(line: &str) -> Option<Self> {
        let line = Some(line).filter(|line| line.len() <= MAX_ROW_BYTES)?;
        let delimiter = commonest(line.chars().filter(|symbol| DELIMITERS.contains(symbol)))? as u8;
        let names = split(&line.to_lowercase(), delimiter);
        let names_a_puzzle = |name: &String| {
            !name.contains([' ', '=', '[', '{', '(']) && PUZZLE_COLUMNS.iter().any(|word| name.contains(word))
        };
        let cells = numbered_columns(&names);
        let are_names =
            names.iter().all(|name| name.len() < 27) && names.iter().filter(|name| !name.is_empty()).count() > 1;
        let title = names.iter().position(|name| name == "title" || name == "name");
        (are_names && (cells.is_some() || names.iter().any(names_a_puzzle))).then_some(Self { delimiter, title, cells })
    }

    /// The fields of a row, if the header has anything to say about them.
    pub fn fields(&self, line: &str) -> Option<Fields> {
        if self.title.is_none() && self.cells.is_none() || line.len() > MAX_ROW_BYTES {
            return None;
        }
        let mut fields = split(line, self.delimiter);
        // A puzzle under the wrong heading is still a puzzle.
        let title = self.title.and_then(|column| fields.get_mut(column)).filter(|title| title.chars().count() != 81);
        let title = title
            .map(std::mem::take)
            .map(|title| title.strip_prefix('\'').filter(|rest| is_formula(rest)).unwrap_or(&title).to_owned());
        let rest = match self.cells.clone().and_then(|columns| fields.get(columns)) {
            Some(cells) => cells.join(","),
            None => format!("\"{}\"", fields.join("\",\"")),
        };
        Some(Fields { title, rest })
    }
}

/// The first run of 81 columns with different numbers in their names, like `r1c1` or `0`.
fn numbered_columns(names: &[String]) -> Option<Range<usize>> {
    let is_numbered = |name: &String| name.contains(|symbol: char| symbol.is_ascii_digit());
    let start = names.iter().position(is_numbered)?;
    let run = names.get(start..start + 81)?;
    let are_pencil_marks =
        run.iter().all(|name| name.len() > 2 && Token::parse(name).marks().is_some() && name.parse::<u32>().is_ok());
    (run.iter().all(is_numbered) && run.iter().all_unique() && !are_pencil_marks).then_some(start..start + 81)
}

fn split(line: &str, delimiter: u8) -> Vec<String> {
    // Setting a parser up takes ten times as long as reading a row, and only quotes need one.
    if !line.contains('"') {
        return line.split(char::from(delimiter)).map(|field| field.trim().to_owned()).collect();
    }
    let mut table = csv::ReaderBuilder::new();
    let mut table = table.has_headers(false).delimiter(delimiter).buffer_capacity(512).from_reader(line.as_bytes());
    let record = table.records().next().and_then(Result::ok).unwrap_or_default();
    record.iter().map(|field| field.trim().to_owned()).collect()
}
