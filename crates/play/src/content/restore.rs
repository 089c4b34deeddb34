//! Imports a backup. It adds to what is already stored, and loses nothing from either side.

use std::collections::HashMap;
use std::path::Path;
use std::time::Duration;

use game::StoredGame;
use game::learn::Progress;
use itertools::Itertools;

use super::backup::{self, File};
use super::draft::Revised;
use super::drafts;
use super::games::{GameFile, GameFiles, GameKind};
use super::preferences::Preferences;
use super::verdicts::key_of;
use crate::failure::Failure;
use crate::folder::layout::DRAFTS;
use crate::folder::{Document, Folder, parse_document};
use crate::id::Id;

/// Dates are capped at the year 2100, because some systems cannot give a file a later one.
const LAST_DATE_MS: u64 = 4_102_444_800_000;

/// What became of one game of a backup.
#[derive(Clone, Copy, PartialEq)]
enum Fate {
    Added,
    /// It had been deleted here.
    BroughtBack,
    Updated,
    Known,
}

/// Returns a message that tells the player what happened.
pub(crate) fn merge<'a>(lock: impl Fn() -> Result<GameFiles<'a>, Failure>, bytes: &[u8]) -> Result<String, Failure> {
    let files = backup::unpack(bytes)?;
    let is_of = |file: &File, kind: GameKind| Path::new(&file.name).starts_with(kind.subfolder());
    let mut fates = Vec::new();
    for kind in [GameKind::Ongoing, GameKind::Named] {
        let ours = lock()?.list(kind)?;
        let by_puzzle = ours.into_iter().into_group_map_by(|entry| key_of(entry.game.puzzle()));
        for file in files.iter().filter(|file| is_of(file, kind)) {
            // The folder is locked for one game at a time, so that play goes on during a long import.
            fates.push(merge_game(&mut lock()?, kind, &by_puzzle, file)?);
        }
    }
    let (folder, mut remarks) = (lock()?.folder, Vec::new());
    for file in files.iter().filter(|file| !is_of(file, GameKind::Ongoing) && !is_of(file, GameKind::Named)) {
        remarks.extend(merge_other(&folder, file)?);
    }
    // An older backup may hold pictures that no draft uses. They have kept their old dates, so they are removed at once.
    let _ = drafts::forget_pictures(&folder, None);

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
    Ok([games].into_iter().chain(remarks.into_iter().unique()).join(" "))
}

fn merge_game(
    games: &mut GameFiles,
    kind: GameKind,
    by_puzzle: &HashMap<String, Vec<GameFile>>,
    file: &File,
) -> Result<Fate, Failure> {
    // A game that does not load is stored all the same, and the start screen says what is wrong with it.
    let theirs = StoredGame::load(&file.bytes).ok();
    let their_id = Id::of_file(file.name.as_ref()).unwrap_or_else(Id::random);
    let (mut id, mut was_deleted) = (their_id, false);
    // If its id was taken at an earlier import, the game went under one of the next.
    while games.was_ever_used(kind, id) {
        was_deleted |= games.was_deleted(id);
        if games.folder.storage.read(&games.path(kind, id)).is_ok_and(|ours| ours == file.bytes) {
            return Ok(Fate::Known);
        }
        match (games.load(kind, id), &theirs) {
            (Ok(ours), Some(theirs)) if kind == GameKind::Ongoing && theirs.is_later_than(&ours) => {
                return games.update(id, theirs).map(|()| Fate::Updated);
            }
            (Ok(ours), Some(theirs)) if ours.includes(theirs) => return Ok(Fate::Known),
            _ => id = id.next(),
        }
    }
    // If a game was played on differently on two devices, each device has both versions, with their ids swapped.
    if let Some(theirs) = theirs.filter(|_| !was_deleted) {
        let same_puzzle = by_puzzle.get(&key_of(theirs.puzzle())).into_iter().flatten();
        if same_puzzle.clone().any(|ours| ours.game.descends_from(&theirs)) {
            return Ok(Fate::Known);
        }
        for ours in same_puzzle.filter(|ours| kind == GameKind::Ongoing && ours.id.leads_to(their_id)) {
            if games.load(kind, ours.id).is_ok_and(|game| theirs.is_later_than(&game)) {
                return games.update(ours.id, &theirs).map(|()| Fate::Updated);
            }
        }
    }
    write_dated(&games.folder, &games.path(kind, id), file)?;
    Ok(if was_deleted { Fate::BroughtBack } else { Fate::Added })
}

/// Imports a file that is not a game. Returns a sentence for the player if the result may surprise them.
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
        _ => return write_dated(folder, &folder.path(name), file).map(|()| None),
    };
    match merged {
        Ok(Err(untouched @ (Failure::Newer(_) | Failure::Foreign(_)))) => Ok(Some(untouched.to_string())),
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
    Ok(drafts::add_earlier(folder, &theirs.draft)?.then_some("Its drafts are under “Earlier drafts”."))
}

fn write_dated(folder: &Folder, path: &Path, file: &File) -> Result<(), Failure> {
    folder.write(path, &file.bytes)?;
    // The date only sets the order on the start screen, so a failure to set it is ignored.
    let _ = folder.storage.set_changed(path, Duration::from_millis(file.changed_ms.min(LAST_DATE_MS)));
    Ok(())
}
