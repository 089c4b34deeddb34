//! Drills and lessons. A technique and a seed name a drill, so the server keeps nothing between requests.

use axum::Json;
use axum::extract::{Path, State};
use serde::{Deserialize, Serialize};

use super::{Failure, Shared, blocking};
use board::Position;
use game::learn::{Attempt, Drill, Progress, Standing, Tally, Verdict};
use hints::{Scene, Technique};

type Named = Path<(String, u64)>;

#[derive(Serialize)]
pub(super) struct Task {
    position: Position,
    places_a_digit: bool,
    standing: Standing,
}

#[derive(Deserialize)]
#[serde(tag = "ask", rename_all = "lowercase")]
pub(super) enum Request {
    Verdict(Attempt),
    Hint,
    Answer,
}

#[derive(Serialize)]
#[serde(untagged)]
enum Reply {
    Verdict(Verdict),
    Help { scenes: Vec<Scene> },
}

#[derive(Serialize)]
pub(super) struct Answer {
    #[serde(flatten)]
    reply: Reply,
    standing: Standing,
    /// Why the progress could not be kept.
    problem: Option<String>,
}

fn drill(name: &str, seed: u64) -> Result<(Technique, Drill), Failure> {
    let made = name.parse().ok().and_then(|technique| Some((technique, Drill::new(technique, seed).ok()?)));
    made.ok_or_else(|| Failure::BadInput("There is no drill of that name.".into()))
}

pub(super) async fn show(State(server): Shared, Path((name, seed)): Named) -> Result<Json<Task>, Failure> {
    blocking(move || {
        let (technique, drill) = drill(&name, seed)?;
        // The start screen reports a file that cannot be read.
        let progress: Progress = server.store.lock()?.folder.read_document().unwrap_or_default();
        let (position, places_a_digit) = (drill.shown_position(), drill.places_a_digit());
        Ok(Json(Task { position, places_a_digit, standing: progress.standing(technique) }))
    })
    .await
}

pub(super) async fn answer(
    State(server): Shared,
    Path((name, seed)): Named,
    Json(request): Json<Request>,
) -> Result<Json<Answer>, Failure> {
    blocking(move || {
        let (technique, drill) = drill(&name, seed)?;
        let is_a_digit = matches!(&request, Request::Verdict(attempt) if attempt.is_a_digit());
        let reply = match request {
            Request::Verdict(attempt) => Reply::Verdict(drill.judge(&attempt)),
            Request::Hint => Reply::Help { scenes: vec![drill.hint()] },
            Request::Answer => Reply::Help { scenes: drill.answer() },
        };
        let kept = server.store.lock()?.folder.change_document(|progress: &mut Progress| match reply {
            Reply::Verdict(Verdict::Right { .. }) => progress.add_drill(technique, seed, Tally { shown: 0, found: 1 }),
            // Trying one digit after another finds nothing.
            Reply::Verdict(_) if is_a_digit => progress.add_drill(technique, seed, Tally::default()),
            Reply::Verdict(_) => {}
            Reply::Help { .. } => progress.add_drill(technique, seed, Tally { shown: 1, found: 0 }),
        });
        let problem = kept.as_ref().err().map(ToString::to_string);
        Ok(Json(Answer { reply, standing: kept.unwrap_or_default().standing(technique), problem }))
    })
    .await
}

pub(super) async fn lesson(Path(name): Path<String>) -> Result<Json<Scene>, Failure> {
    let scene = blocking(move || Ok(name.parse().ok().and_then(Scene::of_lesson))).await?;
    scene.map(Json).ok_or_else(|| Failure::BadInput("There is no lesson of that name.".into()))
}
