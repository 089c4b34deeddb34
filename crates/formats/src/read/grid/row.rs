//! One line of text as a row of cells, however they are spaced, separated or framed.

use std::char::REPLACEMENT_CHARACTER as UNKNOWN;

use itertools::Itertools;

use super::cells::{height, side_of};
use super::map::is_map;
use super::split;
use super::symbols::{is_lettered, is_rule, is_separator, plain};
use super::token::{Token, counts_up};
use crate::Format;
use crate::read::leftover::{Form, Leftover};

/// Longer than any line that holds separate cells.
pub const MAX_ROW_BYTES: usize = 4096;

#[derive(Clone, Debug)]
pub struct Row {
    pub tokens: Vec<Token>,
    /// It may as well be a date, a ruler or a rule, so it is a row only if a grid needs it.
    pub doubtful: bool,
    pub format: Format,
}

impl Row {
    pub fn parse(line: &str) -> Option<Self> {
        let is_row_of_a_map = |row: &Self| {
            row.width() == 9
                && row.tokens.iter().all(|token| token.is_letter())
                && row.filler().is_none()
                && !row.is_ruler()
        };
        Self::of_line(line).filter(|row| !is_map(&row.tokens) && !is_row_of_a_map(row))
    }

    fn of_line(line: &str) -> Option<Self> {
        if line.len() > MAX_ROW_BYTES || is_rule(line) {
            return None;
        }
        let format = if line.contains('│') { Format::Pretty } else { Format::Grid };
        let mut line: String = line.chars().map(plain).collect();
        // Cells in brackets of their own, like `[5][3][ ]`, are cells between bars.
        if line.matches("][").count() >= 8 {
            line = line.replace("][", "|").replace(['[', ']'], "|");
        }
        // LaTeX's sudoku package ends each row with a dot after its last bar.
        if line.trim_end().ends_with("|.") && line.matches('|').count() == 10 {
            line.truncate(line.trim_end().len() - 1);
        }
        // Markdown allows HTML for its bold digits too.
        if line.contains("</") {
            line = ["<b>", "</b>", "<strong>", "</strong>"].iter().fold(line, |line, tag| line.replace(tag, "**"));
        }
        let whole = Self::of_cells(&line, format);
        if whole.as_ref().is_some_and(Self::fits_a_size) {
            return whole;
        }
        let unframed = (line.len() > 81).then(|| without_rules(&line)).flatten();
        if let Some(row) = unframed.and_then(|line| Self::of_cells(&line, format)).filter(|row| row.width() == 81) {
            return Some(row);
        }
        // What an old code page had beside the cells was a bar or a space.
        let spaced = line.contains(UNKNOWN).then(|| Self::of_cells(&line.replace(UNKNOWN, " "), format));
        if let Some(row) = spaced.flatten().filter(Self::fits_a_size) {
            return Some(row);
        }
        let parts = [without_remark(&line), without_label(&line), without_remark(without_label(&line))];
        let mut rows =
            parts.into_iter().filter(|part| part.len() < line.len()).filter_map(|part| Self::of_cells(part, format));
        rows.find(|row| row.fits_a_size() && matches!(row.width(), 9 | 16 | 81 | 256))
            .map(|row| Self { doubtful: true, ..row })
            .or(whole)
    }

    fn of_cells(text: &str, format: Format) -> Option<Self> {
        let words = text.split(is_separator).filter(|word| !word.is_empty()).collect_vec();
        let mut row = Self { tokens: Vec::new(), doubtful: false, format };
        if let Some(tokens) = split::fields(text) {
            row.tokens = tokens;
            row.format = if text.contains(['[', '{', '(']) { format } else { Format::Csv };
        } else if let Some(tokens) =
            split::between_bars(text).or_else(|| split::spaces_as_blanks(text)).or_else(|| split::words(&words))
        {
            row.tokens = tokens;
        } else {
            row.tokens = split::characters(&words)?;
            row.doubtful = !words.iter().map(|word| word.chars().count()).all_equal();
        }
        row.doubtful |= row.is_ruler() || row.width() < 16 && !row.blanks().all_equal();
        let junk = row.tokens.iter().filter(|&&token| token == Token::Junk).count();
        (junk * 4 < row.width()).then_some(row)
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
        counts_up(self.tokens.iter().copied().skip_while(|&token| token == Token::Empty))
    }

    /// Whether it has digits and blanks as a puzzle does, unlike a count, a date or a rating.
    pub fn looks_like_a_puzzle(&self) -> bool {
        let has_both = (3..self.width()).contains(&self.blanks().count());
        let is_plain_number = self.width() < 8 && self.blanks().all(|blank| blank == Token::Symbol('0'));
        let repeats_a_digit = self.width() <= 10 && !self.tokens.iter().filter_map(|token| token.digit()).all_unique();
        has_both && !self.doubtful && !is_plain_number && !repeats_a_digit && !self.blanks().any(Token::is_letter)
    }

    /// Whether the line holds all the cells of a grid, or so many that it was meant to.
    pub fn is_whole_grid(&self) -> bool {
        match self.filler() {
            Some(filler) => self.width() == 81 && matches!(filler, Token::Symbol('.' | '0' | '_')),
            None if self.width() <= 32 => false,
            None => self.looks_like_a_puzzle() || self.is_all_cells() || self.is_mistyped_grid(),
        }
    }

