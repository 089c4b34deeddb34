//! The play page and the routes that answer it. They run in a local server, or in the web app's worker.
//!
//! A request locks the data folder while it reads or writes, and never while it solves. It relies on nothing but the
//! folder, so a second server on the same folder is no different from a second tab.

#![cfg_attr(not(feature = "local"), allow(dead_code, reason = "each of the web app's two builds uses a part"))]

mod backup;
mod collection;
mod draft;
mod drafts;
mod drills;
mod failure;
mod folder;
mod games;
mod home;
#[cfg(feature = "reader")]
mod import;
#[cfg(feature = "local")]
mod local;
mod picture;
mod preferences;
mod progress;
mod restore;
#[cfg(feature = "reader")]
mod scan;
mod storage;
mod store;
mod verdicts;
#[cfg(feature = "webapp")]
mod webapp;

use std::collections::HashMap;
use std::sync::{Arc, Mutex};

use axum::Router;
use axum::extract::DefaultBodyLimit;
use axum::routing::{get, post};

pub use draft::Draft;
pub use failure::Failure;
#[cfg(feature = "local")]
pub use local::{Landing, add_progress, files::replace as replace_file, read_capped};
#[cfg(feature = "reader")]
pub use scan::Scan;
use storage::Storage;
use store::Store;
use verdicts::Verdicts;

use board::Position;
use game::{Game, Guidance, StoredGame};
use solver::Verdict;

/// The largest request that is not an upload, in bytes.
const MAX_REQUEST: usize = 16 << 10;
const MAX_UPLOAD: usize = 32 << 20;
const MAX_BACKUP: usize = 512 << 20;

pub struct Server {
    store: Store,
    /// The hint that is open in each game.
    guidance: Mutex<HashMap<store::Id, Arc<Mutex<Guidance>>>>,
    verdicts: Verdicts,
    /// The command that starts a local server again, on its port and its folder.
    restart: Option<String>,
    /// Whether the start screen asks the doctor by itself.
    pub checks_setup: bool,
}

type Shared = axum::extract::State<Arc<Server>>;

impl Server {
    fn new(storage: impl Storage + 'static) -> Self {
        Self {
            store: Store::new(storage),
            guidance: Mutex::default(),
            verdicts: Verdicts::default(),
            restart: None,
            checks_setup: false,
        }
    }

    /// As [`Verdicts::on`].
    pub fn verdict_on(&self, position: &Position) -> Result<Verdict, Failure> {
        self.verdicts.on(position, &self.store)
    }

    fn open(&self, stored: &StoredGame) -> Result<Game, Failure> {
        Ok(stored.open(self.verdict_on(stored.puzzle())?)?)
    }
}

fn game_routes() -> Router<Arc<Server>> {
    Router::new()
        .route("/api/home", get(home::show))
        .route("/api/preferences", post(preferences::change))
        .route("/api/games", post(games::create))
        .route("/api/games/{id}", post(games::act).delete(games::delete))
        .route("/api/games/{id}/saves", post(games::save))
        .route("/api/games/{id}/download/{kind}", get(games::download))
        .route("/api/games/{id}/review", get(games::review))
        .route("/api/drills/{technique}/{seed}", get(drills::show).post(drills::answer))
        .route("/api/lessons/{technique}", get(drills::lesson))
        .route("/api/progress", get(progress::show).delete(progress::erase))
        .route("/api/collections/{id}/{number}", get(drafts::turn_page))
        .route("/api/saves/{id}", post(games::open_save).delete(games::delete_save))
        .route("/api/draft", get(drafts::show).post(drafts::replace))
        .route("/api/drafts/{id}", post(drafts::reopen).delete(drafts::delete))
        .route("/api/pictures/{id}", get(picture::show))
        .route("/api/backup", post(restore::restore).layer(DefaultBodyLimit::max(MAX_BACKUP)).get(backup::make))
        .layer(DefaultBodyLimit::max(MAX_REQUEST))
}

#[cfg(feature = "reader")]
fn import_route() -> Router<Arc<Server>> {
    Router::new().route("/api/import", post(import::import)).layer(DefaultBodyLimit::max(MAX_UPLOAD))
}

/// Runs work that waits on the disk or thinks for a while, off the thread that answers requests.
#[cfg(feature = "local")]
async fn blocking<T: Send + 'static>(work: impl FnOnce() -> Result<T, Failure> + Send + 'static) -> Result<T, Failure> {
    tokio::task::spawn_blocking(work).await.map_err(|_| Failure::Crashed)?
}

/// A worker has one thread, and takes one request at a time.
#[cfg(not(feature = "local"))]
async fn blocking<T>(work: impl FnOnce() -> Result<T, Failure>) -> Result<T, Failure> {
    work()
}
