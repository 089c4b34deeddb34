//! The things that the data folder holds, and the rules for keeping each of them.

pub(crate) mod backup;
pub(crate) mod collection;
pub(crate) mod draft;
pub(crate) mod drafts;
#[cfg(feature = "reader")]
pub(crate) mod films;
pub(crate) mod games;
pub(crate) mod picture;
pub(crate) mod preferences;
mod progress;
pub(crate) mod restore;
#[cfg(feature = "reader")]
pub(crate) mod scan;
pub(crate) mod verdicts;
