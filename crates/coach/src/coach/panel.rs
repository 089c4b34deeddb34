//! What the overlay shows.

use serde::{Deserialize, Serialize};

use super::Coach;
use super::commands::Fill;
use crate::Result;
use crate::area::{Area, Spot};
use board::{Cell, CellSet, DigitSet, Position};
use hints::Scene;

/// How the person likes the panel.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct PanelSettings {
    /// Where they have dragged it, as shares of the window. With none, it finds its own place.
    spot: Option<Spot>,
    collapsed: bool,
    /// Whether they have been told what the names of cells and boxes mean.
    knows_names: bool,
}

#[derive(Default)]
pub struct Panel {
    message: Option<String>,
    /// What the message asks, if it is a question.
    question: Option<Question>,
    pub shows_candidates: bool,
    /// Whether the board is out of sight, so that nothing may be drawn on its place.
    pub is_board_hidden: bool,
}

/// Many moves that wait for the person's word.
pub struct Question {
    pub fill: Fill,
    /// The board that they were asked about.
    pub position: Position,
    /// The label of the button that says yes.
    pub answer: &'static str,
}

#[derive(Serialize)]
struct Overlay<'a> {
    /// As shares of the board. Without them, nothing is drawn on it.
    cells: &'a [Area],
    dark: bool,
    killer: bool,
    /// What the selected cell's cage can still be.
    cage: Option<String>,
    scene: Option<Scene>,
    candidates: Option<Vec<DigitSet>>,
    message: &'a str,
    answer: Option<&'a str>,
    /// Whether "Why not?" is open.
    why_not: bool,
}

impl Panel {
    pub fn say(&mut self, message: impl Into<String>) {
        (self.message, self.question) = (Some(message.into()), None);
    }

    pub fn ask(&mut self, message: String, question: Question) {
        (self.message, self.question) = (Some(message), Some(question));
    }

    /// Takes the message away, and gives the question that it asked.
    pub fn clear(&mut self) -> Option<Question> {
        self.message = None;
        self.question.take()
    }

    pub fn is_silent(&self) -> bool {
        self.message.is_none()
    }
}

/// Adds to a message that the notes of these cells were left out, if there are any.
pub fn with_unsure_notes(message: String, cells: CellSet) -> String {
    if cells.is_empty() {
        return message;
    }
    format!("{message} The notes in {cells} cannot be made out, so they were left alone.").trim_start().into()
}

impl Coach<'_> {
    pub(super) fn draw(&mut self) -> Result<()> {
        let Some(game) = &self.game else { return Ok(()) };
        if self.why_not.is_some() {
            // The panel is about to promise that nothing is entered, and the page may have been loaded anew.
            self.tell_page_of_question()?;
        }
        let overlay = Overlay {
            cells: if self.panel.is_board_hidden { &[] } else { &game.layout.cells },
            dark: game.is_dark,
            killer: !game.position.rules().is_classic(),
            cage: game.cage().map(|cage| self.teaching.candidates(&game.position).combinations_in_words(cage)),
            scene: self.teaching.guide.scene(&game.position),
            candidates: self.panel.shows_candidates.then(|| self.teaching.written_candidates(&game.position)),
            message: self.panel.message.as_deref().unwrap_or_default(),
            answer: self.panel.question.as_ref().map(|question| question.answer),
            why_not: self.why_not.is_some(),
        };
        let drawn: Vec<usize> = self.tab.call("show", overlay)?;
        self.eyes.expect_marks(drawn.into_iter().filter_map(Cell::new).collect());
        Ok(())
    }
}
