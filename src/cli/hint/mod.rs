mod candidates;
mod lesson;
mod text;

use std::ffi::OsStr;
use std::sync::Arc;

use anyhow::Context;
use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use clap::{Arg, Command, ValueEnum};
use itertools::Itertools;
use serde::Serialize;

use super::input::{Bad, Input, InputArgs, doubts};
use super::output::{Output, Placeholder, StepArgs};
use super::patience::Patience;
use super::{Exit, report};
use board::{Cell, CellSet, DigitSet, Grid, Position, RulesJson};
use draw::Worksheet;
use formats::{Format, Puzzle};
use hints::{Candidate, Candidates, Depth, NoHint, Question, Step, Technique, Toolkit, Tutor};
use solver::{Verdict, count};

/// Explain the next step
///
/// It points out any mistakes first. Otherwise it gives the easiest path to the next digit. On a draft with several
/// solutions, it goes as far as logic does.
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    #[command(flatten)]
    input: InputArgs,

    /// How much to tell
    #[arg(short, long, default_value_t = Depth::Move, value_parser = depth_parser())]
    depth: Depth,

    /// Explain every step to the end
    #[arg(long, group = "question")]
    all: bool,

    /// Prove that a cell cannot hold a digit, like r1c9=4
    #[arg(long, group = "question", value_name = "CELL=DIGIT", value_parser = parse_candidate)]
    why_not: Option<Candidate>,

    /// Give the steps that lead to this cell's digit, like r9c2
    #[arg(long, group = "question")]
    cell: Option<Cell>,

    /// Check the entries and the notes, and give nothing away
    #[arg(long, group = "question")]
    check: bool,

    /// Give a short lesson on a technique, in place of a hint
    #[arg(long, group = "question", value_name = "NAME", hide_possible_values = true, value_parser = TechniqueName)]
    lesson: Option<Technique>,

    /// Use nothing that comes after this technique
    #[arg(long, value_name = "NAME", conflicts_with = "technique", value_parser = TechniqueName)]
    max_technique: Option<Technique>,

    /// Switch these techniques off, with commas between them
    #[arg(long, value_name = "A,B", value_delimiter = ',', conflicts_with = "technique", hide_possible_values = true, value_parser = TechniqueName)]
    without: Vec<Technique>,

    /// Look for this technique alone, in the position as it stands (the names are those of --max-technique)
    #[arg(long, group = "question", value_name = "NAME", hide_possible_values = true, value_parser = TechniqueName)]
    technique: Option<Technique>,

    /// List every instance of --technique, not just the easiest
    #[arg(long, requires = "technique")]
    every: bool,

    /// When to draw the board [default: each; with --all or --every, once]
    #[arg(long, value_enum, value_name = "WHEN")]
    draw: Option<Draw>,

    /// In JSON, give each step the board before it, with its candidates as notes
    #[arg(long = "boards")]
    gives_boards: bool,

    #[command(flatten)]
    output: StepArgs,

    #[command(flatten)]
    patience: Patience,
}

const EXAMPLES: &str = "\
Examples:
  sudoku-pilot hint screenshot.png                  the next step, drawn and explained
  sudoku-pilot hint --depth look screenshot.png     only where to look
  sudoku-pilot hint --why-not r1c9=4 game.sdk       why that digit does not fit
  sudoku-pilot hint --cell r9c2 game.sdk            the way to that cell's digit
  sudoku-pilot hint --all game.sdk -o worked.pdf    a worked solution to print
  sudoku-pilot hint --lesson x-wing
  sudoku-pilot hint --max-technique x-wing game.sdk
  sudoku-pilot hint --technique naked-pair --every game.sdk";

/// Parses any usual name of a technique, and lists our own names for the help and the shell completions.
#[derive(Clone)]
pub struct TechniqueName;

impl TypedValueParser for TechniqueName {
    type Value = Technique;

