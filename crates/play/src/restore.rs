//! Brings a backup in. It adds to what is there, and loses nothing from either side.

use std::collections::HashMap;
use std::path::Path;
use std::time::Duration;

use axum::Json;
use axum::body::Bytes;
use axum::extract::State;
use itertools::Itertools;
use serde::Serialize;

use super::backup::{self, File};
use super::draft::Revised;
use super::drafts::{self, DRAFTS};
use super::folder::{Document, Folder, parse_document};
use super::preferences::Preferences;
use super::store::{Entry, Id, Library, Shelf};
use super::verdicts::key_of;
use super::{Failure, Server, Shared, blocking};
use game::StoredGame;
use game::learn::Progress;

/// The year 2100. Some systems cannot hold every date.
const LAST_DATE_MS: u64 = 4_102_444_800_000;

#[derive(Serialize)]
pub(super) struct Restored {
    /// What happened, for the player.
    pub restored: String,
}

/// What became of one game of a backup.
#[derive(Clone, Copy, PartialEq)]
enum Fate {
    Added,
    /// It had been deleted here.
    BroughtBack,
    Updated,
    Known,
}

pub(super) async fn restore(State(server): Shared, bytes: Bytes) -> Result<Json<Restored>, Failure> {
    blocking(move || merge(&server, &bytes)).await.map(Json)
}

pub(super) fn merge(server: &Server, bytes: &[u8]) -> Result<Restored, Failure> {
    let files = backup::unpack(bytes)?;
    let is_on = |file: &File, shelf: Shelf| Path::new(&file.name).starts_with(shelf.name());
    let mut fates = Vec::new();
    for shelf in [Shelf::Games, Shelf::Saves] {
        let ours = server.store.lock()?.list(shelf)?;
        let by_puzzle = ours.into_iter().into_group_map_by(|entry| key_of(entry.game.puzzle()));
        for file in files.iter().filter(|file| is_on(file, shelf)) {
            // The folder is locked for one game at a time, so that play goes on during a long import.
            fates.push(merge_game(&mut server.store.lock()?, shelf, &by_puzzle, file)?);
        }
    }
    let (library, mut remarks) = (server.store.lock()?, Vec::new());
    for file in files.iter().filter(|file| !is_on(file, Shelf::Games) && !is_on(file, Shelf::Saves)) {
        remarks.extend(merge_other(&library.folder, file)?);
    }
    // Each picture has kept its date, so those of an older backup that belong to no draft go at once.
    let _ = drafts::forget_pictures(&library.folder, None);

    let words = [
        (Fate::Added, "added"),
        (Fate::BroughtBack, "brought back that you had deleted"),
        (Fate::Updated, "brought up to date"),
        (Fate::Known, "here already"),
    ];
    let counts = words.into_iter().filter_map(|(fate, words)| {
        let count = fates.iter().filter(|&&it| it == fate).count();
        (count > 0 || matches!(fate, Fate::Added | Fate::Known)).then(|| format!("{count} {words}"))
    });
    let games = format!("Games and saves: {}.", counts.format(", "));
    Ok(Restored { restored: [games].into_iter().chain(remarks.into_iter().unique()).join(" ") })
}

fn merge_game(
    library: &mut Library,
    shelf: Shelf,
    by_puzzle: &HashMap<String, Vec<Entry>>,
    file: &File,
) -> Result<Fate, Failure> {
    // A game that does not load is stored all the same, and the start screen says what is wrong with it.
    let theirs = StoredGame::load(&file.bytes).ok();
    let their_id = Id::of_file(file.name.as_ref()).unwrap_or_else(Id::random);
    let (mut id, mut was_deleted) = (their_id, false);
    // If its id was taken at an earlier import, the game went under one of the next.
    while library.was_ever_used(shelf, id) {
        was_deleted |= library.was_deleted(id);
        if library.folder.storage.read(&library.path(shelf, id)).is_ok_and(|ours| ours == file.bytes) {
            return Ok(Fate::Known);
        }
        match (library.load(shelf, id), &theirs) {
            (Ok(ours), Some(theirs)) if shelf == Shelf::Games && theirs.is_later_than(&ours) => {
                return library.update(id, theirs).map(|()| Fate::Updated);
            }
            (Ok(ours), Some(theirs)) if ours.includes(theirs) => return Ok(Fate::Known),
            _ => id = id.next(),
        }
    }
    // A game that has gone two ways has the other id on the other device.
    if let Some(theirs) = theirs.filter(|_| !was_deleted) {
        let same_puzzle = by_puzzle.get(&key_of(theirs.puzzle())).into_iter().flatten();
        if same_puzzle.clone().any(|ours| ours.game.descends_from(&theirs)) {
            return Ok(Fate::Known);
        }
        for ours in same_puzzle.filter(|ours| shelf == Shelf::Games && ours.id.leads_to(their_id)) {
            if library.load(shelf, ours.id).is_ok_and(|game| theirs.is_later_than(&game)) {
                return library.update(ours.id, &theirs).map(|()| Fate::Updated);
            }
        }
    }
    store(&library.folder, &library.path(shelf, id), file)?;
    Ok(if was_deleted { Fate::BroughtBack } else { Fate::Added })
}

/// Takes in a file that is no game. Gives a sentence for the player where the result may surprise them.
fn merge_other(folder: &Folder, file: &File) -> Result<Option<String>, Failure> {
    let name = &*file.name;
    let merged = match name {
        Progress::FILE => parse_document(&file.bytes).map(|theirs| {
            let mut is_exact = true;
            folder.change_document(|ours: &mut Progress| is_exact = ours.join(theirs))?;
            Ok((!is_exact).then_some(
                "Some progress on both sides is from an older version and overlaps, so those counts may be too low.",
            ))
        }),
        Preferences::FILE => parse_document(&file.bytes).map(|theirs| {
            let mut took_all = true;
            folder.change_document(|ours: &mut Preferences| took_all = ours.take_choices_of(&theirs))?;
            Ok((!took_all).then_some("Where you had changed a setting on both sides, the one from here stays."))
        }),
        _ if name == Revised::FILE || Path::new(name).starts_with(DRAFTS) => {
            parse_document(&file.bytes).map(|theirs| merge_draft(folder, theirs, name == Revised::FILE))
        }
        _ if folder.has(&folder.path(name)) => return Ok(None),
        _ => return store(folder, &folder.path(name), file).map(|()| None),
    };
    match merged {
        Ok(Err(newer @ Failure::Newer(_))) => Ok(Some(newer.to_string())),
        Ok(remark) => Ok(remark?.map(Into::into)),
        Err(_) => Ok(Some(format!("Its {name} is damaged or from a newer sudoku-pilot, and was left out."))),
    }
}

fn merge_draft(folder: &Folder, theirs: Revised, was_in_editor: bool) -> Result<Option<&'static str>, Failure> {
    let ours = drafts::current(folder)?;
    if theirs.draft.is_blank() || theirs.draft.position == ours.draft.position {
        return Ok(None);
    }
    if was_in_editor && ours.draft.is_blank() {
        let revision = Some(ours.revision.unwrap_or_default().wrapping_add(1));
        return folder.write_document(&Revised { revision, ..theirs }).map(|()| None);
    }
    Ok(drafts::put_by(folder, &theirs.draft)?.then_some("Its drafts are under “Earlier drafts”."))
}

fn store(folder: &Folder, path: &Path, file: &File) -> Result<(), Failure> {
    folder.write(path, &file.bytes)?;
    // The date only orders the start screen.
    let _ = folder.storage.set_changed(path, Duration::from_millis(file.changed_ms.min(LAST_DATE_MS)));
    Ok(())
}
