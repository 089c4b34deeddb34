//! Starting Chrome and its driver, and leaving neither behind.

use crate::chrome::{Chrome, eventually};
use crate::harness::{Pilot, processes_of, url};
use crate::other_sites::{framed, page};

async fn assert_nothing_left(pilot: &Pilot) {
    eventually("its processes are gone", async || processes_of(pilot.home.path()).is_empty().then_some(())).await;
}

#[tokio::test]
async fn the_demo_wins_and_saves_a_picture() {
    let folder = tempfile::tempdir().unwrap();
    let picture = folder.path().join("won.png");
    let mut pilot = Pilot::start(&["autosolve", "--demo", "--headless", "--screenshot", picture.to_str().unwrap()]);
    pilot.end().await.assert_status("won");
    assert!(image::open(picture).unwrap().width() > 1000);
    assert_nothing_left(&pilot).await;
}

#[tokio::test]
async fn wins_launched_at_each_pixel_ratio() {
    for ratio in ["1", "1.25", "2"] {
        // With one mistake left, the page shows its win screen only for a game without any.
        let (flag, page) = (format!("--force-device-scale-factor={ratio}"), url("?entries=30&mistakes=2"));
        let mut pilot = Pilot::start(&["autosolve", &page, "--headless", "--yes", "--chrome-arg", &flag]);
        pilot.end().await.assert_status("won");
    }
}

#[tokio::test]
async fn frames_and_dialogs_are_played_through_the_pipes() {
    // A frame from another site is in a process of its own, and one from another port is not.
    let from_another_site = framed("style=keypad").replace("127.0.0.1", "localhost");
    let pages = [framed("style=keypad"), from_another_site, page("style=prompt&alert")];
    for page in pages {
        Pilot::start(&["autosolve", &url(&page), "--headless"]).end().await.assert_status("won");
    }
}

#[cfg(target_os = "linux")]
#[tokio::test]
async fn a_closed_or_crashed_tab_is_noticed_through_the_pipes() {
    for (method, words) in [("Page.close", "was closed"), ("Page.crash", "crashed")] {
        let (mut coach, chrome) = Pilot::launch("coach", "?").await;
        coach.event("board").await;
        let _ = chrome.cdp().send_raw(method, serde_json::json!({})).await;
        let ending = coach.end().await;
        assert!(ending.messages.contains(words), "{ending:?}");
    }
}

#[cfg(target_os = "linux")]
fn open_ports(pilot: &Pilot) -> Vec<u16> {
    processes_of(pilot.home.path()).into_iter().flat_map(|process| process.ports).collect()
}

#[cfg(target_os = "linux")]
#[tokio::test]
async fn a_headless_chrome_opens_no_port_and_no_signal_leaves_a_process() {
    for signal in ["INT", "TERM", "KILL"] {
        let mut pilot = Pilot::start(&["autosolve", &url("?advert=900000"), "--headless"]);
        pilot.says("Waiting").await;
        assert!(processes_of(pilot.home.path()).len() > 3);
        assert_eq!(open_ports(&pilot), [0; 0]);
        pilot.signal(signal);
        let ending = pilot.end().await;
        if signal != "KILL" {
            ending.assert_stopped("interrupted");
        }
        assert_nothing_left(&pilot).await;
    }
}

#[cfg(target_os = "linux")]
#[tokio::test]
async fn the_driver_of_an_attached_chrome_ends_even_if_we_are_killed() {
    let chrome = crate::harness::open("?").await;
    let mut coach = Pilot::attach("coach", &chrome, &[]);
    coach.event("board").await;
    assert!(!open_ports(&coach).is_empty());
    coach.signal("KILL");
    assert_nothing_left(&coach).await;
    assert_eq!(chrome.eval("game.won").await, false);
}

