//! What a player can do to the board, and the one function that does it.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::Refusal;
use board::{Cell, CellSet, Digit, DigitSet, Grid, Position};
use hints::Candidate;

/// The deepest that the stack of checkpoints goes.
pub(super) const MAX_CHECKPOINTS: usize = 200;

/// One undoable change. A move records its effect, never the hint that led to it, so that a save
/// replays the same way whatever the hint engine learns later.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "move", rename_all = "kebab-case")]
#[allow(missing_docs, reason = "each variant's own line explains its fields")]
pub enum Move {
    /// Writes a digit in a cell, and rubs it out of the pencil marks that it sees.
    Place { cell: Cell, digit: Digit },
    /// Takes an entry away.
    Erase { cell: Cell },
    /// Removes a candidate, from the pencil marks too.
    Ban { cell: Cell, digit: Digit },
    /// Brings a removed candidate back.
    Unban { cell: Cell, digit: Digit },
    /// Colours a cell, or wipes its colour.
    Mark { cell: Cell, colour: Option<Colour> },
    /// Replaces the pencil marks in one spot of a cell. They are the player's own, and are never judged.
    Pencil { cell: Cell, spot: Spot, digits: DigitSet },
    /// Colours one candidate or pencil mark, or wipes its colour.
    Tint { cell: Cell, digit: Digit, colour: Option<Colour> },
    /// Makes a checkpoint, then writes a digit on trial.
    Guess { cell: Cell, digit: Digit },
    /// Puts the board on the stack of checkpoints.
    Checkpoint,
    /// Takes the last checkpoint off the stack and returns to it. A guess that made it is remembered as bad.
    /// [`Game::play`](super::Game::play) turns it into `Retreat` if the guess was right.
    Restore,
    /// The same, with no blame on a guess.
    Retreat,
    /// Returns to the givens.
    Restart,
    /// Several changes to digits, candidates, pencil marks and colours that count as one move.
    Batch { moves: Vec<Move> },
    /// Gives up, and shows this solution.
    Reveal { solution: Grid },
}

impl Move {
    /// The moves of a batch, or else this one.
    pub(super) fn parts(&self) -> &[Self] {
        if let Self::Batch { moves } = self { moves } else { std::slice::from_ref(self) }
    }
}

/// Where in a cell pencil marks are written.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[allow(missing_docs, reason = "the names say it all")]
pub enum Spot {
    Corner,
    Centre,
}

/// A colour that a cell can be marked in.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[allow(missing_docs, reason = "the names say it all")]
pub enum Colour {
    Yellow,
    Green,
    Purple,
    Orange,
}

/// All that is written on the board.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Sheet {
    pub digits: Grid,
    pub banned: [DigitSet; 81],
    /// The guesses that the player went back on. Each is also banned.
    pub bad_guesses: [DigitSet; 81],
    pub marks: [Option<Colour>; 81],
    /// The pencil marks, by [`Spot`]. Those of a filled cell wait under its digit.
    pub pencilled: [[DigitSet; 81]; 2],
    pub tints: BTreeMap<Candidate, Colour>,
    /// The filled cells that are not givens, oldest first.
    pub entries: Vec<Cell>,
}

impl Sheet {
    pub fn pencil_marks(&self, cell: Cell, spot: Spot) -> DigitSet {
        if self.digits[cell].is_some() { DigitSet::EMPTY } else { self.pencilled[spot as usize][cell.index()] }
    }

    pub fn all_pencil_marks(&self, cell: Cell) -> DigitSet {
        self.pencil_marks(cell, Spot::Corner) | self.pencil_marks(cell, Spot::Centre)
    }

    fn rub_out(&mut self, cell: Cell, digit: Digit) {
        self.pencilled.iter_mut().for_each(|marks| marks[cell.index()].remove(digit));
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Checkpoint {
    pub sheet: Sheet,
    pub guess: Option<(Cell, Digit)>,
}

/// Where a list of moves leads.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct State {
    puzzle: Position,
    pub sheet: Sheet,
    pub checkpoints: Vec<Checkpoint>,
    /// The cells that have held an entry. A team's turn passes with each new one.
    pub ever_filled: CellSet,
    /// How many those were before the last digit.
    pub last_turn: usize,
    pub revealed: bool,
}

impl State {
    pub fn new(puzzle: &Position) -> Self {
        let none = [DigitSet::EMPTY; 81];
        let sheet = Sheet {
            digits: *puzzle.givens(),
            banned: none,
            bad_guesses: none,
            marks: [None; 81],
            pencilled: [none; 2],
            tints: BTreeMap::new(),
            entries: Vec::new(),
        };
        Self {
            puzzle: puzzle.clone(),
            sheet,
            checkpoints: Vec::new(),
            ever_filled: CellSet::EMPTY,
            last_turn: 0,
            revealed: false,
        }
    }