    fn parse_ref(&self, command: &Command, arg: Option<&Arg>, value: &OsStr) -> Result<Technique, clap::Error> {
        Technique::called.parse_ref(command, arg, value)
    }

    fn possible_values(&self) -> Option<Box<dyn Iterator<Item = PossibleValue>>> {
        Some(Box::new(Technique::ALL.iter().map(|technique| PossibleValue::new(technique.name()))))
    }
}

/// Parses the name of a depth, or one of its aliases.
fn depth_parser() -> impl TypedValueParser<Value = Depth> {
    let values = [
        PossibleValue::new("nudge").alias("0").help("A digit or a house to think about"),
        PossibleValue::new("look").aliases(["1", "where"]).help("Where to look"),
        PossibleValue::new("why").alias("2").help("Also why"),
        PossibleValue::new("move").alias("3").help("Also the move"),
    ];
    PossibleValuesParser::new(values.clone())
        .map(move |name| Depth::ALL[values.iter().position(|value| value.matches(&name, false)).unwrap_or_default()])
}

/// Says how hints name the digits of a 16×16 whose file does not count from 1.
fn renaming(puzzle: &Puzzle) -> Option<String> {
    let digits = puzzle.side().digits();
    let [lowest, highest] = [digits.first()?, digits.iter().last()?].map(|digit| puzzle.spell(digit));
    (lowest != "1")
        .then(|| format!("the hints call this file's {lowest} to {highest} by the numbers 1 to {}", digits.len()))
}

fn parse_candidate(text: &str) -> anyhow::Result<Candidate> {
    let (cell, digit) = text.split_once('=').context("name a cell and a digit, like r1c9=4")?;
    // A digit above 9 may be a number, as in a hint, or a letter, as in a file.
    let as_letter = digit.trim().parse().ok().and_then(|symbol| board::Side::LARGEST.digit_of(symbol));
    Ok(Candidate { cell: cell.trim().parse()?, digit: as_letter.map_or_else(|| digit.trim().parse(), Ok)? })
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
enum Draw {
    /// With each step on it
    Each,
    /// As it stands at the start
    Once,
    /// Words only
    Never,
}

#[derive(Serialize)]
struct Answer<'a> {
    puzzle: &'a Grid,
    #[serde(flatten)]
    rules: RulesJson,
    steps: Vec<StepJson<'a>>,
    #[serde(flatten)]
    stop: Option<&'a Stop>,
}

#[derive(Serialize)]
struct StepJson<'a> {
    #[serde(flatten)]
    step: &'a Step,
    #[serde(skip_serializing_if = "Option::is_none")]
    board: Option<Position>,
}

/// Why there are no steps, or no more, or no rating.
#[derive(Serialize)]
pub struct Stop {
    status: &'static str,
    reason: String,
    /// The cells to check.
    #[serde(skip_serializing_if = "Option::is_none")]
    suspects: Option<CellSet>,
    #[serde(skip)]
    pub placeholder: Placeholder,
}

impl Stop {
    /// Builds the stop for this reason. If the answer counts as a no, it also raises the exit code and reports any
    /// fault.
    pub fn announce(why: &NoHint, input: &Input, output: &mut Output) -> Self {
        let (status, suspects, placeholder) = match why {
            NoHint::Invalid(clash) => ("invalid", Some(clash.cells), Placeholder::Invalid),
            NoHint::Unsolvable { suspects } => ("unsolvable", Some(*suspects), Placeholder::Unsolvable),
            NoHint::Breach(breach) => ("invalid", Some(breach.cells), Placeholder::Invalid),
            NoHint::WrongCages | NoHint::WrongClues => ("unsolvable", None, Placeholder::Unsolvable),
            NoHint::Outside(_) => ("invalid", None, Placeholder::Invalid),
            NoHint::Multiple => ("multiple", None, Placeholder::Invalid),
            NoHint::Solved => ("solved", None, Placeholder::Invalid),
            NoHint::Beyond(_) => ("stopped", None, Placeholder::Invalid),
            NoHint::Right(_) => ("right", None, Placeholder::Invalid),
            NoHint::Filled(_) => ("filled", None, Placeholder::Invalid),
        };
        if matches!(why, NoHint::Right(_)) {
            output.raise(Exit::No);
        } else if !matches!(why, NoHint::Solved | NoHint::Filled(_)) {
            let may_be_misread = input.picture.is_some() && !matches!(why, NoHint::Beyond(_));
            let advice = if may_be_misread { " (correct a cell like this: --set r4c5=7, or r4c5=0)" } else { "" };
            report(format_args!("{}: {why}{advice}", input.place));
            output.raise(Exit::No);
        }
        Self { status, reason: why.to_string(), suspects, placeholder }
    }
}

