//! One task under way: choosing the next edit, and trying again when one fails.

use std::time::Duration;

use itertools::Itertools;

use super::attempt::is_done;
use super::discovery::discover;
use super::fixing::fix;
use super::typist::{Known, MOST_FAILURES, Typist};
use crate::entry::Effect;
use crate::error::{Error, Obstacle, Result};
use crate::eyes::Observation;
use crate::lockstep::{Edit, Lockstep, steps};
use crate::tab::Adjustment;
use board::{Cell, Digit};
use hints::Candidate;

/// During a pause of this length or more, the person may use the page.
const LONG_PAUSE: Duration = Duration::from_secs(2);

/// The pause between digits on a page that has forgotten one.
const HUMAN_PACE: Duration = Duration::from_millis(1300);

pub struct Typing<'a, 'e> {
    pub typist: Typist<'a, 'e>,
    /// The pause after each edit.
    pub pace: Duration,
    /// The edit that was begun last.
    pub last: Option<Edit>,
}

impl Typing<'_, '_> {
    pub async fn make_all(&mut self, method: &mut Known, edits: &[Edit]) -> Result<()> {
        self.typist.page.await_board().await?;
        let (notes, mut digits): (Vec<_>, Vec<_>) = edits.iter().partition(|edit| matches!(edit, Edit::Note(..)));
        if !digits.is_empty() {
            // If this fails, a digit comes out as a note, and that is dealt with then.
            self.typist.notes.switch(&mut self.typist.page, false).await?;
            self.typist.page.await_board().await?;
        }
        while let Some(next) = self.choose(method, &digits) {
            let dropped_before = self.typist.page.expected.dropped;
            self.make(method, digits.remove(next)).await?;
            let expected = &self.typist.page.expected;
            let dropped = expected.puzzle.solution().only(expected.dropped - dropped_before);
            digits.extend(dropped.digits().map(|(cell, digit)| Edit::Place(Candidate { cell, digit })));
        }
        self.make_notes(method, notes).await
    }

    /// Chooses the next edit. Wrong entries go first, since a page may ignore a digit that already stands nine times.
    /// After that we take the nearest cell, but stay with one digit on pages where changing it may cost an input.
    fn choose(&self, method: &Known, edits: &[Edit]) -> Option<usize> {
        let (last, expected) = (self.last.map(Edit::candidate), &self.typist.page.expected);
        let wanted = match method {
            // A page on which the digit is armed first tends to start with 1.
            None if self.typist.page.seen.state.site.is_none() => Some(Digit::from_index(0)),
            Some(method) if method.picks_digit_first() || self.typist.page.timing.lost_digits > 1 => {
                last.map(|last| last.digit)
            }
            _ => None,
        };
        edits.iter().position_min_by_key(|edit| {
            let Candidate { cell, digit } = edit.candidate();
            let distance = steps(last.map_or(Cell::of(0, 0), |last| last.cell), cell);
            let is_used_up =
                expected.digits.cells_with(edit.key(expected.puzzle.solution())).len() >= expected.digits.side().get();
            (!matches!(edit, Edit::Erase(_)), is_used_up, wanted.is_some_and(|wanted| wanted != digit), distance)
        })
    }

    /// Types the notes. If the toggle does not work, a note comes out as a digit. So the first note is its cell's true
    /// digit, which then costs no mistake.
    async fn make_notes(&mut self, method: &mut Known, mut notes: Vec<Edit>) -> Result<()> {
        notes.retain(|note| {
            self.typist.page.expected.digits[note.cell()].is_none()
                && !note.shows_in(&self.typist.page.seen[note.cell()])
        });
        let Some(cell) = notes.first().map(|note| note.cell()) else { return Ok(()) };
        if !self.typist.notes.switch(&mut self.typist.page, true).await? {
            return Err(Error::NotesMode(true));
        }
        self.typist.page.await_board().await?;
        self.typist.page.require_undisturbed();
        let digit = self.typist.page.expected.puzzle.solution()[cell].ok_or(Error::CellChanged(cell))?;
        let (truth, had) = (Candidate { cell, digit }, self.typist.page.seen[cell].reading.notes.contains(digit));
        if notes.iter().all(|note| note.candidate() != truth) {
            notes.insert(0, Edit::Note(truth, had));
        }
        let proof = self.make(method, Edit::Note(truth, !had)).await;
        if matches!(proof, Err(Error::NotesMode(true))) {
            self.typist.notes.learn(false);
        }
        proof?;
        self.typist.page.await_board().await?;
        // Without that proof, the notes that follow could be wrong digits.
        if self.typist.page.ending.is_none() && self.typist.page.expected.digits[cell].is_some() {
            return Err(Error::NotesMode(true));
        }
        for note in notes {
            self.make(method, note).await?;
        }
        Ok(())
    }

