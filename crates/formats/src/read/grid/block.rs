//! Gathers consecutive rows, and clears them of frames and labels.
//!
//! They are cut into grids only when other text ends them, so that a grid which lacks a row cannot take
//! the first row of the next.

use itertools::Itertools;

use super::cells::{SIDES, height};
use super::cut::{self, Cells, Grids, Line};
use super::map::{is_map, is_mask};
use super::row::{Row, beside_cells};
use super::sheet::{self, Fields};
use super::symbols::commonest;
use super::token::{Token, counts_up};
use crate::read::error::ReadError;
use crate::read::found::{Aside, Voice};
use crate::read::leftover::Leftover;

/// Rows that are held before a cut is looked for: thousands of grids, in a few megabytes.
const MANY_ROWS: usize = 36_000;

/// What stands between two rows, and its weight. The weights add up, and tell a gap between grids from one inside a grid.
#[derive(Clone, Copy)]
pub enum Gap {
    Rule = 1,
    Blank = 3,
    Comment = 9,
}

#[derive(Default)]
pub struct Block {
    lines: Vec<Line>,
    gap: usize,
    /// The text of each of those lines.
    texts: Vec<String>,
    /// The comments and signs between them.
    asides: Vec<Aside>,
}

/// What the lines of a block turn out to be.
pub enum Part {
    /// A grid, and what else stands in its rows.
    Grid(Cells, Vec<Leftover>),
    Fault(ReadError),
    Aside(Aside),
}

impl Block {
    pub fn push(&mut self, row: Row, text: String, number: usize) {
        match row.filler() {
            Some(_)
                if row.width() > 1
                    && height(row.width()).is_none()
                    && !row.tokens.contains(&Token::Empty)
                    && !matches!(row.tokens[0], Token::Symbol('.' | '0')) =>
            {
                self.skip(Gap::Rule)
            }
            _ => {
                self.texts.push(text);
                self.lines.push(Line { row, number, gap_above: std::mem::take(&mut self.gap) });
            }
        }
    }

    pub fn skip(&mut self, gap: Gap) {
        self.gap = self.gap.saturating_add(gap as usize);
    }

    /// A line with no cells: a part of a frame, or the signs between two rows.
    pub fn rule(&mut self, text: &str, line: usize) {
        self.skip(Gap::Rule);
        if let Some(leftover) = beside_cells(text).filter(|_| !self.is_empty()) {
            self.interrupt(Aside { leftover, line, voice: Voice::Data });
        }
    }

    pub fn interrupt(&mut self, aside: Aside) {
        if self.asides.len() < MANY_ROWS {
            self.asides.push(aside);
        }
    }

    pub fn is_empty(&self) -> bool {
        self.lines.is_empty()
    }

    /// Whether the rows so far make whole grids. This is asked often, and a long block takes a
    /// while to check, so for a long block the answer is always no.
    pub fn is_whole(&self) -> bool {
        !self.is_empty() && self.lines.len() < 64 && cut::whole(&cleared(self.lines.clone())).is_some()
    }

    /// Whether it is time to take the grids out, to bound the memory. Looking once in a prime number of
    /// rows finds the end of a grid within a few looks, whatever its height.
    pub fn is_crowded(&self) -> bool {
        let rows = self.lines.len();
        rows >= 2 * MANY_ROWS
            || rows >= MANY_ROWS && rows.is_multiple_of(1009) && cut::whole(&cleared(self.lines.clone())).is_some()
    }

