//! What we know of particular sites. It is all only a shortcut: when a selector fails, we use pixels and labels
//! instead.

mod site;
pub mod sudoku_com;

use std::collections::BTreeMap;

use serde::Serialize;
use serde_json::{Map, Value};

use site::Site;

/// The known sites, by name.
#[derive(Clone, Debug, Serialize)]
pub struct Sites(BTreeMap<String, Site>);

impl Sites {
    pub fn built_in() -> Self {
        Self(BTreeMap::from([(sudoku_com::NAME.into(), sudoku_com::site())]))
    }

    /// Changes some fields of a site, or adds the site if its name is new. It fails if a field is not known.
    pub fn change(&mut self, name: String, changes: Map<String, Value>) -> serde_json::Result<()> {
        let site = self.0.entry(name).or_default();
        let mut fields: Map<String, Value> = serde_json::from_value(serde_json::to_value(&site)?)?;
        fields.extend(changes);
        *site = serde_json::from_value(fields.into())?;
        Ok(())
    }
}
