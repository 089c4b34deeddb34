use serde::Serialize;
use serde_json::json;

use super::hint::Stop;
use super::input::{InputArgs, doubts};
use super::output::{Placeholder, ReportArgs};
use super::patience::Patience;
use super::{Exit, report};
use board::{Doubts, Grid, Position, RulesJson};
use formats::Format;
use hints::{Rating, rate, rate_after};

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
  sudoku-pilot rate puzzles.txt | sort -k3 -n")]
pub struct Args {
    #[command(flatten)]
    input: InputArgs,
    #[command(flatten)]
    output: ReportArgs,
    #[command(flatten)]
    patience: Patience,
}

#[derive(Serialize)]
struct Answer<'a, T> {
    puzzle: &'a Grid,
    #[serde(flatten)]
    rules: RulesJson,
    #[serde(flatten)]
    rest: T,
}

pub fn run(args: Args) -> anyhow::Result<Exit> {
    args.output.open(&args.input.files())?.answer_each(
        args.input.open().without_unsure_entries(),
        |output, input, position| {
            let (puzzle, rules) = (position.givens(), RulesJson::from(position.rules()));
            let doubts = input.doubts;
            let rated = args.patience.with_verdict((input, position), output, move |position, verdict| {
                let rated = rate_after(position, verdict);
                let doubt = rated.as_ref().ok().and_then(|&rating| doubt(position, doubts, rating));
                (rated, doubt)
            });
            let Some((rated, doubt)) = rated? else { return Ok(()) };
            if let Some(reason) = doubt {
                report(format_args!("{}: {reason}", input.place));
                output.raise(Exit::No);
                let rest = json!({
                    "status": "unsure", "reason": reason, "unsure_givens": doubts.givens,
                    "level": null, "rating": null, "hardest": null,
                });
                return output.missing(Placeholder::Invalid, &Answer { puzzle, rules, rest });
            }
            match rated {
                Ok(rest) if output.format(input.format) == Format::Json => output.json(&Answer { puzzle, rules, rest }),
                Ok(Rating { level, rating, hardest }) => {
                    output.text(&format!("{puzzle}  {level:6} {rating:4.1}  {hardest}\n"))
                }
                Err(why) => {
                    let stop = Stop::announce(&why, input, output);
                    let mut answer = json!(Answer { puzzle, rules, rest: &stop });
                    ["level", "rating", "hardest"].into_iter().for_each(|key| answer[key] = json!(null));
                    output.missing(stop.placeholder, &answer)
                }
            }
        },
    )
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
