//! Turns each outcome into a result, a message and an exit code.

use std::ops::Range;
use std::path::PathBuf;
use std::time::Duration;

use anyhow::bail;
use serde::Serialize;

use super::batch::{Batch, Entry, OtherOutcome};
use super::finding::Finding;
use super::tally::Tally;
use crate::cli::input::{Bad, Input, Place, doubts};
use crate::cli::output::{Output, Picture, Placeholder};
use crate::cli::patience::Stopped;
use crate::cli::{Exit, report};
use board::{Position, Rules};
use formats::{Format, OtherGrid, Puzzle};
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
struct Answer<Board> {
    puzzle: Board,
    #[serde(skip_serializing_if = "Rules::is_classic")]
    cages: Rules,
    status: Status,
    solution: Option<Board>,
    #[serde(skip_serializing_if = "Option::is_none")]
    count: Option<u64>,
    #[serde(flatten)]
    finding: Finding,
    #[serde(skip_serializing_if = "Option::is_none")]
    guesses: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    microseconds: Option<f64>,
}

impl Answers {
    pub fn write(&mut self, batch: Batch) -> anyhow::Result<()> {
        // The places in the batch of the next classic 9×9 puzzle, the next killer, and the next of another size.
        let (mut standard, mut killer, mut other) = (0, 0, 0);
        for entry in &batch.entries {
            match entry {
                Entry::Lines { place, format, count } => {
                    self.lines(place, *format, &batch, standard..standard + count)?;
                    standard += count;
                }
                Entry::Board(input) => {
                    self.settle(input.format)?;
                    if self.annotate.is_some() && input.picture.is_none() {
                        bail!("--annotate draws into a picture, and {} is text", input.place.name);
                    }
                    match &input.puzzle {
                        Puzzle::Standard(position) if position.rules().is_classic() => {
                            self.classic(&input.place, Some(input), position, batch.outcome(standard))?;
                            standard += 1;
                        }
                        Puzzle::Standard(position) => {
                            match batch.killers[killer].clone() {
                                Ok((outcome, time, diagnosis)) => {
                                    self.standard(
                                        &input.place,
                                        Some(input),
                                        position,
                                        (&outcome, Some(time)),
                                        diagnosis,
                                    )?;
                                }
                                Err(stopped) => self.stopped(input, stopped)?,
                            }
                            killer += 1;
                        }
                        Puzzle::Other(grid) => {
                            match &batch.others[other] {
                                Ok(outcome) => self.other(input, grid, outcome)?,
                                Err(stopped) => self.stopped(input, *stopped)?,
                            }
                            other += 1;
                        }
                    }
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

    /// The format of the output, given that of the input. Counts are not boards, so they keep only JSON.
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
                self.output.solution(puzzle, solution, None)?;
            } else {
                self.classic(&first.below(line), None, &Position::new(*puzzle), batch.outcome(index))?;
            }
        }
        Ok(())
    }

    fn classic(
        &mut self,
        place: &Place,
        input: Option<&Input>,
        position: &Position,
        (outcome, time): (&Outcome, Option<Duration>),
    ) -> anyhow::Result<()> {
        self.standard(place, input, position, (outcome, time), Diagnosis::after(position, outcome))
    }

    fn standard(
        &mut self,
        place: &Place,
        input: Option<&Input>,
        position: &Position,
        (outcome, time): (&Outcome, Option<Duration>),
        diagnosis: Diagnosis,
    ) -> anyhow::Result<()> {
        if let Some(givens) = input.and_then(|input| doubts::about_givens(input.doubts)) {
            self.tally.without_bar(|| report(format_args!("{place}: {givens}: {}", doubts::REMEDY)));
        }
        let (solution, finding) = (diagnosis.solution, diagnosis.into());
        if let Some(picture) = input.and_then(|input| input.picture.as_deref())
            && let Some(solution) = &solution
            && let Some(path) = self.annotate.take()
        {
            Picture::Drawing.save(&path, &annotate_solution(&picture.image, &picture.reading, solution))?;
        }
        let answer = Answer {
            cages: position.rules().clone(),
            ..self.answer(*position.givens(), solution, finding, outcome, time)
        };
        let title = input.and_then(|input| input.title.as_deref());
        self.deliver(place, &answer, |output, solution| output.solution_of(position, solution, title))
    }

    fn other(&mut self, input: &Input, grid: &OtherGrid, (outcome, time): &OtherOutcome) -> anyhow::Result<()> {
        let solution = outcome.solution.clone().map(|values| grid.with_values(values));
        let finding = Finding::of_other_size(grid, outcome.solutions);
        let answer = self.answer(grid.clone(), solution, finding, outcome, Some(*time));
        self.deliver(&input.place, &answer, |output, solution| output.other(solution, input.title.as_deref()))
    }

    fn answer<Board, Solution>(
        &mut self,
        puzzle: Board,
        solution: Option<Board>,
        finding: Finding,
        outcome: &Outcome<Solution>,
        time: Option<Duration>,
    ) -> Answer<Board> {
        let status = Status::of(outcome.solutions, !finding.clashes.is_empty());
        self.tally.add(status, outcome.guesses);
        Answer {
            puzzle,
            cages: Rules::CLASSIC,
            status,
            solution,
            count: self.count.map(|limit| outcome.solutions.min(limit)),
            finding,
            guesses: self.stats.then_some(outcome.guesses),
            microseconds: time.filter(|_| self.stats).map(|time| time.as_nanos() as f64 / 1000.0),
        }
    }

    fn deliver<Board: Serialize>(
        &mut self,
        place: &Place,
        answer: &Answer<Board>,
        write_solution: impl FnOnce(&mut Output, &Board) -> anyhow::Result<()>,
    ) -> anyhow::Result<()> {
        if answer.status != Status::Solved {
            self.output.raise(Exit::No);
        }
        // A count says by itself that there are several solutions, or none.
        let is_told = self.count.is_some() && matches!(answer.status, Status::Multiple | Status::Unsolvable);
        if let Some(reason) = answer.finding.reason.as_ref().filter(|_| !is_told) {
            self.tally.without_bar(|| report(format!("{place}: {reason}")));
        }
        match (self.output.format(Format::Line), answer.count, &answer.solution) {
            (Format::Json, Some(_), _) | (Format::Json, _, Some(_)) => self.output.json(answer),
            (Format::Pretty, Some(count), _) => {
                self.output.text(&describe_count(count, self.count == Some(count) && answer.status != Status::Solved))
            }
            (_, Some(count), _) => self.output.text(&format!("{count}\n")),
            (_, None, Some(solution)) => write_solution(&mut self.output, solution),
            (_, None, None) if answer.status == Status::Invalid => self.output.missing(Placeholder::Invalid, answer),
            (_, None, None) => self.output.missing(Placeholder::Unsolvable, answer),
        }
    }
}

fn describe_count(count: u64, is_limit: bool) -> String {
    format!("{}{count} solution{}\n", if is_limit { "at least " } else { "" }, if count == 1 { "" } else { "s" })
}
