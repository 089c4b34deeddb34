//! What stands in one cell, before the size and the spelling of its grid are known.

use std::fmt;

use itertools::Itertools;

use crate::board::{Digit, DigitSet};

/// The symbols for empty that may be mixed in one grid. Any other must be the only one.
pub const COMMON_BLANKS: [char; 4] = ['.', '0', '_', '*'];

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Token {
    /// An empty field.
    Empty,
    /// One character: a value, or a symbol for empty.
    Symbol(char),
    /// Several digits: pencil marks, or a value of a 16×16 grid.
    Number(u32),
    /// A digit that is marked as the player's.
    Entry(Digit),
    /// A word that fits no cell.
    Junk,
}

impl Token {
    pub fn parse(word: &str) -> Self {
        let mut symbols = word.chars();
        match (symbols.next(), symbols.next()) {
            (None, _) => Self::Empty,
            (Some(symbol), None) => Self::Symbol(symbol),
            (Some(first), _) if !first.is_alphanumeric() && word.len() == 2 && word.ends_with(first) => {
                Self::Symbol(first)
            }
            _ if ["-1", "null", "none", "nil", "nan", "na"].iter().any(|blank| word.eq_ignore_ascii_case(blank)) => {
                Self::Symbol('.')
            }
            _ => match word.strip_prefix(['u', '+']).map(str::parse) {
                Some(Ok(digit)) => Self::Entry(digit),
                _ => Self::number(word).unwrap_or(Self::Junk),
            },
        }
    }

    /// A number as data frames write it (`5.0`, `05`), or as forums mark it (`*127`, `a35`, `12-8`).
    fn number(word: &str) -> Option<Self> {
        let word = word.strip_suffix(".0").unwrap_or(word);
        let digits: String = word.chars().filter(char::is_ascii_digit).collect();
        let marks = word.chars().filter(|symbol| !symbol.is_ascii_digit());
        let is_padded = digits.len() == 2 && word.len() == 2;
        let is_marked = marks.clone().count() <= 2
            && marks.clone().filter(|mark| mark.is_alphabetic()).count() <= 1
            && marks.clone().all(|mark| mark != '.' && mark != '_');
        if digits.len() > 9 || !(is_padded || is_marked && !digits.contains('0') || word == "0") {
            return None;
        }
        digits.parse().ok().map(Self::from_number)
    }

    pub fn from_number(number: u32) -> Self {
        char::from_digit(number, 10).map_or(Self::Number(number), Self::Symbol)
    }

    pub fn digit(self) -> Option<Digit> {
        match self {
            Self::Symbol(symbol) => Digit::from_char(symbol),
            Self::Entry(digit) => Some(digit),
            _ => None,
        }
    }

    /// The value of a digit or of a number, 0 included.
    pub fn value(self) -> Option<u32> {
        match self {
            Self::Symbol(symbol) => symbol.to_digit(10),
            Self::Number(number) => Some(number),
            _ => self.digit().map(|digit| digit.get().into()),
        }
    }

    /// The digits as pencil marks, unless one is 0 or repeated.
    pub fn marks(self) -> Option<DigitSet> {
        let digits = self.value()?.to_string();
        digits.parse().ok().filter(|marks: &DigitSet| marks.len() == digits.len())
    }

    /// Whether it could mean empty in a grid of digits.
    pub fn is_blank(self) -> bool {
        matches!(self, Self::Empty | Self::Symbol(_)) && self.digit().is_none()
    }

    pub fn is_common_blank(self) -> bool {
        matches!(self, Self::Symbol(symbol) if COMMON_BLANKS.contains(&symbol))
    }
}

/// The commonest of some items; of equals, the first.
pub fn commonest<T: Copy + PartialEq>(items: impl IntoIterator<Item = T>) -> Option<T> {
    /// More kinds than any grid has, and few enough to keep this linear on any text.
    const MAX_KINDS: usize = 64;
    let mut counts: Vec<(T, usize)> = Vec::new();
    for item in items {
        match counts.iter().position(|&(kind, _)| kind == item) {
            Some(index) => counts[index].1 += 1,
            None if counts.len() < MAX_KINDS => counts.push((item, 1)),
            None => {}
        }
    }
    counts.iter().rev().max_by_key(|(_, count)| count).map(|&(kind, _)| kind)
}

/// The commonest symbol of a word that is not one of 1 to 9, and how many others there are besides digits.
pub fn blank_and_strangers(word: &str) -> (Option<char>, usize) {
    let blank = commonest(word.chars().filter(|symbol| !matches!(symbol, '1'..='9')));
    (blank, word.chars().filter(|&symbol| !symbol.is_ascii_digit() && Some(symbol) != blank).count())
}

/// Whether a word could be part of a 16×16 grid that is spelled with letters.
pub fn is_lettered(word: &str) -> bool {
    let letters = word.chars().filter(|&symbol| symbol.is_alphabetic() && !matches!(symbol, 'x' | 'X'));
    let is_in = |range: std::ops::RangeInclusive<char>| letters.clone().all(|letter| range.contains(&letter));
    (is_in('A'..='P') || is_in('a'..='p')) && word.chars().filter(|symbol| !symbol.is_alphanumeric()).all_equal()
}

impl fmt::Display for Token {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Empty => f.write_str("nothing"),
            Self::Symbol(symbol) => write!(f, "{symbol:?}"),
            Self::Number(number) => number.fmt(f),
            Self::Entry(digit) => digit.fmt(f),
            Self::Junk => f.write_str("a word"),
        }
    }
}
