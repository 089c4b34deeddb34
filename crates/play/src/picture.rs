//! The copy of a pictured board that stays in the data folder while its draft does, for the player to check against.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::time::Duration;

use axum::extract::{Path, State};
use axum::http::{StatusCode, header};
use axum::response::{IntoResponse, Response};
use serde::{Deserialize, Serialize};
use web_time::{SystemTime, UNIX_EPOCH};

use super::failure::explain;
use super::folder::Folder;
use super::store::Id;
use super::{Failure, Shared, blocking};
use board::Digit;

pub(super) const PICTURES: &str = "pictures";
/// A picture is stored a moment before the page sends its draft. For this long it is kept without one.
const TIME_TO_ARRIVE: Duration = Duration::from_secs(60);

/// Where a draft came from.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Source {
    pub picture: Id,
    /// Whether the copy shows the board alone. An older one may show the whole screen, and so never goes into a backup.
    #[serde(default)]
    pub is_cropped: bool,
    /// By the name of the cell.
    pub doubts: BTreeMap<String, Doubt>,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Doubt {
    /// The cell's corners in the copy, clockwise from its own top left.
    pub corners: [[i32; 2]; 4],
    /// The digits that it may hold, the likeliest first.
    pub likely: Vec<Digit>,
    pub is_entry: bool,
    pub is_covered: bool,
}

pub(super) async fn show(State(server): Shared, Path(id): Path<Id>) -> Result<Response, Failure> {
    let jpeg = blocking(move || {
        let folder = server.store.lock()?.folder;
        folder.read(&path(&folder, id), |bytes| Ok(bytes.to_vec()))
    });
    match jpeg.await {
        Err(Failure::Missing) => Ok(explain(StatusCode::GONE, "That picture is no longer kept.")),
        jpeg => Ok(([(header::CONTENT_TYPE, "image/jpeg")], jpeg?).into_response()),
    }
}

pub(super) fn path(folder: &Folder, id: Id) -> PathBuf {
    folder.path(PICTURES).join(format!("{id}.jpg"))
}

/// Removes all pictures but those that are `needed` and those that have just arrived. One whose draft is `gone` has not
/// just arrived, however new it is.
pub(super) fn keep_only(folder: &Folder, needed: &[Source], gone: Option<&Source>) -> Result<(), Failure> {
    let now = SystemTime::now().duration_since(UNIX_EPOCH).unwrap_or_default();
    for file in folder.files(PICTURES)? {
        let is_of = |source: &Source| path(folder, source.picture) == file;
        let is_new = folder.storage.changed(&file).is_some_and(|changed| now.abs_diff(changed) < TIME_TO_ARRIVE);
        if !needed.iter().any(is_of) && (!is_new || gone.is_some_and(is_of)) {
            folder.remove(&file)?;
        }
    }
    Ok(())
}
