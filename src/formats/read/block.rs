//! Consecutive rows into grids.
//!
//! Rows are gathered until other text ends them, and only then cut into grids, so that a grid which
//! lacks a row cannot take the first row of the next.

use itertools::Itertools;

use super::cells::{self, SIDES};
use super::row::{Row, counts_up};
use super::token::{Token, commonest};
use super::{Cause, ReadError};
use crate::formats::Format;
use crate::formats::puzzle::box_shape;

/// Rows that are held at most: thousands of grids, in a few megabytes.
const MAX_ROWS: usize = 36_000;

/// What stands between two rows. The sum of these tells the gaps between grids from those inside one.
#[derive(Clone, Copy)]
pub enum Gap {
    Rule = 1,
    Blank = 3,
    Comment = 9,
}

struct Line {
    row: Row,
    number: usize,
    gap_above: usize,
}

/// The cells of one grid in reading order, with the line of each row.
pub struct Cells {
    pub tokens: Vec<Token>,
    pub lines: Vec<usize>,
    pub format: Format,
}

type Grids = Vec<Result<Cells, ReadError>>;

#[derive(Default)]
pub struct Block {
    lines: Vec<Line>,
    gap: usize,
}

impl Block {
    pub fn push(&mut self, row: Row, number: usize) {
        self.lines.push(Line { row, number, gap_above: std::mem::take(&mut self.gap) });
    }

    pub fn skip(&mut self, gap: Gap) {
        self.gap = self.gap.saturating_add(gap as usize);
    }

    pub fn is_empty(&self) -> bool {
        self.lines.is_empty()
    }

    /// Whether the rows so far make whole grids and nothing else. This is asked often, so a long block,
    /// which takes a while to judge, says no.
    pub fn is_whole(&self) -> bool {
        self.lines.len() < 64 && whole_grids(&self.lines).is_some()
    }

    /// Whether it is time to take the grids out, to bound the memory.
    pub fn is_crowded(&self) -> bool {
        let rows = self.lines.len();
        rows >= MAX_ROWS && (rows >= 2 * MAX_ROWS || rows.is_multiple_of(1009) && whole_grids(&self.lines).is_some())
    }

    pub fn take_grids(&mut self) -> Grids {
        let mut lines = without_rules(std::mem::take(&mut self.lines));
        drop_row_labels(&mut lines);
        let mut grids = Vec::new();
        cut(&lines, &mut grids, 0);
        grids
    }
}

/// A row of one symbol is a rule if the grid marks its empty cells with another.
fn without_rules(lines: Vec<Line>) -> Vec<Line> {
    let rows = lines.iter().map(|line| &line.row).filter(|row| row.filler().is_none() && !row.doubtful);
    let blank = commonest(rows.clone().flat_map(Row::blanks));
    let has_digits = rows.count() > 0;
    let mut kept = Vec::new();
    let mut gap = 0;
    for mut line in lines {
        let filler = line.row.filler().filter(|filler| !matches!(filler, Token::Symbol('.' | '0')));
        let is_row = |filler| blank.map_or(has_digits || filler == Token::Symbol('_'), |blank| blank == filler);
        gap += line.gap_above;
        match filler {
            Some(filler) if !is_row(filler) => {
                gap += if filler == Token::Empty { Gap::Blank } else { Gap::Rule } as usize
            }
            _ => {
                line.row.doubtful |= filler.is_some();
                kept.push(Line { gap_above: std::mem::take(&mut gap), ..line });
            }
        }
    }
    kept
}

/// Removes a first column that counts the rows of a grid, and a last one that repeats it.
fn drop_row_labels(lines: &mut [Line]) {
    for (start, side) in (0..lines.len()).cartesian_product(SIDES) {
        let Some(rows) = lines.get_mut(start..start + side) else { continue };
        let is_labelled =
            |row: &Row| row.width() == side + 1 || row.width() == side + 2 && row.tokens[0] == row.tokens[side + 1];
        if rows.iter().all(|line| is_labelled(&line.row)) && counts_up(rows.iter().map(|line| line.row.tokens[0])) {
            for line in rows {
                line.row.tokens = line.row.tokens[1..=side].into();
                line.row.doubtful = false;
            }
        }
    }
}

