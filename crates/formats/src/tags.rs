//! What an input says to identify a puzzle, which comes back with the puzzle's answer.

use serde::{Serialize, Serializer};
use serde_json::Value;

/// The id of a puzzle, and the other fields of its row.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Tags {
    /// The `id` of its JSON object or its row, which is a text or a number.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub id: Option<Value>,
    /// The name and the value of each other column, apart from the puzzle, its solution and its title.
    #[serde(skip_serializing_if = "Vec::is_empty", serialize_with = "as_object")]
    pub columns: Vec<(String, String)>,
}

impl Tags {
    /// Each name with its value as text, and the id first.
    pub(crate) fn fields(&self) -> impl Iterator<Item = (&str, String)> {
        let id = self.id.iter().map(|id| ("id", id.as_str().map_or_else(|| id.to_string(), Into::into)));
        id.chain(self.columns.iter().map(|(name, value)| (name.as_str(), value.clone())))
    }
}

fn as_object<S: Serializer>(columns: &[(String, String)], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_map(columns.iter().map(|(name, value)| (name, value)))
}
