//! Starting and stopping, and hints wherever a board can be seen.

use std::time::Duration;

use serde_json::{Value, json};
use thirtyfour::Key;

use super::browsers::{Browser, PANEL};
use super::{ask_for_move, build, coach, in_both_browsers, stop, told, until_idle};
use crate::chrome::eventually;
use crate::harness::{assert_fired, url};
use crate::other_sites::{NEARLY_DONE, framed, page};

in_both_browsers!(
    any_board_that_can_be_seen_gets_a_true_hint,
    it_follows_moves_new_games_zoom_other_tabs_and_reloads,
    a_hint_outlives_the_background_script,
    it_does_nothing_unless_the_player_asks,
);

/// Asks for a hint with its reason, and gives the first cell that it names, with the digits of that sentence.
async fn hint(browser: &Browser) -> (usize, Vec<u64>) {
    browser.press("hh").await;
    browser.until(&format!("{PANEL}?.querySelector('[name=ladder]').textContent === 'Make the move'")).await;
    let text = told(browser, "").await;
    let claim = text.split('.').find(|claim| !claim.contains("is the cell in row") && cell_in(claim).is_some());
    let (claim, cell) = claim.and_then(|claim| Some((claim, cell_in(claim)?))).expect(&text);
    (cell, claim.split(' ').filter_map(|word| Some(word.chars().next()?.to_digit(10)?.into())).collect())
}

/// The first cell that is named like r3c4.
fn cell_in(text: &str) -> Option<usize> {
    text.as_bytes().windows(4).find_map(|name| match *name {
        [b'r', row @ b'1'..=b'9', b'c', column @ b'1'..=b'9'] => Some(usize::from((row - b'1') * 9 + column - b'1')),
        _ => None,
    })
}

/// Asserts that a hint names an empty cell of the page's game with its right digit, and gives them.
async fn assert_true_hint(browser: &Browser) -> (usize, u64) {
    assert_true(browser, hint(browser).await).await
}

async fn assert_true(browser: &Browser, (cell, named): (usize, Vec<u64>)) -> (usize, u64) {
    let digit = browser.eval(&format!("game.digits[{cell}] ? 0 : game.solution[{cell}]")).await.as_u64().unwrap();
    assert!(named.contains(&digit), "cell {cell} takes {digit}, and the hint names {named:?}");
    (cell, digit)
}

async fn any_board_that_can_be_seen_gets_a_true_hint(browser: Browser) {
    for page in ["?level=easy".into(), page("style=table&strict"), page("style=article&strict")] {
        coach(&browser, &page).await;
        assert_true_hint(&browser).await;
        assert_fired(&browser).await;
        let panel = format!("getComputedStyle({PANEL}.querySelector('section')).position");
        assert_ne!(browser.eval(&panel).await, "static", "the page's policy has not stopped our styles");
    }
    coach(&browser, &framed("style=table")).await;
    let hint = hint(&browser).await;
    browser.enter_frame(0).await.unwrap();
    assert_true(&browser, hint).await;
}

async fn it_follows_moves_new_games_zoom_other_tabs_and_reloads(browser: Browser) {
    coach(&browser, "other.html?level=easy").await;
    let (cell, digit) = assert_true_hint(&browser).await;
    browser.click_cell(cell as u64).await;
    browser.press(digit).await;
    until_idle(&browser).await;
    assert_true_hint(&browser).await;

    browser.eval("game.start('easy')").await;
    until_idle(&browser).await;
    browser.zoom_out().await;
    assert_true_hint(&browser).await;

    let ours = browser.window().await.unwrap();
    browser.switch_to_window(browser.new_tab().await.unwrap()).await.unwrap();
    browser.goto(url(&page("style=svg"))).await.unwrap();
    tokio::time::sleep(Duration::from_secs(1)).await;
    assert_eq!(browser.eval(&format!("Boolean({PANEL})")).await, false);
    browser.switch_to_window(ours).await.unwrap();
    browser.eval("game.start('easy')").await;
    until_idle(&browser).await;
    assert_true_hint(&browser).await;

    // A hint is kept until the new page's board has been read, and must not be taken for the answer to our next keys.
    browser.press(Key::Escape.value()).await;
    until_idle(&browser).await;
    browser.refresh().await.unwrap();
    // Firefox takes the button's rights back at a reload.
    if browser.is_firefox() {
        browser.press_button().await;
    }
    until_idle(&browser).await;
    assert_true_hint(&browser).await;
}

