use std::collections::BTreeMap;

use itertools::Itertools;
use serde::Serialize;

use super::Exit;
use super::input::{Bad, InputArgs, doubts};
use super::output::ReportArgs;
use super::patience::Patience;
use board::{CellSet, DigitSet, Grid, Position, RulesJson};
use formats::Format;
use generate::{Symmetry, redundant_givens, true_candidates};
use hints::{Candidates, Diagnosis, Status, Step, Technique, Toolkit, Tutor};
use solver::{Verdict, count};

/// Look into a setter's draft, however many solutions it has
///
/// It gives the number of solutions, the digits that each cell holds in some solution, the givens that can be spared, the
/// symmetry, and the techniques that logic uses. Only the givens count, and a player's entries do not.
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  sudoku-pilot analyse draft.txt
  sudoku-pilot analyse draft.txt --set r4c5=7 --limit 100000")]
pub struct Args {
    #[command(flatten)]
    input: InputArgs,
    /// Count no further than this many solutions
    #[arg(long, default_value_t = 1000, value_parser = clap::value_parser!(u64).range(2..))]
    limit: u64,
    #[command(flatten)]
    output: ReportArgs,
    #[command(flatten)]
    patience: Patience,
}

#[derive(Serialize)]
struct Analysis {
    puzzle: Grid,
    #[serde(flatten)]
    rules: RulesJson,
    status: Status,
    solutions: u64,
    is_at_limit: bool,
    true_candidates: Vec<String>,
    redundant: CellSet,
    symmetry: Vec<Symmetry>,
    techniques: BTreeMap<Technique, usize>,
}

pub fn run(args: Args) -> anyhow::Result<Exit> {
    let inputs = args.input.open().without_unsure_entries();
    args.output.open(&args.input.files())?.answer_each(inputs, |output, input, position| {
        if let Some(givens) = doubts::about_givens(input.doubts) {
            return output.bad(&Bad::no(input, format_args!("{givens}: {}", doubts::REMEDY)));
        }
        let limit = args.limit;
        let analyse = move |puzzle: &Position, verdict| Analysis::of(puzzle, verdict, limit);
        match args.patience.with_verdict((input, &position.at_start()), output, analyse)? {
            None => Ok(()),
            Some(Err(diagnosis)) => output.bad(&Bad::unsolvable(input, diagnosis)),
            Some(Ok(analysis)) if output.format(input.format) == Format::Json => output.json(&analysis),
            Some(Ok(analysis)) => output.text(&analysis.text()),
        }
    })
}

impl Analysis {
    fn of(puzzle: &Position, verdict: Verdict, limit: u64) -> Result<Self, Box<Diagnosis>> {
        let (solutions, steps) = match verdict {
            Verdict::Unique(solution) => (1, whole_solution(puzzle, solution)),
            Verdict::Multiple(_) => {
                let steps = Toolkit::up_to(Technique::ForcingChain).steps_on_draft(Candidates::new(puzzle));
                (count(puzzle, limit).solutions, steps.collect())
            }
            Verdict::Unsolvable | Verdict::Invalid(_) => return Err(Diagnosis::of(puzzle).into()),
        };
        Ok(Self {
            puzzle: *puzzle.givens(),
            rules: puzzle.rules().into(),
            status: Status::of(solutions, false),
            solutions,
            is_at_limit: solutions == limit,
            true_candidates: true_candidates(puzzle).iter().map(DigitSet::to_string).collect(),
            redundant: redundant_givens(puzzle),
            symmetry: Symmetry::of(puzzle.givens()),
            techniques: steps.iter().map(|step| step.technique).counts().into_iter().collect(),
        })
    }

    fn text(&self) -> String {
        let or_none = |list: String| if list.is_empty() { "none".into() } else { list };
        let at_least = if self.is_at_limit { "at least " } else { "" };
        let facts = [
            ("Puzzle", self.puzzle.to_string()),
            ("Solutions", format!("{at_least}{}", self.solutions)),
            ("Givens", self.puzzle.filled().len().to_string()),
            ("Redundant", or_none(self.redundant.to_string())),
            ("Symmetry", or_none(self.symmetry.iter().join(", "))),
            ("Techniques", or_none(self.techniques.iter().map(|(name, count)| format!("{name} ×{count}")).join(", "))),
        ];
        let facts = facts.iter().map(|(name, value)| format!("{name:<11}{value}\n")).join("");
        if self.solutions == 1 { format!("{facts}\n") } else { format!("{facts}\n{}\n", self.table()) }
    }

    /// The true candidates, with each given in brackets.
    fn table(&self) -> String {
        let cells = self.puzzle.cells().iter().zip(&self.true_candidates);
        let cells =
            cells.map(|(cell, open)| self.puzzle[cell].map_or(open.clone(), |given| format!("[{}]", given.to_char())));
        let cells = cells.collect_vec();
        let width = cells.iter().map(String::len).max().unwrap_or(0);
        let row =
            |row: &[String]| row.iter().map(|cell| format!("{cell:width$}")).join(" ").trim_end().to_owned() + "\n";
        cells.chunks(self.puzzle.side().get()).map(row).collect()
    }
}

/// The steps of `hint --all`.
fn whole_solution(puzzle: &Position, solution: Grid) -> Vec<Step> {
    let (tutor, mut board) = (Tutor::knowing(solution), Candidates::new(puzzle));
    let next_path = || {
        let path = tutor.next_placement(&board).ok()?;
        path.iter().for_each(|step| board.apply(step));
        Some(path)
    };
    std::iter::from_fn(next_path).flatten().collect()
}
