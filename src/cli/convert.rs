use std::collections::HashSet;

use super::input::{Bad, InputArgs, doubts};
use super::output::{OutputArgs, progress_left_out};
use super::patience::Patience;
use super::{Exit, report};
use board::{Doubts, Grid, Position};
use formats::Format;
use generate::{Shuffle, Symmetry, canonical, minimised};
use hints::{Candidates, Diagnosis};
use solver::Verdict;

/// Rewrite puzzles in another format, or print them
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  sudoku-pilot convert forum-post.txt --to line
  sudoku-pilot convert puzzles.sdm --per-page 4 -o booklet.pdf
  sudoku-pilot convert puzzle.sdk --shuffle --seed 7
  sudoku-pilot convert draft.txt --minimise --keep-symmetry
  sudoku-pilot convert old.txt new.txt --distinct -o all.txt
  sudoku-pilot convert puzzle.txt --candidates -o pencilled.svg")]
pub struct Args {
    #[command(flatten)]
    input: InputArgs,
    #[command(flatten)]
    output: OutputArgs,
    /// Give an equivalent puzzle, with its digits, rows and columns rearranged
    #[arg(long)]
    shuffle: bool,
    /// Make --shuffle repeatable
    #[arg(long, requires = "shuffle")]
    seed: Option<u64>,
    /// Drop the givens that the puzzle can spare, with any entries and notes
    #[arg(long, alias = "minimize")]
    minimise: bool,
    /// With --minimise, keep each symmetry that the givens have
    #[arg(long, requires = "minimise")]
    keep_symmetry: bool,
    /// Give the one form that a classic puzzle shares with all its shuffles
    #[arg(long, conflicts_with = "shuffle")]
    canonical: bool,
    /// Leave out each classic puzzle that is a shuffle of an earlier one
    #[arg(long)]
    distinct: bool,
    /// Write a player's entries as if they were givens, and leave out the notes
    #[arg(long)]
    flatten: bool,
    /// Fill in every candidate as notes. Complete notes stay as they are, and partial ones are replaced
    #[arg(long)]
    candidates: bool,
    #[command(flatten)]
    patience: Patience,
}

/// A board with the doubts of its scan.
#[derive(serde::Serialize)]
struct Doubted<'a> {
    #[serde(flatten)]
    position: &'a Position,
    #[serde(flatten)]
    doubts: Doubts,
}

pub fn run(args: Args) -> anyhow::Result<Exit> {
    let mut seeds = args.seed.map_or_else(fastrand::Rng::new, fastrand::Rng::with_seed);
    let (mut has_warned, mut families, mut repeats) = (false, HashSet::new(), 0_usize);
    let changes_board =
        args.flatten || args.candidates || args.shuffle || args.minimise || args.canonical || args.distinct;
    let mut output = args.output.open(&args.input.files())?;
    if args.candidates {
        output.prefer_notes();
    }
    let exit = output.answer_each(args.input.open(), |output, input, position| {
        let format = output.format_for(position, input.format);
        // Only JSON can record doubts, and they apply only if the board is written unchanged.
        if !input.doubts.is_empty() && format == Format::Json && !changes_board {
            let doubted = [doubts::about_givens(input.doubts), doubts::about_notes(input.doubts)];
            doubted.iter().flatten().for_each(|doubt| report(format_args!("{}: note: {doubt}", input.place)));
            return output.json(&Doubted { position, doubts: input.doubts });
        }
        if let Some(givens) = doubts::about_givens(input.doubts).filter(|_| !args.flatten) {
            return output.bad(&Bad::no(input, format_args!("{givens}: {}", doubts::REMEDY)));
        }
        if let Some(notes) = doubts::about_notes(input.doubts).filter(|_| format.holds_progress() && !args.flatten) {
            report(format_args!("{}: note: {notes}, and left them out", input.place));
        }
        let mut position = match args.flatten {
            true => position.with_givens(*position.digits()),
            false => position.without_notes_in(input.doubts.notes),
        };
        if args.minimise {
            let symmetries = if args.keep_symmetry { Symmetry::of(position.givens()) } else { Vec::new() };
            let minimise = move |puzzle: &Position, verdict| match verdict {
                Verdict::Unique(_) | Verdict::Multiple(_) => Ok(minimised(puzzle, &symmetries)),
                Verdict::Unsolvable | Verdict::Invalid(_) => Err(Box::new(Diagnosis::of(puzzle))),
            };
            position = match args.patience.with_verdict((input, &position), output, minimise)? {
                Some(Ok(fewer)) => fewer,
                Some(Err(diagnosis)) => return output.bad(&Bad::unsolvable(input, diagnosis)),
                None => return Ok(()),
            };
        }
        if args.canonical || args.distinct {
            let form = match canonical(&position) {
                Ok(form) => form,
                Err(why) => return output.bad(&Bad { exit: Exit::Failed, ..Bad::no(input, why) }),
            };
            if args.distinct && !families.insert(packed(form.givens())) {
                repeats += 1;
                return Ok(());
            }
            position = if args.canonical { form } else { position };
        }
        if args.candidates {
            let mut candidates = Candidates::new(&position);
            if !position.has_complete_notes() {
                candidates.narrow_by_sums(position.digits());
            }
            position = candidates.position(position.givens());
        }
        if args.shuffle {
            position = match Shuffle::new(seeds.u64(..)).position(&position) {
                Ok(shuffled) => shuffled,
                Err(why) => return output.bad(&Bad { exit: Exit::Failed, ..Bad::no(input, why) }),
            };
        }
        if let Err(loss) = format.must_hold(&position) {
            return output.bad(&Bad { exit: Exit::Failed, ..Bad::no(input, loss) });
        }
        if let Some(loss) = progress_left_out(format, &position)
            && !std::mem::replace(&mut has_warned, true)
        {
            report(format_args!("{}: note: {loss}", input.place));
        }
        if input.game.is_some() {
            report(format_args!(
                "{}: note: this is the board of the game, without its history and colours",
                input.place
            ));
        }
        if format != Format::Pdf {
            return output.board(&position, input.title.as_deref());
        }
        let verdict = args.patience.with_verdict((input, &position), output, |_, verdict| verdict)?;
        if let Some(verdict) = verdict.filter(|verdict| verdict.unique().is_none()) {
            let count = if matches!(verdict, Verdict::Multiple(_)) { "several solutions" } else { "no solution" };
            report(format_args!("{}: note: this puzzle has {count}, and is printed all the same", input.place));
        }
        verdict.map_or(Ok(()), |verdict| output.solved_board(&position, input.title.as_deref(), verdict))
    })?;
    if repeats > 0 {
        report(format_args!(
            "left out {repeats} that {} an earlier puzzle",
            if repeats == 1 { "repeats" } else { "repeat" }
        ));
    }
    Ok(exit)
}

/// A 9×9 grid with two cells in a byte, so that millions of them fit in memory.
fn packed(grid: &Grid) -> [u8; 41] {
    let values = grid.values();
    std::array::from_fn(|byte| values[2 * byte] << 4 | values.get(2 * byte + 1).unwrap_or(&0))
}
