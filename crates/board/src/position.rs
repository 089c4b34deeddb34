use serde::{Deserialize, Serialize};

use crate::cell::{Cell, CellMap};
use crate::cell_set::CellSet;
use crate::digit::Digit;
use crate::digit_set::DigitSet;
use crate::error::ParseError;
use crate::grid::Grid;
use crate::rules::{Rules, RulesJson};
use crate::side::Side;

/// A puzzle in play: its rules, its givens, the player's entries and the player's notes.
///
/// Every given is among the digits, and only empty cells have notes. In JSON it is
/// `{"givens": LINE, "digits": LINE, "notes": [a string for each cell]}`, where only `digits` is required.
/// Rules other than the classic ones add [their keys](RulesJson).
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "Json", into = "Json")]
pub struct Position {
    givens: Grid,
    digits: Grid,
    notes: CellMap<DigitSet>,
    rules: Rules,
}

impl Position {
    /// The start of a game, under the standard rules for the grid's size.
    pub fn new(givens: Grid) -> Self {
        Self { givens, digits: givens, notes: CellMap::default(), rules: Rules::standard(givens.side()) }
    }

    /// A game in progress. `digits` holds the givens and the entries.
    pub fn with_digits(givens: Grid, digits: Grid) -> Result<Self, ParseError> {
        if givens.side() != digits.side() {
            return Err(ParseError::Length { found: givens.side().area(), needed: digits.side().area() });
        }
        match givens.differing_from(&digits).first() {
            Some(cell) => Err(ParseError::Given(cell.to_string())),
            None => Ok(Self { digits, ..Self::new(givens) }),
        }
    }

    /// The same digits and notes under these rules.
    ///
    /// # Panics
    /// If the rules are for a board of another size.
    #[must_use]
    pub fn under(self, rules: Rules) -> Self {
        assert_eq!(self.side(), rules.side(), "rules must have the size of their board");
        Self { rules, ..self }
    }

    #[inline]
    pub fn side(&self) -> Side {
        self.givens.side()
    }

    /// Every cell of the board.
    #[inline]
    pub fn cells(&self) -> CellSet {
        self.side().cells()
    }

    #[inline]
    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    /// The start of a game under the same rules, on these givens.
    #[must_use]
    pub fn with_givens(&self, givens: Grid) -> Self {
        Self::new(givens).under(self.rules.clone())
    }

    /// The puzzle, without entries and notes.
    #[must_use]
    pub fn at_start(&self) -> Self {
        self.with_givens(self.givens)
    }

    /// The same puzzle, with these digits entered in all its other cells.
    #[must_use]
    pub fn filled_with(&self, digits: &Grid) -> Self {
        let mut filled = self.at_start();
        digits.digits().for_each(|(cell, digit)| filled.enter(cell, Some(digit)));
        filled
    }

    /// The same digits, with no notes.
    #[must_use]
    pub fn without_notes(&self) -> Self {
        self.without_notes_in(self.cells())
    }

    /// The same, with no notes in these cells.
    #[must_use]
    pub fn without_notes_in(&self, cells: CellSet) -> Self {
        let mut position = self.clone();
        cells.iter().for_each(|cell| position.notes[cell] = DigitSet::EMPTY);
        position
    }

    /// The digits of the puzzle.
    #[inline]
    pub fn givens(&self) -> &Grid {
        &self.givens
    }

    /// Every large digit shown: givens and entries alike.
    #[inline]
    pub fn digits(&self) -> &Grid {
        &self.digits
    }

    /// The cells that the player has filled.
    pub fn entries(&self) -> CellSet {
        self.digits.filled() - self.givens.filled()
    }

    /// The digits that an empty cell [can take](Rules::candidates).
    pub fn candidates(&self, cell: Cell) -> DigitSet {
        self.rules.candidates(&self.digits, cell)
    }

    /// The notes in a cell.
    pub fn notes(&self, cell: Cell) -> DigitSet {
        self.notes[cell]
    }

    /// Whether every empty cell has notes. Only then may they narrow the candidates.
    pub fn has_complete_notes(&self) -> bool {
        self.digits.unfilled().iter().all(|cell| !self.notes(cell).is_empty())
    }

    /// Whether the notes are complete, and leave out a candidate.
    pub fn is_narrowed_by_notes(&self) -> bool {
        let lacks_one = |cell| !self.candidates(cell).is_subset(self.notes(cell));
        self.has_complete_notes() && self.digits.unfilled().iter().any(lacks_one)
    }

    /// The same with the notes of each cell in turn, or as it is if there are none.
    pub fn with_notes(mut self, notes: Vec<DigitSet>) -> Result<Self, ParseError> {
        if !notes.is_empty() && notes.len() != self.side().area() {
            return Err(ParseError::Length { found: notes.len(), needed: self.side().area() });
        }
        self.side().must_have(CellSet::EMPTY, notes.iter().copied().collect::<DigitSet>())?;
        self.cells().iter().zip(notes).for_each(|(cell, notes)| self.set_notes(cell, notes));
        Ok(self)
    }

    /// Writes or erases an entry, which clears the cell's notes. A given stays as it is.
    pub fn enter(&mut self, cell: Cell, digit: Option<Digit>) {
        if self.givens[cell].is_none() {
            self.digits[cell] = digit;
            self.notes[cell] = DigitSet::EMPTY;
        }
    }

    /// Replaces the notes of an empty cell. A filled cell takes none, and digits too high for the board are left out.
    pub fn set_notes(&mut self, cell: Cell, notes: DigitSet) {
        if self.digits[cell].is_none() {
            self.notes[cell] = notes & self.side().digits();
        }
    }
}

impl From<Grid> for Position {
    fn from(givens: Grid) -> Self {
        Self::new(givens)
    }
}

#[derive(Serialize, Deserialize)]
struct Json {
    givens: Option<Grid>,
    digits: Grid,
    notes: Option<Vec<DigitSet>>,
    #[serde(flatten)]
    rules: RulesJson,
}

impl From<Position> for Json {
    fn from(Position { givens, digits, notes, rules }: Position) -> Self {
        let notes = digits.cells().iter().map(|cell| notes[cell]).collect();
        Self { givens: Some(givens), digits, notes: Some(notes), rules: RulesJson::from(&rules) }
    }
}

impl TryFrom<Json> for Position {
    type Error = Box<dyn std::error::Error>;

    fn try_from(Json { givens, digits, notes, rules }: Json) -> Result<Self, Self::Error> {
        let position = Self::with_digits(givens.unwrap_or(digits), digits)?.under(rules.rules(digits.side())?);
        Ok(position.with_notes(notes.unwrap_or_default())?)
    }
}
