//! Typing that cannot lose a game.
//!
//! No key is pressed unless the latest picture shows the board as we expect it, with the right cell selected. The
//! next picture must show the key's effect. A key is pressed again only when a later selection has been seen and the
//! effect has not, since typing a digit twice erases it.

mod aim;
mod glance;
mod notes_mode;
mod selection;

use std::time::{Duration, Instant};

use super::error::unless_blocked;
use super::eyes::{Eyes, Licence, Shot, View};
use super::page::{Control, Key};
use super::puzzle::Puzzle;
use super::{Error, Obstacle, Result};
use crate::board::{Cell, CellSet, Grid};
use crate::hints::Candidate;
use aim::Aim;
use glance::{Glance, Memory};
use selection::Highlight;

const ATTEMPTS: u32 = 7;
/// How long a page may take to show a key's effect. Each further attempt waits longer.
const RESPONSE: Duration = Duration::from_millis(300);
/// A board that is not as expected for longer than this is not merely animating.
const ANIMATION: Duration = Duration::from_millis(700);
/// After this many keys that the page took in order, one picture may confirm a key and the next selection together.
const TRUST: u32 = 2;

/// One change to one cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Edit {
    Place(Candidate),
    /// Takes this wrong digit out.
    Erase(Candidate),
    /// Writes or removes a note.
    Note(Candidate, bool),
}

impl Edit {
    fn candidate(self) -> Candidate {
        let (Self::Place(candidate) | Self::Erase(candidate) | Self::Note(candidate, _)) = self;
        candidate
    }

    pub fn cell(self) -> Cell {
        self.candidate().cell
    }

    fn is_done(self, glance: &Glance) -> bool {
        let Candidate { cell, digit } = self.candidate();
        let shown = &glance[cell].reading;
        match self {
            Self::Place(_) => shown.digit == Some(digit),
            Self::Erase(_) => shown.digit != Some(digit),
            Self::Note(_, on) => shown.digit.is_some() || shown.notes.contains(digit) == on,
        }
    }

    /// What is left to do: wrong entries go first, since a page may ignore a digit that stands nine times.
    pub fn to_finish(digits: &Grid, solution: &Grid) -> Vec<Self> {
        let missing_from = |grid: &Grid, other: &Grid| -> Vec<_> {
            let differing = grid.digits().filter(|&(cell, digit)| other[cell] != Some(digit));
            differing.map(|(cell, digit)| Candidate { cell, digit }).collect()
        };
        let erasures = missing_from(digits, solution).into_iter().map(Self::Erase);
        erasures.chain(missing_from(solution, digits).into_iter().map(Self::Place)).collect()
    }
}

/// What we have learnt of a page's ways.
#[derive(Default)]
pub struct Habits {
    highlight: Highlight,
    /// Whether cells are selected with arrows rather than clicks.
    arrows: bool,
    /// Whether digits go in by the keypad on the screen rather than by keys.
    keypad: bool,
    /// Keys that have had their effect.
    landed: u32,
    misstates_notes_mode: bool,
}

/// How to go about it.
#[derive(Clone, Copy)]
pub struct Manner {
    /// The pause after each key.
    pub pace: Duration,
    /// How long to wait for a board that has been covered.
    pub patience: Duration,
    /// Whether the person's selection is put back.
    pub restores_selection: bool,
}

pub struct Hands<'a, 'e> {
    eyes: &'a mut Eyes<'e>,
    habits: &'a mut Habits,
    puzzle: &'a Puzzle,
    manner: Manner,
    view: View,
    memory: Memory,
    /// The latest picture, in which the board was as expected.
    seen: Glance,
    expected: Grid,
    /// The edit whose key was pressed last, until its effect is seen.
    pending: Option<Edit>,
    aim: Option<Aim>,
    proved: Option<(Cell, Glance)>,
    /// The mode that we believe the page to be in, and whether that is the other than the person left it in.
    notes_mode: bool,
    toggled: bool,
    /// The cells that we have put a digit in.
    pub placed: CellSet,
    pub last_key: Option<Instant>,
}

