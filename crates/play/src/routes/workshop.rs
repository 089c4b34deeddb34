//! The routes for setters and teachers: the analysis of a draft, and a book of puzzles. They store nothing.

use std::sync::Arc;
use std::time::Duration;

use axum::Json;
use axum::http::header;
use axum::response::{IntoResponse, Response};
use board::{Position, Side};
use formats::{Format, Lettering, Paper, Writer};
use generate::{Analysis, Recipe, Variant, fresh_puzzle};
use hints::words::capital;
use hints::{Level, Technique};
use serde::{Deserialize, Serialize};
use solver::try_to_solve;
use web_time::Instant;

use super::work::blocking;
use crate::failure::Failure;

/// The editor counts no more solutions than this.
const MOST_SOLUTIONS: u64 = 1000;
/// The time for each part of an analysis. The next analysis waits for this one, so it must not take long.
const TIME_FOR_A_PART: Duration = Duration::from_millis(700);
const MOST_PUZZLES: usize = 200;

#[derive(Serialize)]
#[cfg_attr(feature = "wire", derive(ts_rs::TS))]
pub(super) struct Analysed {
    #[serde(flatten)]
    analysis: Analysis,
    /// The title of each of its techniques, easiest first.
    titles: Vec<(Technique, String)>,
}

pub(super) async fn analyse(Json(draft): Json<Position>) -> Result<Json<Analysed>, Failure> {
    let start_timer = || {
        let start = Instant::now();
        move || start.elapsed() < TIME_FOR_A_PART
    };
    let analysis = blocking(move || Ok(Analysis::timed(&draft, MOST_SOLUTIONS, start_timer))).await?;
    let titles = analysis.techniques.iter().flatten().map(|(&technique, _)| (technique, technique.title())).collect();
    Ok(Json(Analysed { analysis, titles }))
}

#[derive(Deserialize)]
pub(super) struct Wanted {
    level: Level,
    size: Side,
    variants: Vec<Variant>,
}

/// Makes one puzzle for a book. The page asks for them one by one, so that it can show progress and be stopped.
pub(super) async fn puzzle(Json(Wanted { level, size, variants }): Json<Wanted>) -> Result<Json<Position>, Failure> {
    let make = move || fresh_puzzle(Recipe::new(size, variants), level, fastrand::u64(..));
    blocking(move || make().map(Json).map_err(|why| Failure::BadInput(format!("{}.", capital(why))))).await
}

#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
enum Part {
    Both,
    Puzzles,
    Solutions,
}

#[derive(Deserialize)]
pub(super) struct Manuscript {
    title: String,
    /// The title as the browser has drawn it, for a script that the standard fonts lack.
    lettering: Option<Lettering>,
    paper: Paper,
    per_page: u8,
    part: Part,
    puzzles: Vec<(Level, Position)>,
}

pub(super) async fn book(Json(manuscript): Json<Manuscript>) -> Result<Response, Failure> {
    let Manuscript { title, lettering, paper, per_page, part, puzzles } = manuscript;
    if !(1..=MOST_PUZZLES).contains(&puzzles.len()) {
        return Err(Failure::BadInput(format!("A book holds 1 to {MOST_PUZZLES} puzzles.")));
    }
    blocking(move || {
        let writer = Writer::new(Vec::new(), Format::Pdf).paper(paper).per_page(per_page.into()).title(&title);
        // Every other text of the book is in the standard fonts.
        let mut writer = writer.lettering(Arc::new(move |_| lettering.clone()));
        for (level, puzzle) in &puzzles {
            let verdict = try_to_solve(puzzle).ok_or(Failure::BadInput("A puzzle takes too long to solve.".into()))?;
            writer.board_knowing(puzzle, Some(&capital(level)), || verdict).map_err(|_| Failure::Crashed)?;
        }
        let solutions = (!matches!(part, Part::Both)).then(|| writer.take_solutions());
        let (name, bytes) = match solutions.filter(|_| matches!(part, Part::Solutions)) {
            Some(solutions) => ("solutions", solutions.to_pdf()),
            None => ("book", writer.finish().map_err(|_| Failure::Crashed)?),
        };
        let attachment = format!("attachment; filename=\"sudoku-{name}.pdf\"");
        let headers = [(header::CONTENT_TYPE, Format::Pdf.media_type()), (header::CONTENT_DISPOSITION, &attachment)];
        Ok((headers, bytes).into_response())
    })
    .await
}
