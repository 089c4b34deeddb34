//! Exporting and importing a backup.

use axum::Json;
use axum::body::Bytes;
use axum::extract::State;
use axum::http::header;
use axum::response::{IntoResponse, Response};
use serde::Serialize;

use super::work::{Shared, blocking};
use crate::content::{backup, restore};
use crate::failure::Failure;

#[derive(Serialize)]
#[cfg_attr(feature = "wire", derive(ts_rs::TS))]
pub(super) struct Restored {
    /// A message that tells the player what happened.
    restored: String,
}

pub(super) async fn make(State(server): Shared) -> Result<Response, Failure> {
    let backup = blocking(move || backup::pack(server.games()?)).await?;
    let attachment = [(header::CONTENT_DISPOSITION, "attachment; filename=\"sudoku-pilot-backup.json\"")];
    Ok((attachment, Json(backup)).into_response())
}

pub(super) async fn restore(State(server): Shared, bytes: Bytes) -> Result<Json<Restored>, Failure> {
    let restored = blocking(move || restore::merge(|| server.games(), &bytes)).await?;
    Ok(Json(Restored { restored }))
}
