//! Reports the result of each picture. The board goes to its destination, and messages go to standard error.

use std::fmt::Display;
use std::path::PathBuf;

use indicatif::ProgressBar;
use serde::Serialize;

use super::findings::{Findings, Kept, board};
use super::sources::Sheet;
use super::summary;
use crate::cli::input::pages::{Label, NO_GRID_IN_PDF};
use crate::cli::input::{doubts, remarks};
use crate::cli::output::{Output, Placeholder, add_file, progress_left_out};
use crate::cli::{Exit, printable, report};
use board::{CellSet, Doubts, Position};
use formats::{self, Format};
use vision::{Reading, Refusal, Repair, Sighting, SumRepair};

pub enum Destination {
    Stream(Output),
    /// A line of words for each board, in place of the board.
    Summary(Output),
    /// A file for each board.
    Folder {
        path: PathBuf,
        /// The format of the files. If it is `None`, puzzles are written as `grid` where that holds their rules, and others as `json`.
        format: Option<Format>,
    },
}

#[derive(Clone, Copy, PartialEq, Serialize)]
#[serde(rename_all = "lowercase")]
enum Status {
    Read,
    Unsure,
    Refused,
}

/// Where a grid was found.
#[derive(Serialize)]
struct Origin<'a> {
    file: &'a str,
    #[serde(flatten)]
    label: Label,
    #[serde(skip_serializing_if = "Option::is_none")]
    corners: Option<[[i32; 2]; 4]>,
    /// What to call its board file.
    #[serde(skip)]
    stem: String,
}

impl Display for Origin<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(f, "{}{}", printable(self.file), self.label)
    }
}

/// One line of `--json`.
#[derive(Serialize)]
struct Answer<'a> {
    #[serde(flatten)]
    origin: &'a Origin<'a>,
    status: Status,
    #[serde(flatten)]
    board: Option<Details<'a>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    reason: Option<String>,
}

#[derive(Serialize)]
struct Details<'a> {
    #[serde(flatten)]
    position: Position,
    unsure: CellSet,
    unsure_entries: CellSet,
    #[serde(flatten)]
    doubts: Doubts,
    repairs: &'a [Repair],
    #[serde(flatten)]
    sums: Option<Sums<'a>>,
    mistakes: CellSet,
    /// How many boards the picture holds.
    grids: usize,
    /// The name of its rules.
    kind: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    symbols: Option<&'static [&'static str]>,
    is_solution: bool,
}

/// The fields that only a killer has.
#[derive(Serialize)]
struct Sums<'a> {
    unsure_sums: CellSet,
    sum_repairs: &'a [SumRepair],
}

pub struct Reporter {
    destination: Destination,
    kept: Kept,
    /// Whether the user has been told that the format leaves entries and notes out.
    has_warned: bool,
    /// Whether there are several pictures, so that each gets just one line.
    is_brief: bool,
    progress: ProgressBar,
    statuses: Vec<Status>,
    /// How many of the statuses belong to the files before this one.
    answered_before: usize,
    exit: Exit,
}

impl Reporter {
    pub fn new(destination: Destination, kept: Kept, is_batch: bool, progress: ProgressBar) -> Self {
        let is_brief = is_batch || matches!(destination, Destination::Summary(_));
        Self {
            destination,
            kept,
            has_warned: false,
            is_brief,
            progress,
            statuses: Vec::new(),
            answered_before: 0,
            exit: Exit::Done,
        }
    }

