//! Draws the pages of a PDF. The page asks for one at a time, so it can show its progress and stop at any moment.

use std::io::Cursor;

use axum::Json;
use axum::body::Bytes;
use axum::extract::Path;
use hints::words::capital;
use image::codecs::png::{CompressionType, FilterType, PngEncoder};
use pdf::{Document, MAX_PAGES};

use super::imported::PdfPage;
use super::work::blocking;
use crate::failure::Failure;

pub(super) async fn draw(Path(number): Path<usize>, file: Bytes) -> Result<Json<PdfPage>, Failure> {
    blocking(move || {
        let refused = |error: &dyn std::fmt::Display| Failure::BadInput(format!("{}.", capital(error)));
        let document = Document::open(file.into()).map_err(|error| refused(&error))?;
        let page = document.page(number).map_err(|error| refused(&error))?;
        let mut png = Vec::new();
        let encoder = PngEncoder::new_with_quality(Cursor::new(&mut png), CompressionType::Fast, FilterType::Up);
        page.picture.write_with_encoder(encoder).map_err(|error| refused(&error))?;
        let (pages, png) = (document.pages(), data_encoding::BASE64.encode(&png));
        Ok(Json(PdfPage { pages, pages_to_read: pages.min(MAX_PAGES), png, is_complete: page.is_complete }))
    })
    .await
}
