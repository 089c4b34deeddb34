//! Grids somewhere on a sheet: not at A1, side by side, or with the tabs at the ends of their rows stripped.

use std::ops::Range;

use itertools::{Itertools, iproduct};

use super::cut::{Cells, Grids};
use super::symbols::{DELIMITERS, commonest, is_wrapping, plain};
use super::token::{Token, counts_up};
use crate::Format;
use crate::read::error::Cause;
use solver::{Verdict, solve};

/// A row, with each field in its column.
pub struct Fields {
    line: usize,
    /// Its row on the sheet, which is its line unless empty rows are left out.
    number: usize,
    tokens: Vec<Token>,
    is_tabbed: bool,
}

impl Fields {
    /// A line with no delimiter is a row only if it is one cell.
    pub fn parse(line: &str, number: usize) -> Option<Self> {
        let line: String = line.chars().map(plain).collect();
        let delimiter = commonest(line.chars().filter(|symbol| DELIMITERS.contains(symbol)));
        let delimiter = delimiter.or((line.trim_matches('"').len() == 1).then_some('\t'))?;
        let mut tokens =
            line.split(delimiter).map(|field| Token::of_field(field.trim_matches(is_wrapping))).collect_vec();
        // To the right of a grid, a number after a word belongs to that, as in "Level, 3".
        for column in (10..tokens.len()).rev() {
            if tokens[column - 1] == Token::Junk && tokens[column] != Token::Empty {
                tokens[column] = Token::Junk;
            }
        }
        Some(Self { line: number, number, tokens, is_tabbed: delimiter == '\t' })
    }

    /// The same row with nothing in it but these columns.
    fn only(&self, columns: &Range<usize>) -> Self {
        let kept = |(column, &token): (usize, &Token)| if columns.contains(&column) { token } else { Token::Empty };
        Self { tokens: self.tokens.iter().enumerate().map(kept).collect(), ..*self }
    }

    pub fn width(&self) -> usize {
        self.tokens.len()
    }

    /// A word may be a comment beside the grid.
    fn filled_columns(&self) -> impl Iterator<Item = usize> {
        self.tokens.iter().positions(|token| !matches!(token, Token::Empty | Token::Junk))
    }
}

/// The grids of a sheet, given those that its rows make as plain text. `None` leaves those as they are.
pub fn reread(rows: &[Fields], as_text: &Grids) -> Option<Grids> {
    let is_read = !as_text.is_empty() && as_text.iter().all(Result::is_ok);
    let is_empty_column = |column| rows.iter().all(|row| row.tokens.get(column).is_none_or(|&it| it == Token::Empty));
    // An empty first column may be a margin. Then the grid's own last column is empty too, and may have been left out.
    let may_be_shifted = is_empty_column(0) && is_empty_column(9);
    let are_sound = || as_text.iter().flatten().all(|cells| matches!(verdict(cells), Some(Verdict::Unique(_))));
    if is_read && rows.iter().all(|row| row.width() == 9) && (!may_be_shifted || are_sound()) {
        return None;
    }
    match grids(rows) {
        // A word in a row may be a label, which only plain text knows to leave out.
        Some(grids) if is_read && grids.iter().any(|cells| cells.tokens.contains(&Token::Junk)) => None,
        Some(grids) => Some(grids.into_iter().map(Ok).collect()),
        None if is_read
            && may_be_shifted
            && rows.iter().all(|row| row.width() == 10)
            && !(1..9).all(is_empty_column)
            && !are_sound() =>
        {
            Some(vec![Err(Cause::Margin.at(rows[0].number))])
        }
        None => None,
    }
}

/// A list in source code may be wrapped anywhere, with its empty cells left out: `[ ,4, ,7,`.
pub fn wrapped_list(lines: &[(&str, usize)]) -> Option<Cells> {
    let text = lines.iter().map(|(text, _)| text).join(" ");
    let list = text.rsplit('[').next()?.split(']').next()?;
    let mut tokens = list.split(',').map(|field| Token::of_field(field.trim().trim_matches(is_wrapping))).collect_vec();
    tokens.pop_if(|last| *last == Token::Empty && list.matches(',').count() == 81);
    let (first, last_line) = (lines.first()?.1, lines.last()?.1);
    let cells = Cells { tokens, lines: vec![first; 9], last_line, format: Format::Grid, remark: None };
    let is_even = lines.iter().map(|(text, _)| text.matches(',').count()).all_equal();
    (cells.tokens.len() == 81 && !cells.tokens.contains(&Token::Junk) && !cells.clash() && !is_even).then_some(cells)
}

/// Fewer than 17 digits make no puzzle, so their solutions tell nothing about where they lie.
fn verdict(cells: &Cells) -> Option<Verdict> {
    cells.digits().filter(|digits| digits.filled().len() >= 17).map(|digits| solve(&digits))
}

/// The 9×9 grids, if each can lie in only one way.
fn grids(rows: &[Fields]) -> Option<Vec<Cells>> {
    let rows = rows.iter().filter(|row| row.filled_columns().next().is_some()).collect_vec();
    // A row's place is its line in the file, which the lines of a text inside markup may share or go back on.
    if !rows.is_sorted_by(|above, below| above.number < below.number) {
        return None;
    }
    if let Some(grid) = between_labels(&rows) {
        return Some(vec![grid]);
    }
    // An empty line may have slipped in between the rows of grids that stand side by side.
    let close_together = || {
        let rows = rows.iter().zip(1..).map(|(row, number)| Fields { number, tokens: row.tokens.clone(), ..**row });
        let rows = rows.collect_vec();
        in_bands(&rows.iter().collect_vec())
            .filter(|grids| grids.len() * 9 > rows.len() && rows.len().is_multiple_of(9))
    };
    let mut grids = in_bands(&rows).or_else(|| side_by_side(&rows, in_bands)).or_else(close_together)?;
    grids.sort_by_key(|cells| cells.lines[0]);
    Some(grids).filter(|grids| !grids.is_empty())
}

