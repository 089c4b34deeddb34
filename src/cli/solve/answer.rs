//! Turns each outcome into a result, a message and an exit code.

use std::ops::Range;
use std::path::PathBuf;
use std::time::Duration;

use anyhow::bail;
use serde::Serialize;

use super::batch::{Batch, Entry};
use super::tally::Tally;
use crate::cli::input::{Bad, Input, Place, doubts};
use crate::cli::output::{Output, Picture, Placeholder};
use crate::cli::patience::Stopped;
use crate::cli::{Exit, report};
use board::{CellSet, Grid, RulesJson};
use formats::{Format, Puzzle};
use hints::{Diagnosis, Status};
use solver::Outcome;
use vision::annotate_solution;

pub struct Answers {
    pub output: Output,
    pub tally: Tally,
    /// The limit of `--count`.
    pub count: Option<u64>,
    pub stats: bool,
    /// The file of `--annotate`, until it is written.
    pub annotate: Option<PathBuf>,
}

/// One puzzle's answer, which is also its JSON object.
#[derive(Serialize)]
struct Answer {
    puzzle: String,
    #[serde(flatten)]
    rules: RulesJson,
    status: Status,
    solution: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    count: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    reason: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    clashes: Option<CellSet>,
    #[serde(skip_serializing_if = "Option::is_none")]
    mistakes: Option<CellSet>,
    #[serde(skip_serializing_if = "Option::is_none")]
    guesses: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    microseconds: Option<f64>,
}

impl Answers {
    pub fn write(&mut self, batch: Batch) -> anyhow::Result<()> {
        // This is the index of the next classic puzzle among the batch's grids.
        let (mut classic, mut others) = (0, batch.others.iter());
        for entry in &batch.entries {
            match entry {
                Entry::Lines { place, format, count } => {
                    self.lines(place, *format, &batch, classic..classic + count)?;
                    classic += count;
                }
                Entry::Board(input) => {
                    self.settle(input.format)?;
                    if self.annotate.is_some() && input.picture.is_none() {
                        bail!("--annotate draws into a picture, and {} is text", input.place.name);
                    }
                    let (place, puzzle) = (&input.place, &input.puzzle);
                    self.output.answers(Some(input));
                    match (!puzzle.rules().is_classic()).then(|| others.next()).flatten() {
                        Some(Ok((outcome, time, diagnosis))) => {
                            self.answer(place, Some(input), puzzle, (*outcome, Some(*time)), diagnosis.clone())?;
                        }
                        Some(Err(stopped)) => self.stopped(input, *stopped)?,
                        None => {
                            let found = batch.outcome(classic);
                            self.answer(place, Some(input), puzzle, found, Diagnosis::after(puzzle, &found.0))?;
                            classic += 1;
                        }
                    }
                    self.output.answers(None);
                }
                Entry::Bad(bad) => self.bad(bad)?,
            }
        }
        self.tally.show_progress(batch.progress);
        self.output.flush()
    }

    pub fn finish(mut self) -> anyhow::Result<Exit> {
        self.tally.clear_bar();
        let exit = self.output.finish()?;
        if self.stats {
            report(self.tally);
        }
        if let Some(path) = self.annotate {
            report(format_args!("{} was not written, since there is no solution to draw", path.display()));
        }
        Ok(exit)
    }

    /// Settles the format of the output, given that of the input. Counts are not boards, so they follow the input's
    /// format only if that is JSON.
    fn settle(&mut self, of_input: Format) -> anyhow::Result<Format> {
        let is_counting = self.count.is_some();
        let format = self.output.format(if is_counting && of_input != Format::Json { Format::Line } else { of_input });
        if is_counting && matches!(format, Format::Svg | Format::Pdf) {
            bail!("--count gives numbers, which cannot be drawn as {format}: write them as text or with --json");
        }
        Ok(format)
    }

    fn bad(&mut self, bad: &Bad) -> anyhow::Result<()> {
        if bad.placeholder.is_some() {
            self.settle(bad.format)?;
            self.tally.add(Status::Invalid, 0);
        }
        self.tally.without_bar(|| self.output.bad(bad))
    }

