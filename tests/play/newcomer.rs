//! A start with no arguments, and the start screen's way to the coach. No browser here opens anything but loopback.

use std::fs;
use std::os::unix::fs::{PermissionsExt, symlink};
use std::process::{Command, Stdio};

use reqwest::Method;
use rustix::process::{Pid, Signal, kill_process};
use serde_json::json;
use tempfile::TempDir;

use crate::chrome::OFFLINE;
use crate::driver::Page;
use crate::server::{Server, answer, command};

const PILOT: &str = env!("CARGO_BIN_EXE_sudoku-pilot");

/// The folder is the home, and all that is on the PATH.
fn confined<'a>(command: &'a mut Command, home: &TempDir) -> &'a mut Command {
    let places = ["PATH", "HOME", "XDG_DATA_HOME", "XDG_CONFIG_HOME", "XDG_CACHE_HOME"];
    command.envs(places.map(|name| (name, home.path())))
}

/// Kills a process that a test has started through another program, even if the test fails.
struct KillOnDrop(Pid);

impl Drop for KillOnDrop {
    fn drop(&mut self) {
        let _ = kill_process(self.0, Signal::KILL);
    }
}

#[tokio::test]
async fn a_script_gets_the_usage_and_a_person_the_start_screen_with_what_is_missing() {
    let output = Command::new(PILOT).output().unwrap();
    assert!(output.status.code() == Some(2) && String::from_utf8_lossy(&output.stderr).contains("Usage"));

    // `script` gives the program a terminal. The program may outlive `script`, so the shell writes down its id.
    let (home, mut terminal) = (TempDir::new().unwrap(), Command::new(which::which("script").unwrap()));
    let id_file = home.path().join("process");
    let start = format!("echo $$ > {id_file:?}; exec '{PILOT}'");
    terminal.args(["-qc", &start, "/dev/null"]).env("SHELL", "/bin/sh").stdin(Stdio::piped());
    let server = Server::of(confined(&mut terminal, &home));
    let id = fs::read_to_string(id_file).unwrap().trim().parse().unwrap();
    let _program = KillOnDrop(Pid::from_raw(id).unwrap());
    let page = Page::open(&server).await;
    page.says(".missing", "The coach is not ready. Chrome was not found").await;
    page.says(".missing", "with “sudoku-pilot coach --chrome”").await;
    page.click(".coach").await;
    page.says(".missing", "could not be started: Chrome was not found").await;
}

#[tokio::test]
async fn the_coach_starts_once_and_only_on_a_site_that_we_know() {
    let home = TempDir::new().unwrap();
    let [stub, driver, started] = ["chromium", "chromedriver", "started"].map(|name| home.path().join(name));
    let real = ["chromium", "google-chrome"].into_iter().find_map(|name| which::which(name).ok()).unwrap();
    let (path, flags) = (std::env::var("PATH").unwrap(), OFFLINE.join("' '"));
    let script =
        format!("#!/bin/sh\nPATH='{path}'\necho $$ $PPID > {started:?}\nexec {real:?} --headless '{flags}' \"$@\"\n");
    fs::write(&stub, script).unwrap();
    fs::set_permissions(&stub, fs::Permissions::from_mode(0o755)).unwrap();
    symlink(which::which("chromedriver").unwrap(), driver).unwrap();
    let server = Server::of(confined(&mut command(home.path(), &[]), &home));

    assert_eq!(server.post("coach", json!({ "site": "http://127.0.0.1:9/" })).await.0, 422);
    let foreign = server.request(Method::POST, "coach").header("origin", "http://127.0.0.1:9");
    assert_eq!(answer(foreign.json(&json!({ "site": "practice" }))).await.0, 403);
    assert!(!started.exists());
    let first = server.post("coach", json!({ "site": "practice" })).await;
    let second = server.post("coach", json!({ "site": "practice" })).await;
    let stop = format!("kill {}", fs::read_to_string(started).unwrap());
    assert!(Command::new("/bin/sh").args(["-c", &stop]).status().unwrap().success());
    assert!(first.0 == 204 && second.1["error"].as_str().unwrap().contains("already"), "{first:?} {second:?}");
}
