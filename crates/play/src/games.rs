//! Starting, playing, saving and downloading games.

use std::sync::PoisonError;

use axum::Json;
use axum::extract::{Path, Query, State};
use axum::http::{HeaderMap, StatusCode, header};
use axum::response::{IntoResponse, Response};
use serde::{Deserialize, Serialize};
use web_time::{SystemTime, UNIX_EPOCH};

use super::store::{Id, Library, Shelf};
use super::verdicts::until_solved;
use super::{Failure, Server, Shared, blocking};
use board::Position;
use formats::{self, Format, Paper, Writer};
use game::learn::Progress;
use game::{Action, Game, Guidance, Outcome, Refusal, Reply, Review, Rules, StoredGame, View};
use hints::Level;

#[derive(Clone, Deserialize)]
pub(super) struct NewGame {
    level: Option<Level>,
    /// Whether `level` is that of a killer.
    #[serde(default)]
    killer: bool,
    position: Option<Position>,
    #[serde(default)]
    rules: Rules,
}

#[derive(Serialize)]
pub(super) struct Created {
    id: Id,
}

#[derive(Clone, Deserialize)]
pub(super) struct Request {
    /// The revision of the game that the page shows.
    revision: Option<u64>,
    #[serde(flatten)]
    action: Action,
}

#[derive(Serialize)]
pub(super) struct Answer {
    view: View,
    #[serde(flatten)]
    reply: Reply,
    problems: Vec<String>,
    win_file: Option<String>,
}

#[derive(Deserialize)]
pub(super) struct Named {
    name: String,
}

#[derive(Clone, Copy, Deserialize)]
pub(super) struct Printing {
    paper: Option<Paper>,
}

pub(super) async fn create(
    State(server): Shared,
    headers: HeaderMap,
    Json(new): Json<NewGame>,
) -> Result<Json<Created>, Failure> {
    until_solved(&headers, move || {
        let game = match (new.level, new.position) {
            (Some(level), None) if new.killer => Game::random_killer(level, fastrand::u64(..), new.rules)?,
            (Some(level), None) => Game::random(level, fastrand::u64(..), new.rules)?,
            (None, Some(position)) => Game::knowing(&position, server.verdict_on(&position)?, new.rules)?,
            _ => return Err(Failure::BadInput("A new game needs either a level or a position.".into())),
        };
        Ok(Json(Created { id: server.store.lock()?.add(Shelf::Games, &game.into())? }))
    })
    .await
}

pub(super) async fn act(
    State(server): Shared,
    Path(id): Path<Id>,
    headers: HeaderMap,
    Json(request): Json<Request>,
) -> Result<Json<Answer>, Failure> {
    until_solved(&headers, move || {
        // This also makes the requests for one game take turns.
        let guidance = server.guidance.lock().unwrap_or_else(PoisonError::into_inner).entry(id).or_default().clone();
        let mut guidance = guidance.lock().unwrap_or_else(PoisonError::into_inner);
        loop {
            match carry_out(&server, id, request.clone(), &mut guidance) {
                Err(Failure::Stale) if !request.action.reads_the_board() => {}
                done => return done.map(Json),
            }
        }
    })
    .await
}

/// The answer leaves only once the game is on the disk: that is what makes a move confirmed. The folder is not locked
/// while the game thinks, so the action is stale if another server has changed the game meanwhile.
fn carry_out(server: &Server, id: Id, request: Request, guidance: &mut Guidance) -> Result<Answer, Failure> {
    let Request { revision, action } = request;
    let (stored, mut problems) = {
        let mut library = server.store.lock()?;
        (library.load(Shelf::Games, id)?, library.problems)
    };
    let (reads_the_board, is_move, is_replay) =
        (action.reads_the_board(), action.is_move(), matches!(action, Action::Redo));
    if reads_the_board && revision != Some(stored.revision()) {
        return Err(Failure::Stale);
    }
    let mut game = server.open(&stored)?;
    let was_over = game.outcome().is_some();
    let now = SystemTime::now().duration_since(UNIX_EPOCH).unwrap_or_default();
    let reply = game.act(action, now.as_millis() as u64, guidance)?;
    let view = game.view();

    let win_file = {
        let (mut library, changed) = (server.store.lock()?, StoredGame::from(game.clone()));
        let latest = library.load(Shelf::Games, id)?;
        // A move is not refused merely because another tab has kept the clock running.
        if latest.revision() != stored.revision() || latest != stored && !reads_the_board {
            return Err(Failure::Stale);
        }
        let is_won = game.is_competition() && view.summary.outcome == Some(Outcome::Won);
        let win_file = is_won.then(|| record_win(&library, id, &game)).transpose()?;
        if changed != stored {
            library.update(id, &changed)?;
        }
        win_file
    };

    // A move must be quick, so its tally waits for the page's next sign of life.
    let finished = game.finished().filter(|_| !was_over && !is_replay);
    let tallies = if is_move && finished.is_none() { Default::default() } else { guidance.take_tallies(&game) };
    if finished.is_some() || !tallies.is_empty() {
        let count = |progress: &mut Progress| progress.add(tallies, finished);
        let kept = server.store.lock().and_then(|library| library.folder.change_document(count));
        problems.extend(kept.err().map(|failure| failure.to_string()));
    }
    Ok(Answer { view, reply, problems, win_file })
}

