//! Reads a board, solves it, types the solution in, and checks whether the page shows a win.

use std::time::Duration;

use serde::Serialize;

use crate::error::{Error, Result};
use crate::eyes::{Board, Eyes, Purpose, Victory};
use crate::hands::{Hands, Task};
use crate::lockstep::{Edit, Ending};
use crate::moment::Moment;
use crate::puzzle::{Puzzle, Puzzles};
use crate::tab::{Pending, Tab};
use board::{Cage, Cell, CellSet, Grid, Position};

/// How long we wait for a page to show the win: first for a known site, and then for any other.
const WIN_LIMITS: (Duration, Duration) = (Duration::from_secs(6), Duration::from_millis(2500));

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Finish {
    Won,
    /// Our digits are in, but the page shows no sign of a win.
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
    /// From then until the last key was sent, or until we stopped.
    #[serde(rename = "type")]
    pub typing: u64,
    /// From then until the page gave its verdict.
    pub confirm: u64,
}

#[derive(Debug, Serialize)]
pub struct Summary {
    pub status: Finish,
    /// The number of cells that we put a digit in.
    pub typed: usize,
    pub givens: Option<Grid>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub cages: Vec<Cage>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub reason: Option<String>,
    /// The cell whose digit we sent but never saw. This happens when the board goes away at the last digit.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub unseen: Option<Cell>,
    pub ms: Stages,
}

impl Summary {
    /// The summary of a run that stopped before it had a page.
    pub fn stopped(reason: &Error) -> Self {
        let reason = Some(reason.to_string());
        Self {
            status: Finish::Stopped,
            typed: 0,
            givens: None,
            cages: Vec::new(),
            reason,
            unseen: None,
            ms: Stages::default(),
        }
    }
}

pub struct Autosolve<'a> {
    /// How long to wait for a readable board.
    pub timeout: Duration,
    pub pace: Duration,
    /// The cells to fill. Without this, all cells are filled.
    pub only: Option<CellSet>,
    /// This is told what we are waiting for.
    pub on_wait: &'a dyn Fn(&str),
    /// Asks the person whether this board is what the page shows. It is called when one more mistake would end the
    /// game.
    pub confirm: &'a dyn Fn(Position) -> Pending<'a, Result<bool>>,
}

#[derive(Default)]
struct Progress {
    puzzle: Option<Puzzle>,
    read_at: Option<Moment>,
    last_write: Option<Moment>,
    placed: CellSet,
    unseen: Option<Cell>,
}

impl Autosolve<'_> {
    /// Plays the page. `opening` is the time that it took to open the page, which goes into the summary.
    pub fn run<'a>(&'a self, tab: &'a dyn Tab, opening: Duration) -> Pending<'a, Summary> {
        Box::pin(self.play_and_sum_up(tab, opening))
    }

    async fn play_and_sum_up(&self, tab: &dyn Tab, opening: Duration) -> Summary {
        let (opened, mut progress) = (tab.now(), Progress::default());
        let result = self.play(&mut Eyes::new(tab, self.on_wait), &mut progress).await;
        let status = *result.as_ref().unwrap_or(&Finish::Stopped);
        let read_at = progress.read_at.unwrap_or_else(|| tab.now());
        let typed_at = if status == Finish::Stopped { tab.now() } else { progress.last_write.unwrap_or(read_at) };
        let ms = |from: Moment, to: Moment| (to - from).as_millis() as u64;
        Summary {
            status,
            typed: progress.placed.len() + usize::from(status != Finish::Stopped && progress.unseen.is_some()),
            givens: progress.puzzle.as_ref().map(|puzzle| puzzle.givens),
            cages: progress.puzzle.map(|puzzle| puzzle.rules.cages().into()).unwrap_or_default(),
            reason: result.err().map(|error| error.to_string()),
            // A win proves the last digit.
            unseen: progress.unseen.filter(|_| status != Finish::Won),
            ms: Stages {
                open: opening.as_millis() as u64,
                read: ms(opened, read_at),
                typing: ms(read_at, typed_at),
                confirm: ms(typed_at, tab.now()),
            },
        }
    }

    async fn play(&self, eyes: &mut Eyes<'_>, progress: &mut Progress) -> Result<Finish> {
        let Some((board, puzzle)) = self.read_board(eyes, progress).await? else { return Ok(Finish::Won) };
        progress.read_at = Some(eyes.tab.now());
        let victory = Victory::not_yet(eyes.tab).await?;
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
        let report = Hands::default().perform(eyes, &task).await;
        (progress.placed, progress.unseen, progress.last_write) = (report.placed, report.unseen, report.last_write);
        let limit = if board.state.site.is_some() { WIN_LIMITS.0 } else { WIN_LIMITS.1 };
        let is_won = report.result? == Some(Ending::Won)
            || edits.len() == to_finish && await_win(eyes.tab, &victory, limit).await?;
        Ok(if is_won { Finish::Won } else { Finish::Filled })
    }

    /// The board and its puzzle, which the person has confirmed if that was needed. There is no board if the game is
    /// already won.
    async fn read_board(&self, eyes: &mut Eyes<'_>, progress: &mut Progress) -> Result<Option<(Board, Puzzle)>> {
        let (tab, mut puzzles) = (eyes.tab, Puzzles::default());
        let mut solve = async |board: &Board| Ok(puzzles.behind(tab, &board.reading).await?);
        let mut confirmed = None;
        while let Some((board, puzzle)) = eyes.await_board(Purpose::Type, self.timeout, &mut solve).await? {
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
            if !(self.confirm)(board.reading.position().clone()).await? {
                return Err(Error::Unconfirmed);
            }
            confirmed = Some(digits);
        }
        Ok(None)
    }
}

/// Waits for a board that is steady and clear enough to type on, and types nothing. There is none if the game is won.
pub fn read_position(tab: &dyn Tab, timeout: Duration) -> Pending<'_, Result<Option<Position>>> {
    Box::pin(async move {
        let found = Eyes::new(tab, &|_| {}).await_board(Purpose::Type, timeout, async |_| Ok(())).await?;
        Ok(found.map(|(board, ())| board.reading.position().clone()))
    })
}

async fn await_win(tab: &dyn Tab, victory: &Victory, limit: Duration) -> Result<bool> {
    let start = tab.now();
    while tab.since(start) < limit {
        if victory.is_ours(tab).await? {
            return Ok(true);
        }
        tab.sleep(Duration::from_millis(60)).await?;
    }
    Ok(false)
}
