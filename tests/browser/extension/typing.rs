//! Typing with imitated clicks and keys.

use serde_json::json;

use super::browsers::{Browser, PANEL};
use super::{ask_for_move, choose, coach, in_both_browsers, push, told};
use crate::harness::{assert_fired, assert_won};
use crate::other_sites::{ALL_BUT_THREE, NEARLY_DONE, short_page};

in_both_browsers!(
    it_wins_on_a_page_with_hazards_and_moves_in_a_killer,
    it_uses_whichever_inputs_a_page_takes,
    where_nothing_is_taken_it_says_so_once_and_shows_what_to_enter,
    it_types_on_other_kinds_of_page,
    it_moves_on_a_small_board_and_in_a_jigsaw,
);

async fn wins(browser: &Browser, page: &str) {
    coach(browser, page).await;
    choose(browser, "solve").await;
    push(browser, "confirm").await;
    browser.until("game.won").await;
    assert_won(browser, 0).await;
}

async fn it_wins_on_a_page_with_hazards_and_moves_in_a_killer(browser: Browser) {
    let hazards = "lag=200&advertAfter=2&advert=1500&pauseAfter=4&late=800&lateAt=6&loseEvery=8";
    wins(&browser, &format!("?puzzle={NEARLY_DONE}&{hazards}")).await;

    coach(&browser, "?killer&level=easy").await;
    ask_for_move(&browser).await;
    browser.until("game.entered").await;
    assert_eq!(browser.eval("[game.entered, game.mistakes, game.cages.length > 0]").await, json!([1, 0, true]));
}

async fn it_uses_whichever_inputs_a_page_takes(browser: Browser) {
    for switch in ["realClicks", "realKeys"] {
        wins(&browser, &format!("?puzzle={ALL_BUT_THREE}&{switch}")).await;
    }
}

async fn where_nothing_is_taken_it_says_so_once_and_shows_what_to_enter(browser: Browser) {
    // The player selects an open cell, and the first move is in another. A digit that was sent would be a mistake.
    coach(&browser, &format!("?puzzle={NEARLY_DONE}&realClicks&realKeys")).await;
    browser.click_cell(NEARLY_DONE.rfind('.').unwrap() as u64).await;
    ask_for_move(&browser).await;
    let text = told(&browser, "cannot type on this page").await;
    let advice = text.split_once("Enter ").expect(&text).1.as_bytes();
    let (digit, cell) = (advice[0] - b'0', (advice[6] - b'1') * 9 + advice[8] - b'1');
    assert_eq!(browser.eval(&format!("[game.solution[{cell}], game.entered]")).await, json!([digit, 0]));
    assert_fired(&browser).await;

    browser.click_cell(cell.into()).await;
    browser.press(digit).await;
    browser.until(&format!("!{PANEL}.querySelector('article').textContent.includes('Enter ')")).await;
    ask_for_move(&browser).await;
    assert!(!told(&browser, "Enter ").await.contains("cannot type"));
    assert_eq!(browser.eval("[game.entered, game.mistakes]").await, json!([1, 0]));
}

async fn it_types_on_other_kinds_of_page(browser: Browser) {
    for switches in ["style=inputs&strict", "style=picker", "style=keypad&drag=browser"] {
        wins(&browser, &short_page(switches)).await;
    }
}

async fn it_moves_on_a_small_board_and_in_a_jigsaw(browser: Browser) {
    for shape in ["6x6", "jigsaw"] {
        coach(&browser, &format!("other.html?shape={shape}&counter")).await;
        ask_for_move(&browser).await;
        browser.until("game.entered").await;
        assert_eq!(browser.eval("[game.entered, game.mistakes]").await, json!([1, 0]));
        assert_fired(&browser).await;
    }
}
