//! A puzzle that is being entered or corrected, and what the solver makes of it.

use serde::{Deserialize, Deserializer, Serialize, de};

use super::folder::Document;
use super::picture::Source;
use super::store::Id;
use board::{Cage, Cell, CellSet, Doubts, Grid, Position, Rules};
use solver::{Verdict, one_to_show, try_to_solve};

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Draft {
    /// It stays the same through all edits, so another id means another puzzle.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub id: Option<Id>,
    #[serde(deserialize_with = "with_any_sums")]
    pub position: Position,
    /// The cells of a picture that were not read with confidence.
    pub unsure: CellSet,
    /// The first cells of the cages that were not.
    #[serde(default)]
    pub unsure_sums: CellSet,
    /// The clear digits of a picture that may be either givens or entries.
    #[serde(default)]
    pub unsure_givens: CellSet,
    /// The cells whose notes could not be made out, and were left out.
    #[serde(default)]
    pub unsure_notes: CellSet,
    /// What its file held and the reader did not use, such as rules in prose.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub remark: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub source: Option<Source>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub leaf: Option<Leaf>,
    /// The emptied cells that held an entry. What is typed there next is an entry again.
    #[serde(default)]
    pub erased: CellSet,
}

/// A draft's place in a file of many puzzles.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Leaf {
    pub collection: Id,
    /// From 1.
    pub number: usize,
    pub count: usize,
}

/// A draft with the count of its changes. In a request that is the count which the page last saw.
#[derive(Default, Serialize, Deserialize)]
pub(super) struct Revised {
    #[serde(flatten)]
    pub draft: Draft,
    pub revision: Option<u64>,
}

#[derive(Serialize)]
pub(super) struct Inspection {
    draft: Draft,
    revision: u64,
    clashes: CellSet,
    /// The entries that are not in doubt, and differ from the only solution.
    mistakes: CellSet,
    /// What the givens make: the same words as `solve --json` uses, or `undecided` for a killer that takes too long.
    status: &'static str,
    solution: Option<Grid>,
    /// What is wrong with its cages.
    fault: Option<String>,
}

impl Draft {
    pub fn is_blank(&self) -> bool {
        Self::default().includes(self)
    }

    /// Whether it has every digit, note and cage of the other, so that nothing is lost if it takes the other's place.
    pub fn includes(&self, other: &Self) -> bool {
        let (ours, theirs) = (&self.position, &other.position);
        ours.givens().contains(theirs.givens())
            && ours.digits().contains(theirs.digits())
            && theirs.rules().cages().iter().all(|cage| ours.rules().cages().contains(cage))
            && Cell::all().all(|cell| theirs.notes(cell).is_subset(ours.notes(cell)))
    }

    /// Takes in what a picture leaves open beside its digits. Notes that are in doubt are left out, because the game
    /// would treat each one that was missed as a candidate that the player had removed.
    pub fn with_doubts(mut self, doubts: Doubts) -> Self {
        doubts.notes.iter().for_each(|cell| self.position.set_notes(cell, Default::default()));
        Self { unsure_givens: doubts.givens - self.unsure, unsure_notes: doubts.notes, ..self }
    }

    /// Whether the player must look it over before it is played.
    pub fn has_doubts(&self) -> bool {
        !(self.unsure | self.unsure_sums | self.unsure_givens | self.unsure_notes).is_empty()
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
            position: Grid::EMPTY.into(),
            unsure: none,
            unsure_sums: none,
            unsure_givens: none,
            unsure_notes: none,
            remark: None,
            source: None,
            leaf: None,
            erased: none,
        }
    }
}

impl Document for Revised {
    const FILE: &str = "draft.json";
}

/// It can take a second, so the caller must not hold the store's lock.
pub(super) fn inspect(Revised { draft, revision }: Revised) -> Inspection {
    let (givens, digits, rules) = (draft.position.givens(), draft.position.digits(), draft.position.rules());
    let bad_cages = Rules::killer(rules.cages().iter().copied()).err().map(|error| error.to_string());
    let fault = bad_cages.or_else(|| Some(rules.breaches(givens).next()?.to_string()));
    let verdict = if fault.is_some() { None } else { try_to_solve(rules, givens) };
    let mistakes = verdict
        .and_then(Verdict::unique)
        .map_or(CellSet::EMPTY, |solution| digits.differing_from(&solution) - draft.unsure);
    let (status, solution) = match verdict {
        Some(Verdict::Unique(solution)) => ("solved", Some(solution)),
        Some(Verdict::Multiple(solution)) => ("multiple", Some(one_to_show(rules, givens, solution))),
        Some(Verdict::Unsolvable) => ("unsolvable", None),
        None if fault.is_none() => ("undecided", None),
        _ => ("invalid", None),
    };
    // A guess at an unclear entry must not put the digits around it in the wrong.
    let guesses = draft.unsure & draft.position.entries();
    let clashes = rules.clashing_cells(&Grid::from_fn(|cell| digits[cell].filter(|_| !guesses.contains(cell))));
    Inspection { clashes, mistakes, draft, revision: revision.unwrap_or_default(), status, solution, fault }
}

/// A draft is kept with its sums as they are, right or not.
fn with_any_sums<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Position, D::Error> {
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
    Ok(serde_json::from_value::<Position>(board.into()).map_err(de::Error::custom)?.under(Rules::unchecked(cages)))
}
