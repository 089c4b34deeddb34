//! All that the page needs to start: the stored games, the preferences and the names of things.

use axum::Json;
use axum::extract::State;
use serde::Serialize;

use super::preferences::Preferences;
use super::store::{Entry, Id, Shelf};
use super::{Failure, MAX_UPLOAD, Server, Shared, blocking, drafts};
use game::Summary;
use game::learn::{Progress, Suggestion};
use hints::{Level, Technique};

/// The file that names the screen which the page opens on. Each start of `play` writes it, also one that only opens the
/// page of a server that is running.
pub(super) const LANDING: &str = "landing";

#[derive(Serialize)]
pub(super) struct Home {
    landing: String,
    restart: Option<String>,
    checks_setup: bool,
    folder: String,
    max_upload: usize,
    preferences: Preferences,
    games: Vec<Listed>,
    saves: Vec<Listed>,
    drafts: Vec<drafts::Earlier>,
    techniques: Vec<Offered>,
    killer_techniques: Vec<Offered>,
    suggestion: Suggestion,
    pub problems: Vec<String>,
}

#[derive(Serialize)]
struct Listed {
    id: Id,
    changed_ms: u64,
    #[serde(flatten)]
    summary: Summary,
}

#[derive(Serialize)]
struct Offered {
    name: Technique,
    title: String,
    level: Level,
}

pub(super) async fn show(State(server): Shared) -> Result<Json<Home>, Failure> {
    blocking(move || survey(&server).map(Json)).await
}

pub(super) fn survey(server: &Server) -> Result<Home, Failure> {
    let mut library = server.store.lock()?;
    let (games, saves) = (library.list(Shelf::Games)?, library.list(Shelf::Saves)?);
    let plays_killers = games.first().is_some_and(|latest| !latest.game.puzzle().rules().is_classic());
    let (drafts, unreadable) = drafts::read_earlier(&library.folder)?;
    let landing = library.folder.storage.read(&library.folder.path(LANDING)).unwrap_or_else(|_| "#/".into());
    let mut problems = std::mem::take(&mut library.problems);
    let mut note = |failure: &Failure| problems.push(failure.to_string());
    unreadable.iter().for_each(&mut note);
    let preferences = library.folder.read_document().inspect_err(&mut note).unwrap_or_default();
    let progress: Progress = library.folder.read_document().inspect_err(&mut note).unwrap_or_default();
    for path in library.folder.set_aside_files()? {
        problems.push(format!("A damaged file was set aside, unchanged, as {}.", path.display()));
    }
    drop(library);
    let [games, saves] = [games, saves].map(|shelf| shelf.into_iter().map(|entry| listed(server, entry)).collect());
    let techniques = Technique::ALL.iter().filter(|name| !matches!(name, Technique::Mistake | Technique::Reveal));
    let offered = |name: Technique, level| Offered { name, title: name.title(), level };
    Ok(Home {
        landing: String::from_utf8_lossy(&landing).into(),
        restart: server.restart.clone(),
        checks_setup: server.checks_setup,
        folder: server.store.root().display().to_string(),
        max_upload: MAX_UPLOAD,
        preferences,
        games,
        saves,
        drafts,
        techniques: techniques
            .clone()
            .filter(|name| !name.needs_cages())
            .map(|&name| offered(name, name.level()))
            .collect(),
        killer_techniques: techniques
            .filter(|name| !name.needs_uniqueness())
            .map(|&name| offered(name, name.killer_level()))
            .collect(),
        suggestion: progress.suggestion(plays_killers),
        problems,
    })
}

fn listed(server: &Server, Entry { id, changed, game }: Entry) -> Listed {
    let mut summary = game.summary();
    // Only the solution tells whether a competition is lost. One on a slow killer counts as open until that is known.
    if summary.rules.competition
        && summary.outcome.is_none()
        && let Ok(opened) = server.open(&game)
    {
        summary.outcome = opened.outcome();
    }
    Listed { id, changed_ms: changed.as_millis() as u64, summary }
}
