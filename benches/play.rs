//! How long the real server takes to answer a move: HTTP, the rules and the write to disk together.

#[path = "../tests/play/server.rs"]
mod server;

use board::Rules;
use std::process::ExitCode;
use std::time::Instant;

use board::Grid;
use hints::Level;
use serde_json::{Value, json};
use server::Server;
use solver::solve;

const TARGET_MS: f64 = 10.0;
const GAMES_PER_LEVEL: usize = 2;

#[tokio::main(flavor = "current_thread")]
async fn main() -> ExitCode {
    // The system's temporary folder may lie in memory, where a write costs nothing.
    let folder = tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).unwrap();
    let server = Server::start(folder.path(), &[]);
    let mut times = Vec::new();
    for level in Level::ALL.repeat(GAMES_PER_LEVEL) {
        let game = server.new_game(json!({ "level": level })).await;
        let show_candidates = json!({ "action": "candidates", "automatic": true, "shown": true });
        assert_eq!(server.post(&game, show_candidates).await.0, 200);
        let mut view = server.view(&game).await;
        for mut action in whole_game(&view) {
            action["revision"] = view["revision"].take();
            let start = Instant::now();
            let (status, mut answer) = server.post(&game, action).await;
            times.push(start.elapsed().as_secs_f64() * 1000.0);
            assert_eq!(status, 200, "{answer}");
            view = answer["view"].take();
        }
        assert_eq!(view["outcome"], "won");
    }

    times.sort_by(f64::total_cmp);
    let [median, p99, worst] = [50, 99, 100].map(|percent| times[(times.len() - 1) * percent / 100]);
    println!("{} moves, each answered and on the disk: median {median:.2} ms, worst {worst:.2} ms", times.len());
    println!("99th percentile {p99:.2} ms (target: under {TARGET_MS} ms)");
    if p99 < TARGET_MS { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}

/// A long way to win: every wrong candidate is eliminated, and every digit is placed, undone and redone.
fn whole_game(view: &Value) -> Vec<Value> {
    let puzzle: Grid = view["givens"].as_str().unwrap().parse().unwrap();
    let solution = solve(&puzzle).unique().unwrap();
    let (mut eliminations, mut digits) = (Vec::new(), Vec::new());
    for (cell, digit) in solution.digits().filter(|&(cell, _)| puzzle[cell].is_none()) {
        let wrong = Rules::classic().candidates(&puzzle, cell) - digit;
        eliminations.extend(
            wrong.iter().map(|digit| json!({ "action": "write", "cells": [cell], "digit": digit, "pen": "corner" })),
        );
        digits.push(json!({ "action": "play", "move": "place", "cell": cell, "digit": digit }));
        digits.extend([json!({ "action": "undo" }), json!({ "action": "redo" })]);
    }
    [eliminations, digits].concat()
}
