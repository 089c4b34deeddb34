//! Serves the page's own files.

use axum::http::{StatusCode, Uri};
use axum::response::Response;

use crate::failure::explain;

pub(super) async fn serve(address: Uri) -> Response {
    web::play_file(&address).unwrap_or_else(|| {
        explain(
            StatusCode::NOT_FOUND,
            "There is no such page. The game is at the address that “sudoku-pilot play” prints.",
        )
    })
}
