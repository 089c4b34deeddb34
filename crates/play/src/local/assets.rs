//! The page's files.

use axum::http::{StatusCode, Uri};
use axum::response::Response;

use crate::failure::explain;
use web::{Play, Shared, file};

pub(super) async fn serve(address: Uri) -> Response {
    let found = file::<Play>(&address).or_else(|| file::<Shared>(&address));
    found.unwrap_or_else(|| {
        explain(
            StatusCode::NOT_FOUND,
            "There is no such page. The game is at the address that “sudoku-pilot play” prints.",
        )
    })
}
