//! Cuts a block of rows into grids, at the gaps between them.

use std::ops::Range;

use itertools::Itertools;

use super::cells::{height, side_of};
use super::row::Row;
use super::symbols::commonest;
use super::token::Token;
use crate::Format;
use crate::read::error::{Cause, ReadError};
use board::{Grid, NINE, Rules};

#[derive(Clone)]
pub struct Line {
    pub row: Row,
    pub number: usize,
    pub gap_above: usize,
}

/// The cells of one grid in reading order, with the line of each row.
pub struct Cells {
    pub tokens: Vec<Token>,
    pub lines: Vec<usize>,
    pub last_line: usize,
    pub format: Format,
    pub remark: Option<&'static str>,
}

impl Cells {
    /// The digits, if these are the cells of a 9×9 grid.
    pub fn digits(&self) -> Option<Grid> {
        (self.tokens.len() == 81).then(|| Grid::from_fn(NINE, |cell| self.tokens[NINE.index(cell)].digit()))
    }

    pub fn clash(&self) -> bool {
        self.digits().is_some_and(|digits| Rules::classic().clashes(&digits).next().is_some())
    }
}

pub type Grids = Vec<Result<Cells, ReadError>>;

pub fn grids(lines: &[Line]) -> Grids {
    /// No real file has this many kinds of gap. The limit keeps the cutting linear on any text.
    const MAX_CUTS: usize = 6;
    cut(lines, MAX_CUTS)
}

/// Cuts at the widest gaps first and then at narrower ones, until each piece is whole grids or cannot become any.
fn cut(lines: &[Line], cuts_left: usize) -> Grids {
    if let Some(grids) = whole(lines) {
        return grids;
    }
    let widest = lines.iter().skip(1).map(|line| line.gap_above).max().unwrap_or(0);
    if widest == 0 || cuts_left == 0 {
        return damage(lines).map(Err).into_iter().collect();
    }
    // Pieces that are shorter than a grid are its bands or its rows, so they stay together and are not cut again.
    let pieces = lines.chunk_by(|_, below| below.gap_above < widest).map(|piece| {
        let width = usual_width(piece);
        (piece.len(), (piece.len() < height(width).unwrap_or(width)).then_some(width))
    });
    let runs = pieces.coalesce(|above, below| match (above.1, below.1) {
        (Some(width), Some(other)) if width.abs_diff(other) <= 1 => Ok((above.0 + below.0, above.1)),
        _ => Err((above, below)),
    });
    let mut rest = lines;
    runs.flat_map(|(length, short)| {
        cut(rest.split_off(..length).unwrap_or_default(), if short.is_some() { 0 } else { cuts_left - 1 })
    })
    .collect()
}

fn usual_width(lines: &[Line]) -> usize {
    commonest(lines.iter().map(|line| line.row.width())).unwrap_or(0)
}

/// The grids that these lines make, if they come out even with or without those that may be something else.
pub fn whole(lines: &[Line]) -> Option<Grids> {
    let width = usual_width(lines);
    if lines.iter().all(|line| is_four_by_four(&line.row)) {
        return Some(lines.iter().flat_map(|line| assemble(&[line], width)).collect());
    }
    if let Some(grids) = in_rows_of_27(lines) {
        return Some(grids);
    }
    let height = height(width)?;
    let choices = choices(lines, width, height).into_iter().filter(|rows| is_aligned(rows, width, height));
    let best = choices.min_set_by_key(|rows| rows.chunks(height).filter(|grid| clashes(grid)).count());
    let rows = best.first()?;
    if best.iter().any(|other| !other.iter().map(|line| &line.row.tokens).eq(rows.iter().map(|line| &line.row.tokens)))
    {
        return Some(vec![Err(Cause::Ambiguous.at(lines[0].number))]);
    }
    Some(rows.chunks(height).flat_map(|grid| assemble(grid, width)).collect())
}

/// A whole 4×4 grid is as wide as a row of a 16×16 one, but has only small values.
fn is_four_by_four(row: &Row) -> bool {
    let is_small = |token: &Token| {
        token.value().map_or(!matches!(token, Token::Symbol('A'..='P' | 'a'..='p')), |value| value <= 4)
    };
    row.width() == 16 && row.filler().is_none() && row.tokens.iter().all(is_small)
}

/// The selections of lines that may be the rows.
fn choices(lines: &[Line], width: usize, height: usize) -> Vec<Vec<&Line>> {
    // Three odd lines in a row are no noise, but a grid of another size.
    let is_odd = |line: &Line| line.row.width() != width && line.row.width() > 3 && !line.row.doubtful;
    if lines.windows(3).any(|three| three.iter().all(is_odd)) {
        return Vec::new();
    }
    let select = |keep: &dyn Fn(&Row) -> bool| lines.iter().filter(|line| keep(&line.row)).collect_vec();
    let is_row = |row: &Row| row.width() == width || row.looks_like_a_puzzle();
    let rows = select(&is_row);
    let surplus = rows.len() % height;
    let trimmed = (0..=surplus).filter_map(|top| {
        let kept = top..rows.len() - (surplus - top);
        rows[..kept.start].iter().chain(&rows[kept.end..]).all(|line| line.row.doubtful).then(|| rows[kept].to_vec())
    });
    let thinned = [
        select(&|row| is_row(row) && !row.is_ruler()),
        select(&|row| is_row(row) && !row.doubtful),
        select(&|row| row.width().abs_diff(width) <= 2),
    ];
    trimmed.chain(thinned).collect()
}

