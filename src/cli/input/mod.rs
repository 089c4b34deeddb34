//! Boards from files, pictures, arguments and standard input, one at a time and in order.

mod correction;
pub mod doubts;
mod event;
mod feed;
pub mod pages;
mod picture;
pub mod remarks;

use std::ffi::OsString;
use std::io::{self, BufRead, IsTerminal};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

pub use correction::Correction;
use correction::Corrections;
pub use event::{Bad, Event, Input, Place, Placeholder};
use feed::Feed;
use itertools::Itertools;
use pages::PageArgs;
use picture::Pictured;
pub use picture::{ONE_GRID_FOR_SET, progress_bar, read_picture_bytes};

use super::output::one_of;
use super::report;
use board::Grid;
use formats::{Cause, Format, Puzzle, ReadError, Reader, Record};
use generate::Variant;
use solver::classic::Packed;

#[derive(clap::Args)]
pub struct InputArgs {
    /// A puzzle file in any format, a picture, a PDF, a link, or the 81 characters themselves [default: standard input]
    #[arg(value_name = "BOARD", value_hint = clap::ValueHint::FilePath)]
    boards: Vec<OsString>,
    /// Correct a misread cell, like r4c5=7, r4c5=0 for empty, r4c5=given, r4c5=entry, or cage:r4c5=17 for a sum in a
    /// picture (repeatable)
    #[arg(long, value_name = "CELL=DIGIT")]
    set: Vec<Correction>,
    /// Add rules that the board does not state, with commas between them
    #[arg(long, value_name = "A,B", value_delimiter = ',', value_parser = one_of(&Variant::UNDRAWN, Variant::name))]
    rules: Vec<Variant>,
    #[command(flatten)]
    pages: PageArgs,
}

impl InputArgs {
    pub fn single(board: OsString, set: Vec<Correction>) -> Self {
        Self { boards: vec![board], set, rules: Vec::new(), pages: PageArgs::default() }
    }

    pub fn also_under(self, rules: &[Variant]) -> Self {
        Self { rules: rules.into(), ..self }
    }

    /// The files that will be read, with `-` for standard input.
    pub fn files(&self) -> Vec<PathBuf> {
        if self.boards.is_empty() { vec!["-".into()] } else { self.boards.iter().map(PathBuf::from).collect() }
    }

    pub fn open(&self) -> Inputs {
        let length = |path: &PathBuf| match path.metadata() {
            _ if is_dash(path) => feed::stdin_length(),
            Ok(metadata) => metadata.is_file().then_some(metadata.len()),
            Err(_) => Some(0),
        };
        let files = self.files();
        let bytes_in_all = files.iter().map(length).sum();
        Inputs {
            arguments: files.into_iter().enumerate(),
            text: None,
            pictured: None,
            pages: self.pages.clone(),
            corrections: Corrections { set: self.set.clone(), leaves_out_entries: false },
            rules: self.rules.clone(),
            bytes_read: Arc::default(),
            bytes_in_all,
        }
    }
}

pub struct Inputs {
    arguments: std::iter::Enumerate<std::vec::IntoIter<PathBuf>>,
    text: Option<Text>,
    pictured: Option<Pictured>,
    pages: PageArgs,
    corrections: Corrections,
    /// The rules to add to each board.
    rules: Vec<Variant>,
    bytes_read: Arc<AtomicU64>,
    /// The total length of the inputs, which is unknown if one is a pipe.
    bytes_in_all: Option<u64>,
}

/// The text that is being read.
struct Text {
    reader: Reader<Feed>,
    /// The place of the text. It has a `line` only if messages should give line numbers.
    place: Place,
    remarks: usize,
    last_on_rules: Option<String>,
}

/// With so many puzzles in a batch, handing it to a thread costs next to nothing.
const MOST_IN_BATCH: usize = 32;

/// The most warnings that are printed for one text.
const MOST_REMARKS: usize = 10;

impl Text {
    fn place(&self, line: Option<usize>) -> Place {
        Place { name: self.place.name.clone(), line: self.place.line.and(line) }
    }

    /// Prints a record's warning. One that quotes a possible rule is printed even past the limit, unless it repeats the
    /// previous such warning.
    fn tell(&mut self, record: &Record) {
        let (Some(remark), line) = (&record.remark, record.line) else { return };
        if record.may_have_other_rules && self.last_on_rules.replace(remark.clone()).as_ref() != Some(remark) {
            return report(format_args!("{}: note: {remark}", self.place(Some(line))));
        }
        self.remarks += 1;
        match self.remarks {
            ..=MOST_REMARKS => report(format_args!("{}: note: {remark}", self.place(Some(line)))),
            count if count == MOST_REMARKS + 1 => {
                report(format_args!("{}: more notes are not shown", self.place(None)))
            }
            _ => {}
        }
    }

