//! `solve`: puzzles are read in batches, solved on every core, and answered in order.

mod answer;
mod batch;
mod tally;

use std::path::PathBuf;

use anyhow::ensure;
use clap::value_parser;

use super::Exit;
use super::input::InputArgs;
use super::output::{OutputArgs, Picture, protect_inputs};
use super::patience::Patience;
use super::threads::Threads;
use answer::Answers;
use batch::{Batches, Job};
use tally::Tally;

/// Solve puzzles, and prove each solution unique
///
/// It also takes other sizes, killers and the rules of docs/rules.md. For a game in progress, it solves the givens and
/// points out the wrong entries.
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    #[command(flatten)]
    input: InputArgs,
    #[command(flatten)]
    output: OutputArgs,
    /// Stop at the first solution, and call the puzzle solved
    #[arg(long, conflicts_with = "count")]
    first: bool,
    /// Print the number of solutions, counting no further than LIMIT
    #[arg(long, value_name = "LIMIT", value_parser = value_parser!(u64).range(1..))]
    count: Option<u64>,
    #[command(flatten)]
    threads: Threads,
    /// End with the counts and the rate; with --json, also give each puzzle's guesses and time
    #[arg(long)]
    stats: bool,
    /// Draw the solution into the picture that was given, and save it as FILE
    #[arg(long, value_name = "FILE")]
    annotate: Option<PathBuf>,
    #[command(flatten)]
    patience: Patience,
}

const EXAMPLES: &str = "\
Examples:
  sudoku-pilot solve puzzle.txt
  sudoku-pilot solve puzzles.txt -o solutions.txt --stats
  sudoku-pilot solve photo.jpg --annotate solved.png
  sudoku-pilot solve draft.txt --count 1000";

pub fn run(args: Args) -> anyhow::Result<Exit> {
    let files = args.input.files();
    if let Some(path) = &args.annotate {
        ensure!(files.len() == 1, "--annotate saves one picture: name one BOARD, not {}", files.len());
        args.output.must_differ_from(Some(path))?;
        protect_inputs(path, &files)?;
        Picture::Drawing.may_be_saved_as(path)?;
    }
    let output = args.output.open(&files)?;
    let job = Job {
        // Even a count to 1 must know whether there are more.
        limit: if args.first { 1 } else { args.count.unwrap_or_default().max(2) },
        timed: args.stats && output.is_json(),
        patience: args.patience,
        keeps_pictures: args.annotate.is_some(),
        threads: args.threads.count(),
    };
    let tally = Tally::new(output.is_terminal());
    let mut answers = Answers { output, tally, count: args.count, stats: args.stats, annotate: args.annotate };
    let batches = Batches::new(args.input.open().without_unsure_entries(), job);
    args.threads.map(batches, move |batch| batch.solved(job))?.try_for_each(|batch| answers.write(batch))?;
    answers.finish()
}
