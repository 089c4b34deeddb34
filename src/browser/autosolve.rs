//! Reads a board, solves it, types the solution in, and asks the page who won.

use std::time::{Duration, Instant};

use serde::Serialize;

use super::error::unless_blocked;
use super::eyes::{Eyes, Licence};
use super::hands::{Edit, Habits, Hands, Manner};
use super::puzzle::Puzzle;
use super::{Error, Obstacle, Page, Result};
use crate::board::{CellSet, Grid};
use crate::vision::Reading;

/// A page may be busy, or covered just as the last digit goes in. It is then read afresh, this many times in all.
const ROUNDS: u32 = 3;
/// How long a page may celebrate before it says so: a known site, and any other.
const WIN_LIMITS: (Duration, Duration) = (Duration::from_secs(6), Duration::from_millis(2500));

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Status {
    Won,
    /// The page shows no sign of a win.
    Filled,
    Stopped,
}

/// The milliseconds that each stage took.
#[derive(Clone, Copy, Debug, Default, Serialize)]
pub struct Stages {
    /// Starting or attaching to the browser, and opening the page.
    pub open: u64,
    /// Until the board was steady, read and solved.
    pub read: u64,
    /// From then until the last key.
    #[serde(rename = "type")]
    pub typing: u64,
    /// From then until the page's verdict.
    pub confirm: u64,
}

#[derive(Debug, Serialize)]
pub struct Outcome {
    pub status: Status,
    /// The number of cells that we put a digit in.
    pub typed: usize,
    pub givens: Option<Grid>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub reason: Option<String>,
    pub ms: Stages,
}

impl Outcome {
    /// Stopped before there was a page.
    pub fn stopped(reason: &Error) -> Self {
        Self {
            status: Status::Stopped,
            typed: 0,
            givens: None,
            reason: Some(reason.to_string()),
            ms: Stages::default(),
        }
    }
}

/// Fails when a wait must end.
pub type Check<'a> = &'a dyn Fn() -> Result<()>;

pub struct Autosolve<'a> {
    /// How long to wait for a readable board.
    pub timeout: Duration,
    pub pace: Duration,
    /// Told what we are waiting for.
    pub on_wait: &'a dyn Fn(&str),
    /// Asks whether these digits are what the page shows, when one more mistake would end the game.
    pub confirm: &'a dyn Fn(&Grid, Check) -> Result<bool>,
}

#[derive(Default)]
struct Progress {
    puzzle: Option<Puzzle>,
    read_at: Option<Instant>,
    last_key: Option<Instant>,
    placed: CellSet,
}

impl Autosolve<'_> {
    /// Plays the page. `started` is when we began to open it.
    pub fn run(&self, page: &mut Page, started: Instant) -> Outcome {
        let (opened, mut progress) = (Instant::now(), Progress::default());
        let result = match self.play(&mut Eyes::new(page, self.on_wait), &mut progress) {
            Err(Error::Blocked(Obstacle::Won)) => Ok(Status::Won),
            other => other,
        };
        let read_at = progress.read_at.unwrap_or_else(Instant::now);
        let typed_at = progress.last_key.unwrap_or(read_at);
        let ms = |from: Instant, to: Instant| to.duration_since(from).as_millis() as u64;
        Outcome {
            status: *result.as_ref().unwrap_or(&Status::Stopped),
            typed: progress.placed.len(),
            givens: progress.puzzle.map(|puzzle| puzzle.givens),
            reason: result.err().map(|error| error.to_string()),
            ms: Stages {
                open: ms(started, opened),
                read: ms(opened, read_at),
                typing: ms(read_at, typed_at),
                confirm: ms(typed_at, Instant::now()),
            },
        }
    }

    fn play(&self, eyes: &mut Eyes, progress: &mut Progress) -> Result<Status> {
        let manner = Manner { pace: self.pace, patience: self.timeout, restores_selection: false };
        let (mut habits, mut confirmed) = (Habits::default(), None);
        let mut round = 0;
        loop {
            let solve = |reading: &Reading| match &progress.puzzle {
                Some(puzzle) => puzzle.position_in(reading).map(|_| puzzle.clone()).ok_or(Error::PuzzleChanged),
                None => Puzzle::of(reading).map_err(|doubt| Obstacle::NoSolution(doubt).into()),
            };
            let (shot, reading, puzzle) = eyes.await_board(Licence::Type, self.timeout, None, solve)?;
            let (digits, is_known_site) = (*reading.position().digits(), shot.sight.site.is_some());
            progress.puzzle = Some(puzzle.clone());
            let edits = Edit::to_finish(&digits, puzzle.solution());
            if shot.sight.is_last_chance() && !edits.is_empty() && confirmed != Some(digits) {
                confirmed = Some(digits);
                if !(self.confirm)(&digits, &|| eyes.page.check())? {
                    return Err(Error::Unconfirmed);
                }
                // The answer may have taken minutes.
                continue;
            }
            progress.read_at.get_or_insert_with(Instant::now);
            let earlier_cheers = eyes.cheers()?;

            let mut hands = Hands::new(eyes, &mut habits, &puzzle, (shot, digits), manner);
            let result = hands.perform(&edits);
            let is_cut_short = matches!(result, Err(Error::Blocked(_) | Error::TimedOut(_) | Error::PuzzleChanged));
            let is_full = result.is_ok() || is_cut_short && hands.is_last_key();
            progress.last_key = hands.last_key.or(progress.last_key);
            progress.placed |= hands.placed;
            if is_full {
                progress.placed |= edits.last().map(|edit| edit.cell()).into_iter().collect::<CellSet>();
                let limit = if is_known_site { WIN_LIMITS.0 } else { WIN_LIMITS.1 };
                if await_win(eyes, &earlier_cheers, limit)? {
                    return Ok(Status::Won);
                }
            }
            round += 1;
            match result {
                Ok(()) => return Ok(Status::Filled),
                // Another site has hidden or replaced its board at the last digit, with words that we do not know.
                Err(_) if is_full && !is_known_site => return Ok(Status::Filled),
                Err(Error::Blocked(Obstacle::Busy | Obstacle::Dialog(_))) if round < ROUNDS => {}
                Err(_) if is_full && round < ROUNDS => {}
                Err(error) => return Err(error),
            }
        }
    }
}

fn await_win(eyes: &Eyes, earlier_cheers: &[String], limit: Duration) -> Result<bool> {
    let start = Instant::now();
    while start.elapsed() < limit {
        if unless_blocked(eyes.sees_win(earlier_cheers))? == Ok(true) {
            return Ok(true);
        }
        eyes.page.sleep(Duration::from_millis(60))?;
    }
    Ok(false)
}