impl<'a, 'e> Hands<'a, 'e> {
    /// Hands for a board that `shot` shows steady, with these digits.
    pub fn new(
        eyes: &'a mut Eyes<'e>,
        habits: &'a mut Habits,
        puzzle: &'a Puzzle,
        (shot, digits): (Shot, Grid),
        manner: Manner,
    ) -> Self {
        let site = shot.sight.site.as_ref().and_then(|name| eyes.page.sites.0.get(name));
        if let Some(colour) = site.and_then(|site| site.selected_colour) {
            habits.highlight.expect_paper(colour.map(f32::from));
        }
        // What takes the clicks could be a link.
        habits.arrows |= shot.sight.shielded;
        let mut memory = Memory::default();
        let seen = Glance::of(&shot, &mut memory);
        Self {
            eyes,
            habits,
            puzzle,
            manner,
            view: shot.view,
            memory,
            seen,
            expected: digits,
            pending: None,
            aim: None,
            proved: None,
            notes_mode: false,
            toggled: false,
            placed: CellSet::EMPTY,
            last_key: None,
        }
    }

    /// Makes the edits. Whatever happens, notes mode is then put back as it was.
    pub fn perform(&mut self, edits: &[Edit]) -> Result<()> {
        let start = self.seen.clone();
        let result = self.make_all(edits);
        if self.toggled {
            let _ = self.eyes.page.operate(Control::Notes);
        }
        if result.is_ok() && self.manner.restores_selection && self.expected != *self.puzzle.solution() {
            let clicked = start.sight.last_click.and_then(|spot| self.view.cell_at(spot));
            if let Some(cell) = self.habits.highlight.selected(&start).or(clicked) {
                return self.reselect(cell);
            }
        }
        result
    }

    /// No key follows, so a page that does not show this cell as selected is no reason to fail or to go on trying.
    fn reselect(&mut self, cell: Cell) -> Result<()> {
        for _ in 0..3 {
            if self.selected() == Some(cell) {
                break;
            }
            self.aim_at(cell)?;
            self.glance()?;
            self.watch(RESPONSE, |hands| {
                hands.habits.highlight.selected(&hands.seen).is_none_or(|shown| shown == cell)
            })?;
            if self.selected().is_none() {
                break;
            }
        }
        Ok(())
    }

    fn make_all(&mut self, edits: &[Edit]) -> Result<()> {
        let (mut notes, digits): (Vec<_>, Vec<_>) = edits.iter().partition(|edit| matches!(edit, Edit::Note(..)));
        if !digits.is_empty() {
            self.check_nothing_right_is_red()?;
            self.set_notes_mode(false)?;
            self.make_each(&digits)?;
        }
        notes.retain(|note| !note.is_done(&self.seen));
        if let Some(first) = notes.first().map(|note| note.cell()) {
            let undo = self.prove_notes_mode(first)?;
            if notes.iter().all(|note| note.candidate() != undo.candidate()) {
                notes.insert(0, undo);
            }
            self.make_each(&notes)?;
        }
        Ok(())
    }

    /// A digit that the page calls wrong and we call right, with nothing to clash with, means that we misread.
    fn check_nothing_right_is_red(&self) -> Result<()> {
        let entries = self.expected.filled() - self.puzzle.givens.filled() - self.expected.clashing_cells();
        let is_right = |cell: Cell| self.expected[cell] == self.puzzle.solution()[cell];
        let disputed = entries.iter().find(|&cell| is_right(cell) && self.seen[cell].reading.is_red());
        disputed.map_or(Ok(()), |cell| Err(Error::MarkedWrong(cell)))
    }

    /// A second round makes good what the page undid behind us.
    fn make_each(&mut self, edits: &[Edit]) -> Result<()> {
        for _ in 0..2 {
            for (index, &edit) in edits.iter().enumerate() {
                let next = edits[index + 1..].iter().find(|next| !next.is_done(&self.seen));
                self.make(edit, next.map(|next| next.cell()))?;
            }
        }
        let undone = edits.iter().find(|edit| !edit.is_done(&self.seen));
        undone.map_or(Ok(()), |edit| Err(Error::CellChanged(edit.cell())))
    }

