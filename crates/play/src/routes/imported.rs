//! The answer to an import. It has a file of its own so that its TypeScript type can be made without the readers.

use serde::Serialize;

use crate::content::draft::Draft;
use crate::id::Id;

/// A saved game is added to the stored ones. Boards go to the player to look over. No stored game is changed.
#[derive(Default, Serialize)]
#[cfg_attr(feature = "wire", derive(ts_rs::TS))]
pub(super) struct Imported {
    pub game: Option<Id>,
    pub drafts: Vec<Draft>,
    pub warning: Option<String>,
    /// If the file was a backup, a message that tells the player what happened.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "wire", ts(optional))]
    pub restored: Option<String>,
}
