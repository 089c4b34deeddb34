//! A player's own notes. They may be unfinished, so they are checked and respected, but prove nothing.

use itertools::Itertools;

use super::candidate_set::CandidateSet;
use super::words::{self, and, plural};
use super::{Candidate, Candidates, Step, Technique, Tutor, mistake};
use board::{Cell, CellSet, Grid, Position};

/// The candidates that are missing from the cells that have notes.
fn left_out(position: &Position) -> CandidateSet {
    let noted = Cell::all().filter(|&cell| !position.notes(cell).is_empty());
    noted.map(|cell| CandidateSet::of(!position.notes(cell), cell)).collect()
}

/// Those of them that the player can be said to have banned. Notes without their cell's digit show no such thing.
pub(super) fn banned(position: &Position, solution: &Grid) -> CandidateSet {
    let sound = solution.digits().filter(|&(cell, digit)| position.notes(cell).contains(digit));
    sound.map(|(cell, _)| CandidateSet::of(!position.notes(cell), cell)).collect()
}

impl Tutor {
    /// The wrong entries if there are any, since they spoil the notes too. Else the notes that a placed digit rules out,
    /// and the cells whose notes lack their digit. A board with none of these gets no step.
    pub fn check(&self, position: &Position) -> Vec<Step> {
        let mut board = Candidates::without_notes(position);
        if let Some(wrong_entries) = mistake::find(&board, self.solution()) {
            return vec![wrong_entries];
        }
        left_out(position).iter().for_each(|candidate| board.ban(candidate));
        outdated(position).into_iter().chain(mistake::find(&board, self.solution())).collect()
    }
}

/// How many outdated notes get a sentence each.
const MOST_NAMED: usize = 4;

fn outdated(position: &Position) -> Option<Step> {
    let digits = position.digits();
    let rival = |Candidate { cell, digit }| (digits.cells_with(digit) & position.rules().peers(cell)).first();
    let notes = Cell::all().flat_map(|cell| position.notes(cell).iter().map(move |digit| Candidate { cell, digit }));
    let (ban, rivals): (Vec<_>, Vec<_>) = notes.filter_map(|note| Some((note, rival(note)?))).unzip();
    let reason = |(&Candidate { cell, digit }, &rival)| {
        format!(
            "The note {digit} in {cell} can go: {} has its {digit} in {rival}.",
            words::shared_place(position.rules(), cell, rival)
        )
    };
    let reasons = ban.iter().zip(&rivals).take(MOST_NAMED).map(reason);
    let rest = ban.get(MOST_NAMED..).filter(|rest| !rest.is_empty());
    let rest = rest.map(|rest| format!("Placed digits also rule out {}.", words::by_digit(rest, "in")));
    let cells = words::cells_of(&ban);
    Some(Step {
        title: format!("{} out of date", plural(ban.len(), "A note is", "Notes are")),
        targets: cells,
        nudge: mistake::nudge(cells.first()?),
        look: format!("Check your notes in {}.", and(cells)),
        text: reasons.chain(rest).join("\n"),
        action: format!("Remove {}.", words::by_digit(&ban, "from")),
        digits: ban.iter().map(|note| note.digit).sorted().dedup().collect(),
        cells: CellSet::from_iter(rivals),
        ban,
        ..Step::blank(Technique::Mistake, 0)
    })
}

impl Step {
    /// What is said in place of a step that is [`noted`](Step::noted).
    pub fn acknowledgement(&self) -> String {
        let digits =
            if matches!(self.digits.len(), 1..=3) { format!(" on {}", and(&self.digits)) } else { String::new() };
        format!("Your notes already have this: {}{digits} in {}.", self.title, and(self.targets))
    }
}
