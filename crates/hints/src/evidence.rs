//! The parts that a step's reasoning is shown with.

use serde::{Deserialize, Serialize};

use super::Candidate;
use super::candidate_set::CandidateSet;
use board::{Cell, CellSet, Digit};

/// A candidate to highlight.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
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
pub struct Branch {
    /// What is supposed.
    pub assumption: Fact,
    /// What follows from it, in order.
    pub consequences: Vec<Fact>,
    /// The same in words.
    pub text: String,
    /// The cases within this one, in order. Each ends in a contradiction, and so justifies the first of the
    /// `consequences` that denies its assumption.
    #[serde(default)]
    pub branches: Vec<Branch>,
}

/// One link of a chain in words, with what to light while it is read.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Sentence {
    /// A line of the step's text.
    pub text: String,
    /// The candidates that it speaks of.
    pub marks: Vec<Mark>,
    /// Its arrows.
    pub links: Vec<Link>,
    /// The index of the last sentence before it that still holds. Those of a case that is over do not.
    pub follows: Option<usize>,
}

impl Sentence {
    /// Whether it opens a case of a forcing chain, and so has a digit that no arrow leads to.
    pub(super) fn is_supposition(&self) -> bool {
        self.links.is_empty() && matches!(self.marks[..], [Mark { role: Role::On, .. }])
    }

    pub(super) fn mark(&mut self, candidates: CandidateSet, role: Role) {
        add_marks(&mut self.marks, candidates, role);
    }

    pub(super) fn link(&mut self, from: impl Into<Node>, to: impl Into<Node>, strong: bool) {
        self.links.push(Link { from: from.into(), to: to.into(), strong });
    }
}

/// A candidate that has a role already keeps it.
pub(super) fn add_marks(marks: &mut Vec<Mark>, candidates: CandidateSet, role: Role) {
    for Candidate { cell, digit } in candidates.iter() {
        if !marks.iter().any(|mark| (mark.cell, mark.digit) == (cell, digit)) {
            marks.push(Mark { cell, digit, role });
        }
    }
}
