//! Finds the end of a JSON document among other text, by letting the parser pull in lines.

use std::io::{self, BufRead};

use serde::Deserialize;
use serde::de::IgnoredAny;

use crate::read::error::ReadError;
use crate::read::input::{Document, LineInput};
use crate::read::tree::skip;

/// Adds lines to a document until it is whole, or cannot become whole. After a pause it can be called again.
pub fn gather<R: BufRead>(document: &mut Document, input: &mut LineInput<R>) -> Result<(), ReadError> {
    let mut lines = Lines { document, input, at: 0, failure: None };
    loop {
        let parsed = IgnoredAny::deserialize(&mut serde_json::Deserializer::from_reader(&mut lines));
        lines.failure.take().map_or(Ok(()), Err)?;
        let mut rest = &lines.document.content.as_bytes()[lines.at..];
        match parsed {
            Ok(_) if skip(&mut rest, b",", &mut 0) => lines.at = lines.document.content.len() - rest.len(),
            Ok(_) => return Ok(()),
            Err(_) => return gather_broken(lines.document, lines.input),
        }
    }
}

/// Gathers the rest of a broken object by its indentation. A broken list of numbers is left to the reader of plain text.
fn gather_broken<R: BufRead>(document: &mut Document, input: &mut LineInput<R>) -> Result<(), ReadError> {
    let indent = |line: &str| line.bytes().take_while(|byte| matches!(byte, b' ' | b'\t')).count();
    let margin = indent(&document.content);
    let last = document.content.lines().next_back().unwrap_or_default();
    let mut goes_on = indent(last) > margin || last.trim_end().ends_with(['[', '{', ',']);
    goes_on &= document.content.contains(['"', '{']) || lists_cages(&document.content);
    while goes_on && let Some(line) = input.next_line()? {
        goes_on = indent(&line) > margin;
        match goes_on || line.trim_start().starts_with([']', '}']) {
            true => document.add(&line)?,
            false => input.give_back(line),
        }
    }
    Ok(())
}

struct Lines<'a, R> {
    document: &'a mut Document,
    input: &'a mut LineInput<R>,
    /// How much of the document the parser has had.
    at: usize,
    failure: Option<ReadError>,
}

impl<R: BufRead> Lines<'_, R> {
    fn pull(&mut self) -> Result<(), ReadError> {
        match self.input.next_line()? {
            Some(line) if self.is_cut_short_before(&line) => self.input.give_back(line),
            Some(line) => self.document.add(&line)?,
            None => {}
        }
        Ok(())
    }

    /// In JSON Lines, a line that is cut short must not swallow the next, which starts as it does.
    fn is_cut_short_before(&self, line: &str) -> bool {
        let first = || self.document.content.trim_end();
        self.document.first_line + 1 == self.input.line()
            && line.get(..2).is_some_and(|start| matches!(start, "{\"" | "[[") && first().starts_with(start))
            && !first().ends_with('[')
            && (first().starts_with('{') || !first().ends_with("],"))
    }
}

impl<R: BufRead> io::Read for Lines<'_, R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.at == self.document.content.len() && self.failure.is_none() {
            self.failure = self.pull().err();
        }
        let (Some(slot), Some(&byte)) = (buffer.first_mut(), self.document.content.as_bytes().get(self.at)) else {
            return Ok(0);
        };
        (*slot, self.at) = (byte, self.at + 1);
        Ok(1)
    }
}

/// Whether JSON, or source code that is nearly JSON, has a list of cages.
pub fn lists_cages(text: &str) -> bool {
    ["cages", "killercage"].iter().flat_map(|key| text.split(key).skip(1)).any(|after| {
        let value = after.trim_start_matches(['"', '\'', ' ']).strip_prefix([':', '=']);
        let items = value.and_then(|value| value.trim_start().strip_prefix('['));
        items.is_some_and(|items| !items.trim_start().starts_with(']'))
    })
}