async fn a_hint_outlives_the_background_script(browser: Browser) {
    coach(&browser, "?level=easy").await;
    let (cell, digit) = assert_true_hint(&browser).await;
    browser.end_worker().await;
    ask_for_move(&browser).await;
    browser.until("game.entered").await;
    assert_eq!(browser.eval(&format!("[game.digits[{cell}], game.entered]")).await, json!([digit, 1]));
    stop(&browser).await;
}

async fn it_does_nothing_unless_the_player_asks(browser: Browser) {
    browser.goto(url(&format!("?puzzle={NEARLY_DONE}&consent=bar"))).await.unwrap();
    browser.press("h").await;
    assert_eq!(browser.eval(&format!("[Boolean({PANEL}), keys]")).await, json!([false, ["h"]]));

    browser.press_button().await;
    told(&browser, "something covers the board").await;
    assert_eq!(browser.eval("seen.consent").await, "", "the banner is the player's to answer");
    browser.click("document.getElementById('banner-close')", 0.5, 0.5).await;
    let forgery = format!(
        "[document.body.dispatchEvent(new KeyboardEvent('keydown', {{ key: 'H', shiftKey: true, bubbles: true }})),
        ...['move', 'singles', 'solve', 'confirm'].map(name => {PANEL}.querySelector(`[name=${{name}}]`).click())].length"
    );
    browser.eval(&forgery).await;
    // The coach takes commands in turn, so it would have typed before it gives this hint.
    assert_true_hint(&browser).await;
    let traces = "[game.entered, localStorage.length, typeof globalThis.chrome?.runtime]";
    assert_eq!(browser.eval(traces).await, json!([0, 0, "undefined"]));

    stop(&browser).await;
    browser.eval("keys.length = 0").await;
    browser.press("h").await;
    assert_eq!(browser.eval("keys").await, json!(["h"]));
}

#[tokio::test]
async fn a_key_that_a_dying_background_script_never_got_goes_to_the_next_in_chromium() {
    let browser = Browser::chromium(&build()).await;
    coach(&browser, "?level=easy").await;
    assert_true_hint(&browser).await;
    browser.eval_in_worker(
        "const { sendMessage } = chrome.tabs;
        globalThis.stage = 'armed';
        chrome.tabs.sendMessage = async (...parts) => {
            stage = 'listening';
            const answer = await sendMessage(...parts);
            return answer?.[0]?.command === 'move' ? new Promise(() => stage = 'dropped') : answer;
        }",
    );
    let reach =
        async |stage| eventually(stage, async || (browser.eval_in_worker("stage") == stage).then_some(())).await;
    reach("listening").await;
    ask_for_move(&browser).await;
    reach("dropped").await;
    browser.end_worker().await;
    browser.until("game.entered").await;
    assert_eq!(browser.eval("[game.entered, game.mistakes]").await, json!([1, 0]));
}

/// On a busy machine Chromium reports a press before the page knows of the rights that it gives.
#[tokio::test]
async fn a_press_counts_even_if_its_rights_come_late_in_chromium() {
    let browser = Browser::chromium(&build()).await;
    browser.eval_in_worker(
        "const { executeScript } = chrome.scripting;
        globalThis.refusals = 0;
        chrome.scripting.executeScript = what =>
            refusals < 3 ? Promise.reject(Error(`refusal ${++refusals}`)) : executeScript(what)",
    );
    coach(&browser, "?level=easy").await;
    assert_true_hint(&browser).await;
    assert_eq!(browser.eval_in_worker("refusals"), 3);
}

#[test]
fn it_asks_for_no_site_when_it_is_installed() {
    let manifest: Value = serde_json::from_slice(&std::fs::read(build().join("manifest.json")).unwrap()).unwrap();
    assert_eq!(manifest["permissions"], json!(["activeTab", "scripting", "storage", "unlimitedStorage"]));
    for key in ["host_permissions", "content_scripts", "web_accessible_resources", "externally_connectable"] {
        assert!(manifest[key].is_null(), "{key}");
    }
    assert!(manifest["action"]["default_popup"].is_null());
}