    /// Makes one edit. If a click of ours writes a wrong digit, we have misjudged the page, so we fix that digit and
    /// change the method.
    async fn make(&mut self, known: &mut Known, edit: Edit) -> Result<()> {
        match self.make_by(known, edit).await {
            Err(Error::Miswritten(cell)) if known.as_ref().is_none_or(|method| method.writes_at_click()) => {
                *known = fix(&mut self.typist, cell).await?;
                self.make_by(known, edit).await
            }
            made => made,
        }
    }

    async fn make_by(&mut self, known: &mut Known, edit: Edit) -> Result<()> {
        let is_needed = |page: &Lockstep| page.ending.is_none() && !is_done(edit, &page.seen);
        self.typist.page.expected.target = None;
        if is_needed(&self.typist.page) && self.last.replace(edit).is_some() {
            self.rest().await?;
        }
        if known.is_none() && is_needed(&self.typist.page) {
            *known = discover(&mut self.typist, edit).await?;
            // Some trials of the discovery were bound to miss, so they are not held against the page.
            self.typist.page.timing.misses = 0;
        }
        let Some(method) = known else { return Ok(()) };
        let mut failures = Vec::new();
        while is_needed(&self.typist.page) && !self.typist.page.expected.placed.contains(edit.cell()) {
            let effect = match self.typist.try_method(&mut **method, edit).await {
                Err(Error::Blocked(Obstacle::Busy | Obstacle::Dialog(_))) => {
                    self.typist.page.timing.settle(self.typist.page.eyes.tab).await?;
                    self.typist.page.await_board().await.map(|()| Effect::Unready)?
                }
                effect => effect?,
            };
            self.typist.page.timing.lost_digits += u32::from(effect == Effect::Ignored);
            failures.push(effect);
            let alike = failures.iter().filter(|&&failure| failure == effect).count();
            let is_hopeless = alike >= MOST_FAILURES;
            match effect {
                Effect::Done | Effect::Unneeded => break,
                Effect::Noted => return Err(Error::NotesMode(false)),
                Effect::Unready if is_hopeless => return Err(Error::Unready(edit.cell())),
                _ if is_hopeless => return Err(Error::Ignored(edit.cell())),
                Effect::Ignored if alike == 2 && method.uses_selection() => {
                    self.typist.cursor.step_aside(&mut self.typist.page, edit.cell()).await?
                }
                _ => {}
            }
        }
        Ok(())
    }

    /// Pauses for the pace that was asked for, or for as long as a page that drops digits needs. Escape still stops us
    /// meanwhile.
    async fn rest(&mut self) -> Result<()> {
        let page = &self.typist.page;
        let needed = if page.expected.dropped.is_empty() { page.timing.pause_between_digits() } else { HUMAN_PACE };
        let (tab, pause) = (page.tab(), self.pace.max(needed));
        let Some(last) = self.typist.page.timing.last_write.filter(|&last| tab.since(last) < pause) else {
            return Ok(());
        };
        if pause >= LONG_PAUSE {
            tab.adjust(Adjustment::LowerGuard).await?;
        }
        while tab.since(last) < pause {
            tab.sleep(pause.saturating_sub(tab.since(last)).min(Duration::from_millis(100))).await?;
            tab.check_for_escape().await?;
        }
        self.typist.page.await_board().await
    }

    /// Closes what is open, and puts notes mode back. Failures are ignored, since they would only hide the reason why
    /// we stopped.
    pub async fn tidy_up(&mut self, method: &mut Known) {
        self.typist.page.undisturbed_since = None;
        if let Some(method) = method {
            let _ = method.close(&mut self.typist.page).await;
        }
        let _ = self.typist.notes.restore(&mut self.typist.page).await;
        if self.is_finished() {
            let _ = self.typist.page.tab().adjust(Adjustment::LeaveField).await;
        }
    }

    /// Selects the cell that the person had selected. No key follows, so it is no failure if the page does not show the
    /// selection.
    pub async fn restore_selection(&mut self, method: &Known, start: &Observation) -> Result<()> {
        let may_click = !self.is_finished() && method.as_ref().is_some_and(|method| method.uses_selection());
        let clicked = start.state.last_click.and_then(|spot| start.layout.cell_at(spot));
        let Some(cell) = self.typist.cursor.selected(start).or(clicked).filter(|_| may_click) else { return Ok(()) };
        self.typist.page.await_board().await?;
        self.typist.cursor.return_to(&mut self.typist.page, cell).await
    }

    fn is_finished(&self) -> bool {
        self.typist.page.ending.is_some()
            || self.typist.page.expected.digits == *self.typist.page.expected.puzzle.solution()
    }
}
