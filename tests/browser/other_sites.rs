//! Pages that we know nothing about: how they look, and how they take a digit.

use serde_json::json;
use thirtyfour::By;

use crate::chrome::Chrome;
use crate::harness::{
    ORIGINS, Pilot, assert_fired, assert_won, autosolve, click_cell, open, open_with, play_a_digit, url, wins_each,
};

/// A puzzle with ten cells left, to keep the suite quick.
pub const NEARLY_DONE: &str = ".12753649943682.756754912.3154.378963698457.128716.5345.1974368438526.1779631.4.2";
/// The same with three, for pages that are slow to play.
pub const ALL_BUT_THREE: &str = ".12753649943682175675491283154.378963698457212871695345219743684385269177963184.2";

pub fn page(switches: &str) -> String {
    format!("other.html?puzzle={NEARLY_DONE}&{switches}")
}

pub fn short_page(switches: &str) -> String {
    format!("other.html?puzzle={ALL_BUT_THREE}&{switches}")
}

async fn wins(switches: &[&str]) {
    wins_each(switches.iter().map(|switches| page(switches))).await;
}

#[tokio::test]
async fn tables_svg_canvases_and_tiles() {
    wins(&["style=table", "style=svg&below", "style=canvas", "style=tiles"]).await;
}

#[tokio::test]
async fn other_sizes_and_jigsaws() {
    let boards =
        ["shape=6x6&counter", "shape=4x4&style=keypad&counter", "shape=6x6&style=inputs", "shape=jigsaw&counter"];
    wins_each(boards.map(|switches| format!("other.html?{switches}"))).await;
}

#[tokio::test]
async fn text_fields() {
    wins(&["style=inputs", "style=inputs&lazy", "style=inputs&selectedText&small", "style=inputs&spinners"]).await;
}

#[tokio::test]
async fn keypads() {
    wins(&["style=keypad&hiddenPad&counter", "style=shadow", "style=keypad&deselect&numbered"]).await;
}

#[tokio::test]
async fn keypads_that_only_pixels_show() {
    wins(&["style=drawnKeypad", "style=drawnKeypad&padBelow&vanish", "style=shadow&closed"]).await;
}

#[tokio::test]
async fn keys_that_carry_counts() {
    wins_each(["small", "same", "text"].map(|kind| short_page(&format!("style=keypad&counts={kind}")))).await;
}

#[tokio::test]
async fn a_keypad_beyond_a_window_that_cannot_scroll_is_reached_and_the_page_is_put_back() {
    for way in ["hidden", "fixed", "clip"] {
        let chrome = wins_each([short_page(&format!("style=keypad&locked={way}"))]).await;
        let is_as_before = "[document.querySelector('h1'), document.querySelector('.pad > :nth-child(9)')]
            .map(part => part.getBoundingClientRect().top).every((top, isKey) => isKey ? top > innerHeight : top > 0)";
        assert_eq!(chrome.eval(is_as_before).await, true);
    }
}

#[tokio::test]
async fn digits_that_are_dragged() {
    wins(&["style=keypad&drag=browser&counter", "style=keypad&drag=mouse"]).await;
}

#[tokio::test]
async fn the_digit_first_and_then_the_cell() {
    let once = page("style=keypad&first&once");
    wins_each([short_page("style=keypad&first"), page("style=keypad&first&armed=9&counter"), once]).await;
}

#[tokio::test]
async fn a_picker_inside_the_cell_and_one_that_only_writes_notes() {
    let chrome = wins_each([page("style=inCell&counter"), short_page("style=picker&jots")]).await;
    assert_eq!(chrome.eval("game.notes.flat()").await, json!([]));
}

#[tokio::test]
async fn tiny_keys_that_show_before_any_click_are_never_clicked_in_the_middle() {
    wins_each([short_page("style=tinyKeys&counter"), short_page("style=tinyKeys&hover")]).await;
}

#[tokio::test]
async fn why_not_takes_the_digit_of_a_key_and_not_its_count() {
    let chrome = open(&page("style=keypad&counts=small")).await;
    let mut coach = Pilot::attach("coach", &chrome, &[]);
    coach.event("board").await;
    click_cell(&chrome, 0).await;
    chrome.press("y").await;
    chrome.until(&format!("{}?.querySelector('.questioning')", crate::panel::OVERLAY)).await;
    chrome.find(By::Css(".pad > :nth-child(4) .count")).await.unwrap().click().await.unwrap();
    crate::coach::until_panel_says(&chrome, "Why not 4 in r1c1?").await;
    assert_eq!(chrome.eval("game.entered").await, 0);
}

