//! How the player likes the page.

use axum::Json;
use axum::extract::State;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use super::folder::Document;
use super::{Failure, Shared, blocking};
use game::Colour;

#[derive(Serialize, Deserialize)]
#[serde(default)]
pub(super) struct Preferences {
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
    /// Whether the player has been told what the names of cells and boxes mean.
    knows_names: bool,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Theme {
    System,
    Light,
    Dark,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Accent {
    Blue,
    Teal,
    Violet,
    Amber,
}

#[derive(Serialize, Deserialize)]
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
            knows_names: false,
        }
    }
}

impl Preferences {
    /// Takes each preference that the other has changed from its default and we have not. Tells whether none of the
    /// other's choices had to give way to one of ours.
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
    const FILE: &str = "preferences.json";
}

/// Takes only the preferences that changed, so that two tabs do not undo each other's choices.
pub(super) async fn change(
    State(server): Shared,
    Json(changes): Json<Map<String, Value>>,
) -> Result<Json<Preferences>, Failure> {
    blocking(move || {
        let library = server.store.lock()?;
        let mut merged = serde_json::json!(library.folder.read_document::<Preferences>()?);
        changes.into_iter().for_each(|(key, value)| merged[key] = value);
        let preferences = serde_json::from_value(merged).map_err(|error| Failure::BadInput(error.to_string()))?;
        library.folder.write_document(&preferences)?;
        Ok(Json(preferences))
    })
    .await
}
