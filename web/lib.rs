//! The files of our pages, built into the program.

use axum::http::{Uri, header};
use axum::response::{IntoResponse, Response};
use rust_embed::Embed;

pub const OVERLAY_SCRIPT: &str = concat!(
    include_str!("shared/brush.js"),
    include_str!("shared/draw-board.js"),
    include_str!("shared/draw-hint.js"),
    include_str!("shared/draw.js"),
    include_str!("shared/keyboard.js"),
    include_str!("shared/tell.js"),
    include_str!("overlay/dom.js"),
    include_str!("overlay/controls.js"),
    include_str!("overlay/labels.js"),
    include_str!("overlay/anchor.js"),
    include_str!("overlay/scrolling.js"),
    include_str!("overlay/clutter.js"),
    include_str!("overlay/guard.js"),
    include_str!("overlay/question.js"),
    include_str!("overlay/placement.js"),
    include_str!("overlay/panel.js"),
    include_str!("overlay/overlay.js"),
    include_str!("overlay/agent.js"),
);
pub const OVERLAY_STYLE: &str = concat!(include_str!("shared/tell.css"), include_str!("overlay/overlay.css"));

#[derive(Embed)]
#[folder = "play"]
pub struct Play;

#[derive(Embed)]
#[folder = "shared"]
pub struct Shared;

#[derive(Embed)]
#[folder = "practice"]
pub struct Practice;

/// The file of a folder that an address names, if there is one.
pub fn file<Folder: Embed>(address: &Uri) -> Option<Response> {
    let file = Folder::get(address.path().strip_prefix('/').filter(|name| !name.is_empty()).unwrap_or("index.html"))?;
    let media_type = format!("{}; charset=utf-8", file.metadata.mimetype());
    Some(([(header::CONTENT_TYPE, media_type)], file.data).into_response())
}
