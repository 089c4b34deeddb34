//! Watching for the win, so that it is announced exactly once.

use std::time::Duration;

use crate::error::Result;
use crate::eyes::Victory;
use crate::moment::Moment;
use crate::tab::Tab;
use board::Position;

/// How long a known site may take to say that a solved board is won.
const CELEBRATION: Duration = Duration::from_secs(3);

pub struct WinWatch<'a> {
    tab: &'a dyn Tab,
    pub victory: Victory,
    stage: Stage,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Stage {
    Playing,
    /// One digit is missing, so a board that vanishes may have been won.
    LastDigit,
    /// The board has been solved since this moment, and the site has not said so yet.
    Solved(Moment),
    Won,
}

impl<'a> WinWatch<'a> {
    pub fn new(tab: &'a dyn Tab) -> Self {
        Self { tab, victory: Victory::default(), stage: Stage::Playing }
    }

    pub async fn begin_game(&mut self) -> Result<()> {
        Victory::not_yet(self.tab).await.map(|victory| self.victory = victory)
    }

    /// Follows the board, and tells whether it alone proves a win.
    pub fn follow(&mut self, position: &Position, is_known_site: bool) -> bool {
        let is_solved = position.digits().unfilled().is_empty() && position.rules().is_solved(position.digits());
        self.stage = match self.stage {
            _ if !is_solved && position.digits().unfilled().len() <= 1 => Stage::LastDigit,
            _ if !is_solved => Stage::Playing,
            Stage::Playing | Stage::LastDigit => Stage::Solved(self.tab.now()),
            later => later,
        };
        is_solved && !is_known_site
    }

    /// Takes note that we have sent the digit that fills the board.
    pub fn expect_praise(&mut self) {
        if self.stage == Stage::Playing {
            self.stage = Stage::LastDigit;
        }
    }

    pub async fn is_praised(&self) -> bool {
        self.stage != Stage::Playing && self.victory.is_shown(self.tab).await.unwrap_or(false)
    }

    pub fn is_awaited(&self) -> bool {
        matches!(self.stage, Stage::Solved(_))
    }

    pub fn is_overdue(&self) -> bool {
        matches!(self.stage, Stage::Solved(since) if self.tab.since(since) > CELEBRATION)
    }

    /// Takes note of the win, and tells whether it is new.
    pub fn declare_win(&mut self) -> bool {
        std::mem::replace(&mut self.stage, Stage::Won) != Stage::Won
    }
}
