//! Whether the game is won, so that it is said once.

use std::time::{Duration, Instant};

use crate::Result;
use crate::eyes::Victory;
use crate::tab::Tab;
use board::Grid;

/// How long a known site may take to say that a solved board is won.
const CELEBRATION: Duration = Duration::from_secs(3);

#[derive(Default)]
pub struct Verdict {
    pub victory: Victory,
    stage: Stage,
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Stage {
    #[default]
    Playing,
    /// One digit is missing, so a board that vanishes may have been won.
    LastDigit,
    /// The board has been solved since then, and the site has yet to say so.
    Solved(Instant),
    Won,
}

impl Verdict {
    pub fn begin_game(&mut self, tab: &dyn Tab) -> Result<()> {
        Victory::not_yet(tab).map(|victory| self.victory = victory)
    }

    /// Follows the board, and tells whether it alone proves a win.
    pub fn follow(&mut self, digits: &Grid, is_known_site: bool) -> bool {
        self.stage = match self.stage {
            _ if !digits.is_solved() && digits.filled().len() >= 80 => Stage::LastDigit,
            _ if !digits.is_solved() => Stage::Playing,
            Stage::Playing | Stage::LastDigit => Stage::Solved(Instant::now()),
            later => later,
        };
        digits.is_solved() && !is_known_site
    }

    /// We have sent the digit that fills the board.
    pub fn expect_praise(&mut self) {
        if self.stage == Stage::Playing {
            self.stage = Stage::LastDigit;
        }
    }

    pub fn is_praised(&self, tab: &dyn Tab) -> bool {
        self.stage != Stage::Playing && self.victory.is_shown(tab).unwrap_or(false)
    }

    pub fn is_awaited(&self) -> bool {
        matches!(self.stage, Stage::Solved(_))
    }

    pub fn is_overdue(&self) -> bool {
        matches!(self.stage, Stage::Solved(since) if since.elapsed() > CELEBRATION)
    }

    /// Tells whether that is news.
    pub fn declare_win(&mut self) -> bool {
        std::mem::replace(&mut self.stage, Stage::Won) != Stage::Won
    }
}
