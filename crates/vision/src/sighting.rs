//! A grid in a picture with what came of reading it, and the order of several on a page.

use crate::geometry::Point;
use crate::lattice::Lattice;
use crate::reading::Reading;
use crate::refusal::Refusal;

/// One grid of a picture.
#[derive(Clone, Debug)]
pub struct Sighting {
    /// Where it is.
    pub lattice: Lattice,
    /// Its board, or why it gives none.
    pub result: Result<Reading, Unread>,
}

/// A grid that gives no board.
#[derive(Clone, Debug)]
pub struct Unread {
    /// Why it gives none.
    pub refusal: Refusal,
    /// For a variant or a covered board, all that could be read of it. That is not the whole puzzle, but a person can
    /// draw in the rest, or another picture can show it.
    pub part: Option<Box<Reading>>,
}

impl Sighting {
    /// Whether it is a printed solution. A variant's markings may keep a few of its digits from being read.
    pub fn is_solution(&self) -> bool {
        let is_nearly_full = |part: &Reading| {
            let printed = part.evidence().cells.those(|cell| cell.digit.is_some() && !cell.is_handwritten());
            10 * printed.len() >= 9 * self.lattice.side().area()
        };
        match &self.result {
            Ok(reading) if reading.unsure().is_empty() => reading.is_solution(),
            Ok(reading) => reading.is_solution() || is_nearly_full(reading),
            Err(unread) => unread.part.as_deref().is_some_and(is_nearly_full),
        }
    }
}

impl From<Refusal> for Unread {
    fn from(refusal: Refusal) -> Self {
        Self { refusal, part: None }
    }
}

impl Unread {
    pub(crate) fn variant(part: Reading) -> Self {
        Self { refusal: Refusal::Variant, part: Some(Box::new(part)) }
    }
}

/// Sorts the grids of a page into rows, and each row from the left. The page may be tilted or on its side, so the
/// directions are those of the first grid, which must have been turned upright.
pub fn in_reading_order(mut sightings: Vec<Sighting>) -> Vec<Sighting> {
    let Some(first) = sightings.first().map(|first| first.lattice.outline()) else { return sightings };
    let place = |sighting: &Sighting, way: Point| sighting.lattice.outline().centre().dot(way) / way.length();
    let (across, down) = (first.across(), first.down());
    sightings.sort_by(|a, b| place(a, down).total_cmp(&place(b, down)));
    let share_a_row = |upper: &Sighting, lower: &Sighting| {
        let [one, other] = [upper, lower].map(|sighting| sighting.lattice.outline().down().length());
        place(lower, down) - place(upper, down) < 0.5 * one.max(other)
    };
    for row in sightings.chunk_by_mut(share_a_row) {
        row.sort_by(|a, b| place(a, across).total_cmp(&place(b, across)));
    }
    sightings
}