pub(super) async fn review(
    State(server): Shared,
    Path(id): Path<Id>,
    headers: HeaderMap,
) -> Result<Json<Review>, Failure> {
    until_solved(&headers, move || Ok(Json(load(&server, id)?.review()?))).await
}

fn load(server: &Server, id: Id) -> Result<Game, Failure> {
    let stored = server.store.lock()?.load(Shelf::Games, id)?;
    server.open(&stored)
}

/// Writes the board of a won competition as nine lines, and says where.
fn record_win(library: &Library, id: Id, game: &Game) -> Result<String, Failure> {
    let path = library.win_path(id);
    if !library.folder.has(&path) {
        library.folder.write(&path, &formats::to_bytes(&digits_as_givens(game), Format::Grid))?;
    }
    Ok(path.display().to_string())
}

fn digits_as_givens(game: &Game) -> Position {
    Position::new(*game.position().digits())
}

pub(super) async fn save(
    State(server): Shared,
    Path(id): Path<Id>,
    Json(Named { name }): Json<Named>,
) -> Result<Json<Created>, Failure> {
    blocking(move || {
        let mut library = server.store.lock()?;
        let copy = library.load(Shelf::Games, id)?.copy_named(Some(name))?;
        Ok(Json(Created { id: library.add(Shelf::Saves, &copy)? }))
    })
    .await
}

/// Play goes on in a copy, so a named save can be returned to any number of times.
pub(super) async fn open_save(State(server): Shared, Path(id): Path<Id>) -> Result<Json<Created>, Failure> {
    blocking(move || {
        let mut library = server.store.lock()?;
        let copy = library.load(Shelf::Saves, id)?.copy_named(None)?;
        Ok(Json(Created { id: library.add(Shelf::Games, &copy)? }))
    })
    .await
}

pub(super) async fn delete(server: Shared, Path(id): Path<Id>) -> Result<StatusCode, Failure> {
    remove(server, Shelf::Games, id).await
}

pub(super) async fn delete_save(server: Shared, Path(id): Path<Id>) -> Result<StatusCode, Failure> {
    remove(server, Shelf::Saves, id).await
}

async fn remove(State(server): Shared, shelf: Shelf, id: Id) -> Result<StatusCode, Failure> {
    blocking(move || server.store.lock()?.remove(shelf, id).map(|()| StatusCode::NO_CONTENT)).await
}

/// `kind` is `game` for the whole save, `board` for every digit as nine lines, or the name of a format.
pub(super) async fn download(
    State(server): Shared,
    Path((id, kind)): Path<(Id, String)>,
    Query(printing): Query<Printing>,
    headers: HeaderMap,
) -> Result<Response, Failure> {
    until_solved(&headers, move || {
        let game = load(&server, id)?;
        let (format, bytes) = match kind.as_str() {
            "game" => (Format::Json, game.save()),
            "board" if game.puzzle().rules().is_classic() || game.outcome() == Some(Outcome::Won) => {
                (Format::Grid, formats::to_bytes(&digits_as_givens(&game), Format::Grid))
            }
            name => match name.parse::<Format>().map_err(|error| Failure::BadInput(error.to_string()))? {
                // A PDF comes with its solution.
                Format::Pdf if game.is_competition() && game.outcome().is_none() => Err(Refusal::Competition)?,
                format if format.must_hold(game.puzzle()).is_err() => Err(Failure::BadInput(
                    "That kind of file cannot hold this puzzle with its cages. Download the board or the whole game."
                        .into(),
                ))?,
                format => {
                    let mut writer = Writer::new(Vec::new(), format).paper(printing.paper.unwrap_or(Paper::A4));
                    let verdict = server.verdict_on(game.puzzle())?;
                    let written =
                        writer.board_knowing(&game.shown_position(), None, || verdict).and_then(|()| writer.finish());
                    (format, written.map_err(|_| Failure::Crashed)?)
                }
            },
        };
        // Several kinds share an extension.
        let suffix = match printing.paper {
            Some(paper) => format!("-{paper}"),
            None if kind == format.extension() => String::new(),
            None => format!("-{kind}"),
        };
        let attachment = format!("attachment; filename=\"sudoku-{id}{suffix}.{}\"", format.extension());
        let headers = [(header::CONTENT_TYPE, format.media_type()), (header::CONTENT_DISPOSITION, &attachment)];
        Ok((headers, bytes).into_response())
    })
    .await
}
