//! sudoku.com, as screenshots and other people's bots describe it. None of this was tried on the live site.

use super::site::Site;

pub const NAME: &str = "sudoku.com";
pub const HOME: &str = "https://sudoku.com/";
pub const LEVELS: [&str; 8] = ["easy", "medium", "hard", "expert", "master", "evil", "extreme", "daily"];
pub const KILLER_LEVELS: [&str; 4] = ["easy", "medium", "hard", "expert"];

/// One of the site's pages.
#[derive(Clone, Debug)]
pub struct Level {
    pub name: String,
    pub is_killer: bool,
}

impl Level {
    pub fn path(&self) -> String {
        match self.name.as_str() {
            name if self.is_killer => format!("/killer/{name}/"),
            "master" => "/evil/".into(),
            "daily" => "/challenges/daily-sudoku".into(),
            name => format!("/{name}/"),
        }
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
