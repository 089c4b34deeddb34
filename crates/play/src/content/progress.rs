//! How the player's progress is stored. The coach adds to the same file.

use game::learn::Progress;
use serde_json::{Value, json};

use crate::folder::{Document, layout};

impl Document for Progress {
    const FILE: &str = layout::PROGRESS;
    const VERSION: u64 = 2;

    /// Version 1 held only totals. Version 2 keeps them under `earlier`, and adds its own records to them.
    fn migrate(content: Value) -> Value {
        json!({ "earlier": [content] })
    }
}
