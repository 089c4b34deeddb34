//! Showing and erasing the player's progress.

use axum::Json;
use axum::extract::State;
use axum::http::StatusCode;
use game::learn::{Progress, Record, Standing};
use hints::Level;
use itertools::Itertools;
use serde::Serialize;

use super::work::{Shared, blocking};
use crate::failure::Failure;

#[derive(Serialize)]
#[cfg_attr(feature = "wire", derive(ts_rs::TS))]
pub(super) struct ProgressReport {
    games: Vec<LevelRecord>,
    /// The techniques that grade classics and killers.
    techniques: Vec<Standing>,
    extra_techniques: Vec<Standing>,
    variant_techniques: Vec<Standing>,
}

#[derive(Serialize)]
#[cfg_attr(feature = "wire", derive(ts_rs::TS))]
struct LevelRecord {
    /// The name of the rules.
    kind: String,
    killer: bool,
    level: Level,
    #[serde(flatten)]
    record: Record,
}

pub(super) async fn show(State(server): Shared) -> Result<Json<ProgressReport>, Failure> {
    blocking(move || {
        let progress: Progress = server.folder()?.read_document()?;
        let row = |(kind, &level): (&str, _)| LevelRecord {
            kind: kind.into(),
            killer: kind == "killer",
            level,
            record: progress.record(level, kind),
        };
        let games = progress.kinds().into_iter().cartesian_product(Level::ALL).map(row).collect();
        let (variant_techniques, others): (_, Vec<_>) =
            progress.standings().into_iter().partition(|it| it.name.needs_a_variant());
        let (extra_techniques, techniques) = others.into_iter().partition(|it| it.name.is_extra());
        Ok(Json(ProgressReport { games, techniques, extra_techniques, variant_techniques }))
    })
    .await
}

pub(super) async fn erase(State(server): Shared) -> Result<StatusCode, Failure> {
    blocking(move || server.folder()?.remove_document::<Progress>().map(|()| StatusCode::NO_CONTENT)).await
}
