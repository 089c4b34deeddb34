//! What the header of a CSV file says about its rows.

use std::ops::Range;

use itertools::Itertools;

use super::row::DELIMITERS;
use super::token::{Token, commonest};

pub struct Header {
    delimiter: u8,
    title: Option<usize>,
    /// The columns that hold one cell each.
    cells: Option<Range<usize>>,
}

/// A row of the table.
pub struct Fields {
    pub title: Option<String>,
    pub cells: Option<Vec<Token>>,
    /// The fields other than the title, with spaces between them.
    pub rest: String,
}

impl Header {
    /// A header names a puzzle column, or 81 numbered ones.
    pub fn parse(line: &str) -> Option<Self> {
        const PUZZLE_COLUMNS: [&str; 8] =
            ["puzzle", "quiz", "sudoku", "board", "grid", "question", "problem", "solution"];
        if line.len() > 4096 {
            return None;
        }
        let delimiter = commonest(line.chars().filter(|symbol| DELIMITERS.contains(symbol)))? as u8;
        let names = split(&line.to_lowercase(), delimiter);
        let is_short = |name: &String| name.len() < 40;
        let is_numbered = |name: &String| is_short(name) && name.contains(|symbol: char| symbol.is_ascii_digit());
        let cells = names.windows(81).position(|run| run.iter().all(is_numbered) && run.iter().all_unique());
        let cells = cells
            .filter(|&start| names[start..].iter().take_while(|name| is_numbered(name)).count() % 81 == 0)
            .filter(|&start| {
                Token::parse(&names[start + 80]).marks().is_none()
                    || names[start + 80] == "81"
                    || names[start + 80].contains(char::is_alphabetic)
            });
        let names_a_puzzle =
            |name: &String| !name.contains(' ') && PUZZLE_COLUMNS.iter().any(|word| name.contains(word));
        let title = names.iter().position(|name| name == "title" || name == "name");
        (cells.is_some()
            || names.iter().all(is_short)
                && names.iter().filter(|name| !name.is_empty()).count() > 1
                && names.iter().any(names_a_puzzle))
        .then(|| Self { delimiter, title, cells: cells.map(|start| start..start + 81) })
    }

    /// The fields of a row, if the header has anything to say about them.
    pub fn fields(&self, line: &str) -> Option<Fields> {
        if self.title.is_none() && self.cells.is_none() || line.len() > 1 << 16 {
            return None;
        }
        let mut fields = split(line, self.delimiter);
        let cells = self.cells.clone().and_then(|columns| fields.get(columns));
        let cells = cells.map(|cells| cells.iter().map(|cell| Token::parse(cell)).collect());
        // A puzzle under the wrong heading is still a puzzle.
        let title = self.title.and_then(|column| fields.get_mut(column)).filter(|title| title.chars().count() != 81);
        let title = title.map(std::mem::take).map(|title| unguarded(&title).to_owned());
        Some(Fields { title, cells, rest: fields.join(" ") })
    }
}

/// A title without the apostrophe that keeps a spreadsheet from running it as a formula.
fn unguarded(title: &str) -> &str {
    title.strip_prefix('\'').filter(|rest| rest.starts_with(crate::formats::FORMULA_STARTS)).unwrap_or(title)
}

fn split(line: &str, delimiter: u8) -> Vec<String> {
    let mut table = csv::ReaderBuilder::new();
    let mut table = table.has_headers(false).delimiter(delimiter).buffer_capacity(512).from_reader(line.as_bytes());
    let record = table.records().next().and_then(Result::ok).unwrap_or_default();
    record.iter().map(|field| field.trim().to_owned()).collect()
}
