use serde::{Deserialize, Serialize};

use super::{Cell, CellSet, Digit, DigitSet, Grid, ParseError, Rules};

/// A puzzle in play: its rules, its givens, the player's entries and the player's notes.
///
/// Every given is among the digits, and only empty cells have notes. In JSON it is
/// `{"givens": LINE, "digits": LINE, "notes": [81 strings]}`, where only `digits` is required.
/// A killer also has `"cages"`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "Json", into = "Json")]
pub struct Position {
    givens: Grid,
    digits: Grid,
    notes: [DigitSet; 81],
    rules: Rules,
}

impl Position {
    /// The start of a classic game.
    #[inline]
    pub fn new(givens: Grid) -> Self {
        Self { givens, digits: givens, notes: [DigitSet::EMPTY; 81], rules: Rules::CLASSIC }
    }

    /// A game in progress. `digits` holds the givens and the entries.
    pub fn with_digits(givens: Grid, digits: Grid) -> Result<Self, ParseError> {
        match givens.digits().find(|&(cell, given)| digits[cell] != Some(given)) {
            Some((cell, _)) => Err(ParseError::Given(cell)),
            None => Ok(Self { digits, ..Self::new(givens) }),
        }
    }

    /// The same digits and notes under these rules.
    #[must_use]
    pub fn under(self, rules: Rules) -> Self {
        Self { rules, ..self }
    }

    /// The rules, which are classic unless it has cages.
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

    /// The same digits, with no notes.
    #[must_use]
    pub fn without_notes(&self) -> Self {
        Self { notes: [DigitSet::EMPTY; 81], ..self.clone() }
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

    /// The digits that an empty cell can take: no peer holds them, and its cage can make its sum with them.
    pub fn candidates(&self, cell: Cell) -> DigitSet {
        self.rules.candidates(&self.digits, cell)
    }

    /// The notes in a cell.
    pub fn notes(&self, cell: Cell) -> DigitSet {
        self.notes[cell.index()]
    }

    /// Whether every empty cell has notes. Only then may they narrow the candidates.
    pub fn has_complete_notes(&self) -> bool {
        (!self.digits.filled()).iter().all(|cell| !self.notes(cell).is_empty())
    }

    /// Whether the notes are complete, and leave out a candidate.
    pub fn is_narrowed_by_notes(&self) -> bool {
        let lacks_one = |cell| !self.candidates(cell).is_subset(self.notes(cell));
        self.has_complete_notes() && (!self.digits.filled()).iter().any(lacks_one)
    }

    /// The same with the notes of each cell in turn, or as it is if there are none.
    pub fn with_notes(mut self, notes: Vec<DigitSet>) -> Result<Self, ParseError> {
        if !matches!(notes.len(), 0 | 81) {
            return Err(ParseError::Length(notes.len()));
        }
        Cell::all().zip(notes).for_each(|(cell, notes)| self.set_notes(cell, notes));
        Ok(self)
    }

    /// Writes or erases an entry, which clears the cell's notes. A given stays as it is.
    pub fn enter(&mut self, cell: Cell, digit: Option<Digit>) {
        if self.givens[cell].is_none() {
            self.digits[cell] = digit;
            self.notes[cell.index()] = DigitSet::EMPTY;
        }
    }

    /// Replaces the notes of an empty cell. A filled cell takes none.
    pub fn set_notes(&mut self, cell: Cell, notes: DigitSet) {
        if self.digits[cell].is_none() {
            self.notes[cell.index()] = notes;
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
    #[serde(default, skip_serializing_if = "Rules::is_classic")]
    cages: Rules,
}

impl From<Position> for Json {
    fn from(Position { givens, digits, notes, rules }: Position) -> Self {
        Self { givens: Some(givens), digits, notes: Some(notes.into()), cages: rules }
    }
}

impl TryFrom<Json> for Position {
    type Error = ParseError;

    fn try_from(Json { givens, digits, notes, cages }: Json) -> Result<Self, ParseError> {
        Self::with_digits(givens.unwrap_or(digits), digits)?.under(cages).with_notes(notes.unwrap_or_default())
    }
}
