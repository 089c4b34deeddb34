//! A second grid that shows how far a puzzle has been played.

use board::Position;

/// Whether every value of `givens` stands in the same cell of `board`.
pub fn keeps(board: &[u8], givens: &[u8]) -> bool {
    board.len() == givens.len() && givens.iter().zip(board).all(|(&given, &value)| given == 0 || given == value)
}

pub fn has_notes(position: &Position) -> bool {
    position.cells().iter().any(|cell| !position.notes(cell).is_empty())
}

/// Gives a position the entries and notes of its first state. Later states are a solver's progress, not the player's.
/// Tells whether the position now shows all the digits of the state.
pub fn adopt(position: &mut Position, state: &Position) -> bool {
    if position.side() != state.side() {
        return false;
    }
    let had_entries = !position.entries().is_empty();
    if has_notes(position) || had_entries && !(has_notes(state) && state.digits().contains(position.digits())) {
        return position.digits().contains(state.digits());
    }
    for cell in position.digits().unfilled() {
        // Among pencil marks, a digit that its peers still list has not been placed: it is the last candidate.
        let is_listed = |digit| state.rules().house_peers(cell).iter().any(|peer| state.notes(peer).contains(digit));
        match state.digits()[cell] {
            Some(digit) if had_entries || is_listed(digit) => position.set_notes(cell, digit.into()),
            Some(digit) => position.enter(cell, Some(digit)),
            None => position.set_notes(cell, state.notes(cell)),
        }
    }
    true
}
