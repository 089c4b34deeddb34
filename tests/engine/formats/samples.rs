//! Puzzles, and ways to write and read them, that the tests of the formats and of the commands share.

use board::Position;
use board::Rules;
use formats::{ReadError, Reader, Record};
use itertools::Itertools;

pub const A: &str = "8..........36......7..9.2...5...7.......457.....1...3...1....68..85...1..9....4..";
pub const A_SOLVED: &str = "812753649943682175675491283154237896369845721287169534521974368438526917796318452";
/// `A` with two entries.
pub const A_PLAYED: &str = "812........36......7..9.2...5...7.......457.....1...3...1....68..85...1..9....4..";
/// Its first row is empty.
pub const B: &str = "..............3.85..1.2.......5.7.....4...1...9.......5......73..2.1........4...9";
pub const C: &str = "......9.4....32..6..21............3....95.7...47.86...4..57.....3......9.5......2";

pub fn read(text: impl AsRef<[u8]>) -> Vec<Result<Record, ReadError>> {
    Reader::new(text.as_ref()).collect()
}

/// The givens of a puzzle as a line, or `!` and the line number of an error.
pub fn summary(item: &Result<Record, ReadError>) -> String {
    match item.as_ref().map(|record| &record.puzzle) {
        Ok(puzzle) => puzzle.line_of(puzzle.givens()),
        Err(error) => format!("!{}", error.line.unwrap_or(0)),
    }
}

#[track_caller]
pub fn assert_reads(text: impl AsRef<[u8]>, expected: &[&str]) {
    let items = read(&text);
    let errors = items.iter().filter_map(|item| item.as_ref().err()).join("\n");
    let text = String::from_utf8_lossy(text.as_ref());
    assert_eq!(items.iter().map(summary).collect_vec(), expected, "in\n{text}\n{errors}");
}

#[track_caller]
pub fn only_record(text: impl AsRef<[u8]>) -> Record {
    let [Ok(record)] = &read(&text)[..] else {
        panic!("{}\n{:?}", String::from_utf8_lossy(text.as_ref()), read(&text))
    };
    record.clone()
}

#[track_caller]
pub fn only_position(text: impl AsRef<[u8]>) -> Position {
    only_record(text).puzzle.into()
}

pub fn notes(position: &Position, cell: &str) -> String {
    position.notes(cell.parse().unwrap()).to_string()
}

/// That of the first error.
#[track_caller]
pub fn message(text: impl AsRef<[u8]>) -> String {
    read(text).into_iter().find_map(Result::err).unwrap().to_string()
}

/// `A` with two entries, and notes in two cells.
pub fn in_progress() -> Position {
    let mut position = Position::with_digits(A.parse().unwrap(), A_PLAYED.parse().unwrap()).unwrap();
    position.set_notes("r1c4".parse().unwrap(), "37".parse().unwrap());
    position.set_notes("r9c9".parse().unwrap(), "2".parse().unwrap());
    position
}

/// Fills each `@` of a template with the next cell, and repeats the template until the cells run out.
pub fn lay_out(cells: &str, blank: &str, template: &str) -> String {
    fill(cells.chars().map(|cell| if cell == '.' { blank.into() } else { cell.into() }), template)
}

pub fn fill(cells: impl IntoIterator<Item = String>, template: &str) -> String {
    let (mut cells, mut text) = (cells.into_iter().peekable(), String::new());
    while cells.peek().is_some() {
        text.extend(template.chars().map(|symbol| if symbol == '@' { cells.next().unwrap() } else { symbol.into() }));
    }
    text
}

/// Nine lines of nine characters.
pub fn rows(cells: &str) -> String {
    lay_out(cells, ".", "@@@@@@@@@\n")
}

/// A forum's grid of all the candidates.
pub fn pencil_marks(cells: &str) -> String {
    let grid: board::Grid = cells.parse().unwrap();
    let marks = board::NINE
        .cells()
        .iter()
        .map(|cell| format!("{:7}", grid[cell].map_or(Rules::classic().candidates(&grid, cell), Into::into)));
    let band = format!(".-------.-------.-------.\n{}", "| @ @ @ | @ @ @ | @ @ @ |\n".repeat(3));
    fill(marks, &band) + "'-------'-------'-------'\n"
}
