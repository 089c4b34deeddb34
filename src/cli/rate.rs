use serde::Serialize;
use serde_json::json;

use super::hint::Stop;
use super::input::{Input, InputArgs, doubts};
use super::output::{Output, Placeholder, ReportArgs};
use super::patience::Patience;
use super::threads::Threads;
use super::{Exit, report};
use board::{Doubts, Grid, Position, RulesJson};
use formats::Format;
use hints::{NoHint, Rating, rate, rate_after};

/// Grade puzzles
///
/// Each puzzle gets a level, a rating on Sudoku Explainer's scale (1.0 to 11.9), and the hardest technique that it
/// needs. Easy needs only naked singles. Medium adds hidden singles, hard adds pointing, claiming and tuples, and
/// expert adds fish, wings, single-digit patterns and uniqueness. Anything more is evil. For a killer, easy needs
/// singles, cages with only one combination, and the rule of 45 for one cell. Medium adds cage combinations, pointing
/// and pairs, hard adds several innies or outies, expert adds differences and competing cages, and evil needs chains.
/// These are not sudoku.com's levels.
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  sudoku-pilot rate screenshot.png
  sudoku-pilot rate puzzles.txt | sort -k3 -n
  sudoku-pilot rate puzzles.csv -o rated.csv")]
pub struct Args {
    #[command(flatten)]
    input: InputArgs,
    #[command(flatten)]
    output: ReportArgs,
    #[command(flatten)]
    patience: Patience,
    #[command(flatten)]
    threads: Threads,
}

#[derive(Serialize)]
struct Answer<'a, T> {
    puzzle: &'a Grid,
    #[serde(flatten)]
    rules: RulesJson,
    #[serde(flatten)]
    rest: T,
}

const COLUMNS: &[&str] = &["puzzle", "level", "rating", "hardest", "kind", "title"];

/// A puzzle's rating, and the reason to withhold it if there is one.
type Rated = (Result<Rating, NoHint>, Option<String>);

pub fn run(args: Args) -> anyhow::Result<Exit> {
    let (output, patience) = (args.output.open(&args.input.files(), COLUMNS)?, args.patience);
    let work = move |input: &Input| {
        let doubts = input.doubts;
        patience.after_solving(&input.puzzle, &input.place, move |position, verdict| {
            let rated = rate_after(position, verdict);
            let doubt = rated.as_ref().ok().and_then(|&rating| doubt(position, doubts, rating));
            (rated, doubt)
        })
    };
    output.answer_each_after((args.input.open().without_unsure_entries(), args.threads), work, answer)
}

fn answer(output: &mut Output, input: &Input, (rated, doubt): Rated) -> anyhow::Result<()> {
    let (puzzle, rules) = (input.puzzle.givens(), RulesJson::from(input.puzzle.rules()));
    if let Some(reason) = doubt {
        report(format_args!("{}: {reason}", input.place));
        output.raise(Exit::No);
        let rest = json!({
            "status": "unsure", "reason": reason, "unsure_givens": input.doubts.givens,
            "level": null, "rating": null, "hardest": null,
        });
        return output.missing(Placeholder::Invalid, &Answer { puzzle, rules, rest });
    }
    match (rated, output.format(input.format)) {
        (Ok(rest), Format::Json) => output.json(&Answer { puzzle, rules, rest }),
        (Ok(Rating { level, rating, hardest }), Format::Csv) => {
            let (rating, rules) = (format!("{rating:.1}"), input.puzzle.rules().name());
            let title = input.title.as_deref().unwrap_or_default();
            output.row(&[&puzzle.to_string(), level.name(), &rating, hardest.name(), &rules, title])
        }
        (Ok(Rating { level, rating, hardest }), _) => {
            output.text(&format!("{puzzle}  {level:6} {rating:4.1}  {hardest}\n"))
        }
        (Err(why), _) => {
            let stop = Stop::announce(&why, input, output);
            let mut answer = json!(Answer { puzzle, rules, rest: &stop });
            ["level", "rating", "hardest"].into_iter().for_each(|key| answer[key] = json!(null));
            output.missing(stop.placeholder, &answer)
        }
    }
}

/// Explains why no grade can be given, if the grade depends on which of the doubtful digits are givens.
fn doubt(position: &Position, doubts: Doubts, likeliest: Rating) -> Option<String> {
    let (cause, givens) = (doubts::about_givens(doubts)?, position.givens().filled());
    let [fewest, most] = [givens - doubts.givens, givens | doubts.givens]
        .map(|cells| rate(&doubts::with_givens_in(position, cells)).ok());
    let grade = |rating: Option<Rating>| match rating {
        Some(Rating { level, rating, .. }) => format!("{level} ({rating:.1})"),
        None => "no proper puzzle".into(),
    };
    (fewest != Some(likeliest) || most != Some(likeliest)).then(|| {
        let (with, without) = (grade(most), grade(fewest));
        let range = format!("It is {with} with the most givens, and {without} with the fewest");
        format!("{cause}, and the grade depends on it. {range}: {}", doubts::REMEDY)
    })
}
