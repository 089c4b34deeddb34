//! The description of one site.

use serde::{Deserialize, Serialize};

/// A site's CSS selectors and habits. Any of them may be left empty.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Site {
    /// The element that the grid fills.
    pub board: String,
    /// The nine keys, in order.
    pub keypad: String,
    /// The button that switches notes mode.
    pub notes: String,
    /// An element that matches while notes mode is on.
    pub notes_on: String,
    pub erase: String,
    /// The button that pauses and resumes.
    pub pause: String,
    /// An element that shows during a pause.
    pub paused: String,
    /// A tip that a click on the board clears.
    pub tip: String,
    /// Buttons that close or refuse a consent banner.
    pub consent_refuse: String,
    /// A button that leads to one of those buttons.
    pub consent_options: String,
    /// An element that shows when the game is won.
    pub won: String,
    /// An element that shows when the game is lost.
    pub lost: String,
    /// A part of the path in the address of a killer.
    pub killer_path: String,
    /// The red, green and blue of the selected cell.
    pub selected_colour: Option<[u8; 3]>,
}
