//! Plain text, line by line: tells puzzles, rows, titles, sections and logs apart.

use std::collections::VecDeque;

use super::block::{Block, Cells, Gap};
use super::found::{Found, Kind};
use super::row::{Row, is_rule};
use super::table::Header;
use super::token::Token;
use super::{Cause, cells, line};
use crate::formats::{Format, Puzzle, SPF_HEADER, tidy_title};

/// The sections of an `.sdk` file.
#[derive(Clone, Copy, PartialEq)]
enum Section {
    Puzzle,
    State,
    Notes,
    /// Grids of colours, and the like.
    Ignored,
}

impl Section {
    fn parse(line: &str) -> Option<Self> {
        let name = line.strip_prefix('[')?.split_once(']')?.0;
        match name.to_ascii_lowercase().as_str() {
            "puzzle" => Some(Self::Puzzle),
            "state" => Some(Self::State),
            "pencilmarks" => Some(Self::Notes),
            "solution" | "colours" | "colors" | "pencilmarkcolours" | "pencilmarkcolors" => Some(Self::Ignored),
            _ => None,
        }
    }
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
    title: Option<String>,
    /// The lines of other text since the last board.
    prose: usize,
    /// Whether the last line that was not blank held a whole puzzle.
    in_list: bool,
}

impl Text {
    /// Everything in a piece of text that starts on this line.
    pub fn read_all(text: &str, first_line: usize) -> VecDeque<Found> {
        let mut reader = Self::default();
        text.lines().for_each(|line| reader.line(line, first_line));
        reader.close_block();
        reader.found
    }

    pub fn line(&mut self, line: &str, number: usize) {
        let trimmed = line.trim();
        if trimmed.is_empty() && !is_empty_row(line) {
            self.block.skip(Gap::Blank);
        } else if let Some(comment) = comment(trimmed) {
            self.comment(trimmed, comment);
        } else if let Some(section) = Section::parse(trimmed).filter(|_| trimmed.len() < 40) {
            self.close_block();
            self.section = Some(section);
            self.announced = Some(Format::Sdk);
        } else {
            self.content(line, number);
        }
    }

    /// Whether a plain line would now be read with nothing to add to it.
    pub fn is_in_plain_list(&self) -> bool {
        self.in_list
            && self.found.is_empty()
            && self.block.is_empty()
            && self.section.is_none()
            && self.title.is_none()
            && self.prose == 0
    }

    /// Hands on the grids that are complete, and tells whether nothing is left half read.
    pub fn settle(&mut self) -> bool {
        if self.block.is_whole() {
            self.close_block();
        }
        self.block.is_empty()
    }

    pub fn close_block(&mut self) {
        if self.block.is_empty() {
            return;
        }
        for grid in self.block.take_grids() {
            match grid {
                Ok(cells) => self.grid(cells),
                Err(error) => self.add(Found::Fault(error)),
            }
        }
    }

    fn comment(&mut self, line: &str, text: &str) {
        if line.get(..SPF_HEADER.len()).is_some_and(|start| start.eq_ignore_ascii_case(SPF_HEADER)) {
            self.announced = Some(Format::Spf);
            return;
        }
        self.block.skip(Gap::Comment);
        self.settle();
        // SadMan's headers are a letter each, of which D is the description.
        match line.as_bytes() {
            [b'#', b'D', ..] if !text[1..].starts_with(char::is_lowercase) => self.title = tidy_title(&text[1..]),
            [b'#', b'A'..=b'Z', b' ', ..] | [b'#', b'A'..=b'Z'] => {}
            _ if self.title.is_none() && text.contains(char::is_alphanumeric) => self.title = tidy_title(text),
            _ => {}
        }
    }

    fn content(&mut self, line: &str, number: usize) {
        let fields = self.header.as_ref().and_then(|header| header.fields(line));
        let mut puzzles = line::puzzles(fields.as_ref().map_or(line, |fields| &fields.rest), self.in_list);
        let mut format = self.announced.unwrap_or(Format::Line);
        let is_sound = puzzles.iter().any(Result::is_ok);
        if !is_sound
            && !self.in_list
            && let Some(header) = Header::parse(line)
        {
            self.close_block();
            (self.header, self.announced, self.title) = (Some(header), Some(Format::Csv), None);
            return;
        }
        let (title, cells) = fields.map_or((None, None), |fields| (fields.title, fields.cells));
        let listed = cells.map(|tokens| Row { tokens, doubtful: false, format: Format::Csv });
        let row = if is_sound { None } else { listed.or_else(|| Row::parse(line)) };
        if let Some(row) = row.as_ref().filter(|row| row.is_whole_grid() && (puzzles.is_empty() || row.width() == 81)) {
            puzzles = row.puzzles();
            format = if row.format == Format::Csv { Format::Csv } else { format };
        }
        if !puzzles.is_empty() {
            self.close_block();
            self.title = title.as_deref().and_then(tidy_title).or(self.title.take());
            for puzzle in puzzles {
                self.puzzle(puzzle, number, format, Kind::Line);
            }
            self.in_list = true;
        } else if let Some(row) = row {
            self.in_list = false;
            self.block.push(row, number);
            if self.block.is_crowded() {
                self.close_block();
            }
        } else if is_rule(line) || !line.contains(char::is_alphanumeric) {
            self.block.skip(Gap::Rule);
        } else {
            self.prose(line);
        }
    }

