use itertools::Itertools;
use serde::Serialize;

use super::Exit;
use super::input::{Bad, Input, InputArgs, doubts};
use super::output::{Output, ReportArgs};
use super::patience::Patience;
use super::threads::Threads;
use board::{Grid, Position, RulesJson};
use formats::Format;
use generate::{Analysis, Suggestion};
use hints::words::capital;
use hints::{Diagnosis, Status};
use solver::Verdict;

/// Look into a setter's draft, however many solutions it has
///
/// It gives the number of solutions, the digits that each cell holds in some solution, the givens that can be spared, the
/// symmetry, the techniques that logic uses, and a given that makes it unique. Only the givens count, and a player's entries do not.
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  sudoku-pilot analyse draft.txt
  sudoku-pilot analyse draft.txt --set r4c5=7 --limit 100000")]
pub struct Args {
    #[command(flatten)]
    input: InputArgs,
    /// Count no further than this many solutions
    #[arg(long, default_value_t = 1000, value_parser = clap::value_parser!(u64).range(2..=1_000_000_000_000))]
    limit: u64,
    #[command(flatten)]
    output: ReportArgs,
    #[command(flatten)]
    patience: Patience,
    #[command(flatten)]
    threads: Threads,
}

#[derive(Serialize)]
struct Answer {
    puzzle: Grid,
    #[serde(flatten)]
    rules: RulesJson,
    status: Status,
    #[serde(flatten)]
    analysis: Analysis,
}

const COLUMNS: &[&str] =
    &["puzzle", "solutions", "givens", "redundant", "symmetry", "techniques", "suggestion", "kind", "title"];

pub fn run(args: Args) -> anyhow::Result<Exit> {
    let (output, limit, patience) = (args.output.open(&args.input.files(), COLUMNS)?, args.limit, args.patience);
    let analyse = move |puzzle: &Position, verdict| match verdict {
        Verdict::Unique(_) | Verdict::Multiple(_) => Ok(Analysis::of(puzzle, limit)),
        Verdict::Unsolvable | Verdict::Invalid(_) => Err(Box::new(Diagnosis::of(puzzle))),
    };
    let work = move |input: &Input| patience.after_solving(&input.puzzle.at_start(), &input.place, analyse);
    output.answer_each_after((args.input.open().without_unsure_entries(), args.threads), work, write)
}

fn write(output: &mut Output, input: &Input, analysis: Result<Analysis, Box<Diagnosis>>) -> anyhow::Result<()> {
    if let Some(givens) = doubts::about_givens(input.doubts) {
        return output.bad(&Bad::no(input, format_args!("{givens}: {}", doubts::REMEDY)));
    }
    let analysis = match analysis {
        Ok(analysis) => analysis,
        Err(diagnosis) => return output.bad(&Bad::unsolvable(input, diagnosis)),
    };
    let (rules, status) = (input.puzzle.rules(), Status::of(analysis.solutions.unwrap_or_default(), false));
    let answer = Answer { puzzle: *input.puzzle.givens(), rules: rules.into(), status, analysis };
    match output.format(input.format) {
        Format::Json => output.json(&answer),
        Format::Csv => {
            let (facts, rest) = (answer.facts(), [rules.name(), input.title.clone().unwrap_or_default()]);
            output.row(&facts.iter().chain(&rest).map(String::as_str).collect_vec())
        }
        _ => output.text(&answer.text()),
    }
}

impl Answer {
    /// What stands in the first of the [`COLUMNS`].
    fn facts(&self) -> [String; 7] {
        let Analysis { solutions, is_at_limit, redundant, symmetry, techniques, suggestion, .. } = &self.analysis;
        let suggested = |Suggestion { cell, digit, solutions }| match solutions {
            Some(1) => format!("{cell}={digit} makes it unique"),
            Some(count) => format!("{cell}={digit} leaves {count} solutions"),
            None => format!("{cell}={digit}, and it needs more"),
        };
        [
            self.puzzle.to_string(),
            format!("{}{}", if *is_at_limit { "at least " } else { "" }, solutions.unwrap_or_default()),
            self.puzzle.filled().len().to_string(),
            redundant.unwrap_or_default().to_string(),
            symmetry.iter().join(", "),
            techniques.iter().flatten().map(|(name, count)| format!("{name} ×{count}")).join(", "),
            suggestion.map(suggested).unwrap_or_default(),
        ]
    }

    fn text(&self) -> String {
        let line = |(name, fact): (&&str, String)| match (*name, fact.as_str()) {
            ("suggestion", "") => String::new(),
            (name, "") => format!("{:<11}none\n", capital(name)),
            (name, fact) => format!("{:<11}{fact}\n", capital(name)),
        };
        let facts = COLUMNS.iter().zip(self.facts()).map(line).join("");
        if self.status == Status::Solved { format!("{facts}\n") } else { format!("{facts}\n{}\n", self.table()) }
    }

    /// The true candidates, with each given in brackets.
    fn table(&self) -> String {
        let cells = self.puzzle.cells().iter().zip(self.analysis.true_candidates.iter().flatten());
        let cells =
            cells.map(|(cell, open)| self.puzzle[cell].map_or(open.clone(), |given| format!("[{}]", given.to_char())));
        let cells = cells.collect_vec();
        let width = cells.iter().map(String::len).max().unwrap_or(0);
        let row =
            |row: &[String]| row.iter().map(|cell| format!("{cell:width$}")).join(" ").trim_end().to_owned() + "\n";
        cells.chunks(self.puzzle.side().get()).map(row).collect()
    }
}
