//! Goes through a large JSON document a value at a time, so that it never is a tree as a whole.

use serde::de::IgnoredAny;

use super::find::{Role, find_or_set_aside};
use crate::read::error::{Cause, damaged};
use crate::read::found::Found;
use crate::read::input::Document;
use crate::read::text::Text;
use crate::read::tree::{Node, Value, skip};

pub struct Walk {
    document: Document,
    at: usize,
    line: usize,
    /// The key of the next value.
    key: Option<Box<str>>,
    /// A long string, and how much of it has been read as plain text.
    long_text: (Box<str>, usize),
    /// The lists and objects that were stepped into and have not ended.
    open: usize,
    has_found: bool,
    /// Solutions count only in a document that has nothing else.
    takes_answers: bool,
}

impl Walk {
    /// A value of up to this many bytes is read whole. Anything larger is a collection.
    pub const WINDOW: usize = 256 << 10;

    pub fn new(document: Document) -> Self {
        let (line, long_text) = (document.first_line, Default::default());
        Self { document, at: 0, line, key: None, long_text, open: 0, has_found: false, takes_answers: false }
    }

    /// Feeds `text` what the next value holds. Tells whether there may be more.
    pub fn step(&mut self, text: &mut Text) -> bool {
        let goes_on = self.read_long_text(text) || self.read_value(text);
        self.has_found |= text.findings.queue.iter().any(Found::counts);
        if goes_on || self.has_found || std::mem::replace(&mut self.takes_answers, true) {
            return goes_on;
        }
        (self.at, self.line) = (0, self.document.first_line);
        true
    }

    fn read_long_text(&mut self, text: &mut Text) -> bool {
        let (string, read) = &mut self.long_text;
        let Some(line) = string[*read..].split_inclusive('\n').next() else { return false };
        *read += line.len();
        text.line(line.trim_end_matches(['\r', '\n']), self.line);
        if *read == string.len() {
            text.close_block();
        }
        true
    }

    fn read_value(&mut self, text: &mut Text) -> bool {
        let whole = self.document.content.as_bytes();
        let mut rest = &whole[self.at..];
        while skip(&mut rest, b",:", &mut self.line) && matches!(rest[0], b']' | b'}') {
            (rest, self.open) = (&rest[1..], self.open.saturating_sub(1));
        }
        if rest.is_empty() {
            let cut_short = Cause::Syntax { language: "JSON", fault: "a bracket is not closed".into() };
            text.findings.queue.extend((self.open > 0).then(|| Found::Fault(cut_short.at(self.line - 1))));
            return false;
        }
        let (key, is_collection) = (self.key.take(), matches!(rest[0], b'[' | b'{'));
        let is_skipped = !self.takes_answers && key.as_deref().is_some_and(|key| Role::of(key) == Role::Answer);
        let size = if is_collection { rest.len().min(Self::WINDOW) } else { rest.len() };
        let (mut window, mut line) = (&rest[..size], self.line);
        let length = match Node::parse_next(&mut window, &mut line) {
            Ok(node) => {
                // The parser looks one byte past a number.
                let is_number =
                    matches!(rest[0], b'-' | b'0'..=b'9') && !rest[size - window.len() - 1].is_ascii_digit();
                let length = size - window.len() - usize::from(is_number);
                match node.value {
                    Value::Text(name) if window.trim_ascii_start().starts_with(b":") => self.key = Some(name),
                    _ if is_skipped => {}
                    Value::Text(string) if length > Self::WINDOW => self.long_text = (string, 0),
                    _ => found_under(key, node).into_iter().for_each(|found| text.findings.add(found)),
                }
                length
            }
            Err(_) if is_skipped && let Some(length) = length_of_value(rest) => length,
            Err(fault) if fault.is_cut_short() && is_collection && (size < rest.len() || rest[0] == b'[') => {
                self.open += 1;
                1
            }
            Err(fault) => {
                text.findings.add(Found::Fault(fault.into()));
                return false;
            }
        };
        self.line += memchr::memchr_iter(b'\n', &rest[..length]).count();
        self.at = whole.len() - rest.len() + length;
        true
    }
}

fn found_under(key: Option<Box<str>>, node: Node) -> Vec<Found> {
    match key {
        Some(key) if matches!(&*key, "cages" | "killercage") && !node.is_nothing() => {
            vec![Found::Fault(damaged("killer", "its object is far larger than any puzzle").at(node.line))]
        }
        key => find_or_set_aside(&key.unwrap_or_default(), &node),
    }
}

fn length_of_value(text: &[u8]) -> Option<usize> {
    let mut values = serde_json::Deserializer::from_slice(text).into_iter::<IgnoredAny>();
    values.next()?.ok().map(|_| values.byte_offset())
}
