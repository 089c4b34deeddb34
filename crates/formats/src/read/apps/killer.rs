//! Killers as one word: Perfect Sudoku's, SudokuWiki's, Solo's, SumoCue's, and the arrows of tarek's lists.

use std::iter::repeat_n;

use itertools::Itertools;

use super::cages::{cage, rules_of_every_cell as rules};
use super::solo;
use crate::Format;
use crate::read::error::{Cause, damaged};
use crate::read::leftover::Leftover;
use crate::read::record::Record;
use board::{Cell, CellSet, Grid, NINE, Position, Rules};

pub fn in_line(line: &str) -> Option<Result<Record, Cause>> {
    let record = |word: &str, position| {
        Record::standard(position, Format::Line).leaving([Leftover::text(&line.replace(word, ""))])
    };
    let mut words = line.split(|symbol: char| symbol.is_whitespace() || symbol == '"');
    words.find_map(|word| Some(in_word(word)?.map(|position| record(word, position))))
}

fn in_word(word: &str) -> Option<Result<Position, Cause>> {
    if word.contains("killersudoku")
        && let Some((_, board)) = word.split_once("bd=")
    {
        Some(sudoku_wiki(board))
    } else if let Some((flags, description)) = word.strip_prefix("3x3").and_then(|rest| rest.split_once([':', '#'])) {
        flags.contains('k').then(|| solo_killer(flags, description))
    } else if let Some(cells) = word.strip_prefix("SumoCueV1") {
        Some(sumo_cue(cells))
    } else {
        (word.len() == 81 && word.contains('<') && word.contains('^')).then(|| arrows(word.as_bytes()))
    }
}

/// `3x3::k:` and 81 numbers, each 256 times its cage's sum plus that cage's number. Forums wrap it anywhere.
#[derive(PartialEq)]
pub struct PerfectSudoku {
    code: String,
    /// The other words of its first line.
    beside: String,
}

impl PerfectSudoku {
    const FORM: &str = "Perfect Sudoku line";

    pub fn starting_in(line: &str) -> Option<Self> {
        let start = line.find("3x3::k:").or_else(|| line.find("3x3:d:k:"))?;
        let (head, numbers) = line[start..].split_once("k:")?;
        let (numbers, after) = numbers.split_at(numbers.find(|symbol| !Self::goes_on(symbol)).unwrap_or(numbers.len()));
        let code = format!("{head}k:{}", numbers.split_whitespace().format(""));
        Some(Self { code, beside: format!("{} {after}", &line[..start]) })
    }

    fn goes_on(symbol: char) -> bool {
        symbol.is_ascii_digit() || symbol.is_whitespace() || symbol == ':'
    }

    /// Takes a line, if it is the next part.
    pub fn take(&mut self, line: &str) -> bool {
        let is_part = line.chars().all(Self::goes_on) && self.code.len() + line.len() < 4096;
        self.code.extend(line.split_whitespace().filter(|_| is_part));
        is_part
    }

    pub fn is_whole(&self) -> bool {
        self.code.matches(':').count() >= 84
    }

    /// The format has no givens, so a classic puzzle is one whose cages are all single cells.
    pub fn read(&self) -> Result<Record, Cause> {
        let numbers = self.code.strip_prefix("3x3::k:").ok_or_else(|| Cause::OtherRule("diagonals".into()))?;
        let numbers: Result<Vec<u32>, _> = numbers.split_terminator(':').map(str::parse).collect();
        let numbers = numbers.map_err(|_| damaged(Self::FORM, "a number is missing or too long"))?;
        if numbers.len() != 81 {
            return Err(damaged(Self::FORM, format!("it has {} numbers, and needs 81", numbers.len())));
        }
        let cells_with = |number| NINE.cells().iter().filter(|cell| numbers[NINE.index(*cell)] == number).collect();
        let rules = rules(
            numbers
                .iter()
                .filter(|&&number| number >= 256)
                .unique()
                .map(|&number| cage(number / 256, cells_with(number))),
        )?;
        let position = match rules.cages().iter().all(|cage| cage.cells.len() == 1) {
            true => Grid::from_fn(NINE, |cell| NINE.digit(rules.cage_of(cell)?.sum)).into(),
            false => Position::new(Grid::empty(NINE)).under(rules),
        };
        Ok(Record::standard(position, Format::PerfectSudoku).leaving([Leftover::text(&self.beside)]))
    }
}

/// 81 colours, a comma, and 81 sums of two digits.
fn sudoku_wiki(board: &str) -> Result<Position, Cause> {
    const FORM: &str = "SudokuWiki link";
    let board = percent_encoding::percent_decode_str(board).decode_utf8_lossy();
    let parts = board.split(|symbol: char| !symbol.is_ascii_digit()).map(str::as_bytes).next_tuple();
    if board.split(|symbol: char| !symbol.is_ascii_alphanumeric()).next().is_some_and(|code| code.len() >= 162) {
        return Err(Cause::Refused("SudokuWiki's packed form of a killer is not known: give a picture of it".into()));
    }
    let (colours, sums) = parts
        .filter(|(colours, sums): &(&[u8], &[u8])| colours.len() == 81 && sums.len() == 162)
        .ok_or_else(|| damaged(FORM, "it needs 81 colours and 81 sums"))?;
    let sums = sums.chunks(2).map(|pair| u32::from(pair[0] - b'0') * 10 + u32::from(pair[1] - b'0')).collect_vec();
    let rules = with_sums(FORM, &sums, |one, other| colours[NINE.index(one)] == colours[NINE.index(other)])?;
    Ok(Position::new(Grid::empty(NINE)).under(rules))
}

