//! A puzzle as it is handed out.

use super::leftover::Leftover;
use crate::{Format, Puzzle, Tags, tidy_title};
use board::{Constraint, Doubts, Grid, NINE, Position, RuleError};
use game::StoredGame;

/// A puzzle, and where it was found.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Record {
    /// The puzzle.
    pub puzzle: Puzzle,
    /// Its title or name, as one short line.
    pub title: Option<String>,
    /// Its id, and the other fields of its row.
    pub tags: Tags,
    /// The line where it starts, from 1.
    pub line: usize,
    /// The format that is closest to how it was written.
    pub format: Format,
    /// A warning about anything in the puzzle's text that was left out or had to be guessed at. Show it to the user.
    pub remark: Option<String>,
    /// Whether the warning quotes something that may be a rule. Show such a warning even where you skip others.
    pub may_have_other_rules: bool,
    /// The whole game with its history, if the text is a saved one.
    pub game: Option<Box<StoredGame>>,
    /// What a scan left open about its givens and its notes.
    pub doubts: Doubts,
    /// What stands with the puzzle and was not used. It is empty once the record has been vetted.
    pub(super) leftovers: Vec<Leftover>,
}

impl Record {
    /// A record with no line yet. It gets one when it is added to what has been found.
    pub(super) fn new(puzzle: Puzzle, format: Format) -> Self {
        let (title, remark, game, doubts, leftovers) = (None, None, None, Doubts::default(), Vec::new());
        let tags = Tags::default();
        Self { puzzle, title, tags, line: 0, format, remark, may_have_other_rules: false, game, doubts, leftovers }
    }

    /// A template for what the puzzles of one line have in common. Each replaces its empty grid.
    pub(super) fn blank(format: Format) -> Self {
        Self::new(Grid::empty(NINE).into(), format)
    }

    pub(super) fn standard(position: Position, format: Format) -> Self {
        Self::new(position.into(), format)
    }

    pub(super) fn titled(self, title: Option<&str>) -> Self {
        Self { title: title.and_then(tidy_title), ..self }
    }

    pub(super) fn leaving(mut self, leftovers: impl IntoIterator<Item = Leftover>) -> Self {
        self.leftovers.extend(leftovers);
        self
    }

    pub(super) fn also_under(mut self, more: impl IntoIterator<Item: Into<Constraint>>) -> Result<Self, RuleError> {
        let position = self.puzzle.position_mut();
        *position = position.clone().under(position.rules().and(more.into_iter().map(Into::into))?);
        Ok(self)
    }

    pub(super) fn remarking(mut self, remark: Option<impl Into<String>>) -> Self {
        remark.into_iter().for_each(|remark| self.remark(remark.into()));
        self
    }

    pub(super) fn remark(&mut self, remark: String) {
        match &mut self.remark {
            Some(earlier) if earlier.contains(&remark) => {}
            Some(earlier) => earlier.extend(["; ", &remark]),
            None => self.remark = Some(remark),
        }
    }

    /// The position, for the formats that know only 9×9 boards.
    pub(super) fn position_mut(&mut self) -> Option<&mut Position> {
        Some(self.puzzle.position_mut()).filter(|position| position.side() == NINE)
    }

    pub(super) fn has_cages(&self) -> bool {
        self.puzzle.rules().has_cages()
    }
}
