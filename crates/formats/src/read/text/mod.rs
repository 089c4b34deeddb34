//! Reads plain text line by line, and passes each line to the part that understands it.

mod comment;
mod findings;
mod list;
mod open_killer;
mod table;

use itertools::Itertools;

use findings::{Findings, Section};
use list::{Content, List};
use open_killer::OpenKiller;

use super::apps::links::{self, Piece};
use super::apps::{cage_lines, moves};
use super::error::Cause;
use super::found::{Aside, Found, Kind, Voice};
use super::grid::block::{Block, Gap, Part};
use super::grid::cut::Cells;
use super::grid::{cells, line};
use super::leftover::Leftover;
use super::record::Record;
use crate::{Format, Puzzle, SPF_HEADER};

/// A quote that is still open after so many lines was not meant to begin a field.
const MOST_LINES_IN_ROW: usize = 50;

#[derive(Default)]
pub struct Text {
    pub findings: Findings,
    /// The rows that have not been cut into grids yet.
    block: Block,
    killer: Option<OpenKiller>,
    list: List,
    /// The numbered lines of a table's row whose quoted field has not ended yet.
    open_row: Vec<(usize, String)>,
}

impl Text {
    /// Reads a whole piece of text that stands within one line of its file, such as a string in JSON.
    pub fn read_all(text: &str, number: usize) -> Vec<Found> {
        let mut reader = Self::default();
        text.lines().for_each(|line| reader.line(line, number));
        reader.close_block();
        reader.findings.queue.into()
    }

    /// Takes a line. In a table, a row goes on past a line break inside quotes.
    pub fn line(&mut self, line: &str, number: usize) {
        let has_puzzle = |line: &str| line::in_words(line, false).iter().any(Result::is_ok);
        // A stray quote must not swallow the rows below it.
        if self.open_row.len() == MOST_LINES_IN_ROW
            || self.open_row.iter().any(|(_, it)| has_puzzle(it)) && has_puzzle(line)
        {
            self.give_up_row();
        }
        let Some(header) = self.list.header.as_mut().filter(|_| !self.open_row.is_empty() || line.contains('"')) else {
            return self.row(line, number);
        };
        self.open_row.push((number, line.into()));
        let row = self.open_row.iter().map(|(_, line)| line).join(" ");
        if !header.leaves_a_quote_open(&row) {
            let (first, _) = std::mem::take(&mut self.open_row)[0];
            self.row(&row, first);
        }
    }

    fn give_up_row(&mut self) {
        std::mem::take(&mut self.open_row).into_iter().for_each(|(number, line)| self.row(&line, number));
    }

    /// Reads a line, and gives what it holds the tags and the title of its row if it is in a table.
    fn row(&mut self, line: &str, number: usize) {
        if self.list.adopts_header_for(line, number) {
            // That line was no title after all.
            self.prose("", number - 1);
        }
        let earlier = self.findings.queue.len();
        self.dispatch(line, number);
        let Some(header) = &mut self.list.header else { return };
        for found in self.findings.queue.iter_mut().skip(earlier).filter(|found| found.line() == Some(number)) {
            found.tags().into_iter().for_each(|tags| *tags = header.tags(line));
            if let Some(title @ None) = found.title() {
                *title = header.title(line);
            }
        }
    }

    fn dispatch(&mut self, line: &str, number: usize) {
        let trimmed = line.trim();
        if self.takes_killer(trimmed, number) {
            self.list.interrupt();
        } else if trimmed.is_empty() && !is_empty_row(line) {
            self.block.skip(Gap::Blank);
        } else if let Some(text) = comment::text_of(trimmed) {
            self.comment(trimmed, text, number);
        } else if let Some((pieces, rest)) = links::in_line(trimmed) {
            self.links(pieces, &rest, number);
        } else if let Some(section) = Section::parse(trimmed) {
            self.close_block();
            self.findings.open(section);
        } else if moves::is_like_simple_sudoku(trimmed) || cage_lines::is_one(trimmed) {
            self.prose(line, number);
        } else {
            self.content(line, number);
        }
    }

    /// Adds an aside. One that stands among rows waits for them, so that it comes out between the right grids.
    pub fn aside(&mut self, aside: Aside) {
        if self.block.is_empty() { self.findings.add(Found::Aside(aside)) } else { self.block.interrupt(aside) }
    }

    /// Whether the next line, if it holds only a puzzle, would be read with no title and no leftovers.
    pub fn is_in_plain_list(&self) -> bool {
        let is_quiet = self.findings.queue.is_empty() && self.findings.section().is_none();
        self.list.is_plain() && is_quiet && self.block.is_empty() && self.open_row.is_empty()
    }

    /// Hands on the grids that are complete, and tells whether nothing is left half read.
    pub fn settle(&mut self) -> bool {
        if self.block.is_whole() {
            self.close_block();
        }
        self.block.is_empty() && !matches!(self.killer, Some(OpenKiller::Wrapped(..)))
    }