#[tokio::test]
async fn a_glow_and_a_clear_film_are_no_obstacles() {
    wins_each([short_page("glow&counter&style=keypad"), page("film")]).await;
}

#[tokio::test]
async fn a_digit_that_the_page_forgets_is_entered_again() {
    wins_each([short_page("forgets&counter")]).await;
}

#[tokio::test]
async fn pickers() {
    wins(&["style=picker", "style=picker&modal&legal", "style=wheel&sticky", "style=drawnPicker"]).await;
}

#[tokio::test]
async fn a_prompt_and_a_win_that_only_a_dialog_tells() {
    wins(&["style=prompt", "style=table&alert"]).await;
}

#[tokio::test]
async fn keys_that_first_pick_a_digit_or_write_a_note() {
    wins(&["style=twice", "style=jotter", "style=jotter&centred", "style=jotter&toggle"]).await;
}

#[tokio::test]
async fn a_page_on_which_each_click_counts_up_is_played_and_no_cell_is_left_halfway() {
    let chrome = open(&short_page("style=clicker")).await;
    autosolve(&chrome, &[]).await.assert_status("won");
    assert_eq!(chrome.eval("[game.won, game.erasedRight]").await, json!([true, 0]));

    let wrong_cells = "game.digits.filter((_, cell) => game.isWrong(cell)).length";
    chrome.goto(url("other.html?style=clicker&level=easy")).await.unwrap();
    let mut pilot = Pilot::attach("autosolve", &chrome, &[]);
    chrome
        .until(&format!(
            "game.entered > 12 && {wrong_cells} && game.solution[game.selected] - game.digits[game.selected] > 3"
        ))
        .await;
    pilot.signal("INT");
    pilot.end().await.assert_stopped("interrupted");
    assert_eq!(chrome.eval(wrong_cells).await, 0);

    chrome.goto(url("other.html?style=clicker&counter")).await.unwrap();
    autosolve(&chrome, &[]).await.assert_stopped("may count as mistakes");
    assert_eq!(chrome.eval("[game.wrongEntered, game.mistakes]").await, json!([0, 0]));
}

#[tokio::test]
async fn a_wrong_digit_that_was_armed_unseen_is_replaced() {
    // Two cells are left, and the first is not the one that takes the armed 5.
    let puzzle = ALL_BUT_THREE.replace("154.37", "154237");
    let chrome = open(&format!("other.html?puzzle={puzzle}&style=keypad&first&armed=5&unlit")).await;
    autosolve(&chrome, &[]).await.assert_status("won");
    assert_eq!(chrome.eval("[game.won, game.wrongEntered]").await, json!([true, 1]));
}

#[tokio::test]
async fn notes_that_cannot_be_made_out_are_named_and_left_alone() {
    let chrome = open(&short_page("style=jotter&toggle&scribble")).await;
    chrome.eval("game.notesMode = false, game.changed()").await;
    let mut coach = Pilot::attach("coach", &chrome, &[]);
    assert_eq!(coach.event("board").await["unsure_notes"], json!(["r1c1"]));
    crate::panel::push(&chrome, "notes").await;
    crate::coach::until_panel_says(&chrome, "The notes in r1c1 cannot be made out").await;
    assert_eq!(chrome.eval("[game.notes[0], game.notes.flat().length]").await, json!([[], 2]));
}

#[tokio::test]
async fn cursors() {
    wins_each([page("ring"), page("ring&advance"), short_page("unlit")]).await;
}

#[tokio::test]
async fn digits_that_are_hard_to_read() {
    wins(&["small", "tiny", "selectedText", "button", "aside", "aside&small"]).await;
}

#[tokio::test]
async fn boards_that_take_scrolling() {
    wins(&["tall", "style=keypad&tall", "fold"]).await;
}

#[tokio::test]
async fn red_entries_and_confetti_are_no_mistakes() {
    wins(&["red", "red&counter", "confetti"]).await;
}

#[tokio::test]
async fn a_digit_that_is_late_or_too_soon() {
    wins_each([page("counter&late=800&lateAt=5"), short_page("style=keypad&throttle=2000")]).await;
}

#[tokio::test]
async fn table_at_a_fractional_pixel_ratio() {
    let chrome = open_with(&["--force-device-scale-factor=1.25"], &page("style=table")).await;
    autosolve(&chrome, &[]).await.assert_status("won");
    assert_won(&chrome, 0).await;
}

