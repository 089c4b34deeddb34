//! The "Why not?" question. From `y` until the person closes it, every digit that they press is asked about the
//! selected cell, and the page gets none of them. `scripts/question.js` holds them back.

use super::Coach;
use crate::Result;
use crate::tab::{Adjustment, Tab};
use board::{Cell, Digit};
use hints::Request;

/// The question, while it is open.
#[derive(Clone, Copy)]
pub struct WhyNot {
    /// The cell that was selected when it was last asked.
    pub selected: Option<Cell>,
}

impl Coach<'_> {
    /// Opens the question if it is closed, and asks it about the selected cell.
    pub(super) fn ask_why_not(&mut self, digit: Option<Digit>) -> Result<()> {
        let earlier = self.why_not.get_or_insert(WhyNot { selected: None }).selected;
        self.tell_page_of_question()?;
        let selected = self.find_selection()?;
        if digit.is_none() {
            // The guide may be pointing at a wrong entry, and the question is then about that.
            return self.ask_about(selected, None);
        }
        self.teaching.guide.close();
        self.ask_about(selected.or(earlier), digit)
    }

    /// Asks the open question about another cell, if the selection has moved.
    pub(super) fn follow_selection(&mut self) -> Result<()> {
        let Some(question) = self.why_not else { return Ok(()) };
        let selected = self.find_selection()?;
        if selected.is_none() || selected == question.selected {
            return Ok(());
        }
        self.teaching.guide.close();
        self.ask_about(selected, None)
    }

    /// Whether the last look showed another cell selected than the open question is about.
    pub(super) fn has_selection_left_question(&self) -> bool {
        let selected = self.game.as_ref().and_then(|game| game.selected).filter(|_| self.schedule.is_board_current());
        self.why_not.is_some_and(|question| selected.is_some() && selected != question.selected)
    }

    pub(super) fn close_why_not(&mut self) -> Result<()> {
        if self.why_not.take().is_some() { self.tell_page_of_question() } else { Ok(()) }
    }

    pub(super) fn tell_page_of_question(&self) -> Result<()> {
        self.tab.adjust(Adjustment::HoldDigits(self.why_not.is_some()))
    }

    fn ask_about(&mut self, cell: Option<Cell>, digit: Option<Digit>) -> Result<()> {
        self.why_not = Some(WhyNot { selected: cell });
        self.consult(Request::WhyNot { cell, digit })
    }
}
