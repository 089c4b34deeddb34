//! Reads a board, solves it, types the solution in, and asks the page who won.

use std::time::{Duration, Instant};

use serde::Serialize;

use super::eyes::{Board, Eyes, Purpose, Victory};
use super::hands::{Edit, Ending, Hands, Task};
use super::puzzle::{Puzzle, Puzzles};
use super::tab::Tab;
use super::{Error, Result};
use board::{Cell, CellSet, Grid, Position, Rules};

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
    /// From then until the last key, or the stop.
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
    #[serde(skip_serializing_if = "Rules::is_classic")]
    pub cages: Rules,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub reason: Option<String>,
    /// The cell whose digit was sent and never seen, as when the board goes away at the last one.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub unseen: Option<Cell>,
    pub ms: Stages,
}

impl Outcome {
    /// Stopped before there was a page.
    pub fn stopped(reason: &Error) -> Self {
        let reason = Some(reason.to_string());
        Self {
            status: Status::Stopped,
            typed: 0,
            givens: None,
            cages: Rules::CLASSIC,
            reason,
            unseen: None,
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
    /// The cells to fill, if not all.
    pub only: Option<CellSet>,
    /// Told what we are waiting for.
    pub on_wait: &'a dyn Fn(&str),
    /// Asks whether this board is what the page shows, when one more mistake would end the game.
    pub confirm: &'a dyn Fn(&Position, Check) -> Result<bool>,
}

#[derive(Default)]
struct Progress {
    puzzle: Option<Puzzle>,
    read_at: Option<Instant>,
    last_write: Option<Instant>,
    placed: CellSet,
    unseen: Option<Cell>,
}

impl Autosolve<'_> {
    /// Plays the page. `started` is when we began to open it.
    pub fn run(&self, tab: &dyn Tab, started: Instant) -> Outcome {
        let (opened, mut progress) = (tab.now(), Progress::default());
        let result = self.play(&mut Eyes::new(tab, self.on_wait), &mut progress);
        let status = *result.as_ref().unwrap_or(&Status::Stopped);
        let read_at = progress.read_at.unwrap_or_else(|| tab.now());
        let typed_at = if status == Status::Stopped { tab.now() } else { progress.last_write.unwrap_or(read_at) };
        let ms = |from: Instant, to: Instant| to.duration_since(from).as_millis() as u64;
        Outcome {
            status,
            typed: progress.placed.len() + usize::from(status != Status::Stopped && progress.unseen.is_some()),
            givens: progress.puzzle.as_ref().map(|puzzle| puzzle.givens),
            cages: progress.puzzle.map(|puzzle| puzzle.rules).unwrap_or_default(),
            reason: result.err().map(|error| error.to_string()),
            // A win proves the last digit.
            unseen: progress.unseen.filter(|_| status != Status::Won),
            ms: Stages {
                open: ms(started, opened),
                read: ms(opened, read_at),
                typing: ms(read_at, typed_at),
                confirm: ms(typed_at, tab.now()),
            },
        }
    }

    fn play(&self, eyes: &mut Eyes, progress: &mut Progress) -> Result<Status> {
        let Some((board, puzzle)) = self.read(eyes, progress)? else { return Ok(Status::Won) };
        progress.read_at = Some(eyes.tab.now());
        let victory = Victory::not_yet(eyes.tab)?;
        let mut edits = Edit::to_finish(board.reading.position().digits(), puzzle.solution());
        let to_finish = edits.len();
        edits.retain(|edit| self.only.is_none_or(|cells| cells.contains(edit.cell())));
        let (pace, patience) = (self.pace, self.timeout);
        let task = Task {
            board: &board,
            puzzle: &puzzle,
            victory: &victory,
            edits: &edits,
            pace,
            patience,
            restores_selection: false,
        };
        let report = Hands::default().perform(eyes, &task);
        (progress.placed, progress.unseen, progress.last_write) = (report.placed, report.unseen, report.last_write);
        let limit = if board.state.site.is_some() { WIN_LIMITS.0 } else { WIN_LIMITS.1 };
        let is_won =
            report.result? == Some(Ending::Won) || edits.len() == to_finish && await_win(eyes.tab, &victory, limit)?;
        Ok(if is_won { Status::Won } else { Status::Filled })
    }

    /// The board and its puzzle, confirmed by the person where that is needed. There is none if the game is won already.
    fn read(&self, eyes: &mut Eyes, progress: &mut Progress) -> Result<Option<(Board, Puzzle)>> {
        let mut puzzles = Puzzles::default();
        let mut solve = |board: &Board| Ok(puzzles.behind(&board.reading)?);
        let mut confirmed = None;
        while let Some((board, puzzle)) = eyes.await_board(Purpose::Type, self.timeout, &mut solve)? {
            let digits = *board.reading.position().digits();
            if progress
                .puzzle
                .replace(puzzle.clone())
                .is_some_and(|earlier| earlier.position_in(&board.reading).is_none())
            {
                return Err(Error::PuzzleChanged);
            }
            if !board.state.is_last_chance() || digits == *puzzle.solution() || confirmed == Some(digits) {
                return Ok(Some((board, puzzle)));
            }
            // The answer may take minutes, so the board is read again after it.
            if !(self.confirm)(board.reading.position(), &|| eyes.tab.sleep(Duration::ZERO))? {
                return Err(Error::Unconfirmed);
            }
            confirmed = Some(digits);
        }
        Ok(None)
    }
}

fn await_win(tab: &dyn Tab, victory: &Victory, limit: Duration) -> Result<bool> {
    let start = tab.now();
    while tab.since(start) < limit {
        if victory.is_ours(tab)? {
            return Ok(true);
        }
        tab.sleep(Duration::from_millis(60))?;
    }
    Ok(false)
}
