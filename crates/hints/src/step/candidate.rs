use board::{Cell, Digit};
use serde::{Deserialize, Serialize};

/// A digit in a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "wire", derive(ts_rs::TS))]
pub struct Candidate {
    pub cell: Cell,
    pub digit: Digit,
}
