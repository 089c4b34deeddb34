//! A collection is an imported file of many puzzles. We keep it, so that the player can page through it after a reload.

use std::path::PathBuf;

use serde::Deserialize;

use super::draft::{Draft, Leaf};
use super::picture::Source;
use crate::failure::Failure;
use crate::folder::layout::COLLECTIONS;
use crate::folder::{Folder, Unusable};
use crate::id::Id;

/// The player still has the files themselves, so only the last few are kept.
const MOST_KEPT: usize = 5;

/// Stores the drafts as a collection, and records in each draft where it belongs.
pub(crate) fn keep(folder: &Folder, drafts: &mut [Draft]) -> Result<(), Failure> {
    let (collection, count) = (Id::random(), drafts.len());
    drafts.iter_mut().zip(1..).for_each(|(draft, number)| draft.leaf = Some(Leaf { collection, number, count }));
    for path in folder.newest_first(COLLECTIONS)?.iter().skip(MOST_KEPT - 1) {
        // The name alone does not prove that we wrote the file.
        if folder.storage.read(path).is_ok_and(|bytes| parse(&bytes).is_ok_and(|drafts| !drafts.is_empty())) {
            folder.remove(path)?;
        }
    }
    let json = serde_json::to_vec(drafts).expect("drafts are JSON");
    folder.write(&folder.path(format!("{COLLECTIONS}/{collection}.json")), &json)
}

/// One puzzle as it was imported, without the player's changes. The first has the number 1.
pub(crate) fn page(folder: &Folder, id: Id, number: usize) -> Result<Draft, Failure> {
    let drafts = match folder.read(&folder.path(format!("{COLLECTIONS}/{id}.json")), parse) {
        Err(Failure::Missing) => Err(Failure::BadInput("That file is no longer kept. Open it again.".into())),
        read => read,
    }?;
    let beyond = Failure::BadInput(format!("The file has puzzles 1 to {}.", drafts.len()));
    let page = number.checked_sub(1).and_then(|index| drafts.into_iter().nth(index)).ok_or(beyond)?;
    Ok(Draft { id: Some(Id::random()), ..page })
}

/// The pictures that the kept collections were read from.
pub(crate) fn sources(folder: &Folder) -> Result<Vec<Source>, Failure> {
    /// This much of a draft is quick to read, even in a file of a thousand.
    #[derive(Deserialize)]
    struct Pictured {
        source: Option<Source>,
    }
    let read = |path: PathBuf| serde_json::from_slice::<Vec<Pictured>>(&folder.storage.read(&path).ok()?).ok();
    Ok(folder.files(COLLECTIONS)?.into_iter().filter_map(read).flatten().filter_map(|draft| draft.source).collect())
}

fn parse(bytes: &[u8]) -> Result<Vec<Draft>, Unusable> {
    serde_json::from_slice(bytes).map_err(|_| Unusable::Damaged)
}
