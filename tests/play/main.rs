//! `sudoku-pilot play` and the web app, driven over HTTP and in real browsers.

#![cfg(feature = "app")]

mod backup;
mod browsers;
#[path = "../vision/camera.rs"]
mod camera;
#[path = "../chrome/mod.rs"]
mod chrome;
#[allow(dead_code, reason = "the renderer of training samples uses the rest")]
#[path = "../../models/train/render/dice.rs"]
mod dice;
mod door;
mod drafts;
mod driver;
mod editor;
mod faults;
mod firefox;
mod hands_free;
#[path = "../../models/train/render/handwriting/mod.rs"]
mod handwriting;
mod killer;
mod layout;
mod learning;
#[cfg(target_os = "linux")]
mod newcomer;
mod page;
#[path = "../vision/painter.rs"]
mod painter;
#[allow(dead_code, reason = "the tests of pictures use the rest")]
#[path = "../vision/paper.rs"]
mod paper;
mod pencil;
mod pictures;
mod playing;
#[path = "../positions/mod.rs"]
mod positions;
mod screens;
mod server;
mod shared_folder;
mod site;
mod slow;
mod storage;
mod teaching;
mod variants;
mod viewfinder;
mod webapp;
mod workshop;

use std::net::TcpListener;
use std::path::Path;

use reqwest::Method;
use serde_json::{Value, json};
use server::{Server, answer};
use tempfile::TempDir;

const PUZZLE: &str = "8..........36......7..9.2...5...7.......457.....1...3...1....68..85...1..9....4..";
const SOLUTION: &str = "812753649943682175675491283154237896369845721287169534521974368438526917796318452";

fn serve(args: &[&str]) -> (TempDir, Server) {
    let folder = TempDir::new().unwrap();
    let server = Server::start(folder.path(), args);
    (folder, server)
}

/// The solution with its first cells emptied.
fn nearly_solved(empty: usize) -> String {
    ".".repeat(empty) + &SOLUTION[empty..]
}

fn solution_of(puzzle: &str) -> String {
    solver::solve(&puzzle.parse::<board::Grid>().unwrap()).unique().unwrap().to_string()
}

/// The puzzle with its first cells replaced.
fn starting(cells: &str) -> String {
    cells.to_owned() + &PUZZLE[cells.len()..]
}

fn place(cell: &str, digit: u8) -> Value {
    json!({ "action": "play", "move": "place", "cell": cell, "digit": digit })
}

impl Server {
    /// A second server on a folder that has one already. Only another port keeps it from opening the first one's page.
    fn beside(folder: &Path) -> Self {
        let free = TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap().port();
        Self::start(folder, &["--port", &free.to_string()])
    }

    async fn get(&self, path: &str) -> Value {
        answer(self.request(Method::GET, path)).await.1
    }

    fn port(&self) -> String {
        reqwest::Url::parse(&self.address).unwrap().port().unwrap().to_string()
    }

    async fn game_count(&self) -> usize {
        self.get("home").await["games"].as_array().unwrap().len()
    }

    async fn game_on(&self, puzzle: &str) -> String {
        self.new_game(json!({ "position": { "digits": puzzle } })).await
    }

    /// Acts on the game as it stands.
    async fn act(&self, game: &str, mut action: Value) -> Value {
        action["revision"] = self.view(game).await["revision"].take();
        self.post(game, action).await.1
    }

    /// What the player is told after an action that has only a name.
    async fn told(&self, game: &str, action: &str) -> String {
        let answer = self.act(game, json!({ "action": action })).await;
        answer["message"].as_str().or(answer["error"].as_str()).unwrap_or_default().into()
    }

    async fn import(&self, bytes: impl Into<reqwest::Body>) -> (u16, Value) {
        answer(self.request(Method::POST, "import").body(bytes)).await
    }
}