    /// Whether it may be a row of a sheet that has several grids side by side, rather than a grid that is cut short.
    pub fn may_span_grids(&self) -> bool {
        let is_six_by_six = self.width() == 36 && self.tokens.iter().all(|token| token.value() < Some(7));
        self.format == Format::Csv && self.width() < 78 && self.tokens.contains(&Token::Empty) && !is_six_by_six
    }

    fn is_mistyped_grid(&self) -> bool {
        let digits = self.tokens.iter().filter(|token| matches!(token, Token::Symbol('1'..='9'))).count();
        let blanks = self.blanks().filter(|token| !token.is_slip()).count();
        self.width().abs_diff(81) <= 2 && digits >= 8 && blanks >= 8 && digits + blanks + 2 >= self.width()
    }

    fn is_all_cells(&self) -> bool {
        let is_cell = |token: &Token| {
            token.is_blank() || token.marks().is_some() || token.value().is_some_and(|value| value <= 16)
        };
        let has_digits = self.tokens.iter().any(|token| token.value().is_some());
        (self.width().is_multiple_of(81) || !self.doubtful && side_of(self.width()).is_some())
            && has_digits
            && self.tokens.iter().all(is_cell)
    }

    fn fits_a_size(&self) -> bool {
        height(self.width()).or(side_of(self.width())).is_some() && !self.tokens.contains(&Token::Junk)
    }
}

/// What a line holds beside its cells: words, the signs of a greater-than puzzle, or marks on some of the cells.
pub fn beside_cells(line: &str) -> Option<Leftover> {
    let drawing = || Leftover::new("", line, Form::Structure);
    if !line.contains(char::is_alphabetic) {
        let has_signs = line.trim_matches(['<', '>', ' ', ',']).contains(['<', '>', '^']);
        return (has_signs || marks_some_cells(line)).then(drawing);
    }
    let is_word = |word: &&str| !word.chars().filter(|symbol| symbol.is_alphabetic()).all_equal();
    let words = || line.split(is_separator).filter(|word| !word.is_empty());
    let is_sixteen = || matches!(words().map(str::len).sum(), 16 | 256) && is_lettered(&words().join(""));
    if !words().any(|word| is_word(&word)) || is_sixteen() {
        return marks_some_cells(line).then(drawing);
    }
    // The X of "Sudoku X" is no word by itself.
    let after_word = |(before, word): &(&str, &str)| is_word(word) || is_word(before) && word.eq_ignore_ascii_case("x");
    let mut kept = [""].into_iter().chain(words()).tuple_windows().filter(after_word).map(|(_, word)| word);
    Some(Leftover::text(&kept.join(" ")))
}

/// Whether some cells of a row stand in brackets of their own. Brackets are only a frame if every cell has them, and
/// they hold a label if the row is complete without that.
fn marks_some_cells(line: &str) -> bool {
    let is_bracketed = |three: &(char, char, char)| matches!(three, ('(', _, ')') | ('[', _, ']') | ('{', _, '}'));
    let marked = line.chars().tuple_windows().filter(is_bracketed).count();
    if marked == 0
        || line.matches(['(', '[', '{']).count() >= line.split(is_separator).filter(|it| !it.is_empty()).count()
    {
        return false;
    }
    let others = line.chars().map(plain).filter(|&symbol| !is_separator(symbol)).count().saturating_sub(marked);
    !matches!(others, 0 | 9 | 16 | 81)
}

/// A framed grid that has lost its line ends, without the frame.
fn without_rules(text: &str) -> Option<String> {
    let is_stroke =
        |word: &&str| ["---", "===", "─"].iter().any(|it| word.contains(it)) && !word.contains(char::is_alphanumeric);
    let words = || text.split([' ', '|']);
    words().any(|word| is_stroke(&word)).then(|| words().filter(|word| !is_stroke(word)).join(" "))
}

/// The text before a comment, a word or a stray byte.
fn without_remark(text: &str) -> &str {
    let starts_remark = |rest: &str| {
        let is_word = rest.chars().take(3).take_while(|symbol| symbol.is_alphabetic()).unique().count() >= 2;
        is_word || [" #", "//", "<-", " %"].iter().any(|mark| rest.starts_with(mark))
    };
    match text.char_indices().skip(1).find(|&(index, _)| starts_remark(&text[index..])) {
        Some((start, _)) => text[..start].trim_end(),
        None => text.trim_end_matches(|symbol: char| !symbol.is_ascii()),
    }
}

/// The text after `Row 1:`, `board = np.array(`, `easy,`, a bullet or a stray byte.
fn without_label(text: &str) -> &str {
    let text = text.trim_start();
    let is_label =
        |word: &str| word == "-" || word.starts_with(char::is_alphabetic) && Token::parse(word) == Token::Junk;
    (text.find(['[', '{']).filter(|&start| start > 0).map(|start| &text[start..]))
        .or_else(|| Some(text.split_once([':', '='])?.1))
        .or_else(|| Some(text.split_once(is_separator).filter(|(first, _)| is_label(first))?.1))
        .unwrap_or_else(|| text.trim_start_matches(|symbol: char| !symbol.is_ascii()))
}
