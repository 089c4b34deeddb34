//! The data folder. It has one writer at a time, and each file is written whole or not at all.
//!
//! The user may choose a folder that holds their own files, as with `--data-dir .`. We never replace or delete a file
//! that we did not write.

mod document;
pub(crate) mod layout;
mod locked;
mod storage;

pub(crate) use document::{Document, Unusable, document_bytes, parse_document};
pub(crate) use locked::Folder;
pub use storage::Storage;
