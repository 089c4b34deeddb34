//! A file of many puzzles that was brought in. It is kept, so that the player can leaf through it after a reload.

use super::draft::Leaf;
use super::folder::{Folder, Unusable};
use super::store::Id;
use super::{Draft, Failure};

pub(super) const COLLECTIONS: &str = "collections";
/// The player still has the files themselves, so only the last few are kept.
const MOST_KEPT: usize = 5;

/// Stores the drafts, and tells each its place.
pub(super) fn keep(folder: &Folder, drafts: &mut [Draft]) -> Result<(), Failure> {
    let (collection, count) = (Id::random(), drafts.len());
    drafts.iter_mut().zip(1..).for_each(|(draft, number)| draft.leaf = Some(Leaf { collection, number, count }));
    folder.newest_first(COLLECTIONS)?.iter().skip(MOST_KEPT - 1).try_for_each(|path| folder.remove(path))?;
    let json = serde_json::to_vec(drafts).expect("drafts are JSON");
    folder.write(&folder.path(format!("{COLLECTIONS}/{collection}.json")), &json)
}

/// One puzzle, as the file has it. The first has the number 1.
pub(super) fn page(folder: &Folder, id: Id, number: usize) -> Result<Draft, Failure> {
    let parse = |bytes: &[u8]| serde_json::from_slice::<Vec<Draft>>(bytes).map_err(|_| Unusable::Damaged);
    let drafts = match folder.read(&folder.path(format!("{COLLECTIONS}/{id}.json")), parse) {
        Err(Failure::Missing) => Err(Failure::BadInput("That file is no longer kept. Open it again.".into())),
        read => read,
    }?;
    let beyond = Failure::BadInput(format!("The file has puzzles 1 to {}.", drafts.len()));
    let page = number.checked_sub(1).and_then(|index| drafts.into_iter().nth(index)).ok_or(beyond)?;
    Ok(Draft { id: Some(Id::random()), ..page })
}
