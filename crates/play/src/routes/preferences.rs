//! Changing the preferences.

use axum::Json;
use axum::extract::State;
use serde_json::{Map, Value};

use super::work::{Shared, blocking};
use crate::content::preferences::Preferences;
use crate::failure::Failure;

/// Takes only the preferences that changed, so that two tabs do not undo each other's choices.
pub(super) async fn change(
    State(server): Shared,
    Json(changes): Json<Map<String, Value>>,
) -> Result<Json<Preferences>, Failure> {
    blocking(move || {
        let folder = server.folder()?;
        let mut merged = serde_json::json!(folder.read_document::<Preferences>()?);
        changes.into_iter().for_each(|(key, value)| merged[key] = value);
        let preferences = serde_json::from_value(merged).map_err(|error| Failure::BadInput(error.to_string()))?;
        folder.write_document(&preferences)?;
        Ok(Json(preferences))
    })
    .await
}