    fn make(&mut self, edit: Edit, next: Option<Cell>) -> Result<()> {
        let Candidate { cell, digit } = edit.candidate();
        for attempt in 0..ATTEMPTS {
            if !edit.is_done(&self.seen) {
                self.select(cell)?;
            }
            if edit.is_done(&self.seen) {
                return Ok(());
            }
            let had_note = self.seen[cell].reading.notes.contains(digit);
            let is_noted = |seen: &Glance| seen[cell].reading.notes.contains(digit) != had_note;
            let is_trying_keypad = self.strike(edit, attempt)?;
            if let Some(next) = next.filter(|&next| next != cell && self.habits.landed >= TRUST) {
                self.aim_at(next)?;
            }
            self.rest()?;
            self.glance()?;
            self.watch(RESPONSE + RESPONSE * attempt / 2, |hands| edit.is_done(&hands.seen) || is_noted(&hands.seen))?;
            if !edit.is_done(&self.seen) && !is_noted(&self.seen) {
                if is_trying_keypad {
                    // Its key may have armed the digit for the next cell that is clicked.
                    break;
                }
                self.select(next.filter(|&next| next != cell).unwrap_or(self.bystander(cell)))?;
            }
            if edit.is_done(&self.seen) || is_noted(&self.seen) {
                self.habits.landed += 1;
                self.habits.keypad |= is_trying_keypad;
            }
            if matches!(edit, Edit::Place(_)) && !edit.is_done(&self.seen) && is_noted(&self.seen) {
                self.leave_hidden_notes_mode(attempt)?;
            }
        }
        if edit.is_done(&self.seen) { Ok(()) } else { Err(Error::CannotType(cell)) }
    }

    /// A digit came out as a note, though the page did not say that notes mode was on.
    fn leave_hidden_notes_mode(&mut self, attempt: u32) -> Result<()> {
        self.habits.misstates_notes_mode = true;
        // After an even number of tries, the stray note has been typed away again.
        if attempt >= 3 || !self.toggle_notes_mode()? { Err(Error::NotesMode(false)) } else { Ok(()) }
    }

    /// Presses the edit's key, and tells whether that was a first try of the keypad.
    fn strike(&mut self, edit: Edit, attempt: u32) -> Result<bool> {
        let (page, Candidate { cell, digit }) = (&*self.eyes.page, edit.candidate());
        let is_note = matches!(edit, Edit::Note(..));
        if is_note
            && !self.habits.misstates_notes_mode
            && self.seen.sight.notes_mode == Some(false)
            && self.pending.is_some()
        {
            return Err(Error::NotesMode(true));
        }
        self.pending = Some(edit);
        self.last_key = Some(Instant::now());
        let tries_keypad = !self.habits.keypad && self.habits.landed == 0 && attempt == 2;
        let erases = matches!(edit, Edit::Erase(_));
        if self.habits.keypad || tries_keypad || erases && attempt > 2 {
            // With no eraser, the right digit replaces the wrong one.
            let key = if erases { self.puzzle.solution()[cell].unwrap_or(digit) } else { digit };
            if erases && page.operate(Control::Erase)? || page.operate(Control::Key(key))? {
                return Ok(tries_keypad);
            }
        }
        // In a text field, the caret may stand on either side of the digit.
        let keys = if erases { &[Key::Backspace, Key::Delete][..] } else { &[Key::Digit(digit)] };
        keys.iter().try_for_each(|&key| page.press(key)).map(|()| false)
    }

    /// Keeps the pace, and still hears Escape.
    fn rest(&mut self) -> Result<()> {
        let start = Instant::now();
        while let Some(left) = self.manner.pace.checked_sub(start.elapsed()).filter(|left| !left.is_zero()) {
            self.eyes.page.sleep(left.min(Duration::from_millis(50)))?;
            if unless_blocked(self.eyes.page.look(true, false))?.is_ok_and(|sight| sight.escaped) {
                return Err(Error::Escape);
            }
        }
        Ok(())
    }

    /// Takes pictures until the latest shows what is wanted, or the limit has passed.
    fn watch(&mut self, limit: Duration, mut wanted: impl FnMut(&mut Self) -> bool) -> Result<bool> {
        let start = Instant::now();
        for pictures in 0.. {
            if wanted(self) {
                return Ok(true);
            }
            if pictures >= 2 && start.elapsed() > limit {
                break;
            }
            self.glance()?;
        }
        Ok(false)
    }

