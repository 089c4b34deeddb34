//! Says what came of each picture: the board to its destination, and the rest to standard error.

use std::fmt::Display;
use std::path::PathBuf;

use indicatif::ProgressBar;
use itertools::Itertools;
use serde::Serialize;

use super::sources::Source;
use super::{Outcome, board};
use crate::board::{Cell, CellSet, Position};
use crate::cli::output::{Output, Placeholder, protect_inputs, write_file};
use crate::cli::{Exit, report};
use crate::formats::{self, Format};
use crate::solver::{Verdict, solve};
use crate::vision::{Reading, Repair};

pub enum Destination {
    Stream(Output),
    /// A file for each board.
    Folder {
        path: PathBuf,
        format: Format,
        inputs: Vec<PathBuf>,
    },
}

#[derive(Clone, Copy, PartialEq, Serialize)]
#[serde(rename_all = "lowercase")]
enum Status {
    Read,
    Unsure,
    Refused,
}

/// One line of `--json`.
#[derive(Serialize)]
struct Answer<'a> {
    file: &'a str,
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
    repairs: &'a [Repair],
    mistakes: CellSet,
    /// How many boards the picture holds.
    grids: usize,
}

pub struct Reporter {
    destination: Destination,
    givens_only: bool,
    progress: ProgressBar,
    statuses: Vec<Status>,
    exit: Exit,
}

impl Reporter {
    pub fn new(destination: Destination, givens_only: bool, progress: ProgressBar) -> Self {
        Self { destination, givens_only, progress, statuses: Vec::new(), exit: Exit::Done }
    }

    pub fn picture(&mut self, source: &Source, outcome: Outcome) -> anyhow::Result<()> {
        let (reason, exit) = match outcome {
            Outcome::Boards(readings, found) => {
                if readings.len() < found {
                    self.say(
                        source,
                        format_args!("it holds {found} boards: took the best, and --all-grids gives each"),
                    );
                }
                return readings
                    .iter()
                    .enumerate()
                    .try_for_each(|(index, reading)| self.board(source, index, reading, found));
            }
            Outcome::Refused(refusal) => (refusal.to_string(), Exit::No),
            Outcome::Unreadable(error) => (format!("{error:#}"), Exit::Failed),
        };
        self.say(source, &reason);
        self.exit = self.exit.max(exit);
        self.write(
            &source.stem,
            &Answer { file: &source.name, status: Status::Refused, board: None, reason: Some(reason) },
        )
    }

    pub fn finish(self) -> anyhow::Result<Exit> {
        self.progress.finish_and_clear();
        if let Destination::Stream(output) = self.destination {
            output.finish()?;
        }
        if self.statuses.len() > 1 {
            let count = |status| self.statuses.iter().filter(|&&other| other == status).count();
            let [read, unsure, refused] = [Status::Read, Status::Unsure, Status::Refused].map(count);
            report(format_args!("{read} read, {unsure} unsure, {refused} refused"));
        }
        Ok(self.exit)
    }

    fn board(&mut self, source: &Source, index: usize, reading: &Reading, grids: usize) -> anyhow::Result<()> {
        reading.repairs().iter().for_each(|repair| self.say(source, repair));
        let (format, reason) = (self.format(), reading.doubt());
        let mut mistakes = CellSet::EMPTY;
        if let Some(doubt) = &reason {
            let sketch = if format == Format::Json { String::new() } else { sketch(reading) };
            self.say(
                source,
                format_args!("{doubt}: say what it holds, like --set r4c5=7, or r4c5=0 for empty{sketch}"),
            );
            self.exit = self.exit.max(Exit::No);
        } else {
            mistakes = self.check(source, reading.position());
        }
        let position = board(reading, self.givens_only, format);
        let details = Details { position, unsure: reading.unsure(), repairs: reading.repairs(), mistakes, grids };
        let status = if reason.is_some() { Status::Unsure } else { Status::Read };
        let stem = if index == 0 { source.stem.clone() } else { format!("{}.grid{}", source.stem, index + 1) };
        self.write(&stem, &Answer { file: &source.name, status, board: Some(details), reason })
    }

    /// Says what is amiss with a clearly read board, and returns the player's mistakes.
    fn check(&self, source: &Source, position: &Position) -> CellSet {
        let remark = match solve(position.givens()) {
            Verdict::Unique(solution) => {
                let is_wrong = |&cell: &Cell| position.digits()[cell] != solution[cell];
                let mistakes: CellSet = position.entries().iter().filter(is_wrong).collect();
                if !mistakes.is_empty() {
                    self.say(
                        source,
                        format_args!("the player has made a mistake in {mistakes}, which is kept as shown"),
                    );
                }
                return mistakes;
            }
            Verdict::Multiple(_) => "it has several solutions".into(),
            Verdict::Unsolvable => "it has no solution".into(),
            Verdict::Invalid(clash) => clash.to_string(),
        };
        self.say(source, format_args!("the board is clearly read, but {remark}"));
        position.digits().clashing_cells()
    }

    /// Only JSON can say that a board is in doubt, so other formats get none that is.
    fn write(&mut self, stem: &str, answer: &Answer) -> anyhow::Result<()> {
        self.statuses.push(answer.status);
        let is_json = self.format() == Format::Json;
        let board = answer.board.as_ref().filter(|_| is_json || answer.status == Status::Read);
        match (&mut self.destination, board) {
            (Destination::Stream(output), _) => self.progress.suspend(|| {
                match board {
                    None => output.missing(Placeholder::Invalid, answer)?,
                    Some(_) if is_json => output.json(answer)?,
                    Some(board) => output.board(&board.position, None)?,
                }
                output.flush()
            }),
            (Destination::Folder { .. }, None) => Ok(()),
            (Destination::Folder { path, format, inputs }, Some(board)) => {
                let file = path.join(format!("{stem}.{}", format.extension()));
                protect_inputs(&file, inputs)?;
                let bytes = match format {
                    Format::Json => (serde_json::to_string(answer)? + "\n").into(),
                    _ => formats::to_bytes(&board.position, *format),
                };
                write_file(&file, &bytes)
            }
        }
    }

    fn format(&mut self) -> Format {
        match &mut self.destination {
            Destination::Stream(output) => output.format(Format::Grid),
            Destination::Folder { format, .. } => *format,
        }
    }

    fn say(&self, source: &Source, message: impl Display) {
        self.progress.suspend(|| report(format_args!("{}: {message}", source.name)));
    }
}

/// The likeliest reading, with a question mark behind each cell in doubt.
fn sketch(reading: &Reading) -> String {
    let symbol = |cell: Cell| {
        let start = if cell.column() == 0 { "\n  " } else { "" };
        let digit = reading.position().digits()[cell].map_or('.', |digit| digit.to_char());
        format!("{start}{digit}{}", if reading.unsure().contains(cell) { '?' } else { ' ' })
    };
    Cell::all().map(symbol).join(" ")
}
