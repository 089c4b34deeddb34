//! The server of the `play` command: a data folder on the disk, and HTTP on loopback.

mod assets;
mod coach;
mod disk;
mod door;
pub mod files;
mod guard;
mod private;

use std::io;
use std::path::Path;
use std::sync::Arc;

use axum::routing::get;
use axum::{Router, middleware};
use disk::Disk;
pub use disk::read_capped;
use door::{Door, Start};

use super::folder::{Document, Folder};
use super::store::{DELETED, SPARES, Shelf};
use super::verdicts::SlowKillers;
use super::{Draft, Failure, Scan, Server, backup, drafts, game_routes, home, import_route};
use game::StoredGame;
use game::learn::{Finished, Progress, Tallies};

/// The screen that the page opens on.
pub enum Landing {
    Start,
    Game(Box<StoredGame>),
    /// A picture that the player must look over first.
    Scan(Box<Scan>),
    /// Likewise a board that an earlier scan left in doubt, or whose file may hold a rule that we do not use.
    Draft(Box<Draft>),
}

impl Server {
    /// A server on this data folder, which is made private and proved to be writable.
    pub fn on_disk(root: &Path) -> Result<Self, Failure> {
        let root = std::path::absolute(root).map_err(|cause| Failure::Write { path: root.into(), cause })?;
        let server = Self::new(Disk(root.clone()));
        let folder = server.store.lock()?.folder;
        private::close_folder(&root, is_ours).map_err(|cause| Failure::Read { path: root, cause })?;
        let probe = folder.path(Shelf::Games.name()).join("probe.tmp");
        folder.write(&probe, b"probe").and_then(|()| folder.remove(&probe))?;
        // If the draft cannot be read, the editor says so.
        let _ = drafts::forget_pictures(&folder, None);
        drop(folder);
        Ok(server)
    }

    /// What is wrong with the stored files. Looking sets the damaged ones aside.
    pub fn problems(&self) -> Result<Vec<String>, Failure> {
        Ok(home::survey(self)?.problems)
    }

    /// Sets the screen that the page opens on. An untouched game gives way to an unfinished one on the same puzzle, so
    /// that the same command, run again, resumes.
    pub fn land_on(&self, landing: Landing) -> Result<(), Failure> {
        let mut library = self.store.lock()?;
        let screen = match landing {
            Landing::Start => "#/".into(),
            Landing::Scan(scan) => {
                let draft = scan.keep(&library.folder)?;
                drafts::keep(&mut library, draft, None).map(|_| "#/enter".into())?
            }
            Landing::Draft(draft) => drafts::keep(&mut library, *draft, None).map(|_| "#/enter".into())?,
            Landing::Game(game) => {
                let earlier = library.list(Shelf::Games)?.into_iter().find(|entry| {
                    let other = entry.game.summary();
                    entry.game.puzzle() == game.puzzle() && other.outcome.is_none() && !other.rules.competition
                });
                match earlier.filter(|_| game.is_untouched()) {
                    Some(entry) => format!("#/game/{}", entry.id),
                    None => format!("#/game/{}", library.add(Shelf::Games, &game)?),
                }
            }
        };
        library.folder.write(&library.folder.path(home::LANDING), screen.as_bytes())
    }

    /// As [`Door::find`].
    pub fn door(&self, port: Option<u16>) -> Result<(Door, Option<Start>), Failure> {
        Door::find(&self.store.lock()?.folder, port)
    }

    /// As [`Door::issue_ticket`].
    pub fn ticket(&self, door: &Door) -> Result<String, Failure> {
        door.issue_ticket(&self.store.lock()?.folder)
    }

    /// Answers requests until Ctrl-C.
    pub fn serve(mut self, door: Door, start: Start) -> io::Result<()> {
        let Start { listener, _running } = start;
        listener.set_nonblocking(true)?;
        let folder = quoted(&self.store.root().to_string_lossy());
        self.restart = Some(format!("sudoku-pilot play --port {} --data-dir {folder}", door.port));
        let (coach, server) = (coach::routes(self.store.root()), Arc::new(self));
        let routes = game_routes().merge(import_route()).with_state(server.clone());
        let routes = routes.merge(coach).fallback(get(assets::serve));
        // The guard changes the path, so it must come before the routes are chosen.
        let router =
            Router::new().fallback_service(routes).layer(middleware::from_fn_with_state((door, server), guard::guard));
        let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
        let ended = runtime.block_on(async {
            let listener = tokio::net::TcpListener::from_std(listener)?;
            tokio::select! {
                served = axum::serve(listener, router) => served,
                interrupted = tokio::signal::ctrl_c() => interrupted,
            }
        });
        // Every file is written whole or not at all, so work that is under way need not be waited for.
        runtime.shutdown_background();
        ended
    }
}

/// Whether a name in the data folder is one that we give.
fn is_ours(name: &str) -> bool {
    let others = [SPARES, DELETED, SlowKillers::FILE, home::LANDING, disk::LOCK, disk::SCRATCH];
    [&backup::DOCUMENTS[..], &backup::SUBFOLDERS, &door::FILES, &others].concat().contains(&name)
}

/// A word as the system's shell must be given it.
fn quoted(word: &str) -> String {
    if cfg!(windows) { format!("\"{word}\"") } else { shlex::try_quote(word).map_or_else(|_| word.into(), Into::into) }
}

/// For the coach, which shares the player's progress but runs no server.
pub fn add_progress(root: &Path, tallies: Tallies, game: Option<Finished>) -> Result<(), Failure> {
    Folder::lock(&Disk(root.into()))?.change_document(|progress: &mut Progress| progress.add(tallies, game)).map(drop)
}