/// Whether rows come out even, with no gap that says that they belong together differently.
fn is_aligned(rows: &[&Line], width: usize, height: usize) -> bool {
    let gaps = || rows.iter().map(|line| line.gap_above).enumerate().skip(1);
    let between_all_grids = gaps().all(|(index, gap)| gap > 0 || index % height != 0);
    let only_between_bands = gaps().all(|(index, gap)| gap == 0 || index % height.isqrt().max(1) == 0);
    let misfits = rows.iter().filter(|line| line.row.width() != width).count();
    !rows.is_empty()
        && rows.len().is_multiple_of(height)
        && (between_all_grids || only_between_bands)
        && misfits * 4 < rows.len()
}

/// Rows that do not belong together, or not in these places, nearly always break the rules.
fn clashes(grid: &[&Line]) -> bool {
    let digits = grid.iter().flat_map(|line| &line.row.tokens).map(|token| token.digit()).collect_vec();
    digits.len() == 81
        && Rules::classic().clashes(&Grid::from_fn(NINE, |cell| digits[NINE.index(cell)])).next().is_some()
}

fn assemble(grid: &[&Line], width: usize) -> Grids {
    if let Some(line) = grid.iter().find(|line| line.row.width() != width) {
        return vec![Err(Cause::RowLength { found: line.row.width(), needed: width }.at(line.number))];
    }
    let cells = |columns| cells_in(grid, columns);
    if width == 18 { vec![Ok(cells(0..9)), Ok(cells(9..18))] } else { vec![Ok(cells(0..width))] }
}

fn cells_in(grid: &[&Line], columns: Range<usize>) -> Cells {
    let tokens = grid.iter().flat_map(|line| &line.row.tokens[columns.clone()]).copied().collect_vec();
    let side = side_of(tokens.len()).unwrap_or(1);
    let lines = (0..side).map(|row| grid[row * grid.len() / side].number).collect();
    let format = if grid.len() == 1 { Format::Line } else { grid[0].row.format };
    Cells { tokens, lines, last_line: grid[grid.len() - 1].number, format, remark: None }
}

/// A row of 27 is mostly a band of one grid. Where that breaks the rules, it may hold three grids side by side, or the
/// candidates of a Sukaku with three rows and three columns for each cell.
fn in_rows_of_27(lines: &[Line]) -> Option<Grids> {
    if !lines.len().is_multiple_of(9) || lines.iter().any(|line| line.row.width() != 27) {
        return None;
    }
    let rows = lines.iter().collect_vec();
    rows.chunks(3).any(clashes).then_some(())?;
    let is_in_place = |(row, column): (usize, usize)| {
        rows[row].row.tokens[column].digit().is_none_or(|digit| digit.index() == row % 3 * 3 + column % 3)
    };
    if (0..rows.len()).cartesian_product(0..27).all(is_in_place) {
        return Some(rows.chunks(27).map(|grid| Err(Cause::Sukaku.at(grid[0].number))).collect());
    }
    let grids = rows.chunks(9).cartesian_product([0..9, 9..18, 18..27]).map(|(grid, columns)| cells_in(grid, columns));
    grids.map(|cells| (!cells.clash()).then_some(Ok(cells))).collect()
}

/// The error for rows that make no grid, unless they are just numbers in the text around the puzzles.
fn damage(lines: &[Line]) -> Option<ReadError> {
    let width = usual_width(lines);
    let even_rows = lines.iter().filter(|line| line.row.width() == width && !line.row.doubtful).count();
    let is_most_of_a_grid = width >= 4 && even_rows >= 3 && (height(width).is_some() || even_rows.abs_diff(width) <= 1);
    let is_damaged = is_most_of_a_grid || lines.iter().any(|line| line.row.looks_like_a_puzzle());
    let first = lines.first().filter(|_| is_damaged)?;
    // A row's length is to blame if the count of rows is right.
    let needed = if lines.len() == 9 { 9 } else { width };
    if !height(needed).is_some_and(|height| lines.len().is_multiple_of(height)) {
        return Some(Cause::Shape { rows: lines.len(), width }.at(first.number));
    }
    let misfit = lines.iter().find(|line| line.row.width() != needed);
    let below_gap =
        lines.iter().enumerate().find(|(index, line)| line.gap_above > 0 && index % needed.isqrt().max(1) != 0);
    Some(match (misfit, below_gap) {
        (Some(line), _) => Cause::RowLength { found: line.row.width(), needed }.at(line.number),
        (None, Some((_, line))) => Cause::Gap.at(line.number),
        (None, None) => Cause::Ambiguous.at(first.number),
    })
}