    fn stopped(&mut self, input: &Input, stopped: Stopped) -> anyhow::Result<()> {
        self.tally.add_stopped();
        self.tally.without_bar(|| self.output.bad(&stopped.in_place_of(input)))
    }

    fn lines(&mut self, first: &Place, format: Format, batch: &Batch, indices: Range<usize>) -> anyhow::Result<()> {
        let wants_boards = self.settle(format)? != Format::Json && self.count.is_none();
        for (line, index) in indices.enumerate() {
            let puzzle = &batch.grids[index];
            // Nearly every line of a big batch goes this short way.
            if wants_boards && let Outcome { solutions: 1, solution: Some(solution), guesses } = &batch.outcomes[index]
            {
                self.tally.add(Status::Solved, *guesses);
                self.output.packed_solution(puzzle, solution)?;
            } else {
                let (puzzle, found) = (Puzzle::from(Grid::from(*puzzle)), batch.outcome(index));
                self.answer(&first.below(line), None, &puzzle, found, Diagnosis::after(&puzzle, &found.0))?;
            }
        }
        Ok(())
    }

    fn answer(
        &mut self,
        place: &Place,
        input: Option<&Input>,
        puzzle: &Puzzle,
        (outcome, time): (Outcome, Option<Duration>),
        Diagnosis { status, solution, reason, clashes, mistakes }: Diagnosis,
    ) -> anyhow::Result<()> {
        if let Some(givens) = input.and_then(|input| doubts::about_givens(input.doubts)) {
            self.tally.without_bar(|| report(format_args!("{place}: {givens}: {}", doubts::REMEDY)));
        }
        if let Some(picture) = input.and_then(|input| input.picture.as_deref())
            && let Some(solution) = &solution
            && let Some(path) = self.annotate.take()
        {
            Picture::Drawing.save(&path, &annotate_solution(&picture.image, &picture.reading, solution))?;
        }
        self.tally.add(status, outcome.guesses);
        let answer = Answer {
            puzzle: puzzle.line_of(puzzle.givens()),
            rules: puzzle.rules().into(),
            status,
            solution: solution.map(|solution| puzzle.line_of(&solution)),
            count: self.count.map(|limit| outcome.solutions.min(limit)),
            reason,
            clashes: (!clashes.is_empty()).then_some(clashes),
            mistakes: (!mistakes.is_empty()).then_some(mistakes),
            guesses: self.stats.then_some(outcome.guesses),
            microseconds: time.filter(|_| self.stats).map(|time| time.as_nanos() as f64 / 1000.0),
        };
        let title = input.and_then(|input| input.title.as_deref());
        self.deliver(
            place,
            &answer,
            solution.map(|solution| move |it: &mut Output| it.solution(puzzle, &solution, title)),
        )
    }

    fn deliver(
        &mut self,
        place: &Place,
        answer: &Answer,
        write_solution: Option<impl FnOnce(&mut Output) -> anyhow::Result<()>>,
    ) -> anyhow::Result<()> {
        if answer.status != Status::Solved {
            self.output.raise(Exit::No);
        }
        // A count says by itself that there are several solutions, or none.
        let is_told = self.count.is_some() && matches!(answer.status, Status::Multiple | Status::Unsolvable);
        if let Some(reason) = answer.reason.as_ref().filter(|_| !is_told) {
            self.tally.without_bar(|| report(format!("{place}: {reason}")));
        }
        match (self.output.format(Format::Line), answer.count, write_solution) {
            (Format::Json, Some(_), _) | (Format::Json, _, Some(_)) => self.output.json(answer),
            (Format::Pretty, Some(count), _) => {
                self.output.text(&describe_count(count, self.count == Some(count) && answer.status != Status::Solved))
            }
            (_, Some(count), _) => self.output.text(&format!("{count}\n")),
            (_, None, Some(write)) => write(&mut self.output),
            (_, None, None) if answer.status == Status::Invalid => self.output.missing(Placeholder::Invalid, answer),
            (_, None, None) => self.output.missing(Placeholder::Unsolvable, answer),
        }
    }
}

fn describe_count(count: u64, is_limit: bool) -> String {
    format!("{}{count} solution{}\n", if is_limit { "at least " } else { "" }, if count == 1 { "" } else { "s" })
}
