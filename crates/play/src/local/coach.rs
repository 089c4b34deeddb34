//! Starts the coach and the doctor from the start screen. Each runs as a command of its own, so that trouble with a
//! browser cannot affect a game.

use std::io::{self, BufRead, BufReader, Read, Seek};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::sync::{Arc, Mutex, PoisonError, mpsc};
use std::time::Duration;

use axum::extract::{DefaultBodyLimit, State};
use axum::http::StatusCode;
use axum::routing::post;
use axum::{Json, Router};
use serde::Deserialize;
use serde_json::Value;

use crate::failure::Failure;
use crate::routes::limits::MAX_REQUEST;
use crate::routes::work::blocking;

/// If the coach has neither printed anything nor ended after this long, we assume that it is still starting. It may
/// be downloading a driver.
const START_LIMIT: Duration = Duration::from_secs(30);

/// The page chooses among these sites, and cannot name an address of its own.
#[derive(Deserialize)]
#[serde(tag = "site")]
enum Site {
    #[serde(rename = "sudoku.com")]
    SudokuCom,
    #[serde(rename = "practice")]
    Practice,
}

struct Launcher {
    data_folder: PathBuf,
    coach: Mutex<Option<Child>>,
}

pub(super) fn routes(data_folder: &Path) -> Router {
    Router::new()
        .route("/api/coach", post(start))
        .route("/api/doctor", post(examine))
        .layer(DefaultBodyLimit::max(MAX_REQUEST))
        .with_state(Arc::new(Launcher { data_folder: data_folder.into(), coach: Mutex::default() }))
}

async fn start(State(launcher): State<Arc<Launcher>>, Json(site): Json<Site>) -> Result<StatusCode, Failure> {
    blocking(move || {
        let mut coach = launcher.coach.lock().unwrap_or_else(PoisonError::into_inner);
        if coach.as_mut().is_some_and(|running| matches!(running.try_wait(), Ok(None))) {
            return Err(Failure::BadInput("The coach is running already, in a window of its own.".into()));
        }
        let mut command = ourselves("coach").map_err(cannot_start)?;
        command.args(matches!(site, Site::Practice).then_some("--demo")).arg("--data-dir").arg(&launcher.data_folder);
        *coach = Some(spawn_and_listen(command).map_err(cannot_start)?);
        Ok(StatusCode::NO_CONTENT)
    })
    .await
}

/// The findings of `doctor --json`.
async fn examine() -> Result<Json<Vec<Value>>, Failure> {
    blocking(|| {
        let output = ourselves("doctor").and_then(|mut doctor| doctor.output()).map_err(cannot_start)?;
        Ok(Json(serde_json::Deserializer::from_slice(&output.stdout).into_iter().flatten().collect()))
    })
    .await
}

fn ourselves(name: &str) -> io::Result<Command> {
    let mut command = Command::new(std::env::current_exe()?);
    command.args([name, "--json"]).stdin(Stdio::null());
    Ok(command)
}

/// The coach has started once it prints an event. If it ends before that, its last message says why.
fn spawn_and_listen(mut command: Command) -> io::Result<Child> {
    let mut messages = tempfile::tempfile()?;
    let mut child = command.stdout(Stdio::piped()).stderr(messages.try_clone()?).spawn()?;
    let (events, (sender, heard)) = (child.stdout.take().expect("it is piped"), mpsc::sync_channel(1));
    std::thread::spawn(move || {
        BufReader::new(events).lines().map_while(Result::ok).for_each(|_| _ = sender.try_send(()))
    });
    if heard.recv_timeout(START_LIMIT) != Err(mpsc::RecvTimeoutError::Disconnected) || child.wait()?.success() {
        return Ok(child);
    }
    let mut text = String::new();
    messages.rewind().and_then(|()| messages.read_to_string(&mut text))?;
    Err(io::Error::other(text.lines().last().unwrap_or("it ended at once").trim_start_matches("error: ")))
}

fn cannot_start(cause: io::Error) -> Failure {
    Failure::BadInput(format!("That could not be started: {cause}."))
}
