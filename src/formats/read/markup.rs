//! XML and HTML, flattened into lines of plain text.

use itertools::Itertools;
use quick_xml::XmlVersion;
use quick_xml::escape::resolve_xml_entity;
use quick_xml::events::{BytesStart, Event};

use super::found::{Found, Kind};
use super::text::Text;
use super::token::Token;
use super::{Cause, cells};
use crate::board::{Cell, Digit, DigitSet, ParseError, Position};
use crate::formats::{Format, Puzzle};

pub fn starts(line: &str) -> bool {
    let name = line.trim_start().strip_prefix('<');
    name.is_some_and(|name| name.starts_with(|first: char| first.is_ascii_alphabetic() || first == '?' || first == '!'))
}

/// Feeds `text` the content of a document, and those of its attributes that may be puzzles.
pub fn read(document: &str, first_line: usize, text: &mut Text) {
    let mut reader = quick_xml::Reader::from_str(document);
    let config = reader.config_mut();
    (config.check_end_names, config.allow_unmatched_ends, config.allow_dangling_amp) = (false, true, true);
    config.expand_empty_elements = true;
    let mut flat = Flat { text, partial: String::new(), line: first_line, open: 0, in_table_row: false };
    let is_xml = document.trim_start().starts_with("<?xml") || document.contains("<opensudoku");
    let (mut position, mut line) = (0, first_line);
    let fault = loop {
        flat.line = line;
        match reader.read_event() {
            Ok(Event::Start(tag)) => flat.start(&tag),
            Ok(Event::End(tag)) => flat.end(&tag.local_name().as_ref().to_ascii_lowercase()),
            Ok(Event::Text(content)) => flat.content(&content),
            Ok(Event::CData(content)) => flat.content(&content),
            Ok(Event::GeneralRef(name)) => match name.resolve_char_ref() {
                Ok(Some(symbol)) => flat.content(symbol.encode_utf8(&mut [0; 4])),
                _ => flat.content(resolve_xml_entity(&name).unwrap_or(" ")),
            },
            Ok(Event::Eof) => break (is_xml && flat.open > 0).then(|| "an element is not closed".into()),
            Ok(_) => {}
            Err(error) => break Some(error.to_string()),
        }
        let end = (reader.buffer_position() as usize).clamp(position, document.len());
        line += memchr::memchr_iter(b'\n', &document.as_bytes()[position..end]).count();
        position = end;
    };
    match fault {
        Some(fault) if flat.open > 0 => {
            flat.end_line();
            text.close_block();
            text.add(Found::Fault(Cause::Syntax { language: "XML", fault }.at(line)));
        }
        // What follows the document is plain text, where a < is no fault.
        Some(_) => {
            flat.content(document.get(position..).unwrap_or_default());
            flat.end_line();
        }
        None => flat.end_line(),
    }
}

struct Flat<'a> {
    text: &'a mut Text,
    partial: String,
    line: usize,
    open: usize,
    in_table_row: bool,
}

impl Flat<'_> {
    fn start(&mut self, tag: &BytesStart) {
        self.open += 1;
        match tag.local_name().as_ref().to_ascii_lowercase().as_str() {
            "tr" | "row" => {
                self.end_line();
                self.in_table_row = true;
            }
            "br" => self.end_line(),
            _ => {}
        }
        for attribute in tag.html_attributes().with_checks(false).flatten() {
            let value = attribute.normalized_value(XmlVersion::Implicit1_0).unwrap_or_else(|_| attribute.value.clone());
            if attribute.key.as_ref() == "data" && tag.local_name().as_ref() == "game" {
                self.end_line();
                let game = saved_game(&value).unwrap_or_else(|| Ok(Position::new(value.parse()?)));
                self.text.add(Found::new(game.map(Puzzle::Standard), self.line, Format::Line, Kind::Puzzle));
            } else if value.len() >= 60 && !value.contains(' ') {
                self.end_line();
                self.text.line(&value, self.line);
            }
        }
    }

    fn end(&mut self, name: &str) {
        self.open = self.open.saturating_sub(1);
        match name {
            "td" | "th" | "cell" if self.in_table_row => self.partial.push(','),
            "tr" | "row" => {
                self.in_table_row = false;
                self.end_line();
            }
            "table" | "pre" => {
                self.end_line();
                self.text.close_block();
            }
            "b" | "i" | "u" | "a" | "em" | "strong" | "span" | "font" => {}
            _ if self.in_table_row => {}
            // These describe a collection, and name no puzzle in it.
            "author" | "description" | "comment" | "created" | "source" | "sourceurl" | "level" | "text" => {
                self.partial.clear()
            }
            _ => self.end_line(),
        }
    }

    fn content(&mut self, content: &str) {
        if self.in_table_row {
            self.partial.push_str(content.trim());
            return;
        }
        for (index, part) in content.split('\n').enumerate() {
            if index > 0 {
                let line = std::mem::take(&mut self.partial);
                // The indentation of tags is no row of empty cells.
                self.text.line(if line.trim().is_empty() { "" } else { &line }, self.line);
                self.line += 1;
            }
            self.partial.push_str(part);
        }
    }

    fn end_line(&mut self) {
        let line = std::mem::take(&mut self.partial);
        if !line.trim().is_empty() {
            self.text.line(&line, self.line);
        }
    }
}

/// OpenSudoku saves a game as `version: N`, then `value|notes|editable|` for each cell. The notes are a
/// list in version 1 and bits after that, and later versions have a second field of them.
fn saved_game(data: &str) -> Option<Result<Position, Cause>> {
    let (version, cells) = data.strip_prefix("version:")?.trim_start().split_once(char::is_whitespace)?;
    let fields = cells.trim().split_terminator('|').take(81 * 5).collect_vec();
    let cells = fields.chunks_exact(fields.len().div_ceil(81).max(3));
    let token = |cell: &[&str]| match (Token::parse(cell[0]), cell.last()) {
        (token, Some(&"1")) => token.digit().map_or(token, Token::Entry),
        (token, _) => token,
    };
    let notes = |field: &str| match version {
        "1" => field.chars().filter_map(Digit::from_char).collect(),
        _ => DigitSet::from_bits(field.parse().unwrap_or(0)),
    };
    let tokens = cells.clone().map(token).collect_vec();
    let position =
        if tokens.len() == 81 { cells::position(&tokens) } else { Err(ParseError::Length(tokens.len()).into()) };
    Some(position.map(|mut position| {
        for (cell, fields) in Cell::all().zip(cells) {
            position.set_notes(cell, fields[1..fields.len() - 1].iter().copied().map(notes).collect::<DigitSet>());
        }
        position
    }))
}
