//! The drafts in the data folder: the one in the editor, which is saved on every change, and the earlier ones.
//!
//! Whenever another puzzle takes the editor, the draft that was there is put among the earlier ones, unless it can be
//! had again from a game or from its file.

use std::path::PathBuf;

use axum::Json;
use axum::extract::{Path, State};
use axum::http::StatusCode;
use itertools::Itertools;
use serde::Serialize;

use super::draft::{Draft, Inspection, Revised, inspect};
use super::folder::{Folder, document_bytes, parse_document};
use super::store::{Id, Library, Shelf};
use super::{Failure, Shared, blocking, collection, picture};

pub(super) const DRAFTS: &str = "drafts";

/// A draft that another has replaced.
#[derive(Serialize)]
pub(super) struct Earlier {
    /// It names the file, and is not the draft's own id: undo can leave several states of one draft here.
    id: Id,
    changed_ms: u64,
    pub draft: Draft,
}

/// The answer to a change of the draft.
#[derive(Serialize)]
pub(super) struct Kept {
    #[serde(flatten)]
    inspection: Inspection,
    /// Whether the draft before it was put among the earlier ones.
    kept_earlier: bool,
}

pub(super) async fn show(State(server): Shared) -> Result<Json<Inspection>, Failure> {
    blocking(move || {
        let current = current(&server.store.lock()?.folder)?;
        Ok(Json(inspect(current)))
    })
    .await
}

pub(super) async fn replace(State(server): Shared, Json(new): Json<Revised>) -> Result<Json<Kept>, Failure> {
    blocking(move || {
        let (kept, kept_earlier) = keep(&mut server.store.lock()?, new.draft, new.revision)?;
        Ok(Json(Kept { inspection: inspect(kept), kept_earlier }))
    })
    .await
}

/// Brings an earlier draft back into the editor.
pub(super) async fn reopen(State(server): Shared, Path(id): Path<Id>) -> Result<StatusCode, Failure> {
    blocking(move || {
        let mut library = server.store.lock()?;
        let chosen = earlier(&library.folder)?.into_iter().find(|earlier| earlier.id == id);
        let chosen = chosen.ok_or_else(|| Failure::BadInput("That draft was opened or deleted elsewhere.".into()))?;
        // A new id keeps the draft in the editor safe, even if that is a later state of this one.
        keep(&mut library, Draft { id: Some(Id::random()), ..chosen.draft }, None).map(|_| StatusCode::NO_CONTENT)
    })
    .await
}

pub(super) async fn delete(State(server): Shared, Path(id): Path<Id>) -> Result<StatusCode, Failure> {
    blocking(move || {
        let folder = server.store.lock()?.folder;
        let deleted = earlier(&folder)?.into_iter().find(|earlier| earlier.id == id);
        folder.remove(&path(&folder, id))?;
        forget_pictures(&folder, deleted.as_ref().map(|earlier| &earlier.draft)).map(|()| StatusCode::NO_CONTENT)
    })
    .await
}

/// One puzzle of a file, as the player last left it.
pub(super) async fn turn_page(
    State(server): Shared,
    Path((id, number)): Path<(Id, usize)>,
) -> Result<Json<Draft>, Failure> {
    blocking(move || {
        let folder = server.store.lock()?.folder;
        let page = collection::page(&folder, id, number)?;
        let edited = earlier(&folder)?.into_iter().find(|earlier| earlier.draft.leaf == page.leaf);
        Ok(Json(edited.map_or(page, |earlier| earlier.draft)))
    })
    .await
}

/// The draft in the editor. It always has an id, so that the page's edits carry one.
pub(super) fn current(folder: &Folder) -> Result<Revised, Failure> {
    let mut current: Revised = folder.read_document()?;
    current.draft.id.get_or_insert(Id::FIRST);
    Ok(current)
}

/// The earlier drafts that can be read, the newest first.
fn earlier(folder: &Folder) -> Result<Vec<Earlier>, Failure> {
    Ok(read_earlier(folder)?.0)
}

/// The same, and why any others cannot be read. A damaged one is set aside, and is reported for as long as it lies there.
pub(super) fn read_earlier(folder: &Folder) -> Result<(Vec<Earlier>, Vec<Failure>), Failure> {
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
pub(super) fn keep(library: &mut Library, mut draft: Draft, seen: Option<u64>) -> Result<(Revised, bool), Failure> {
    let Revised { draft: before, revision } = current(&library.folder)?;
    let revision = revision.unwrap_or_default();
    if seen.is_some_and(|seen| seen != revision) {
        return Err(Failure::StaleDraft);
    }
    // A program may send no id. Its draft is then an edit only if it merely adds to the one before.
    draft.id = draft.id.or(if draft.includes(&before) { before.id } else { Some(Id::random()) });
    let is_another = draft.id != before.id;
    let must_be_kept = is_another && !can_be_had_again(library, &before, &draft)?;
    let folder = &library.folder;
    if must_be_kept {
        put_by(folder, &before)?;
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
pub(super) fn put_by(folder: &Folder, draft: &Draft) -> Result<bool, Failure> {
    let is_new = !earlier(folder)?.iter().any(|earlier| is_same(&earlier.draft, draft));
    if is_new {
        folder
            .write(&path(folder, Id::random()), &document_bytes(&Revised { draft: draft.clone(), revision: None }))?;
    }
    Ok(is_new)
}

/// Whether a draft can give way to the next with nothing lost.
fn can_be_had_again(library: &mut Library, draft: &Draft, next: &Draft) -> Result<bool, Failure> {
    if draft.is_blank() || is_same(draft, next) {
        return Ok(true);
    }
    if let Some(leaf) = draft.leaf.filter(|leaf| next.leaf.is_some_and(|next| next.collection == leaf.collection))
        && collection::page(&library.folder, leaf.collection, leaf.number).is_ok_and(|page| is_same(&page, draft))
    {
        return Ok(true);
    }
    Ok(library.list(Shelf::Games)?.iter().any(|entry| entry.game.began_as(&draft.position)))
}

fn is_same(one: &Draft, other: &Draft) -> bool {
    one.position == other.position
}

/// The pictures that the drafts were read from.
pub(super) fn sources(folder: &Folder) -> Result<Vec<picture::Source>, Failure> {
    let drafts = earlier(folder)?.into_iter().map(|earlier| earlier.draft).chain([current(folder)?.draft]);
    Ok(drafts.filter_map(|draft| draft.source).collect())
}

/// Removes the pictures that no draft needs, now that this draft may be gone.
pub(super) fn forget_pictures(folder: &Folder, gone: Option<&Draft>) -> Result<(), Failure> {
    // A draft that cannot be read, such as one from a newer release, may need any of them.
    if !read_earlier(folder)?.1.is_empty() {
        return Ok(());
    }
    picture::keep_only(folder, &sources(folder)?, gone.and_then(|draft| draft.source.as_ref()))
}

fn path(folder: &Folder, id: Id) -> PathBuf {
    folder.path(DRAFTS).join(format!("{id}.json"))
}
