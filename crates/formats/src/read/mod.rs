//! Finds the puzzles in any text, by its content.
//!
//! ```text
//! workbook ──▶ source ──lines──▶ router ──▶ json, markup ──┐
//!                                  └──────▶ text ──────────┴──boards and asides──▶ sequence ──▶ verdict ──▶ Record
//!                                            ├ grid: cells within a line, or in rows
//!                                            └ apps: the links and codes of other programs
//! ```
//!
//! A reader accounts for all of its input. What it does not use is a `leftover`, and only `verdict` decides about those.

#![allow(clippy::result_large_err, reason = "an error stands in the place of a record, which is larger still")]

mod apps;
mod between;
mod error;
mod found;
mod grid;
mod json;
mod leftover;
mod markup;
mod record;
mod router;
mod sequence;
mod source;
mod state;
mod table;
mod text;
mod tree;
mod verdict;
#[cfg(feature = "spreadsheets")]
mod workbook;

use std::io::BufRead;

pub use error::{Cause, ReadError};
pub use record::Record;
use router::Router;
use sequence::Sequence;

use super::{Format, Puzzle};
use board::Grid;

/// The puzzles in a text, in order, in bounded memory.
///
/// A damaged puzzle gives an error in its place, and reading goes on. A text without any puzzle gives one error.
///
/// A puzzle is handed out once the text shows that no state of it follows. A source that is waiting for
/// more can say so with [`std::io::ErrorKind::WouldBlock`]: the reader then hands out what is complete,
/// passes that error on, and can be asked again.
pub struct Reader<R> {
    router: Router<R>,
    sequence: Sequence,
    takes_killers: bool,
}

impl<R: BufRead> Reader<R> {
    /// A reader of UTF-8 or UTF-16 text, and with the feature `spreadsheets` of `.xlsx` and `.ods` files.
    pub fn new(source: R) -> Self {
        Self { router: Router::new(source), sequence: Sequence::default(), takes_killers: false }
    }

    /// Gives killers too, for a caller that heeds each position's [rules](board::Position::rules). Otherwise
    /// each is an error.
    #[must_use]
    pub fn with_killers(self) -> Self {
        Self { takes_killers: true, ..self }
    }

    /// The format that the text has announced so far by a header, if any.
    pub fn announced_format(&self) -> Option<Format> {
        self.router.announced()
    }

    /// The fast way through a list: appends up to `limit` puzzles that stand on consecutive plain lines
    /// and are in the source's buffer already, and returns the line of the first.
    ///
    /// They are the records that [`Iterator::next`] would give. It never blocks. When it returns `None`, take
    /// one item with `next` and try again.
    pub fn plain_run(&mut self, grids: &mut Vec<Grid>, limit: usize) -> Option<usize> {
        let (first_line, format) = self.router.last_plain_line().filter(|_| limit > 0)?;
        let start = grids.len();
        grids.push(self.sequence.held_plain_line(first_line, format)?);
        let last_line = self.router.plain_lines(grids, (start + 1).saturating_add(limit));
        // The last one is held in its turn, since its solution or its state may follow.
        let last = grids.pop().filter(|_| grids.len() > start)?;
        self.sequence.hold_instead(last, last_line, format);
        Some(first_line)
    }

    fn next_of_any_rules(&mut self) -> Option<Result<Record, ReadError>> {
        loop {
            if let Some(item) = self.sequence.next_ready() {
                return Some(item);
            }
            match self.router.next() {
                Some(found) => self.sequence.add(found),
                None => {
                    self.sequence.finish();
                    return self.sequence.next_ready();
                }
            }
        }
    }
}

impl<R: BufRead> Iterator for Reader<R> {
    type Item = Result<Record, ReadError>;

    fn next(&mut self) -> Option<Self::Item> {
        let item = self.next_of_any_rules()?;
        let (position, line) = match &item {
            Ok(Record { puzzle: Puzzle::Standard(position), line, .. }) => (position, Some(*line)),
            Err(ReadError { cause: Cause::UnsureEntries { guess, .. }, line, .. }) => (&**guess, *line),
            _ => return Some(item),
        };
        Some(if self.takes_killers || position.rules().is_classic() {
            item
        } else {
            Err(ReadError { line, ..Cause::Killer.into() })
        })
    }
}
