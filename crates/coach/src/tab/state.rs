//! What our script reports of the page. It holds no digit of the board: those come from pixels.

use image::RgbImage;
use serde::Deserialize;

use crate::Obstacle;
use crate::area::{Area, Spot};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
pub struct Mistakes {
    pub made: u32,
    /// The number that ends the game.
    pub fatal: u32,
}

/// The button that switches notes mode.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
pub struct NotesToggle {
    /// Whether the page says that the mode is on, if it says.
    pub is_on: Option<bool>,
    /// Changes when the button's appearance does.
    pub appearance: String,
}

/// The page at one moment.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default)]
pub struct PageState {
    /// The board's own pixels, if they were asked for and it is a readable canvas.
    #[serde(skip)]
    pub canvas: Option<RgbImage>,
    pub hidden: bool,
    /// Device pixels to a CSS pixel.
    pub ratio: f32,
    pub window_width: f32,
    /// The part of the window in which the board can show: without scroll bars, or bars that stay as the page scrolls.
    pub viewport: Area,
    /// The known site whose parts are in the page.
    pub site: Option<String>,
    /// The colour that this site gives its selected cell.
    pub selected_colour: Option<[u8; 3]>,
    /// Where the pinned board is now.
    pub board: Option<Area>,
    /// Whether the board is a canvas, or something else whose parts we cannot see.
    pub is_drawn: bool,
    /// Changes when the grid must be found again.
    pub shape: String,
    /// Changes when something may have come over the board or left it.
    pub layers: String,
    /// Whether anything that is no part of the board may be showing over it.
    pub is_overlapped: bool,
    /// Whether something takes the clicks of much of the board. It may be invisible.
    pub clicks_are_blocked: bool,
    /// Whether that something has a colour.
    pub is_dimmed: bool,
    /// Small things that would take a click meant for the board.
    pub obstructions: Vec<Area>,
    /// The text field of the board that has the focus, as shares of the board.
    pub focus: Option<Spot>,
    /// The person's last click on the board, as shares of it.
    pub last_click: Option<Spot>,
    /// How many of the person's keys and clicks have reached the page, and the milliseconds since the last.
    pub person_inputs: u32,
    pub person_idle_ms: Option<f32>,
    pub notes_toggle: Option<NotesToggle>,
    pub mistakes: Option<Mistakes>,
    /// Hearts, or other text that seems to show a limit on mistakes. It changes when a life is lost.
    pub lives: Option<String>,
    pub paused: bool,
    pub won: bool,
    pub lost: bool,
    pub killer: bool,
    /// Whether Escape was pressed since we were asked to type.
    pub escaped: bool,
}

impl PageState {
    /// Adds what only the frame that holds the board can see.
    pub(super) fn join(&mut self, frame: Self) {
        let place = frame.board.map(|board| (board.left.round(), board.top.round()));
        self.shape = format!("{} {} {place:?}", self.shape, frame.shape);
        self.is_drawn = frame.is_drawn;
        self.is_overlapped |= frame.is_overlapped;
        self.clicks_are_blocked |= frame.clicks_are_blocked;
        self.is_dimmed |= frame.is_dimmed;
        self.escaped |= frame.escaped;
        self.lives = frame.lives.or(self.lives.take());
        self.person_inputs += frame.person_inputs;
        self.person_idle_ms = self.person_idle_ms.into_iter().chain(frame.person_idle_ms).reduce(f32::min);
        (self.focus, self.last_click) = (frame.focus, frame.last_click);
        self.notes_toggle = frame.notes_toggle.or(self.notes_toggle.take());
        self.mistakes = frame.mistakes.or(self.mistakes);
        (self.paused, self.won, self.lost) = (frame.paused, frame.won, frame.lost);
    }

    /// Whether nothing suggests that wrong digits end a game here.
    pub fn is_forgiving(&self) -> bool {
        self.site.is_none() && self.mistakes.is_none() && self.lives.is_none()
    }

    /// Why the board cannot be read. One in plain view is not called covered, or we would wait for it in vain.
    pub fn unless_covered(&self, obstacle: Obstacle) -> Obstacle {
        if self.is_overlapped || self.site.is_some() { Obstacle::Covered } else { obstacle }
    }

    /// Whether one more mistake would end the game.
    pub fn is_last_chance(&self) -> bool {
        self.mistakes.is_some_and(|mistakes| mistakes.made + 1 == mistakes.fatal)
    }

    /// Whether no scrolling brings all of the board into view at once.
    pub fn is_oversize(&self) -> bool {
        self.board.is_some_and(|board| {
            !Area { left: self.viewport.left, top: self.viewport.top, ..board }.is_within(self.viewport)
        })
    }
}
