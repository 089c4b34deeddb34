//! Pages that we know nothing about.

use crate::harness::{ORIGINS, Pilot, assert_won, autosolve, open, open_with, play_a_digit};

/// A puzzle with ten cells left, to keep the suite quick.
pub const NEARLY_DONE: &str = ".12753649943682.756754912.3154.378963698457.128716.5345.1974368438526.1779631.4.2";

fn page(switches: &str) -> String {
    format!("other.html?puzzle={NEARLY_DONE}&{switches}")
}

async fn wins(switches: &str) {
    let chrome = open(&page(switches)).await;
    autosolve(&chrome, &[]).await.assert_status("won");
    assert_won(&chrome, 0).await;
}

#[tokio::test]
async fn table() {
    wins("style=table").await;
}

#[tokio::test]
async fn inputs() {
    wins("style=inputs").await;
}

#[tokio::test]
async fn svg_below_the_fold() {
    wins("style=svg&below").await;
}

#[tokio::test]
async fn canvas_with_no_known_selector() {
    wins("style=canvas").await;
}

#[tokio::test]
async fn tiles_with_gaps_and_no_lines() {
    wins("style=tiles").await;
}

#[tokio::test]
async fn keypad_only_with_an_outline_for_the_selection() {
    wins("style=keypad").await;
}

#[tokio::test]
async fn inputs_that_must_be_left() {
    wins("style=inputs&lazy").await;
}

#[tokio::test]
async fn a_selection_that_does_not_show() {
    wins("style=table&unlit").await;
}

#[tokio::test]
async fn the_digit_first_and_then_the_cell() {
    wins("style=keypad&first").await;
}

#[tokio::test]
async fn a_game_that_starts_over_is_filled_once() {
    let chrome = open(&page("style=table&again")).await;
    autosolve(&chrome, &[]).await.assert_status("filled");
    assert_eq!(
        chrome.eval("[game.entered, game.mistakes]").await,
        serde_json::json!([NEARLY_DONE.matches('.').count(), 0])
    );
}

#[tokio::test]
async fn table_at_a_fractional_pixel_ratio() {
    let chrome = open_with(&["--force-device-scale-factor=1.25"], &page("style=table")).await;
    autosolve(&chrome, &[]).await.assert_status("won");
    assert_won(&chrome, 0).await;
}

fn framed(switches: &str) -> String {
    format!("other.html?frame={}/{}", ORIGINS[1], page(switches).replace('&', "%26"))
}

#[tokio::test]
async fn keypad_in_a_frame_of_another_origin() {
    let chrome = open(&framed("style=keypad")).await;
    autosolve(&chrome, &[]).await.assert_status("won");
    chrome.enter_frame(0).await.unwrap();
    assert_won(&chrome, 0).await;
}

#[tokio::test]
async fn a_page_with_no_verdict_is_filled() {
    let chrome = open(&page("style=table&quiet")).await;
    autosolve(&chrome, &[]).await.assert_status("filled");
    assert_won(&chrome, 0).await;
}

#[tokio::test]
async fn a_page_with_no_board_times_out() {
    autosolve(&open("game.js?").await, &["--timeout", "1"]).await.assert_stopped("no board");
}

#[tokio::test]
async fn coach_hears_keys_inside_a_frame() {
    let chrome = open(&framed("style=inputs")).await;
    let mut coach = Pilot::attach("coach", &chrome, &[]);
    coach.event("board").await;
    chrome.enter_frame(0).await.unwrap();
    chrome.eval("document.querySelector('input').focus()").await;
    chrome.press("S").await;
    coach.event("won").await;
    assert_won(&chrome, 0).await;
}

#[tokio::test]
async fn coach_does_not_read_its_own_marks_from_screenshots() {
    let chrome = open("other.html?style=table&level=hard").await;
    let mut coach = Pilot::attach("coach", &chrome, &[]);
    coach.event("board").await;
    crate::coach::push(&chrome, "candidates").await;
    for _ in 0..2 {
        chrome.press("hh").await;
        while coach.event("hint").await["level"] != 2 {}
        play_a_digit(&chrome).await;
        let board = coach.event("board").await;
        assert_eq!(board["digits"], crate::coach::digits(&chrome).await);
        assert_eq!(board["notes"], serde_json::json!(vec![""; 81]));
    }
}

#[tokio::test]
async fn coach_still_hints_where_it_cannot_type() {
    let chrome = open(&page("style=picture")).await;
    chrome.eval("addEventListener('keydown', (event) => event.stopPropagation(), true)").await;
    let mut coach = Pilot::attach("coach", &chrome, &[]);
    coach.event("board").await;
    chrome.press("H").await;
    assert_eq!(coach.event("hint").await["level"], 3);
    assert!(coach.event("waiting").await["reason"].as_str().unwrap().contains("cannot type"));
    chrome.press("h").await;
    assert!(coach.event("hint").await["step"]["set"].is_array());
    assert_eq!(chrome.eval("game.entered").await, 0);
}
