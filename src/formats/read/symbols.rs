//! The characters and the words that stand around the cells of a puzzle.

use itertools::Itertools;

pub const DELIMITERS: [char; 3] = [',', ';', '\t'];

/// The symbols for empty that may be mixed in one grid. Any other must be the only one.
pub const COMMON_BLANKS: [char; 4] = ['.', '0', '_', '*'];

/// Folds the many ways to draw a bar, a stroke, a space or a digit into one each.
pub fn plain(symbol: char) -> char {
    match symbol {
        '!' | '¦' | '│' | '┃' | '║' | '┆' | '┊' | '╎' | '｜' => '|',
        '\u{2500}'..='\u{257f}' => '─',
        '０'..='９' => char::from(b'0' + (symbol as u32 - '０' as u32) as u8),
        '\t' => '\t',
        _ if symbol.is_whitespace() || symbol.is_control() => ' ',
        _ => symbol,
    }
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

/// The commonest of some items; of equals, the first.
pub fn commonest<T: Copy + PartialEq>(items: impl IntoIterator<Item = T>) -> Option<T> {
    /// More kinds than any grid has, and few enough to keep this linear on any text.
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
