//! Keeping up with the person's game, and keeping the panel in step with it.

use std::time::Duration;

use super::bookmark::Bookmark;
use super::host::{Event, Host};
use super::learning::Learning;
use super::panel::Panel;
use super::schedule::Schedule;
use super::seen_game::{SeenGame, selected_cell, without_notes_in};
use super::teaching::Teaching;
use super::win_watch::WinWatch;
use crate::error::{Obstacle, Result, unless_blocked};
use crate::eyes::{Board, Eyes, PixelSource, Purpose, STEADY};
use crate::puzzle::{Puzzle, Puzzles};
use crate::tab::{Adjustment, Command, Look, Stamp, Tab};
use board::{Cell, CellSet, Doubts, Position};
use game::Review;

/// Trouble that is shorter than this is taken for an animation, and is not reported.
const QUIET: Duration = Duration::from_millis(500);
/// A hint that cannot be given within this time is not given at all.
const PATIENCE_TO_READ: Duration = Duration::from_secs(3);

pub struct Follower<'a> {
    pub tab: &'a dyn Tab,
    pub host: &'a Host<'a>,
    pub eyes: Eyes<'a>,
    pub game: Option<SeenGame>,
    /// How many puzzles the page has shown so far.
    pub puzzles_seen: u32,
    pub teaching: Teaching,
    pub learning: Option<Learning>,
    pub schedule: Schedule<'a>,
    pub win_watch: WinWatch<'a>,
    pub panel: Panel,
    puzzles: Puzzles,
    /// Whether the board's unclear notes have had their closer look since it last changed.
    is_examined: bool,
    /// The host's bookmark, until the first board has been read.
    bookmark: Option<Bookmark>,
}

impl<'a> Follower<'a> {
    pub fn new(tab: &'a dyn Tab, host: &'a Host<'a>, on_wait: &'a dyn Fn(&str)) -> Self {
        Self {
            tab,
            host,
            eyes: Eyes::new(tab, on_wait),
            game: None,
            puzzles_seen: 0,
            teaching: Teaching::default(),
            learning: None,
            schedule: Schedule::new(tab),
            win_watch: WinWatch::new(tab),
            panel: Panel::default(),
            puzzles: Puzzles::default(),
            is_examined: false,
            bookmark: host.bookmark.clone(),
        }
    }

    /// Waits a short while for a command from the person, and reads the board again if it may have changed.
    pub async fn follow_until_command(&mut self) -> Result<Option<Command>> {
        self.tab.sleep(Duration::ZERO).await?;
        let camera_wait = self.time_to_next_picture();
        if !camera_wait.is_zero() {
            // A screenshot would have to wait for its turn, and a key that came meanwhile would have to wait for that.
            let (command, stamp) = self.tab.next_command(None, camera_wait).await?;
            if command.is_some() && self.schedule.has_changed(&stamp) {
                self.refresh(stamp).await?;
            }
            return Ok(command);
        }
        let has_unseen_marks = self.eyes.tracker.has_unseen_marks();
        let limit =
            if has_unseen_marks { self.schedule.time_to_wait().min(STEADY) } else { self.schedule.time_to_wait() };
        let known = self.schedule.stamp_to_watch(self.eyes.tracker.layout().is_some());
        let (command, stamp) = self.tab.next_command(known, limit).await?;
        if self.schedule.is_due(&stamp) {
            self.refresh(stamp).await?;
        } else if command.is_none() && has_unseen_marks && self.schedule.is_board_current() {
            self.eyes.tracker.memorise_marks(&stamp).await?;
        }
        if self.win_watch.is_overdue() {
            self.win();
            self.draw().await?;
        }
        Ok(command)
    }

    /// Reports an obstacle that may pass, and pauses before the next try.
    pub async fn wait_out(&mut self, obstacle: Obstacle) -> Result<()> {
        unless_blocked(self.report_trouble(obstacle).await)?.unwrap_or_default();
        self.tab.sleep(STEADY).await
    }

    /// Waits for a steady board, and adopts it. There is none if the game is won.
    pub async fn settle(&mut self, purpose: Purpose, limit: Duration) -> Result<Option<Board>> {
        let board = self.eyes.await_board(purpose, limit, async |_| Ok(())).await?.map(|(board, ())| board);
        match &board {
            Some(board) => self.adopt(board).await?,
            None => self.win(),
        }
        self.is_examined |= purpose != Purpose::Watch;
        Ok(board)
    }

