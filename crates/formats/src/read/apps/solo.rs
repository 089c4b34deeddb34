//! The game IDs of Solo, from Simon Tatham's puzzles: `3x3:a3d1_9…`.

use std::iter::repeat_n;

use itertools::Itertools;

use crate::Format;
use crate::read::error::{Cause, damaged};
use crate::read::grid::cells;
use crate::read::grid::token::Token;
use crate::read::record::Record;

pub const FORM: &str = "Solo game ID";

pub fn read(word: &str) -> Option<Result<Record, Cause>> {
    let id = word.split_once("solo.html#").or(word.rsplit_once('=')).map_or(word, |(_, id)| id);
    let id = percent_encoding::percent_decode_str(id).decode_utf8_lossy();
    let (parameters, description) = id.trim_end_matches('.').split_once([':', '#'])?;
    let (flags, cells) = match parameters.as_bytes() {
        [b'1'..=b'9', b'j', ..] => (&parameters[1..], 0),
        &[across @ b'2'..=b'5', b'x', down @ b'2'..=b'5', ..] => {
            (&parameters[3..], usize::from((across - b'0') * (down - b'0')).pow(2))
        }
        _ => return None,
    };
    if description.len() < 4 || !description.bytes().all(|byte| matches!(byte, b'0'..=b'9' | b'a'..=b'z' | b'_')) {
        return None;
    }
    if id[parameters.len()..].starts_with('#') {
        return Some(Err(damaged(FORM, "it is a random seed; Solo's Game > Specific has the puzzle itself")));
    }
    let numbers = numbers(description).filter(|numbers| numbers.len() == cells);
    // A plain line of cells may follow such a label.
    if numbers.is_none() && description.len() == cells {
        return None;
    }
    let read = || {
        refuse_other_rules(flags)?;
        if !matches!(&parameters[..3], "2x2" | "2x3" | "3x3" | "4x4") {
            return Err(Cause::OtherRule(format!("boxes of {}", &parameters[..3])));
        }
        let numbers = numbers.ok_or_else(|| damaged(FORM, format!("its numbers do not cover {cells} cells")))?;
        let token = |number| if number == 0 { Token::Empty } else { Token::from_number(number) };
        Ok(Record::new(cells::puzzle(&numbers.into_iter().map(token).collect_vec())?, Format::Line))
    };
    Some(read())
}

pub fn refuse_other_rules(flags: &str) -> Result<(), Cause> {
    // The letter after a d is the difficulty, which may be an x.
    let flags = flags.rsplit_once('d').filter(|(_, rest)| !rest.is_empty()).map_or(flags, |(before, _)| before);
    // The other letters are for a killer, or for the symmetry of the givens.
    match flags.chars().find(|&flag| !"kadmr248".contains(flag)) {
        Some('x') => Err(Cause::OtherRule("diagonals".into())),
        Some('j') => Err(Cause::OtherRule("jigsaw regions".into())),
        Some(other) => Err(Cause::OtherRule(format!("Solo's flag {other:?}"))),
        None => Ok(()),
    }
}

/// A number fills a cell, `a` to `z` skip 1 to 26, and `_` parts two numbers.
pub fn numbers(runs: &str) -> Option<Vec<u32>> {
    let mut numbers = Vec::new();
    for run in runs.as_bytes().chunk_by(|one, next| one.is_ascii_digit() && next.is_ascii_digit()).take(600) {
        match *run {
            [b'_'] => {}
            [letter @ b'a'..=b'z'] => numbers.extend(repeat_n(0, usize::from(letter - b'a') + 1)),
            _ => numbers.push(str::from_utf8(run).ok()?.parse().ok()?),
        }
    }
    Some(numbers)
}
