//! A backup is one file that holds everything that a player has stored.

use data_encoding::BASE64;
use serde::{Deserialize, Serialize};

use super::drafts;
use super::games::{GameFiles, GameKind};
use crate::failure::Failure;
use crate::folder::layout::{COLLECTIONS, DAMAGED, DRAFT, DRAFTS, GAMES, PICTURES, PREFERENCES, PROGRESS, SAVES, WINS};
use crate::id::Id;

/// Version 2 added the earlier drafts, and holds version 2 of the progress. A file of version 1 is read the same way.
const VERSION: u64 = 2;
const MARK: &str = "sudoku_pilot_backup";
/// The parts of the data folder that a backup holds.
const DOCUMENTS: [&str; 3] = [PREFERENCES, PROGRESS, DRAFT];
const SUBFOLDERS: [&str; 7] = [GAMES, SAVES, WINS, DRAFTS, COLLECTIONS, PICTURES, DAMAGED];

#[derive(Serialize, Deserialize)]
pub(crate) struct Backup {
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
pub(crate) struct File {
    /// The path inside the data folder, with `/` as the separator.
    pub name: String,
    pub changed_ms: u64,
    pub bytes: Vec<u8>,
}

pub(crate) fn pack(mut games: GameFiles) -> Result<Backup, Failure> {
    // Listing the games restores any whose file is missing or damaged from its backup copy.
    games.list(GameKind::Ongoing)?;
    let folder = games.folder;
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
}

pub(crate) fn is_backup(bytes: &[u8]) -> bool {
    encoding_rs::UTF_8.decode(&bytes[..bytes.len().min(128)]).0.contains(MARK)
}

/// The files of a backup. The whole backup is refused if any part of it is wrong.
pub(crate) fn unpack(bytes: &[u8]) -> Result<Vec<File>, Failure> {
    let refuse = |why: &str| Failure::BadInput(format!("Nothing was imported: {why}."));
    let text = encoding_rs::UTF_8.decode(bytes).0;
    if !text.contains(MARK) {
        return Err(refuse("that file did not come from “Export everything”. To bring in a puzzle, use “Open a file”"));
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

/// A name from a backup becomes a path, so we accept only the names that a backup of ours could hold.
fn is_ours(name: &str) -> bool {
    let Some((subfolder, file)) = name.split_once('/') else { return DOCUMENTS.contains(&name) };
    let (stem, extension) = file.split_once('.').unwrap_or_default();
    let is_plain = |stem: &str| stem.contains('-') && stem.chars().all(|it| it.is_ascii_alphanumeric() || it == '-');
    SUBFOLDERS.contains(&subfolder)
        && matches!(extension, "json" | "txt" | "jpg")
        && if subfolder == DAMAGED { is_plain(stem) } else { Id::parse(stem).is_some() }
}
