//! Handles the givens and the notes that a picture leaves in doubt.

use board::{CellSet, Doubts, Position};
use vision::Sorting;

/// With more cells than this, a message gives their number in place of their names.
const MOST_NAMED: usize = 8;

pub const REMEDY: &str = "say which with --set CELL=given or CELL=entry, or for all of them with --set unsure=given";

/// The same digits and notes, with the givens in these cells.
pub fn with_givens_in(position: &Position, cells: CellSet) -> Position {
    let mut changed = position.with_givens(position.digits().only(cells));
    for cell in position.cells() {
        changed.enter(cell, position.digits()[cell]);
        changed.set_notes(cell, position.notes(cell));
    }
    changed
}

/// Lets the rules settle what they can. Above all, a digit in doubt that the solution contradicts becomes a wrong
/// entry.
pub fn settle(position: &mut Position, doubts: &mut Doubts) {
    let filled = position.digits().filled();
    let sorting = Sorting { givens: position.givens().filled(), unsure: doubts.givens & filled };
    let Sorting { givens, unsure } = sorting.settled(position.rules(), position.digits());
    (*position, *doubts) = (with_givens_in(position, givens), Doubts { givens: unsure, notes: doubts.notes - filled });
}

/// The position to reason from. A cell whose notes are in doubt counts as having every candidate, so that nothing is
/// concluded from its notes and none is asked for, while the notes of the other cells still count.
pub fn with_open_notes(position: &Position, doubts: Doubts) -> Position {
    let mut open = position.clone();
    doubts.notes.iter().for_each(|cell| open.set_notes(cell, position.candidates(cell)));
    open
}

pub fn about_givens(doubts: Doubts) -> Option<String> {
    let choice = if doubts.givens.len() == 1 { "is a given or an entry" } else { "are givens or entries" };
    let digits = if doubts.givens.len() == 1 { "digit" } else { "digits" };
    named(doubts.givens).map(|cells| format!("cannot tell whether the {digits} in {cells} {choice}"))
}

pub fn about_notes(doubts: Doubts) -> Option<String> {
    named(doubts.notes).map(|cells| format!("cannot make out the notes in {cells}"))
}

fn named(cells: CellSet) -> Option<String> {
    let first: CellSet = cells.iter().take(MOST_NAMED / 2).collect();
    match cells.len() {
        0 => None,
        1..=MOST_NAMED => Some(cells.to_string()),
        count => Some(format!("{first} and {} more cells", count - first.len())),
    }
}
