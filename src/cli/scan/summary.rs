//! `--summary` as a table, with a row for each grid.

use crate::cli::input::pages::Label;
use vision::Reading;

pub const COLUMNS: &[&str] =
    &["file", "page", "grid", "right", "wrong", "unclear", "empty", "out_of", "mistakes", "summary"];

/// The fields of one row. The numbers are left empty where there is no score.
pub fn row(file: &str, label: Label, reading: Option<&Reading>, words: &str) -> [String; COLUMNS.len()] {
    let text = |number: Option<usize>| number.map(|number| number.to_string()).unwrap_or_default();
    let score = reading.and_then(Reading::score);
    [
        file.into(),
        text(label.page),
        text(label.grid),
        text(score.map(|score| score.right.len())),
        text(score.map(|score| score.wrong.len())),
        text(score.map(|score| score.unclear.len())),
        text(score.map(|score| score.empty.len())),
        text(score.map(|score| score.out_of())),
        score.map(|score| score.wrong.to_string()).unwrap_or_default(),
        words.into(),
    ]
}
