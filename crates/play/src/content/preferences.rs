//! The settings that the player has chosen for the page.

use game::Colour;
use serde::{Deserialize, Serialize};

use crate::folder::{Document, layout};

#[derive(Serialize, Deserialize)]
#[cfg_attr(feature = "wire", derive(ts_rs::TS))]
#[serde(default)]
pub(crate) struct Preferences {
    theme: Theme,
    accent: Accent,
    mark: Colour,
    input: Input,
    wasd: bool,
    clock: bool,
    dots: bool,
    highlights: bool,
    /// Whether a digit is chosen first, and then its cells.
    digit_first: bool,
    /// Whether hints are said aloud.
    aloud: bool,
    /// Whether the player has been told what the names of cells and boxes mean.
    knows_names: bool,
    /// The commands that the player keeps beside the board, by the names that the page gives them.
    pinned: Vec<String>,
}

#[derive(Serialize, Deserialize)]
#[cfg_attr(feature = "wire", derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
enum Theme {
    System,
    Light,
    Dark,
}

#[derive(Serialize, Deserialize)]
#[cfg_attr(feature = "wire", derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
enum Accent {
    Blue,
    Teal,
    Violet,
    Amber,
}

#[derive(Serialize, Deserialize)]
#[cfg_attr(feature = "wire", derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
enum Input {
    Standard,
    Keyboard,
    Mouse,
}

impl Default for Preferences {
    fn default() -> Self {
        let (theme, accent, input) = (Theme::System, Accent::Blue, Input::Standard);
        Self {
            theme,
            accent,
            mark: Colour::Yellow,
            input,
            wasd: false,
            clock: true,
            dots: true,
            highlights: true,
            digit_first: false,
            aloud: false,
            knows_names: false,
            pinned: Vec::new(),
        }
    }
}

impl Preferences {
    /// Takes each preference that the other has changed from its default and we have not. Returns false if both sides
    /// have changed a preference to different values, in which case ours stays.
    pub fn take_choices_of(&mut self, other: &Self) -> bool {
        let [mut ours, theirs, defaults] = [&*self, other, &Self::default()].map(|it| serde_json::json!(it));
        let mut took_all = true;
        for (name, choice) in theirs.as_object().into_iter().flatten().filter(|(name, it)| **it != defaults[name]) {
            if ours[name] == defaults[name] {
                ours[name] = choice.clone();
            }
            took_all &= ours[name] == *choice;
        }
        *self = serde_json::from_value(ours).expect("each value came from preferences");
        took_all
    }
}

impl Document for Preferences {
    const FILE: &str = layout::PREFERENCES;
}
