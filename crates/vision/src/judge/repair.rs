//! The record of a doubtful cell that the rules settled.

use std::fmt;

use board::{Cell, Digit};

/// A doubtful cell that the rules settled. It is either a given of which only one likely reading makes a valid puzzle,
/// or an entry that may well be the right digit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
pub struct Repair {
    /// The cell.
    pub cell: Cell,
    /// What it looked most like.
    pub seen: Option<Digit>,
    /// What it must be, which may be the same.
    pub digit: Option<Digit>,
    /// Whether the player wrote it.
    #[serde(skip)]
    pub is_entry: bool,
}

impl Repair {
    /// Whether a person should be told of it. There is no need if an entry is just what it looked like.
    pub fn is_notable(&self) -> bool {
        !self.is_entry || self.seen != self.digit
    }
}

impl fmt::Display for Repair {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let name = |digit: Option<Digit>| digit.map_or("empty".into(), |digit| digit.to_string());
        let Self { cell, seen, digit, is_entry } = *self;
        if seen == digit {
            write!(f, "{cell} was hard to read, and the rules confirm {}", name(digit))
        } else if is_entry {
            write!(f, "{cell} was taken for the right digit, {}, though it could be {}", name(digit), name(seen))
        } else {
            write!(f, "{cell} looked most like {}, but the rules allow only {}", name(seen), name(digit))
        }
    }
}