    /// Takes a new picture, and waits for one in which the board is uncovered and as expected.
    fn glance(&mut self) -> Result<()> {
        let start = Instant::now();
        let mut earlier = self.seen.clone();
        while start.elapsed() < ANIMATION {
            let shot = match unless_blocked(self.eyes.capture(true))? {
                Ok(shot) => shot,
                Err(_) => break,
            };
            let glance = Glance::of(&shot, &mut self.memory);
            self.check_for_mistake(&glance)?;
            let is_clear = |cell: Cell| glance[cell].reading.is_sure() || glance[cell].hash == earlier[cell].hash;
            if Cell::all().all(|cell| is_clear(cell) && self.is_expected(cell, &glance)) {
                return self.accept(shot, glance);
            }
            earlier = glance;
        }
        self.recover()
    }

    fn is_expected(&self, cell: Cell, glance: &Glance) -> bool {
        let shown = glance[cell].reading.digit;
        let is_right = shown == self.puzzle.solution()[cell];
        shown == self.expected[cell]
            || self.pending.is_some_and(|edit| {
                edit.cell() == cell && (is_right || shown.is_none() && matches!(edit, Edit::Erase(_)))
            })
    }

    fn check_for_mistake(&self, glance: &Glance) -> Result<()> {
        let Some(last) = self.pending.map(|edit| edit.cell()) else { return Ok(()) };
        let made = |glance: &Glance| glance.sight.mistakes.map(|mistakes| mistakes.made);
        let is_counted = made(glance).zip(made(&self.seen)).is_some_and(|(now, before)| now > before);
        let digits = glance.digits();
        let is_marked = |cell: Cell| {
            let is_ours = digits[cell] == self.puzzle.solution()[cell] && digits.contains(&self.puzzle.givens);
            is_ours && glance[cell].reading.is_red() && !digits.clashing_cells().contains(cell)
        };
        let marked =
            (self.placed | last).iter().filter(|&cell| glance[cell].reading.is_red()).find(|&cell| is_marked(cell));
        marked.or(is_counted.then_some(last)).map_or(Ok(()), |cell| Err(Error::MarkedWrong(cell)))
    }

    fn accept(&mut self, shot: Shot, glance: Glance) -> Result<()> {
        let digits = glance.digits();
        let written = self.pending.filter(|edit| {
            let cell = edit.cell();
            digits[cell].is_some() && digits[cell] != self.expected[cell]
        });
        (self.view, self.seen, self.expected) = (shot.view, glance, digits);
        self.placed |= written.map(|edit| edit.cell()).into_iter().collect::<CellSet>();
        if matches!(written, Some(Edit::Note(..))) { Err(Error::NotesMode(true)) } else { Ok(()) }
    }

    /// The board is covered, or has changed. Waits for it, and goes on only if nothing wrong has come into it.
    fn recover(&mut self) -> Result<()> {
        let (givens, is_last) = (self.puzzle.givens, self.is_last_key());
        let same_puzzle = |reading: &crate::vision::Reading| match reading.position().digits().contains(&givens) {
            true => Ok(()),
            // A board that is still being drawn has no solution of its own.
            false => Puzzle::of(reading).map_or(Err(Obstacle::Unsteady.into()), |_| Err(Error::PuzzleChanged)),
        };
        // Many pages cover the board the moment it is full, so the caller asks the page before we wait on.
        let limit = if is_last { ANIMATION } else { self.manner.patience };
        let (shot, reading, ()) = self.eyes.await_board(Licence::Type, limit, None, same_puzzle)?;
        let (glance, digits) = (Glance::of(&shot, &mut self.memory), *reading.position().digits());
        self.check_for_mistake(&glance)?;
        let is_new_and_wrong = |&(cell, digit): &(Cell, _)| {
            self.expected[cell] != Some(digit) && self.puzzle.solution()[cell] != Some(digit)
        };
        if let Some((cell, _)) = digits.digits().find(is_new_and_wrong) {
            return Err(Error::CellChanged(cell));
        }
        self.proved = None;
        self.accept(shot, glance)
    }

    /// Whether the key that fills the board has been pressed.
    pub fn is_last_key(&self) -> bool {
        let mut digits = self.expected;
        if let Some(Edit::Place(Candidate { cell, digit })) = self.pending {
            digits[cell] = Some(digit);
        }
        self.pending.is_some() && digits == *self.puzzle.solution()
    }
}
