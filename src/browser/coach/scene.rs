//! What the overlay shows.

use serde::Serialize;

use super::Coach;
use super::lesson::{MOVE, WHERE, WHY};
use crate::board::{Cell, DigitSet};
use crate::browser::Result;
use crate::browser::sight::Area;
use crate::hints::Step;

const WELCOME: &str = "Play as usual. When you are stuck, press h to see where to look, and h again to learn why.";

#[derive(Serialize)]
struct Scene<'a> {
    /// As shares of the board. Without them, nothing is drawn on it.
    cells: &'a [Area],
    dark: bool,
    step: Option<&'a Step>,
    depth: u8,
    candidates: Option<Vec<DigitSet>>,
    title: &'a str,
    text: &'a str,
    /// Whether the text is a question.
    asking: bool,
}

impl Coach<'_> {
    pub(super) fn draw(&mut self) -> Result<()> {
        let Some(board) = &self.board else { return Ok(()) };
        let (title, text) = match (&self.message, &self.lesson.open) {
            (Some(message), _) => ("", message.as_str()),
            (_, Some((step, level))) => (step.title.as_str(), words(step, *level)),
            (None, None) => ("", WELCOME),
        };
        let all = self.shows_candidates.then(|| self.lesson.candidates(&board.position));
        self.eyes.show(Scene {
            cells: if self.is_obscured { &[] } else { &board.cells },
            dark: board.is_dark,
            step: self.lesson.open.as_ref().map(|(step, _)| step),
            depth: self.lesson.open.as_ref().map_or(MOVE, |(_, level)| *level),
            candidates: all.map(|all| Cell::all().map(|cell| all.get(cell)).collect()),
            title,
            text,
            asking: self.unconfirmed.is_some(),
        })
    }
}

/// What a step says at a level of hint.
pub fn words(step: &Step, level: u8) -> &str {
    match level {
        WHERE => &step.look,
        WHY => &step.text,
        _ => &step.action,
    }
}
