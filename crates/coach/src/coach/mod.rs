//! Looks over a player's shoulder: follows the board, and answers keys with hints and moves.

mod commands;
mod hints;
mod learning;
mod panel;
mod schedule;
mod selection;
mod teaching;
mod verdict;
mod why_not;

use std::rc::Rc;
use std::time::{Duration, Instant};

use serde::{Serialize, Serializer};

use super::error::unless_blocked;
use super::eyes::pixels::brightness;
use super::eyes::{Board, Eyes, Layout, Purpose, STEADY, Source};
use super::hands::Hands;
use super::puzzle::{Puzzle, Puzzles};
use super::tab::{ChromeTab, Look, Stamp, Tab};
use super::{Error, Obstacle, Result};
use ::hints::{Depth, Step};
use board::{Cage, Cell, CellSet, DigitSet, Doubts, Position};
use commands::Command;
use game::learn::{Finished, Tallies};
use learning::Learning;
use panel::Panel;
pub use panel::PanelSettings;
use schedule::Schedule;
use teaching::Teaching;
use verdict::Verdict;
use why_not::WhyNot;

/// A shorter trouble is an animation.
const QUIET: Duration = Duration::from_millis(500);

/// Something that has happened.
#[derive(Serialize)]
#[serde(tag = "event", rename_all = "lowercase")]
pub enum Event<'a> {
    Board {
        #[serde(flatten)]
        position: &'a Position,
        #[serde(flatten)]
        doubts: Doubts,
    },
    Hint {
        #[serde(rename = "level", serialize_with = "as_number")]
        depth: Depth,
        step: &'a Step,
    },
    Waiting {
        reason: &'a str,
    },
    Won,
}

fn as_number<S: Serializer>(depth: &Depth, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.serialize_u8(*depth as u8)
}

/// The program around the coach.
pub struct Host<'a> {
    pub emit: &'a dyn Fn(Event),
    /// Whether anyone still takes the events.
    pub is_heard: &'a dyn Fn() -> bool,
    /// The panel as the person left it last time, and what keeps it for the next.
    pub panel: PanelSettings,
    pub remember: &'a dyn Fn(&PanelSettings),
    /// Adds to the person's progress.
    pub record: &'a dyn Fn(Tallies, Option<Finished>),
}

/// The game as it was last read.
struct Game {
    /// The cells whose notes cannot be made out have none here, so nothing reasons from them or asks for them.
    position: Position,
    unsure_notes: CellSet,
    puzzle: Result<Puzzle, Obstacle>,
    layout: Rc<Layout>,
    is_dark: bool,
    selected: Option<Cell>,
}

impl Game {
    /// The cage of the selected cell, in a killer.
    fn cage(&self) -> Option<Cage> {
        self.position.rules().cage_of(self.selected?)
    }
}

fn without_notes_in(cells: CellSet, position: &Position) -> Position {
    let mut position = position.clone();
    cells.iter().for_each(|cell| position.set_notes(cell, DigitSet::EMPTY));
    position
}

struct Coach<'a> {
    tab: &'a ChromeTab,
    host: &'a Host<'a>,
    eyes: Eyes<'a>,
    hands: Hands,
    game: Option<Game>,
    puzzles: Puzzles,
    why_not: Option<WhyNot>,
    teaching: Teaching,
    learning: Option<Learning>,
    schedule: Schedule,
    verdict: Verdict,
    panel: Panel,
}

/// Coaches until the window is closed, we are interrupted or nobody hears us, and tells which.
/// `timeout` limits the wait for the first board.
pub fn run(tab: &ChromeTab, timeout: Option<Duration>, host: &Host) -> Error {
    tab.use_panel(&host.panel);
    let on_wait = |reason: &str| (host.emit)(Event::Waiting { reason });
    let mut coach = Coach {
        tab,
        host,
        eyes: Eyes::new(tab, &on_wait),
        hands: Hands::default(),
        game: None,
        puzzles: Puzzles::default(),
        why_not: None,
        teaching: Teaching::default(),
        learning: None,
        schedule: Schedule::default(),
        verdict: Verdict::default(),
        panel: Panel::default(),
    };
    let start = Instant::now();
    while (host.is_heard)() {
        if let Err(error) = coach.take_turn().or_else(|error| coach.wait_out(error)) {
            return error;
        }
        if coach.game.is_none() && timeout.is_some_and(|timeout| start.elapsed() > timeout) {
            return Error::TimedOut(coach.eyes.waiting_for().cloned().unwrap_or(Obstacle::NoBoard));
        }
    }
    Error::Interrupted
}