    /// Hands on everything that is half read, because no further line belongs to it.
    pub fn close_block(&mut self) {
        self.give_up_row();
        self.close_killer();
        if self.block.is_empty() {
            return;
        }
        for part in self.block.take() {
            match part {
                Part::Grid(cells, beside) => {
                    let found = grid(cells, beside, self.findings.section());
                    self.findings.add_cells(found);
                }
                Part::Fault(error) => self.findings.add(Found::Fault(error)),
                Part::Aside(aside) => self.findings.add(Found::Aside(aside)),
            }
        }
    }

    /// Reads a line if it is a killer or a part of one, and tells whether it was.
    fn takes_killer(&mut self, line: &str, number: usize) -> bool {
        if !self.killer.as_mut().is_some_and(|killer| killer.takes(line)) {
            self.close_killer();
            let Some((found, open)) = OpenKiller::starting_in(line, number) else { return false };
            self.close_block();
            found.into_iter().for_each(|found| self.findings.add(found));
            self.killer = open;
        }
        if self.killer.as_ref().is_some_and(OpenKiller::is_whole) {
            self.close_killer();
        }
        true
    }

    fn close_killer(&mut self) {
        if let Some(found) = self.killer.take().and_then(OpenKiller::close) {
            self.findings.add(found);
        }
    }

    fn comment(&mut self, line: &str, text: &str, number: usize) {
        if line.get(..SPF_HEADER.len()).is_some_and(|start| start.eq_ignore_ascii_case(SPF_HEADER)) {
            self.findings.announced = Some(Format::Spf);
            return;
        }
        self.block.skip(Gap::Comment);
        self.settle();
        if let Some((leftover, voice)) = comment::meaning(line, text) {
            self.aside(Aside { leftover, line: number, voice });
        }
    }

    fn links(&mut self, pieces: Vec<Piece>, rest: &[Leftover], number: usize) {
        self.close_block();
        for piece in pieces {
            match piece {
                Piece::Word(word) => {
                    let template =
                        Record::blank(self.findings.announced.unwrap_or(Format::Line)).leaving(rest.to_vec());
                    let found = self.list.puzzles(line::in_words(word, false), word, number, template);
                    found.into_iter().for_each(|found| self.findings.add_cells(found));
                }
                Piece::Link(link) => {
                    let kind = if link.as_ref().is_ok_and(|it| it.puzzle.position().is_ok()) {
                        Kind::Link
                    } else {
                        Kind::Puzzle
                    };
                    self.findings.add(Found::of(link.map(|record| record.leaving(rest.to_vec())), number, kind));
                }
            }
        }
        self.list.interrupt();
    }

    fn content(&mut self, line: &str, number: usize) {
        match self.list.read(line, number, self.findings.announced) {
            Content::Puzzles(found) => {
                self.close_block();
                found.into_iter().for_each(|found| self.findings.add_cells(found));
            }
            Content::Header => {
                self.findings.announced = Some(Format::Csv);
                // The header is no title, but it does end the title that stands above it.
                self.prose("", number);
            }
            Content::Row(row, text) => {
                self.list.interrupt();
                self.block.push(row, text, number);
                if self.block.is_crowded() {
                    self.close_block();
                }
            }
            Content::Frame(text) => self.block.rule(&text, number),
            Content::Prose => self.prose(line, number),
        }
    }

    fn prose(&mut self, line: &str, number: usize) {
        self.close_block();
        self.list.interrupt();
        self.findings.add(Found::aside(Leftover::text(line), number, Voice::Prose));
    }
}

/// The board that the cells of some rows make, or the pencil marks if their section says so.
fn grid(cells: Cells, beside: Vec<Leftover>, section: Option<Section>) -> Found {
    let Cells { tokens, lines, last_line, format, remark } = cells;
    let line_of = |cause: &Cause| if let Cause::Cell { row, .. } = cause { lines[row - 1] } else { lines[0] };
    if section == Some(Section::Notes) && tokens.len() == 81 {
        let notes = cells::notes(&tokens).map_err(|cause| (line_of(&cause), cause));
        return notes.map_or_else(|(line, cause)| Found::Fault(cause.at(line)), |notes| Found::Notes(notes, lines[0]));
    }
    let puzzle = cells::puzzle(&tokens);
    let line = puzzle.as_ref().map_or_else(line_of, |_| lines[0]);
    let kind = if format == Format::Line { Kind::Line } else { Kind::Rows };
    let format = if section.is_some() { Format::Sdk } else { format };
    let record = |puzzle: Puzzle| Record::new(puzzle, format).remarking(remark).leaving(beside);
    let mut found = Found::of(puzzle.map(record), line, kind);
    found.board().into_iter().for_each(|board| board.last_line = last_line);
    found
}

/// Whether a line is nine empty cells, where an empty cell is a space or nothing between tabs.
fn is_empty_row(line: &str) -> bool {
    line == " ".repeat(9) || matches!(line.len(), 8 | 9 | 15) && line.bytes().all(|byte| byte == b'\t')
}