    /// The grids, with every line that is in none of them as an aside in its place.
    pub fn take(&mut self) -> Vec<Part> {
        let Self { lines, texts, asides, gap } = std::mem::take(self);
        self.gap = gap;
        // Letters draw no frame, so a lone X above a grid is a word.
        let is_frame = |row: &Row| row.is_ruler() || row.filler().is_some_and(|filler| !filler.is_letter());
        let is_frame = lines.iter().map(|line| is_frame(&line.row)).collect_vec();
        let texts = texts.iter().map(String::as_str).zip(lines.iter().map(|line| line.number)).collect_vec();
        let mut grids = grids(lines, &texts);
        grids.retain(|grid| !grid.as_ref().is_ok_and(|cells| is_map(&cells.tokens) || is_mask(&cells.tokens)));
        // If a grid is damaged, its error already covers the rows that are left over.
        let has_fault = grids.iter().any(Result::is_err);
        // A ruler or an empty row that is in no grid says nothing, unless a word stands with it.
        let says_something = |((text, _), is_frame): &(&(&str, usize), bool)| !is_frame || beside_cells(text).is_some();
        let mut rows = texts.iter().zip(is_frame).filter(says_something).map(|(row, _)| *row).peekable();
        let mut asides = asides.into_iter().peekable();
        let mut parts = Vec::new();
        for grid in grids.into_iter().map(Some).chain([None]) {
            let first = match &grid {
                Some(Ok(cells)) => cells.lines[0],
                Some(Err(error)) => error.line.unwrap_or(0),
                None => usize::MAX,
            };
            let stray = rows.peeking_take_while(|&(_, line)| line < first).filter(|_| !has_fault);
            let stray = stray.map(|(text, line)| Aside { leftover: Leftover::text(text), line, voice: Voice::Data });
            let above = stray.merge_by(asides.peeking_take_while(|aside| aside.line < first), |a, b| a.line < b.line);
            parts.extend(above.map(Part::Aside));
            parts.extend(grid.map(|grid| {
                grid.map_or_else(Part::Fault, |cells| {
                    let own_rows = rows.peeking_take_while(|&(_, line)| line <= cells.last_line);
                    let mut beside = own_rows.filter_map(|(text, _)| beside_cells(text)).collect_vec();
                    beside.extend(asides.peeking_take_while(|it| it.line < cells.last_line).map(|it| it.leftover));
                    Part::Grid(cells, beside)
                })
            }));
        }
        parts
    }
}

/// Rows with a delimiter between their cells may also be a list that is wrapped, or a sheet.
fn grids(lines: Vec<Line>, texts: &[(&str, usize)]) -> Grids {
    if let Some(cells) = (texts.len() <= 12 && texts[0].0.contains(',')).then(|| sheet::wrapped_list(texts)).flatten() {
        return vec![Ok(cells)];
    }
    let as_text = cut::grids(&cleared(lines));
    let rows: Option<Vec<_>> = texts.iter().map(|&(text, number)| Fields::parse(text, number)).collect();
    rows.and_then(|rows| sheet::reread(&rows, &as_text)).unwrap_or(as_text)
}

fn cleared(lines: Vec<Line>) -> Vec<Line> {
    let mut lines = without_rules(lines);
    drop_row_labels(&mut lines);
    drop_padding(&mut lines);
    lines
}

/// A row of one symbol is a rule if the grid marks its empty cells with another.
fn without_rules(lines: Vec<Line>) -> Vec<Line> {
    let rows = lines.iter().map(|line| &line.row).filter(|row| row.filler().is_none() && !row.is_ruler());
    let has_digits = rows.clone().next().is_some();
    let is_column = lines.iter().all(|line| line.row.width() == 1);
    let blank = commonest(rows.filter(|row| row.width() >= 4).flat_map(Row::blanks));
    let is_rule = |filler| match (filler, blank) {
        (Token::Symbol('.' | '0'), _) => false,
        (_, Some(blank)) => filler != blank,
        (_, None) => !has_digits && filler != Token::Symbol('_'),
    };
    let (mut kept, mut gap) = (Vec::new(), 0);
    for mut line in lines {
        gap = line.gap_above.saturating_add(gap);
        match line.row.filler() {
            Some(Token::Empty) if is_rule(Token::Empty) => gap += Gap::Blank as usize,
            Some(filler) if is_rule(filler) => gap += Gap::Rule as usize,
            filler => {
                line.row.doubtful |=
                    !is_column && filler.is_some_and(|filler| !matches!(filler, Token::Symbol('.' | '0')));
                kept.push(Line { gap_above: std::mem::take(&mut gap), ..line });
            }
        }
    }
    kept
}

/// Removes a first column that counts the rows of a grid, and a last one that repeats it.
fn drop_row_labels(lines: &mut [Line]) {
    for (start, side) in (0..lines.len()).cartesian_product(SIDES) {
        let Some(grid) = lines.get_mut(start..start + side) else { continue };
        let is_labelled = |Line { row, .. }: &Line| {
            row.width() == side + 1 || row.width() == side + 2 && row.tokens[0] == row.tokens[side + 1]
        };
        if grid.iter().all(is_labelled) && counts_up(grid.iter().map(|line| line.row.tokens[0])) {
            for Line { row, .. } in grid {
                (row.tokens, row.doubtful) = (row.tokens[1..=side].into(), false);
            }
        }
    }
}

/// Removes the columns after the ninth, if a spreadsheet has added them and all are empty.
fn drop_padding(lines: &mut [Line]) {
    let is_padded = |row: &Row| row.tokens.iter().skip(9).all(|&token| token == Token::Empty);
    if lines.iter().all(|line| is_padded(&line.row) && line.row.width() != 16) {
        lines.iter_mut().for_each(|line| line.row.tokens.truncate(9));
    }
}