pub fn run(mut args: Args) -> anyhow::Result<Exit> {
    if args.check || args.why_not.is_some() {
        // A check's move would name the digit that the notes lack, and an answer should end with its conclusion.
        args.depth = args.depth.min(Depth::Why);
    }
    if let Some(technique) = args.lesson {
        return lesson::teach(technique, args.output.open(&[])?);
    }
    let (args, mut is_first) = (Arc::new(args), true);
    args.output.open(&args.input.files())?.answer_each(
        args.input.open().without_unsure_entries(),
        |output, input, position| {
            let position = &doubts::with_open_notes(position, input.doubts);
            if let Some(renaming) = renaming(&input.puzzle) {
                report(format_args!("{}: note: {renaming}", input.place));
            }
            if let Some(notes) = doubts::about_notes(input.doubts) {
                report(format_args!("{}: {notes}, so they are neither used nor checked", input.place));
            }
            if let Some(givens) = doubts::about_givens(input.doubts) {
                report(format_args!("{}: {givens}: {}", input.place, doubts::REMEDY));
            }
            let (puzzle, is_later) = (position.givens(), !std::mem::take(&mut is_first));
            let (rules, asked) = (RulesJson::from(position.rules()), args.clone());
            if let Err(why) = args.must_suit(position, output.format(input.format)) {
                return output.bad(&Bad { exit: Exit::Failed, ..Bad::no(input, why) });
            }
            let found = args.patience.with_verdict((input, position), output, move |position, verdict| {
                let mut steps = Vec::new();
                (asked.find(position, verdict, &mut steps).err(), steps)
            });
            let Some((stopped, steps)) = found? else { return Ok(()) };
            if let Some(
                why @ (NoHint::Invalid(_)
                | NoHint::Breach(_)
                | NoHint::Unsolvable { .. }
                | NoHint::WrongCages
                | NoHint::Multiple),
            ) = &stopped
                && steps.is_empty()
            {
                let stop = Stop::announce(why, input, output);
                return output
                    .missing(stop.placeholder, &Answer { puzzle, rules, steps: Vec::new(), stop: Some(&stop) });
            }
            let (format, shown) = (output.format(input.format), args.with_boards(position, &steps));
            match format {
                Format::Json => {}
                Format::Svg | Format::Pdf if steps.is_empty() => report(text::without_steps(&args, stopped.as_ref())),
                Format::Svg | Format::Pdf => output.worksheet(&args.worksheet(input, position, &shown))?,
                _ => {
                    let heading = if is_later { format!("\n==> {} <==\n", input.place) } else { String::new() };
                    let told = text::tell(&args, position, &shown, stopped.as_ref(), output.is_terminal());
                    output.text(&format!("{heading}{told}"))?;
                }
            }
            let stop = stopped.map(|why| Stop::announce(&why, input, output));
            if format != Format::Json {
                return Ok(());
            }
            let steps = shown
                .iter()
                .map(|&(ref board, step)| StepJson { step, board: args.gives_boards.then(|| board.position(puzzle)) });
            output.json(&Answer { puzzle, rules, steps: steps.collect(), stop: stop.as_ref() })
        },
    )
}

