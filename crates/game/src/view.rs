//! A game as data to draw, so that a front end needs no Sudoku logic.

use serde::Serialize;

use super::{CandidateMode, Colour, Game, Move, Outcome, Rules, Spot};
use board::{self, Cell, CellSet, Digit, DigitSet, Grid, Position};
use hints::{Candidate, Candidates, Level};

/// What a list of games shows of one.
#[derive(Debug, Serialize)]
pub struct Summary {
    /// Only a named save has one.
    pub name: Option<String>,
    /// A puzzle with several solutions has none.
    pub level: Option<Level>,
    /// Whether it is a competition, and who plays.
    #[serde(flatten)]
    pub rules: Rules,
    /// The puzzle's digits.
    pub givens: Grid,
    /// Those and the entries.
    pub digits: Grid,
    /// A killer's cages.
    #[serde(skip_serializing_if = "board::Rules::is_classic")]
    pub cages: board::Rules,
    /// How many cells hold a digit.
    pub filled: usize,
    /// The time played.
    pub elapsed_ms: u64,
    /// How it ended, if it has.
    pub outcome: Option<Outcome>,
}

/// All that a front end draws. A list that has no other note has an item for each cell.
#[derive(Debug, Serialize)]
pub struct View {
    /// The board and the clock.
    #[serde(flatten)]
    pub summary: Summary,
    /// Goes up with each change to the board.
    pub revision: u64,
    /// Whether the puzzle has only one solution.
    pub unique: bool,
    /// Whether the board should be hidden.
    pub paused: bool,
    /// Whether to draw `notes`, or else `corner` and `centre`.
    pub candidates: CandidateMode,
    /// The candidates.
    pub notes: Vec<DigitSet>,
    /// For each cage, a line on what its empty cells can still be. A competition gives no such help.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub combinations: Vec<String>,
    /// The digits that were tried, and taken back as wrong.
    pub bad_guesses: Vec<DigitSet>,
    /// The colours of cells.
    pub marks: Vec<Option<Colour>>,
    /// The pencil marks in the corners.
    pub corner: Vec<DigitSet>,
    /// Those in the centre.
    pub centre: Vec<DigitSet>,
    /// One for each coloured candidate or pencil mark.
    pub tints: Vec<Tint>,
    /// The entries that are on trial.
    pub guesses: CellSet,
    /// The digits that break a rule.
    pub clashes: CellSet,
    /// As [`Game::mistakes`].
    pub mistakes: CellSet,
    /// For each digit, how many are still to be placed.
    pub remaining: Vec<usize>,
    /// Whether there is a move to take back.
    pub can_undo: bool,
    /// Whether there is one to play again.
    pub can_redo: bool,
    /// How many checkpoints there are to go back to.
    pub checkpoints: usize,
    /// The index of the player whose turn it is, or who ended the game.
    pub turn: Option<usize>,
}

/// A small digit with a colour.
#[derive(Debug, Serialize)]
pub struct Tint {
    /// Its cell and digit.
    #[serde(flatten)]
    pub candidate: Candidate,
    /// Its colour.
    pub colour: Colour,
}

impl Game {
    /// The game in short.
    pub fn summary(&self) -> Summary {
        self.summary_with(self.outcome())
    }

    pub(super) fn summary_with(&self, outcome: Option<Outcome>) -> Summary {
        let digits = self.sheet().digits;
        Summary {
            name: self.name.clone(),
            level: self.level,
            rules: self.rules.clone(),
            givens: *self.givens(),
            digits,
            cages: self.puzzle().rules().clone(),
            filled: digits.filled().len(),
            elapsed_ms: self.elapsed_ms(),
            outcome,
        }
    }

    /// The game as data to draw.
    pub fn view(&self) -> View {
        let (state, position) = (self.history.state(), self.position());
        let digits = position.digits();
        let combinations =
            |board: Candidates| board.rules().cages().iter().map(|&cage| board.combinations_in_words(cage)).collect();
        let guesses = state.checkpoints.iter().filter_map(|checkpoint| checkpoint.guess);
        let pencil_marks = |spot| Cell::all().map(|cell| state.sheet.pencil_marks(cell, spot)).collect();
        View {
            summary: self.summary(),
            revision: self.revision,
            unique: self.judge.is_unique(),
            paused: self.clock.paused,
            candidates: self.candidates,
            notes: Cell::all().map(|cell| position.notes(cell)).collect(),
            combinations: self.board_for_logic().map(combinations).unwrap_or_default(),
            bad_guesses: state.sheet.bad_guesses.into(),
            marks: state.sheet.marks.into(),
            corner: pencil_marks(Spot::Corner),
            centre: pencil_marks(Spot::Centre),
            tints: state.sheet.tints.iter().map(|(&candidate, &colour)| Tint { candidate, colour }).collect(),
            guesses: guesses.filter(|&(cell, digit)| digits[cell] == Some(digit)).map(|(cell, _)| cell).collect(),
            clashes: position.rules().clashing_cells(digits),
            mistakes: self.mistakes(),
            remaining: Digit::all().map(|digit| 9_usize.saturating_sub(digits.cells_with(digit).len())).collect(),
            can_undo: !self.history.played().is_empty() && !self.is_final(),
            can_redo: !self.history.undone().is_empty() && !self.is_final(),
            checkpoints: state.checkpoints.len(),
            turn: self.turn(),
        }
    }

    /// The board as the player sees it: with the pencil marks as notes while the candidates are hidden.
    pub fn shown_position(&self) -> Position {
        let mut position = self.position();
        if !self.candidates.shown {
            Cell::all().for_each(|cell| position.set_notes(cell, self.sheet().all_pencil_marks(cell)));
        }
        position
    }

    /// The same, but hidden bans are not lost where no pencil marks take their place.
    pub fn position_to_keep(&self) -> Position {
        let (shown, has_bans) = (self.shown_position(), self.sheet().banned.iter().any(|bans| !bans.is_empty()));
        if has_bans && shown == shown.without_notes() { self.position() } else { shown }
    }

    fn turn(&self) -> Option<usize> {
        let ended_by_digit = self.outcome().is_some() && matches!(self.history.played(), [.., Move::Place { .. }]);
        let state = self.history.state();
        (if ended_by_digit { state.last_turn } else { state.ever_filled.len() }).checked_rem(self.rules.players.len())
    }
}
