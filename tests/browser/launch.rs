//! Starting Chrome and its driver, and leaving neither behind.

use crate::chrome::eventually;
use crate::harness::{Pilot, processes_of, url};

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

#[cfg(target_os = "linux")]
#[tokio::test]
async fn a_signal_leaves_no_process() {
    for signal in ["INT", "TERM"] {
        let mut pilot = Pilot::start(&["autosolve", &url("?advert=900000"), "--headless"]);
        pilot.says("Waiting").await;
        assert!(processes_of(pilot.home.path()).len() > 3);
        pilot.signal(signal);
        pilot.end().await.assert_stopped("interrupted");
        assert_nothing_left(&pilot).await;
    }
}

#[cfg(target_os = "linux")]
#[tokio::test]
async fn wins_twice_in_one_visible_window() {
    use std::io::BufRead;
    use std::process::{Command, Stdio};

    use crate::chrome::{Chrome, Process};

    // Chrome ends with its display.
    let flags = ["-displayfd", "1", "-screen", "0", "1400x1000x24", "-nolisten", "tcp"];
    let server = Command::new("Xvfb").args(flags).stdout(Stdio::piped()).stderr(Stdio::null()).spawn();
    let mut server = Process(server.expect("this test needs Xvfb"));
    let display = std::io::BufReader::new(server.0.stdout.take().unwrap()).lines().next().unwrap().unwrap();
    let data = tempfile::tempdir().unwrap();
    let mut addresses = Vec::new();
    for level in ["easy", "medium"] {
        let mut pilot = Pilot::start_with(&["autosolve", &url(&format!("?entries=25&level={level}"))], |command| {
            command
                .env("DISPLAY", format!(":{display}"))
                .env("XDG_DATA_HOME", data.path())
                .env_remove("WAYLAND_DISPLAY");
        });
        pilot.end().await.assert_status("won");
        let window = Chrome::join(&data.path().join("sudoku-pilot/chrome")).await;
        crate::harness::assert_won(&window, 0).await;
        assert_eq!(window.eval("game.level").await, level);
        assert_eq!(window.windows().await.unwrap().len(), 1);
        assert!(processes_of(pilot.home.path()).iter().all(|process| process.name != "chromedriver"));
        addresses.push((window.address.clone(), pilot));
    }
    assert_eq!(addresses[0].0, addresses[1].0);
}

#[tokio::test]
async fn what_cannot_start_says_what_to_mend() {
    let closed = std::net::TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap().to_string();
    for (flags, remedy) in [
        (&["--demo", "--chrome", "no-such-chrome"][..], "--chrome"),
        (&["--demo", "--driver", "no-such-driver"], "Install chromedriver"),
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

    let folder = tempfile::tempdir().unwrap();
    for (name, script, cause) in
        [("old", "echo ChromeDriver 99.0.1", "version 99"), ("silent", "sleep 600", "does not answer")]
    {
        let driver = folder.path().join(name);
        std::fs::write(&driver, format!("#!/bin/sh\n{script}\n")).unwrap();
        std::fs::set_permissions(&driver, PermissionsExt::from_mode(0o755)).unwrap();
        let mut pilot = Pilot::start(&["autosolve", "--demo", "--headless", "--driver", driver.to_str().unwrap()]);
        let ending = pilot.end().await;
        let names_both = ending.messages.contains(cause) && ending.messages.contains("Install chromedriver");
        assert!(ending.code == Some(2) && names_both, "{ending:?}");
        assert_nothing_left(&pilot).await;
    }
}
