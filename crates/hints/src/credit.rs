//! Which technique a player must have used for a move.

use super::deduction::{Deduction, Goal};
use super::rating::finish;
use super::{Candidate, Candidates, Change, Technique, Tutor, finders, mistake};

/// Beyond this, some chain accounts for nearly any lucky guess.
const HARDEST_CREDITED: Technique = Technique::BugPlusOne;

impl Candidates {
    /// The digits that were placed since an earlier board, or if there are none, the candidates that were banned.
    pub fn changes_since(&self, before: &Self) -> Vec<Change> {
        let placed = self.digits().digits().filter(|&(cell, digit)| before.digits()[cell] != Some(digit));
        let placed: Vec<_> = placed.map(|(cell, digit)| Change::Place(Candidate { cell, digit })).collect();
        if placed.is_empty() { (*before.all() - *self.all()).iter().map(Change::Ban).collect() } else { placed }
    }

    fn has_made(&self, change: Change) -> bool {
        match change {
            Change::Place(Candidate { cell, digit }) => self.digits()[cell] == Some(digit),
            Change::Ban(ban) => !self.all().contains(ban),
            Change::Erase(_) | Change::Restore(_) => false,
        }
    }
}

impl Tutor {
    /// The easiest technique that leads from one board to the next in one step: by its digit, by the last of its bans, or
    /// by a single that it opens. There is none if easier ones get there in several steps, since the player may have
    /// seen that.
    pub fn technique_behind(&self, before: &Candidates, after: &Candidates) -> Option<Technique> {
        if [before, after].into_iter().any(|board| mistake::find(board, self.solution()).is_some()) {
            return None;
        }
        let changes = after.changes_since(before);
        let explains = |deduction: &Deduction| match (&changes[..], deduction.set) {
            (&[Change::Place(placed)], Some(set)) => placed == set,
            (&[Change::Place(placed)], None) => deduction.opened_singles(before).any(|(_, single)| single == placed),
            (_, Some(_)) => false,
            (_, None) => deduction.bans(before).iter().all(|ban| changes.contains(&Change::Ban(ban))),
        };
        let mut by_easier_ones = before.clone();
        for top in Technique::HiddenSingle.up_to(HARDEST_CREDITED) {
            // A cell may be several kinds of single, and the ratings know which is the easiest to see.
            let is_on_rung = |technique| technique == top || top == Technique::HiddenSingle && technique < top;
            let found = finders::search(before, Goal::ALL, is_on_rung);
            if let Some(deduction) = found.iter().filter(|it| explains(it)).min_by_key(|it| it.rating) {
                return Some(deduction.technique);
            }
            finish(&mut by_easier_ones, |technique| technique <= top);
            if changes.iter().all(|&change| by_easier_ones.has_made(change)) {
                return None;
            }
        }
        None
    }
}
