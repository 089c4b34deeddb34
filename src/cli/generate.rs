use std::ops::RangeInclusive;
use std::str::FromStr;
use std::time::{Duration, Instant};

use anyhow::ensure;
use indicatif::ProgressFinish::AndClear;
use indicatif::{HumanCount, ProgressBar};
use itertools::Itertools;

use super::hint::TechniqueName;
use super::output::{OutputArgs, one_of};
use super::recipe::RecipeArgs;
use super::threads::Threads;
use super::{Exit, report};
use board::{NINE, Position};
use draw::Exercises;
use formats::Format;
use generate::{Attempts, CannotMake, Drills, Order, Recipe, Symmetry, Variant};
use hints::{Level, Technique, level_of, words};
use solver::solve;

/// A search that takes longer than this shows its progress.
const QUIET: Duration = Duration::from_secs(1);
/// Where no progress can be shown, a search that takes longer than this says why.
const LONG: Duration = Duration::from_secs(10);

/// Make new puzzles, each with one solution that logic can reach
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  sudoku-pilot generate --level hard
  sudoku-pilot generate --level easy,medium,hard -n 30 --seed 7 -o mixed.csv
  sudoku-pilot generate --rules killer --level expert -o killer.pdf
  sudoku-pilot generate --size 6 --rules jigsaw,thermo --level easy -o six.pdf
  sudoku-pilot generate --technique x-wing --at-step -n 8 --paper letter -o worksheet.pdf
  sudoku-pilot generate --rating 4.2-5.5 --clues 24-26 --symmetry
  sudoku-pilot generate --level easy,hard -n 24 --per-page 4 --title 'Class 5' -o book.pdf")]
pub struct Args {
    /// How hard, as `rate` grades it. Several levels share the puzzles, in that order [default: medium; easy for a
    /// 4×4; any with --rating or --clues]
    #[arg(short, long, value_delimiter = ',', value_parser = one_of(Level::ALL, Level::name))]
    level: Vec<Level>,
    /// The lowest and the highest rating that `rate` may give, like 4.2-5.5
    #[arg(long, value_name = "LOW-HIGH", conflicts_with = "technique", value_parser = range::<f64>)]
    rating: Option<RangeInclusive<f64>>,
    /// The fewest and the most givens, like 24-26
    #[arg(long, value_name = "LOW-HIGH", conflicts_with = "technique", value_parser = range::<usize>)]
    clues: Option<RangeInclusive<usize>>,
    /// Make puzzles whose hardest technique is this one. In PDF or SVG they form a worksheet
    #[arg(long, value_name = "NAME", conflicts_with = "level", hide_possible_values = true, value_parser = TechniqueName)]
    technique: Option<Technique>,
    /// Give the position in which the technique is needed, with every candidate as a note
    #[arg(long, requires = "technique")]
    at_step: bool,
    #[command(flatten)]
    kind: RecipeArgs,
    /// How many puzzles
    #[arg(short = 'n', long, value_name = "N", default_value_t = 1)]
    count: usize,
    /// Get the same puzzles every time
    #[arg(long)]
    seed: Option<u64>,
    /// The symmetry of the givens [default: none; with no value, half-turn]
    #[arg(long, num_args = 0..=1, default_missing_value = "half-turn", value_parser = one_of(Symmetry::ALL, Symmetry::name))]
    symmetry: Option<Symmetry>,
    #[command(flatten)]
    output: OutputArgs,
    #[command(flatten)]
    threads: Threads,
}

pub fn run(args: Args) -> anyhow::Result<Exit> {
    let recipe = args.kind.or(args.technique.map_or(Variant::Classic, Drills::variant_for));
    let is_killer = recipe.has(Variant::Killer);
    ensure!(!is_killer || args.symmetry.is_none(), "a killer's cages have no symmetry: leave out --symmetry");
    let (symmetry, seed) = (args.symmetry.unwrap_or(Symmetry::None), args.seed.unwrap_or_else(|| fastrand::u64(..)));
    match args.technique {
        None => write_puzzles(&args, &orders(&args, recipe, symmetry)?, seed),
        Some(technique) => {
            recipe.must_reach(technique.level())?;
            write_drills(&args, technique, Drills::new(technique, recipe, symmetry, seed)?)
        }
    }
}

/// An order for each level that is named. With none, a range takes any level.
fn orders(args: &Args, recipe: Recipe, symmetry: Symmetry) -> anyhow::Result<Vec<Order>> {
    let usual = if recipe.levels().contains(&Level::Medium) { Level::Medium } else { Level::Easy };
    let levels = match &args.level[..] {
        [] => vec![(args.rating.is_none() && args.clues.is_none()).then_some(usual)],
        named => named.iter().copied().map(Some).collect(),
    };
    ensure!(levels.iter().all_unique(), "--level names a level twice: name each once");
    ensure!(
        args.count == 0 || args.count >= levels.len(),
        "{0} levels need as many puzzles: add -n {0} or more",
        levels.len()
    );
    levels.iter().try_for_each(|level| recipe.must_reach(level.unwrap_or(usual)))?;
    let (givens, ratings) = (args.clues.clone(), args.rating.clone());
    if let Some((fewest, most)) = givens.clone().map(RangeInclusive::into_inner) {
        let area = args.kind.size.unwrap_or(NINE).area();
        ensure!(fewest < area, "this board has {area} cells: ask for fewer clues than that");
        ensure!(most >= 17 || recipe != Variant::Classic.into(), "a classic needs 17 clues, and few have under 22");
    }
    ensure!(
        ratings.as_ref().is_none_or(|range| *range.end() >= 1.0 && *range.start() < 12.0),
        "ratings run from 1.0 to 11.9: give --rating a range among those"
    );
    let order = Order { recipe, level: None, symmetry, givens, ratings };
    Ok(levels.into_iter().map(|level| Order { level, ..order.clone() }).collect())
}

