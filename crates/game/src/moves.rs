//! What a player can do to the board, and the one function that does it.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::Refusal;
use crate::limits::MAX_CHECKPOINTS;
use board::{Cell, CellMap, CellSet, Digit, DigitSet, Grid, Position};
use hints::Candidate;

/// One undoable change. A move records its effect, never the hint that led to it, so that a save
/// replays the same way whatever the hint engine learns later.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "wire", derive(ts_rs::TS))]
#[serde(tag = "move", rename_all = "kebab-case")]
pub enum Move {
    /// Writes a digit in a cell, and rubs it out of the pencil marks of the cell's peers.
    Place { cell: Cell, digit: Digit },
    /// Takes an entry away.
    Erase { cell: Cell },
    /// Eliminates a candidate, and rubs it out of the cell's pencil marks.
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
    /// [`Game::play`](crate::Game::play) turns it into `Retreat` if the guess was right.
    Restore,
    /// Returns to the last checkpoint like `Restore`, but does not remember the guess as bad.
    Retreat,
    /// Returns to the givens.
    Restart,
    /// Several changes to digits, candidates, pencil marks and colours that count as one move.
    Batch { moves: Vec<Move> },
    /// Gives up, and shows this solution.
    Reveal { solution: Box<Grid> },
}

impl Move {
    /// The cell and the digits that the move names. A batch names none, because its parts are checked one by one.
    fn mentions(&self) -> (CellSet, DigitSet) {
        match *self {
            Self::Place { cell, digit }
            | Self::Ban { cell, digit }
            | Self::Unban { cell, digit }
            | Self::Tint { cell, digit, .. }
            | Self::Guess { cell, digit } => (cell.into(), digit.into()),
            Self::Pencil { cell, digits, .. } => (cell.into(), digits),
            Self::Erase { cell } | Self::Mark { cell, .. } => (cell.into(), DigitSet::EMPTY),
            Self::Checkpoint | Self::Restore | Self::Retreat | Self::Restart => Default::default(),
            Self::Batch { .. } | Self::Reveal { .. } => Default::default(),
        }
    }

    /// The moves of a batch, or else this one.
    pub(crate) fn parts(&self) -> &[Self] {
        if let Self::Batch { moves } = self { moves } else { std::slice::from_ref(self) }
    }
}

/// Where in a cell pencil marks are written.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "wire", derive(ts_rs::TS))]
#[serde(rename_all = "kebab-case")]
pub enum Spot {
    Corner,
    Centre,
}

/// A colour that a cell can be marked in.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "wire", derive(ts_rs::TS))]
#[serde(rename_all = "kebab-case")]
pub enum Colour {
    Yellow,
    Green,
    Purple,
    Orange,
}

/// All that is written on the board.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Sheet {
    pub digits: Grid,
    pub banned: CellMap<DigitSet>,
    /// The guesses that the player went back on. Each is also eliminated.
    pub bad_guesses: CellMap<DigitSet>,
    pub marks: CellMap<Option<Colour>>,
    /// The pencil marks, by [`Spot`]. A filled cell keeps its marks, so that they come back if its digit is erased.
    pub pencilled: [CellMap<DigitSet>; 2],
    pub tints: BTreeMap<Candidate, Colour>,
    /// The filled cells that are not givens, oldest first.
    pub entries: Vec<Cell>,
}

impl Sheet {
    pub fn pencil_marks(&self, cell: Cell, spot: Spot) -> DigitSet {
        if self.digits[cell].is_some() { DigitSet::EMPTY } else { self.pencilled[spot as usize][cell] }
    }

    pub fn all_pencil_marks(&self, cell: Cell) -> DigitSet {
        self.pencil_marks(cell, Spot::Corner) | self.pencil_marks(cell, Spot::Centre)
    }

    fn rub_out(&mut self, cell: Cell, digit: Digit) {
        self.pencilled.iter_mut().for_each(|marks| marks[cell].remove(digit));
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Checkpoint {
    pub sheet: Sheet,
    pub guess: Option<(Cell, Digit)>,
}

/// The state of a game after a list of moves.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct State {
    puzzle: Position,
    pub sheet: Sheet,
    pub checkpoints: Vec<Checkpoint>,
    /// The cells that have held an entry. A team's turn passes with each new one.
    pub ever_filled: CellSet,
    /// The size of `ever_filled` before the last digit was written, which tells whose turn that was.
    pub last_turn: usize,
    pub revealed: bool,
}

impl State {
    pub fn new(puzzle: &Position) -> Self {
        let none = CellMap::default();
        let sheet = Sheet {
            digits: *puzzle.givens(),
            banned: none,
            bad_guesses: none,
            marks: CellMap::default(),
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
        let (cells, digits) = played.mentions();
        self.puzzle.side().must_have(cells, digits)?;
        match *played {
            Move::Place { cell, digit } => self.write(cell, Some(digit))?,
            Move::Erase { cell } => self.write(cell, None)?,
            Move::Ban { cell, digit } => {
                self.require_empty(cell)?;
                self.sheet.banned[cell].insert(digit);
                self.sheet.rub_out(cell, digit);
            }
            Move::Unban { cell, digit } => {
                self.require_empty(cell)?;
                self.sheet.banned[cell].remove(digit);
                self.sheet.bad_guesses[cell].remove(digit);
            }
            Move::Mark { cell, colour } => self.sheet.marks[cell] = colour,
            Move::Pencil { cell, spot, digits } => {
                self.require_empty(cell)?;
                self.sheet.pencilled[spot as usize][cell] = digits;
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
            Move::Reveal { ref solution } => self.reveal(**solution)?,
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
            self.sheet.banned[cell].insert(digit);
            self.sheet.bad_guesses[cell].insert(digit);
            self.sheet.rub_out(cell, digit);
        }
        Ok(())
    }

    fn reveal(&mut self, solution: Grid) -> Result<(), Refusal> {
        if !(self.puzzle.rules().is_solved(&solution) && solution.contains(self.puzzle.givens())) {
            return Err(Refusal::NotTheSolution);
        }
        self.revealed = true;
        self.puzzle.givens().unfilled().iter().try_for_each(|cell| self.write(cell, solution[cell]))
    }
}