/// The grids of each nine rows.
fn in_bands(rows: &[&Fields]) -> Option<Vec<Cells>> {
    let (mut rest, mut grids) = (rows, Vec::new());
    while let Some(first) = rest.first() {
        let length = rest.iter().take_while(|row| row.number < first.number + 9).count();
        let band = rest.split_off(..length)?;
        let alone = place(band, length == rows.len()).map(|cells| vec![cells]);
        grids.extend(alone.or_else(|| side_by_side(band, |part| Some(vec![place(part, false)?])))?);
    }
    Some(grids)
}

/// The grids of each nine columns, if the rows fill more than that.
fn side_by_side(rows: &[&Fields], read: fn(&[&Fields]) -> Option<Vec<Cells>>) -> Option<Vec<Cells>> {
    let windows = rows.iter().flat_map(|row| row.filled_columns()).sorted().map(|column| column..column + 9);
    let join = |left: Range<usize>, right: Range<usize>| {
        if left.contains(&right.start) { Ok(left) } else { Err((left, right)) }
    };
    let windows = Some(windows.coalesce(join).collect_vec()).filter(|windows| windows.len() > 1)?;
    let in_window = |columns: &Range<usize>| {
        let part = rows.iter().map(|row| row.only(columns)).collect_vec();
        read(&part.iter().filter(|row| row.filled_columns().next().is_some()).collect_vec())
    };
    windows.iter().map(in_window).collect::<Option<Vec<_>>>().map(|grids| grids.into_iter().flatten().collect())
}

/// One grid with a label above each column and before each row.
fn between_labels(rows: &[&Fields]) -> Option<Cells> {
    let (ruler, rows) = rows.split_first().filter(|(_, rows)| rows.len() == 9)?;
    let left = ruler.filled_columns().next().filter(|&left| left > 0 && ruler.filled_columns().eq(left..left + 9))?;
    let at = |row: &Fields, column| row.tokens.get(column).copied().unwrap_or(Token::Empty);
    let has_labels =
        counts_up((left..left + 9).map(|it| at(ruler, it))) && counts_up(rows.iter().map(|row| at(row, left - 1)));
    let tokens = iproduct!(rows, left..left + 9).map(|(row, column)| at(row, column)).collect();
    let lines = rows.iter().map(|row| row.number).collect();
    has_labels.then_some(Cells { tokens, lines, last_line: rows[8].number, format: Format::Csv, remark: None })
}

/// If the layout allows several alignments, the rules decide, because a misaligned grid hardly ever has a unique solution.
fn place(rows: &[&Fields], is_alone: bool) -> Option<Cells> {
    let (first, last) = (rows.first()?, rows.last()?);
    let width = rows.iter().map(|row| row.width()).max()?;
    if width < 7 {
        return None;
    }
    let is_ragged = rows.iter().any(|row| row.width() < width);
    let spells_blanks = rows.iter().flat_map(|row| &row.tokens).any(|token| token.is_common_blank());
    let lost = if first.tokens[0] == Token::Empty { 0 } else { width - first.width() };
    let indents = match rows.iter().any(|row| row.tokens.last() == Some(&Token::Empty)) {
        _ if !is_ragged => 0..=0,
        // Each row has lost its end, and the first perhaps its start.
        false if !spells_blanks => 0..=lost.min(8),
        // The text as a whole has lost its start and its end.
        true if first.is_tabbed && rows[1..rows.len() - 1].iter().all(|row| row.width() == width) => lost..=lost,
        _ => return None,
    };
    let mut layouts = Vec::new();
    for indent in indents {
        let indent_of = |row: &Fields| if row.number == first.number { indent } else { 0 };
        let filled = rows.iter().flat_map(|row| row.filled_columns().map(|column| column + indent_of(row)));
        let (left, right) = filled.minmax().into_option()?;
        for (above, left) in iproduct!(0..9 - (last.number - first.number), right.saturating_sub(8)..=left) {
            let mut tokens = vec![Token::Empty; 81];
            for (row, column) in iproduct!(rows, 0..9) {
                let field = (left + column).checked_sub(indent_of(row)).and_then(|at| row.tokens.get(at));
                tokens[(row.number - first.number + above) * 9 + column] = field.copied().unwrap_or(Token::Empty);
            }
            let lines = (0..9).map(|row| (first.line + row).saturating_sub(above).max(1)).collect();
            layouts.push(Cells { tokens, lines, last_line: last.line, format: Format::Csv, remark: None });
        }
    }
    if layouts.len() == 1 && !is_ragged && width >= 9 {
        return layouts.pop().filter(|cells| is_alone || !cells.clash());
    }
    let mut layouts =
        layouts.into_iter().filter(|_| !spells_blanks).filter_map(|it| Some((verdict(&it)?, it))).collect_vec();
    // Nine whole rows allow few alignments, so there it is enough that only one of them has any solution.
    let has_unique = layouts.iter().any(|(verdict, _)| verdict.unique().is_some());
    layouts.retain(|(verdict, _)| match verdict {
        Verdict::Unique(_) => true,
        Verdict::Multiple(_) => !has_unique && !is_ragged && last.number - first.number == 8,
        _ => false,
    });
    let (_, cells) = layouts.into_iter().exactly_one().ok()?;
    let remark = "empty cells at the grid's edge are not written out, so it was laid the one way that has one solution";
    Some(Cells {
        remark: Some(if has_unique {
            remark
        } else {
            "the grid's edges are not marked, so it was laid the one way that has a solution"
        }),
        ..cells
    })
}
