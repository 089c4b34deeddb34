//! The hints of one puzzle: what they may reason from, and what they ask us to type.

use crate::hands::Edit;
use board::{Cell, CellSet, DigitSet, Grid, Position};
use hints::{Candidate, Candidates, Change, Guide, Step};

#[derive(Default)]
pub struct Teaching {
    pub guide: Guide,
    /// The cells whose notes were complete when we filled notes in. Players keep partial ones, so no others are evidence.
    trusted: CellSet,
}

impl Teaching {
    /// Bans that were explained count. Without them, a board with no notes would get the same hint for ever.
    pub fn candidates(&self, position: &Position) -> Candidates {
        let mut candidates = Candidates::without_notes(position);
        self.guide.explained().iter().for_each(|&ban| candidates.ban(ban));
        for cell in self.trusted.iter().filter(|&cell| !position.notes(cell).is_empty()) {
            candidates.narrow(cell, position.notes(cell));
        }
        candidates
    }

    /// The candidates as a player would write them down. Hints teach what a cage's sum rules out, but notes skip that.
    pub fn written_candidates(&self, position: &Position) -> Vec<DigitSet> {
        let candidates = self.candidates(position);
        Cell::all().map(|cell| candidates.get(cell) & position.candidates(cell)).collect()
    }

    /// The singles that `find` gives, each with those before it in place.
    pub fn singles(&self, position: &Position, find: fn(&Candidates) -> Option<Step>) -> Vec<Edit> {
        let mut candidates = self.candidates(position);
        let next = move || find(&candidates).inspect(|step| candidates.apply(step));
        std::iter::from_fn(next).flat_map(|step| step.set).map(Edit::Place).collect()
    }

    /// The candidates of the cells that have no notes. The player's own notes stay as they are, also the `unsure` ones.
    pub fn missing_notes(&self, position: &Position, unsure: CellSet) -> Vec<Edit> {
        let candidates = self.written_candidates(position);
        let notes = |cell: Cell| candidates[cell.index()].iter().map(move |digit| Candidate { cell, digit });
        let bare = (!unsure).iter().filter(|&cell| position.notes(cell).is_empty());
        bare.flat_map(notes).map(|note| Edit::Note(note, true)).collect()
    }

    /// `before` is the board on which the missing notes have now been filled in.
    pub fn trust_filled_notes(&mut self, before: &Position, unsure: CellSet) {
        let candidates = self.written_candidates(before);
        let is_complete =
            |&cell: &Cell| before.notes(cell).is_empty() || candidates[cell.index()].is_subset(before.notes(cell));
        self.trusted |= (!before.digits().filled() - unsure).iter().filter(is_complete).collect::<CellSet>();
    }

    /// Notes that could not be made out for a while may have become partial meanwhile.
    pub fn distrust_notes(&mut self, cells: CellSet) {
        self.trusted -= cells;
    }

    /// Follows a change of the board.
    pub fn follow(&mut self, before: &Position, now: &Position, solution: &Grid) {
        let taken_back = before.digits().differing_from(now.digits()) - before.digits().differing_from(solution);
        if taken_back.is_empty() {
            self.guide.follow(before, now);
        } else {
            // What followed from that digit is still true, but no longer explained.
            *self = Self::default();
        }
        // Whatever is noted there next may be partial.
        self.trusted -= Cell::all()
            .filter(|&cell| !before.notes(cell).is_empty() && now.notes(cell).is_empty())
            .collect::<CellSet>();
    }
}

/// What is typed for a change on this board.
pub fn edit_for(change: Change, position: &Position) -> Option<Edit> {
    Some(match change {
        Change::Erase(cell) => Edit::Erase(Candidate { cell, digit: position.digits()[cell]? }),
        Change::Restore(candidate) => Edit::Note(candidate, true),
        Change::Ban(candidate) => Edit::Note(candidate, false),
        Change::Place(candidate) => Edit::Place(candidate),
    })
}
