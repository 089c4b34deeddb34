//! A game in play: its rules, its history and its saves.
//!
//! Input becomes a [`Move`], and one function applies moves, so a save is just the list of them. A front end sends
//! each [`Action`] to [`Game::act`], and draws [`Game::view`].
//!
//! ```
//! # mod sudoku_pilot { pub use ::{board, game}; }
//! use sudoku_pilot::board::{Cell, Grid};
//! use sudoku_pilot::game::{Game, Move, Rules};
//!
//! let puzzle: Grid =
//!     "8..........36......7..9.2...5...7.......457.....1...3...1....68..85...1..9....4..".parse()?;
//! let cell: Cell = "r1c2".parse()?;
//! let mut game = Game::new(&puzzle.into(), Rules::default())?;
//! game.play(Move::Place { cell, digit: "2".parse()? })?;
//! assert!(game.mistakes().contains(cell));
//!
//! let mut later = Game::load(&game.save())?;
//! later.undo()?;
//! assert!(later.mistakes().is_empty());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod action;
mod assist;
mod clock;
mod guidance;
mod history;
mod judge;
pub mod learn;
mod log;
mod moves;
mod pen;
mod refusal;
mod review;
mod rules;
mod save;
mod stored;
mod view;

use serde::{Deserialize, Serialize};

pub use action::{Action, Hint, Reply};
use clock::Clock;
pub use guidance::Guidance;
use history::History;
use judge::Judge;
use log::Log;
use moves::Sheet;
pub use moves::{Colour, Move, Spot};
pub use pen::Pen;
pub use refusal::Refusal;
pub use review::Review;
pub use rules::Rules;
pub use save::LoadError;
pub use save::{FORMAT as SAVE_FORMAT, MAX_SAVE};
pub use stored::StoredGame;
pub use view::{Summary, Tint, View};

use crate::learn::Finished;
use board::{Cell, CellSet, DigitSet, Grid, Position};
use generate::{killers, stock_puzzle};
use hints::{Level, level_of};
use solver::{Verdict, solve_under};

/// A puzzle, its rules, and every move that was made on it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Game {
    judge: Judge,
    history: History,
    /// A puzzle with several solutions has none.
    level: Option<Level>,
    rules: Rules,
    /// Only a named save has one.
    name: Option<String>,
    /// Goes up with each change to the history, so that a page can prove that it saw the last one.
    revision: u64,
    candidates: CandidateMode,
    clock: Clock,
    log: Log,
}

/// How a game ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Outcome {
    /// The player completed the board.
    Won,
    /// The player asked for the solution.
    Revealed,
    /// The player made a mistake in a competition.
    Lost,
}

/// How a game keeps its candidates. To change that, take the [view](Game::view)'s and set a field.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct CandidateMode {
    /// Whether a placed digit leaves the candidates of its peers by itself.
    pub automatic: bool,
    /// Whether they are drawn in place of the pencil marks.
    pub shown: bool,
}

impl Game {
    /// A game on this position's givens and cages. Its entries and notes are the first move: complete notes as the
    /// candidates, and others as pencil marks. A competition leaves the entries out.
    pub fn new(position: &Position, rules: Rules) -> Result<Self, Refusal> {
        Self::knowing(position, verdict_on(position), rules)
    }

    /// The same, given the solver's verdict on the givens.
    pub fn knowing(position: &Position, verdict: Verdict, rules: Rules) -> Result<Self, Refusal> {
        let mut game = Self::start(position.at_start(), verdict, || level_of(position), rules)?;
        let takes_all = !game.rules.competition;
        let bans = position.has_complete_notes().then(|| bans_on(position)).filter(|_| takes_all);
        let entries = position.digits().digits().filter(|&(cell, _)| takes_all && position.entries().contains(cell));
        let mut moves: Vec<_> = entries.map(|(cell, digit)| Move::Place { cell, digit }).collect();
        let noted: CellSet = Cell::all().filter(|&cell| !position.notes(cell).is_empty()).collect();
        // Candidates cannot show a note that a digit rules out.
        let are_candidates =
            bans.is_some() && noted.iter().all(|cell| position.notes(cell).is_subset(position.candidates(cell)));
        // Pencil marks are never judged, so their bans count only if all are right.
        let is_right =
            |cell| game.judge.solution.and_then(|it| it[cell]).is_some_and(|it| position.notes(cell).contains(it));
        moves.extend(bans.filter(|_| are_candidates || noted.iter().all(is_right)).into_iter().flatten());
        if !are_candidates {
            moves.extend(noted.iter().map(|cell| Move::Pencil {
                cell,
                spot: Spot::Corner,
                digits: position.notes(cell),
            }));
        }
        if !noted.is_empty() {
            game.candidates.shown = are_candidates;
            game.candidates.automatic |= are_candidates;
        }
        game.log.is_whole = !game.record(Move::Batch { moves })?;
        Ok(game)
    }

