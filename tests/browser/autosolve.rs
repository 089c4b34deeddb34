//! `autosolve` on the stand-in for sudoku.com, hazard by hazard.

use serde_json::json;
use thirtyfour::Key;

use crate::chrome::Chrome;
use crate::harness::{Ending, Pilot, assert_fired, assert_won, autosolve, click_cell, open, open_with, url, wins_each};

/// Asserts that autosolve wins with no mistake. Most games start nearly finished, to keep the suite quick.
async fn wins(page: &str) -> (Chrome, Ending) {
    let chrome = open(page).await;
    let ending = autosolve(&chrome, &[]).await;
    ending.assert_status("won");
    assert_won(&chrome, 0).await;
    (chrome, ending)
}

/// Asserts that autosolve stops for this reason, with this many digits written and mistakes made.
async fn stops(page: &str, flags: &[&str], reason: &str, entered: u32, mistakes: u32) -> Chrome {
    let chrome = open(page).await;
    autosolve(&chrome, flags).await.assert_stopped(reason);
    assert_eq!(chrome.eval("[game.entered, game.mistakes]").await, json!([entered, mistakes]));
    assert_fired(&chrome).await;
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
async fn a_misspelt_switch_never_fires() {
    let chrome = open("?tpi&consent=baar&advertAfter=3").await;
    assert_eq!(chrome.eval("unfired()").await, json!(["tpi", "consent", "advertAfter"]));
}

#[tokio::test]
async fn scrolls_to_the_board_and_clears_the_tip() {
    wins_each(["?tip&entries=36", "?below&tip&entries=36", "?below&tip&consent=dialog&paused&renamed&entries=36"])
        .await;
}

#[tokio::test]
async fn plays_a_canvas_that_is_taller_than_the_window() {
    let chrome = open_with(&["--window-size=800,480"], "?entries=20").await;
    assert_eq!(chrome.eval("document.querySelector('canvas').clientHeight > innerHeight").await, true);
    autosolve(&chrome, &[]).await.assert_status("won");
    assert_won(&chrome, 0).await;
}

#[tokio::test]
async fn closes_or_refuses_consent() {
    let chrome = wins_each(["?consent=bar&entries=36"]).await;
    assert_eq!(chrome.eval("seen.consent").await, "closed");
    chrome.goto(url("?consent=dialog&entries=36")).await.unwrap();
    autosolve(&chrome, &[]).await.assert_status("won");
    assert_won(&chrome, 0).await;
    assert_eq!(chrome.eval("seen.consent").await, "refused");
}

#[tokio::test]
async fn waits_out_loading_and_an_advert_at_the_start() {
    wins_each(["?loading=3000&entries=36", "?advert=3000&entries=36"]).await;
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
    wins_each(["?layer&entries=36", "?layer&loseEvery=9&entries=38"]).await;
}

#[tokio::test]
async fn resumes_a_pause_and_does_so_by_the_clock_when_nothing_else_can_be_clicked() {
    wins_each(["?paused&pauseAfter=4&entries=36", "?paused&layer&renamed&entries=38"]).await;
}

#[tokio::test]
async fn makes_good_keys_and_clicks_that_are_lost_or_doubled() {
    wins_each(["?lose=0.15&entries=35", "?twice=0.2&entries=35"]).await;
}

#[tokio::test]
async fn keeps_to_keys_though_every_seventh_input_is_lost() {
    wins("?loseEvery=7&entries=28").await;
}

/// By then the page has answered ten inputs at once, and one more mistake would end the game.
#[tokio::test]
async fn one_late_digit_lands_in_its_own_cell() {
    let chrome = Chrome::start(&[]).await;
    for delay in [100, 800] {
        chrome.goto(url(&format!("?mistakes=2&entries=25&late={delay}&lateAt=11"))).await.unwrap();
        autosolve(&chrome, &["--yes"]).await.assert_status("won");
        assert_won(&chrome, 2).await;
    }
}

#[tokio::test]
async fn the_persons_clicks_and_keys_are_held_back_while_a_digit_is_on_its_way() {
    let chrome = open("?entries=40&late=4000&lateAt=2").await;
    let mut pilot = Pilot::attach("autosolve", &chrome, &[]);
    chrome.until("keys.filter((key) => /\\d/.test(key)).length === 2").await;
    let selected = chrome.eval("game.selected").await;
    click_cell(&chrome, chrome.eval("game.digits.lastIndexOf(0)").await.as_u64().unwrap()).await;
    chrome.press(format!("x{}", Key::Left.value())).await;
    assert_eq!(chrome.eval("[game.selected, keys.includes('x')]").await, json!([selected, false]));
    pilot.end().await.assert_status("won");
    assert_won(&chrome, 0).await;
    chrome.press("x").await;
    assert_eq!(chrome.eval("keys.at(-1)").await, "x");
}

#[tokio::test]
async fn does_not_type_twice_on_a_page_that_draws_late() {
    let (chrome, ending) = wins("?lag=600&entries=39").await;
    assert_eq!(chrome.eval("game.history.length").await, ending.outcome()["typed"]);
}

#[tokio::test]
async fn waits_for_keys_and_clicks_that_are_slow() {
    wins_each(["?slow=700&entries=39", "?slow=400&arrowsToo&layer&entries=41", "?late=900&lateShare=0.4&entries=36"])
        .await;
}

#[tokio::test]
async fn plays_whatever_the_board_looks_like() {
    wins_each(["?pop&entries=36", "?dark&entries=36", "?plain&entries=36", "?tainted&tip&entries=36"]).await;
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

/// In this puzzle, the part of the board above the tip can pass for a grid made of every second line.
#[tokio::test]
async fn a_partly_covered_board_is_not_taken_for_a_smaller_one() {
    wins("?level=extreme&seed=425453531&tip&dark&notes&renamed").await;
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
