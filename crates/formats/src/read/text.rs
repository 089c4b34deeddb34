//! Plain text, line by line: tells puzzles, rows, sections and everything else apart.

use std::collections::VecDeque;

use itertools::Itertools;

use super::apps::killer::{self, PerfectSudoku};
use super::apps::links::{self, Piece};
use super::apps::{cage_lines, moves};
use super::error::{Cause, ReadError};
use super::found::{Aside, Found, Kind, Voice};
use super::grid::block::{Block, Gap, Part};
use super::grid::cells;
use super::grid::cut::Cells;
use super::grid::line::{self, Puzzles};
use super::grid::row::{self, Row};
use super::grid::symbols::{DELIMITERS, is_digit, is_rule, is_separator, with_plain_digits};
use super::leftover::{Form, Leftover};
use super::record::Record;
use super::state::keeps;
use super::table::Header;
use crate::{Format, KILLER_DRAWING, Puzzle, SPF_HEADER};

/// The sections of an `.sdk` file.
#[derive(Clone, Copy, PartialEq)]
enum Section {
    Puzzle,
    State,
    Notes,
    Solution,
    Colours,
}

impl Section {
    fn parse(line: &str) -> Option<Self> {
        let name = line.strip_prefix('[').filter(|_| line.len() < 40)?.split_once(']')?.0;
        match name.to_ascii_lowercase().as_str() {
            "puzzle" => Some(Self::Puzzle),
            "state" => Some(Self::State),
            "pencilmarks" => Some(Self::Notes),
            "solution" => Some(Self::Solution),
            "colours" | "colors" | "pencilmarkcolours" | "pencilmarkcolors" => Some(Self::Colours),
            _ => None,
        }
    }
}

/// What the last line that was not blank was. It decides how a doubtful line below it is read.
#[derive(Default, PartialEq)]
enum Above {
    #[default]
    Other,
    /// A whole puzzle.
    Puzzle,
    PuzzleAndSolution,
    /// The start of a killer that goes on, and its line.
    WrappedKiller(PerfectSudoku, usize),
    /// A part of a killer that we drew in characters.
    DrawnKiller,
}

#[derive(Default)]
pub struct Text {
    /// What has been found, in order.
    pub found: VecDeque<Found>,
    /// The format that a header has announced.
    pub announced: Option<Format>,
    block: Block,
    section: Option<Section>,
    header: Option<Header>,
    above: Above,
}

impl Text {
    /// Everything in a piece of text that stands within one line of its file.
    pub fn read_all(text: &str, number: usize) -> Vec<Found> {
        let mut reader = Self::default();
        text.lines().for_each(|line| reader.line(line, number));
        reader.close_block();
        reader.found.into()
    }

    pub fn line(&mut self, line: &str, number: usize) {
        let trimmed = line.trim();
        if self.takes_killer(trimmed, number) {
            // It was a killer, or a part of one.
        } else if trimmed.is_empty() && !is_empty_row(line) {
            self.block.skip(Gap::Blank);
        } else if let Some(comment) = comment(trimmed) {
            self.comment(trimmed, comment, number);
        } else if let Some(pieces) = links::in_line(trimmed) {
            self.links(pieces, number);
        } else if let Some(section) = Section::parse(trimmed) {
            self.close_block();
            self.section = Some(section);
            if section == Section::Puzzle {
                self.announced = Some(Format::Sdk);
            }
        } else if moves::is_like_simple_sudoku(trimmed) || cage_lines::is_one(trimmed) {
            self.prose(line, number);
        } else {
            self.content(line, number);
        }
    }

