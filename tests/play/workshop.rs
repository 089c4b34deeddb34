//! A setter's analysis and a teacher's book, in real Chrome, on the local page and in the web app.

use serde_json::json;
use tempfile::TempDir;

use crate::chrome::eventually;
use crate::driver::Page;
use crate::serve;
use crate::webapp::in_chrome;

/// The 1s and 3s of r1c1, r1c4, r2c1 and r2c4 can be swapped.
const DRAFT: &str = ".24..42.2134431.";

async fn a_draft_is_analysed_and_made_unique(page: &Page) {
    page.visit("#/enter", ".editor").await;
    page.paste("text/plain", json!({ "size": 4, "digits": DRAFT }).to_string().as_bytes()).await;
    page.holds(DRAFT).await;
    page.command("analyse").await;
    page.says(".speech", "2 solutions").await;
    page.cell_says("r1c1", "candidates 1 3").await;
    page.shows("#r3c1.spare").await;
    page.says(".suggested", "Add 1 in r1c1, for one solution").await;
    page.click(".suggested").await;
    page.says(".speech", "One solution").await;
    page.says(".speech", "Full house").await;
    page.command("undo").await;
    page.says(".speech", "2 solutions").await;
}

async fn a_book_is_made_with_its_solutions_apart(page: &Page) {
    let downloads = TempDir::new().unwrap();
    let file = async |name: &str| {
        let read = async || std::fs::read(downloads.path().join(name)).ok().filter(|it| it.ends_with(b"%%EOF"));
        String::from_utf8_lossy(&eventually("it is downloaded", read).await).into_owned()
    };
    page.send("Browser.setDownloadBehavior", json!({ "behavior": "allow", "downloadPath": downloads.path() })).await;
    page.visit("#/", ".start").await;
    page.click(".kind").await;
    page.click(".opens-booklet").await;
    page.click("#booklet [name=heading]").await;
    page.send("Input.insertText", json!({ "text": "Łamigłówki" })).await;
    page.click("#booklet [value=apart]").await;
    page.click("#booklet .primary").await;
    let book = file("sudoku-book.pdf").await;
    assert!(book.contains("(4. Easy)") && book.contains("/Subtype /Form") && !book.contains("Solution"));
    page.click("#booklet .apart").await;
    assert!(file("sudoku-solutions.pdf").await.contains("(Solution: 4. Easy)"));
}

#[tokio::test]
async fn the_local_page_serves_setters_and_teachers() {
    let (_folder, server) = serve(&[]);
    let page = Page::open(&server).await;
    a_book_is_made_with_its_solutions_apart(&page).await;
    a_draft_is_analysed_and_made_unique(&page).await;
}

#[tokio::test]
async fn the_web_app_serves_setters_and_teachers() {
    let (_site, page) = in_chrome().await;
    a_book_is_made_with_its_solutions_apart(&page).await;
    a_draft_is_analysed_and_made_unique(&page).await;
}
