//! A draft is a puzzle that is being entered or corrected in the editor.

use board::{Cage, CellSet, DigitSet, Doubts, Grid, NINE, ParseError, Position};
use serde::{Deserialize, Deserializer, Serialize, de};

use super::picture::Source;
use crate::folder::{Document, layout};
use crate::id::Id;

#[derive(Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "wire", derive(ts_rs::TS), ts(optional_fields))]
pub struct Draft {
    /// The id stays the same through all edits, so another id means another puzzle.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub id: Option<Id>,
    #[serde(deserialize_with = "with_any_sums")]
    pub position: Position,
    /// The cells of a picture that were not read with confidence.
    pub unsure: CellSet,
    /// The first cell of each cage that was not read with confidence.
    #[serde(default)]
    pub unsure_sums: CellSet,
    /// The clear digits of a picture that may be either givens or entries.
    #[serde(default)]
    pub unsure_givens: CellSet,
    /// The cells whose notes could not be made out, and were left out.
    #[serde(default)]
    pub unsure_notes: CellSet,
    /// Text from the puzzle's file that the reader did not use, such as rules in prose.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub remark: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub source: Option<Source>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub leaf: Option<Leaf>,
    /// The game that is being corrected, if the draft was opened from one.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub game: Option<Id>,
    /// The emptied cells that held an entry. What is typed there next is an entry again.
    #[serde(default)]
    pub erased: CellSet,
    /// The regions of a jigsaw while they are being drawn and do not yet make one, with a character for each cell.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub unfinished_regions: Option<String>,
}

/// A draft's place in a file of many puzzles.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "wire", derive(ts_rs::TS))]
pub struct Leaf {
    pub collection: Id,
    /// The first puzzle has the number 1.
    pub number: usize,
    pub count: usize,
}

/// A draft with its revision, which counts its changes. In a request, this is the revision that the page last saw.
#[derive(Default, Serialize, Deserialize)]
pub(crate) struct Revised {
    #[serde(flatten)]
    pub draft: Draft,
    pub revision: Option<u64>,
}

impl Draft {
    pub fn is_blank(&self) -> bool {
        Self::from(Position::new(Grid::empty(self.position.side()))).includes(self)
    }

    /// Whether this draft has every digit, note and rule of the other, and so can replace it with nothing lost.
    pub fn includes(&self, other: &Self) -> bool {
        let (ours, theirs) = (&self.position, &other.position);
        ours.givens().contains(theirs.givens())
            && ours.digits().contains(theirs.digits())
            && theirs.rules().constraints().iter().all(|constraint| ours.rules().constraints().contains(constraint))
            && (theirs.rules().shape().is_standard() || ours.rules().shape() == theirs.rules().shape())
            && (other.unfinished_regions.is_none() || self.unfinished_regions == other.unfinished_regions)
            && ours.cells().iter().all(|cell| theirs.notes(cell).is_subset(ours.notes(cell)))
    }

    /// Records a picture's doubts about its givens and notes. Notes that are in doubt are left out, because the game
    /// would treat each one that was missed as a candidate that the player had eliminated.
    pub fn with_doubts(mut self, doubts: Doubts) -> Self {
        doubts.notes.iter().for_each(|cell| self.position.set_notes(cell, Default::default()));
        Self { unsure_givens: doubts.givens - self.unsure, unsure_notes: doubts.notes, ..self }
    }

    /// Fails if a cell that is in doubt is not on the board.
    pub fn check(&self) -> Result<(), ParseError> {
        self.position.side().must_have(self.doubted(), DigitSet::EMPTY)
    }

    fn doubted(&self) -> CellSet {
        self.unsure | self.unsure_sums | self.unsure_givens | self.unsure_notes
    }

    /// Whether the player must look it over before it is played.
    pub fn has_doubts(&self) -> bool {
        !self.doubted().is_empty()
    }
}

impl From<Position> for Draft {
    fn from(position: Position) -> Self {
        Self { id: Some(Id::random()), position, ..Self::default() }
    }
}

impl Default for Draft {
    fn default() -> Self {
        let none = CellSet::EMPTY;
        Self {
            id: None,
            position: Grid::empty(NINE).into(),
            unsure: none,
            unsure_sums: none,
            unsure_givens: none,
            unsure_notes: none,
            remark: None,
            source: None,
            leaf: None,
            game: None,
            erased: none,
            unfinished_regions: None,
        }
    }
}

impl Document for Revised {
    const FILE: &str = layout::DRAFT;
}

/// Reads a position without checking the sums of its cages, because the player may still have to fix them.
pub(crate) fn with_any_sums<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Position, D::Error> {
    let mut board = serde_json::Map::deserialize(deserializer)?;
    let cages: Option<Vec<Cage>> =
        serde_json::from_value(board.remove("cages").unwrap_or_default()).map_err(de::Error::custom)?;
    let cages = cages.unwrap_or_default();
    let sizes = cages.iter().map(|cage| cage.cells.len());
    if sizes.clone().any(|size| size == 0)
        || sizes.sum::<usize>() != cages.iter().map(|cage| cage.cells).collect::<CellSet>().len()
    {
        return Err(de::Error::custom("each cage needs cells of its own"));
    }
    let position: Position = serde_json::from_value(board.into()).map_err(de::Error::custom)?;
    let cells: CellSet = cages.iter().map(|cage| cage.cells).collect();
    position.side().must_have(cells, DigitSet::EMPTY).map_err(de::Error::custom)?;
    if position.rules().has_cages() && !cages.is_empty() {
        return Err(de::Error::custom("list all cages under \"cages\""));
    }
    let rules = position.rules().and_unchecked_cages(cages);
    Ok(position.under(rules))
}
