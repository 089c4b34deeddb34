//! What the `play` command does with a data folder: it prepares it, chooses the first screen, and serves the page.

use std::io;
use std::path::Path;
use std::sync::Arc;

use axum::routing::get;
use axum::{Router, middleware};
use board::Position;
use game::learn::{Finished, Tallies};
use solver::Verdict;

use super::disk::Disk;
use super::door::{Door, Start};
use super::{assets, coach, guard, private};
use crate::content::draft::Draft;
use crate::content::drafts;
use crate::content::scan::Scan;
use crate::failure::Failure;
use crate::folder::layout::{LANDING, PROBE};
use crate::landing::Landing;
use crate::routes::{game_routes, home, import_routes, pdf_routes};
use crate::server::Server;

/// A server whose data folder is on the disk.
pub struct LocalServer(Server);

impl LocalServer {
    /// Makes the data folder private, and checks that it can be written. With `checks_setup`, the start screen shows
    /// what the coach lacks without being asked.
    pub fn new(root: &Path, checks_setup: bool) -> Result<Self, Failure> {
        let root = std::path::absolute(root).map_err(|cause| Failure::Write { path: root.into(), cause })?;
        let mut server = Server::new(Disk(root));
        server.checks_setup = checks_setup;
        let folder = server.folder()?;
        private::close_folder(&folder);
        let probe = folder.path(PROBE);
        folder.write(&probe, b"probe").and_then(|()| folder.remove(&probe))?;
        // This fails if the draft cannot be read, which the editor reports later.
        let _ = drafts::forget_pictures(&folder, None);
        drop(folder);
        Ok(Self(server))
    }

    /// The verdict on a position's givens. For a slow killer it fails with [`Failure::Working`], and must be called
    /// again to go on.
    pub fn verdict_on(&self, position: &Position) -> Result<Verdict, Failure> {
        self.0.verdict_on(position)
    }

    /// Stores the picture of a scan, for the editor to show beside the draft that is returned.
    pub fn keep_picture(&self, scan: Scan) -> Result<Draft, Failure> {
        scan.keep(&self.0.folder()?)
    }

    /// The warnings about the stored files. Any damaged file is set aside on the way.
    pub fn problems(&self) -> Result<Vec<String>, Failure> {
        Ok(home::survey(&self.0)?.problems)
    }

    /// Sets the screen that the page opens on.
    pub fn land_on(&self, landing: Landing) -> Result<(), Failure> {
        let screen = self.0.prepare(landing)?;
        let folder = self.0.folder()?;
        folder.write(&folder.path(LANDING), screen.as_bytes())
    }

    /// The address of the server on this folder. It comes with what `serve` needs if that server is not running yet.
    pub fn door(&self, port: Option<u16>) -> Result<(Door, Option<Start>), Failure> {
        Door::find(&self.0.folder()?, port)
    }

    /// An address that opens the page once, and does not show the secret.
    pub fn ticket(&self, door: &Door) -> Result<String, Failure> {
        door.issue_ticket(&self.0.folder()?)
    }

    /// Answers requests until Ctrl-C.
    pub fn serve(mut self, door: Door, start: Start) -> io::Result<()> {
        let Start { listener, _running } = start;
        listener.set_nonblocking(true)?;
        let folder = quoted(&self.0.storage.root().to_string_lossy());
        self.0.restart = Some(format!("sudoku-pilot play --port {} --data-dir {folder}", door.port));
        let (coach, server) = (coach::routes(self.0.storage.root()), Arc::new(self.0));
        let routes = game_routes().merge(import_routes()).merge(pdf_routes()).with_state(server.clone());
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

/// Quotes a word for the system's shell.
fn quoted(word: &str) -> String {
    if cfg!(windows) { format!("\"{word}\"") } else { shlex::try_quote(word).map_or_else(|_| word.into(), Into::into) }
}

/// Adds to the player's progress. The coach calls this, since it shares the progress but runs no server.
pub fn add_progress(root: &Path, puzzle: &Position, tallies: Tallies, game: Option<Finished>) -> Result<(), Failure> {
    Server::new(Disk(root.into())).add_progress(puzzle, tallies, game)
}
