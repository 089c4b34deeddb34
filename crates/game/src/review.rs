//! A look back at a finished game: where the player stalled, and what was there to find.

use itertools::Itertools;
use serde::Serialize;

use crate::log::Moment;
use crate::moves::{Sheet, State};
use crate::{Ending, Game, Move, Refusal, Summary};
use board::Grid;
use hints::{Candidates, Scene, Technique, Tutor};

/// A wait for the next digit is a stall if it lasts at least this long, and at least `TIMES_THE_USUAL` times the
/// player's usual wait.
const SHORTEST_STALL_MS: u64 = 15_000;
const TIMES_THE_USUAL: u64 = 3;
const MOST_STALLS: usize = 4;

#[derive(Debug, Serialize)]
#[cfg_attr(feature = "wire", derive(ts_rs::TS))]
pub struct Review {
    #[serde(flatten)]
    summary: Summary,
    /// Whether the moves have times. Games saved by the first release have none.
    is_timed: bool,
    is_unaided: bool,
    /// In the order of the game.
    stalls: Vec<Stall>,
}

#[derive(Debug, Serialize)]
#[cfg_attr(feature = "wire", derive(ts_rs::TS))]
struct Stall {
    at_ms: u64,
    took_ms: u64,
    was_helped: bool,
    digits: Grid,
    /// The hardest technique on the easiest path to a digit, if it can be practised.
    technique: Option<Technique>,
    title: String,
    /// The scenes that explain that path.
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

impl Review {
    /// The review of a game that has ended.
    pub fn of(game: &Game) -> Result<Self, Refusal> {
        game.outcome().ok_or(Refusal::NotOver)?;
        let waits = waits(game);
        let usual = waits.iter().map(Wait::ms).sorted().nth(waits.len().saturating_sub(1) / 2).unwrap_or_default();
        let least = if waits.len() > 2 { SHORTEST_STALL_MS.max(TIMES_THE_USUAL * usual) } else { SHORTEST_STALL_MS };
        let stalled =
            waits.iter().enumerate().filter(|(_, wait)| wait.ms() >= least || wait.was_helped() && !wait.is_shortcut);
        let longest = stalled.k_largest_by_key(MOST_STALLS, |(_, wait)| wait.ms()).sorted_by_key(|&(index, _)| index);
        Ok(Self {
            summary: game.summary(),
            is_timed: game.log.moment(game.history.played().len().saturating_sub(1)).is_some(),
            is_unaided: game.log.helps == 0,
            stalls: longest.filter_map(|(_, wait)| stall(game, wait)).collect(),
        })
    }
}

fn waits(game: &Game) -> Vec<Wait> {
    let (played, mut waits) = (game.history.played(), Vec::new());
    let (mut sheet, mut from) = (State::new(game.puzzle()).sheet, Some(Moment::default()));
    let mut most_right = game.givens().filled().len();
    game.history.retrace(|index, state| {
        let (right, to) = (game.judge.right_digits(&state.sheet).filled().len(), game.log.moment(index));
        let is_fatal = index + 1 == played.len() && game.outcome() == Some(Ending::Lost);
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

/// Works out what the player could have found during a wait, on the board without their mistakes.
fn stall(game: &Game, wait: &Wait) -> Option<Stall> {
    let (tutor, digits) = (Tutor::knowing(game.judge.solution?), game.judge.right_digits(&wait.sheet));
    let mut board = Candidates::under(game.puzzle().rules(), &digits);
    for (cell, digit) in tutor.solution().digits() {
        board.narrow(cell, (board.get(cell) - wait.sheet.banned[cell]) | digit);
    }
    let path = tutor.next_placement(&board).ok()?;
    let hardest = path.iter().max_by_key(|step| step.technique)?;
    let start_ms = game.clock.elapsed_ms - game.elapsed_ms();
    Some(Stall {
        at_ms: wait.from.0.saturating_sub(start_ms),
        took_ms: wait.ms(),
        was_helped: wait.was_helped(),
        digits,
        technique: Some(hardest.technique).filter(|technique| technique.can_be_needed()),
        title: hardest.technique.title(),
        scenes: Scene::telling(&board, &path),
    })
}
