//! Attempts to lose a game.

use std::fs;
use std::path::{Path, PathBuf};

use reqwest::Method;
use serde_json::json;
use tempfile::TempDir;

use crate::server::{Server, answer, command};
use crate::{PUZZLE, place, serve};

fn file_of(folder: &TempDir, game: &str) -> PathBuf {
    folder.path().join(format!("{game}.json"))
}

fn contents_of(folder: &Path) -> Vec<String> {
    let files = fs::read_dir(folder).unwrap().map(|entry| fs::read_to_string(entry.unwrap().path()).unwrap());
    itertools::sorted(files).collect()
}

#[tokio::test]
async fn the_same_command_resumes_after_a_kill_and_a_new_game_replaces_nothing() {
    let (folder, server) = serve(&[PUZZLE]);
    let landing = server.get("home").await["landing"].take();
    let game = landing.as_str().unwrap().replace("#/game", "games");
    server.act(&game, place("r1c2", 1)).await;
    server.post("preferences", json!({ "theme": "dark" })).await;
    server.post("preferences", json!({ "wasd": true })).await;
    drop(server);

    drop(Server::start(folder.path(), &["--level", "hard"]));
    let server = Server::start(folder.path(), &[PUZZLE]);
    let home = server.get("home").await;
    assert_eq!((&home["landing"], home["games"].as_array().unwrap().len()), (&landing, 2));
    assert!(home["preferences"]["theme"] == "dark" && home["preferences"]["wasd"] == true);
    assert_eq!(server.view(&game).await["filled"], 22);
}

#[tokio::test]
async fn of_two_servers_that_race_on_one_game_exactly_one_wins_each_round() {
    let (folder, first) = serve(&[]);
    let second = Server::beside(folder.path());
    let game = first.game_on(&".".repeat(81)).await;
    for round in 0..36 {
        let [top, bottom] = [round, 80 - round].map(|index| {
            let mut action = place(&format!("r{}c{}", index / 9 + 1, index % 9 + 1), 1);
            action["revision"] = round.into();
            action
        });
        let (one, other) = tokio::join!(first.post(&game, top), second.post(&game, bottom));
        assert!(matches!((one.0, other.0), (200, 409) | (409, 200)), "{one:?} {other:?}");
    }
    assert_eq!(second.view(&game).await["filled"], 36);
}

#[tokio::test]
async fn a_server_with_a_stale_copy_restores_a_damaged_game_whole() {
    let (folder, stale) = serve(&[]);
    let busy = Server::beside(folder.path());
    let game = stale.game_on(PUZZLE).await;
    stale.act(&game, place("r1c2", 1)).await;
    for digit in (1..=9).chain([2]) {
        busy.act(&game, place("r1c3", digit)).await;
    }
    let whole = busy.view(&game).await;
    fs::write(file_of(&folder, &game), "oops").unwrap();
    assert_eq!((&stale.view(&game).await["digits"], &whole["revision"]), (&whole["digits"], &json!(11)));

    // With the backup copy gone too, the server that knows more puts the other one right.
    fs::write(file_of(&folder, &game), "oops").unwrap();
    fs::remove_dir_all(folder.path().join("spares")).unwrap();
    busy.act(&game, place("r1c4", 7)).await;
    fs::remove_dir_all(folder.path()).unwrap();
    assert_eq!(stale.view(&game).await["filled"], 23);
    assert_eq!(busy.view(&game).await["filled"], 24);
    assert_eq!(stale.view(&game).await["filled"], 24);
}

#[tokio::test]
async fn damaged_files_are_set_aside_and_never_overwritten() {
    let (folder, server) = serve(&[]);
    let game = server.game_on(PUZZLE).await;
    drop(server);
    for (round, damage) in ["{\"format\":\"sudoku-pi", ""].into_iter().enumerate() {
        fs::write(file_of(&folder, &game), damage).unwrap();
        let home = Server::start(folder.path(), &[]).get("home").await;
        assert_eq!((&home["games"], home["problems"].as_array().unwrap().len()), (&json!([]), round + 1));
    }
    let server = Server::start(folder.path(), &[]);
    fs::write(folder.path().join("preferences.json"), "[1]").unwrap();
    assert_eq!(server.post("preferences", json!({ "theme": "dark" })).await.0, 200);
    assert_eq!(contents_of(&folder.path().join("damaged")), ["", "[1]", "{\"format\":\"sudoku-pi"]);
}