    pub fn sheet(&mut self, sheet: &Sheet, findings: Findings) -> anyhow::Result<()> {
        let (file, stem) = (sheet.source.name.as_str(), sheet.stem());
        let whole = Origin { file, label: Label { page: sheet.page(), grid: None }, corners: None, stem: stem.clone() };
        match findings {
            Findings::Grids(grids, scale) => {
                grids.remark().into_iter().for_each(|remark| self.say(&whole, remark));
                for (label, Sighting { lattice, result }) in grids.chosen {
                    let corners =
                        Some(lattice.outer_corners().map(|it| [it.x, it.y].map(|at| (at / scale).round() as i32)));
                    let stem =
                        label.grid.filter(|&grid| grid > 1).map_or(stem.clone(), |grid| format!("{stem}.grid{grid}"));
                    let origin = Origin { file, label, corners, stem };
                    match result {
                        Ok(reading) => self.board(&origin, &reading, grids.count)?,
                        Err(unread) => self.refuse(&origin, unread.refusal, Exit::No)?,
                    }
                }
            }
            Findings::Nothing(refusal) if sheet.page().is_none() => self.refuse(&whole, refusal, Exit::No)?,
            Findings::Nothing(Refusal::NoGrid) => {}
            Findings::Nothing(refusal) => self.say(&whole, format_args!("passed over: {refusal}")),
            Findings::Unreadable(error) => self.refuse(&whole, format_args!("{error:#}"), Exit::Failed)?,
        }
        if sheet.is_last {
            if self.statuses.len() == self.answered_before {
                self.refuse(&Origin { label: Label::default(), ..whole }, NO_GRID_IN_PDF, Exit::No)?;
            }
            self.answered_before = self.statuses.len();
        }
        Ok(())
    }

    fn refuse(&mut self, origin: &Origin, reason: impl Display, exit: Exit) -> anyhow::Result<()> {
        let reason = reason.to_string();
        self.sum_up(origin, None, &reason)?;
        self.exit = self.exit.max(exit);
        self.write(&Answer { origin, status: Status::Refused, board: None, reason: Some(reason) })
    }

    pub fn finish(self) -> anyhow::Result<Exit> {
        self.progress.finish_and_clear();
        if let Destination::Stream(output) | Destination::Summary(output) = self.destination {
            output.finish()?;
        }
        if self.statuses.len() > 1 {
            let count = |status| self.statuses.iter().filter(|&&other| other == status).count();
            let [read, unsure, refused] = [Status::Read, Status::Unsure, Status::Refused].map(count);
            if unsure > 0 {
                report(
                    "To settle an unsure grid, scan it alone with --set. --givens does without unclear handwriting.",
                );
            }
            report(format_args!("{read} read, {unsure} unsure, {refused} refused"));
        }
        Ok(self.exit)
    }

    fn board(&mut self, origin: &Origin, reading: &Reading, grids: usize) -> anyhow::Result<()> {
        let format = self.format(Some(reading.position()));
        let reason = reading.doubt().filter(|_| !self.givens_only() || reading.doubts_givens());
        if self.is_brief {
            self.sum_up(origin, Some(reading), &remarks::summary(reading))?;
        } else {
            self.explain(origin, reading, reason.as_deref(), format);
        }
        let (mut unsure, mut unsure_entries) = (reading.unsure(), reading.unsure_entries());
        if self.givens_only() {
            (unsure, unsure_entries) = (unsure - unsure_entries, CellSet::EMPTY);
        }
        let clashes =
            remarks::fault(reading).map(|_| reading.position().rules().clashing_cells(reading.position().digits()));
        let (position, doubts) = (board(reading, self.kept), self.doubts(reading));
        let details = Details {
            position: if format == Format::Json { position } else { position.without_notes_in(doubts.notes) },
            unsure,
            unsure_entries,
            doubts,
            repairs: reading.repairs(),
            sums: (reading.position().rules().has_cages())
                .then(|| Sums { unsure_sums: reading.unsure_sums(), sum_repairs: reading.sum_repairs() }),
            mistakes: clashes.unwrap_or(reading.mistakes()),
            grids,
            kind: reading.position().rules().name(),
            symbols: reading.print.alphabet().unusual_symbols(),
            is_solution: reading.is_solution(),
        };
        self.exit = self.exit.max(if reason.is_some() { Exit::No } else { Exit::Done });
        let status = if reason.is_some() { Status::Unsure } else { Status::Read };
        self.write(&Answer { origin, status, board: Some(details), reason })
    }

    /// The doubts about the parts of the board that will be written.
    fn doubts(&self, reading: &Reading) -> Doubts {
        match self.kept {
            Kept::All => reading.doubts(),
            Kept::Givens => Doubts { notes: CellSet::EMPTY, ..reading.doubts() },
            Kept::Flattened => Doubts::default(),
        }
    }

