//! The player's progress, in the data folder. The coach adds to the same file.

use axum::Json;
use axum::extract::State;
use axum::http::StatusCode;
use itertools::Itertools;
use serde::Serialize;
use serde_json::{Value, json};

use super::folder::Document;
use super::{Failure, Shared, blocking};
use game::learn::{Progress, Record, Standing};
use hints::Level;

impl Document for Progress {
    const FILE: &str = "progress.json";
    const VERSION: u64 = 2;

    /// Version 1 held totals, which go on counting beside the record that version 2 keeps.
    fn migrate(content: Value) -> Value {
        json!({ "earlier": [content] })
    }
}

#[derive(Serialize)]
pub(super) struct Report {
    games: Vec<Row>,
    techniques: Vec<Standing>,
}

#[derive(Serialize)]
struct Row {
    killer: bool,
    level: Level,
    #[serde(flatten)]
    record: Record,
}

pub(super) async fn show(State(server): Shared) -> Result<Json<Report>, Failure> {
    blocking(move || {
        let progress: Progress = server.store.lock()?.folder.read_document()?;
        let row = |(killer, &level)| Row { killer, level, record: progress.record(level, killer) };
        let games = [false, true].into_iter().cartesian_product(Level::ALL).map(row).collect();
        Ok(Json(Report { games, techniques: progress.standings() }))
    })
    .await
}

pub(super) async fn erase(State(server): Shared) -> Result<StatusCode, Failure> {
    blocking(move || {
        let folder = server.store.lock()?.folder;
        folder.remove(&folder.path(Progress::FILE)).map(|()| StatusCode::NO_CONTENT)
    })
    .await
}