fn write_puzzles(args: &Args, orders: &[Order], seed: u64) -> anyhow::Result<Exit> {
    let (mut output, mut search) = (args.output.open(&[])?, Search::default());
    for (index, order) in orders.iter().enumerate() {
        let mut outcomes = args.threads.map(order.attempts(seed), Attempts::run)?.flatten();
        // If the puzzles cannot be shared evenly, the first levels get one more.
        for _ in 0..(args.count + orders.len() - 1 - index) / orders.len() {
            let Some(puzzle) = search.next(outcomes.by_ref().take(order.most_failures()), args.count) else {
                // The puzzles that were made are still written.
                report(not_found(order));
                return output.finish().map(|_| Exit::No);
            };
            // One 16×16 may read back from a line and the next not, so only smaller boards are written as lines.
            let usual = if puzzle.side().get() > 9 { Format::Json } else { Format::Line };
            let label = || words::capital(order.level.unwrap_or_else(|| level_of(&puzzle)));
            match output.format_for(&puzzle, usual) {
                Format::Pdf | Format::Svg => output.board(&puzzle, Some(&label()))?,
                Format::Csv if let Some(solution) = solve(&puzzle).unique().filter(|_| puzzle.rules().is_classic()) => {
                    output.solution(&puzzle.clone().into(), &solution, Some(&label()))?;
                }
                _ => output.board(&puzzle, None)?,
            }
        }
    }
    output.finish()
}

fn not_found(order: &Order) -> String {
    match order {
        &Order { level: Some(level), givens: None, ratings: None, .. } => {
            CannotMake::NotFound { recipe: order.recipe.clone(), level }.to_string()
        }
        _ => "no such puzzle was found, and there may be none: widen the range, or try another level".into(),
    }
}

fn write_drills(args: &Args, technique: Technique, drills: Drills) -> anyhow::Result<Exit> {
    let mut output = args.output.open_with(&[], 4)?;
    let usual = if args.at_step { Format::Json } else { Format::Line };
    let (mut to_draw, mut search) = (Vec::new(), Search::default());
    let mut outcomes = args.threads.map(drills.attempts(), Attempts::run)?.flatten();
    for position in std::iter::from_fn(|| search.next(&mut outcomes, args.count)).take(args.count) {
        match output.format_for(&position, usual) {
            Format::Pdf | Format::Svg => to_draw.push(position),
            format if args.at_step => {
                ensure!(
                    format.holds_progress(),
                    "{format} holds the givens only: with --at-step use --json or --to sdk"
                );
                output.board(&position, None)?;
            }
            _ => output.board(&position.at_start(), None)?,
        }
        output.flush()?;
    }
    if !to_draw.is_empty() {
        output.exercises(&Exercises { technique, positions: &to_draw, are_whole: !args.at_step })?;
    }
    output.finish()
}

/// Waits for puzzles. A long wait gets a spinner, or one line where that cannot be shown.
#[derive(Default)]
struct Search {
    found: usize,
    has_warned: bool,
}

impl Search {
    fn next(&mut self, outcomes: impl Iterator<Item = Option<Position>>, count: usize) -> Option<Position> {
        let (start, mut spinner) = (Instant::now(), None);
        self.found += 1;
        for (tries, outcome) in (1..).zip(outcomes) {
            if outcome.is_some() {
                return outcome;
            }
            if start.elapsed() > QUIET {
                let spinner = spinner.get_or_insert_with(|| ProgressBar::new_spinner().with_finish(AndClear));
                let what = format!("puzzle {} of {count}", self.found);
                spinner.set_message(format!("{what}: {} tried", HumanCount(tries)));
                spinner.tick();
                if spinner.is_hidden() && start.elapsed() > LONG && !std::mem::replace(&mut self.has_warned, true) {
                    report(format_args!("{what}: such puzzles are rare, so the search may take minutes"));
                }
            }
        }
        None
    }
}

/// Reads `3-5`, or `3` for just that.
fn range<T: FromStr + PartialOrd>(text: &str) -> Result<RangeInclusive<T>, &'static str> {
    let (lowest, highest) = text.split_once(['-', '–']).or(text.split_once("..")).unwrap_or((text, text));
    let ends = lowest.trim().parse().ok().zip(highest.trim().parse().ok()).filter(|(low, high)| low <= high);
    ends.map(|(low, high)| low..=high).ok_or("write one number, or the lowest and the highest with a dash between them")
}
