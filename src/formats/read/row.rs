//! One line of text into a row of cells, however they are spaced, separated or framed.

use itertools::Itertools;

use super::cells::SIDES;
use super::token::{Token, blank_and_strangers, commonest, is_lettered};
use crate::formats::Format;

/// Longer than any line that holds separate cells.
const MAX_ROW_BYTES: usize = 4096;
pub const DELIMITERS: [char; 3] = [',', ';', '\t'];

#[derive(Clone, Debug)]
pub struct Row {
    pub tokens: Vec<Token>,
    /// It may as well be a date, a ruler or a rule, so it is a row only if a grid needs it.
    pub doubtful: bool,
    pub format: Format,
}

impl Row {
    pub fn parse(line: &str) -> Option<Self> {
        if line.len() > MAX_ROW_BYTES {
            return None;
        }
        let format = if line.contains('│') { Format::Pretty } else { Format::Grid };
        let line: String = line.chars().map(plain_symbol).collect();
        if is_rule(&line) {
            return None;
        }
        let whole = Self::of_cells(&line, format);
        if whole.as_ref().is_some_and(Self::fits_a_size) {
            return whole;
        }
        let parts = [without_remark(&line), without_label(&line), without_remark(without_label(&line))];
        let shorter = parts.into_iter().filter(|part| part.len() < line.len());
        let trimmed =
            shorter.filter_map(|part| Self::of_cells(part, format)).find(|row| row.fits_a_size() && row.width() >= 9);
        trimmed.map(|row| Self { doubtful: true, ..row }).or(whole)
    }

    fn of_cells(text: &str, format: Format) -> Option<Self> {
        let row = |tokens| Self { tokens, doubtful: false, format };
        let row = (fields(text).map(|tokens| Self {
            format: if text.contains(['[', '{', '(']) { format } else { Format::Csv },
            ..row(tokens)
        }))
        .or_else(|| between_bars(text).or_else(|| spaces_as_blanks(text)).map(row))
        .or_else(|| {
            let words: Vec<_> = text.split(is_separator).filter(|word| !word.is_empty()).collect();
            let is_ragged = !words.iter().map(|word| word.chars().count()).all_equal();
            separate(&words)
                .map(row)
                .or_else(|| joined(&words).map(|tokens| Self { doubtful: is_ragged, ..row(tokens) }))
        })?;
        let junk = row.tokens.iter().filter(|&&token| token == Token::Junk).count();
        let doubtful = row.doubtful || row.is_ruler() || row.width() < 16 && !row.blanks().all_equal();
        (row.width() >= 3 && junk * 4 < row.width()).then_some(Self { doubtful, ..row })
    }

    pub fn width(&self) -> usize {
        self.tokens.len()
    }

    pub fn blanks(&self) -> impl Iterator<Item = Token> {
        self.tokens.iter().copied().filter(|token| token.is_blank())
    }

    /// The one symbol that fills the whole row, if that is no digit.
    pub fn filler(&self) -> Option<Token> {
        self.tokens.iter().copied().all_equal_value().ok().filter(|token| token.is_blank())
    }

    /// Whether it counts up like the labels of columns.
    pub fn is_ruler(&self) -> bool {
        counts_up(self.tokens.iter().copied().filter(|&token| token != Token::Empty)) && self.blanks().count() <= 1
            || self.tokens.iter().all(|token| matches!(token, Token::Symbol('a'..='z' | 'A'..='Z')))
                && counts_up(self.tokens.iter().copied())
    }

    fn fits_a_size(&self) -> bool {
        SIDES.iter().any(|&side| self.width() == side || self.width() == side * side)
            && !self.tokens.contains(&Token::Junk)
    }
}

/// Whether labels run 0 1 2, 1 2 3 or A B C. Lettered rows often leave out I.
pub fn counts_up(labels: impl Iterator<Item = Token>) -> bool {
    let rank = |label: Token| match label {
        Token::Symbol(letter) if letter.is_ascii_alphabetic() => Some(letter.to_ascii_uppercase() as u32 - 64),
        _ => label.value(),
    };
    let Some(ranks) = labels.map(rank).collect::<Option<Vec<_>>>() else { return false };
    ranks.len() > 3 && ranks[0] <= 1 && ranks.iter().tuple_windows().all(|(&a, &b)| b == a + 1 || (a, b) == (8, 10))
}