/// Cuts at the widest gaps, and so on down, until the pieces are whole grids or beyond saving.
fn cut(lines: &[Line], grids: &mut Grids, depth: usize) {
    /// More kinds of gap than a file has, and few enough to keep this linear on any text.
    const MAX_DEPTH: usize = 8;
    if let Some(whole) = whole_grids(lines) {
        return grids.extend(whole);
    }
    let widest = lines.iter().skip(1).map(|line| line.gap_above).max().unwrap_or(0);
    if widest == 0 || depth == MAX_DEPTH {
        return grids.extend(damage(lines).map(Err));
    }
    // Pieces that are shorter than a grid are its bands, or its rows, so they stay together.
    let mut runs: Vec<(usize, Option<usize>)> = Vec::new();
    for piece in lines.chunk_by(|_, below| below.gap_above < widest) {
        let width = usual_width(piece);
        let short_of = (piece.len() < height(width).unwrap_or(width)).then_some(width);
        match runs.last_mut() {
            Some((length, last)) if short_of.is_some() && last.is_some_and(|last| last.abs_diff(width) <= 1) => {
                *length += piece.len()
            }
            _ => runs.push((piece.len(), short_of)),
        }
    }
    let mut rest = lines;
    for (length, short_of) in runs {
        let run = rest.split_off(..length).unwrap_or_default();
        match short_of {
            Some(_) => grids.extend(whole_grids(run).unwrap_or_else(|| damage(run).map(Err).into_iter().collect())),
            None => cut(run, grids, depth + 1),
        }
    }
}

/// The rows in a grid, when lines are this wide. Lines of 18 hold two grids, and lines of 27 three rows.
fn height(width: usize) -> Option<usize> {
    match width {
        18 => Some(9),
        27 => Some(3),
        _ => SIDES.contains(&width).then_some(width),
    }
}

fn usual_width(lines: &[Line]) -> usize {
    commonest(lines.iter().map(|line| line.row.width())).unwrap_or(0)
}

/// The grids that these lines make, with or without the lines that may be something else.
fn whole_grids(lines: &[Line]) -> Option<Grids> {
    let width = usual_width(lines);
    let height = height(width)?;
    let fits = |line: &Line| line.row.width() == width;
    let is_four_by_four = |token: &Token| {
        token.value().map_or(!matches!(token, Token::Symbol('A'..='P' | 'a'..='p')), |value| value <= 4)
    };
    if width == 16
        && lines.iter().all(|line| fits(line) && line.row.tokens.iter().all(is_four_by_four))
        && lines.iter().all(|line| line.row.filler().is_none())
    {
        return Some(lines.iter().flat_map(|line| assemble(&[line], width)).collect());
    }
    let is_noise = |line: &Line| !fits(line) && !looks_like_a_row(&line.row);
    let is_sure = |line: &Line| fits(line) && !line.row.doubtful;
    let (first, last) =
        (lines.iter().position(is_sure).unwrap_or(0), lines.iter().rposition(is_sure).unwrap_or(lines.len()));
    type Keep<'a> = &'a dyn Fn(usize, &Line) -> bool;
    let choices: [Keep; 7] = [
        &|_, line| !is_noise(line),
        &|_, line| !is_noise(line) && !line.row.is_ruler(),
        &|index, line| !(is_noise(line) || line.row.doubtful && index == 0),
        &|index, line| !(is_noise(line) || line.row.doubtful && index > last),
        &|index, line| !is_noise(line) && !(line.row.doubtful && (index < first || index > last)),
        &|_, line| !is_noise(line) && !line.row.doubtful,
        &|_, line| line.row.width().abs_diff(width) <= 2,
    ];
    let choose = |keep: &Keep| {
        let (rows, left_out): (Vec<_>, Vec<_>) = lines.iter().enumerate().partition(|&(index, line)| keep(index, line));
        // Three odd lines in a row are a grid of another size.
        let hides_a_grid = left_out.windows(3).any(|three| {
            three[2].0 == three[0].0 + 2 && three.iter().all(|(_, line)| !fits(line) && !line.row.doubtful)
        });
        let rows = rows.into_iter().map(|(_, line)| line).collect_vec();
        (!hides_a_grid && is_aligned(&rows, height)).then_some(rows)
    };
    let best = choices
        .iter()
        .filter_map(choose)
        .min_by_key(|rows| rows.chunks(height).filter(|grid| clashes(grid)).count())?;
    Some(best.chunks(height).flat_map(|grid| assemble(grid, width)).collect())
}