/// The cages that neighbours form where they are joined, each with the sum that one of its cells has.
fn with_sums(form: &'static str, sums: &[u32], is_joined: impl Fn(Cell, Cell) -> bool) -> Result<Rules, Cause> {
    let with_sum =
        |cells: CellSet| match cells.iter().map(|cell| sums[NINE.index(cell)]).filter(|&sum| sum > 0).at_most_one() {
            Ok(sum) => Ok(cage(sum.unwrap_or(0), cells)),
            Err(_) => Err(damaged(form, format!("the cage of {cells} has several sums"))),
        };
    rules(NINE.patches(is_joined).into_iter().map(with_sum).collect::<Result<Vec<_>, _>>()?)
}

/// `GRID,WALLS,SUMS`, after flags.
fn solo_killer(flags: &str, description: &str) -> Result<Position, Cause> {
    use solo::FORM;
    solo::refuse_other_rules(flags)?;
    let parts = description.split(',').collect_tuple();
    let (grid, walls, sums) = parts.ok_or_else(|| {
        damaged(FORM, "it has no grid, walls and sums; for a random seed, copy Solo's Game > Specific instead")
    })?;
    let [grid, sums] = [grid, sums].map(|runs| {
        solo::numbers(runs)
            .filter(|numbers| numbers.len() == 81)
            .ok_or_else(|| damaged(FORM, "its numbers do not cover 81 cells"))
    });
    let (grid, sums) = (grid?, sums?);
    let run = |symbol: u8| match symbol {
        b'z' => (25, 0),
        b'a'..=b'y' => (usize::from(symbol - b'a') + 1, 1),
        _ => (0, 1),
    };
    let is_open = walls
        .bytes()
        .map(run)
        .flat_map(|(open, wall)| repeat_n(true, open).chain(repeat_n(false, wall)))
        .take(146)
        .collect_vec();
    if is_open.len() != 145 || grid.iter().any(|&value| value > 9) {
        return Err(damaged(FORM, "its walls or its digits do not fit a 9×9 board"));
    }
    let is_joined = |first: Cell, second: Cell| match first.row() == second.row() {
        true => is_open[first.row() * 8 + first.column()],
        false => is_open[72 + first.column() * 8 + first.row()],
    };
    Ok(Position::new(Grid::from_fn(NINE, |cell| NINE.digit(grid[NINE.index(cell)] as u8)))
        .under(with_sums(FORM, &sums, is_joined)?))
}

/// One cell of each cage has its sum, and the others point the way there.
fn arrows(symbols: &[u8]) -> Result<Position, Cause> {
    let sum = |cell: Cell| {
        b"0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghij".iter().position(|&it| it == symbols[NINE.index(cell)])
    };
    let next = |cell: &Cell| {
        let way = b"`^'< >,v.".iter().position(|&it| it == symbols[NINE.index(*cell)])? as isize;
        NINE.moved(*cell, way / 3 - 1, way % 3 - 1)
    };
    joined_by_pointers("line of arrows", next, sum)
}

/// A cell is `=` and the sum of the cage that it starts, or `+` and the index of a cell in its cage. A `J` and the
/// number of a region follow in a jigsaw.
fn sumo_cue(cells: &str) -> Result<Position, Cause> {
    const FORM: &str = "SumoCue line";
    match cells.chars().find(|symbol| !matches!(symbol, '=' | '+' | '0'..='9')) {
        Some('J') => return Err(Cause::OtherRule("jigsaw regions".into())),
        Some(other) => return Err(Cause::OtherRule(format!("SumoCue's {other:?}"))),
        None => {}
    }
    let numbers: Option<Vec<usize>> = cells.split(['=', '+']).skip(1).map(|number| number.parse().ok()).collect();
    let numbers = numbers.filter(|numbers| numbers.len() == 81).ok_or_else(|| damaged(FORM, "it needs 81 numbers"))?;
    let has_sum = cells.matches(['=', '+']).map(|sign| sign == "=").collect_vec();
    let next = |cell: &Cell| NINE.get_nth(numbers[NINE.index(*cell)]);
    joined_by_pointers(FORM, next, |cell| has_sum[NINE.index(cell)].then_some(numbers[NINE.index(cell)]))
}

/// The cages in which each cell leads to the one that has the sum.
fn joined_by_pointers(
    form: &'static str,
    next: impl Fn(&Cell) -> Option<Cell>,
    sum: impl Fn(Cell) -> Option<usize>,
) -> Result<Position, Cause> {
    let root = |cell| {
        let root = std::iter::successors(Some(cell), &next).take(81).find_map(|cell| Some((cell, sum(cell)?)));
        root.ok_or_else(|| damaged(form, format!("the pointers from {cell} lead to no sum")))
    };
    let roots: Vec<_> = NINE.cells().iter().map(root).try_collect()?;
    let cells_of = |root| NINE.cells().iter().filter(|cell| roots[NINE.index(*cell)] == root).collect();
    let cages = roots.iter().unique().map(|&root| cage(root.1.try_into().unwrap_or(u32::MAX), cells_of(root)));
    Ok(Position::new(Grid::empty(NINE)).under(rules(cages)?))
}
