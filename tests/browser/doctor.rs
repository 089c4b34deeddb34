//! `doctor`, and selectors from a config file.

use serde_json::json;

use crate::harness::{Ending, Pilot, open};

#[track_caller]
fn assert_finding(ending: &Ending, check: &str, ok: bool, words: &str) {
    let finding = ending.lines.iter().find(|finding| finding["check"] == check);
    assert!(
        finding.is_some_and(|found| found["ok"] == ok && found["detail"].as_str().unwrap().contains(words)),
        "{ending:?}"
    );
}

#[tokio::test]
async fn checks_the_installation() {
    let ending = Pilot::start(&["doctor"]).end().await;
    assert_eq!(ending.code, Some(0), "{ending:?}");
    assert_finding(&ending, "driver", true, "none is needed");

    let ending = Pilot::start(&["doctor", "--chrome", "no-such-chrome"]).end().await;
    assert_eq!(ending.code, Some(1));
    assert_finding(&ending, "Chrome", false, "--chrome");
    assert_finding(&ending, "model", true, "reads");

    let chrome = open("?").await;
    assert_finding(&Pilot::attach("doctor", &chrome, &[]).end().await, "driver", true, "chromedriver");
    let ending = Pilot::attach("doctor", &chrome, &["--driver", "no-such-driver"]).end().await;
    assert_finding(&ending, "driver", false, "Install chromedriver");
}

#[tokio::test]
async fn surveys_a_site_without_typing_and_saves_a_report() {
    let (chrome, folder) = (open("?").await, tempfile::tempdir().unwrap());
    let report = folder.path().join("report");
    let ending = Pilot::attach("doctor", &chrome, &["--site", "--report", report.to_str().unwrap()]).end().await;
    assert_eq!(ending.code, Some(0), "{ending:?}");
    assert_finding(&ending, "board", true, "by selector");
    assert_finding(&ending, "keypad", true, "by selector");
    assert_eq!(chrome.eval("[keys, game.history]").await, json!([[], []]));
    assert!(std::fs::read_to_string(report.join("report.txt")).unwrap().contains("pixel ratio"));
    let picture = image::open(report.join("board.png")).unwrap().into_rgb8();
    assert!(picture.width() < 520);
    let reading = vision::scan(&picture).unwrap();
    assert_eq!(json!(reading.position().digits()), crate::coach::digits(&chrome).await);

    std::fs::write(report.join("board.png"), "mine").unwrap();
    Pilot::attach("doctor", &chrome, &["--site", "--report", report.to_str().unwrap()]).end().await;
    assert_eq!(std::fs::read(report.join("board.png")).unwrap(), b"mine");
    assert!(report.join("board-2.png").exists() && report.join("report-2.txt").exists());
}

#[tokio::test]
async fn a_config_file_fixes_selectors() {
    let (chrome, folder) = (open("?renamed").await, tempfile::tempdir().unwrap());
    assert_finding(&Pilot::attach("doctor", &chrome, &["--site"]).end().await, "board", true, "by pixels");

    let config = folder.path().join("config.toml");
    let flags = ["--site", "--config", config.to_str().unwrap()];
    std::fs::write(&config, "[sites.'sudoku.com']\nboard = '.board canvas'\nerase = '((('").unwrap();
    let ending = Pilot::attach("doctor", &chrome, &flags).end().await;
    assert_finding(&ending, "board", true, "by selector");
    assert_finding(&ending, "erase", true, "by label");

    std::fs::write(&config, "[sites.'sudoku.com']\nbored = 'canvas'").unwrap();
    let ending = Pilot::attach("doctor", &chrome, &flags).end().await;
    assert!(ending.code == Some(2) && ending.messages.contains("bored"), "{ending:?}");
}