    /// A game on a puzzle of this level, the same for the same seed.
    pub fn random(level: Level, seed: u64, rules: Rules) -> Result<Self, Refusal> {
        Self::dealt(stock_puzzle(level, seed).into(), level, rules)
    }

    /// Likewise on a killer, which is made on the spot.
    pub fn random_killer(level: Level, seed: u64, rules: Rules) -> Result<Self, Refusal> {
        Self::dealt(killers(level, seed).next().ok_or(Refusal::Unsolvable)?, level, rules)
    }

    fn dealt(puzzle: Position, level: Level, rules: Rules) -> Result<Self, Refusal> {
        let verdict = verdict_on(&puzzle);
        Self::start(puzzle, verdict, || level, rules)
    }

    fn start(puzzle: Position, verdict: Verdict, level: impl FnOnce() -> Level, rules: Rules) -> Result<Self, Refusal> {
        rules.check()?;
        let judge = Judge::new(&puzzle, verdict)?;
        let level = judge.is_unique().then(level);
        let helped = level != Some(Level::Easy);
        // Most digits are candidates at the start of a killer, and they would bury the sums.
        let shown = helped && puzzle.rules().is_classic();
        let mut log = Log::default();
        log.is_whole = true;
        Ok(Self {
            judge,
            history: History::new(puzzle),
            level,
            rules,
            name: None,
            revision: 0,
            candidates: CandidateMode { automatic: helped, shown },
            clock: Clock::default(),
            log,
        })
    }

    /// Makes a move, which clears the redo list. A refused move changes nothing.
    pub fn play(&mut self, played: Move) -> Result<(), Refusal> {
        let starts_over = played == Move::Restart && !self.rules.competition;
        if self.outcome().is_some() && !starts_over {
            return Err(Refusal::Over);
        }
        let is_fair = match &played {
            Move::Batch { moves } => !moves.iter().any(|part| matches!(part, Move::Place { .. })),
            Move::Guess { .. } | Move::Checkpoint | Move::Restore | Move::Retreat | Move::Restart => false,
            other => !matches!(other, Move::Reveal { .. }),
        };
        if !is_fair {
            self.require_help()?;
        }
        self.record(if played == Move::Restore && self.is_guess_right() { Move::Retreat } else { played })?;
        self.log.is_whole &= !starts_over;
        self.revision = self.revision.wrapping_add(1);
        Ok(())
    }

    /// Tells whether the move changed anything.
    fn record(&mut self, played: Move) -> Result<bool, Refusal> {
        let (index, is_recorded) = (self.history.played().len(), self.history.play(played)?);
        if is_recorded {
            self.log.note(index, self.clock.elapsed_ms);
        }
        Ok(is_recorded)
    }

    /// Whether the last checkpoint is that of a guess which fits a solution.
    fn is_guess_right(&self) -> bool {
        self.history.state().checkpoints.last().is_some_and(|checkpoint| {
            checkpoint.guess.is_some_and(|(cell, digit)| self.judge.fits(&checkpoint.sheet, cell, digit))
        })
    }

    /// The time since the start, or since the last restart.
    fn elapsed_ms(&self) -> u64 {
        let start = self.history.last_restart().and_then(|index| self.log.moment(index)).unwrap_or_default();
        self.clock.elapsed_ms.saturating_sub(start.0)
    }

