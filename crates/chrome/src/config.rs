//! The config file, in which a person can fix a site's selectors or describe another site.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::{fs, io};

use serde::Deserialize;
use serde_json::{Map, Value};

use crate::error::Setup;
use coach::sites::Sites;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Config {
    #[serde(default)]
    sites: BTreeMap<String, Map<String, Value>>,
}

/// The built-in sites, with whatever a config file changes or adds. Only the default file may be missing.
pub fn load_sites(path: Option<&Path>) -> Result<Sites, Setup> {
    let Some(file) = path.map(PathBuf::from).or_else(default_file) else { return Ok(Sites::built_in()) };
    let sites = match fs::read_to_string(&file) {
        Err(error) if path.is_none() && error.kind() == io::ErrorKind::NotFound => Ok(Sites::built_in()),
        text => text.map_err(Into::into).and_then(|text| sites_in(&text)),
    };
    sites.map_err(|cause| Setup::Config { path: file, cause: cause.to_string() })
}

fn default_file() -> Option<PathBuf> {
    Some(dirs::config_dir()?.join("sudoku-pilot").join("config.toml"))
}

fn sites_in(config: &str) -> Result<Sites, Box<dyn std::error::Error>> {
    let mut sites = Sites::built_in();
    for (name, changes) in toml::from_str::<Config>(config)?.sites {
        sites.change(name, changes)?;
    }
    Ok(sites)
}
