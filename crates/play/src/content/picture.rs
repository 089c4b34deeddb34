//! The copy of a pictured board. It stays in the data folder as long as its draft or its collection does, for the player to check against.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::time::Duration;

use board::Digit;
use serde::{Deserialize, Serialize};

use crate::clock::now;
use crate::failure::Failure;
use crate::folder::Folder;
use crate::folder::layout::PICTURES;
use crate::id::Id;

/// Every JPEG that we write starts with these bytes. Cameras and the common encoders order their headers differently,
/// so this tells our pictures from a user's own, which may be named by 16 hexadecimal digits too.
const OUR_HEADER: &[u8] = b"\xff\xd8\xff\xe0\0\x10JFIF\0\x01\x02\0\0\x01\0\x01\0\0\xff\xc0";
/// A picture is stored a moment before the page sends its draft. So we keep it for this long without a draft.
const TIME_TO_ARRIVE: Duration = Duration::from_secs(60);

/// The picture that a draft was read from.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "wire", derive(ts_rs::TS))]
pub struct Source {
    pub picture: Id,
    /// Whether the copy shows only the board. A copy from an earlier release may show the whole screen, so it never
    /// goes into a backup.
    #[serde(default)]
    pub is_cropped: bool,
    /// The doubtful cells, by their names.
    pub doubts: BTreeMap<String, Doubt>,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "wire", derive(ts_rs::TS))]
pub struct Doubt {
    /// The cell's corners in the copy, clockwise from its own top left.
    pub corners: [[i32; 2]; 4],
    /// The digits that it may hold, the likeliest first.
    pub likely: Vec<Digit>,
    pub is_entry: bool,
    pub is_covered: bool,
}

pub(crate) fn path(folder: &Folder, id: Id) -> PathBuf {
    folder.path(PICTURES).join(format!("{id}.jpg"))
}

/// Removes our pictures, except those that are `needed` and those that are still waiting for their draft. The picture
/// of the draft that is `gone` waits for nothing, so it is removed however new it is.
pub(crate) fn keep_only(folder: &Folder, needed: &[Source], gone: Option<&Source>) -> Result<(), Failure> {
    for file in folder.files(PICTURES)? {
        let is_of = |source: &Source| path(folder, source.picture) == file;
        let is_new = folder.storage.changed(&file).is_some_and(|changed| now().abs_diff(changed) < TIME_TO_ARRIVE);
        let is_ours = || folder.storage.read(&file).is_ok_and(|bytes| bytes.starts_with(OUR_HEADER));
        if !needed.iter().any(is_of) && (!is_new || gone.is_some_and(is_of)) && is_ours() {
            folder.remove(&file)?;
        }
    }
    Ok(())
}
