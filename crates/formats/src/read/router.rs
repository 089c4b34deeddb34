//! Routes lines: JSON and markup are gathered until they are complete, and the rest is plain text.

use std::io::BufRead;

use super::error::{Cause, ReadError};
use super::found::Found;
use super::json::{self, Walk};
use super::markup;
use super::source::{Document, Source};
use super::text::Text;
use crate::Format;
use board::Grid;

enum State {
    InText,
    InJson(Document),
    /// Markup runs to the end of the text.
    InMarkup(Document),
    Walking(Walk),
    Ended,
}

pub struct Router<R> {
    source: Source<R>,
    text: Text,
    state: State,
    /// What to say at the end, for as long as nothing has been found.
    if_nothing: Option<Cause>,
}

impl<R: BufRead> Router<R> {
    pub fn new(input: R) -> Self {
        Self { source: Source::new(input), text: Text::default(), state: State::InText, if_nothing: Some(Cause::Empty) }
    }

    pub fn announced(&self) -> Option<Format> {
        self.text.announced
    }

    /// The number and the format of the last line, if a plain one after it would be read with nothing to add to it.
    pub fn last_plain_line(&self) -> Option<(usize, Format)> {
        let is_plain = matches!(self.state, State::InText) && self.text.is_in_plain_list();
        is_plain.then(|| (self.source.line(), self.announced().unwrap_or(Format::Line)))
    }

    /// As [`Source::plain_lines`]. Gives the number of the last.
    pub fn plain_lines(&mut self, grids: &mut Vec<Grid>, limit: usize) -> usize {
        self.source.plain_lines(grids, limit);
        self.source.line()
    }

    /// An error is a pause, or else it ends the reading.
    fn advance(&mut self) -> Result<(), ReadError> {
        let next = match &mut self.state {
            State::InText => match self.source.next_line()? {
                Some(line) => self.route(line),
                None => State::Ended,
            },
            State::InJson(document) => {
                json::gather(document, &mut self.source)?;
                let document = Document { content: std::mem::take(&mut document.content), ..*document };
                json::read(document, &mut self.text).map_or(State::InText, State::Walking)
            }
            State::InMarkup(document) => {
                while let Some(line) = self.source.next_line()? {
                    document.add(&line)?;
                }
                markup::read(document, &mut self.text);
                State::Ended
            }
            State::Walking(walk) => match walk.step(&mut self.text) {
                true => return Ok(()),
                false => State::InText,
            },
            State::Ended => State::Ended,
        };
        if let State::Ended = next {
            self.text.close_block();
        }
        self.state = next;
        Ok(())
    }

    /// Markup counts only above the first puzzle.
    fn route(&mut self, line: String) -> State {
        match self.if_nothing {
            Some(_) if line.len() < 200 && line.contains("http") && !markup::starts(&line) => {
                self.if_nothing = Some(Cause::ShortLink)
            }
            Some(Cause::Empty) if !line.trim().is_empty() => self.if_nothing = Some(Cause::NoPuzzle),
            _ => {}
        }
        let first_line = self.source.line();
        let open = |mut content: String| {
            content.push('\n');
            Document { content, first_line }
        };
        if json::starts(&line) {
            State::InJson(open(line))
        } else if self.if_nothing.is_some() && markup::starts(&line) {
            State::InMarkup(open(line))
        } else {
            self.text.line(&line, first_line);
            State::InText
        }
    }

    fn interrupt(&mut self, error: ReadError) {
        let found = match error.is_pause() {
            true => Found::Pause { error, is_settled: self.text.settle() },
            false => {
                self.text.close_block();
                self.state = State::Ended;
                Found::Fault(error)
            }
        };
        self.text.found.push_back(found);
    }
}

impl<R: BufRead> Iterator for Router<R> {
    type Item = Found;

    fn next(&mut self) -> Option<Found> {
        while self.text.found.is_empty() {
            if let State::Ended = self.state {
                return self.if_nothing.take().map(|cause| Found::Fault(cause.into()));
            }
            if let Err(error) = self.advance() {
                self.interrupt(error);
            }
        }
        let found = self.text.found.pop_front()?;
        self.if_nothing.take_if(|_| found.counts());
        Some(found)
    }
}