    /// Takes back the last move. The end of a competition is final.
    pub fn undo(&mut self) -> Result<(), Refusal> {
        self.seek(self.history.played().len().checked_sub(1).ok_or(Refusal::NothingToUndo)?)
    }

    /// Plays the last undone move again.
    pub fn redo(&mut self) -> Result<(), Refusal> {
        if self.history.undone().is_empty() {
            return Err(Refusal::NothingToRedo);
        }
        self.seek(self.history.played().len() + 1)
    }

    fn seek(&mut self, played: usize) -> Result<(), Refusal> {
        if self.is_final() {
            return Err(Refusal::Over);
        }
        self.history.seek(played);
        self.revision = self.revision.wrapping_add(1);
        Ok(())
    }

    /// The board, with its candidates as notes.
    pub fn position(&self) -> Position {
        let mut position = self.puzzle().clone();
        for cell in Cell::all() {
            position.enter(cell, self.sheet().digits[cell]);
            position.set_notes(cell, self.allowed(cell) - self.sheet().banned[cell.index()]);
        }
        position
    }

    /// The wrong entries, and the empty cells whose right candidate is banned.
    pub fn mistakes(&self) -> CellSet {
        self.judge.mistakes(self.sheet())
    }

    /// How the game ended, if it has.
    pub fn outcome(&self) -> Option<Outcome> {
        self.completion().or_else(|| (self.rules.competition && !self.mistakes().is_empty()).then_some(Outcome::Lost))
    }

    /// How the board came to be complete, if it is.
    fn completion(&self) -> Option<Outcome> {
        if self.history.state().revealed {
            Some(Outcome::Revealed)
        } else {
            self.puzzle().rules().is_solved(&self.sheet().digits).then_some(Outcome::Won)
        }
    }

    /// The givens and the cages.
    pub fn puzzle(&self) -> &Position {
        self.history.puzzle()
    }

    fn givens(&self) -> &Grid {
        self.puzzle().givens()
    }

    pub fn is_competition(&self) -> bool {
        self.rules.competition
    }

    /// What the player's progress keeps of a game that has ended. One with several solutions has no level to count under.
    pub fn finished(&self) -> Option<Finished> {
        let is_won = self.outcome()? == Outcome::Won;
        let is_unaided = is_won && self.log.is_whole && self.log.helps == 0 && self.rules.players.is_empty();
        let unaided_ms = is_unaided.then_some(self.clock.elapsed_ms);
        Some(Finished { puzzle: self.puzzle().clone(), level: self.level?, is_won, unaided_ms })
    }

    fn sheet(&self) -> &Sheet {
        &self.history.state().sheet
    }

    /// The digits that take candidates away without the player's doing.
    fn blockers(&self) -> &Grid {
        if self.candidates.automatic { &self.sheet().digits } else { self.givens() }
    }

    /// A cell's candidates before the player's bans. While they are hidden the sums take none away, or hints would pass
    /// over those steps as if the player had made them.
    fn allowed(&self, cell: Cell) -> DigitSet {
        let (rules, digits) = (self.puzzle().rules(), self.blockers());
        if self.candidates.shown { rules.candidates(digits, cell) } else { rules.unseen_digits(digits, cell) }
    }

    /// Shows the candidates after a ban, unless that would hide the player's pencil marks.
    fn show_bans(&mut self) {
        self.candidates.shown |= Cell::all().all(|cell| self.sheet().all_pencil_marks(cell).is_empty());
    }

    fn is_final(&self) -> bool {
        self.rules.competition && self.outcome().is_some()
    }

    fn require_help(&self) -> Result<(), Refusal> {
        if self.rules.competition { Err(Refusal::Competition) } else { Ok(()) }
    }
}

fn verdict_on(position: &Position) -> Verdict {
    solve_under(position.rules(), position.givens())
}

/// The candidates that a position's complete notes leave out.
fn bans_on(position: &Position) -> impl Iterator<Item = Move> {
    let missing = |cell| position.candidates(cell) - position.notes(cell);
    Cell::all().flat_map(move |cell| missing(cell).iter().map(move |digit| Move::Ban { cell, digit }))
}