    /// The board as it is now. It is read afresh only if the last reading is in doubt. There is none if the game is
    /// won.
    pub async fn current(&mut self) -> Result<Option<(Position, Puzzle)>> {
        let is_clear = |game: &SeenGame| (game.unsure_notes.is_empty() || self.is_examined) && game.puzzle.is_ok();
        let is_current = self.schedule.is_board_current() && self.game.as_ref().is_some_and(is_clear);
        if !is_current && self.settle(Purpose::Read, PATIENCE_TO_READ).await?.is_none() {
            return Ok(None);
        }
        let game = self.game.as_ref().ok_or(Obstacle::NoBoard)?;
        Ok(Some((game.position.clone(), game.puzzle.clone()?)))
    }

    /// Reads the board afresh, and gives the cell that the person has selected.
    pub async fn find_selection(&mut self) -> Result<Option<Cell>> {
        // Our marks would hide the page's highlight.
        self.eyes.tracker.bare_the_board().await?;
        Ok(self.settle(Purpose::Read, PATIENCE_TO_READ).await?.as_ref().and_then(selected_cell))
    }

    pub fn unsure_notes(&self) -> CellSet {
        self.game.as_ref().map_or(CellSet::EMPTY, |game| game.unsure_notes)
    }

    pub async fn draw(&mut self) -> Result<()> {
        let Some(game) = &self.game else { return Ok(()) };
        let marked = self.panel.show(self.tab, game, &self.teaching).await?;
        self.eyes.tracker.expect_marks(marked, game.layout.side());
        Ok(())
    }

    /// Passes on to the host what the person has learnt since the last call.
    pub fn record_progress(&mut self, is_over: bool) {
        if let Some(learning) = &mut self.learning {
            learning.record(self.host, is_over.then(|| self.tab.now()));
        }
    }

    /// Declares the game won.
    pub fn win(&mut self) {
        if self.win_watch.declare_win() {
            self.teaching = Teaching::default();
            self.record_progress(true);
            (self.host.emit)(Event::Won);
            let game = self.learning.as_ref().and_then(|learning| learning.won_game(self.tab.now()));
            self.panel.review = game.and_then(|game| Some((Review::of(&game).ok()?.text, game)));
            self.panel.review.iter().for_each(|(text, _)| (self.host.emit)(Event::Review { text }));
        }
        self.panel.say_solved();
    }

    fn time_to_next_picture(&self) -> Duration {
        let has_canvas = self.eyes.tracker.layout().is_some_and(|layout| layout.source == PixelSource::Canvas);
        if has_canvas { Duration::ZERO } else { self.tab.time_to_next_screenshot() }
    }

    /// Goes on from where the last coach was cut off, if the page still shows the same puzzle.
    async fn resume(&mut self, bookmark: Bookmark) -> Result<()> {
        let game = self.game.as_ref().filter(|game| game.position.at_start() == bookmark.puzzle);
        let Some(SeenGame { position, puzzle: Ok(puzzle), .. }) = game else {
            return self.tab.adjust(Adjustment::HoldDigits(false)).await;
        };
        (self.panel.shows_candidates, self.panel.asks_why_not) = (bookmark.shows_candidates, bookmark.asks_why_not);
        self.teaching.resume(self.tab, bookmark, position, &puzzle.tutor).await?;
        self.learning.iter_mut().for_each(|learning| learning.see_earlier_help());
        Ok(())
    }

    /// Reads the board once. `stamp` is the page's stamp from just before.
    async fn refresh(&mut self, stamp: Stamp) -> Result<()> {
        let is_recheck = self.schedule.begin_look(stamp);
        let adopted = match self.eyes.read_board(Look::default()).await {
            Ok(board) => self.adopt(&board).await.map(|()| board),
            unread => unread,
        };
        match unless_blocked(adopted)? {
            Ok(board) => {
                // The page may still be fading a digit in, and the stamp would not show that.
                if board.layout.source == PixelSource::Screenshot && !is_recheck {
                    self.schedule.recheck_soon();
                }
                Ok(())
            }
            Err(Obstacle::Unsteady) => {
                self.schedule.confirm_at(self.eyes.steady_at());
                Ok(())
            }
            Err(obstacle) => self.report_trouble(obstacle).await,
        }
    }

