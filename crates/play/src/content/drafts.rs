//! The drafts in the data folder: the one in the editor, which is saved on every change, and the earlier ones.
//!
//! Whenever another puzzle takes the editor, the draft that was there joins the earlier ones, unless the player can
//! get it back from a game or from its file.

use std::path::PathBuf;

use itertools::Itertools;
use serde::Serialize;

use super::draft::{Draft, Revised};
use super::games::{GameFiles, GameKind};
use super::{collection, picture};
use crate::failure::Failure;
use crate::folder::layout::DRAFTS;
use crate::folder::{Folder, document_bytes, parse_document};
use crate::id::Id;

/// A draft that another has replaced.
#[derive(Serialize)]
#[cfg_attr(feature = "wire", derive(ts_rs::TS), ts(rename = "EarlierDraft"))]
pub(crate) struct Earlier {
    /// This id names the file. It is not the draft's own id, because undo can leave several states of one draft here.
    pub id: Id,
    changed_ms: u64,
    pub draft: Draft,
}

/// The draft in the editor. It always has an id, so that the page's edits carry one.
pub(crate) fn current(folder: &Folder) -> Result<Revised, Failure> {
    let mut current: Revised = folder.read_document()?;
    current.draft.id.get_or_insert(Id::FIRST);
    Ok(current)
}

/// The earlier drafts that can be read, the newest first.
pub(crate) fn earlier(folder: &Folder) -> Result<Vec<Earlier>, Failure> {
    Ok(read_earlier(folder)?.0)
}

/// The earlier drafts that can be read, and the reason for each one that cannot. A damaged draft is set aside, and is
/// reported separately.
pub(crate) fn read_earlier(folder: &Folder) -> Result<(Vec<Earlier>, Vec<Failure>), Failure> {
    let read = |path: PathBuf| {
        let (id, changed_ms) = (Id::of_file(&path)?, folder.storage.changed(&path)?.as_millis() as u64);
        match folder.read(&path, parse_document) {
            Err(Failure::Damaged { .. } | Failure::Missing) => None,
            read => Some(read.map(|Revised { draft, .. }| Earlier { id, changed_ms, draft })),
        }
    };
    Ok(folder.newest_first(DRAFTS)?.into_iter().filter_map(read).partition_result())
}

/// Puts a draft in the editor, unless that has changed since the revision that was `seen`. Also tells whether the draft
/// before it was put among the earlier ones.
pub(crate) fn keep(games: &mut GameFiles, mut draft: Draft, seen: Option<u64>) -> Result<(Revised, bool), Failure> {
    draft.check().map_err(|fault| Failure::BadInput(format!("{}.", hints::words::capital(fault))))?;
    let Revised { draft: before, revision } = current(&games.folder)?;
    let revision = revision.unwrap_or_default();
    if seen.is_some_and(|seen| seen != revision) {
        return Err(Failure::StaleDraft);
    }
    // A program may send no id. Its draft is then an edit only if it merely adds to the one before.
    draft.id = draft.id.or(if draft.includes(&before) { before.id } else { Some(Id::random()) });
    let is_another = draft.id != before.id;
    let must_be_kept = is_another && !can_be_dropped(games, &before, &draft)?;
    let folder = &games.folder;
    if must_be_kept {
        add_earlier(folder, &before)?;
    }
    let kept = Revised { draft, revision: Some(revision.wrapping_add(1)) };
    folder.write_document(&kept)?;
    if is_another {
        let is_back = |earlier: &Earlier| is_same(&earlier.draft, &kept.draft);
        earlier(folder)?
            .into_iter()
            .filter(is_back)
            .try_for_each(|earlier| folder.remove(&path(folder, earlier.id)))?;
        forget_pictures(folder, Some(&before))?;
    }
    Ok((kept, must_be_kept))
}

/// Adds a draft to the earlier ones. Tells whether it was new to them.
pub(crate) fn add_earlier(folder: &Folder, draft: &Draft) -> Result<bool, Failure> {
    let is_new = !earlier(folder)?.iter().any(|earlier| is_same(&earlier.draft, draft));
    if is_new {
        folder
            .write(&path(folder, Id::random()), &document_bytes(&Revised { draft: draft.clone(), revision: None }))?;
    }
    Ok(is_new)
}

pub(crate) fn remove_earlier(folder: &Folder, id: Id) -> Result<(), Failure> {
    let removed = earlier(folder)?.into_iter().find(|earlier| earlier.id == id);
    folder.remove(&path(folder, id))?;
    forget_pictures(folder, removed.as_ref().map(|earlier| &earlier.draft))
}

/// Whether the next draft can replace this one with nothing lost.
fn can_be_dropped(games: &mut GameFiles, draft: &Draft, next: &Draft) -> Result<bool, Failure> {
    if draft.is_blank() || is_same(draft, next) {
        return Ok(true);
    }
    if let Some(leaf) = draft.leaf.filter(|leaf| next.leaf.is_some_and(|next| next.collection == leaf.collection))
        && collection::page(&games.folder, leaf.collection, leaf.number).is_ok_and(|page| is_same(&page, draft))
    {
        return Ok(true);
    }
    let is_played = games.list(GameKind::Ongoing)?.iter().any(|entry| entry.game.began_as(&draft.position));
    Ok(is_played && draft.unfinished_regions.is_none())
}

fn is_same(one: &Draft, other: &Draft) -> bool {
    (&one.position, &one.unfinished_regions) == (&other.position, &other.unfinished_regions)
}

/// The pictures that the drafts were read from.
pub(crate) fn sources(folder: &Folder) -> Result<Vec<picture::Source>, Failure> {
    let drafts = earlier(folder)?.into_iter().map(|earlier| earlier.draft).chain([current(folder)?.draft]);
    Ok(drafts.filter_map(|draft| draft.source).collect())
}

/// Removes the pictures that no draft and no collection needs. `gone` is a draft that was just deleted or replaced.
pub(crate) fn forget_pictures(folder: &Folder, gone: Option<&Draft>) -> Result<(), Failure> {
    // A draft that cannot be read, such as one from a newer release, may need any of them.
    if !read_earlier(folder)?.1.is_empty() {
        return Ok(());
    }
    let needed = [sources(folder)?, collection::sources(folder)?].concat();
    picture::keep_only(folder, &needed, gone.and_then(|draft| draft.source.as_ref()))
}

fn path(folder: &Folder, id: Id) -> PathBuf {
    folder.path(DRAFTS).join(format!("{id}.json"))
}
