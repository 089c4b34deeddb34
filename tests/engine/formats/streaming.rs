//! How the bytes arrive changes nothing, and a quiet source gets its answers.

use std::collections::VecDeque;
use std::io::{self, BufReader, Read};

use super::*;

/// Reads as the batch solver does, and counts the puzzles that came the fast way.
fn read_fast(text: &str, buffer: usize, limit: usize) -> (Vec<(String, usize)>, usize) {
    let mut reader = Reader::new(BufReader::with_capacity(buffer, text.as_bytes()));
    let (mut found, mut fast) = (Vec::new(), 0);
    loop {
        let mut grids = Vec::new();
        if let Some(line) = reader.plain_run(&mut grids, limit) {
            assert!((1..=limit).contains(&grids.len()));
            fast += grids.len();
            found.extend(grids.iter().map(|&packed| board::Grid::from(packed).to_string()).zip(line..));
        } else if let Some(item) = reader.next() {
            found.push((summary(&item), item.map_or(0, |record| record.line)));
        } else {
            return (found, fast);
        }
    }
}

#[test]
fn the_fast_way_gives_the_same_puzzles() {
    let lines = [A, A, A, A, B, B, B, C, A_PLAYED, A_SOLVED, "", "# note", "words", &C[1..], &rows(A_PLAYED)];
    let mut random = fastrand::Rng::with_seed(1);
    for end in ["\n", "\r\n"] {
        let text = (0..600).map(|_| random.choice(lines).unwrap()).join("\n").replace('\n', end);
        let slow =
            read(&text).into_iter().map(|item| (summary(&item), item.map_or(0, |record| record.line))).collect_vec();
        for (buffer, limit) in [1, 83, 1000, 1 << 16].into_iter().cartesian_product([1, 100]) {
            assert_eq!(read_fast(&text, buffer, limit).0, slow);
        }
        assert!(read_fast(&format!("{A}{end}").repeat(500), 1 << 16, 100).1 >= 498);
    }
}

/// Goes quiet after each piece.
struct Halting(VecDeque<Option<String>>);

impl Read for Halting {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        match self.0.pop_front() {
            Some(Some(piece)) => piece.as_bytes().read(buffer),
            Some(None) => Err(io::ErrorKind::WouldBlock.into()),
            None => Ok(0),
        }
    }
}

#[test]
fn a_complete_puzzle_is_handed_out_before_each_pause() {
    let pieces = [
        format!("{A}\r\n"),
        B[..40].into(),
        format!("{}\n", &B[40..]),
        rows(&C[..45]),
        rows(&C[45..]),
        format!("{{\"digits\": \"{A}\"}}\n"),
    ];
    let source = Halting(pieces.into_iter().flat_map(|piece| [Some(piece), None]).collect());
    let found = Reader::new(BufReader::new(source)).map(|item| summary(&item)).collect_vec();
    assert_eq!(found, [A, "!0", "!0", B, "!0", "!0", C, "!0", A, "!0"]);
}

#[test]
fn thousands_of_grids_without_a_word_between_them() {
    for between in ["", "\n"] {
        let found = read([rows(A), rows(B), String::new()].join(between).repeat(2100));
        assert!(found.iter().map(summary).eq([A, B].repeat(2100)));
    }
}

#[test]
fn a_rule_that_comes_after_a_pause_is_still_told() {
    let source = Halting([Some(format!("{A}\n")), None, Some("Anti-knight\n".into())].into());
    let items = Reader::new(BufReader::new(source)).collect_vec();
    assert_eq!(items.iter().map(summary).collect_vec(), [A, "!0", "!1"]);
}
