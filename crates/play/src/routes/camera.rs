//! The live camera's frames. Each is read and dropped, and nothing of it is stored.

use axum::Json;
use axum::body::Bytes;
use axum::extract::{Path, State};
use axum::http::StatusCode;
use vision::{Progress, Reading};

use super::paper::{PaperBoard, Sight};
use super::work::{Shared, blocking};
use crate::failure::Failure;
use crate::id::Id;

/// Merges a frame with the earlier ones of the same film. The page makes up the film's id.
pub(super) async fn watch(State(server): Shared, Path(film): Path<Id>, frame: Bytes) -> Result<Json<Sight>, Failure> {
    blocking(move || {
        let frame = vision::decode(&frame).map_err(|error| Failure::BadInput(format!("That is no frame: {error}.")))?;
        let Progress { lattice, reading, clear, advice } = server.films.watch(film, &frame);
        Ok(Json(Sight {
            corners: lattice.map(|lattice| lattice.outer_corners().map(|corner| [corner.x, corner.y])),
            board: reading.as_ref().map(on_paper),
            clear,
            advice: advice.map(|advice| advice.to_string()),
        }))
    })
    .await
}

pub(super) async fn forget(State(server): Shared, Path(film): Path<Id>) -> StatusCode {
    server.films.forget(film);
    StatusCode::NO_CONTENT
}

fn on_paper(reading: &Reading) -> PaperBoard {
    let (mut position, unsure) = (reading.position().clone(), reading.unsure());
    for cell in unsure {
        position.enter(cell, None);
    }
    let symbols = reading.print.alphabet().explanation();
    PaperBoard { look: position.rules().look(), position, unsure, mistakes: reading.mistakes(), symbols }
}
