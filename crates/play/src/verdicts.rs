//! Solves the puzzles of games, without holding anything else up.
//!
//! A killer can take minutes. So it is solved a slice at a time, never under the data folder's lock, and only once: a
//! verdict that took long is stored.

use std::collections::{HashMap, VecDeque};
use std::sync::{Arc, Mutex, PoisonError};

use axum::http::HeaderMap;
use serde::{Deserialize, Serialize};

use super::folder::Document;
use super::store::Store;
use super::{Failure, blocking};
use board::{Grid, Position, Rules};
use solver::{KillerSearch, Verdict, solve};

/// About a tenth of a second.
const GUESSES_IN_A_SLICE: u64 = 20_000;
/// A verdict that is dropped from the file only has to be worked out again.
const MOST_STORED: usize = 200;

/// The killers that this server has solved or begun, by [`key_of`].
#[derive(Default)]
pub(super) struct Verdicts(Mutex<HashMap<String, Arc<Mutex<Solving>>>>);

#[derive(Default)]
enum Solving {
    #[default]
    NotBegun,
    UnderWay(Box<KillerSearch>),
    Done(Verdict),
}

/// The killers that took long, the oldest first.
#[derive(Default, Serialize, Deserialize)]
pub(super) struct SlowKillers {
    solved: VecDeque<Solved>,
}

#[derive(Serialize, Deserialize)]
struct Solved {
    givens: Grid,
    cages: Rules,
    solution: Grid,
    unique: bool,
}

impl Document for SlowKillers {
    const FILE: &str = "solved.json";
}

impl Verdicts {
    /// The verdict on a position's givens, or [`Failure::Working`] if another slice of work has not brought it yet.
    /// The caller must not hold the store's lock.
    pub fn on(&self, position: &Position, store: &Store) -> Result<Verdict, Failure> {
        let (givens, rules) = (position.givens(), position.rules());
        if rules.is_classic() {
            return Ok(solve(givens));
        }
        let entry = self.0.lock().unwrap_or_else(PoisonError::into_inner).entry(key_of(position)).or_default().clone();
        let mut solving = entry.lock().unwrap_or_else(PoisonError::into_inner);
        let is_slow = matches!(*solving, Solving::UnderWay(_));
        let mut search = match std::mem::take(&mut *solving) {
            Solving::Done(verdict) => return Ok(solving.finish(verdict)),
            Solving::UnderWay(search) => search,
            Solving::NotBegun => match stored_verdict(position, store) {
                Some(verdict) => return Ok(solving.finish(verdict)),
                None => KillerSearch::new(rules, givens, 2).into(),
            },
        };
        let Some(outcome) = search.advance(GUESSES_IN_A_SLICE) else {
            let percent = (100.0 * search.share_done()) as u8;
            *solving = Solving::UnderWay(search);
            return Err(Failure::Working { percent });
        };
        if let Some(solution) = outcome.solution.filter(|_| is_slow) {
            let solved = Solved { givens: *givens, cages: rules.clone(), solution, unique: outcome.solutions == 1 };
            // The game can go on if this is not stored. It is then solved again after a restart.
            let _ = store.lock().and_then(|library| {
                library.folder.change_document(|killers: &mut SlowKillers| {
                    killers.solved.push_back(solved);
                    killers.solved.drain(..killers.solved.len().saturating_sub(MOST_STORED));
                })
            });
        }
        Ok(solving.finish(Verdict::of(outcome, givens)))
    }
}

impl Solving {
    fn finish(&mut self, verdict: Verdict) -> Verdict {
        *self = Self::Done(verdict);
        verdict
    }
}

/// A text that is the same for positions with the same givens and cages.
pub(super) fn key_of(position: &Position) -> String {
    serde_json::to_string(&(position.givens(), position.rules())).expect("a puzzle is JSON")
}

fn stored_verdict(position: &Position, store: &Store) -> Option<Verdict> {
    let killers: SlowKillers = store.lock().ok()?.folder.read_document().ok()?;
    let is_it = |it: &Solved| (&it.givens, &it.cages) == (position.givens(), position.rules());
    let is_sound = |it: &Solved| it.cages.is_solved(&it.solution) && it.solution.contains(&it.givens);
    let Solved { solution, unique, .. } = killers.solved.into_iter().find(|it| is_it(it) && is_sound(it))?;
    Some(if unique { Verdict::Unique(solution) } else { Verdict::Multiple(solution) })
}

/// Repeats a request's work until its puzzle is solved, or its caller hangs up. A caller that sends
/// `Prefer: respond-async`, as the page does, is told the progress after each slice instead, and asks again itself.
pub(super) async fn until_solved<T: Send + 'static>(
    headers: &HeaderMap,
    work: impl FnOnce() -> Result<T, Failure> + Clone + Send + 'static,
) -> Result<T, Failure> {
    let wants_progress = headers.get("prefer").is_some_and(|preference| preference == "respond-async");
    loop {
        match blocking(work.clone()).await {
            Err(Failure::Working { .. }) if !wants_progress => {}
            done => return done,
        }
    }
}
