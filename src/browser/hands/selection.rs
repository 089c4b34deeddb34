//! Telling which cell is selected, on a page whose colours we have to learn.

use super::glance::{Face, Glance};
use crate::board::Cell;
use crate::browser::eyes::pixels::{Colour, distance};

/// Colours closer than this are the same.
const SAME: f32 = 5.0;
/// A rim that changes by this much has gained or lost an outline.
const OUTLINE: f32 = 14.0;

/// How a page shows its selected cell.
#[derive(Default)]
pub struct Highlight {
    papers: Vec<Colour>,
    outlines: bool,
}

/// How a cell has come to stand out since we aimed at it.
#[derive(Clone, Copy)]
pub enum Sign {
    Paper,
    Outline,
}

impl Highlight {
    pub fn is_known(&self) -> bool {
        !self.papers.is_empty() || self.outlines
    }

    pub fn expect_paper(&mut self, colour: Colour) {
        if !self.knows_paper(colour) {
            self.papers.push(colour);
        }
    }

    pub fn learn(&mut self, sign: Sign, face: &Face) {
        match sign {
            Sign::Paper => self.expect_paper(face.paper),
            Sign::Outline => self.outlines = true,
        }
    }

    /// Whether a sign is the one that this page has given before, so that one picture of it is proof.
    pub fn is_familiar(&self, sign: Sign, face: &Face) -> bool {
        match sign {
            Sign::Paper => self.knows_paper(face.paper),
            Sign::Outline => self.outlines,
        }
    }

    fn knows_paper(&self, colour: Colour) -> bool {
        self.papers.iter().any(|&known| distance(known, colour) < SAME)
    }

    /// The selected cell, if the picture alone tells.
    pub fn selected(&self, glance: &Glance) -> Option<Cell> {
        let mut lit = Cell::all().filter(|&cell| self.knows_paper(glance[cell].paper));
        let only = lit.next().filter(|_| lit.next().is_none());
        glance.focus.or(only)
    }
}

/// The sign that a cell is selected now and was not `before`. `previous` is the cell that was.
pub fn sign(cell: Cell, previous: Option<Cell>, before: &Glance, now: &Glance) -> Option<Sign> {
    let mut others = Cell::all().filter(|&other| other != cell);
    // Many pages light up the cells that hold the selected digit, some in the very same colour.
    let is_twin =
        |other: Cell| now[cell].reading.digit.is_some() && now[other].reading.digit == now[cell].reading.digit;
    let is_unique = others.clone().all(|other| is_twin(other) || distance(now[other].paper, now[cell].paper) >= SAME);
    if is_unique && distance(before[cell].paper, now[cell].paper) >= SAME {
        return Some(Sign::Paper);
    }
    let outlined = |cell: Cell| (0..4).all(|side| distance(before[cell].rims[side], now[cell].rims[side]) > OUTLINE);
    // Another cell may change with it, as the outline leaves that one. A lost click changes neither.
    let left = others.by_ref().filter(|&other| outlined(other) && Some(other) != previous).count();
    (outlined(cell) && left <= usize::from(previous.is_none())).then_some(Sign::Outline)
}

/// Whether the cell's highlight is the same in both pictures, whatever is written in it.
pub fn holds(cell: Cell, before: &Glance, now: &Glance) -> bool {
    let same_rims = (0..4).all(|side| distance(before[cell].rims[side], now[cell].rims[side]) <= OUTLINE);
    same_rims && distance(before[cell].paper, now[cell].paper) < 2.0
}