/// Whether rows come out even, with no gap that says that they belong together differently.
fn is_aligned(rows: &[&Line], height: usize) -> bool {
    let gaps = || rows.iter().map(|line| line.gap_above).enumerate().skip(1);
    let between_grids = gaps().filter(|(index, _)| index % height == 0).all(|(_, gap)| gap > 0);
    let between_bands = gaps().all(|(index, gap)| gap == 0 || index % box_shape(height).0 == 0);
    let misfits = rows.iter().filter(|line| line.row.width() != rows[rows.len() / 2].row.width()).count();
    !rows.is_empty()
        && rows.len().is_multiple_of(height)
        && (between_grids || between_bands)
        && (misfits < 3 || rows.len() == height)
}

/// Rows that do not belong together nearly always repeat a digit in some column.
fn clashes(grid: &[&Line]) -> bool {
    let column =
        |index| grid.iter().filter_map(move |line| line.row.tokens.get(index).and_then(|token: &Token| token.digit()));
    (0..grid[0].row.width())
        .any(|index| column(index).count() > column(index).collect::<crate::board::DigitSet>().len())
}

fn assemble(grid: &[&Line], width: usize) -> Grids {
    if let Some(line) = grid.iter().find(|line| line.row.width() != width) {
        return vec![Err(Cause::RowLength { found: line.row.width(), needed: width }.at(line.number))];
    }
    let cells = |columns: std::ops::Range<usize>| {
        let tokens = grid.iter().flat_map(|line| &line.row.tokens[columns.clone()]).copied().collect_vec();
        let side = cells::side_of(tokens.len()).unwrap_or(1);
        let lines = (0..side).map(|row| grid[row * grid.len() / side].number).collect();
        let format = if grid.len() == 1 { Format::Line } else { grid[0].row.format };
        Ok(Cells { tokens, lines, format })
    };
    if width == 18 { vec![cells(0..9), cells(9..18)] } else { vec![cells(0..width)] }
}

/// Digits and blanks as a puzzle has them, unlike a count, a date or a version.
fn looks_like_a_row(row: &Row) -> bool {
    let blanks = row.blanks().count();
    let digits = row.tokens.iter().filter_map(|token| token.digit());
    let is_plain_number = row.width() < 8 && row.blanks().all(|blank| blank == Token::Symbol('0'));
    let is_spelled = row.blanks().all(|blank| !matches!(blank, Token::Symbol(symbol) if symbol.is_alphabetic()));
    !row.doubtful
        && blanks >= 3
        && blanks < row.width()
        && is_spelled
        && !is_plain_number
        && (row.width() > 10 || digits.into_iter().all_unique())
}

/// The error for rows that make no grid, unless they are just numbers in the text around the puzzles.
fn damage(lines: &[Line]) -> Option<ReadError> {
    let width = usual_width(lines);
    let full_rows = lines.iter().filter(|line| line.row.width() == width && !line.row.doubtful).count();
    let is_most_of_a_grid = full_rows >= 3 && (height(width).is_some() || full_rows.abs_diff(width) <= 1);
    let is_damaged = is_most_of_a_grid || lines.iter().any(|line| looks_like_a_row(&line.row));
    lines.first().filter(|_| is_damaged).map(|first| Cause::Shape { rows: lines.len(), width }.at(first.number))
}
