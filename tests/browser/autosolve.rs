//! `autosolve` on the stand-in for sudoku.com, hazard by hazard.

use serde_json::json;
use thirtyfour::Key;

use crate::chrome::Chrome;
use crate::harness::{Ending, Pilot, assert_won, autosolve, open, open_with, url};

/// Wins with no mistake. Most games start well advanced, to keep the suite quick.
async fn wins(page: &str) -> (Chrome, Ending) {
    let chrome = open(page).await;
    let ending = autosolve(&chrome, &[]).await;
    ending.assert_status("won");
    assert_won(&chrome, 0).await;
    (chrome, ending)
}

/// Stops for this reason, with so many digits written and mistakes made.
async fn stops(page: &str, flags: &[&str], reason: &str, entered: u32, mistakes: u32) -> Chrome {
    let chrome = open(page).await;
    autosolve(&chrome, flags).await.assert_stopped(reason);
    assert_eq!(chrome.eval("[game.entered, game.mistakes]").await, json!([entered, mistakes]));
    chrome
}

#[tokio::test]
async fn wins_a_whole_game_and_reports_it() {
    let (chrome, ending) = wins("?level=extreme").await;
    let givens = chrome.eval("game.givens.join('').replaceAll('0', '.')").await;
    assert_eq!(ending.outcome()["givens"], givens);
    assert_eq!(ending.outcome()["typed"], givens.as_str().unwrap().matches('.').count());
    assert!(ending.outcome()["ms"]["type"].as_u64().unwrap() > 0);
}

#[tokio::test]
async fn wins_attached_at_other_pixel_ratios() {
    for ratio in ["1.25", "2"] {
        let chrome = open_with(&[&format!("--force-device-scale-factor={ratio}")], "?entries=30").await;
        assert_eq!(chrome.eval("String(devicePixelRatio)").await, ratio);
        autosolve(&chrome, &[]).await.assert_status("won");
        assert_won(&chrome, 0).await;
    }
}

#[tokio::test]
async fn scrolls_to_the_board() {
    wins("?below&tip&entries=30").await;
}

#[tokio::test]
async fn plays_a_canvas_that_is_taller_than_the_window() {
    let chrome = open_with(&["--window-size=800,480"], "?entries=20").await;
    assert_eq!(chrome.eval("document.querySelector('canvas').clientHeight > innerHeight").await, true);
    autosolve(&chrome, &[]).await.assert_status("won");
    assert_won(&chrome, 0).await;
}

#[tokio::test]
async fn clears_the_tip() {
    wins("?tip&entries=30").await;
}

#[tokio::test]
async fn closes_a_consent_bar() {
    assert_eq!(wins("?consent=bar&entries=30").await.0.eval("seen.consent").await, "closed");
}

#[tokio::test]
async fn refuses_a_consent_dialog() {
    assert_eq!(wins("?consent=dialog&entries=30").await.0.eval("seen.consent").await, "refused");
}

#[tokio::test]
async fn waits_out_loading() {
    wins("?loading=4000&entries=30").await;
}

#[tokio::test]
async fn waits_out_an_advert_at_the_start() {
    wins("?advert=4000&entries=30").await;
}

#[tokio::test]
async fn waits_out_an_advert_in_mid_game_and_says_so() {
    let (_, ending) = wins("?advert=4000&advertAfter=4&entries=30").await;
    assert!(ending.messages.contains("covers the board"), "{ending:?}");
}

#[tokio::test]
async fn gives_up_when_the_time_runs_out() {
    stops("?advert=900000", &["--timeout", "1"], "covers the board", 0, 0).await;
}

#[tokio::test]
async fn plays_under_an_invisible_layer() {
    wins("?layer&entries=30").await;
}

#[tokio::test]
async fn resumes_a_pause() {
    wins("?paused&pauseAfter=4&entries=30").await;
}

#[tokio::test]
async fn resumes_by_the_clock_when_nothing_else_can_be_clicked() {
    wins("?paused&layer&renamed&entries=36").await;
}

#[tokio::test]
async fn makes_good_lost_keys_and_clicks() {
    wins("?lose=0.2&entries=25").await;
}

#[tokio::test]
async fn makes_good_lost_arrows() {
    wins("?lose=0.1&layer&entries=30").await;
}

#[tokio::test]
async fn does_not_type_twice_on_a_page_that_draws_late() {
    let (chrome, ending) = wins("?lag=600&entries=36").await;
    assert_eq!(chrome.eval("game.history.length").await, ending.outcome()["typed"]);
}

#[tokio::test]
async fn keeps_the_selection_until_a_slow_key_has_landed() {
    wins("?slow=700&entries=36").await;
}

#[tokio::test]
async fn does_not_repeat_arrows_that_are_on_their_way() {
    wins("?slow=600&arrowsToo&entries=36").await;
}

#[tokio::test]
async fn waits_for_a_digit_that_swells_over_its_neighbours() {
    wins("?pop&entries=30").await;
}

