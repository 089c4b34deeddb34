//! A puzzle that is played on paper, in front of the camera. It has hints like a game, but nothing of it is stored.

use axum::Json;
use axum::extract::State;
use axum::http::HeaderMap;
use board::{CellSet, Look, Position};
use hints::words::capital;
use hints::{Candidates, Guide, Request, Scene, Sitting, Tutor};
use serde::{Deserialize, Serialize};

use super::work::{Shared, until_solved};
use crate::failure::Failure;

/// What is known after a frame. The type is here so that its TypeScript can be made without the readers.
#[derive(Serialize)]
#[cfg_attr(feature = "wire", derive(ts_rs::TS))]
#[cfg_attr(not(feature = "reader"), allow(dead_code))]
pub(super) struct Sight {
    /// The grid's corners in the frame, clockwise from its own top left.
    pub corners: Option<[[f32; 2]; 4]>,
    /// The board, once its givens are clear.
    pub board: Option<PaperBoard>,
    /// The share of the cells that are clear.
    pub clear: f32,
    /// What the player should change, if anything.
    pub advice: Option<String>,
}

#[derive(Serialize)]
#[cfg_attr(feature = "wire", derive(ts_rs::TS))]
#[cfg_attr(not(feature = "reader"), allow(dead_code))]
pub(super) struct PaperBoard {
    /// The board without the entries that are unsure.
    pub position: Position,
    pub unsure: CellSet,
    pub mistakes: CellSet,
    pub look: Look,
    /// What its symbols stand for, if they are not our digits.
    pub symbols: Option<String>,
}

#[derive(Clone, Deserialize)]
pub(super) struct Questions {
    position: Position,
    /// All that the player has asked about this position, in order.
    requests: Vec<Request>,
}

/// The scene that the requests lead to, if one is open after them.
pub(super) async fn guide(
    State(server): Shared,
    headers: HeaderMap,
    Json(Questions { position, requests }): Json<Questions>,
) -> Result<Json<Option<Scene>>, Failure> {
    until_solved(&headers, move || {
        let refused = |reason| Failure::BadInput(format!("{}.", capital(reason)));
        let solution = server.verdict_on(&position)?.unique();
        let tutor =
            Tutor::knowing(solution.ok_or_else(|| Failure::BadInput("That puzzle has no single solution.".into()))?);
        let sitting = Sitting { position: &position, board: Candidates::without_notes(&position), tutor: Some(&tutor) };
        let mut guide = Guide::default();
        requests.into_iter().try_for_each(|request| guide.obey(request, &sitting)).map_err(refused)?;
        Ok(Json(guide.scene(&position)))
    })
    .await
}
