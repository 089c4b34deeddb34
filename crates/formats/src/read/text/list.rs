//! Lists and tables, in which each line holds whole puzzles.

use itertools::Itertools;

use super::table::Header;
use crate::Format;
use crate::read::apps::moves;
use crate::read::error::Cause;
use crate::read::found::{Found, Kind};
use crate::read::grid::line::{self, Puzzles};
use crate::read::grid::row::{self, Row};
use crate::read::grid::symbols::{DELIMITERS, is_digit, is_rule, with_plain_digits};
use crate::read::leftover::Leftover;
use crate::read::record::Record;
use crate::read::state::keeps;

/// What a line turns out to hold.
pub enum Content {
    /// Whole puzzles, or errors in their places.
    Puzzles(Vec<Found>),
    /// The names of a table's columns.
    Header,
    /// One row of a grid, and the text that it was read from.
    Row(Row, String),
    /// A part of a frame, or the signs between two rows.
    Frame(String),
    Prose,
}

/// What the last line held, blank lines apart. It decides how a doubtful line below it is read.
#[derive(Default, PartialEq)]
enum Above {
    #[default]
    Other,
    Puzzle,
    PuzzleAndSolution,
}

#[derive(Default)]
pub struct List {
    pub header: Option<Header>,
    above: Above,
    /// The last line of prose with its number. It may turn out to be a header in words that we do not know.
    prose: Option<(usize, String)>,
}

impl List {
    /// Whether the last line held puzzles and no solution.
    pub fn is_plain(&self) -> bool {
        self.above == Above::Puzzle
    }

    /// Records that the last line was no item of a list.
    pub fn interrupt(&mut self) {
        self.above = Above::Other;
    }

    /// Takes the prose on the line above for a header if this row fits it, and tells whether it did.
    pub fn adopts_header_for(&mut self, row: &str, number: usize) -> bool {
        let above = self.prose.take().filter(|(line, _)| line + 1 == number && self.header.is_none());
        let header = above.and_then(|(_, prose)| Header::fitting(&prose, row));
        header.map(|header| self.header = Some(header)).is_some()
    }

    /// Tells what a line holds. Its puzzles get the `announced` format, if there is one.
    pub fn read(&mut self, as_written: &str, number: usize, announced: Option<Format>) -> Content {
        // Only the puzzles get plain digits. A title keeps its own numerals.
        let fields = self.header.as_mut().and_then(|header| header.fields(as_written));
        let whole_line = &*with_plain_digits(as_written);
        let line = &*with_plain_digits(fields.as_ref().map_or(whole_line, |fields| &fields.rest));
        let in_list = self.above != Above::Other;
        let blank = |format| Record::blank(announced.unwrap_or(format));
        // Each puzzle of the line gets its title and its leftovers from this template.
        let template = |format, beside: Option<Leftover>| {
            let record = blank(format).leaving(beside);
            let Some(fields) = &fields else { return record };
            record.titled(fields.title.as_deref()).leaving(fields.others.iter().cloned())
        };
        if let Some((read, kind)) = line.contains([':', '+']).then(|| moves::in_hodoku_line(line)).flatten() {
            self.above = Above::Puzzle;
            let Record { title, leftovers, .. } = template(Format::Line, row::beside_cells(line));
            let record = read.map(|record| Record { title, ..record }.leaving(leftovers));
            return Content::Puzzles(vec![Found::of(record, number, kind)]);
        }
        let words = line::in_words(line, in_list);
        if words.iter().any(Result::is_ok) {
            let template = template(Format::Line, line::beside_puzzles(line));
            return Content::Puzzles(self.puzzles(words, whole_line, number, template));
        }
        if let Some(header) = Header::parse(as_written).filter(|_| !in_list) {
            self.header = Some(header);
            return Content::Header;
        }
        let row = Row::parse(line);
        let cells = line::in_cells(line, row.as_ref(), in_list);
        Content::Puzzles(match row {
            _ if cells.iter().any(Result::is_ok) || words.is_empty() && !cells.is_empty() => {
                let format = if row.is_some_and(|row| row.format == Format::Csv) { Format::Csv } else { Format::Line };
                self.puzzles(cells, whole_line, number, template(format, row::beside_cells(line)))
            }
            _ if !words.is_empty() => self.puzzles(words, whole_line, number, blank(Format::Line)),
            _ if (in_list || row.is_none())
                && self.header.as_mut().is_some_and(|header| header.lacks_puzzle(whole_line)) =>
            {
                vec![Found::Fault(Cause::MissingPuzzle.at(number))]
            }
            Some(row) => return Content::Row(row, line.into()),
            None if is_rule(line) || !line.contains(char::is_alphanumeric) => return Content::Frame(line.into()),
            None => {
                self.prose = Some((number, as_written.into()));
                return Content::Prose;
            }
        })
    }

    /// The puzzles among the grids of one line. A full grid beside a puzzle is its solution, and is left out.
    pub fn puzzles(&mut self, grids: Puzzles, text: &str, line: usize, template: Record) -> Vec<Found> {
        let (mut full, mut puzzles): (Puzzles, Puzzles) = grids.into_iter().partition(line::is_full);
        let damaged = (full.is_empty() && text.len() > 100).then(|| line::damaged_solution(text)).flatten();
        let remark = match (&puzzles[..], &full[..], damaged) {
            ([Ok(puzzle)], [Ok(full)], _) if !keeps(&full.givens().values(), &puzzle.givens().values()) => {
                Some("the full grid beside it is not its solution, and was left out")
            }
            (.., Some(solution)) if solution.chars().all(is_digit) => {
                Some("the solution beside it has the wrong length, and was left out")
            }
            _ => None,
        };
        let is_orphan = puzzles.is_empty() && full.len() == 1 && self.is_in_place_of_solution(text);
        let has_solution = is_orphan || damaged.is_some() || !puzzles.is_empty() && !full.is_empty();
        self.above = if has_solution { Above::PuzzleAndSolution } else { Above::Puzzle };
        let may_be_one_game = puzzles.len() > 1;
        if is_orphan {
            puzzles.push(Err(Cause::MissingPuzzle));
        } else if puzzles.is_empty() {
            // A finished puzzle is its own solution, so a row may hold the same full grid twice.
            let is_pair = full.len() == 2 && full.iter().flatten().all_equal();
            puzzles.extend(full.drain(usize::from(is_pair)..));
        }
        let templates = std::iter::repeat_n(template.remarking(remark), puzzles.len());
        let records =
            puzzles.into_iter().zip(templates).map(|(puzzle, it)| puzzle.map(|puzzle| Record { puzzle, ..it }));
        let mut found = records.map(|record| Found::of(record, line, Kind::Line)).collect_vec();
        found.iter_mut().skip(1).filter_map(Found::board).for_each(|board| board.is_sibling = may_be_one_game);
        found.extend((damaged.is_some() && remark.is_none()).then(|| Found::Fault(Cause::MistypedSolution.at(line))));
        found
    }

    /// Whether the one full grid of a row stands where the table has its solutions.
    fn is_in_place_of_solution(&mut self, row: &str) -> bool {
        let by_header = self.header.as_mut().and_then(|header| header.has_solution(row));
        let lacks_first_field = row.trim_start_matches('"').starts_with([',', ';']) && row.len() > 81 && row.len() < 90;
        by_header.unwrap_or(lacks_first_field || self.above == Above::PuzzleAndSolution && row.contains(DELIMITERS))
    }
}
