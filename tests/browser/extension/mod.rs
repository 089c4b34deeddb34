//! The real extension, in Chromium and in Firefox, on the practice pages.

mod browsers;
mod hints;
mod play_page;
mod typing;

use std::path::PathBuf;
use std::time::Duration;

use thirtyfour::Key;

use crate::chrome::eventually;
use crate::harness::url;
use crate::site::fresh_build;
use browsers::{Browser, PANEL};

/// Makes two tests of each of these functions, one for each browser.
macro_rules! in_both_browsers {
    ($($test:ident),+ $(,)?) => {$(
        mod $test {
            use crate::extension::{Browser, build};

            #[tokio::test]
            async fn in_chromium() {
                super::$test(Browser::chromium(&build()).await).await;
            }

            #[tokio::test]
            async fn in_firefox() {
                super::$test(Browser::firefox(&build()).await).await;
            }
        }
    )+};
}
use in_both_browsers;

fn build() -> PathBuf {
    fresh_build("extension-quick", "scripts/web.sh quick")
}

/// Opens a practice page and starts the coach there.
async fn coach(browser: &Browser, page: &str) {
    eprintln!("coaching {page}");
    // A coach that is running would follow us to the next page of its site.
    if browser.eval(&format!("Boolean({PANEL})")).await == true {
        stop(browser).await;
    }
    browser.goto(url(page)).await.unwrap();
    browser.press_button().await;
    until_idle(browser).await;
}

async fn stop(browser: &Browser) {
    browser.press_button().await;
    browser.until(&format!("!{PANEL}")).await;
}

/// Waits until the panel is there and shows no hint.
async fn until_idle(browser: &Browser) {
    browser.until(&format!("{PANEL}?.querySelector('section.silent')")).await;
}

/// What the panel says, once that includes these words.
async fn told(browser: &Browser, words: &str) -> String {
    let text = format!("[...{PANEL}?.querySelectorAll('article, footer') ?? []].map(part => part.textContent).join()");
    eventually(words, async || browser.eval(&text).await.as_str().filter(|text| text.contains(words)).map(Into::into))
        .await
}

/// Presses H. Firefox's driver does not hold Shift for a capital by itself.
async fn ask_for_move(browser: &Browser) {
    let chain = browser.action_chain_with_delay(Some(Duration::ZERO), Some(Duration::ZERO));
    chain.key_down(Key::Shift).send_keys("h").key_up(Key::Shift).perform().await.unwrap();
}

/// Clicks a button of the panel's menu.
async fn choose(browser: &Browser, name: &str) {
    for name in ["more", name] {
        push(browser, name).await;
    }
}

async fn push(browser: &Browser, name: &str) {
    browser.click(&format!("{PANEL}.querySelector('[name={name}]')"), 0.5, 0.5).await;
}
