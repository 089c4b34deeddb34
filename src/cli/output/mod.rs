//! Results to standard output or a file, in the order of the input.

mod args;
mod fonts;
mod picture;
mod print;
mod sink;

use std::io::{self, BufWriter, IsTerminal, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, bail};
pub use args::{OutputArgs, ReportArgs, StepArgs, one_of};
pub use picture::Picture;
use print::{Elsewhere, PrintArgs, lack_of_font};
use serde::Serialize;
use sink::{Sink, protect_picture};
pub use sink::{add_file, protect_inputs, write_file};

pub use super::input::Placeholder;
use super::input::{Bad, Event, Input, Inputs};
use super::patience::Stopped;
use super::threads::Threads;
use super::{Exit, report};
use board::{Grid, Position};
use draw::{Exercises, Worksheet};
use formats::{Format, Puzzle, Tags, Writer};
use hints::Lesson;
use solver::Verdict;
use solver::classic::Packed;

pub struct Output {
    writer: Writer<BufWriter<Sink>>,
    /// Until this is set, the writer's format is a guess and nothing has been written.
    is_settled: bool,
    /// Whether the results are text, JSON or drawn steps, rather than boards.
    is_report: bool,
    /// Whether the format must be able to hold notes, if the flags leave the choice to us.
    needs_notes: bool,
    name: String,
    is_terminal: bool,
    has_colour: bool,
    has_result: bool,
    exit: Exit,
    /// The names of the input that is being answered, which its answer repeats in JSON and CSV.
    names: Names,
    solutions: Option<Elsewhere>,
}

#[derive(Default, Serialize)]
struct Names {
    #[serde(flatten)]
    tags: Tags,
    #[serde(skip_serializing_if = "Option::is_none")]
    title: Option<String>,
}

#[derive(Serialize)]
struct Named<'a, T> {
    #[serde(flatten)]
    names: &'a Names,
    #[serde(flatten)]
    answer: T,
}

impl Output {
    fn open(path: &Path, format: Option<Format>, inputs: &[PathBuf]) -> anyhow::Result<Self> {
        protect_inputs(path, inputs)?;
        protect_picture(path)?;
        let sink = Sink::open(path).with_context(|| format!("cannot write {}", path.display()))?;
        let is_stdout = matches!(sink, Sink::Stdout(_));
        let is_terminal = is_stdout && io::stdout().is_terminal();
        // This also switches colours on in a Windows console, and heeds NO_COLOR.
        let has_colour = is_terminal && anstream::stdout().current_choice() == anstream::ColorChoice::AlwaysAnsi;
        let format = format.or(is_terminal.then_some(Format::Pretty));
        if is_terminal && format == Some(Format::Pdf) {
            bail!("a PDF is not for a terminal: add -o FILE.pdf");
        }
        let writer = Writer::new(BufWriter::with_capacity(64 << 10, sink), format.unwrap_or(Format::Line));
        Ok(Self {
            writer: writer.colour(has_colour),
            is_settled: format.is_some(),
            is_report: false,
            needs_notes: false,
            name: if is_stdout { "standard output".into() } else { path.display().to_string() },
            is_terminal,
            has_colour,
            has_result: false,
            exit: Exit::Done,
            names: Names::default(),
            solutions: None,
        })
    }

    /// Works like [`Output::open`], for results that may go on the pages of a PDF.
    fn open_to_print(
        path: &Path,
        format: Option<Format>,
        inputs: &[PathBuf],
        print: &PrintArgs,
        per_page: u8,
    ) -> anyhow::Result<Self> {
        let output = Self::open(path, format, inputs)?;
        let writer = print.apply_to(output.writer)?.per_page(per_page.into());
        Ok(Self { writer, solutions: print.open_solutions(path, inputs)?, ..output })
    }

    fn for_reports(mut self) -> Self {
        self.is_report = true;
        if !matches!(self.writer.format(), Format::Svg | Format::Pdf) {
            self.set_format(self.writer.format());
        }
        self
    }