    /// Reads a line that is a killer, or a part of one, and tells whether it was.
    fn takes_killer(&mut self, line: &str, number: usize) -> bool {
        let goes_on = match &mut self.above {
            Above::DrawnKiller => line.starts_with(|first| ('─'..='╿').contains(&first)),
            Above::WrappedKiller(begun, _) => begun.take(line),
            _ => false,
        };
        if !goes_on {
            self.close_killer();
            if line == KILLER_DRAWING {
                self.close_block();
                let cause = Cause::Refused("a killer that is drawn in characters cannot be read back".into());
                self.add(Found::Fault(cause.at(number)));
                self.above = Above::DrawnKiller;
            } else if comment(line).is_some() {
                return false;
            } else if let Some(begun) = PerfectSudoku::starting_in(line) {
                self.close_block();
                self.above = Above::WrappedKiller(begun, number);
            } else if let Some(read) = killer::in_line(line) {
                self.close_block();
                self.above = Above::Other;
                self.add(Found::of(read, number, Kind::Puzzle));
            } else {
                return false;
            }
        }
        if matches!(&self.above, Above::WrappedKiller(begun, _) if begun.is_whole()) {
            self.close_killer();
        }
        true
    }

    fn close_killer(&mut self) {
        match std::mem::take(&mut self.above) {
            Above::WrappedKiller(whole, line) => self.add(Found::of(whole.read(), line, Kind::Puzzle)),
            Above::DrawnKiller => {}
            above => self.above = above,
        }
    }

    fn links(&mut self, (pieces, rest): (Vec<Piece>, Vec<Leftover>), number: usize) {
        self.close_block();
        for piece in pieces {
            match piece {
                Piece::Word(word) => {
                    let template = Record::blank(Format::Line).leaving(rest.clone());
                    self.puzzles(line::in_words(word, false), word, number, template);
                }
                Piece::Link(link) => {
                    let kind = if link.as_ref().is_ok_and(|it| !it.has_cages()) { Kind::Link } else { Kind::Puzzle };
                    self.add(Found::of(link.map(|record| record.leaving(rest.clone())), number, kind));
                }
            }
        }
        self.above = Above::Other;
    }

    /// Whether a plain line would now be read with nothing to add to it.
    pub fn is_in_plain_list(&self) -> bool {
        self.above == Above::Puzzle && self.found.is_empty() && self.block.is_empty() && self.section.is_none()
    }

    /// Hands on the grids that are complete, and tells whether nothing is left half read.
    pub fn settle(&mut self) -> bool {
        if self.block.is_whole() {
            self.close_block();
        }
        self.block.is_empty() && !matches!(self.above, Above::WrappedKiller(..))
    }

    pub fn close_block(&mut self) {
        self.close_killer();
        if self.block.is_empty() {
            return;
        }
        for part in self.block.take() {
            match part {
                Part::Grid(cells, beside) => self.grid(cells, beside),
                Part::Fault(error) => self.add(Found::Fault(error)),
                Part::Aside(aside) => self.add(Found::Aside(aside)),
            }
        }
    }

    fn comment(&mut self, line: &str, text: &str, number: usize) {
        if line.get(..SPF_HEADER.len()).is_some_and(|start| start.eq_ignore_ascii_case(SPF_HEADER)) {
            self.announced = Some(Format::Spf);
            return;
        }
        self.block.skip(Gap::Comment);
        self.settle();
        // SadMan's headers are a letter each: D is the description, C a comment, and the others are facts.
        let (leftover, voice) = match line.as_bytes() {
            [b'#', b'D', ..] if !text[1..].starts_with(char::is_lowercase) => {
                (Leftover::text(&text[1..]), Voice::Title)
            }
            [b'#', letter @ b'A'..=b'Z', next, ..] if !next.is_ascii_lowercase() => match b"ABHLNSU".contains(letter) {
                true => (Leftover::new("source", &text[1..], Form::Text), Voice::Data),
                false => (Leftover::text(text), Voice::Data),
            },
            // A puzzle that is commented out says nothing about the others.
            _ if line::in_words(text, false).iter().any(Result::is_ok) => return,
            _ => (Leftover::text(text), Voice::Comment),
        };
        self.aside(Aside { leftover, line: number, voice });
    }

    /// An aside among rows waits for them, so that it comes out between the right grids.
    pub fn aside(&mut self, aside: Aside) {
        if self.block.is_empty() { self.add(Found::Aside(aside)) } else { self.block.interrupt(aside) }
    }

