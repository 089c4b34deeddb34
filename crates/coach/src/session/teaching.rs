//! The hints of one puzzle: what they may reason from, and what they ask us to type.

use super::bookmark::Bookmark;
use crate::background::Background;
use crate::error::Result;
use crate::lockstep::Edit;
use crate::tab::Tab;
use board::{Cell, CellSet, DigitSet, Grid, Position};
use hints::{Candidate, Candidates, Change, Guide, NoHint, Request, Sitting, Step, Tutor};

#[derive(Default)]
pub struct Teaching {
    pub guide: Guide,
    /// The cells whose notes were complete when we filled notes in. Hints reason only from these, since players often
    /// keep partial notes.
    trusted: CellSet,
    /// The requests that have led to the open hint, and how many eliminations had been explained before the first.
    requests: Vec<Request>,
    explained_before: usize,
}

impl Teaching {
    /// Goes on from a bookmark of this puzzle, by making its requests again.
    pub async fn resume(
        &mut self,
        tab: &dyn Tab,
        bookmark: Bookmark,
        position: &Position,
        tutor: &Tutor,
    ) -> Result<()> {
        let guide = Guide::having_explained(bookmark.explained);
        *self = Self { guide, trusted: bookmark.trusted, ..Self::default() };
        for request in bookmark.requests {
            self.pass_on(tab, request, position, tutor).await?;
        }
        Ok(())
    }

    /// The place that the hints have reached. The panel adds its own state.
    pub fn bookmark(&self, position: &Position, shows_candidates: bool, asks_why_not: bool) -> Bookmark {
        let (mut explained, mut requests) = (self.guide.explained().to_vec(), Vec::new());
        if !self.requests.is_empty() && (asks_why_not || self.guide.step().is_some()) {
            explained.truncate(self.explained_before);
            requests.clone_from(&self.requests);
        }
        let (puzzle, trusted) = (position.at_start(), self.trusted);
        Bookmark { puzzle, explained, trusted, requests, shows_candidates, asks_why_not }
    }

    /// Passes one of the person's requests on to the guide.
    pub async fn pass_on(&mut self, tab: &dyn Tab, request: Request, position: &Position, tutor: &Tutor) -> Result<()> {
        if self.guide.step().is_none() || self.requests.is_empty() {
            (self.requests, self.explained_before) = (Vec::new(), self.guide.explained().len());
        }
        self.requests.push(request);
        self.think(tab, position, tutor, move |guide, sitting| guide.obey(request, sitting)).await
    }

    /// Turns to the step that is to be played, and gives the changes that it makes.
    pub async fn take_move(&mut self, tab: &dyn Tab, position: &Position, tutor: &Tutor) -> Result<Vec<Change>> {
        self.requests.clear();
        self.think(tab, position, tutor, |guide, sitting| guide.take_move(sitting)).await
    }

    /// Lets the guide work on a board in the background, so that Escape and Ctrl-C can stop the wait for it.
    async fn think<T: Send + 'static>(
        &mut self,
        tab: &dyn Tab,
        position: &Position,
        tutor: &Tutor,
        work: impl FnOnce(&mut Guide, &Sitting) -> Result<T, NoHint> + Send + 'static,
    ) -> Result<T> {
        let (board, position, tutor) = (self.candidates(position), position.clone(), tutor.clone());
        let mut guide = std::mem::take(&mut self.guide);
        let thinking = Background::start(tab, move || {
            let result = work(&mut guide, &Sitting { position: &position, board, tutor: Some(&tutor) });
            (guide, result)
        });
        let (guide, result) = thinking.finish(tab).await?;
        self.guide = guide;
        Ok(result?)
    }

    /// The candidates that hints may reason from. They lack the eliminations that we have explained, or else a player
    /// who keeps no notes would get the same hint for ever.
    pub fn candidates(&self, position: &Position) -> Candidates {
        let mut candidates = Candidates::without_notes(position);
        self.guide.explained().iter().for_each(|&ban| candidates.ban(ban));
        for cell in self.trusted.iter().filter(|&cell| !position.notes(cell).is_empty()) {
            candidates.narrow(cell, position.notes(cell));
        }
        candidates
    }

    /// The candidates as a player would write them down. In a killer they lack what a cage's sum rules out, which hints
    /// would teach as a step.
    pub fn written_candidates(&self, position: &Position) -> Vec<DigitSet> {
        let candidates = self.candidates(position);
        position.cells().iter().map(|cell| candidates.get(cell) & position.candidates(cell)).collect()
    }

    /// The singles that `find` gives, one after another, with each one placed before the next is sought.
    pub fn singles(&self, position: &Position, find: fn(&Candidates) -> Option<Step>) -> Vec<Edit> {
        let mut candidates = self.candidates(position);
        let next = move || find(&candidates).inspect(|step| candidates.apply(step));
        std::iter::from_fn(next).flat_map(|step| step.set).map(Edit::Place).collect()
    }

    /// The candidates of the cells that have no notes. The player's own notes stay as they are, also the `unsure` ones.
    pub fn missing_notes(&self, position: &Position, unsure: CellSet) -> Vec<Edit> {
        let candidates = self.written_candidates(position);
        let notes =
            |cell: Cell| candidates[position.side().index(cell)].iter().map(move |digit| Candidate { cell, digit });
        let bare = (position.cells() - unsure).iter().filter(|&cell| position.notes(cell).is_empty());
        bare.flat_map(notes).map(|note| Edit::Note(note, true)).collect()
    }

    /// Trusts the notes that are complete now that we have filled in the missing ones. `before` is the board before we
    /// did.
    pub fn trust_filled_notes(&mut self, before: &Position, unsure: CellSet) {
        let candidates = self.written_candidates(before);
        let is_complete = |&cell: &Cell| {
            before.notes(cell).is_empty() || candidates[before.side().index(cell)].is_subset(before.notes(cell))
        };
        self.trusted |= (before.digits().unfilled() - unsure).iter().filter(is_complete).collect::<CellSet>();
    }

    /// Stops trusting notes that cannot be made out, since they may become partial without our seeing it.
    pub fn distrust_notes(&mut self, cells: CellSet) {
        self.trusted -= cells;
    }

    /// Follows a change of the board.
    pub fn follow(&mut self, before: &Position, now: &Position, solution: &Grid) {
        let taken_back = before.digits().differing_from(now.digits()) - before.digits().differing_from(solution);
        if taken_back.is_empty() {
            self.guide.follow(before, now);
        } else {
            // The player has taken back a right digit. What followed from it is still true but no longer explained, so
            // we start afresh.
            *self = Self::default();
        }
        // A cell that has lost all its notes may get only partial ones next.
        self.trusted -= now
            .cells()
            .iter()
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
