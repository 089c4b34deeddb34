//! Looks over a player's shoulder: follows the board, and answers keys with hints and moves.

mod commands;
mod lesson;
mod scene;

use std::time::{Duration, Instant};

use serde::Serialize;

use super::error::unless_blocked;
use super::eyes::pixels::brightness;
use super::eyes::{Eyes, Licence, Shot, Source};
use super::hands::Habits;
use super::page::Stamp;
use super::puzzle::Puzzle;
use super::sight::Area;
use super::{Error, Obstacle, Page, Result};
use crate::board::{Cell, Position};
use crate::hints::{NoHint, Step};
use crate::vision::Reading;
use commands::Command;
use lesson::Lesson;
pub use scene::words;

/// The longest that we leave the driver waiting on the page.
const TICK: Duration = Duration::from_millis(400);
/// The pause before a doubtful reading is taken again.
const RETRY: Duration = Duration::from_millis(50);
/// A page may still be fading a digit in, which nothing tells us of.
const AFTERTHOUGHT: Duration = Duration::from_millis(500);
/// The longest pause between looks at a page with no readable board.
const HEARTBEAT: Duration = Duration::from_secs(5);
/// A shorter trouble is an animation.
const QUIET: Duration = Duration::from_millis(500);
/// How long a known site may take to say that a solved board is won.
const CELEBRATION: Duration = Duration::from_secs(3);