    fn event(&mut self, mut item: Result<Record, ReadError>, corrections: &Corrections) -> Event {
        if let Ok(record) = &item {
            self.tell(record);
        }
        let game = item.as_mut().ok().and_then(|record| record.game.take());
        let tags = item.as_mut().map_or_else(|error| (*error.tags).clone(), |record| std::mem::take(&mut record.tags));
        let unread_rules = item.as_ref().ok().filter(|it| it.may_have_other_rules).and_then(|it| it.remark.clone());
        let mut doubts = item.as_ref().map_or_else(|error| error.doubts, |record| record.doubts);
        let (mut puzzle, title, line, format) = match item {
            Ok(Record { puzzle, title, line, format, .. }) => (puzzle, title, Some(line), format),
            Err(ReadError { line, cause: Cause::Unsure { guess, cells, .. }, .. }) if corrections.settle(cells) => {
                (Puzzle::from(*guess), None, line, Format::Json)
            }
            Err(ReadError { line, cause: Cause::UnsureEntries { guess, cells }, .. })
                if corrections.leaves_out_entries || corrections.settle(cells) =>
            {
                (Puzzle::from(corrections.correct_entries(*guess, cells, &self.place(line))), None, line, Format::Json)
            }
            Err(error) if error.is_pause() => return Event::Pause,
            Err(error) => return Event::Bad(Bad::of_text(self.place(error.line), error, self.format())),
        };
        let position = puzzle.position_mut();
        if let Err(error) = corrections.set.iter().try_for_each(|correction| correction.apply(position, &mut doubts)) {
            return Event::Bad(Bad { title, tags: tags.into(), ..Bad::damaged(self.place(line), error, format) });
        }
        if !doubts.is_empty() {
            doubts::settle(position, &mut doubts);
        }
        Event::Board(Input {
            puzzle,
            title,
            tags,
            format,
            place: self.place(line),
            picture: None,
            game,
            doubts,
            unread_rules,
        })
    }

    fn format(&self) -> Format {
        self.reader.announced_format().unwrap_or(Format::Line)
    }
}

impl Inputs {
    /// Leaves out a picture's unsure entries instead of refusing the picture. This suits commands that can work from
    /// the givens.
    pub fn without_unsure_entries(mut self) -> Self {
        self.corrections.leaves_out_entries = true;
        self
    }

    /// The share of all the bytes that has been read, unless a pipe leaves that unknown.
    pub fn progress(&self) -> Option<f64> {
        self.bytes_in_all.map(|all| (self.bytes_read.load(Ordering::Relaxed) as f64 / all.max(1) as f64).min(1.0))
    }

    /// Reads a run of plain puzzles quickly, with [`Reader::plain_run`]. It returns the place of the first one.
    pub fn plain_run(&mut self, grids: &mut Vec<Packed>, limit: usize) -> Option<(Place, Format)> {
        let text = self.text.as_mut().filter(|_| self.corrections.set.is_empty())?;
        let line = text.reader.plain_run(grids, limit)?;
        Some((text.place(Some(line)), text.format()))
    }

    /// The events in batches for threads. A batch holds classic puzzles, which are quick, or else one other event.
    /// The first batches are small, so that a short list is shared out too.
    pub fn in_batches(self, threads: usize) -> impl Iterator<Item = Vec<Event>> {
        let is_quick = |event: &Event| matches!(event, Event::Board(input) if input.picture.is_none() && input.puzzle.rules().is_classic());
        let mut made = 0;
        self.peekable().batching(move |events| {
            let first = events.next()?;
            let more = if is_quick(&first) { (made / threads / 4).min(MOST_IN_BATCH - 1) } else { 0 };
            made += 1;
            Some([first].into_iter().chain(events.peeking_take_while(is_quick).take(more)).collect())
        })
    }

