use serde::Serialize;
use serde_json::json;

use super::hint::Stop;
use super::input::{InputArgs, doubts};
use super::output::{Placeholder, ReportArgs};
use super::patience::Patience;
use super::{Exit, report};
use board::{Doubts, Grid, Position, Rules};
use formats::Format;
use hints::{Rating, rate_after, rate_position};

/// Grade puzzles
///
/// Each gets a level, a rating on Sudoku Explainer's scale (1.0 to 11.9), and the hardest technique that it
/// needs. The level is by what suffices: easy, naked singles; medium, also hidden singles; hard, also pointing,
/// claiming and tuples; expert, also fish, wings, single-digit patterns and uniqueness; evil, anything more.
/// For a killer: easy, singles, only combinations and the rule of 45 for one cell; medium, also cage combinations,
/// pointing and pairs; hard, also several innies or outies; expert, also differences and competing cages; evil, chains.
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
    #[serde(skip_serializing_if = "Rules::is_classic")]
    cages: Rules,
    #[serde(flatten)]
    rest: T,
}

pub fn run(args: Args) -> anyhow::Result<Exit> {
    args.output.open(&args.input.files())?.answer_each(
        args.input.open().without_unsure_entries(),
        |output, input, position| {
            let (puzzle, cages) = (position.givens(), position.rules().clone());
            let doubts = input.doubts;
            let rated = args.patience.with_verdict((input, position), output, move |position, verdict| {
                let rated = rate_after(position, verdict);
                (rated, rated.ok().and_then(|rating| doubt(position, doubts, rating)))
            });
            let Some((rated, doubt)) = rated? else { return Ok(()) };
            if let Some(reason) = doubt {
                report(format_args!("{}: {reason}", input.place));
                output.raise(Exit::No);
                let rest = json!({
                    "status": "unsure", "reason": reason, "unsure_givens": doubts.givens,
                    "level": null, "rating": null, "hardest": null,
                });
                return output.missing(Placeholder::Invalid, &Answer { puzzle, cages, rest });
            }
            match rated {
                Ok(rest) if output.format(input.format) == Format::Json => output.json(&Answer { puzzle, cages, rest }),
                Ok(Rating { level, rating, hardest }) => {
                    output.text(&format!("{puzzle}  {level:6} {rating:4.1}  {hardest}\n"))
                }
                Err(why) => {
                    let stop = Stop::announce(why, input, output);
                    let mut answer = json!(Answer { puzzle, cages, rest: &stop });
                    ["level", "rating", "hardest"].into_iter().for_each(|key| answer[key] = json!(null));
                    output.missing(stop.placeholder, &answer)
                }
            }
        },
    )
}

/// Why no grade can be given, if it would be another with fewer or more of the doubtful digits as givens.
fn doubt(position: &Position, doubts: Doubts, likeliest: Rating) -> Option<String> {
    let (cause, givens) = (doubts::about_givens(doubts)?, position.givens().filled());
    let [fewest, most] = [givens - doubts.givens, givens | doubts.givens]
        .map(|cells| rate_position(&doubts::with_givens_in(position, cells)).ok());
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
