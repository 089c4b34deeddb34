//! On paper, the givens are the printed digits. Pencil and black pen have the colour of print, so the shape counts
//! most.

use super::sorting::Sorting;
use crate::classify::cells::{CellReading, Cells};
use crate::judge::tints::Tint;
use crate::thresholds::in_proportion;
use board::{Cell, CellSet};

/// If the log-odds of handwriting lie in this range, we cannot tell whether a digit was printed or written.
const OPEN: std::ops::Range<f32> = -3.0..3.0;

/// Blur can make a printed digit or two look handwritten. It takes this many to show that someone has written.
const FEWEST_WRITTEN: usize = 3;

/// The printed digits. Where all are handwritten, they are all taken for givens too.
pub fn printed(cells: &Cells) -> Sorting {
    let filled = cells.digits().filled();
    let surely_printed = filled & cells.those(|cell| cell.odds.hand < 0.2);
    let written = filled & cells.those(|cell| cell.odds.hand > 0.95);
    if surely_printed.len() < in_proportion(8, cells.side) || written.is_empty() {
        return Sorting::sure(filled);
    }
    // Light and shade change a digit's contrast as they change its paper.
    let depth = |cell: &CellReading| cell.contrast / f32::from(cell.paper[1].max(1));
    // Print has one height and one ink, so a digit that has others is more likely handwritten.
    let usual = |value: &dyn Fn(&CellReading) -> f32| cells.quantile(surely_printed, 0.5, value);
    let (height, print_depth, tint) = (usual(&|cell| cell.height), usual(&depth), Tint::usual(cells, surely_printed));
    let has_writer = written.len() >= FEWEST_WRITTEN;
    let most_by_shape = if has_writer { 6.0 } else { 0.0 };
    let evidence = |cell: Cell| {
        let CellReading { odds, ink, .. } = cells[cell];
        let by_shape = (odds.hand / (1.0 - odds.hand)).ln().clamp(-6.0, most_by_shape);
        let by_height = (12.0 * (cells[cell].height / height - 1.0).abs() - 1.5).min(2.0);
        let by_ink = (Tint::of(ink).hue_distance(tint) / 6.0 - 3.0).clamp(0.0, 6.0);
        let by_depth = (15.0 * (0.8 - depth(&cells[cell]) / print_depth)).clamp(0.0, 4.0);
        by_shape + by_height + by_ink + by_depth
    };
    let givens: CellSet = filled.iter().filter(|&cell| evidence(cell) < 0.0).collect();
    let suspects = if has_writer { filled } else { written | (filled - givens) };
    let unsure = suspects.iter().filter(|&cell| OPEN.contains(&evidence(cell))).collect();
    if givens.len() < in_proportion(15, cells.side) {
        Sorting { givens: filled, unsure: filled }
    } else {
        Sorting { givens, unsure }
    }
}