impl Coach<'_> {
    /// Waits for something to happen, and deals with it.
    fn take_turn(&mut self) -> Result<()> {
        self.tab.sleep(Duration::ZERO)?;
        let has_unseen_marks = self.eyes.has_unseen_marks();
        let limit =
            if has_unseen_marks { self.schedule.time_to_wait().min(STEADY) } else { self.schedule.time_to_wait() };
        let (command, stamp) = self.tab.wait(self.schedule.stamp_to_watch(self.eyes.layout().is_some()), limit)?;
        if self.schedule.is_due(&stamp) {
            self.refresh(stamp)?;
        } else if command.is_none() && has_unseen_marks && self.schedule.is_board_current() {
            self.eyes.memorise_marks(|| Ok(self.tab.stamp()? == stamp))?;
        }
        if self.verdict.is_overdue() {
            self.win();
            self.draw()?;
        }
        // A page may show its new selection only some time after the click.
        let command = command.or_else(|| self.has_selection_left_question().then_some(Command::Follow));
        let obeyed = command.map_or(Ok(()), |command| self.obey(command));
        self.record_progress(false);
        obeyed
    }

    /// A page that is loading, or has a dialog open, will be back.
    fn wait_out(&mut self, error: Error) -> Result<()> {
        let Error::Blocked(obstacle) = error else { return Err(error) };
        unless_blocked(self.report_trouble(obstacle))?.unwrap_or_default();
        self.tab.sleep(STEADY)
    }

    /// Reads the board once. `stamp` is the page's, from just before.
    fn refresh(&mut self, stamp: Stamp) -> Result<()> {
        let is_recheck = self.schedule.begin_look(stamp);
        let adopted = self.eyes.read(Look::default()).and_then(|board| self.adopt(&board).map(|()| board));
        match unless_blocked(adopted)? {
            Ok(board) => {
                // A page may still be fading a digit in, which nothing tells us of.
                if board.layout.source == Source::Screenshot && !is_recheck {
                    self.schedule.recheck_soon();
                }
                Ok(())
            }
            Err(Obstacle::Unsteady) => {
                self.schedule.confirm_at(self.eyes.steady_at());
                Ok(())
            }
            Err(obstacle) => self.report_trouble(obstacle),
        }
    }

    /// Fails while the puzzle is still being solved.
    fn game_on(&mut self, board: &Board) -> Result<Game> {
        let reading = &board.reading;
        let known = self.game.as_ref().and_then(|game| game.puzzle.clone().ok());
        let puzzle = match known.filter(|known| known.position_in(reading).is_some()) {
            Some(known) => Ok(known),
            None => self.puzzles.behind(reading),
        };
        if matches!(puzzle, Err(Obstacle::Solving)) {
            return Err(Obstacle::Solving.into());
        }
        let position = puzzle.as_ref().ok().and_then(|puzzle| puzzle.position_in(reading));
        let dark_cells = Cell::all().filter(|&cell| brightness(reading.cell(cell).paper.0.map(f32::from)) < 110.0);
        Ok(Game {
            position: without_notes_in(reading.unsure_notes(), position.as_ref().unwrap_or(reading.position())),
            unsure_notes: reading.unsure_notes(),
            puzzle,
            layout: Rc::clone(&board.layout),
            is_dark: dark_cells.count() > 40,
            selected: selection::selected_cell(board),
        })
    }

    fn adopt(&mut self, board: &Board) -> Result<()> {
        let (game, before) = (self.game_on(board)?, self.game.take());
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
                    learning.witness.see_move(before, after);
                }
                self.teaching.follow(&before, &game.position, puzzle.solution());
                self.teaching.distrust_notes(game.unsure_notes);
            }
            (_, puzzle) if has_changed => {
                self.teaching = Teaching::default();
                self.learning = puzzle.as_ref().ok().and_then(|puzzle| Learning::new(&game.position, puzzle));
            }
            _ => {}
        }
        let game = self.game.insert(game);
        if has_changed {
            self.panel.clear();
            let doubts = Doubts { givens: board.reading.unsure_givens(), notes: game.unsure_notes };
            (self.host.emit)(Event::Board { position: &game.position, doubts });
        }
        if self.verdict.follow(game.position.digits(), board.state.site.is_some()) {
            self.win();
        }
        if is_new_puzzle {
            // It may be on another site, which takes digits in another way.
            self.hands = Hands::default();
            self.verdict.begin_game(self.tab)?;
        }
        let was_troubled = self.schedule.end_trouble() | std::mem::take(&mut self.panel.is_board_hidden);
        self.eyes.announce(None)?;
        if has_changed || has_moved || was_troubled || self.eyes.has_lifted_marks() { self.draw() } else { Ok(()) }
    }

    /// The board cannot be read. Says why, once that has lasted.
    fn report_trouble(&mut self, obstacle: Obstacle) -> Result<()> {
        let lasted = self.schedule.note_trouble(self.game.is_some());
        if self.eyes.shows_win() || self.verdict.is_praised(self.tab) {
            self.win();
            self.panel.is_board_hidden = true;
            return self.draw();
        }
        self.eyes.clear_the_way(&obstacle, Purpose::Watch)?;
        if lasted < QUIET || self.verdict.is_awaited() {
            return Ok(());
        }
        self.eyes.announce(Some(&obstacle))?;
        // Marks stay on a board that is only scrolled away.
        if obstacle != Obstacle::OutOfView && !std::mem::replace(&mut self.panel.is_board_hidden, true) {
            self.draw()?;
        }
        Ok(())
    }

    fn win(&mut self) {
        if self.verdict.declare_win() {
            self.teaching = Teaching::default();
            self.record_progress(true);
            (self.host.emit)(Event::Won);
        }
        self.panel.say("Solved. Start a new game whenever you like.");
    }
}