    fn content(&mut self, written: &str, number: usize) {
        let whole_line = &*with_plain_digits(written);
        let fields = self.header.as_mut().and_then(|header| header.fields(whole_line));
        let line = fields.as_ref().map_or(whole_line, |fields| &fields.rest);
        let in_list = matches!(self.above, Above::Puzzle | Above::PuzzleAndSolution);
        // Each puzzle of the line gets its title and its leftovers from this.
        let template = |format, beside: Option<Leftover>| {
            let record = Record::blank(format).leaving(beside);
            let Some(fields) = &fields else { return record };
            record.titled(fields.title.as_deref()).leaving(fields.others.iter().cloned())
        };
        if let Some((read, kind)) = line.contains([':', '+']).then(|| moves::in_hodoku_line(line)).flatten() {
            self.close_block();
            self.above = Above::Puzzle;
            let Record { title, leftovers, .. } = template(Format::Line, row::beside_cells(line));
            return self.record(read.map(|record| Record { title, ..record }.leaving(leftovers)), number, kind);
        }
        let words = line::in_words(line, in_list);
        if words.iter().any(Result::is_ok) {
            return self.puzzles(words, whole_line, number, template(Format::Line, line::beside_puzzles(line)));
        }
        if let Some(header) = Header::parse(whole_line).filter(|_| !in_list) {
            self.close_block();
            (self.header, self.announced) = (Some(header), Some(Format::Csv));
            return self.aside(Aside { leftover: Leftover::text(""), line: number, voice: Voice::Prose });
        }
        let row = Row::parse(line);
        let cells = line::in_cells(line, row.as_ref(), in_list);
        match row {
            _ if cells.iter().any(Result::is_ok) || words.is_empty() && !cells.is_empty() => {
                let format = if row.is_some_and(|row| row.format == Format::Csv) { Format::Csv } else { Format::Line };
                self.puzzles(cells, whole_line, number, template(format, row::beside_cells(line)));
            }
            _ if !words.is_empty() => self.puzzles(words, whole_line, number, Record::blank(Format::Line)),
            _ if in_list && self.header.as_mut().is_some_and(|header| header.lacks_puzzle(whole_line)) => {
                self.add(Found::Fault(Cause::MissingPuzzle.at(number)));
            }
            Some(row) => {
                self.above = Above::Other;
                self.block.push(row, line, number);
                if self.block.is_crowded() {
                    self.close_block();
                }
            }
            None if is_rule(line) || !line.contains(char::is_alphanumeric) => self.block.rule(line, number),
            None => self.prose(written, number),
        }
    }

