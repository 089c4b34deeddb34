//! XML and HTML, flattened into lines of plain text.

mod drawing;

use std::collections::BTreeSet;

use drawing::Drawing;
use html5gum::{DefaultEmitter, StartTag, Token as Markup, Tokenizer};
use itertools::Itertools;

use super::apps::open_sudoku;
use super::error::Cause;
use super::found::{Aside, Found, Kind, Voice};
use super::leftover::{Form, Leftover, is_among, is_telling};
use super::source::Document;
use super::text::Text;

/// The elements of HTML and SVG whose attributes say nothing about a puzzle.
const LAYOUT: &str = "a body br button circle col colgroup div font footer form g h1 h2 h3 h4 head header html iframe \
    img input label li line link main meta nav option p path pre rect script section select span style svg table tbody \
    td text th thead tr ul";

pub fn starts(line: &str) -> bool {
    let name = line.trim_start().strip_prefix('<');
    name.is_some_and(|name| name.starts_with(|first: char| first.is_ascii_alphabetic() || first == '?' || first == '!'))
}

/// Feeds `text` the content of a document, and its attributes.
pub fn read(Document { content, first_line }: &Document, text: &mut Text) {
    let is_xml = content.trim_start().starts_with("<?xml") || content.contains("<opensudoku");
    let mut emitter = DefaultEmitter::<usize>::new_with_span();
    // In HTML, a < inside a script opens no tag.
    emitter.naively_switch_states(!is_xml);
    let (partial, table) = (String::new(), Table::default());
    let mut flat = Flat { text, partial, line: *first_line, open: 0, in_table_row: false, table, drawing: None };
    let (mut position, mut line, mut is_cut_short) = (0, *first_line, false);
    let mut line_at = |start: usize| {
        let start = start.clamp(position, content.len());
        line += memchr::memchr_iter(b'\n', &content.as_bytes()[std::mem::replace(&mut position, start)..start]).count();
        line
    };
    for Ok(token) in Tokenizer::new_with_emitter(content.as_str(), emitter) {
        match token {
            Markup::StartTag(tag) => {
                flat.line = line_at(tag.span.start);
                flat.start(&tag);
            }
            Markup::EndTag(tag) => flat.end(&local_name(&tag.name)),
            Markup::String(string) => {
                flat.line = line_at(string.span.start);
                flat.content(&String::from_utf8_lossy(&string));
            }
            Markup::Comment(ref comment) if let Some(data) = comment.strip_prefix(b"[CDATA[") => {
                flat.content(String::from_utf8_lossy(data).trim_end_matches(']'));
            }
            Markup::Error(error) => is_cut_short |= flat.open > 0 && error.as_str().starts_with("eof-in"),
            _ => {}
        }
    }
    flat.end_line();
    if is_cut_short || flat.open > 0 && (is_xml || flat.drawing.is_some()) {
        text.close_block();
        let cause = Cause::Syntax { language: "XML", fault: "an element is not closed".into() };
        text.add(Found::Fault(cause.at(line_at(content.trim_end().len()))));
    }
}

fn local_name(name: &[u8]) -> String {
    String::from_utf8_lossy(name).rsplit(':').next().unwrap_or_default().into()
}

struct Flat<'a> {
    text: &'a mut Text,
    partial: String,
    line: usize,
    open: usize,
    in_table_row: bool,
    table: Table,
    drawing: Option<Drawing>,
}

/// The HTML table that was opened last.
#[derive(Default)]
struct Table {
    /// How much had been found when it began.
    found_before: usize,
    /// The classes and the shading of its cells. They may be all that shows a diagonal or a cage.
    looks: BTreeSet<String>,
}

