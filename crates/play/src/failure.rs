//! The ways in which a request can fail, and how each is answered.

use std::io;
use std::path::PathBuf;

use axum::Json;
use axum::http::StatusCode;
use axum::response::{IntoResponse, Response};
use game::Refusal;
use serde_json::json;

/// Why a request was not carried out. The message is written for the player.
#[derive(Debug, thiserror::Error)]
pub enum Failure {
    #[error(transparent)]
    Refused(#[from] Refusal),
    #[error("{0}")]
    BadInput(String),
    #[error("This game has moved on in another tab, so that move was not made. Here is the board as it stands.")]
    Stale,
    #[error("The puzzle was changed in another tab.")]
    StaleDraft,
    #[error("That game is no longer stored here.")]
    Missing,
    #[error("{} was damaged, so it was set aside as {}.", .path.display(), .kept_as.display())]
    Damaged { path: PathBuf, kept_as: PathBuf },
    #[error("{} was saved by a newer sudoku-pilot, so it was left as it is. Upgrade to use it.", .0.display())]
    Newer(PathBuf),
    #[error(
        "{} holds something that sudoku-pilot did not write, so it was left as it is. Move it, or choose another \
        folder with --data-dir.",
        .0.display()
    )]
    Foreign(PathBuf),
    #[error("Cannot read {}: {cause}.", .path.display())]
    Read { path: PathBuf, cause: io::Error },
    #[error("Cannot write {}: {cause}. Make room or allow writing there.", .path.display())]
    Write { path: PathBuf, cause: io::Error },
    #[error("Another sudoku-pilot is holding {} and does not let go. Stop it, then try again.", .0.display())]
    Busy(PathBuf),
    #[error("cannot listen on that port ({0}): choose another with --port")]
    Listen(io::Error),
    /// This is not an error. The caller makes the same request again, and the work goes on from where it stopped.
    #[error("The puzzle is still being solved.")]
    Working { percent: u8 },
    #[error("The server hit a fault of its own. Your game is as it was before.")]
    Crashed,
}

impl IntoResponse for Failure {
    fn into_response(self) -> Response {
        let status = match self {
            Self::Working { percent } => {
                return (StatusCode::ACCEPTED, Json(json!({ "percent": percent }))).into_response();
            }
            Self::Refused(_) | Self::BadInput(_) => StatusCode::UNPROCESSABLE_ENTITY,
            Self::Stale | Self::StaleDraft => StatusCode::CONFLICT,
            Self::Missing | Self::Damaged { .. } | Self::Newer(_) | Self::Foreign(_) => StatusCode::GONE,
            Self::Read { .. } | Self::Write { .. } | Self::Busy(_) | Self::Listen(_) | Self::Crashed => {
                StatusCode::INTERNAL_SERVER_ERROR
            }
        };
        explain(status, self)
    }
}

/// Builds the answer to a request that has failed. All such answers have this form.
pub(crate) fn explain(status: StatusCode, error: impl ToString) -> Response {
    (status, Json(json!({ "error": error.to_string() }))).into_response()
}
