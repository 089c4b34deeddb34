//! A step, as data that can be drawn with no knowledge of Sudoku.

use serde::{Deserialize, Serialize};

use super::candidate_set::CandidateSet;
use super::{Candidate, Technique};
use crate::board::{Cell, CellSet, Digit, House};

/// One deduction: its moves, its evidence, and its wording at three depths.
///
/// | depth | say | draw |
/// | --- | --- | --- |
/// | 1, where to look | `look` | `houses`, `targets` |
/// | 2, why | `text` | also `cells`, `marks`, `links`, `ban` |
/// | 3, the move | `action` | also `set`, `erase`, `restore` |
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Step {
    /// The kind of step.
    pub technique: Technique,
    /// Its name for people, with the variant: `Sashimi X-Wing`.
    pub title: String,
    /// How hard it is, on Sudoku Explainer's scale.
    pub rating: f64,
    /// The cells to look at: those of the pattern, or those that are wrong.
    pub targets: CellSet,
    /// The digits to place.
    pub set: Vec<Candidate>,
    /// The candidates to remove.
    pub ban: Vec<Candidate>,
    /// The wrong entries to take back. Only a mistake has any.
    pub erase: CellSet,
    /// The right candidates to put back into the notes. Only a mistake has any.
    pub restore: Vec<Candidate>,
    /// Where to look. It never gives away a digit to place.
    pub look: String,
    /// Why the move follows.
    pub text: String,
    /// The move.
    pub action: String,
    /// The houses that the reasoning runs in.
    pub houses: Vec<House>,
    /// The digits that it is about.
    pub digits: Vec<Digit>,
    /// The filled cells that justify it.
    pub cells: CellSet,
    /// The candidates that justify it.
    pub marks: Vec<Mark>,
    /// The links of a chain, in order.
    pub links: Vec<Link>,
    /// The cases of a forcing chain. What is to be drawn of them is also in `marks` and `links`.
    pub branches: Vec<Branch>,
}

impl Step {
    /// A step with no move and no evidence yet. The rating is in tenths.
    pub(super) fn blank(technique: Technique, rating: u8) -> Self {
        Self {
            technique,
            title: technique.title(),
            rating: f64::from(rating) / 10.0,
            targets: CellSet::EMPTY,
            set: Vec::new(),
            ban: Vec::new(),
            erase: CellSet::EMPTY,
            restore: Vec::new(),
            look: String::new(),
            text: String::new(),
            action: String::new(),
            houses: Vec::new(),
            digits: Vec::new(),
            cells: CellSet::EMPTY,
            marks: Vec::new(),
            links: Vec::new(),
            branches: Vec::new(),
        }
    }

    /// Highlights candidates. One that has a role already keeps it.
    pub(super) fn mark(&mut self, candidates: CandidateSet, role: Role) {
        for Candidate { cell, digit } in candidates.iter() {
            if !self.marks.iter().any(|mark| (mark.cell, mark.digit) == (cell, digit)) {
                self.marks.push(Mark { cell, digit, role });
            }
        }
    }

    pub(super) fn link(&mut self, from: impl Into<Node>, to: impl Into<Node>, strong: bool) {
        self.links.push(Link { from: from.into(), to: to.into(), strong });
    }
}

/// A candidate to highlight.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Mark {
    /// Its cell.
    pub cell: Cell,
    /// Its digit.
    pub digit: Digit,
    /// The part that it plays.
    pub role: Role,
}

/// The part that a candidate plays in a step. Each deserves a colour.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Role {
    /// The body of a pattern, or the first of several sets.
    Key,
    /// The second set.
    Second,
    /// The third set.
    Third,
    /// What stands out from the pattern: a fin, or an extra candidate.
    Extra,
    /// True, as a chain is followed.
    On,
    /// False, as a chain is followed.
    Off,
}

/// An end of a link: a digit in one cell, or somewhere in a group of cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Node {
    /// The cell, or the group.
    pub cells: CellSet,
    /// The digit.
    pub digit: Digit,
}

impl Node {
    pub(super) fn candidates(self) -> CandidateSet {
        CandidateSet::of(self.digit, self.cells)
    }

    /// All that is false if this is true.
    pub(super) fn excludes(self) -> CandidateSet {
        CandidateSet::excluded_by(self.digit, self.cells)
    }
}

impl From<Candidate> for Node {
    fn from(Candidate { cell, digit }: Candidate) -> Self {
        Self { cells: cell.into(), digit }
    }
}

/// An arrow from one candidate to the next.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Link {
    /// Where it starts.
    pub from: Node,
    /// Where it ends.
    pub to: Node,
    /// A strong link (solid) makes its end true; a weak link (dashed) makes it false.
    pub strong: bool,
}

/// That a cell is, or is not, a digit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Fact {
    /// The cell.
    pub cell: Cell,
    /// The digit.
    pub digit: Digit,
    /// Whether the cell is that digit.
    pub holds: bool,
}

/// One case of a forcing chain.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Branch {
    /// What is supposed.
    pub assumption: Fact,
    /// What follows from it, in order.
    pub consequences: Vec<Fact>,
    /// The same in words.
    pub text: String,
}