    fn prose(&mut self, line: &str) {
        self.close_block();
        self.prose += 1;
        self.in_list = false;
        let text = line.trim_matches(|symbol: char| symbol.is_whitespace() || ",;:\"=-*".contains(symbol));
        let is_title = text.len() <= 200
            && text.contains(char::is_alphabetic)
            && !text.contains(['=', '{', '}'])
            && !["Invalid", "Unsolvable"].contains(&text);
        self.title = if is_title { tidy_title(text) } else { None };
    }

    fn grid(&mut self, Cells { tokens, lines, format }: Cells) {
        let line_of = |cause: &Cause| if let Cause::Cell { row, .. } = cause { lines[row - 1] } else { lines[0] };
        if self.section == Some(Section::Notes) && tokens.len() == 81 {
            let notes = cells::notes(&tokens).map(|notes| Found::Notes(notes, lines[0]));
            return self.add(notes.unwrap_or_else(|cause| {
                let line = line_of(&cause);
                Found::Fault(cause.at(line))
            }));
        }
        let puzzle = cells::puzzle(&tokens);
        let line = puzzle.as_ref().map_or_else(line_of, |_| lines[0]);
        let kind = if format == Format::Line { Kind::Line } else { Kind::Rows };
        self.puzzle(puzzle, line, if self.section.is_some() { Format::Sdk } else { format }, kind);
    }

    fn puzzle(&mut self, puzzle: Result<Puzzle, Cause>, line: usize, format: Format, kind: Kind) {
        let kind = match self.section {
            Some(Section::Puzzle) => Kind::Puzzle,
            Some(Section::State) => Kind::State,
            _ => kind,
        };
        self.add(
            puzzle.map_or_else(|cause| Found::Fault(cause.at(line)), |puzzle| Found::board(puzzle, line, format, kind)),
        );
    }

    /// A section holds one grid, and a title names one board.
    pub fn add(&mut self, mut found: Found) {
        let (title, prose) = (self.title.take(), std::mem::take(&mut self.prose));
        if let Found::Board(board) = &mut found {
            board.record.title = board.record.title.take().or(title);
            board.prose_above = prose;
        }
        if self.section.take() != Some(Section::Ignored) {
            self.found.push_back(found);
        }
    }
}

impl Row {
    /// Whether the line holds the separate cells of a whole grid, or most of them.
    fn is_whole_grid(&self) -> bool {
        let digits = self.tokens.iter().filter(|token| token.value().is_some_and(|value| value > 0)).count();
        let is_empty_grid = self.width() == 81 && matches!(self.filler(), Some(Token::Symbol('.' | '0' | '_')));
        let strangers = self
            .tokens
            .iter()
            .filter(|token| token.value().is_some_and(|value| value > 16) && token.marks().is_none())
            .count();
        self.width() > 32 && (digits > 0 || is_empty_grid) && strangers < 3 && (!self.doubtful || self.width() == 81)
    }

    fn puzzles(&self) -> Vec<Result<Puzzle, Cause>> {
        let size = if self.width().is_multiple_of(81) { 81 } else { self.width() };
        line::without_solutions(self.tokens.chunks(size).map(cells::puzzle).collect())
    }
}

/// Nine empty cells, where an empty cell is a space or nothing between tabs.
fn is_empty_row(line: &str) -> bool {
    line == " ".repeat(9) || matches!(line.len(), 8 | 9 | 15) && line.bytes().all(|byte| byte == b'\t')
}

/// The text of a comment. A line that starts with `#` may also be cells, with `#` for empty.
fn comment(line: &str) -> Option<&str> {
    let text = line.strip_prefix('#').or_else(|| line.strip_prefix("//"))?;
    let cells = line.chars().filter(|&symbol| matches!(symbol, '#' | '1'..='9')).count();
    let is_cells = line.starts_with('#')
        && matches!(cells, 9 | 81)
        && line.chars().all(|symbol| "#123456789 ,;|\t".contains(symbol));
    (!is_cells).then(|| text.trim_start_matches('#'))
}