#[tokio::test]
async fn a_page_with_no_verdict_is_filled() {
    let chrome = open(&page("quiet")).await;
    autosolve(&chrome, &[]).await.assert_status("filled");
    assert_won(&chrome, 0).await;

    // This one starts over at the last digit, which is then counted but said to be unseen.
    chrome.goto(url(&page("again"))).await.unwrap();
    let (ending, open_cells) = (autosolve(&chrome, &[]).await, NEARLY_DONE.matches('.').count());
    ending.assert_status("filled");
    assert!(ending.outcome()["typed"] == open_cells && ending.outcome()["unseen"].is_string(), "{ending:?}");
    assert_eq!(chrome.eval("[game.entered, game.mistakes]").await, json!([open_cells, 0]));
    assert_fired(&chrome).await;
}

/// A run that sat its timeout out would say that the time ran out.
#[tokio::test]
async fn what_will_not_pass_is_named_without_waiting_for_the_timeout() {
    let chrome = Chrome::start(&[]).await;
    chrome.goto(url(&page("smudge"))).await.unwrap();
    let ending = autosolve(&chrome, &[]).await;
    assert!(ending.outcome()["reason"].as_str().unwrap().starts_with("the board cannot be read"), "{ending:?}");
    chrome.goto(url("game.js?")).await.unwrap();
    autosolve(&chrome, &["--timeout", "1"]).await.assert_stopped("no board");
}

#[tokio::test]
async fn a_picker_that_does_nothing_is_closed_again() {
    let chrome = open(&page("style=picker&jammed")).await;
    autosolve(&chrome, &[]).await.assert_stopped("takes no digit");
    assert_eq!(chrome.eval("[isTidy(), game.entered]").await, json!([true, 0]));
    assert_fired(&chrome).await;
}

pub fn framed(switches: &str) -> String {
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
async fn coach_hears_keys_inside_a_frame() {
    let chrome = open(&framed("style=inputs")).await;
    let mut coach = Pilot::attach("coach", &chrome, &[]);
    coach.event("board").await;
    chrome.enter_frame(0).await.unwrap();
    chrome.eval("document.querySelector('input').focus()").await;
    let before = crate::coach::digits(&chrome).await;
    chrome.press("e").await;
    coach.event("hint").await;
    chrome.press("y12h").await;
    while coach.event("hint").await["level"] != 1 {}
    assert_eq!(crate::coach::digits(&chrome).await, before, "the digit of a question is not entered");
    chrome.press("S").await;
    coach.event("won").await;
    assert_won(&chrome, 0).await;
}

#[tokio::test]
async fn coach_does_not_read_its_own_marks_from_screenshots() {
    let chrome = open("other.html?style=table&level=hard").await;
    let mut coach = Pilot::attach("coach", &chrome, &[]);
    coach.event("board").await;
    crate::panel::push(&chrome, "candidates").await;
    for _ in 0..2 {
        chrome.press("hh").await;
        while coach.event("hint").await["level"] != 2 {}
        play_a_digit(&chrome).await;
        let board = coach.event("board").await;
        assert_eq!(board["digits"], crate::coach::digits(&chrome).await);
        assert_eq!(board["notes"], json!(vec![""; 81]));
    }
}

#[tokio::test]
async fn coach_makes_a_move_through_a_picker_and_on_a_tall_board() {
    let chrome = Chrome::start(&[]).await;
    for switches in ["style=wheel&sticky", "tall"] {
        chrome.goto(url(&page(switches))).await.unwrap();
        let mut coach = Pilot::attach("coach", &chrome, &[]);
        assert_eq!(coach.event("board").await["digits"], NEARLY_DONE);
        chrome.press("H").await;
        assert_eq!(coach.event("board").await["digits"], crate::coach::digits(&chrome).await);
        assert_eq!(chrome.eval("[game.entered, game.mistakes, isTidy()]").await, json!([1, 0, true]));
        assert_fired(&chrome).await;
    }
}

#[tokio::test]
async fn coach_still_hints_where_it_cannot_type() {
    let chrome = open(&page("style=picture")).await;
    let mut coach = Pilot::attach("coach", &chrome, &[]);
    coach.event("board").await;
    chrome.press("H").await;
    assert_eq!(coach.event("hint").await["level"], 3);
    assert!(coach.event("waiting").await["reason"].as_str().unwrap().contains("cannot type"));
    chrome.press("h").await;
    assert!(coach.event("hint").await["step"]["set"].is_array());
    assert_eq!(chrome.eval("game.entered").await, 0);
}
