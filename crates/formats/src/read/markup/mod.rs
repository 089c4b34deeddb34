//! XML and HTML, flattened into lines of plain text.

mod drawing;
mod table;

use drawing::Drawing;
use html5gum::{DefaultEmitter, StartTag, Token as Markup, Tokenizer};
use table::Table;

use super::apps::open_sudoku;
use super::error::Cause;
use super::found::{Aside, Found, Kind, Voice};
use super::input::Document;
use super::leftover::{Form, Leftover, is_among, is_telling, words};
use super::text::Text;

/// The elements of HTML and SVG that lay out a page. Any other element is taken for a field of data.
const LAYOUT: &str = "a body br button circle col colgroup div font footer form g h1 h2 h3 h4 head header html iframe \
    img input label li line link main meta nav option p path pre rect script section select span style svg table tbody \
    td text th thead tr ul";

/// How many of the open elements are searched, from the innermost. The limit keeps a deeply nested page fast.
const NEAREST: usize = 16;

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
    let mut flat = Flat::new(text, *first_line, is_xml);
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
            Markup::Error(error) => is_cut_short |= !flat.open.is_empty() && error.as_str().starts_with("eof-in"),
            _ => {}
        }
    }
    flat.end_line();
    if is_cut_short || !flat.open.is_empty() && (is_xml || flat.drawing.is_some()) {
        text.close_block();
        let cause = Cause::Syntax { language: "XML", fault: "an element is not closed".into() };
        text.findings.add(Found::Fault(cause.at(line_at(content.trim_end().len()))));
    }
}

fn local_name(name: &[u8]) -> String {
    String::from_utf8_lossy(name).rsplit(':').next().unwrap_or_default().into()
}

/// An element that has begun and not ended.
struct Element {
    name: String,
    /// Whether it is a link or a menu.
    leads_elsewhere: bool,
    /// How much had been found in the text when it began.
    found_before: usize,
    /// The name of its last attribute or child that held a grid.
    last_grid: Option<String>,
}

/// Turns the elements of a document into lines for a [`Text`].
struct Flat<'a> {
    text: &'a mut Text,
    is_xml: bool,
    /// The line that is being put together.
    partial: String,
    /// Whether a word of that line stands outside the links of the page.
    has_own_words: bool,
    line: usize,
    open: Vec<Element>,
    in_table_row: bool,
    /// The HTML table that was opened last.
    table: Table,
    drawing: Option<Drawing>,
}

impl<'a> Flat<'a> {
    fn new(text: &'a mut Text, line: usize, is_xml: bool) -> Self {
        let (partial, open, table) = Default::default();
        Self { text, is_xml, partial, has_own_words: false, line, open, in_table_row: false, table, drawing: None }
    }

    fn start(&mut self, tag: &StartTag<usize>) {
        let name = local_name(&tag.name);
        let attribute = |key: &str| tag.attributes.get(key.as_bytes()).map(|value| String::from_utf8_lossy(value));
        let leads_elsewhere = name == "nav" || name == "a" && attribute("href").is_some();
        let found_before = self.text.findings.queue.len();
        self.open.push(Element { name: name.clone(), leads_elsewhere, found_before, last_grid: None });
        match name.as_str() {
            "tr" | "row" => {
                self.end_line();
                self.in_table_row = true;
            }
            "table" => self.table = Table::new(found_before),
            "br" => self.end_line(),
            "svg" => {
                self.drawing = Drawing::if_ours(attribute);
                // Any other drawing may be an icon, but it may also lay diagonals or cages over a table.
                if self.drawing.is_none() && !self.is_in_navigation() {
                    self.leftover("", "<svg>", Form::Decoration);
                }
            }
            "text" if let Some(drawing) = &mut self.drawing => drawing.move_to(attribute),
            "input" if self.in_table_row => self.content(&attribute("value").unwrap_or_default()),
            _ => {}
        }
        let lossy = |bytes: &[u8]| String::from_utf8_lossy(bytes).into_owned();
        let attributes: Vec<_> = tag.attributes.iter().map(|(key, value)| (lossy(key), lossy(value))).collect();
        if self.in_table_row || name == "table" {
            self.table.start(&name, &attributes);
        }
        if let Some(game) = (name == "game").then(|| open_sudoku::game(&attributes)).flatten() {
            self.end_line();
            self.text.close_block();
            self.text.findings.add(Found::of(game, self.line, Kind::Puzzle));
        } else {
            self.attributes(&name, &attributes);
        }
        if tag.self_closing {
            self.end(&name);
        }
    }

    /// Whether we are within a link or a menu. A heading is about this page, even if it is a link too.
    fn is_in_navigation(&self) -> bool {
        let is_heading = |element: &Element| is_among(&element.name, "h1 h2 h3 h4 caption");
        let nearest = || self.open.iter().rev().take(NEAREST);
        nearest().any(|it| it.name == "nav") || nearest().any(|it| it.leads_elsewhere) && !nearest().any(is_heading)
    }

