//! The ids that name the files of games, drafts, pictures and collections.

use std::fmt;
use std::path::Path;

use serde::{Deserialize, Serialize};

use crate::failure::Failure;

/// 16 hexadecimal digits. Files are named by ids, so that no name that a player types ever becomes part of a path.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "wire", derive(ts_rs::TS), ts(type = "string"))]
#[serde(try_from = "String", into = "String")]
pub struct Id(u64);

impl Id {
    /// The id of a draft that was stored without one.
    pub const FIRST: Self = Self(0);

    pub fn random() -> Self {
        Self(fastrand::u64(..))
    }

    /// The id to use when a different game arrives under this one. Every device works out the same id, so a later
    /// import finds the game again.
    pub fn next(self) -> Self {
        Self(self.0.wrapping_add(0x9e37_79b9_7f4a_7c15))
    }

    /// Whether the other id is one of the next few, so that its game may be a copy of this one's.
    pub fn leads_to(self, other: Self) -> bool {
        std::iter::successors(Some(self), |id| Some(id.next())).take(16).any(|id| id == other)
    }

    /// The id in the name of a JSON file.
    pub fn of_file(path: &Path) -> Option<Self> {
        Self::parse(path.file_name()?.to_str()?.strip_suffix(".json")?)
    }

    /// Accepts an id only in the spelling that we write.
    pub fn parse(text: &str) -> Option<Self> {
        u64::from_str_radix(text, 16).ok().map(Self).filter(|id| id.to_string() == text)
    }
}

impl fmt::Display for Id {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{:016x}", self.0)
    }
}

impl From<Id> for String {
    fn from(id: Id) -> Self {
        id.to_string()
    }
}

impl TryFrom<String> for Id {
    type Error = Failure;

    fn try_from(text: String) -> Result<Self, Failure> {
        Self::parse(&text).ok_or(Failure::Missing)
    }
}