#[tokio::test]
async fn a_game_whose_file_goes_bad_in_play_is_saved_again() {
    let (folder, server) = serve(&[]);
    let game = server.game_on(PUZZLE).await;
    server.act(&game, place("r1c2", 1)).await;
    fs::write(file_of(&folder, &game), "oops").unwrap();
    let (_, answer) = server.post(&game, json!({ "action": "tick" })).await;
    assert!(answer["view"]["filled"] == 22 && answer["problems"][0].as_str().unwrap().contains("set aside"));
    assert_eq!(contents_of(&folder.path().join("damaged")), ["oops"]);
    fs::remove_dir_all(folder.path()).unwrap();
    assert_eq!(server.view(&game).await["filled"], 22);
}

#[tokio::test]
async fn a_game_whose_file_is_missing_is_listed_and_backed_up_from_its_backup_copy() {
    let (folder, server) = serve(&[]);
    let game = server.game_on(PUZZLE).await;
    server.act(&game, place("r1c2", 1)).await;
    drop(server);
    let server = Server::start(folder.path(), &[]);
    fs::remove_file(file_of(&folder, &game)).unwrap();
    assert_eq!(server.get("backup").await["files"][0]["name"], format!("{game}.json"));
    fs::remove_file(file_of(&folder, &game)).unwrap();
    assert_eq!(server.get("home").await["games"][0]["filled"], 22);

    fs::remove_file(file_of(&folder, &game)).unwrap();
    answer(server.request(Method::DELETE, &game)).await;
    assert_eq!(server.game_count().await, 0, "a deleted game stays deleted");
}

#[tokio::test]
async fn files_of_a_newer_release_are_left_as_they_are() {
    let (folder, server) = serve(&[]);
    let game = server.game_on(PUZZLE).await;
    let draft = folder.path().join("drafts/00000000000000aa.json");
    fs::create_dir(draft.parent().unwrap()).unwrap();
    let files = [file_of(&folder, &game), folder.path().join("preferences.json"), draft];
    let newer = r#"{"format":"sudoku-pilot game","version":99,"theme":7}"#;
    files.iter().for_each(|file| fs::write(file, newer).unwrap());
    assert_eq!(server.get("home").await["problems"].to_string().matches("newer").count(), 3);
    assert_eq!(server.post(&game, json!({ "action": "tick" })).await.0, 410);
    assert_eq!(server.post("preferences", json!({ "theme": "dark" })).await.0, 410);
    assert!(files.iter().all(|file| fs::read_to_string(file).unwrap() == newer));
}

#[tokio::test]
async fn a_move_that_cannot_be_saved_is_not_made() {
    let (folder, server) = serve(&[]);
    let game = server.game_on(PUZZLE).await;
    // A folder in the place of the scratch file stops writing for any user on any system.
    let obstacle = folder.path().join("games/.sudoku-pilot.tmp");
    fs::create_dir(&obstacle).unwrap();
    let mut action = place("r1c2", 1);
    action["revision"] = 0.into();
    let (status, refusal) = server.post(&game, action.clone()).await;
    assert!(status == 500 && refusal["error"].as_str().unwrap().contains("Cannot write"));
    let output = command(folder.path(), &[]).output().unwrap();
    assert!(output.status.code() == Some(2) && String::from_utf8_lossy(&output.stderr).contains("--data-dir"));

    fs::remove_dir(obstacle).unwrap();
    assert_eq!(server.post(&game, action).await.1["view"]["filled"], 22);
}

#[tokio::test]
async fn named_saves_keep_their_moment_and_their_names_stay_text() {
    let (folder, server) = serve(&[]);
    let game = server.game_on(PUZZLE).await;
    let save = async |name: &str| server.post(&format!("{game}/saves"), json!({ "name": name })).await;
    let names = ["../../up", "CON", "<b>bold</b>", "数独 🧩\u{0}", "twice", "twice"];
    for name in names {
        assert_eq!(save(name).await.0, 200);
    }
    for name in [" ", &"x".repeat(81)] {
        assert_eq!(save(name).await.0, 422);
    }
    let saves = server.get("home").await["saves"].take();
    let listed = saves.as_array().unwrap().iter().map(|save| save["name"].as_str().unwrap());
    assert!(itertools::sorted(listed).eq(itertools::sorted(names)));
    assert_eq!(contents_of(&folder.path().join("saves")).len(), names.len());

    let route = format!("saves/{}", saves[0]["id"].as_str().unwrap());
    for _ in 0..2 {
        let copy = format!("games/{}", server.post(&route, json!({})).await.1["id"].as_str().unwrap());
        assert_eq!(server.view(&copy).await["digits"], PUZZLE);
        server.act(&copy, place("r1c2", 1)).await;
    }
    assert_eq!(answer(server.request(Method::DELETE, &route)).await.0, 204);
    assert_eq!(server.post(&route, json!({})).await.0, 410);
    assert_eq!(answer(server.request(Method::DELETE, "saves/..%2Fpreferences")).await.0, 400);
}