    /// The game that a board shows. It fails while the puzzle is still being solved.
    async fn game_on(&mut self, board: &Board) -> Result<SeenGame> {
        let reading = &board.reading;
        let known = self.game.as_ref().and_then(|game| game.puzzle.clone().ok());
        let puzzle = match known.filter(|known| known.position_in(reading).is_some()) {
            Some(known) => Ok(known),
            None => self.puzzles.behind(self.tab, reading).await,
        };
        if matches!(puzzle, Err(Obstacle::Solving)) {
            return Err(Obstacle::Solving.into());
        }
        Ok(SeenGame::new(board, puzzle))
    }

    /// Takes a board that has just been read as the current one, and reports whatever has changed.
    async fn adopt(&mut self, board: &Board) -> Result<()> {
        let (game, before) = (self.game_on(board).await?, self.game.take());
        let has_changed = before
            .as_ref()
            .is_none_or(|before| before.position != game.position || before.unsure_notes != game.unsure_notes);
        let has_moved = before.as_ref().is_none_or(|before| {
            before.layout.cells != game.layout.cells || before.is_dark != game.is_dark || before.cage() != game.cage()
        });
        let is_new_puzzle = before.as_ref().is_none_or(|before| before.position.at_start() != game.position.at_start());
        match (&before, &game.puzzle) {
            (Some(before), Ok(puzzle)) if !is_new_puzzle => {
                // Notes that can no longer be made out have not been struck by the player.
                let before = without_notes_in(game.unsure_notes, &before.position);
                if let Some(learning) = self.learning.as_mut().filter(|_| has_changed) {
                    let [before, after] = [&before, &game.position].map(|position| self.teaching.candidates(position));
                    learning.see_move(before, after, self.tab.now());
                }
                self.teaching.follow(&before, &game.position, puzzle.solution());
                self.teaching.distrust_notes(game.unsure_notes);
            }
            (_, puzzle) if has_changed => {
                (self.teaching, self.panel.review) = (Teaching::default(), None);
                let now = self.tab.now();
                self.learning = puzzle.as_ref().ok().and_then(|puzzle| Learning::new(&game.position, puzzle, now));
            }
            _ => {}
        }
        let game = self.game.insert(game);
        if has_changed {
            self.panel.clear();
            self.is_examined = false;
            let doubts = Doubts { givens: board.reading.unsure_givens(), notes: game.unsure_notes };
            (self.host.emit)(Event::Board { position: &game.position, doubts });
        }
        if self.win_watch.follow(&game.position, board.state.site.is_some()) {
            self.win();
        }
        if is_new_puzzle {
            self.puzzles_seen += 1;
            self.win_watch.begin_game().await?;
        }
        if let Some(bookmark) = self.bookmark.take() {
            self.resume(bookmark).await?;
        }
        let was_troubled = self.schedule.end_trouble() | std::mem::take(&mut self.panel.is_board_hidden);
        self.eyes.waiting.announce(None).await?;
        if has_changed || has_moved || was_troubled || self.eyes.tracker.has_lifted_marks() {
            self.draw().await
        } else {
            Ok(())
        }
    }

    /// Deals with a board that cannot be read, and says why once the trouble has lasted a while.
    async fn report_trouble(&mut self, obstacle: Obstacle) -> Result<()> {
        let lasted = self.schedule.note_trouble(self.game.is_some());
        if self.eyes.tracker.shows_win() || self.win_watch.is_praised().await {
            self.win();
            self.panel.is_board_hidden = true;
            return self.draw().await;
        }
        self.eyes.waiting.clear_the_way(&mut self.eyes.tracker, &obstacle, Purpose::Watch).await?;
        if lasted < QUIET || self.win_watch.is_awaited() {
            return Ok(());
        }
        self.eyes.waiting.announce(Some(&obstacle)).await?;
        // Marks stay on a board that is only scrolled away.
        if obstacle != Obstacle::OutOfView && !std::mem::replace(&mut self.panel.is_board_hidden, true) {
            self.draw().await?;
        }
        Ok(())
    }
}
