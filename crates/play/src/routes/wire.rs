//! Makes the TypeScript types of the routes' JSON from the Rust types, and checks the copy that the pages use.

use std::any::TypeId;
use std::collections::{BTreeMap, HashSet};
use std::{env, fs};

use itertools::Itertools;
use ts_rs::{Config, TS, TypeVisitor};

use super::{backup, drafts, drills, gallery, games, home, imported, paper, progress, workshop};

const FILE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../web/shared/wire.d.ts");
const HEADER: &str = "// `make wire` generates this file from the Rust types, whose comments explain the fields.\n";

/// Collects the declaration of each type that it visits, and of every type inside it.
struct Declarations {
    config: Config,
    visited: HashSet<TypeId>,
    by_name: BTreeMap<String, String>,
}

impl TypeVisitor for Declarations {
    fn visit<T: TS + 'static + ?Sized>(&mut self) {
        if !self.visited.insert(TypeId::of::<T>()) {
            return;
        }
        // Built-in types, such as numbers and lists, have no path and need no declaration.
        if T::output_path().is_some() {
            let (name, declaration) = (T::ident(&self.config), without_comments(&T::decl(&self.config)));
            let other = self.by_name.insert(name.clone(), declaration);
            assert!(other.is_none(), "two types are called {name}: give one of them `ts(rename)`");
        }
        T::visit_dependencies(self);
        T::visit_generics(self);
    }
}

/// The comments are left out, so that rewording one does not make the file stale.
fn without_comments(declaration: &str) -> String {
    let code = declaration.split("/**").map(|part| part.split_once("*/").map_or(part, |(_, rest)| rest));
    code.flat_map(str::split_whitespace).join(" ").replace(", }", " }")
}

fn typescript() -> String {
    // `JSON.parse` gives a plain number for every integer.
    let config = Config::new().with_large_int("number");
    let mut all = Declarations { config, visited: HashSet::new(), by_name: BTreeMap::new() };
    all.visit::<backup::Restored>();
    all.visit::<(drafts::Inspection, drafts::Kept, drafts::Tried)>();
    all.visit::<(drills::Task, drills::DrillAnswer)>();
    all.visit::<(games::Created, game::Action, games::Answer, game::Summary, game::Review)>();
    all.visit::<(gallery::Exhibit, home::Home)>();
    all.visit::<(imported::Imported, imported::PageGrids, imported::PdfPage)>();
    all.visit::<paper::Sight>();
    all.visit::<progress::ProgressReport>();
    all.visit::<workshop::Analysed>();
    all.by_name.values().fold(HEADER.into(), |text, declaration| format!("{text}\nexport {declaration}\n"))
}

#[test]
fn the_types_that_the_pages_use_are_up_to_date() {
    let fresh = typescript();
    if env::var_os("RENEW_WIRE").is_some() {
        fs::write(FILE, &fresh).unwrap();
    }
    assert!(fs::read_to_string(FILE).unwrap() == fresh, "web/shared/wire.d.ts is stale: run `make wire` to renew it");
}
