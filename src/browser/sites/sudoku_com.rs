//! sudoku.com, as screenshots and other people's bots describe it. None of this was tried on the live site.

use super::Site;

pub const NAME: &str = "sudoku.com";
pub const HOME: &str = "https://sudoku.com/";
pub const LEVELS: [&str; 8] = ["easy", "medium", "hard", "expert", "master", "evil", "extreme", "daily"];

/// The path of a level's page.
pub fn level_path(level: &str) -> String {
    match level {
        "master" => "/evil/".into(),
        "daily" => "/challenges/daily-sudoku".into(),
        _ => format!("/{level}/"),
    }
}

pub(super) fn site() -> Site {
    Site {
        board: "#game canvas, #game-wrapper canvas".into(),
        keypad: ".numpad-item".into(),
        notes: ".game-controls-pencil".into(),
        notes_on: "#sudoku-wrapper.pencil-mode".into(),
        erase: ".game-controls-erase".into(),
        pause: ".timer-wrapper".into(),
        paused: "#pause-overlay".into(),
        tip: ".game-tip".into(),
        consent_refuse: "#banner-close, #onetrust-reject-all-handler, .ot-pc-refuse-all-handler".into(),
        consent_options: "#onetrust-pc-btn-handler".into(),
        won: "#win-screen.show-win".into(),
        lost: ".show-mistakes-popup".into(),
        killer_path: "/killer".into(),
        selected_colour: Some([0xbb, 0xde, 0xfb]),
    }
}