impl Args {
    /// Fails if the question names a cell or a digit that the board lacks, or if the steps cannot be drawn in this
    /// format.
    fn must_suit(&self, position: &Position, format: Format) -> anyhow::Result<()> {
        let cells = CellSet::from_iter(self.cell.or(self.why_not.map(|asked| asked.cell)));
        position.side().must_have(cells, DigitSet::from_iter(self.why_not.map(|asked| asked.digit)))?;
        if matches!(format, Format::Svg | Format::Pdf) {
            format.must_hold(position)?;
        }
        Ok(())
    }

    /// Collects the steps that were asked for. Some may come before an error.
    fn find(&self, position: &Position, verdict: Verdict, steps: &mut Vec<Step>) -> Result<(), NoHint> {
        let toolkit = Toolkit::up_to(self.max_technique.unwrap_or(Technique::Reveal)).without(self.without.clone());
        let tutor = Tutor::after(position, verdict).inspect_err(|why| {
            if *why == NoHint::Multiple {
                steps.extend(self.on_draft(position, toolkit));
            }
        });
        let tutor = tutor?.using(toolkit);
        let mut board = Candidates::new(position);
        if let Some(technique) = self.technique {
            steps.extend(tutor.every(&board, technique).into_iter().take(if self.every { usize::MAX } else { 1 }));
            return Ok(());
        }
        let question = self.why_not.map(Question::WhyNot).or(self.cell.map(Question::Cell));
        let question = question.unwrap_or(if self.check { Question::Check } else { Question::NextDigit });
        loop {
            for step in tutor.answer(question, &board, position)? {
                board.apply(&step);
                steps.push(step);
            }
            if !self.all || board.digits() == tutor.solution() {
                return Ok(());
            }
        }
    }

    /// The steps on a puzzle with several solutions. The questions need to know which digit is right, so they get none.
    fn on_draft(&self, position: &Position, toolkit: Toolkit) -> Vec<Step> {
        let is_question = self.why_not.is_some() || self.cell.is_some() || self.check || self.technique.is_some();
        let board = Candidates::new(position);
        // Entries and notes narrow the board, and on a board with no solution logic would prove anything.
        let is_sound =
            || !position.is_narrowed_by_notes() && count((position.rules(), position.digits()), 1).solutions > 0;
        let steps = (!is_question && is_sound()).then(|| toolkit.steps_on_draft(board)).into_iter().flatten();
        steps.take_while_inclusive(|step| self.all || step.set.is_empty()).collect()
    }

    fn is_list(&self) -> bool {
        self.all || self.every
    }

    /// Each step with the board that it reasons on.
    fn with_boards<'a>(&self, position: &Position, steps: &'a [Step]) -> Vec<(Candidates, &'a Step)> {
        let mut board = Candidates::new(position);
        let with_board = |step| {
            let before = board.clone();
            if !self.every {
                board.apply(step);
            }
            (before, step)
        };
        steps.iter().map(with_board).collect()
    }

    /// How many of the steps to tell. When the move is held back, a path stops at the first step that is new to the
    /// player, because later steps would give that move away.
    fn told(&self, steps: &[(Candidates, &Step)]) -> usize {
        let is_answer = self.why_not.is_some() || self.cell.is_some() || self.check;
        let first_news = steps.iter().position(|(_, step)| !step.noted).map_or(0, |index| index + 1);
        let tells_all = self.is_list() || self.depth == Depth::Move || is_answer && self.depth == Depth::Why;
        if tells_all { steps.len() } else { first_news }
    }

    fn worksheet<'a>(
        &self,
        input: &'a Input,
        position: &'a Position,
        steps: &'a [(Candidates, &Step)],
    ) -> Worksheet<'a> {
        let (title, steps) = (input.title.as_deref(), &steps[..self.told(steps)]);
        Worksheet { title, introduction: &[], givens: position.givens(), steps, depth: self.depth, is_whole: self.all }
    }
}
