//! What the panel says, and drawing it together with the marks on the board.

use super::seen_game::SeenGame;
use super::teaching::Teaching;
use crate::error::Result;
use crate::tab::{Adjustment, Fill, Overlay, Tab};
use board::{CellSet, Position};
use game::Game;
use hints::Remainder;

#[derive(Default)]
pub struct Panel {
    message: Option<String>,
    /// What the message asks, if it is a question.
    question: Option<Confirmation>,
    pub shows_candidates: bool,
    /// Whether the board is out of sight, so that nothing may be drawn on its place.
    pub is_board_hidden: bool,
    /// Whether "Why not?" is open, so that the page must not get the person's digits.
    pub asks_why_not: bool,
    /// The review in words of the game that was just won, and that game.
    pub review: Option<(String, Game)>,
}

/// Many moves that wait for the person to say yes.
pub struct Confirmation {
    pub fill: Fill,
    /// The board that they were asked about.
    pub position: Position,
    /// The label of the button that says yes.
    pub answer: &'static str,
}

impl Panel {
    pub fn say(&mut self, message: impl Into<String>) {
        (self.message, self.question) = (Some(message.into()), None);
    }

    pub fn say_solved(&mut self) {
        let review = self.review.as_ref().map_or("Start a new game whenever you like.", |(text, _)| text);
        self.say(format!("Solved. {review}"));
    }

    pub fn ask(&mut self, message: String, question: Confirmation) {
        (self.message, self.question) = (Some(message), Some(question));
    }

    /// Takes the message away, and gives the question that it asked.
    pub fn clear(&mut self) -> Option<Confirmation> {
        self.message = None;
        self.question.take()
    }

    pub fn is_silent(&self) -> bool {
        self.message.is_none()
    }

    /// Draws the overlay, and gives the cells that now have marks on them.
    pub async fn show(&self, tab: &dyn Tab, game: &SeenGame, teaching: &Teaching) -> Result<CellSet> {
        if self.asks_why_not {
            // The panel is about to promise that nothing is entered. The page may have been reloaded since we last
            // told it to hold digits back, so we tell it again.
            tab.adjust(Adjustment::HoldDigits(true)).await?;
        }
        let rules = game.position.rules();
        let remainder = |cage| Remainder::of(&teaching.candidates(&game.position), cage).summary();
        let overlay = Overlay {
            cells: if self.is_board_hidden { &[] } else { &game.layout.cells },
            dark: game.is_dark,
            killer: rules.has_cages(),
            houses: rules.houses().iter().map(|&house| (house, rules.cells_of(house))).collect(),
            heading: game.cage().map(remainder).or_else(|| game.kind()),
            scene: teaching.guide.scene(&game.position),
            candidates: self.shows_candidates.then(|| teaching.written_candidates(&game.position)),
            message: self.message.as_deref().unwrap_or_default(),
            answer: self.question.as_ref().map(|question| question.answer),
            why_not: self.asks_why_not,
            has_review: self.review.is_some(),
            bookmark: serde_json::json!(teaching.bookmark(&game.position, self.shows_candidates, self.asks_why_not)),
        };
        Ok(tab.show(&overlay).await?.into_iter().filter_map(|index| game.layout.side().get_nth(index)).collect())
    }
}

/// Adds to a message that the notes of these cells were left alone, if there are any such cells.
pub fn with_unsure_notes(message: String, cells: CellSet) -> String {
    if cells.is_empty() {
        return message;
    }
    format!("{message} The notes in {cells} cannot be made out, so they were left alone.").trim_start().into()
}