/// Whether a line is a horizontal part of a frame. One of a single symbol may be an empty row instead.
pub fn is_rule(line: &str) -> bool {
    let symbols = || line.chars().map(plain_symbol).filter(|symbol| !symbol.is_whitespace());
    let is_stroke = |symbol| matches!(symbol, '-' | '=' | '~' | '─');
    !symbols().any(char::is_alphanumeric)
        && symbols().any(is_stroke)
        && (symbols().any(|symbol| symbol == '─' || symbol == '+')
            || !symbols().filter(|&symbol| !is_separator(symbol)).all_equal())
}

/// Folds the many ways to draw a bar, a stroke or a digit into one each.
fn plain_symbol(symbol: char) -> char {
    match symbol {
        '!' | '¦' | '│' | '┃' | '║' | '┆' | '┊' | '╎' | '｜' => '|',
        '\u{2500}'..='\u{257f}' => '─',
        '０'..='９' => char::from(b'0' + (symbol as u32 - '０' as u32) as u8),
        '\t' => '\t',
        _ if symbol.is_whitespace() || symbol.is_control() => ' ',
        _ => symbol,
    }
}

fn is_wrapping(symbol: char) -> bool {
    matches!(symbol, ' ' | '[' | ']' | '{' | '}' | '(' | ')' | '"' | '\'' | '`' | '“' | '”' | '‘' | '’')
}

pub fn is_separator(symbol: char) -> bool {
    is_wrapping(symbol)
        || symbol.is_whitespace()
        || matches!(symbol, ',' | ';' | '|' | ':' | '/' | '\\' | '<' | '>' | '&')
}

/// The text before a comment, a word or a stray byte.
fn without_remark(text: &str) -> &str {
    let starts_remark = |(index, symbol): &(usize, char)| {
        let rest = &text[*index..];
        let is_word = rest.chars().take(3).filter(|symbol| symbol.is_alphabetic()).count() == 3;
        *index > 0
            && (is_word
                || !symbol.is_ascii()
                || [" #", "//", "<-", " %", " -- "].iter().any(|mark| rest.starts_with(mark)))
    };
    text.char_indices().find(starts_remark).map_or(text, |(index, _)| text[..index].trim_end())
}

/// The text after `Row 1:`, `board =`, `np.array(` or a stray byte.
fn without_label(text: &str) -> &str {
    let rest = text.split_once([':', '=']).map_or(text, |(_, rest)| rest);
    let rest = rest.find(['[', '{']).map_or(rest, |start| &rest[start..]);
    rest.trim_start_matches(|symbol: char| !symbol.is_ascii() || symbol.is_ascii_alphabetic() && rest.len() > 80)
}

/// Cells between commas, semicolons or tabs, where a field may be empty.
fn fields(text: &str) -> Option<Vec<Token>> {
    let delimiter = commonest(text.chars().filter(|symbol| DELIMITERS.contains(symbol)))?;
    let is_padding = |symbol| is_wrapping(symbol) || DELIMITERS.contains(&symbol);
    let fields: Vec<_> =
        text.split(delimiter).map(|field| field.trim_matches(is_padding)).filter(|&field| field != "|").collect();
    let is_lone_word = fields.iter().filter(|field| !field.is_empty()).exactly_one().is_ok_and(|word| word.len() >= 9);
    if fields.len() < 4
        || is_lone_word && !matches!(Token::parse(&fields.concat()), Token::Number(_))
        || fields.iter().any(|field| field.contains([' ', '|']))
    {
        return None;
    }
    let tokens = without_padding(fields.iter().map(|field| Token::parse(field)).collect());
    (!is_grouped(&fields)).then_some(tokens)
}

/// Spreadsheets pad rows with empty fields, and programs end them with a delimiter.
fn without_padding(mut tokens: Vec<Token>) -> Vec<Token> {
    let filled = tokens.iter().positions(|&token| token != Token::Empty).minmax().into_option();
    if let Some((first, last)) = filled {
        let inner = &tokens[first..=last];
        let spells_blanks = inner.iter().any(|&token| token.is_blank() && token != Token::Empty);
        let is_full = matches!(inner.len(), 9 | 16 | 81) && !inner.contains(&Token::Empty);
        if spells_blanks || is_full && !matches!(tokens.len(), 16 | 81) {
            return inner.to_vec();
        }
    }
    if tokens.last() == Some(&Token::Empty) && matches!(tokens.len() - 1, 4 | 6 | 9 | 16 | 81) {
        tokens.pop();
    }
    tokens
}