    /// A full grid beside a puzzle is its solution.
    fn puzzles(&mut self, found: Puzzles, text: &str, line: usize, mut template: Record) {
        self.close_block();
        let (mut full, mut puzzles): (Puzzles, Puzzles) = found.into_iter().partition(line::is_full);
        let damaged = (full.is_empty() && text.len() > 100).then(|| line::damaged_solution(text)).flatten();
        let remark = match (&puzzles[..], &full[..], damaged) {
            ([Ok(puzzle)], [Ok(full)], _) if !keeps(&full.givens(), &puzzle.givens()) => {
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
        if is_orphan {
            puzzles.push(Err(Cause::MissingPuzzle));
        } else if puzzles.is_empty() {
            // A finished puzzle is its own solution.
            let is_pair = full.len() == 2 && full.iter().flatten().all_equal();
            puzzles.extend(full.drain(usize::from(is_pair)..));
        }
        template.format = self.announced.unwrap_or(template.format);
        for (puzzle, template) in puzzles.into_iter().zip(std::iter::repeat(template.remarking(remark))) {
            self.record(puzzle.map(|puzzle| Record { puzzle, ..template }), line, Kind::Line);
        }
        if damaged.is_some() && remark.is_none() {
            self.found.push_back(Found::Fault(Cause::MistypedSolution.at(line)));
        }
    }

    /// Whether the one full grid of a row stands where the table has its solutions.
    fn is_in_place_of_solution(&mut self, row: &str) -> bool {
        let by_header = self.header.as_mut().and_then(|header| header.has_solution(row));
        let lacks_first_field = row.trim_start_matches('"').starts_with([',', ';']) && row.len() > 81 && row.len() < 90;
        by_header.unwrap_or(lacks_first_field || self.above == Above::PuzzleAndSolution && row.contains(DELIMITERS))
    }

    fn prose(&mut self, line: &str, number: usize) {
        self.close_block();
        self.above = Above::Other;
        self.add(Found::aside(Leftover::text(line), number, Voice::Prose));
    }

    fn grid(&mut self, Cells { tokens, lines, last_line, format, remark }: Cells, beside: Vec<Leftover>) {
        let line_of = |cause: &Cause| if let Cause::Cell { row, .. } = cause { lines[row - 1] } else { lines[0] };
        if self.section == Some(Section::Notes) && tokens.len() == 81 {
            return self.add(match cells::notes(&tokens) {
                Ok(notes) => Found::Notes(notes, lines[0]),
                Err(cause) => Found::Fault(ReadError { line: Some(line_of(&cause)), ..cause.into() }),
            });
        }
        let puzzle = cells::puzzle(&tokens);
        let line = puzzle.as_ref().map_or_else(line_of, |_| lines[0]);
        let kind = if format == Format::Line { Kind::Line } else { Kind::Rows };
        let format = if self.section.is_some() { Format::Sdk } else { format };
        let record = |puzzle: Puzzle| Record::new(puzzle, format).remarking(remark).leaving(beside);
        let mut found = Found::of(puzzle.map(record), line, self.kind_in_section(kind));
        found.board().into_iter().for_each(|board| board.last_line = last_line);
        self.add(found);
    }

    fn record(&mut self, record: Result<Record, Cause>, line: usize, kind: Kind) {
        self.add(Found::of(record, line, self.kind_in_section(kind)));
    }

    fn kind_in_section(&self, otherwise: Kind) -> Kind {
        match self.section {
            Some(Section::Puzzle) => Kind::Puzzle,
            Some(Section::State) => Kind::State,
            _ => otherwise,
        }
    }

    /// A section holds one grid.
    pub fn add(&mut self, found: Found) {
        match (self.section.take_if(|_| found.counts()), found) {
            (Some(Section::Solution), _) => {}
            (Some(Section::Colours), Found::Board(board)) => {
                let colours = Leftover::new("[Colours]", "", Form::Work);
                self.found.push_back(Found::aside(colours, board.record.line, Voice::Data));
            }
            (Some(Section::Colours), _) => {}
            (_, found) => self.found.push_back(found),
        }
    }
}

/// Nine empty cells, where an empty cell is a space or nothing between tabs.
fn is_empty_row(line: &str) -> bool {
    line == " ".repeat(9) || matches!(line.len(), 8 | 9 | 15) && line.bytes().all(|byte| byte == b'\t')
}

/// The text of a comment. A `#` may also be an empty cell, start a spreadsheet's error, or stand before the number
/// of a puzzle.
fn comment(line: &str) -> Option<&str> {
    let Some(text) = line.strip_prefix('#') else { return line.strip_prefix("//") };
    let cells = line.chars().filter(|&symbol| !is_separator(symbol));
    let has_cells = cells.clone().all(|symbol| symbol == '#' || is_digit(symbol)) && matches!(cells.count(), 9 | 81);
    let is_spaced_evenly = !text.starts_with(' ') || text.split(is_separator).all(|word| word.len() <= 1);
    let holds_puzzle = text.starts_with(|symbol| symbol == '#' || is_digit(symbol))
        && line::in_words(line, false).iter().any(Result::is_ok);
    let is_sheet_error = ["DIV/0!", "N/A", "NAME?", "REF!", "VALUE!"].iter().any(|error| text.starts_with(error));
    (!(has_cells && is_spaced_evenly || holds_puzzle || is_sheet_error)).then(|| text.trim_start_matches('#'))
}
