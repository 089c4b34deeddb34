//! Sorts digits of one hue by how much ink they have: bold givens against thin entries, or black ones against grey.

use itertools::Itertools;

use super::hue::at_share;
use super::looks::Looks;
use super::sorting::Sorting;
use crate::samples::luma;
use crate::thresholds::fewest_givens;
use board::{Cell, CellSet, Digit};

/// Weights are logarithms, so this is a fifth more ink. The digits of one font differ by about as much.
const HEAVIER: f32 = 0.2;

/// As a share of the contrast. Two inks that differ by less cannot be told apart by eye either.
const DEEPER: f32 = 0.05;

/// The heavy digits, if these digits come in two weights or in two depths of ink.
pub fn two_weights(looks: &Looks, digits: CellSet) -> Option<Sorting> {
    let by_weight = two_groups(looks, digits, &|cell| looks.strokes(cell).weight, HEAVIER);
    // A wrong entry may be far lighter than the others, so the heavy digits can still hide a second ink.
    let by_depth = two_depths(looks, digits);
    let by_depth = by_depth.map(|first| two_depths(looks, first.givens).map_or(first, |second| first.and(second)));
    let sorting = match (by_weight, by_depth) {
        (Some(by_weight), Some(by_depth)) => Some(by_weight.or(by_depth)),
        // A shadow or a thin stroke also makes ink paler, so depth alone never makes a digit an entry for sure.
        (None, Some(deep)) => Some(Sorting { unsure: deep.unsure | (digits - deep.givens), ..deep }),
        (by_weight, None) => by_weight,
    }?;
    let light = digits - sorting.givens;
    Some(if are_just_ones(looks, light) { Sorting { unsure: sorting.unsure | light, ..sorting } } else { sorting })
}

/// A screenshot that has lost its colours shows black and blue as two greys. On paper, the light decides the depth.
fn two_depths(looks: &Looks, digits: CellSet) -> Option<Sorting> {
    let paper = at_share(digits, 0.5, |cell| luma(looks.strokes(cell).paper));
    let depth = |cell| (looks.strokes(cell).brightness - paper).abs().max(1.0).ln();
    two_groups(looks, digits, &depth, DEEPER)
        .filter(|deep| looks.is_screenshot && !are_just_ones(looks, digits - deep.givens))
}

/// The one stroke of a 1 may fall between two pixels, and then looks paler and thinner than it is. So 1s alone are
/// never entries for sure.
fn are_just_ones(looks: &Looks, cells: CellSet) -> bool {
    cells.iter().all(|cell| looks.cells[cell].digit.is_none_or(|digit| digit.get() == 1))
}

/// The digits that have more of a measure, if there are two clear groups that lie at least this far apart.
fn two_groups(looks: &Looks, digits: CellSet, weight: &dyn Fn(Cell) -> f32, least: f32) -> Option<Sorting> {
    let ranked = digits.iter().sorted_by(|&a, &b| weight(b).total_cmp(&weight(a))).collect_vec();
    let mean = |cells: &[Cell]| cells.iter().copied().map(weight).sum::<f32>() / cells.len() as f32;
    // This is Otsu's method: the best split has the most variance between its two sides.
    let variance = |count: usize| {
        let (heavy, light) = ranked.split_at(count);
        (heavy.len() * light.len()) as f32 * (mean(heavy) - mean(light)).powi(2)
    };
    let count = (looks.share(15)..ranked.len()).max_by(|&a, &b| variance(a).total_cmp(&variance(b)))?;
    let heavy: CellSet = ranked[..count].iter().copied().collect();
    let light = digits - heavy;

    let [of_heavy, of_light] = [heavy, light].map(|cells| at_share(cells, 0.5, weight));
    let spread =
        at_share(digits, 0.5, |cell| (weight(cell) - if heavy.contains(cell) { of_heavy } else { of_light }).abs());
    let (difference, gap) = (of_heavy - of_light, weight(ranked[count - 1]) - weight(ranked[count]));
    // A font may well draw each 1 or each 7 lighter than its other digits, but not just some of them.
    let shown = looks.cells.digits();
    let has_both = |&digit: &Digit| [heavy, light].iter().all(|&side| side.intersects(shown.cells_with(digit)));
    let mixed = looks.cells.side.digits().iter().filter(has_both).count();
    let is_many = mixed >= 4 && difference > least.max(spread * if looks.is_screenshot { 4.5 } else { 6.0 });
    let is_far_apart = mixed >= 1 && gap > least.max(5.0 * spread) && looks.is_screenshot;
    // Shadows and focus change the weight from one end of the board to the other, while givens lie all over it.
    let third = |line: usize| 3 * line / looks.cells.side.get();
    let is_scattered =
        heavy.iter().map(|cell| (third(cell.row()), third(cell.column()))).unique().count() >= looks.share(15).min(8);

    // Some shapes are heavier than others, so each digit is measured against those that look like it.
    let excess = |cell| weight(cell) - if heavy.contains(cell) { of_heavy } else { of_light };
    let above_middle = |cell: Cell| {
        let others = shown[cell].map_or(CellSet::EMPTY, |digit| (shown.cells_with(digit) & digits) - cell);
        weight(cell) - at_share(others, 0.5, excess) - of_heavy.midpoint(of_light)
    };
    let margin = (difference / 10.0).max(spread);
    let is_unsure =
        |&cell: &Cell| if heavy.contains(cell) { above_middle(cell) < margin } else { above_middle(cell) > -margin };
    let unsure = digits.iter().filter(is_unsure).collect();
    ((is_many || is_far_apart) && is_scattered).then_some(Sorting { givens: heavy, unsure })
}

/// Whether the first digits are so much heavier than the second that they are in a bold face.
pub fn is_bolder(looks: &Looks, these: CellSet, those: CellSet) -> bool {
    let [these, those] = [these, those].map(|cells| at_share(cells, 0.5, |cell| looks.strokes(cell).weight));
    these - those > 2.0 * HEAVIER
}

/// The digits of a screenshot that are too light to be sure of, though they form no clear group.
pub fn light_ones(looks: &Looks, digits: CellSet) -> CellSet {
    if !looks.is_screenshot || digits.len() < fewest_givens(looks.cells.side) {
        return CellSet::EMPTY;
    }
    let weight = |cell| looks.strokes(cell).weight;
    // However many entries there are, the twelfth heaviest digit of a 9×9 board is a given.
    let usual = at_share(digits, 1.0 - (looks.share(12) - 1) as f32 / (digits.len() - 1) as f32, weight);
    let spread = at_share(digits, 0.3, |cell| (weight(cell) - usual).abs());
    digits.iter().filter(|&cell| weight(cell) < usual - HEAVIER - 3.0 * spread).collect()
}
