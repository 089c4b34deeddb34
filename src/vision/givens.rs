//! Tells the givens from the player's entries, by the colour of their ink.

use image::Rgb;

use super::cells::CellReading;
use crate::board::{Cell, CellSet, Grid};
use crate::solver::solve;

/// No puzzle with fewer has a single solution.
pub const FEWEST_GIVENS: usize = 17;

/// Inks nearer than this are the same ink under another light, or on another highlight.
const SAME_INK: f32 = 19.0;

/// The cells whose digits are givens.
///
/// Givens are the plainest ink that there is enough of. But apps also recolour some givens, to highlight them
/// or to show a clash, so other inks join in where the puzzle is not whole without them.
pub fn givens(cells: &[CellReading], digits: &Grid) -> CellSet {
    let is_puzzle = |givens: CellSet| solve(&only(digits, givens)).unique().is_some();
    let mut inks = inks(cells, digits.filled());
    let colourfulness = |ink: &CellSet| {
        ink.iter().map(|cell| tint(cells[cell.index()].ink)).map(|[a, b, _]| a.hypot(b)).sum::<f32>() / ink.len() as f32
    };
    let faintness = |ink: &CellSet| {
        let lightness = |colour| tint(colour)[2];
        let contrast = |cell: Cell| (lightness(cells[cell.index()].ink) - lightness(cells[cell.index()].paper)).abs();
        -ink.iter().map(contrast).sum::<f32>() / ink.len() as f32
    };
    inks.sort_by(|a, b| (colourfulness(a) + faintness(a)).total_cmp(&(colourfulness(b) + faintness(b))));

    let large = || inks.iter().copied().filter(|ink| ink.len() >= FEWEST_GIVENS);
    let Some(plainest) = large().next() else { return digits.filled() };
    // JPEG bleeds a highlight into the digit that stands on it.
    let is_tinted = |cell: Cell| {
        let (this, mut others) = (&cells[cell.index()], plainest.iter().map(|other| &cells[other.index()]));
        others.any(|other| distance(this.ink, other.ink) < SAME_INK + 0.3 * distance(this.paper, other.paper))
    };
    let plainest =
        plainest | inks.iter().filter_map(|ink| ink.single()).filter(|&cell| is_tinted(cell)).collect::<CellSet>();
    let growing = inks.iter().scan(plainest, |givens, &ink| {
        *givens |= ink;
        Some(*givens)
    });
    let pairs = inks.iter().map(|&ink| plainest | ink);
    // A stray colour or two is more likely a highlighted given than a second large group is.
    let strays = inks.iter().copied().filter(|ink| ink.len() < 4).collect::<CellSet>() | plainest;
    let mut guesses = [plainest, strays].into_iter().chain(large().skip(1)).chain(pairs).chain(growing);
    guesses.find(|&givens| is_puzzle(givens)).unwrap_or(plainest)
}

/// The digits in these cells.
pub fn only(digits: &Grid, cells: CellSet) -> Grid {
    Grid::from_fn(|cell| digits[cell].filter(|_| cells.contains(cell)))
}

/// Groups the cells whose inks are linked by small steps.
fn inks(cells: &[CellReading], filled: CellSet) -> Vec<CellSet> {
    let is_near = |a: Cell, b: Cell| distance(cells[a.index()].ink, cells[b.index()].ink) < SAME_INK;
    filled.iter().fold(Vec::new(), |inks: Vec<CellSet>, cell| {
        let (near, mut rest): (Vec<_>, Vec<_>) =
            inks.into_iter().partition(|ink| ink.iter().any(|other| is_near(cell, other)));
        rest.push(near.into_iter().collect::<CellSet>() | cell);
        rest
    })
}

fn distance(a: Rgb<u8>, b: Rgb<u8>) -> f32 {
    tint(a).into_iter().zip(tint(b)).map(|(a, b)| (a - b).powi(2)).sum::<f32>().sqrt()
}

/// Blueness, greenness and lightness. Lightness counts less, since it varies with the width of a stroke.
fn tint(colour: Rgb<u8>) -> [f32; 3] {
    let [red, green, blue] = colour.0.map(f32::from);
    [blue - red, green - (red + blue) / 2.0, 0.1 * (red + green + blue)]
}
