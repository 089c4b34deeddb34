//! What a player has done, as HoDoKu and Simple Sudoku write it after the puzzle.

use board::Rules;
use itertools::Itertools;

use crate::Format;
use crate::read::error::{Cause, damaged};
use crate::read::found::Kind;
use crate::read::grid::{cells, line};
use crate::read::record::Record;
use board::{Cell, Digit, NINE};

#[derive(Clone, Copy)]
enum LoggedMove {
    Enter(Cell, Option<Digit>),
    Eliminate(Cell, Digit),
}

impl LoggedMove {
    /// Simple Sudoku's `I024` enters 4 in the cell with the index 2, and `E05002` eliminates 2 from the cell with the index 5.
    fn of_simple_sudoku(word: &str) -> Option<Self> {
        let (cell, digit) = word.get(1..)?.split_at_checked(2)?;
        let (cell, value) = (NINE.get_nth(cell.parse().ok()?)?, digit.parse().ok().filter(|&value| value <= 9)?);
        match (word.as_bytes()[0], digit.len()) {
            (b'I' | b'i', 1) => Some(Self::Enter(cell, NINE.digit(value))),
            (b'E' | b'e', 3) => Some(Self::Eliminate(cell, NINE.digit(value)?)),
            _ => None,
        }
    }

    /// HoDoKu's `436` eliminates 4 from r3c6.
    fn of_hodoku(word: &str) -> Option<Self> {
        let [digit, row, column] = word.chars().map(|symbol| NINE.digit_of(symbol)).collect_array()?;
        Some(Self::Eliminate(NINE.cell(row?.index(), column?.index())?, digit?))
    }

    fn apply(self, record: &mut Record) -> Result<(), Cause> {
        let Some(position) = record.position_mut() else { return Err(Cause::StrayState) };
        match self {
            Self::Enter(cell, digit) if position.givens()[cell].is_some_and(|given| Some(given) != digit) => {
                return Err(damaged("move", format!("{cell} holds a given")));
            }
            Self::Enter(cell, digit) => {
                let was_complete = position.has_complete_notes();
                position.enter(cell, digit);
                match digit {
                    Some(digit) => Rules::classic()
                        .peers(cell)
                        .iter()
                        .for_each(|it| position.set_notes(it, position.notes(it) - digit)),
                    None if was_complete => position.set_notes(cell, position.candidates(cell)),
                    None => {}
                }
            }
            Self::Eliminate(cell, digit) => {
                if NINE.cells().iter().all(|cell| position.notes(cell).is_empty()) {
                    NINE.cells().iter().for_each(|cell| position.set_notes(cell, position.candidates(cell)));
                }
                position.set_notes(cell, position.notes(cell) - digit);
                if !position.has_complete_notes() {
                    record.remark("a cell has no candidate left, so hints will not use the eliminations".into());
                }
            }
        }
        Ok(())
    }
}

/// Whether each word is a letter and a few figures, give or take a slip.
pub fn is_like_simple_sudoku(line: &str) -> bool {
    let is_like_a_move = |word: &str| {
        let letters = word.bytes().filter(u8::is_ascii_alphabetic).count();
        let is_mostly_figures = letters <= 1 + usize::from(word.starts_with(['I', 'E']));
        let is_code = word.starts_with(char::is_alphabetic) && word.bytes().all(|byte| byte.is_ascii_alphanumeric());
        (4..=7).contains(&word.len()) && is_code && is_mostly_figures && word.parse::<Cell>().is_err()
    };
    !line.is_empty() && line.split_whitespace().all(is_like_a_move)
}

pub fn play_simple_sudoku(line: &str, record: &mut Record) -> Result<(), Cause> {
    for word in line.split_whitespace() {
        match LoggedMove::of_simple_sudoku(word) {
            Some(played) => played.apply(record)?,
            None if word.starts_with(['I', 'E']) => return Err(damaged("move", "it is not like I024 or E05002")),
            None => record.remark(format!("left out {word} below it, which is no move")),
        }
    }
    Ok(())
}

/// `:CODE:DIGITS:GRID:DELETED:STEP…`, or only `GRID:DELETED`.
pub fn in_hodoku_line(text: &str) -> Option<(Result<Record, Cause>, Kind)> {
    let text = text.split_once(" #").map_or(text, |(before, _)| before).trim();
    let fields = if text.contains(':') { text.splitn(12, ':') } else { text.splitn(2, ' ') };
    let fields = fields.map(|field| field.trim_matches([' ', '\t', '"', '`', ',', ';'])).collect_vec();
    let (at, tokens) = fields.iter().enumerate().find_map(|(at, field)| Some((at, line::with_entries(field)?)))?;
    let words = fields.get(at + 1)?.split([' ', ',', '\t']).filter(|word| !word.is_empty()).collect_vec();
    let position = cells::position(&tokens).ok()?;
    let is_code =
        |field: &str| field.split('-').next().is_some_and(|code| code.len() == 4 && code.parse::<u16>().is_ok());
    let is_library = at >= 3 && is_code(fields[at - 2]);
    let eliminations = words.iter().filter_map(|word| LoggedMove::of_hodoku(word)).collect_vec();
    let has_effect = |it: &&LoggedMove| matches!(it, LoggedMove::Eliminate(cell, digit) if position.candidates(*cell).contains(*digit));
    let (effects, has_entries) = (eliminations.iter().filter(has_effect).count(), !position.entries().is_empty());
    let mut record = Record::standard(position, Format::Line);
    let is_like_a_ban = |word: &&str| word.len() == 3 && word.bytes().filter(u8::is_ascii_digit).count() >= 2;
    let is_mistyped = words.first().is_some_and(|word| is_like_a_ban(word) && word.parse::<u16>().is_err());
    match effects + usize::from(has_entries && words.first().is_some_and(is_like_a_ban) || is_mistyped) {
        _ if is_library => {}
        0 => return None,
        // It may as well be a rating, or a number in a list.
        1 => return Some((Ok(record.remarking(Some(format!("left out {} after it", words.join(" "))))), Kind::Line)),
        _ => {}
    }
    let played = match words.iter().find(|word| LoggedMove::of_hodoku(word).is_none()) {
        Some(word) => Err(damaged("HoDoKu line", format!("{word:?} is no digit, row and column"))),
        None => eliminations.into_iter().try_for_each(|it| it.apply(&mut record)),
    };
    let names_a_step = fields[at + 2..].iter().any(|field| !field.is_empty());
    let record = record.remarking(names_a_step.then_some("the step that the line names as its answer was not made"));
    Some((played.map(|()| record), if is_library { Kind::Puzzle } else { Kind::Line }))
}
