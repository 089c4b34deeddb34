//! Sorts digits of one ink by their paper. Some apps put each given on a grey square or a disc.

use super::looks::Looks;
use super::sorting::Sorting;
use crate::thresholds::fewest_givens;
use board::{Cell, CellSet};

/// Colours that differ by less than this, in every channel, are the same paper.
const SAME_PAPER: u8 = 7;

/// The digits on a paper that no empty cell has, if there are enough of them for a puzzle.
pub fn two_papers(looks: &Looks, digits: CellSet) -> Option<Sorting> {
    // Light and texture give the cells of other pictures papers of all shades.
    if !looks.cells.are_drawn() {
        return None;
    }
    let side = looks.cells.side;
    let like = |cell: Cell| -> CellSet {
        let channels =
            |other: Cell| looks.papers[side.index(cell)].0.into_iter().zip(looks.papers[side.index(other)].0);
        side.cells().iter().filter(|&other| channels(other).all(|(a, b)| a.abs_diff(b) < SAME_PAPER)).collect()
    };
    let filled = looks.cells.digits().filled();
    // On a full board, the entries outnumber the givens.
    let bare = match filled == side.cells() {
        true => filled.iter().map(like).max_by_key(|cells| cells.len())?,
        false => (side.cells() - filled).iter().map(like).collect(),
    };
    let marked = digits - bare;
    // A paper that only a few digits have is a highlight, which hides the cell's own.
    let givens: CellSet = marked.iter().filter(|&cell| (like(cell) & marked).len() >= looks.share(6).max(3)).collect();

    // Shaded boxes and highlighted lines fill whole houses, and givens are spread over the board.
    let rules = looks.rules;
    let houses = || rules.houses().iter().map(|&house| rules.cells_of(house));
    let in_whole_houses: CellSet = houses().filter(|cells| !cells.intersects(bare)).collect();
    let is_mixed = |cells: &&CellSet| cells.intersects(givens - in_whole_houses) && cells.intersects(bare);
    let mixed = rules.shape().regions().iter().filter(is_mixed).count();
    let is_spread =
        3 * mixed >= 2 * side.get() && givens.len() >= looks.share(12) && marked.len() >= fewest_givens(side);
    // A highlight on a board without entries leaves little doubt.
    let unsure = if digits.intersects(bare) { marked - givens } else { CellSet::EMPTY };
    is_spread.then_some(Sorting { givens: marked, unsure })
}