/// Cells or boxes between bars, where an empty cell is a space.
fn between_bars(text: &str) -> Option<Vec<Token>> {
    if !text.contains('|') {
        return None;
    }
    let pieces: Vec<_> = text.split('|').collect();
    let is_framed = text.trim().starts_with('|') && text.trim().ends_with('|') && pieces.len() > 4 && pieces.len() != 9;
    let mut pieces = if is_framed { pieces[1..pieces.len() - 1].to_vec() } else { pieces };
    if pieces.iter().any(|piece| piece.contains(' ')) {
        pieces.retain(|piece| !piece.is_empty());
    }
    let tokens: Vec<_> = pieces.iter().map(|piece| Token::parse(piece.trim())).collect();
    match pieces[..] {
        [left, middle, right] => boxes_of_spaces([left, middle, right]),
        _ => (tokens.len() >= 4 && !tokens.contains(&Token::Junk) && !is_grouped(&pieces))
            .then(|| without_padding(tokens)),
    }
}

/// The middle box shows how wide a box is, since the outer two may have lost their padding.
fn boxes_of_spaces([left, middle, right]: [&str; 3]) -> Option<Vec<Token>> {
    let width = middle.len();
    let text = [left, middle, right].concat();
    let digits = text.bytes().filter(|byte| matches!(byte, b'1'..=b'9')).count();
    if !matches!(width, 3 | 5..=7 | 9) || digits >= 9 || digits + text.matches(' ').count() != text.len() {
        return None;
    }
    let left = format!("{left:>width$}");
    let (margin, left) = left.split_at(left.len() - width);
    let mut tokens = vec![Token::Empty; 9];
    for (place, symbol) in [left, middle, right].concat().char_indices().filter(|&(_, symbol)| symbol != ' ') {
        let cell = tokens.get_mut(place * 3 / width).filter(|cell| **cell == Token::Empty)?;
        *cell = Token::Symbol(symbol);
    }
    margin.trim().is_empty().then_some(tokens)
}

/// Exactly nine characters, or 81, of which the spaces are the empty cells.
fn spaces_as_blanks(text: &str) -> Option<Vec<Token>> {
    let fits = text.len() == 9 || text.len() == 81 && ![9, 16].contains(&text.split_whitespace().count());
    let is_small_row = text.len() == 9
        && text.split_whitespace().map(str::len).eq([1; 4])
        && !text.trim().contains("  ")
        && !text.contains(['5', '6', '7', '8', '9']);
    let token = |symbol| if symbol == ' ' { Token::Empty } else { Token::Symbol(symbol) };
    (fits && !is_small_row && text.contains(' ') && text.bytes().all(|byte| matches!(byte, b' ' | b'1'..=b'9')))
        .then(|| text.chars().map(token).collect())
}

/// Whether words are boxes or whole rows of cells, rather than one cell each.
fn is_grouped(words: &[&str]) -> bool {
    let length = words.iter().map(|word| word.trim().len()).all_equal_value();
    let is_cell = |word: &&str| Token::parse(word.trim()) != Token::Junk;
    match (length, words.len()) {
        (Ok(9), 9) => !words.iter().all_equal() || !words.iter().all(is_cell),
        (Ok(3), 27) | (Ok(4), 4) => true,
        (Ok(3..), _) => !words.iter().all(is_cell),
        _ => false,
    }
}

/// One word for each cell.
fn separate(words: &[&str]) -> Option<Vec<Token>> {
    let mut tokens: Vec<_> = words.iter().map(|word| Token::parse(word)).collect();
    // Some frames have a + or a * where others have a bar.
    for bar in ['+', '*', '#'].map(Token::Symbol) {
        let bars: Vec<_> = tokens.iter().positions(|&token| token == bar).collect();
        if matches!((tokens.len(), &bars[..]), (11, [3, 7]) | (13, [0, 4, 8, 12])) {
            tokens.retain(|&token| token != bar);
        }
    }
    let are_single = words.iter().all(|word| word.chars().count() == 1);
    let junk = tokens.iter().filter(|&&token| token == Token::Junk).count();
    (are_single || words.len() >= 7 && junk <= 1 && !is_grouped(words)).then_some(tokens)
}

/// One character for each cell.
fn joined(words: &[&str]) -> Option<Vec<Token>> {
    let mut text = words.concat();
    if text.len() == 11 && text.match_indices('+').map(|(index, _)| index).eq([3, 7]) {
        text.retain(|symbol| symbol != '+');
    }
    let length = text.chars().count();
    let is_cells = blank_and_strangers(&text).1 * 4 < length || matches!(length, 15..=17 | 256) && is_lettered(&text);
    is_cells.then(|| text.chars().map(Token::Symbol).collect())
}
