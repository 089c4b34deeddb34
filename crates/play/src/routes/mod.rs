//! The routes under `/api`. The manual's page on play lists their bodies and answers.

mod backup;
#[cfg(feature = "reader")]
mod camera;
mod drafts;
mod drills;
mod gallery;
mod games;
pub(crate) mod home;
#[cfg(feature = "reader")]
mod import;
mod imported;
pub(crate) mod limits;
mod paper;
#[cfg(feature = "pdf")]
mod pdf_pages;
mod preferences;
mod progress;
#[cfg(all(test, feature = "wire"))]
mod wire;
pub(crate) mod work;
mod workshop;

use std::sync::Arc;

use axum::Router;
use axum::extract::DefaultBodyLimit;
use axum::routing::{get, post};
use limits::MAX_REQUEST;

use crate::server::Server;

/// Every route but those that import files.
pub fn game_routes() -> Router<Arc<Server>> {
    Router::new()
        .route("/api/home", get(home::show))
        .route("/api/preferences", post(preferences::change))
        .route("/api/gallery", get(gallery::show))
        .route("/api/games", post(games::create))
        .route("/api/games/{id}", post(games::act).delete(games::delete))
        .route("/api/games/{id}/saves", post(games::save))
        .route("/api/games/{id}/download/{kind}", get(games::download))
        .route("/api/games/{id}/review", get(games::review))
        .route("/api/drills/{technique}/{seed}", get(drills::show).post(drills::answer))
        .route("/api/lessons/{technique}", get(drills::lesson))
        .route("/api/paper", post(paper::guide))
        .route("/api/progress", get(progress::show).delete(progress::erase))
        .route("/api/collections/{id}/{number}", get(drafts::turn_page))
        .route("/api/saves/{id}", post(games::open_save).delete(games::delete_save))
        .route("/api/draft", get(drafts::show).post(drafts::replace))
        .route("/api/draft/rules", post(drafts::try_rules))
        .route("/api/drafts/{id}", post(drafts::reopen).delete(drafts::delete))
        .route("/api/pictures/{id}", get(drafts::picture))
        .route("/api/backup", get(backup::make))
        .route("/api/workshop/analysis", post(workshop::analyse))
        .route("/api/workshop/puzzle", post(workshop::puzzle))
        .layer(DefaultBodyLimit::max(MAX_REQUEST))
        .route("/api/workshop/book", post(workshop::book).layer(DefaultBodyLimit::max(limits::MAX_UPLOAD)))
}

/// The routes that import files and watch the camera. They are apart from the rest because they need the large readers of pictures,
/// spreadsheets and text encodings.
#[cfg(feature = "reader")]
pub fn import_routes() -> Router<Arc<Server>> {
    Router::new()
        .route("/api/import", post(import::import))
        .route("/api/grids", post(import::grids))
        .route("/api/collections", post(import::collect))
        .route("/api/camera/{film}", post(camera::watch).delete(camera::forget))
        .layer(DefaultBodyLimit::max(limits::MAX_UPLOAD))
        .route("/api/backup", post(backup::restore).layer(DefaultBodyLimit::max(limits::MAX_BACKUP)))
}

/// The route that draws the pages of a PDF, which needs another large library.
#[cfg(feature = "pdf")]
pub fn pdf_routes() -> Router<Arc<Server>> {
    Router::new().route("/api/pdf/{page}", post(pdf_pages::draw)).layer(DefaultBodyLimit::max(limits::MAX_UPLOAD))
}
