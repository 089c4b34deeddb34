//! PDFs, and pictures of other boards than a classic one, as the play page takes them in.

use std::io::Cursor;
use std::process::Command;

use serde_json::json;
use tempfile::TempDir;

use crate::driver::Page;
use crate::painter::Painter;
use crate::webapp::in_chrome;
use crate::{PUZZLE, serve};

/// A book of three puzzles and their solutions, and those puzzles.
fn book(folder: &TempDir) -> (std::path::PathBuf, Vec<String>) {
    let generate = |args: &[&str]| {
        let mut command = Command::new(env!("CARGO_BIN_EXE_sudoku-pilot"));
        command.args(["generate", "--count", "3", "--seed", "5"]).args(args).current_dir(folder);
        String::from_utf8(command.output().unwrap().stdout).unwrap()
    };
    generate(&["--per-page", "2", "-o", "book.pdf"]);
    (folder.path().join("book.pdf"), generate(&["--to", "line"]).lines().map(|line| line[..81].into()).collect())
}

async fn opens_the_book(page: &Page) {
    let folder = TempDir::new().unwrap();
    let (file, puzzles) = book(&folder);
    page.choose("#file", &file).await;
    page.holds(&puzzles[0]).await;
    page.says(".editor", "of 3").await;
    page.says("body", "Passed over 3 solutions").await;
}

#[tokio::test]
async fn the_puzzles_of_a_pdf_open_one_after_the_other() {
    let (_folder, server) = serve(&[]);
    let page = Page::open(&server).await;
    opens_the_book(&page).await;
    page.paste("text/plain", b"%PDF-1.7 and no more").await;
    page.says("#toast", "damaged or cut short").await;
}

#[tokio::test]
async fn the_web_app_loads_the_pdf_library_only_for_a_pdf() {
    let (site, page) = in_chrome().await;
    page.until("navigator.serviceWorker.controller?.state === 'activated'").await;
    let has_loaded_it = || site.log.lock().unwrap().iter().any(|name| name.ends_with("pdf_bg.wasm"));
    assert!(!has_loaded_it());
    opens_the_book(&page).await;
    assert!(has_loaded_it());
}

#[tokio::test]
async fn a_variant_opens_in_the_editor_with_its_digits_and_says_what_is_missing() {
    let digits = ".".repeat(20) + &PUZZLE[20..];
    let position = serde_json::from_value(json!({ "digits": digits })).unwrap();
    let style = json!({"outside": {"top": [10, 0, 35, 12, 7, 19, 22, 0, 5]}});
    let mut png = Cursor::new(Vec::new());
    Painter::start().await.paint(&position, &style).await.write_to(&mut png, image::ImageFormat::Png).unwrap();
    let (_folder, server) = serve(&[]);
    let page = Page::open(&server).await;
    page.paste("image/png", png.get_ref()).await;
    page.holds(&digits).await;
    page.says(".editor .speech", "rules were not read").await;
    page.shows(".editor .source").await;
}
