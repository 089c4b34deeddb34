//! The hints of one puzzle: which is open, what has been shown, and what a step asks us to type.

use crate::board::{Cell, DigitSet, Grid, Position};
use crate::browser::hands::Edit;
use crate::hints::{Candidate, Candidates, NoHint, Step, Technique, Tutor};

/// How far a hint goes, as the events number it.
pub const WHERE: u8 = 1;
pub const WHY: u8 = 2;
pub const MOVE: u8 = 3;

#[derive(Default)]
pub struct Lesson {
    /// The bans that have been shown. Without them, a board with no notes would get the same hint for ever.
    bans: Vec<Candidate>,
    /// Players keep partial notes, so notes narrow the candidates only after we have filled them in.
    pub trusts_notes: bool,
    /// The hint on show, and how far it has gone.
    pub open: Option<(Step, u8)>,
}

impl Lesson {
    pub fn candidates(&self, position: &Position) -> Candidates {
        let mut candidates = Candidates::from_digits(position.digits());
        self.bans.iter().for_each(|&ban| candidates.ban(ban));
        for cell in Cell::all().filter(|&cell| self.trusts_notes && !position.notes(cell).is_empty()) {
            candidates.narrow(cell, position.notes(cell));
        }
        candidates
    }

    /// Takes the open hint one level further, or opens the next.
    pub fn hint(&mut self, tutor: &Tutor, position: &Position) -> Result<(), NoHint> {
        match &mut self.open {
            // A digit to place stays the best hint until it is placed.
            Some((step, level)) if *level == WHERE || step.ban.is_empty() => *level = WHY,
            _ => {
                self.close();
                self.open = Some((tutor.next_step(&self.candidates(position))?, WHERE));
            }
        }
        Ok(())
    }

    /// The step to play: the open one, unless it has been played.
    pub fn take_step(&mut self, tutor: &Tutor, position: &Position) -> Result<Step, NoHint> {
        if self.open.as_ref().is_some_and(|(_, level)| *level == MOVE) {
            self.close();
        }
        self.open.take().map_or_else(|| tutor.next_step(&self.candidates(position)), |(step, _)| Ok(step))
    }

    pub fn close(&mut self) {
        if let Some((step, WHY | MOVE)) = self.open.take() {
            self.bans.extend(step.ban);
        }
    }

    pub fn mistake(&self, tutor: &Tutor, position: &Position) -> Option<Step> {
        tutor.every(&self.candidates(position), Technique::Mistake).into_iter().next()
    }

    /// Naked singles, each with those before it in place.
    pub fn singles(&self, position: &Position) -> impl Iterator<Item = Edit> + use<> {
        let mut candidates = self.candidates(position);
        let next = move || candidates.naked_single().inspect(|step| candidates.apply(step));
        std::iter::from_fn(next).flat_map(|step| step.set).map(Edit::Place)
    }

    /// What makes the notes equal to the candidates.
    pub fn all_notes(&self, position: &Position) -> Vec<Edit> {
        let candidates = self.candidates(position);
        let edits = Cell::all().flat_map(|cell| {
            let (noted, wanted) = (position.notes(cell), candidates.get(cell));
            let differing: DigitSet = (noted - wanted) | (wanted - noted);
            differing.iter().map(move |digit| Edit::Note(Candidate { cell, digit }, wanted.contains(digit)))
        });
        edits.collect()
    }

    /// Follows a change of the board.
    pub fn follow(&mut self, before: &Position, now: &Position, solution: &Grid) {
        let is_taken_back = |(cell, digit)| solution[cell] == Some(digit) && now.digits()[cell] != Some(digit);
        if before.digits().digits().any(is_taken_back) {
            // What followed from that digit is still true, but no longer explained.
            *self = Self::default();
        }
        // Someone who strikes out notes by hand needs the hint until the last of them.
        let is_done = |step: &Step| !edits_of(step, before).is_empty() && edits_of(step, now).is_empty();
        let is_over = |(step, level): &(Step, u8)| *level < MOVE && is_done(step);
        if before.digits() != now.digits() || self.open.as_ref().is_some_and(is_over) {
            self.close();
        }
    }
}

/// What a step changes on this board. A ban changes only the notes that are there.
pub fn edits_of(step: &Step, position: &Position) -> Vec<Edit> {
    let is_noted = |candidate: &&Candidate| position.notes(candidate.cell).contains(candidate.digit);
    let erase =
        step.erase.iter().filter_map(|cell| Some(Edit::Erase(Candidate { cell, digit: position.digits()[cell]? })));
    let set = step.set.iter().map(|&candidate| Edit::Place(candidate));
    let ban = step.ban.iter().filter(is_noted).map(|&candidate| Edit::Note(candidate, false));
    let restore =
        step.restore.iter().filter(|candidate| !is_noted(candidate)).map(|&candidate| Edit::Note(candidate, true));
    erase.chain(set).chain(ban).chain(restore).collect()
}
