//! The names that we use in the data folder.

use std::path::Path;

use crate::id::Id;

pub(crate) const DRAFT: &str = "draft.json";
pub(crate) const PREFERENCES: &str = "preferences.json";
pub(crate) const PROGRESS: &str = "progress.json";
pub(crate) const SLOW_KILLERS: &str = "solved.json";

pub(crate) const GAMES: &str = "games";
pub(crate) const SAVES: &str = "saves";
pub(crate) const BACKUP_COPIES: &str = "spares";
pub(crate) const DELETED: &str = "deleted";
pub(crate) const WINS: &str = "wins";
pub(crate) const DRAFTS: &str = "drafts";
pub(crate) const COLLECTIONS: &str = "collections";
pub(crate) const PICTURES: &str = "pictures";
pub(crate) const DAMAGED: &str = "damaged";

/// This file is only ever locked and never written, so it does no harm if the user has a file of the same name.
pub(crate) const LOCK: &str = "lock";

// The files below are replaced without being read first, so they have names that no user's file would have.

/// The secret in the page's address.
pub(crate) const SECRET: &str = ".sudoku-pilot/secret";
/// A server holds the lock of this file for as long as it runs. The system frees the lock if the server is killed.
pub(crate) const RUNNING: &str = ".sudoku-pilot/running";
/// The port of the server that is running, or of the last one that ran.
pub(crate) const PORT: &str = ".sudoku-pilot/port";
/// Each file in this subfolder stands for an address that opens the page once.
pub(crate) const TICKETS: &str = ".sudoku-pilot/tickets";
/// The screen that the page opens on. Every start of `play` writes it, even one that finds a server running.
pub(crate) const LANDING: &str = ".sudoku-pilot/landing";
/// New content is written under this name, beside the file that it then replaces.
pub(crate) const SCRATCH: &str = ".sudoku-pilot.tmp";
/// A server writes and removes this file when it starts, to learn whether games can be saved.
pub(crate) const PROBE: &str = "games/.sudoku-pilot.probe";

pub(crate) const DOCUMENTS: [&str; 4] = [DRAFT, PREFERENCES, PROGRESS, SLOW_KILLERS];
pub(crate) const SUBFOLDERS: [&str; 9] =
    [GAMES, SAVES, BACKUP_COPIES, DELETED, WINS, DRAFTS, COLLECTIONS, PICTURES, DAMAGED];

/// Whether we could have given this name to a file in one of the [`SUBFOLDERS`].
pub(crate) fn is_our_name(subfolder: &str, path: &Path) -> bool {
    let name = path.file_name().and_then(|name| name.to_str()).unwrap_or_default();
    let extension = match subfolder {
        DELETED => "",
        WINS => ".txt",
        PICTURES => ".jpg",
        _ => ".json",
    };
    let Some(stem) = name.strip_suffix(extension) else { return false };
    if subfolder != DAMAGED {
        return Id::parse(stem).is_some();
    }
    // A damaged file keeps its name, with a number added.
    stem.split_once('-').is_some_and(|(original, number)| {
        let was_ours = Id::parse(original).is_some() || DOCUMENTS.contains(&&*format!("{original}.json"));
        was_ours && number.bytes().all(|byte| byte.is_ascii_digit())
    })
}
