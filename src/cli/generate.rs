use std::time::{Duration, Instant};

use anyhow::ensure;
use indicatif::{HumanCount, ProgressBar};
use itertools::Itertools;

use super::hint::TechniqueName;
use super::output::{OutputArgs, one_of};
use super::recipe::RecipeArgs;
use super::{Exit, report};
use board::Position;
use draw::Exercises;
use formats::Format;
use generate::{CannotMake, Drills, Recipe, Symmetry, Variant, puzzles};
use hints::{Level, Technique, words};
use solver::solve;

/// A search that takes longer than this shows its progress.
const QUIET: Duration = Duration::from_secs(1);

/// Make new puzzles, each with one solution that logic can reach
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  sudoku-pilot generate --level hard
  sudoku-pilot generate --level easy,medium,hard -n 30 --seed 7 -o mixed.csv
  sudoku-pilot generate --rules killer --level expert -o killer.pdf
  sudoku-pilot generate --size 6 --rules jigsaw,thermo --level easy -o six.pdf
  sudoku-pilot generate --technique x-wing --at-step -n 8 --paper letter -o worksheet.pdf
  sudoku-pilot generate -n 12 --symmetry half-turn --per-page 6 -o booklet.pdf")]
pub struct Args {
    /// How hard, as `rate` grades it. Several levels share the puzzles, in that order [default: medium, or easy for a 4×4]
    #[arg(short, long, value_delimiter = ',', value_parser = one_of(Level::ALL, Level::name))]
    level: Vec<Level>,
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
}

pub fn run(args: Args) -> anyhow::Result<Exit> {
    let recipe = args.kind.or(args.technique.map_or(Variant::Classic, Drills::variant_for));
    let is_killer = recipe.has(Variant::Killer);
    ensure!(!is_killer || args.symmetry.is_none(), "a killer's cages have no symmetry: leave out --symmetry");
    let (symmetry, seed) = (args.symmetry.unwrap_or(Symmetry::None), args.seed.unwrap_or_else(|| fastrand::u64(..)));
    let usual = if recipe.levels().contains(&Level::Medium) { Level::Medium } else { Level::Easy };
    let mut levels = args.level.iter().copied().chain(args.technique.map(Technique::level)).collect_vec();
    if levels.is_empty() {
        levels.push(usual);
    }
    ensure!(levels.iter().all_unique(), "--level names a level twice: name each once");
    ensure!(
        args.count == 0 || args.count >= levels.len(),
        "{0} levels need as many puzzles: add -n {0} or more",
        levels.len()
    );
    levels.iter().try_for_each(|&level| recipe.must_reach(level))?;
    match args.technique {
        None => write_puzzles(&args, &levels, &recipe, |level| puzzles(recipe.clone(), level, symmetry, seed)),
        Some(technique) => write_drills(&args, technique, Drills::new(technique, recipe, symmetry, seed)?),
    }
}

fn write_puzzles<Made: Iterator<Item = Position>>(
    args: &Args,
    levels: &[Level],
    recipe: &Recipe,
    supply: impl Fn(Level) -> Made,
) -> anyhow::Result<Exit> {
    let mut output = args.output.open(&[])?;
    for (index, &level) in levels.iter().enumerate() {
        // If the puzzles cannot be shared evenly, the first levels get one more.
        let (mut made, share) = (supply(level), (args.count + levels.len() - 1 - index) / levels.len());
        for _ in 0..share {
            let Some(puzzle) = made.next() else {
                // The puzzles that were made are still written.
                report(CannotMake::NotFound { recipe: recipe.clone(), level });
                return output.finish().map(|_| Exit::No);
            };
            // One 16×16 may read back from a line and the next not, so only smaller boards are written as lines.
            let usual = if puzzle.side().get() > 9 { Format::Json } else { Format::Line };
            let label = words::capital(level);
            match output.format_for(&puzzle, usual) {
                Format::Pdf | Format::Svg => output.board(&puzzle, Some(&label))?,
                Format::Csv if let Some(solution) = solve(&puzzle).unique().filter(|_| puzzle.rules().is_classic()) => {
                    output.solution(&puzzle.into(), &solution, Some(&label))?;
                }
                _ => output.board(&puzzle, None)?,
            }
        }
    }
    output.finish()
}

fn write_drills(args: &Args, technique: Technique, mut drills: Drills) -> anyhow::Result<Exit> {
    let mut output = args.output.open_with(&[], 4)?;
    let usual = if args.at_step { Format::Json } else { Format::Line };
    let (mut to_draw, mut has_warned) = (Vec::new(), false);
    for number in 1..=args.count {
        let position =
            search(&mut drills, &format!("{} {number} of {}", technique.title(), args.count), &mut has_warned);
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

/// The next drill. A long search gets a spinner, or one line where that cannot be shown.
fn search(drills: &mut Drills, what: &str, has_warned: &mut bool) -> Position {
    let (start, spinner, mut tries) = (Instant::now(), ProgressBar::new_spinner(), 0);
    loop {
        if let Some(position) = drills.attempt() {
            spinner.finish_and_clear();
            return position;
        }
        tries += 1;
        if start.elapsed() > QUIET {
            spinner.set_message(format!("{what}: {} puzzles tried", HumanCount(tries)));
            spinner.tick();
            if spinner.is_hidden() && !std::mem::replace(has_warned, true) {
                report(format_args!("{what}: few puzzles need this, so the search may take minutes"));
            }
        }
    }
}