    /// Applies a move. After a refusal the state may hold part of a batch.
    pub fn apply(&mut self, played: &Move) -> Result<(), Refusal> {
        match *played {
            Move::Place { cell, digit } => self.write(cell, Some(digit))?,
            Move::Erase { cell } => self.write(cell, None)?,
            Move::Ban { cell, digit } => {
                self.require_empty(cell)?;
                self.sheet.banned[cell.index()].insert(digit);
                self.sheet.rub_out(cell, digit);
            }
            Move::Unban { cell, digit } => {
                self.require_empty(cell)?;
                self.sheet.banned[cell.index()].remove(digit);
                self.sheet.bad_guesses[cell.index()].remove(digit);
            }
            Move::Mark { cell, colour } => self.sheet.marks[cell.index()] = colour,
            Move::Pencil { cell, spot, digits } => {
                self.require_empty(cell)?;
                self.sheet.pencilled[spot as usize][cell.index()] = digits;
            }
            Move::Tint { cell, digit, colour } => {
                self.require_empty(cell)?;
                match colour {
                    Some(colour) => self.sheet.tints.insert(Candidate { cell, digit }, colour),
                    None => self.sheet.tints.remove(&Candidate { cell, digit }),
                };
            }
            Move::Guess { cell, digit } => {
                self.require_empty(cell)?;
                self.push_checkpoint(Some((cell, digit)))?;
                self.write(cell, Some(digit))?;
            }
            Move::Checkpoint => self.push_checkpoint(None)?,
            Move::Restore => self.restore()?,
            Move::Retreat => self.sheet = self.checkpoints.pop().ok_or(Refusal::NoCheckpoint)?.sheet,
            Move::Restart => *self = Self::new(&self.puzzle),
            Move::Batch { ref moves } => moves.iter().try_for_each(|part| self.apply_part(part))?,
            Move::Reveal { solution } => self.reveal(solution)?,
        }
        Ok(())
    }

    fn apply_part(&mut self, part: &Move) -> Result<(), Refusal> {
        match part {
            Move::Place { .. } | Move::Erase { .. } | Move::Ban { .. } | Move::Unban { .. } => self.apply(part),
            Move::Mark { .. } | Move::Pencil { .. } | Move::Tint { .. } => self.apply(part),
            _ => Err(Refusal::Batch),
        }
    }

    fn write(&mut self, cell: Cell, digit: Option<Digit>) -> Result<(), Refusal> {
        if self.puzzle.givens()[cell].is_some() {
            return Err(Refusal::Given(cell));
        }
        if self.sheet.digits[cell] != digit {
            self.sheet.digits[cell] = digit;
            self.sheet.entries.retain(|&entry| entry != cell);
            if let Some(digit) = digit {
                self.sheet.entries.push(cell);
                self.puzzle.rules().peers(cell).iter().for_each(|peer| self.sheet.rub_out(peer, digit));
                self.last_turn = self.ever_filled.len();
                self.ever_filled.insert(cell);
            }
        }
        Ok(())
    }

    pub fn require_empty(&self, cell: Cell) -> Result<(), Refusal> {
        match (self.puzzle.givens()[cell], self.sheet.digits[cell]) {
            (Some(_), _) => Err(Refusal::Given(cell)),
            (None, Some(_)) => Err(Refusal::Filled(cell)),
            (None, None) => Ok(()),
        }
    }

    fn push_checkpoint(&mut self, guess: Option<(Cell, Digit)>) -> Result<(), Refusal> {
        if self.checkpoints.len() >= MAX_CHECKPOINTS {
            return Err(Refusal::TooManyCheckpoints);
        }
        self.checkpoints.push(Checkpoint { sheet: self.sheet.clone(), guess });
        Ok(())
    }

    fn restore(&mut self) -> Result<(), Refusal> {
        let Checkpoint { sheet, guess } = self.checkpoints.pop().ok_or(Refusal::NoCheckpoint)?;
        self.sheet = sheet;
        if let Some((cell, digit)) = guess {
            self.sheet.banned[cell.index()].insert(digit);
            self.sheet.bad_guesses[cell.index()].insert(digit);
            self.sheet.rub_out(cell, digit);
        }
        Ok(())
    }

    fn reveal(&mut self, solution: Grid) -> Result<(), Refusal> {
        if !(self.puzzle.rules().is_solved(&solution) && solution.contains(self.puzzle.givens())) {
            return Err(Refusal::NotTheSolution);
        }
        self.revealed = true;
        (!self.puzzle.givens().filled()).iter().try_for_each(|cell| self.write(cell, solution[cell]))
    }
}