#[tokio::test]
async fn corrects_a_game_in_progress_and_puts_notes_mode_back() {
    let (chrome, _) = wins("?level=hard&entries=25&wrong=3&pencilled&notes").await;
    assert_eq!(chrome.eval("game.notesMode").await, true);
}

#[tokio::test]
async fn stops_when_notes_mode_will_not_go_off() {
    let chrome = stops("?notes&deadToggle", &[], "notes mode", 0, 0).await;
    assert_eq!(chrome.eval("game.notes.flat()").await, json!([]));
}

#[tokio::test]
async fn survives_renamed_selectors() {
    let (chrome, _) = wins("?renamed&tip&notes&entries=30").await;
    assert_eq!(chrome.eval("game.notesMode").await, true);
}

#[tokio::test]
async fn survives_an_unreadable_canvas() {
    wins("?tainted&tip&entries=30").await;
}

#[tokio::test]
async fn plays_on_a_dark_page() {
    wins("?dark&entries=30").await;
}

#[tokio::test]
async fn stops_at_the_first_digit_that_is_marked_wrong_and_does_not_try_again() {
    let chrome = stops("?liar=5&notes", &[], "as a mistake", 6, 1).await;
    assert_eq!(chrome.eval("game.notesMode").await, true);
    autosolve(&chrome, &[]).await.assert_stopped("as a mistake");
    assert_eq!(chrome.eval("game.mistakes").await, 1);
}

#[tokio::test]
async fn stops_when_the_puzzle_changes() {
    stops("?switchAfter=5", &[], "puzzle changed", 5, 0).await;
}

#[tokio::test]
async fn asks_before_the_last_chance() {
    let chrome = stops("?mistakes=2&entries=30", &[], "--yes", 0, 2).await;
    autosolve(&chrome, &["--yes"]).await.assert_status("won");
    assert_won(&chrome, 2).await;
}

#[tokio::test]
async fn refuses_a_killer_board_by_its_cages_or_its_address() {
    stops("?killer", &[], "killer", 0, 0).await;
    stops("killer/?", &[], "killer", 0, 0).await;
}

#[tokio::test]
async fn refuses_a_puzzle_with_several_solutions() {
    let puzzle = "..12...5....641...7........4..85......71.48...1..2....9.5.8216..7..69.4.24.3...85";
    stops(&format!("?puzzle={puzzle}"), &[], "several solutions", 0, 0).await;
}

#[tokio::test]
async fn escape_stops_it() {
    let chrome = open("?notes").await;
    let mut pilot = Pilot::attach("autosolve", &chrome, &["--pace", "60000"]);
    chrome.until("game.entered").await;
    chrome.press(Key::Escape.value()).await;
    pilot.end().await.assert_stopped("Escape");
    assert_eq!(chrome.eval("[game.entered, game.notesMode]").await, json!([1, true]));
}

#[tokio::test]
async fn types_on_the_board_though_a_text_field_has_the_focus() {
    let chrome = open("?layer&entries=30").await;
    chrome.eval("document.querySelector('input').focus()").await;
    autosolve(&chrome, &[]).await.assert_status("won");
    assert_eq!(chrome.eval("document.querySelector('input').value").await, "");
}

#[tokio::test]
async fn finds_the_game_behind_other_tabs() {
    let chrome = open("?entries=30").await;
    chrome.send("Target.createTarget", json!({ "url": url("game.js?") })).await;
    autosolve(&chrome, &[]).await.assert_status("won");
    assert_won(&chrome, 0).await;
}

#[tokio::test]
async fn waits_for_a_minimised_window() {
    let chrome = open("?entries=30").await;
    let window = chrome.send("Browser.getWindowForTarget", json!({})).await["windowId"].take();
    let state = |state: &str| json!({ "windowId": window, "bounds": { "windowState": state } });
    chrome.send("Browser.setWindowBounds", state("minimized")).await;
    let mut pilot = Pilot::attach("autosolve", &chrome, &[]);
    pilot.says("minimised").await;
    chrome.send("Browser.setWindowBounds", state("normal")).await;
    pilot.end().await.assert_status("won");
}

#[tokio::test]
async fn leaves_a_page_that_objects() {
    let chrome = open("?leave").await;
    chrome.click_at(5.0, 5.0).await;
    autosolve(&chrome, &[&url("?entries=30")]).await.assert_status("won");
}

#[tokio::test]
async fn ends_clearly_when_the_tab_is_closed_or_crashes() {
    for (method, reason) in [("Page.close", "closed"), ("Page.crash", "crashed")] {
        let chrome = open("?").await;
        let mut pilot = Pilot::attach("autosolve", &chrome, &["--pace", "60000"]);
        chrome.until("game.entered").await;
        // There is nobody left to answer.
        let _ = chrome.cdp().send_raw(method, json!({})).await;
        pilot.end().await.assert_stopped(reason);
    }
}
