//! All that we can see of a page and do to it, time included. Nothing above this knows that there is a Chrome, so a
//! simulated page can stand in for it.

mod chrome;
mod input;
mod opening;
#[cfg(test)]
pub mod simulated;
mod state;

use std::time::{Duration, Instant};

use image::RgbImage;
use serde::{Deserialize, Serialize};

use super::Result;
use super::area::{Area, Spot};
use board::Digit;
pub use chrome::{ChromeTab, Stamp};
pub use input::{Input, Key};
pub use opening::Destination;
pub use state::{NotesToggle, PageState};

/// A tab of a browser. While the page has a dialog open, all but time and the answer fail with `Obstacle::Dialog`.
pub trait Tab {
    fn now(&self) -> Instant;

    /// Fails once we have been told to end.
    fn sleep(&self, time: Duration) -> Result<()>;

    fn look(&self, look: Look) -> Result<PageState>;

    /// A picture of the whole window.
    fn screenshot(&self) -> Result<RgbImage>;

    /// A picture of a part of the window, drawn anew at `zoom` times the size. A visible window flickers.
    fn close_up(&self, area: Area, zoom: f32) -> Result<RgbImage>;

    /// Has our script follow a board, and tells whether there is one.
    fn pin(&self, pin: Pin) -> Result<bool>;

    /// Where to click a control, if the page has it and nothing lies over it. It is scrolled into view.
    fn control(&self, control: Control) -> Result<Option<Spot>>;

    /// The digits that the page writes as text beside the board, or in something that has just popped up.
    fn labels(&self, which: Labels) -> Result<Vec<Label>>;

    /// Whatever looks like praise, on the page or in these words of a dialog.
    fn praise(&self, dialog: Option<&str>) -> Result<Vec<String>>;

    /// Changes what is on show, and never the game.
    fn adjust(&self, adjustment: Adjustment) -> Result<()>;

    /// Sends a click or a key. The page may act on it late, twice or never.
    fn send(&self, input: Input) -> Result<()>;

    fn since(&self, time: Instant) -> Duration {
        self.now().saturating_duration_since(time)
    }

    /// Clicks a control that writes nothing on the board, and tells whether there was one.
    fn operate(&self, control: Control) -> Result<bool> {
        self.control(control)?.map_or(Ok(false), |spot| self.send(Input::Click(spot)).map(|()| true))
    }
}

/// What a look is for.
#[derive(Clone, Copy, Debug, Default, Serialize)]
pub struct Look {
    /// Whether to copy the board's canvas.
    pub canvas: bool,
    /// Whether we are typing or about to, and so need to know of Escape, mistakes and notes mode.
    pub typing: bool,
    /// For so many milliseconds the person's keys and clicks are kept from the page, where they could misdirect ours.
    pub guard_ms: u64,
}

#[derive(Clone, Copy, Debug, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Pin {
    /// The element that a site's selector names.
    Known,
    /// The element around this part of the window.
    Around(Area),
    /// One of the things that could be a board and are not wholly in view, by its turn.
    OutOfView(u32),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Control {
    Notes,
    Erase,
    Resume,
    /// The next button on the way to closing or refusing a consent banner.
    Consent,
    /// A cell to click, while a tip that such a click clears may be showing.
    Tip,
    /// A place off the board where a click does nothing but close what has popped up.
    Blank,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Labels {
    OffBoard,
    /// Those that have appeared since `Adjustment::RememberLabels`.
    New,
}

/// A lone digit, which may be a key.
#[derive(Clone, Debug, PartialEq, Deserialize)]
pub struct Label {
    pub digit: Digit,
    pub area: Area,
    /// The size of its type. The keys of one pad share it.
    pub size: f32,
    /// Changes when the key's appearance does.
    pub appearance: String,
    /// Whether a click on it would reach it, were it in view.
    pub is_reachable: bool,
}

#[derive(Clone, Debug, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Adjustment {
    /// Scrolls this part of the board, given as shares, into view. It may lie off the board.
    Reveal(Area),
    /// Scrolls the board to the top of the window, from under a bar at the bottom.
    Raise,
    RememberScroll,
    RestoreScroll,
    RememberLabels,
    /// Hides or shows again what gets in the way of reading: our marks, and buttons that overlap the board's edge.
    Unclutter(bool),
    /// Takes our marks off the cells with these indices.
    LiftMarks(Vec<usize>),
    /// Says in our panel what we are waiting for.
    Status(String),
    /// Whether the person's digits are questions for us, and are kept from the page.
    HoldDigits(bool),
    /// Selects the text of the field that has the focus, so that the next key replaces it.
    SelectField,
    /// A text field may tell its page of a digit only once it is left.
    LeaveField,
    /// Lets the person's keys and clicks through again.
    LowerGuard,
    /// Shows a hidden tab. A minimised window is the person's choice, and stays so.
    BringForward,
}
