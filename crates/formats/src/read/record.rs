//! A puzzle as it is handed out.

use super::leftover::Leftover;
use crate::{Format, Puzzle, tidy_title};
use board::{Doubts, Grid, Position};
use game::StoredGame;

/// A puzzle, and where it was found.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Record {
    /// The puzzle.
    pub puzzle: Puzzle,
    /// Its title or name, as one short line.
    pub title: Option<String>,
    /// The line where it starts, from 1.
    pub line: usize,
    /// The format that is closest to how it was written.
    pub format: Format,
    /// What of the puzzle's own text was not used, or had to be guessed at. Show it to the person.
    pub remark: Option<String>,
    /// Whether the remark quotes something that may be a rule. Show such a remark even where you skip others.
    pub may_have_other_rules: bool,
    /// The whole game with its history, if the text is a saved one.
    pub game: Option<Box<StoredGame>>,
    /// What a scan left open about its givens and its notes.
    pub doubts: Doubts,
    /// What stands with it and was not used, until the verdict on that is in.
    pub(super) leftovers: Vec<Leftover>,
}

impl Record {
    /// It gets its line when it is found.
    pub(super) fn new(puzzle: Puzzle, format: Format) -> Self {
        let (title, remark, game, doubts, leftovers) = (None, None, None, Doubts::default(), Vec::new());
        Self { puzzle, title, line: 0, format, remark, may_have_other_rules: false, game, doubts, leftovers }
    }

    /// What several puzzles of one line have in common, before each takes its place in it.
    pub(super) fn blank(format: Format) -> Self {
        Self::new(Grid::EMPTY.into(), format)
    }

    pub(super) fn standard(position: Position, format: Format) -> Self {
        Self::new(Puzzle::Standard(position), format)
    }

    pub(super) fn titled(self, title: Option<&str>) -> Self {
        Self { title: title.and_then(tidy_title), ..self }
    }

    pub(super) fn leaving(mut self, leftovers: impl IntoIterator<Item = Leftover>) -> Self {
        self.leftovers.extend(leftovers);
        self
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

    pub(super) fn position_mut(&mut self) -> Option<&mut Position> {
        if let Puzzle::Standard(position) = &mut self.puzzle { Some(position) } else { None }
    }

    pub(super) fn has_cages(&self) -> bool {
        self.puzzle.position().is_ok_and(|position| !position.rules().is_classic())
    }
}
