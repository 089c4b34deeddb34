//! The answers to imports. They have a file of their own so that their TypeScript types can be made without the readers.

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

/// One page of a PDF, as a picture.
#[derive(Serialize)]
#[cfg_attr(feature = "wire", derive(ts_rs::TS))]
pub(super) struct PdfPage {
    /// How many pages the file has, and how many of them are read.
    pub pages: usize,
    pub pages_to_read: usize,
    /// A PNG file in base 64.
    pub png: String,
    /// Whether all of the page's fonts and images could be drawn.
    pub is_complete: bool,
}

/// The grids of one page, in reading order.
#[derive(Default, Serialize)]
#[cfg_attr(feature = "wire", derive(ts_rs::TS))]
pub(super) struct PageGrids {
    pub drafts: Vec<Draft>,
    /// How many solutions were passed over.
    pub solutions: usize,
    /// The reason for each Sudoku that could not be read.
    pub refusals: Vec<String>,
}
