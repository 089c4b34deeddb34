//! What we have learnt of a page's ways.

use std::time::Duration;

use super::RESPONSE;
use super::selection::Highlight;

/// After this many keys that the page showed at once, one picture may confirm a key and the next selection together.
const TRUST: u32 = 3;

#[derive(Default)]
pub struct Habits {
    pub(super) highlight: Highlight,
    pub(super) steering: Steering,
    pub(super) entry: Entry,
    /// Keys that have had their effect.
    pub(super) landed: u32,
    /// The most that a key's effect has come later than the next picture. Such a key could land in the next cell.
    pub(super) delay: Duration,
    /// Whether no click shows. Only the digit then proves where it went, which is risked only where none can lose.
    pub(super) hides_selection: bool,
    pub(super) misstates_notes_mode: bool,
}

/// How cells are selected.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Steering {
    /// By clicks, but on a known site by arrows where that is faster.
    #[default]
    Fastest,
    Clicks,
    Arrows,
}

/// How digits go in.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Entry {
    #[default]
    Keys,
    /// A cell, and then a key of the keypad on the screen.
    Keypad,
    /// A key of that keypad, and then a cell. Every click on the board writes a digit.
    DigitFirst,
}

impl Habits {
    /// How long to wait for a key's effect before it counts as lost. The first shows how slow the page is.
    pub(super) fn patience(&self, attempt: u32) -> Duration {
        let usual = RESPONSE + RESPONSE * attempt / 2 + 2 * self.delay;
        if self.landed == 0 && attempt == 0 { 5 * usual } else { usual }
    }
    /// Whether the next cell may be selected before this key's effect is seen.
    pub(super) fn may_run_ahead(&self) -> bool {
        self.landed >= TRUST && self.delay.is_zero() && !self.hides_selection && self.entry != Entry::DigitFirst
    }
}
