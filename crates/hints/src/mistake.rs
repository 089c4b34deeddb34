//! Wrong entries, and notes that have lost the right digit.

use itertools::Itertools;

use super::candidate_set::CandidateSet;
use super::words::{self, and, plural};
use super::{Candidate, Candidates, Step, Technique};
use board::{Cell, CellSet, Digit, Grid};

/// The wrong entries if there are any, since they spoil the notes too. Else the faulty notes, if there are any.
pub(super) fn find(board: &Candidates, solution: &Grid) -> Option<Step> {
    wrong_entries(board, solution).or_else(|| faulty_notes(board, solution))
}

/// The steps that mend every mistake, and the board after them.
pub(super) fn mend(board: &Candidates, solution: &Grid) -> (Vec<Step>, Candidates) {
    let mut board = board.clone();
    let steps = std::iter::from_fn(|| find(&board, solution).inspect(|step| board.apply(step))).collect();
    (steps, board)
}

pub(super) fn nudge(cell: Cell) -> String {
    format!("Something in {} needs another look.", cell.houses()[2])
}

fn wrong_entries(board: &Candidates, solution: &Grid) -> Option<Step> {
    let (digits, rules) = (board.digits(), board.rules());
    let cells = digits.differing_from(solution);
    let wrong = digits.digits().filter(|&(cell, _)| cells.contains(cell)).collect_vec();
    let rivals = |&(cell, digit): &(Cell, Digit)| digits.cells_with(digit) & rules.peers(cell);
    let reason = |entry @ &(cell, digit)| match rivals(entry) {
        CellSet::EMPTY => match rules.cage_of(cell).and_then(|cage| cage.breach(digits)) {
            Some(breach) => format!("The {digit} in {cell} is wrong: {breach}."),
            None => {
                format!("The {digit} in {cell} clashes with nothing yet, but the puzzle cannot be finished with it.")
            }
        },
        rivals => format!("The {digit} in {cell} is wrong: it clashes with the {digit} in {}.", and(rivals)),
    };
    cells.first().map(|first| Step {
        nudge: nudge(first),
        targets: cells,
        erase: cells,
        look: format!("Check your {} in {}.", plural(cells.len(), "entry", "entries"), and(cells)),
        text: wrong.iter().map(reason).join("\n"),
        action: format!("Erase {}.", and(cells)),
        digits: wrong.iter().map(|&(_, digit)| digit).sorted().dedup().collect(),
        cells: wrong.iter().map(rivals).collect::<CellSet>() - cells,
        ..Step::blank(Technique::Mistake, 0)
    })
}

/// Every candidate that the digits allow goes back, so as not to give the right one away.
fn faulty_notes(board: &Candidates, solution: &Grid) -> Option<Step> {
    let lost = |&cell: &Cell| solution[cell].is_some_and(|digit| !board.get(cell).contains(digit));
    let cells: CellSet = board.empty().iter().filter(lost).collect();
    let lacking = |cell| board.rules().candidates(board.digits(), cell) - board.get(cell);
    let restore: Vec<Candidate> = cells.iter().flat_map(|cell| CandidateSet::of(lacking(cell), cell).iter()).collect();
    cells.first().map(|first| Step {
        title: "A note is missing".into(),
        nudge: nudge(first),
        targets: cells,
        look: format!("Check your notes in {}.", and(cells)),
        text: format!(
            "The notes in {} leave out the digit that belongs {}. That is fine while they are unfinished, but \
             reasoning from them would go wrong.",
            and(cells),
            plural(cells.len(), "there", "in each")
        ),
        action: format!(
            "Put back {}.",
            words::clauses(cells.iter().map(|cell| format!("{} in {cell}", and(lacking(cell)))))
        ),
        restore,
        ..Step::blank(Technique::Mistake, 0)
    })
}