#[cfg(target_os = "linux")]
#[tokio::test]
async fn a_window_keeps_its_games_and_has_no_port_however_a_run_ends() {
    use std::io::BufRead;
    use std::os::unix::fs::PermissionsExt;
    use std::process::{Command, Stdio};

    use crate::chrome::Process;

    // Chrome ends with its display.
    let flags = ["-displayfd", "1", "-screen", "0", "1400x1000x24", "-nolisten", "tcp"];
    let server = Command::new("Xvfb").args(flags).stdout(Stdio::piped()).stderr(Stdio::null()).spawn();
    let mut server = Process(server.expect("this test needs Xvfb"));
    let display = std::io::BufReader::new(server.0.stdout.take().unwrap()).lines().next().unwrap().unwrap();
    let data = tempfile::tempdir().unwrap();
    let start = |command: &str, page: &str| {
        Pilot::start_with(&[command, &url(page)], |command| {
            command
                .env("DISPLAY", format!(":{display}"))
                .env("XDG_DATA_HOME", data.path())
                .env_remove("WAYLAND_DISPLAY");
        })
    };
    let assert_open_and_portless = || {
        let left = processes_of(data.path());
        assert!(left.len() > 2 && left.iter().all(|process| process.ports.is_empty()));
    };
    let (easy, medium) = ("?entries=35&level=easy", "?entries=35&level=medium");
    let mut first = start("coach", easy);
    first.event("board").await;
    first.signal("KILL");
    first.end().await;
    assert_open_and_portless();

    // A tab that had been replaced or reloaded would have digits to type again.
    for (page, is_new) in [(easy, true), (medium, true), (easy, false)] {
        let ending = start("autosolve", page).end().await;
        ending.assert_status("won");
        assert_eq!(ending.outcome()["typed"] != 0, is_new, "{ending:?}");
        assert_open_and_portless();
    }
    for private in ["", "sudoku-pilot.commands", "sudoku-pilot.answers"] {
        let about = data.path().join("sudoku-pilot/chrome").join(private).metadata().unwrap();
        assert_eq!(about.permissions().mode() & 0o077, 0, "{private}");
    }
    drop(server);
    eventually("Chrome has ended", async || processes_of(data.path()).is_empty().then_some(())).await;
}

#[tokio::test]
async fn a_profile_that_another_chrome_holds_is_named() {
    let chrome = Chrome::start(&[]).await;
    let profile = chrome.profile().unwrap().to_str().unwrap();
    let ending = Pilot::start(&["autosolve", "--demo", "--headless", "--profile", profile]).end().await;
    assert!(ending.code == Some(2) && ending.messages.contains("close its windows"), "{ending:?}");
}

#[tokio::test]
async fn what_cannot_start_says_what_to_fix() {
    let closed = std::net::TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap().to_string();
    for (flags, remedy) in [
        (&["--demo", "--chrome", "no-such-chrome"][..], "--chrome"),
        (&["--demo", "--config", "no-such-file"], "config file"),
        (&["--attach", &closed], "--remote-debugging-port"),
        (&[&format!("http://{closed}/")], "cannot open"),
    ] {
        let mut pilot = Pilot::start(&[&["autosolve", "--headless"], flags].concat());
        let ending = pilot.end().await;
        assert!(ending.code == Some(2) && ending.messages.contains(remedy), "{ending:?}");
        assert_nothing_left(&pilot).await;
    }
}

#[cfg(unix)]
#[tokio::test]
async fn a_driver_that_is_old_or_silent_is_named() {
    use std::os::unix::fs::PermissionsExt;

    let (folder, chrome) = (tempfile::tempdir().unwrap(), Chrome::start(&[]).await);
    for (name, script, cause) in
        [("old", "echo ChromeDriver 99.0.1", "version 99"), ("silent", "sleep 600", "does not answer")]
    {
        let driver = folder.path().join(name);
        std::fs::write(&driver, format!("#!/bin/sh\n{script}\n")).unwrap();
        std::fs::set_permissions(&driver, PermissionsExt::from_mode(0o755)).unwrap();
        let mut pilot = Pilot::attach("autosolve", &chrome, &["--driver", driver.to_str().unwrap()]);
        let ending = pilot.end().await;
        let names_both = ending.messages.contains(cause) && ending.messages.contains("Install chromedriver");
        assert!(ending.code == Some(2) && names_both, "{ending:?}");
        assert_nothing_left(&pilot).await;
    }
}