    /// Works like [`Output::for_reports`], but keeps CSV if that was asked for, and gives it these columns.
    fn for_tables(self, columns: &'static [&'static str]) -> Self {
        match self.writer.format() {
            Format::Csv => Self { writer: self.writer.columns(columns), is_report: true, ..self },
            _ => self.for_reports(),
        }
    }

    pub fn prefer_notes(&mut self) {
        self.needs_notes = true;
    }

    fn set_format(&mut self, format: Format) {
        self.writer.set_format(match format {
            Format::Json => format,
            // A report is written as plain lines, so that it does not get the header of a format for boards.
            _ if self.is_report => Format::Line,
            Format::PerfectSudoku if self.needs_notes => Format::Json,
            _ if self.needs_notes && !format.holds_progress() => Format::Sdk,
            _ => format,
        });
    }

    /// The format of the output. If the flags left it open, the first call settles it.
    #[inline]
    pub fn format(&mut self, of_input: Format) -> Format {
        if !std::mem::replace(&mut self.is_settled, true) {
            self.set_format(of_input);
        }
        self.writer.format()
    }

    /// Works like [`Output::format`], but if the results are boards and the input's format cannot hold this puzzle's
    /// rules, it settles on JSON instead.
    pub fn format_for(&mut self, position: &Position, of_input: Format) -> Format {
        self.format(if self.is_report || of_input.must_hold(position).is_ok() { of_input } else { Format::Json })
    }

    pub fn is_terminal(&self) -> bool {
        self.is_terminal
    }

    /// Whether the output is JSON. Unlike [`Output::format`], this does not settle a format that is still undecided.
    pub fn is_json(&self) -> bool {
        self.is_settled && self.writer.format() == Format::Json
    }

    fn check_title(&mut self, title: Option<&str>) {
        if let Some(title) = title.filter(|title| !self.writer.can_show(title)) {
            report(format_args!("note: a caption gets question marks, since {}", lack_of_font(title)));
        }
    }

    pub fn board(&mut self, position: &Position, title: Option<&str>) -> anyhow::Result<()> {
        self.check_title(title);
        match self.writer.format() {
            Format::Json => self.json(position),
            _ => self.result(|writer| writer.board(position, title)),
        }
    }

    /// Writes a board like [`Output::board`], with the solver's verdict for the answers at the back of a PDF.
    pub fn solved_board(&mut self, position: &Position, title: Option<&str>, verdict: Verdict) -> anyhow::Result<()> {
        self.check_title(title);
        self.result(|writer| writer.board_knowing(position, title, || verdict))
    }

    #[inline]
    pub fn packed_solution(&mut self, puzzle: &Packed, solution: &Packed) -> anyhow::Result<()> {
        self.result(|writer| writer.packed_solution(puzzle, solution))
    }

    pub fn solution(&mut self, puzzle: &Puzzle, solution: &Grid, title: Option<&str>) -> anyhow::Result<()> {
        self.check_title(title);
        self.result(|writer| writer.solution(puzzle, solution, title))
    }

    pub fn worksheet(&mut self, worksheet: &Worksheet) -> anyhow::Result<()> {
        self.result(|writer| writer.worksheet(worksheet))
    }

    pub fn lesson(&mut self, lesson: &Lesson) -> anyhow::Result<()> {
        self.result(|writer| writer.lesson(lesson))
    }

    pub fn exercises(&mut self, exercises: &Exercises) -> anyhow::Result<()> {
        self.result(|writer| writer.exercises(exercises))
    }

    /// Writes a result that is not a board, as one line of JSON.
    pub fn json(&mut self, value: &impl Serialize) -> anyhow::Result<()> {
        self.has_result = true;
        self.named_json(value)
    }

    fn named_json(&mut self, answer: &impl Serialize) -> anyhow::Result<()> {
        let names = std::mem::take(&mut self.names);
        self.write(|writer| writer.json(&Named { names: &names, answer }))
    }

    /// Has the next answer repeat the tags and the title of this input, or of none.
    pub fn answers(&mut self, input: Option<&Input>) {
        self.name(input.map_or_else(Names::default, |it| Names { tags: it.tags.clone(), title: it.title.clone() }));
    }

    fn name(&mut self, names: Names) {
        self.writer.tag(names.tags.clone());
        self.names = names;
    }

    /// Writes a result as a row of CSV.
    pub fn row(&mut self, fields: &[&str]) -> anyhow::Result<()> {
        self.result(|writer| writer.row(fields))
    }

    /// Writes a result as text, and strips its colours if the output cannot show them.
    pub fn text(&mut self, text: &str) -> anyhow::Result<()> {
        let has_colour = self.has_colour;
        self.result(|writer| match has_colour {
            true => writer.get_mut().write_all(text.as_bytes()),
            false => write!(writer.get_mut(), "{}", anstream::adapter::strip_str(text)),
        })
    }

    /// Keeps the place of an input that gave no result: with one word, or in JSON with `value`.
    pub fn missing(&mut self, placeholder: Placeholder, value: &impl Serialize) -> anyhow::Result<()> {
        match self.writer.format() {
            Format::Json => self.named_json(value),
            _ => self.write(|writer| writer.placeholder(placeholder.word())),
        }
    }

    /// Reports a bad input, keeps its place and raises the exit code.
    pub fn bad(&mut self, bad: &Bad) -> anyhow::Result<()> {
        report(bad);
        self.raise(bad.exit);
        let Some(placeholder) = bad.placeholder else { return Ok(()) };
        self.format(bad.format);
        self.name(Names { tags: (*bad.tags).clone(), title: bad.title.clone() });
        let object = serde_json::json!({
            "puzzle": bad.puzzle,
            "status": placeholder.word().to_lowercase(),
            "solution": null,
            "reason": bad.reason,
            "file": *bad.place.name,
            "line": bad.place.line,
        });
        self.missing(placeholder, &object)?;
        self.answers(None);
        Ok(())
    }

    pub fn raise(&mut self, exit: Exit) {
        self.exit = self.exit.max(exit);
    }

    pub fn flush(&mut self) -> anyhow::Result<()> {
        self.write(|writer| writer.get_mut().flush())
    }

    /// Runs a command over all its inputs. The format is settled when `answer` is called.
    pub fn answer_each(
        mut self,
        inputs: Inputs,
        mut answer: impl FnMut(&mut Self, &Input, &Position) -> anyhow::Result<()>,
    ) -> anyhow::Result<Exit> {
        for event in inputs {
            self.meet(&event, |output, input| answer(output, input, &input.puzzle))?;
        }
        self.finish()
    }

    /// Works like [`Output::answer_each`], but first does the slow `work` on each board, on several threads.
    pub fn answer_each_after<T: Send + 'static>(
        mut self,
        (inputs, threads): (Inputs, Threads),
        work: impl Fn(&Input) -> Result<T, Stopped> + Clone + Send + 'static,
        mut answer: impl FnMut(&mut Self, &Input, T) -> anyhow::Result<()>,
    ) -> anyhow::Result<Exit> {
        let with_work = move |event| (if let Event::Board(input) = &event { Some(work(input)) } else { None }, event);
        let work_on_all = move |batch: Vec<Event>| Vec::from_iter(batch.into_iter().map(&with_work));
        for batch in threads.map(inputs.in_batches(threads.count()), work_on_all)? {
            for (done, event) in batch {
                self.meet(&event, |output, input| match done.expect("each board was worked on") {
                    Ok(done) => answer(output, input, done),
                    Err(stopped) => output.bad(&stopped.in_place_of(input)),
                })?;
            }
            self.flush()?;
        }
        self.finish()
    }

    fn meet(
        &mut self,
        event: &Event,
        answer: impl FnOnce(&mut Self, &Input) -> anyhow::Result<()>,
    ) -> anyhow::Result<()> {
        match event {
            Event::Board(input) => {
                self.format_for(&input.puzzle, input.format);
                self.answers(Some(input));
                answer(self, input).map(|()| self.answers(None))
            }
            Event::Bad(bad) => self.bad(bad),
            Event::Pause => self.flush(),
        }
    }

    /// Completes the output. Without any result, a file is left as it was.
    pub fn finish(self) -> anyhow::Result<Exit> {
        let Self { mut writer, name, has_result, exit, solutions, .. } = self;
        if let Some(elsewhere) = solutions {
            elsewhere.write(&writer.take_solutions())?;
        }
        if let names @ [_, ..] = writer.tags_left_out() {
            let names = super::printable(format!("“{}”", names.join("”, “")));
            report(format_args!(
                "note: the first puzzle had no {names}, so the table has no column for that: --json keeps all"
            ));
        }
        let finished = writer.finish().and_then(|buffer| match buffer.into_inner()? {
            Sink::Draft { .. } if !has_result => {
                report(format_args!("{name} was not written, since there is no result"));
                Ok(())
            }
            sink => sink.commit(),
        });
        finished.map(|()| exit).with_context(|| format!("cannot write {name}"))
    }

    #[inline]
    fn result(&mut self, write: impl FnOnce(&mut Writer<BufWriter<Sink>>) -> io::Result<()>) -> anyhow::Result<()> {
        self.has_result = true;
        self.write(write)
    }

    /// A terminal gets each result at once, so that it keeps its place among the messages.
    #[inline]
    fn write(&mut self, write: impl FnOnce(&mut Writer<BufWriter<Sink>>) -> io::Result<()>) -> anyhow::Result<()> {
        write(&mut self.writer)
            .and_then(|()| if self.is_terminal { self.writer.get_mut().flush() } else { Ok(()) })
            .with_context(|| format!("cannot write {}", self.name))
    }
}

/// What to tell the user if a format leaves out this board's entries or notes.
pub fn progress_left_out(format: Format, position: &Position) -> Option<String> {
    let remedy = match [Format::Sdk, Format::FPuzzles].map(|format| format.must_hold(position).is_ok()) {
        [true, _] => "--to sdk or --json, or write every digit with --flatten",
        [false, true] => "--to f-puzzles or --json",
        [false, false] => "--json",
    };
    (!format.holds_progress() && *position != position.at_start())
        .then(|| format!("{format} holds the givens only: keep entries and notes with {remedy}"))
}
