//! Finds ghosts: marks that are far fainter than anything printed or written on the page. They come from its back, from
//! the next page or from its grain.
//!
//! In one cell alone, a ghost cannot be told from a light pencil. On the whole page it can, because a writer presses
//! about equally hard throughout.

use super::cells::{CellReading, Cells};
use crate::thresholds::Thresholds;
use board::{Cell, CellSet};

/// The most contrast that a ghost has, as a share of the faintest ink's.
const FAINT: f32 = 0.2;

/// In grey levels. Paper that is this much brighter than that around it has glare on it, which makes print faint too.
const GLARE: f32 = 20.0;

/// The contrast of the fainter digits on the page, be they printed or written.
pub fn faintest_ink(cells: &Cells, thresholds: Thresholds) -> f32 {
    let fainter = |those| cells.quantile(those, 0.25, |cell| cell.contrast);
    let digits = cells.those(|cell| cell.odds.of_any_digit() >= thresholds.sure);
    let (written, any_ink) = (digits & cells.those(CellReading::is_handwritten), fainter(digits));
    // A few ghosts may pass for handwriting.
    let has_writer = written.len() >= 5 || written.iter().any(|cell| cells[cell].contrast > FAINT * any_ink);
    if has_writer { fainter(written).min(any_ink) } else { any_ink }
}

pub fn ghosts(cells: &Cells, faintest_ink: f32, is_level: bool, thresholds: Thresholds) -> CellSet {
    let has_glare = |cell: Cell| {
        let brightness = |cell: &CellReading| f32::from(cell.paper[1]);
        brightness(&cells[cell]) > cells.quantile(cells.side.surroundings(cell), 0.7, brightness) + GLARE
    };
    // Only a screen shows real print so faintly.
    let is_screen = is_level && cells.are_drawn();
    let is_clear = |cell: &CellReading| {
        !cell.is_blank() && cell.confidence >= thresholds.certain && (is_screen || cell.odds.hand > thresholds.certain)
    };
    let faint = cells.those(|cell| cell.contrast < FAINT * faintest_ink && !is_clear(cell));
    faint.iter().filter(|&cell| !has_glare(cell)).collect()
}
