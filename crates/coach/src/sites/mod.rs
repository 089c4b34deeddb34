//! What we know of particular sites. All of it is a shortcut: when a selector fails, pixels and labels take over.

pub mod sudoku_com;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::{fs, io};

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use super::error::Setup;

/// A site's CSS selectors and habits. Any may be left empty.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Site {
    /// The element that the grid fills.
    board: String,
    /// The nine keys, in order.
    keypad: String,
    /// The button that switches notes mode.
    notes: String,
    /// Matches while notes mode is on.
    notes_on: String,
    erase: String,
    /// The button that pauses and resumes.
    pause: String,
    /// Shown during a pause.
    paused: String,
    /// A tip that a click on the board clears.
    tip: String,
    /// Buttons that close or refuse a consent banner.
    consent_refuse: String,
    /// A button that leads to one of those.
    consent_options: String,
    /// Shown when the game is won.
    won: String,
    /// Shown when the game is lost.
    lost: String,
    /// A part of the path of the killer variant's address.
    killer_path: String,
    /// Red, green and blue of the selected cell.
    selected_colour: Option<[u8; 3]>,
}

/// The known sites, by name.
#[derive(Clone, Debug, Serialize)]
pub struct Sites(BTreeMap<String, Site>);

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Config {
    #[serde(default)]
    sites: BTreeMap<String, Map<String, Value>>,
}

impl Sites {
    /// The built-in sites, with what a config file changes or adds. Only the default file may be missing.
    pub fn load(path: Option<&Path>) -> Result<Self, Setup> {
        let built_in = Self(BTreeMap::from([(sudoku_com::NAME.into(), sudoku_com::site())]));
        let Some(file) = path.map(PathBuf::from).or_else(Self::default_config) else { return Ok(built_in) };
        let sites = match fs::read_to_string(&file) {
            Err(error) if path.is_none() && error.kind() == io::ErrorKind::NotFound => Ok(built_in),
            text => text.map_err(Into::into).and_then(|text| built_in.overridden(&text)),
        };
        sites.map_err(|cause| Setup::Config { path: file, cause: cause.to_string() })
    }

    fn default_config() -> Option<PathBuf> {
        Some(dirs::config_dir()?.join("sudoku-pilot").join("config.toml"))
    }

    fn overridden(mut self, config: &str) -> Result<Self, Box<dyn std::error::Error>> {
        for (name, changes) in toml::from_str::<Config>(config)?.sites {
            let site = self.0.entry(name).or_default();
            let mut fields: Map<String, Value> = serde_json::from_value(serde_json::to_value(&site)?)?;
            fields.extend(changes);
            *site = serde_json::from_value(fields.into())?;
        }
        Ok(self)
    }
}