/// Something that has happened.
#[derive(Serialize)]
#[serde(tag = "event", rename_all = "lowercase")]
pub enum Event<'a> {
    Board(&'a Position),
    Hint { level: u8, step: &'a Step },
    Waiting { reason: &'a str },
    Won,
}

/// The board as it was last read.
struct Board {
    position: Position,
    puzzle: Result<Puzzle, NoHint>,
    cells: Vec<Area>,
    is_dark: bool,
    is_known_site: bool,
}

struct Coach<'a> {
    eyes: Eyes<'a>,
    emit: &'a dyn Fn(Event),
    habits: Habits,
    board: Option<Board>,
    lesson: Lesson,

    /// The page's stamp when it was last read, and when to read it again even if that stays.
    stamp: Option<Stamp>,
    next_look: Option<Instant>,
    /// A new reading that a second must confirm.
    unsettled: Option<Position>,
    /// Since when the board has been unreadable.
    trouble: Option<Instant>,

    /// The page's praise while the game was not won.
    cheers: Vec<String>,
    may_be_full: bool,
    solved_at: Option<Instant>,
    has_won: bool,

    message: Option<String>,
    shows_candidates: bool,
    is_obscured: bool,
    /// A command that waits for the person to confirm this reading.
    unconfirmed: Option<(Command, Position)>,
}

/// Coaches until the window is closed, we are interrupted or `is_heard` turns false, and tells which.
/// `timeout` limits the wait for the first board.
pub fn run(page: &mut Page, timeout: Option<Duration>, emit: &dyn Fn(Event), is_heard: &dyn Fn() -> bool) -> Error {
    let on_wait = |reason: &str| emit(Event::Waiting { reason });
    let mut coach = Coach {
        eyes: Eyes::new(page, &on_wait),
        emit,
        habits: Habits::default(),
        board: None,
        lesson: Lesson::default(),
        stamp: None,
        next_look: None,
        unsettled: None,
        trouble: None,
        cheers: Vec::new(),
        may_be_full: false,
        solved_at: None,
        has_won: false,
        message: None,
        shows_candidates: false,
        is_obscured: false,
        unconfirmed: None,
    };
    let start = Instant::now();
    while is_heard() {
        if let Err(error) = coach.take_turn().or_else(|error| coach.endure(error)) {
            return error;
        }
        if coach.board.is_none() && timeout.is_some_and(|timeout| start.elapsed() > timeout) {
            return Error::TimedOut(coach.eyes.waiting_for().cloned().unwrap_or(Obstacle::NoBoard));
        }
    }
    Error::Interrupted
}

impl Coach<'_> {
    /// Waits for something to happen, and deals with it.
    fn take_turn(&mut self) -> Result<()> {
        self.eyes.page.check()?;
        let until_look = self.next_look.map_or(TICK, |time| time.saturating_duration_since(Instant::now()));
        let limit = if self.stamp.is_none() { Duration::ZERO } else { until_look.min(TICK) };
        let limit = if self.eyes.has_unseen_marks() { limit.min(2 * RETRY) } else { limit };
        // A restless page with no board would have us search it without a pause.
        let is_resting = self.trouble.is_some_and(|since| since.elapsed() > HEARTBEAT) && self.eyes.view().is_none();
        let (command, stamp) = self.eyes.page.wait(self.stamp.as_ref().filter(|_| !is_resting), limit)?;

        if self.stamp.as_ref() != Some(&stamp) || self.next_look.is_some_and(|time| time <= Instant::now()) {
            self.stamp = Some(stamp);
            self.refresh(false)?;
        } else if command.is_none() && self.eyes.has_unseen_marks() && self.trouble.is_none() {
            self.eyes.memorise_marks(|page| Ok(page.stamp()? == stamp))?;
        }
        if self.solved_at.is_some_and(|time| time.elapsed() > CELEBRATION) {
            self.win();
            self.draw()?;
        }
        command.map_or(Ok(()), |command| self.obey(command))
    }

    /// A page that is loading, or has a dialog open, will be back.
    fn endure(&mut self, error: Error) -> Result<()> {
        let Error::Blocked(obstacle) = error else { return Err(error) };
        unless_blocked(self.suffer(obstacle))?.unwrap_or_default();
        self.eyes.page.sleep(3 * RETRY)
    }

    /// Reads the board. A change is believed at once if it `is_ours` or is one more digit, and else when seen twice.
    fn refresh(&mut self, is_ours: bool) -> Result<()> {
        let was_due = self.next_look.take().is_some_and(|time| time <= Instant::now());
        let (shot, reading) = match unless_blocked(self.eyes.read(false))? {
            Ok(seen) => seen,
            Err(obstacle) => return self.suffer(obstacle),
        };
        let board = self.board_in(&shot, &reading);
        let is_plausible = self.board.as_ref().is_some_and(|Board { position: known, .. }| {
            let (before, now) = (known.digits(), board.position.digits());
            *known == board.position || now.contains(before) && (now.filled() - before.filled()).len() == 1
        });
        if is_ours || is_plausible || self.unsettled.as_ref() == Some(&board.position) {
            self.next_look =
                (shot.view.source == Source::Screenshot && !was_due).then(|| Instant::now() + AFTERTHOUGHT);
            return self.adopt(board);
        }
        (self.unsettled, self.next_look) = (Some(board.position), Some(Instant::now() + RETRY));
        Ok(())
    }

    fn board_in(&self, shot: &Shot, reading: &Reading) -> Board {
        let known = self.board.as_ref().and_then(|board| board.puzzle.clone().ok());
        let puzzle = known.filter(|known| known.position_in(reading).is_some()).map_or_else(|| Puzzle::of(reading), Ok);
        let position = puzzle.as_ref().ok().and_then(|puzzle| puzzle.position_in(reading));
        let dark_cells = Cell::all().filter(|&cell| brightness(reading.cell(cell).paper.0.map(f32::from)) < 110.0);
        Board {
            position: position.unwrap_or_else(|| reading.position().clone()),
            puzzle,
            cells: shot.view.cells.clone(),
            is_dark: dark_cells.count() > 40,
            is_known_site: shot.sight.site.is_some(),
        }
    }

    fn adopt(&mut self, board: Board) -> Result<()> {
        let before = self.board.take();
        let has_changed = before.as_ref().is_none_or(|before| before.position != board.position);
        let has_moved =
            before.as_ref().is_none_or(|before| before.cells != board.cells || before.is_dark != board.is_dark);
        let is_new_puzzle = before.as_ref().is_none_or(|before| before.position.givens() != board.position.givens());
        match (&before, &board.puzzle) {
            (Some(before), Ok(puzzle)) if !is_new_puzzle => {
                self.lesson.follow(&before.position, &board.position, puzzle.solution());
            }
            _ if has_changed => self.lesson = Lesson::default(),
            _ => {}
        }
        let (is_solved, is_known_site) = (board.position.digits().is_solved(), board.is_known_site);
        self.may_be_full = (!board.position.digits().filled()).len() <= 1;
        let board = self.board.insert(board);
        if has_changed {
            (self.message, self.unconfirmed) = (None, None);
            (self.emit)(Event::Board(&board.position));
        }
        match is_solved {
            true if is_known_site && !self.has_won => self.solved_at = self.solved_at.or(Some(Instant::now())),
            true => self.win(),
            false => (self.has_won, self.solved_at) = (false, None),
        }
        if is_new_puzzle {
            self.cheers = self.eyes.cheers()?;
        }
        self.unsettled = None;
        let was_troubled = self.trouble.take().is_some() | std::mem::take(&mut self.is_obscured);
        self.eyes.announce(None)?;
        if has_changed || has_moved || was_troubled || self.eyes.has_lifted_marks() { self.draw() } else { Ok(()) }
    }

    /// The board cannot be read. Says why, once that has lasted, and looks again ever more rarely.
    fn suffer(&mut self, obstacle: Obstacle) -> Result<()> {
        let lasted = self.trouble.get_or_insert_with(Instant::now).elapsed();
        let is_patient = self.board.is_some() || lasted > 2 * HEARTBEAT;
        let pause = (lasted / 2).clamp(RETRY, if is_patient { HEARTBEAT } else { TICK });
        (self.unsettled, self.next_look) = (None, Some(Instant::now() + pause));
        if obstacle == Obstacle::Won || self.may_be_full && self.eyes.sees_win(&self.cheers).unwrap_or(false) {
            self.win();
            self.is_obscured = true;
            return self.draw();
        }
        self.eyes.clear_the_way(&obstacle, Licence::Watch)?;
        if lasted < QUIET || self.solved_at.is_some() {
            return Ok(());
        }
        self.eyes.announce(Some(&obstacle))?;
        // Marks stay on a board that is only scrolled away.
        if obstacle != Obstacle::OutOfView && !std::mem::replace(&mut self.is_obscured, true) {
            self.draw()?;
        }
        Ok(())
    }

    fn win(&mut self) {
        self.solved_at = None;
        if !std::mem::replace(&mut self.has_won, true) {
            self.lesson = Lesson::default();
            self.message = Some("Solved. Start a new game whenever you like.".into());
            (self.emit)(Event::Won);
        }
    }
}
