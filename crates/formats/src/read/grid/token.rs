//! What stands in one cell, before the size and the spelling of its grid are known.

use std::fmt;

use itertools::Itertools;

use super::symbols::{COMMON_BLANKS, plain_digit};
use board::{Digit, DigitSet, NINE};

/// How programs print an empty cell.
const BLANK_WORDS: [&str; 7] = ["-1", "undefined", "null", "none", "nil", "nan", "na"];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Token {
    /// An empty field.
    Empty,
    /// One character: a value, or a symbol for empty.
    Symbol(char),
    /// Several digits: pencil marks, or a value of a 16×16 grid.
    Number(u32),
    /// Digits with a letter: a label like `r1`, pencil marks that a forum points at, or a slip of the finger.
    Lettered(u32),
    /// A digit that is marked as the player's.
    Entry(Digit),
    /// A digit that Markdown sets in bold.
    Bold(Digit),
    /// A word that fits no cell.
    Junk,
}

impl Token {
    pub fn parse(word: &str) -> Self {
        match word.as_bytes() {
            [] => Self::Empty,
            _ if let Ok(symbol) = word.parse() => Self::Symbol(plain_digit(symbol)),
            &[b'*', b'*', digit @ b'1'..=b'9', b'*', b'*'] | &[b'_', b'_', digit @ b'1'..=b'9', b'_', b'_'] => {
                Self::Bold(Digit::from_index(usize::from(digit - b'1')))
            }
            &[symbol, again] if symbol == again && symbol.is_ascii_punctuation() => Self::Symbol(symbol.into()),
            &[b'u' | b'+', digit @ b'1'..=b'9'] => Self::Entry(Digit::from_index(usize::from(digit - b'1'))),
            _ if BLANK_WORDS.iter().any(|blank| word.eq_ignore_ascii_case(blank)) => Self::Symbol('.'),
            _ if let Some(number) = number(word) => Self::from_number(number),
            _ if word.contains(char::is_alphabetic) => marked_number(word).map_or(Self::Junk, Self::Lettered),
            _ => marked_number(word).map_or(Self::Junk, Self::from_number),
        }
    }

    /// A field of a table, where a `u` marks no entry.
    pub fn of_field(field: &str) -> Self {
        if field.len() == 2 && field.starts_with('u') { Self::Junk } else { Self::parse(field) }
    }

    pub fn from_number(number: u32) -> Self {
        char::from_digit(number, 10).map_or(Self::Number(number), Self::Symbol)
    }

    pub fn digit(self) -> Option<Digit> {
        match self {
            Self::Symbol(symbol) => NINE.digit_of(symbol),
            Self::Entry(digit) | Self::Bold(digit) => Some(digit),
            Self::Lettered(number) => NINE.digit(number.try_into().ok()?),
            _ => None,
        }
    }

    /// The value of a digit or of a number, 0 included.
    pub fn value(self) -> Option<u32> {
        match self {
            Self::Symbol(symbol) => symbol.to_digit(10),
            Self::Number(number) | Self::Lettered(number) => Some(number),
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

    /// Whether it is a letter that hardly ever means empty.
    pub fn is_slip(self) -> bool {
        self.is_letter() && !matches!(self, Self::Symbol('x' | 'X'))
    }

    pub fn is_letter(self) -> bool {
        matches!(self, Self::Symbol(symbol) if symbol.is_ascii_alphabetic())
    }
}

/// A value as tables write it: `12`, `05` or `5.0`, or like NumPy `5.` or `5.000e+00`.
fn number(word: &str) -> Option<u32> {
    let has_fraction = word.contains(".0") || word.len() == 2 && word.ends_with('.');
    let is_real = word.starts_with(|first: char| first.is_ascii_digit())
        && (has_fraction || word.contains(['e', 'E']) && word.contains('+'));
    let real = word.parse().ok().filter(|real: &f64| is_real && real.fract() == 0.0 && *real < 100.0);
    word.parse().ok().filter(|_| word.len() <= 2).or(real.map(|real| real as u32))
}

/// Pencil marks, perhaps with the signs by which forums point at them: `127`, `*127`, `a35`, `12-8`.
fn marked_number(word: &str) -> Option<u32> {
    let (digits, signs): (String, String) = word.chars().partition(char::is_ascii_digit);
    let are_signs =
        signs.len() <= 2 && signs.matches(char::is_alphabetic).count() <= 1 && !signs.contains(['.', '_', ' ']);
    digits.parse().ok().filter(|_| are_signs && digits.len() <= 9 && !digits.contains('0'))
}

/// Whether labels run 0 1 2, 1 2 3 or A B C. Lettered rows often leave out I.
pub fn counts_up(labels: impl Iterator<Item = Token>) -> bool {
    let rank = |label: Token| match label {
        Token::Symbol(letter) if label.is_letter() => Some(letter.to_ascii_uppercase() as u32 - 'A' as u32 + 1),
        _ => label.value(),
    };
    let Some(ranks) = labels.map(rank).collect::<Option<Vec<_>>>() else { return false };
    ranks.len() > 3
        && ranks[0] <= 1
        && ranks.iter().tuple_windows().all(|(&a, &b)| b.checked_sub(a) == Some(1) || (a, b) == (8, 10))
}

impl fmt::Display for Token {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Empty => f.write_str("nothing"),
            Self::Symbol(symbol) => write!(f, "{symbol:?}"),
            Self::Number(number) => number.fmt(f),
            Self::Lettered(number) => write!(f, "{number} with a letter"),
            Self::Entry(digit) | Self::Bold(digit) => digit.fmt(f),
            Self::Junk => f.write_str("something else"),
        }
    }
}