    /// Opens an argument, or says why it cannot be read.
    fn start(&mut self, index: usize, path: &Path) -> Option<Event> {
        let (feed, place) = self.feed(index, path);
        let opened = feed.and_then(|mut bytes| Ok((is_pictured(bytes.fill_buf()?), bytes)));
        match opened {
            Ok((false, bytes)) => {
                let (mut reader, added) = (Reader::new(bytes), self.rules.clone());
                if !added.is_empty() {
                    reader = reader.amending(move |rules| Variant::add_undrawn(rules, added.iter().copied()));
                }
                self.text = Some(Text { reader, place, remarks: 0, last_on_rules: None })
            }
            Ok((true, bytes)) => {
                match Pictured::open(bytes, Place { line: None, ..place }, &self.pages, &self.corrections) {
                    Ok(pictured) => self.pictured = Some(pictured),
                    Err(bad) => return Some(Event::Bad(bad)),
                }
            }
            Err(error) => {
                return Some(Event::Bad(Bad::unreadable(
                    Place { line: None, ..place },
                    format_args!("cannot be opened: {error}"),
                )));
            }
        }
        None
    }

    fn feed(&self, index: usize, path: &Path) -> (io::Result<Feed>, Place) {
        let count = self.bytes_read.clone();
        let place = |name: String, line| Place { name: name.into(), line };
        if is_dash(path) {
            if io::stdin().is_terminal() {
                let end = if cfg!(windows) { "Ctrl-Z" } else { "Ctrl-D" };
                report(format_args!("Type or paste a puzzle, and end with {end}. (See --help for files.)"));
            }
            return (Ok(Feed::of_stdin(count)), place("standard input".into(), Some(1)));
        }
        match path.to_str().filter(|text| is_spelled_out(text) && !names_a_file(text)) {
            Some(text) => (Ok(Feed::of_text(text.into())), place(format!("board {}", index + 1), None)),
            None => (Feed::of_file(path, count), place(path.display().to_string(), Some(1))),
        }
    }
}

impl Iterator for Inputs {
    type Item = Event;

    fn next(&mut self) -> Option<Event> {
        loop {
            let mut grids = Vec::new();
            if let Some((place, format)) = self.plain_run(&mut grids, 1) {
                return Some(Event::Board(Input::plain(Grid::from(grids[0]).into(), place, format)));
            }
            if let Some(text) = &mut self.text {
                match text.reader.next() {
                    Some(item @ Ok(_)) => return Some(text.event(item, &self.corrections)),
                    Some(fault) => {
                        return Some(match text.event(fault, &self.corrections) {
                            Event::Board(corrected) => with_rules(corrected, &self.rules),
                            other => other,
                        });
                    }
                    None => self.text = None,
                }
            }
            match self.pictured.as_mut().and_then(|pictured| pictured.next(&self.corrections)) {
                Some(read) => return Some(read.map_or_else(Event::Bad, |input| with_rules(input, &self.rules))),
                None => self.pictured = None,
            }
            let (index, path) = self.arguments.next()?;
            if let Some(event) = self.start(index, &path) {
                return Some(event);
            }
        }
    }
}

/// Adds rules to a board that was read from a picture, or from a scan with doubts.
fn with_rules(mut input: Input, added: &[Variant]) -> Event {
    match Variant::add_undrawn(input.puzzle.rules(), added.iter().copied()) {
        _ if added.is_empty() => {}
        Ok(rules) => *input.puzzle.position_mut() = (*input.puzzle).clone().under(rules),
        Err(fault) => return Event::Bad(Bad::no(&input, fault)),
    }
    Event::Board(input)
}

/// Whether a file that starts with these bytes is read by its looks: a picture or a PDF.
pub fn is_pictured(first_bytes: &[u8]) -> bool {
    vision::is_picture(first_bytes) || pdf::is_pdf(first_bytes)
}

pub fn is_dash(path: &Path) -> bool {
    path.as_os_str() == "-"
}

/// Windows drops the dots at the end of a name, so there a board that ends in empty cells could pass for a file or a
/// folder.
fn names_a_file(argument: &str) -> bool {
    !(cfg!(windows) && argument.ends_with('.')) && Path::new(argument).exists()
}

/// Whether an argument that names no file is meant as the cells themselves, rather than a mistyped name.
fn is_spelled_out(argument: &str) -> bool {
    let has_words = argument.chars().filter(|symbol| symbol.is_alphabetic()).unique().count() > 2;
    let holds_puzzle = || {
        let is_puzzle = |item: Result<Record, ReadError>| item.err().is_none_or(|error| error.cause.is_recognised());
        Reader::new(argument.as_bytes()).any(is_puzzle)
    };
    argument.starts_with("http") && argument.contains("://") || argument.len() >= 16 && (!has_words || holds_puzzle())
}