    fn explain(&self, origin: &Origin, reading: &Reading, doubt: Option<&str>, format: Format) {
        remarks::rules(reading)
            .into_iter()
            .chain(remarks::repairs(reading))
            .for_each(|remark| self.say(origin, remark));
        if let Some(fault) = remarks::fault(reading) {
            self.say(origin, fault);
        }
        let has_handwriting = reading.position().entries().iter().any(|cell| reading.cell(cell).is_handwritten());
        if let Some(mistakes) = remarks::mistakes(reading) {
            self.say(origin, format_args!("the player has made {mistakes}, and the board is kept as shown"));
        } else if has_handwriting
            && reading.doubt().is_none()
            && remarks::fault(reading).is_none()
            && !self.givens_only()
        {
            self.say(origin, remarks::summary(reading));
        }
        if let Some(givens) = doubts::about_givens(self.doubts(reading)) {
            self.say(origin, format_args!("{givens}, so this is the likelier reading: {}", doubts::REMEDY));
        }
        if let Some(notes) = doubts::about_notes(self.doubts(reading)) {
            self.say(
                origin,
                format_args!("{notes}{}", if format == Format::Json { "" } else { ", and left them out" }),
            );
        }
        if let Some(doubt) = doubt {
            let way_round = if reading.doubts_givens() { "" } else { ", or take the puzzle alone with --givens" };
            let sketch = if format == Format::Json { String::new() } else { remarks::sketch(reading) };
            let advice = remarks::remedy(reading, origin.label);
            self.say(origin, format_args!("{doubt}: {advice}{way_round}{sketch}"));
        }
    }

    fn sum_up(&mut self, origin: &Origin, reading: Option<&Reading>, line: &str) -> anyhow::Result<()> {
        let Destination::Summary(output) = &mut self.destination else {
            self.say(origin, line);
            return Ok(());
        };
        self.progress.suspend(|| {
            match output.format(Format::Line) {
                Format::Csv => output
                    .row(&summary::row(origin.file, origin.label, reading, line).each_ref().map(String::as_str))?,
                _ => output.text(&format!("{origin}: {line}\n"))?,
            }
            output.flush()
        })
    }

    /// Only JSON can say that a board is in doubt, so a doubtful board is not written in any other format.
    fn write(&mut self, answer: &Answer) -> anyhow::Result<()> {
        self.statuses.push(answer.status);
        let format = self.format(answer.board.as_ref().map(|board| &board.position));
        let is_json = format == Format::Json;
        let mut board = answer.board.as_ref().filter(|_| is_json || answer.status == Status::Read);
        if let Some(Err(loss)) = board.map(|board| format.must_hold(&board.position)) {
            self.progress.suspend(|| report(format_args!("{}: {loss}", answer.origin)));
            (board, self.exit) = (None, Exit::Failed);
        }
        if let Some(loss) = board.and_then(|board| progress_left_out(format, &board.position))
            && !matches!(self.destination, Destination::Summary(_))
            && !std::mem::replace(&mut self.has_warned, true)
        {
            self.progress.suspend(|| report(format_args!("{}: note: {loss}", answer.origin)));
        }
        match (&mut self.destination, board) {
            (Destination::Stream(output), _) => self.progress.suspend(|| {
                match board {
                    None => output.missing(Placeholder::Invalid, answer)?,
                    Some(_) if is_json => output.json(answer)?,
                    Some(board) => output.board(&board.position, None)?,
                }
                output.flush()
            }),
            (Destination::Summary(_), _) | (Destination::Folder { .. }, None) => Ok(()),
            (Destination::Folder { path, .. }, Some(board)) => {
                let bytes = match format {
                    Format::Json => (serde_json::to_string(answer)? + "\n").into(),
                    _ => formats::to_bytes(&board.position, format),
                };
                let note = add_file(path, &answer.origin.stem, format.extension(), &bytes)?;
                self.progress.suspend(|| note.into_iter().for_each(report));
                Ok(())
            }
        }
    }

    fn givens_only(&self) -> bool {
        self.kept == Kept::Givens
    }

    fn format(&mut self, position: Option<&Position>) -> Format {
        let usual = if position.is_some_and(|position| Format::Grid.must_hold(position).is_err()) {
            Format::Json
        } else {
            Format::Grid
        };
        match &mut self.destination {
            Destination::Stream(output) => output.format(usual),
            Destination::Summary(_) => usual,
            Destination::Folder { format, .. } => format.unwrap_or(usual),
        }
    }

    fn say(&self, origin: &Origin, message: impl Display) {
        self.progress.suspend(|| report(format_args!("{origin}: {message}")));
    }
}
