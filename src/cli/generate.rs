use super::Exit;
use super::output::{OutputArgs, one_of};
use crate::formats::Format;
use crate::generate::{Symmetry, puzzles};
use crate::hints::Level;

/// Make new puzzles, each with one solution that logic can reach
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  sudoku-pilot generate --level hard
  sudoku-pilot generate --level evil -n 100 --seed 7 -o evil.txt
  sudoku-pilot generate -n 12 --symmetry half-turn --per-page 6 -o booklet.pdf")]
pub struct Args {
    /// How hard, as `rate` grades it
    #[arg(short, long, default_value_t = Level::Medium, value_parser = one_of(Level::ALL, Level::name))]
    level: Level,
    /// How many puzzles
    #[arg(short = 'n', long, value_name = "N", default_value_t = 1)]
    count: usize,
    /// Get the same puzzles every time
    #[arg(long)]
    seed: Option<u64>,
    /// How the givens lie [default: none; with no value, half-turn]
    #[arg(long, num_args = 0..=1, default_missing_value = "half-turn", value_parser = one_of(Symmetry::ALL, Symmetry::name))]
    symmetry: Option<Symmetry>,
    #[command(flatten)]
    output: OutputArgs,
}

pub fn run(args: Args) -> anyhow::Result<Exit> {
    let mut output = args.output.open(&[])?;
    let is_drawn = matches!(output.format(Format::Line), Format::Pdf | Format::Svg);
    let seed = args.seed.unwrap_or_else(|| fastrand::u64(..));
    for (puzzle, number) in
        puzzles(args.level, args.symmetry.unwrap_or(Symmetry::None), seed).take(args.count).zip(1_usize..)
    {
        let title = is_drawn.then(|| format!("Puzzle {number} ({})", args.level));
        output.board(&puzzle.into(), title.as_deref())?;
    }
    output.finish()
}
