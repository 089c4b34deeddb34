//! The characters and the words that stand around the cells of a puzzle.

use std::borrow::Cow;

use itertools::Itertools;

pub const DELIMITERS: [char; 3] = [',', ';', '\t'];

/// The symbols for empty that may be mixed in one grid. Any other must be the only one.
pub const COMMON_BLANKS: [char; 4] = ['.', '0', '_', '*'];

/// Folds the many ways to draw a bar, a stroke or a space into one each.
pub fn plain(symbol: char) -> char {
    match symbol {
        '!' | '¦' | '│' | '┃' | '║' | '┆' | '┊' | '╎' | '｜' => '|',
        '\u{2500}'..='\u{257f}' => '─',
        '\t' => '\t',
        _ if symbol.is_whitespace() || symbol.is_control() => ' ',
        _ => plain_digit(symbol),
    }
}

/// The digits of any script as 0 to 9, and its comma and its dot as ours.
pub fn plain_digit(symbol: char) -> char {
    /// The zeros of the scripts that have their digits in a row.
    const ZEROS: [u32; 38] = [
        0x660, 0x6f0, 0x7c0, 0x966, 0x9e6, 0xa66, 0xae6, 0xb66, 0xbe6, 0xc66, 0xce6, 0xd66, 0xde6, 0xe50, 0xed0, 0xf20,
        0x1040, 0x1090, 0x17e0, 0x1810, 0x1946, 0x19d0, 0x1a80, 0x1a90, 0x1b50, 0x1bb0, 0x1c40, 0x1c50, 0xa620, 0xa8d0,
        0xa900, 0xa9d0, 0xa9f0, 0xaa50, 0xabf0, 0xff10, 0x104a0, 0x1e950,
    ];
    let code = u32::from(symbol);
    let value = match symbol {
        ..'\u{600}' => None,
        '،' | '，' | '、' => return ',',
        '．' => return '.',
        '①'..='⑨' => Some(code - u32::from('①') + 1),
        '𝟎'..='𝟿' => Some((code - u32::from('𝟎')) % 10),
        _ if let Some(value) = "〇一二三四五六七八九".chars().position(|it| it == symbol) => {
            Some(value as u32)
        }
        _ => ZEROS.iter().find_map(|&zero| code.checked_sub(zero).filter(|&value| value < 10)),
    };
    value.and_then(|value| char::from_digit(value, 10)).unwrap_or(symbol)
}

/// A line with [`plain_digit`] applied to each character, and without the signs that turn a digit into an emoji.
pub fn with_plain_digits(line: &str) -> Cow<'_, str> {
    let symbols = line.chars().filter(|symbol| !matches!(symbol, '\u{fe0f}' | '\u{20e3}'));
    if line.is_ascii() { line.into() } else { symbols.map(plain_digit).collect() }
}

pub fn is_digit(symbol: char) -> bool {
    matches!(symbol, '1'..='9')
}

/// Brackets, quotes and padding.
pub fn is_wrapping(symbol: char) -> bool {
    matches!(symbol, ' ' | '[' | ']' | '{' | '}' | '(' | ')' | '"' | '\'' | '`' | '“' | '”' | '‘' | '’')
}

pub fn is_separator(symbol: char) -> bool {
    is_wrapping(symbol)
        || symbol.is_whitespace()
        || matches!(symbol, ',' | ';' | '|' | ':' | '/' | '\\' | '<' | '>' | '&')
}

/// Whether a line is a horizontal part of a frame. A line of a single symbol may be an empty row instead.
pub fn is_rule(line: &str) -> bool {
    let symbols = line.chars().map(plain).filter(|&symbol| !is_separator(symbol));
    let has = |wanted: &[char]| symbols.clone().any(|symbol| wanted.contains(&symbol));
    !line.contains(char::is_alphanumeric)
        && has(&['-', '=', '~', '─'])
        && (has(&['─', '+']) || !symbols.clone().all_equal())
}

/// The commonest of some items. In a tie, it is the one that came first.
pub fn commonest<T: Copy + PartialEq>(items: impl IntoIterator<Item = T>) -> Option<T> {
    /// No grid has this many kinds of symbol. The limit keeps the count linear on any text.
    const MAX_KINDS: usize = 32;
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

/// What a word is made of, if it is taken as one cell for each character.
pub struct Census {
    pub length: usize,
    /// How many are 1 to 9.
    pub digits: usize,
    /// The commonest other character, and how many there are of it.
    pub blank: Option<char>,
    pub blanks: usize,
    /// How many are neither that nor a digit.
    pub strangers: usize,
}

impl Census {
    pub fn of(word: &str) -> Self {
        let blank = commonest(word.chars().filter(|&symbol| !is_digit(symbol)));
        let mut census = Self { length: 0, digits: 0, blank, blanks: 0, strangers: 0 };
        for symbol in word.chars() {
            census.length += 1;
            match symbol {
                '1'..='9' => census.digits += 1,
                _ if Some(symbol) == blank => census.blanks += 1,
                '0' => {}
                _ => census.strangers += 1,
            }
        }
        census
    }
}

/// Whether a word could be part of a 16×16 grid that is spelled with letters, all of one case.
pub fn is_lettered(word: &str) -> bool {
    let letters = word.chars().filter(|&symbol| symbol.is_alphabetic() && !matches!(symbol, 'x' | 'X'));
    let are_in = |range: std::ops::RangeInclusive<char>| letters.clone().all(|letter| range.contains(&letter));
    (are_in('A'..='P') || are_in('a'..='p')) && word.chars().filter(|symbol| !symbol.is_alphanumeric()).all_equal()
}
