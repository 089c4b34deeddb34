//! The rules that a puzzle can have beyond its shape. Each has a file here, and a line in each list below.

mod cage;
mod diagonal;
mod non_consecutive;
mod rule;

use std::fmt;

pub use cage::Cage;
pub(super) use cage::check_together;
pub use diagonal::Diagonal;
pub use non_consecutive::NonConsecutive;
use rule::Rule;
use serde::{Deserialize, Serialize};

/// One rule of a puzzle. In JSON it is an object whose `type` names the rule. It displays as hints name it.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Constraint {
    Cage(Cage),
    Diagonal(Diagonal),
    NonConsecutive(NonConsecutive),
}

impl Constraint {
    pub(super) fn rule(&self) -> &dyn Rule {
        match self {
            Self::Cage(rule) => rule,
            Self::Diagonal(rule) => rule,
            Self::NonConsecutive(rule) => rule,
        }
    }

    /// The cage, if it is one.
    pub fn cage(&self) -> Option<Cage> {
        if let Self::Cage(cage) = self { Some(*cage) } else { None }
    }
}

impl fmt::Display for Constraint {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.rule().fmt(f)
    }
}
