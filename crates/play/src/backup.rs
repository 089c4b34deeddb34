//! All that a player has stored, as one file.

use axum::Json;
use axum::extract::State;
use axum::http::header;
use axum::response::{IntoResponse, Response};
use data_encoding::BASE64;
use serde::{Deserialize, Serialize};

use super::collection::COLLECTIONS;
use super::draft::Revised;
use super::drafts::{self, DRAFTS};
use super::folder::{Document, SET_ASIDE};
use super::picture::PICTURES;
use super::preferences::Preferences;
use super::store::{Id, Shelf, WINS};
use super::{Failure, Shared, blocking};
use game::learn::Progress;

/// Version 2 added the earlier drafts, and holds version 2 of the progress. A file of version 1 reads the same way.
const VERSION: u64 = 2;
const MARK: &str = "sudoku_pilot_backup";
pub(super) const DOCUMENTS: [&str; 3] = [Preferences::FILE, Progress::FILE, Revised::FILE];
pub(super) const SUBFOLDERS: [&str; 7] =
    [Shelf::Games.name(), Shelf::Saves.name(), WINS, DRAFTS, COLLECTIONS, PICTURES, SET_ASIDE];

#[derive(Serialize, Deserialize)]
struct Backup {
    sudoku_pilot_backup: u64,
    files: Vec<Packed>,
}

#[derive(Serialize, Deserialize)]
struct Packed {
    name: String,
    changed_ms: u64,
    base64: String,
}

/// One file of a backup.
pub(super) struct File {
    /// From the data folder, with `/`.
    pub name: String,
    pub changed_ms: u64,
    pub bytes: Vec<u8>,
}

pub(super) async fn make(State(server): Shared) -> Result<Response, Failure> {
    let backup = blocking(move || {
        let mut library = server.store.lock()?;
        // Listing puts a game whose file is missing or damaged back from its spare copy.
        library.list(Shelf::Games)?;
        let folder = library.folder;
        // A draft from a newer release cannot be read for its picture, but still goes into the backup.
        let boards = drafts::sources(&folder).unwrap_or_default().into_iter().filter(|source| source.is_cropped);
        let mut names: Vec<String> = DOCUMENTS.map(Into::into).into();
        names.extend(boards.map(|source| format!("{PICTURES}/{}.jpg", source.picture)));
        for subfolder in SUBFOLDERS.into_iter().filter(|&subfolder| subfolder != PICTURES) {
            let paths = folder.files(subfolder)?;
            names.extend(paths.iter().filter_map(|path| Some(format!("{subfolder}/{}", path.file_name()?.to_str()?))));
        }
        let mut files = Vec::new();
        for name in names.into_iter().filter(|name| is_ours(name)) {
            let path = folder.path(&name);
            let Some(changed) = folder.storage.changed(&path) else { continue };
            let base64 = folder.read(&path, |bytes| Ok(BASE64.encode(bytes)))?;
            files.push(Packed { name, changed_ms: changed.as_millis() as u64, base64 });
        }
        Ok(Backup { sudoku_pilot_backup: VERSION, files })
    });
    let attachment = [(header::CONTENT_DISPOSITION, "attachment; filename=\"sudoku-pilot-backup.json\"")];
    Ok((attachment, Json(backup.await?)).into_response())
}

pub(super) fn is_backup(bytes: &[u8]) -> bool {
    encoding_rs::UTF_8.decode(&bytes[..bytes.len().min(128)]).0.contains(MARK)
}

/// The files of a backup. It is refused whole if any part of it is wrong.
pub(super) fn unpack(bytes: &[u8]) -> Result<Vec<File>, Failure> {
    let refuse = |why: &str| Failure::BadInput(format!("Nothing was imported: {why}."));
    let text = encoding_rs::UTF_8.decode(bytes).0;
    if !text.contains(MARK) {
        return Err(refuse("that file did not come from “Export everything”. A puzzle goes in by “Open a file”"));
    }
    let damaged = || refuse("the file is damaged or cut short. Export it again");
    let json: serde_json::Value = serde_json::from_str(&text).map_err(|_| damaged())?;
    if json[MARK].as_u64() > Some(VERSION) {
        return Err(refuse("the file comes from a newer sudoku-pilot. Upgrade to use it"));
    }
    let decode = |Packed { name, changed_ms, base64 }| {
        let bytes = BASE64.decode(base64.as_bytes()).ok().filter(|_| is_ours(&name)).ok_or_else(damaged)?;
        Ok(File { name, changed_ms, bytes })
    };
    serde_json::from_value::<Backup>(json).map_err(|_| damaged())?.files.into_iter().map(decode).collect()
}

/// A name from a backup becomes a path, so only those pass that we could have given.
fn is_ours(name: &str) -> bool {
    let Some((subfolder, file)) = name.split_once('/') else { return DOCUMENTS.contains(&name) };
    let (stem, extension) = file.split_once('.').unwrap_or_default();
    let is_plain = |stem: &str| stem.contains('-') && stem.chars().all(|it| it.is_ascii_alphanumeric() || it == '-');
    SUBFOLDERS.contains(&subfolder)
        && matches!(extension, "json" | "txt" | "jpg")
        && if subfolder == SET_ASIDE { is_plain(stem) } else { Id::try_from(stem.to_owned()).is_ok() }
}