    /// A long word may be a puzzle. The other attributes are leftovers, unless they only say how a page looks.
    fn attributes(&mut self, element: &str, attributes: &[(String, String)]) {
        let (long, short): (Vec<_>, Vec<_>) =
            attributes.iter().partition(|(_, value)| value.len() >= 60 && !value.contains(char::is_whitespace));
        for (key, value) in short {
            let (is_caption, is_data) = (is_among(key, "alt aria-label title"), key.starts_with("data-"));
            if !is_among(element, LAYOUT) {
                let name = if is_telling(element) { format!("{element} {key}") } else { key.clone() };
                self.leftover(&name, if key.contains(':') || key == "xmlns" { "" } else { value }, Form::Text);
            } else if (is_caption || is_data) && !self.in_table_row {
                let form = match element {
                    "table" => Form::Text,
                    _ if self.is_in_navigation() => Form::Navigation,
                    _ => Form::Decoration,
                };
                self.leftover(if is_data { key } else { "" }, value, form);
            }
        }
        for (key, value) in long {
            self.end_line();
            let found_before = self.text.findings.queue.len();
            self.text.line(value, self.line);
            self.end_field(key, found_before);
        }
    }

    fn leftover(&mut self, name: &str, value: &str, form: Form) {
        self.text.aside(Aside { leftover: Leftover::new(name, value, form), line: self.line, voice: Voice::Data });
    }

    /// Ends an attribute or a child of the innermost open element. If it held a grid, and one with another name did
    /// so before it, the two are siblings. Children with the same name are a list.
    fn end_field(&mut self, name: &str, found_before: usize) {
        let board = self.text.findings.queue.iter_mut().skip(found_before).find_map(Found::board);
        if let Some((board, parent)) = board.zip(self.open.last_mut()) {
            board.is_sibling |= parent.last_grid.replace(name.into()).is_some_and(|last| last != name);
        }
    }

    /// Takes an element off the open ones. HTML may leave out end tags, so there it closes all that is open within it.
    fn close(&mut self, name: &str) -> Option<Element> {
        if !self.is_xml {
            let within = self.open.iter().rev().take(NEAREST).position(|element| element.name == name)?;
            self.open.truncate(self.open.len() - within);
        }
        self.open.pop()
    }

    fn end(&mut self, name: &str) {
        let element = self.close(name);
        if let Some(drawing) = &mut self.drawing {
            drawing.end(name, &mut self.partial, self.line).into_iter().for_each(|found| self.text.findings.add(found));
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
                let table = std::mem::take(&mut self.table);
                let boards = self.text.findings.queue.iter_mut().skip(table.found_before).filter_map(Found::board);
                boards.for_each(|board| table.complete(&mut board.record));
            }
            "b" | "i" | "u" | "a" | "em" | "strong" | "span" | "font" => {}
            _ if self.in_table_row => {}
            "text" => self.partial.clear(),
            _ if (is_telling(name) || is_among(name, "comment description sourceurl"))
                && !holds_puzzle(&self.partial) =>
            {
                let content = std::mem::take(&mut self.partial);
                self.leftover(if name == "sourceurl" { "source" } else { name }, &content, Form::Text);
            }
            _ if is_among(name, LAYOUT) => self.end_line(),
            _ => {
                self.end_line();
                element.into_iter().for_each(|element| self.end_field(name, element.found_before));
            }
        }
    }

    fn content(&mut self, content: &str) {
        if self.in_table_row {
            self.table.content(content.trim());
            return self.push(content.trim());
        }
        for (index, part) in content.split('\n').enumerate() {
            if index > 0 {
                if self.partial.trim().is_empty() {
                    // The indentation of tags is a blank line, and no row of empty cells.
                    self.text.line("", self.line);
                }
                self.end_line();
                self.line += 1;
            }
            self.push(part);
        }
    }

    fn push(&mut self, content: &str) {
        self.has_own_words |= content.contains(char::is_alphanumeric) && !self.is_in_navigation();
        self.partial.push_str(content);
    }

    fn end_line(&mut self) {
        let (line, has_own_words) = (std::mem::take(&mut self.partial), std::mem::take(&mut self.has_own_words));
        let has_words = || words(&line).iter().any(|word| word.len() > 2);
        if !has_own_words && has_words() && !holds_puzzle(&line) {
            self.leftover("", &line, Form::Navigation);
        } else if !line.trim().is_empty() {
            self.text.line(&line, self.line);
        }
    }
}

fn holds_puzzle(text: &str) -> bool {
    Text::read_all(text, 0).iter().any(Found::counts)
}
