//! Small values that each have one JSON file with a version, such as the preferences.

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

/// Why a file's bytes cannot be used.
pub(crate) enum Unusable {
    Damaged,
    /// A newer release has written the file.
    Newer,
    /// The file may belong to the user or to another program.
    Foreign,
}

/// A small value that has one JSON file to itself.
pub(crate) trait Document: Serialize + DeserializeOwned + Default {
    const FILE: &str;
    const VERSION: u64 = 1;

    /// Brings the content of an earlier version into the shape of this one.
    fn migrate(content: Value) -> Value {
        content
    }
}

#[derive(Serialize, Deserialize)]
struct Versioned<T> {
    version: u64,
    #[serde(flatten)]
    content: T,
}

pub(crate) fn document_bytes<T: Document>(content: &T) -> Vec<u8> {
    serde_json::to_vec(&Versioned { version: T::VERSION, content }).expect("a document is a JSON object")
}

pub(crate) fn parse_document<T: Document>(bytes: &[u8]) -> Result<T, Unusable> {
    let Versioned { version, content: fields } =
        serde_json::from_slice::<Versioned<Map<String, Value>>>(bytes).map_err(|_| Unusable::Damaged)?;
    let content = match version {
        _ if version > T::VERSION => return Err(Unusable::Newer),
        _ if version < T::VERSION => T::migrate(fields.clone().into()),
        _ => fields.clone().into(),
    };
    let document = serde_json::from_value(content).map_err(|_| Unusable::Damaged)?;
    // Most of our fields have defaults, so another program's file can pass for ours. We tell it by a key that would
    // be lost if we wrote the document back. A migration may have moved a key deeper, so all of the text is searched.
    let rewritten = serde_json::to_string(&document).expect("a document is JSON");
    let is_kept = |(key, value): (&String, &Value)| value.is_null() || rewritten.contains(&format!("\"{key}\":"));
    if fields.iter().all(is_kept) { Ok(document) } else { Err(Unusable::Foreign) }
}
