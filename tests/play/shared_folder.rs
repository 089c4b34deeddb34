//! A data folder that also holds the user's own files, as with `--data-dir .`.

use std::fs::{self, File};
use std::path::Path;
use std::time::{Duration, SystemTime};

use reqwest::Method;
use serde_json::{Value, json};
use tempfile::TempDir;

use crate::server::{Server, answer};
use crate::{PUZZLE, nearly_solved, place};

/// Writes a file that is a day old, so that any clearing out of old files would take it.
fn write_old(path: &Path, content: &str) {
    fs::create_dir_all(path.parent().unwrap()).unwrap();
    fs::write(path, content).unwrap();
    let yesterday = SystemTime::now() - Duration::from_secs(24 * 3600);
    File::options().write(true).open(path).unwrap().set_modified(yesterday).unwrap();
}

/// Makes each kind of request that writes or deletes a file. Returns the problems that the start screen then shows.
async fn use_every_part(folder: &Path) -> Value {
    let server = Server::start(folder, &[&nearly_solved(2)]);
    let game = server.game_on(&nearly_solved(1)).await;
    assert_eq!(server.act(&game, place("r1c1", 8)).await["view"]["outcome"], "won");
    server.post("preferences", json!({ "theme": "dark" })).await;
    let mut picture = server.import(include_bytes!("../../fixtures/pictures/board.png").to_vec()).await.1;
    server.post("draft", picture["drafts"][0].take()).await;
    server.post("draft", json!({ "position": { "digits": PUZZLE }, "unsure": [] })).await;
    for _ in 0..6 {
        assert_eq!(server.import(format!("{PUZZLE}\n{}", nearly_solved(9))).await.0, 200);
    }
    assert_eq!(server.import(server.get("backup").await.to_string()).await.0, 200);
    // This ticket is refused, but the server clears out the expired ones on the way.
    answer(server.request(Method::GET, "../../open/none")).await;
    answer(server.request(Method::DELETE, "progress")).await;
    answer(server.request(Method::DELETE, &game)).await;
    server.get("home").await["problems"].take()
}

#[tokio::test]
async fn the_users_files_are_left_alone_whatever_their_names() {
    let folder = TempDir::new().unwrap();
    let mut names =
        ["secret", "port", "landing", "running", "lock", "writing.tmp", "games/probe.tmp"].map(String::from).to_vec();
    for subfolder in "collections damaged deleted drafts games pictures saves spares tickets wins".split(' ') {
        names.extend(["mine.json", "my-holiday.jpg", "writing.tmp"].map(|name| format!("{subfolder}/{name}")));
    }
    names.extend(["pictures/0123456789abcdef.jpg", "collections/0123456789abcdef.json"].map(String::from));
    names.iter().for_each(|name| write_old(&folder.path().join(name), name));

    assert_eq!(use_every_part(folder.path()).await, json!([]));
    for name in &names {
        assert_eq!(fs::read_to_string(folder.path().join(name)).ok().as_ref(), Some(name));
    }
    assert_eq!(fs::read_dir(folder.path().join("collections")).unwrap().count(), 4 + 5, "our last five are kept");
}

#[tokio::test]
async fn a_file_with_the_name_of_one_of_ours_is_left_alone_with_a_warning() {
    // The last one would pass for ours but for its unknown key, so it is safe even with nothing else in the folder.
    for (content, has_neighbour) in
        [("my notes", true), (r#"{"theme":"dark"}"#, true), (r#"{"version":1,"theme":"dark","font":12}"#, false)]
    {
        let folder = TempDir::new().unwrap();
        let mut names = vec!["preferences.json", "progress.json"];
        names.extend(if has_neighbour { &["draft.json", "notes.txt"][..] } else { &[] });
        names.iter().for_each(|name| write_old(&folder.path().join(name), content));

        let problems = use_every_part(folder.path()).await.to_string();
        assert_eq!(problems.matches("sudoku-pilot did not write").count(), 2, "{problems}");
        for name in names {
            assert_eq!(fs::read_to_string(folder.path().join(name)).unwrap(), content, "{name}");
        }
    }
}
