//! A look back at a finished game: where the player stalled, and what was there to find.

use itertools::Itertools;
use serde::Serialize;

use super::log::Moment;
use super::moves::{Sheet, State};
use super::{Game, Move, Outcome, Refusal, Summary};
use board::Grid;
use hints::{Candidates, Scene, Technique};

/// A wait for the next digit is a stall if it is this long, and so many times the player's usual wait.
const SHORTEST_STALL_MS: u64 = 15_000;
const TIMES_THE_USUAL: u64 = 3;
const MOST_STALLS: usize = 4;

#[derive(Debug, Serialize)]
pub struct Review {
    #[serde(flatten)]
    summary: Summary,
    /// A game of the first release has no times for its moves.
    is_timed: bool,
    is_unaided: bool,
    /// In the order of the game.
    stalls: Vec<Stall>,
}

#[derive(Debug, Serialize)]
struct Stall {
    at_ms: u64,
    took_ms: u64,
    was_helped: bool,
    digits: Grid,
    /// The hardest step on the easiest way to a digit, if it can be practised.
    technique: Option<Technique>,
    title: String,
    /// Every step of that way.
    scenes: Vec<Scene>,
}

/// The time from one right digit to the next.
struct Wait {
    sheet: Sheet,
    from: Moment,
    to: Moment,
    /// Whether it ended with many digits that were filled in for the player.
    is_shortcut: bool,
}

impl Wait {
    fn ms(&self) -> u64 {
        self.to.0.saturating_sub(self.from.0)
    }

    fn was_helped(&self) -> bool {
        self.to.1 > self.from.1
    }
}

impl Game {
    pub fn review(&self) -> Result<Review, Refusal> {
        self.outcome().ok_or(Refusal::NotOver)?;
        let waits = self.waits();
        let usual = waits.iter().map(Wait::ms).sorted().nth(waits.len().saturating_sub(1) / 2).unwrap_or_default();
        let least = if waits.len() > 2 { SHORTEST_STALL_MS.max(TIMES_THE_USUAL * usual) } else { SHORTEST_STALL_MS };
        let stalled =
            waits.iter().enumerate().filter(|(_, wait)| wait.ms() >= least || wait.was_helped() && !wait.is_shortcut);
        let longest = stalled.k_largest_by_key(MOST_STALLS, |(_, wait)| wait.ms()).sorted_by_key(|&(index, _)| index);
        Ok(Review {
            summary: self.summary(),
            is_timed: self.log.moment(self.history.played().len().saturating_sub(1)).is_some(),
            is_unaided: self.log.helps == 0,
            stalls: longest.filter_map(|(_, wait)| self.stall(wait)).collect(),
        })
    }

    fn waits(&self) -> Vec<Wait> {
        let (played, mut waits) = (self.history.played(), Vec::new());
        let (mut sheet, mut from) = (State::new(self.puzzle()).sheet, Some(Moment::default()));
        let mut most_right = self.givens().filled().len();
        self.history.retrace(|index, state| {
            let (right, to) = (self.judge.right_digits(&state.sheet).filled().len(), self.log.moment(index));
            let is_fatal = index + 1 == played.len() && self.outcome() == Some(Outcome::Lost);
            if played[index] == Move::Restart {
                waits.clear();
                (sheet, from, most_right) = (state.sheet.clone(), to, right);
            } else if right > most_right || is_fatal {
                let is_shortcut = right > most_right + 1 && !state.revealed;
                let sheet = std::mem::replace(&mut sheet, state.sheet.clone());
                waits.extend(from.zip(to).map(|(from, to)| Wait { sheet, from, to, is_shortcut }));
                (from, most_right) = (to, right);
            }
        });
        waits
    }

    /// What was there to find is worked out without the player's mistakes.
    fn stall(&self, wait: &Wait) -> Option<Stall> {
        let (tutor, digits) = (self.tutor().ok()?, self.judge.right_digits(&wait.sheet));
        let mut board = Candidates::under(self.puzzle().rules(), &digits);
        for (cell, digit) in tutor.solution().digits() {
            board.narrow(cell, !wait.sheet.banned[cell.index()] | digit);
        }
        let route = tutor.next_placement(&board).ok()?;
        let hardest = route.iter().max_by_key(|step| step.technique)?;
        let start_ms = self.clock.elapsed_ms - self.elapsed_ms();
        Some(Stall {
            at_ms: wait.from.0.saturating_sub(start_ms),
            took_ms: wait.ms(),
            was_helped: wait.was_helped(),
            digits,
            technique: Some(hardest.technique).filter(|technique| technique.can_be_needed()),
            title: hardest.technique.title(),
            scenes: Scene::telling(&board, &route),
        })
    }
}