impl Flat<'_> {
    fn start(&mut self, tag: &StartTag<usize>) {
        let name = local_name(&tag.name);
        let attribute = |key: &str| tag.attributes.get(key.as_bytes()).map(|value| String::from_utf8_lossy(value));
        self.open += 1;
        match name.as_str() {
            "tr" | "row" => {
                self.end_line();
                self.in_table_row = true;
            }
            "table" => self.table = Table { found_before: self.text.found.len(), looks: BTreeSet::new() },
            "td" => {
                let classes = attribute("class").unwrap_or_default();
                // A class with a number only gives the cell's place.
                let classes = classes.split_whitespace().filter(|class| !class.contains(char::is_numeric));
                let is_shaded = attribute("bgcolor").is_some()
                    || attribute("style").is_some_and(|style| style.contains("background"));
                self.table.looks.extend(classes.chain(is_shaded.then_some("shaded")).map(String::from));
            }
            "br" => self.end_line(),
            "svg" => self.drawing = Drawing::if_ours(attribute),
            "text" if let Some(drawing) = &mut self.drawing => drawing.move_to(attribute),
            // A page that takes digits has its givens in its fields.
            "input" if self.in_table_row => self.partial.push_str(&attribute("value").unwrap_or_default()),
            _ => {}
        }
        let lossy = |bytes: &[u8]| String::from_utf8_lossy(bytes).into_owned();
        let attributes: Vec<_> = tag.attributes.iter().map(|(key, value)| (lossy(key), lossy(value))).collect();
        if let Some(game) = (name == "game").then(|| open_sudoku::game(&attributes)).flatten() {
            self.end_line();
            self.text.close_block();
            self.text.add(Found::of(game, self.line, Kind::Puzzle));
        } else {
            self.attributes(&name, &attributes);
        }
        if tag.self_closing {
            self.end(&name);
        }
    }

    /// A long word may be a puzzle. The rest is left over, unless it only says how a page looks.
    fn attributes(&mut self, element: &str, attributes: &[(String, String)]) {
        let (long, short): (Vec<_>, Vec<_>) =
            attributes.iter().partition(|(_, value)| value.len() >= 60 && !value.contains(char::is_whitespace));
        for (key, value) in short.into_iter().filter(|_| !is_among(element, LAYOUT)) {
            let name = if is_telling(element) { format!("{element} {key}") } else { key.clone() };
            self.field(&name, if key.contains(':') || key == "xmlns" { "" } else { value });
        }
        for (_, value) in long {
            self.end_line();
            self.text.line(value, self.line);
        }
    }

    fn field(&mut self, name: &str, value: &str) {
        let leftover = Leftover::new(name, value, Form::Text);
        self.text.aside(Aside { leftover, line: self.line, voice: Voice::Data });
    }

    fn end(&mut self, name: &str) {
        self.open = self.open.saturating_sub(1);
        if let Some(drawing) = &mut self.drawing {
            drawing.end(name, &mut self.partial, self.line).into_iter().for_each(|found| self.text.add(found));
        }
        match name {
            "td" | "th" | "cell" if self.in_table_row => self.partial.push(','),
            "tr" | "row" => {
                // The comma after the last cell would add an empty one.
                self.partial.truncate(self.partial.strip_suffix(',').unwrap_or(&self.partial).len());
                self.in_table_row = false;
                self.end_line();
            }
            "table" | "pre" => {
                self.end_line();
                self.text.close_block();
                let Table { found_before, looks } = std::mem::take(&mut self.table);
                let looks = Leftover::new("cells", &looks.iter().join(" "), Form::Text);
                for board in self.text.found.iter_mut().skip(found_before).filter_map(Found::board) {
                    board.record.leftovers.extend((!looks.content.is_empty()).then(|| looks.clone()));
                }
            }
            "b" | "i" | "u" | "a" | "em" | "strong" | "span" | "font" => {}
            _ if self.in_table_row => {}
            "text" => self.partial.clear(),
            _ if (is_telling(name) || is_among(name, "comment description sourceurl"))
                && Text::read_all(&self.partial, 0).iter().all(|found| !found.counts()) =>
            {
                let content = std::mem::take(&mut self.partial);
                self.field(if name == "sourceurl" { "source" } else { name }, &content);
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
