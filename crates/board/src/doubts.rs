use serde::Serialize;

use crate::cell_set::CellSet;

/// What a picture leaves open about a position whose digits are clear. The position holds the likeliest reading.
///
/// In JSON it is the keys `unsure_givens` and `unsure_notes`, beside those of the board.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Doubts {
    /// The digits that may be either a given or an entry.
    #[serde(rename = "unsure_givens")]
    pub givens: CellSet,
    /// The cells whose notes cannot be made out.
    #[serde(rename = "unsure_notes")]
    pub notes: CellSet,
}

impl Doubts {
    /// Whether nothing is in doubt.
    pub fn is_empty(&self) -> bool {
        (self.givens | self.notes).is_empty()
    }
}
