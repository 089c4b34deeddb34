//! Any bytes as a puzzle file: no panic, never silence, the fast way agrees, and what was read can be
//! written and read again.

#![no_main]

use std::io::BufReader;

use sudoku_pilot::board::{Grid, Position};
use sudoku_pilot::formats::{Cause, Format, Puzzle, Reader, Writer};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let records: Vec<_> = Reader::new(bytes).map(Result::ok).collect();
    assert!(!records.is_empty(), "a text gives a puzzle or an error");
    let puzzles: Vec<_> = records.iter().map(|record| Some(record.as_ref()?.puzzle.clone())).collect();
    if bytes.split(|&byte| byte == b'\n').filter(|line| matches!(line.len(), 81 | 82)).count() > 1 {
        assert_eq!(read_fast(bytes), puzzles);
    }

    let Some(record) = records.iter().flatten().next() else { return };
    let Some(position) = record.puzzle.position().ok().filter(|position| position.rules().is_classic()) else { return };
    let formats = [Format::Grid, Format::Line, Format::Spf, Format::Sdk, Format::Csv, Format::Pretty, Format::Json];
    let format = formats[bytes.len() % formats.len()];
    let mut writer = Writer::new(Vec::new(), format);
    writer.board(position, record.title.as_deref()).unwrap();
    let text = writer.finish().unwrap();
    // Right above its puzzle, a title may be taken for a rule.
    let first_error = Reader::new(&text[..]).find_map(Result::err).map(|error| error.cause);
    if record.title.is_some() && matches!(first_error, Some(Cause::Leftover { .. } | Cause::OtherRule(_))) {
        return;
    }
    let kept = if format.holds_progress() { position.clone() } else { Position::new(*position.givens()) };
    assert_eq!(read_fast(&text), [Some(Puzzle::from(kept))], "{}", String::from_utf8_lossy(&text));
});

fn read_fast(bytes: &[u8]) -> Vec<Option<Puzzle>> {
    let mut reader = Reader::new(BufReader::with_capacity(300, bytes));
    let mut puzzles = Vec::new();
    loop {
        let mut grids = Vec::new();
        if reader.plain_run(&mut grids, 2).is_some() {
            puzzles.extend(grids.into_iter().map(|grid| Some(Grid::from(grid).into())));
        } else if let Some(item) = reader.next() {
            puzzles.push(item.ok().map(|record| record.puzzle));
        } else {
            return puzzles;
        }
    }
}
