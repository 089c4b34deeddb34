//! Shaded cells that may be a house of their own.

use board::{Cell, CellSet, Constraint, Diagonal, ExtraRegion, Rules, Shape};
use image::Rgb;
use itertools::Itertools;

use crate::classify::cells::Cells;
use crate::judge::tints::distance;
use crate::samples::{dot, luma, quantile};

/// In grey levels. A shade differs from the paper beside it by more than this.
const FAINTEST: f32 = 5.0;

/// The diagonals or the windows of a windoku, if they are shaded. We know where those would lie, so we find them even
/// in uneven light, and on boxes of several colours.
pub fn well_known(cells: &Cells) -> Vec<Constraint> {
    let [falling, rising] = Diagonal::BOTH.map(Constraint::from);
    let cross = vec![falling.clone(), rising.clone()];
    let windows = ExtraRegion::windoku(cells.side).into_iter().flatten().map(Constraint::from).collect_vec();
    let patterns = [[&cross[..], &windows].concat(), cross, windows, vec![falling], vec![rising]];
    let is_shaded =
        |pattern: &Vec<Constraint>| stands_out(cells, pattern.iter().map(|it| it.cells(cells.side)).collect());
    patterns.into_iter().filter(|pattern| !pattern.is_empty()).find(is_shaded).unwrap_or_default()
}

/// Whether the paper changes in the same way all around these cells, and by more than it does elsewhere.
fn stands_out(cells: &Cells, pattern: CellSet) -> bool {
    let step =
        |from: Cell, to: Cell| [0, 1, 2].map(|i| f32::from(cells[to].paper[i]) - f32::from(cells[from].paper[i]));
    let (borders, others): (Vec<_>, Vec<_>) =
        cells.side.edges().partition(|&[one, other]| pattern.contains(one) != pattern.contains(other));
    let inwards = borders.iter().map(|&[a, b]| if pattern.contains(b) { step(a, b) } else { step(b, a) }).collect_vec();
    // The two diagonals may have different colours, but both are darker than the paper, or both are lighter.
    let way = [0, 1, 2].map(|i| inwards.iter().map(|step| step[i]).sum::<f32>());
    let along = |step: [f32; 3]| dot(step, way) / (3.0 * dot(way, way)).sqrt().max(1.0);
    let usual = quantile(&mut others.iter().map(|&[a, b]| along(step(a, b)).abs()).collect_vec(), 0.6);
    // A highlight may hide a few of the borders.
    let weakest = if cells.side.get() < 9 { 0.0 } else { 0.12 };
    quantile(&mut inwards.into_iter().map(along).collect_vec(), weakest) > FAINTEST + 1.5 * usual
}

/// The sets of cells that share a shade and are as large as a house, apart from the houses that the shape has anyway.
pub fn regions(cells: &Cells, shape: &Shape) -> Vec<ExtraRegion> {
    let side = cells.side;
    let plain = Rules::new(shape.clone(), []).unwrap_or_else(|_| Rules::standard(side));
    let divided = |shade: CellSet| match shade.len() == side.get() {
        true => vec![shade],
        false => side.patches(|one, other| shade.contains(one) && shade.contains(other)),
    };
    let as_regions = |shade: CellSet| {
        let parts = divided(shade).into_iter().filter(|part| part.is_subset(shade)).collect_vec();
        let is_region = |part: &CellSet| part.len() == side.get() && plain.houses_holding(*part).next().is_none();
        if parts.iter().all(is_region) { parts } else { Vec::new() }
    };
    let diagonals = Diagonal::BOTH.map(|diagonal| Constraint::from(diagonal).cells(side));
    let found = shades(cells).into_iter().skip(1).flat_map(as_regions).filter(|region| !diagonals.contains(region));
    found.map(|cells| ExtraRegion { cells }).collect()
}

/// Groups the cells by the colour of their paper, the commonest first.
fn shades(cells: &Cells) -> Vec<CellSet> {
    let (side, is_drawn) = (cells.side, cells.are_drawn());
    // In a photo the light changes across the page, so each paper is measured against the brightest ones near it.
    let in_even_light = |cell: Cell| {
        let near = side.surroundings(cell).iter().map(|other| side.surroundings(other)).collect();
        let light = cells.quantile(near, 0.85, |other| luma(other.paper.0.map(f32::from))).max(1.0);
        Rgb(cells[cell].paper.0.map(|value| (f32::from(value) * 220.0 / light) as u8))
    };
    let papers = side.cells().iter().map(|cell| if is_drawn { cells[cell].paper } else { in_even_light(cell) });
    let (papers, slack) = (papers.collect_vec(), if is_drawn { 8.0 } else { 14.0 });
    let mut left = side.cells();
    let next = || {
        let like = |cell: Cell| -> CellSet {
            left.iter().filter(|&other| distance(papers[side.index(cell)], papers[side.index(other)]) < slack).collect()
        };
        let shade = left.iter().map(like).max_by_key(|shade| shade.len())?;
        left -= shade;
        Some(shade)
    };
    std::iter::from_fn(next).collect()
}
