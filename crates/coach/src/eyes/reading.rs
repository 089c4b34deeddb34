//! Reading the whole board, with a closer look at what is in doubt.

use std::rc::Rc;
use std::time::Instant;

use super::layout::obstacle;
use super::observation::CellMemory;
use super::picture::Picture;
use super::pixels::Patch;
use super::{Eyes, Layout, STEADY, Steadiness, camera};
use crate::tab::{Adjustment, Look, PageState};
use crate::{Obstacle, Result};
use board::{Cage, Cell, CellSet, Digit, Position, Rules};
use vision::{Reading, Refusal, Scanner};

/// After this many failed readings in a row, the grid is looked for afresh.
const MOST_FAILURES: u32 = 8;
/// A close-up has cells of about this many pixels, and is always somewhat larger than the original.
const CLOSE_UP_CELL: f32 = 110.0;
/// A person changes no more cells than this between two readings. A new game does.
const MOST_CHANGES: usize = 2;

/// A steady board, with every cell read clearly.
pub struct Board {
    pub state: PageState,
    pub layout: Rc<Layout>,
    pub reading: Reading,
}

#[derive(Default)]
pub struct Readings {
    pub has_read: bool,
    /// The last clear reading, and the hash of its picture.
    last: Option<(u64, Reading)>,
    /// The cages of the last clear reading. Their sums need no second close-up.
    rules: Rules,
    position: Steadiness<Position>,
    doubt: Steadiness<Obstacle>,
    /// The picture that last got a closer look. A second would show no more.
    examined: Option<u64>,
    /// The picture whose unsure notes last got a closer look, and the unsure givens that last did.
    examined_details: (Option<u64>, CellSet),
    failures: u32,
}

impl Eyes<'_> {
    /// Fails with `Unsteady` until the board has shown the same for a moment. The rules mend no cell here.
    pub fn read(&mut self, look: Look) -> Result<Board> {
        let taken_at = self.tab.now();
        let result = self.picture(look).and_then(|picture| Ok((self.read_picture(&picture)?, picture)));
        let (reading, Picture { state, layout, .. }) = result.inspect_err(|_| self.readings.position.forget())?;
        if !self.readings.position.confirms(reading.position().clone(), taken_at) {
            return Err(Obstacle::Unsteady.into());
        }
        (self.readings.failures, self.readings.has_read) = (0, true);
        self.waiting.succeed();
        Ok(Board { state, layout, reading })
    }

    /// Takes a closer look at givens and notes that cannot be made out. What is still unsure then stays so.
    pub(super) fn clear_up_details(&mut self, board: Board) -> Result<Board> {
        let Board { reading, .. } = &board;
        let (hash, (examined_picture, examined_givens)) =
            (self.readings.last.as_ref().map(|(hash, _)| *hash), self.readings.examined_details);
        let has_new_notes = !reading.unsure_notes().is_empty() && hash != examined_picture;
        if !has_new_notes && reading.unsure_givens().is_subset(examined_givens) {
            return Ok(board);
        }
        self.readings.examined_details = (hash, reading.unsure_givens());
        let doubts = |reading: &Reading| (reading.unsure_givens() | reading.unsure_notes()).len();
        let is_better = |closer: &Reading| {
            let (before, now) = (reading.position(), closer.position());
            before.digits() == now.digits() && before.rules() == now.rules() && doubts(closer) < doubts(reading)
        };
        let Some(closer) = self.look_closer()?.filter(is_better) else { return Ok(board) };
        self.readings.last = hash.map(|hash| (hash, closer.clone()));
        Ok(Board { reading: closer, ..board })
    }

    /// When a reading that was not yet steady is worth repeating.
    pub fn steady_at(&self) -> Instant {
        self.readings.position.due().unwrap_or_else(|| self.tab.now() + STEADY)
    }

    /// Has the next reading see the cells that are out of view again.
    pub fn forget_hidden_cells(&mut self) {
        if let Some(sighting) = self.sighting.as_mut().filter(|_| self.marks.cells.is_empty()) {
            sighting.whole = None;
        }
    }

    fn read_picture(&mut self, picture: &Picture) -> Result<Reading> {
        if picture.current != CellSet::ALL && !picture.state.is_oversize() {
            return Err(Obstacle::OutOfView.into());
        }
        let hash = Patch::new(&picture.pixels, picture.layout.lattice.bounds()).hash();
        if let Some((_, reading)) = self.readings.last.as_ref().filter(|(known, _)| *known == hash) {
            return Ok(reading.clone());
        }
        let mut result = self.read_pixels(picture);
        let is_steady = |doubt: &Obstacle| self.readings.doubt.confirms(doubt.clone(), self.tab.now());
        if result.as_ref().err().is_some_and(is_steady) && self.readings.examined.replace(hash) != Some(hash) {
            result = self.look_closer()?.map_or_else(|| self.read_pixels(picture), Ok);
        }
        let earlier = self.readings.last.take();
        if picture.current != CellSet::ALL && !follows(earlier.map(|(_, reading)| reading), &result) {
            // What is out of view may have changed too.
            self.lift(CellSet::ALL)?;
            self.forget_hidden_cells();
            return Err(Obstacle::Unsteady.into());
        }
        let reading = result.map_err(|doubt| {
            self.readings.failures += 1;
            if self.readings.failures.is_multiple_of(MOST_FAILURES) {
                self.sighting = None;
            }
            if picture.state.paused { Obstacle::Paused } else { doubt }
        })?;
        self.readings.doubt.forget();
        self.readings.rules = reading.position().rules().clone();
        if !reading.print.is_of_kind(picture.layout.print) {
            // The page has gone from classic to killer, or back, so single cells must be read in another way.
            (self.sighting, self.cells) = (None, CellMemory::default());
            return Err(Obstacle::Unsteady.into());
        }
        Ok(self.readings.last.insert((hash, reading)).1.clone())
    }

    /// A doubtful cell is taken from memory, if these very pixels have had a closer look.
    fn read_pixels(&mut self, Picture { state, layout, pixels, is_typing, .. }: &Picture) -> Result<Reading, Obstacle> {
        let mut reading =
            Scanner::shared().clone().read(pixels, &layout.lattice).map_err(|refusal| obstacle(refusal, state))?;
        if state.killer && reading.position().rules().is_classic() {
            return Err(Obstacle::Refused(Refusal::Cages));
        }
        recall_sums(&mut reading, &self.readings.rules);
        // A caret can pass for a 1. While we type, it is hidden.
        let is_one = |&cell: &Cell| !is_typing && reading.cell(cell).digit == Some(Digit::from_index(0));
        let caret = state.focus.and_then(|spot| layout.cell_at(spot)).filter(is_one);
        let mut doubtful = doubtful_cells(&reading) | caret.into_iter().collect::<CellSet>();
        if !doubtful.is_empty() {
            let remembered = self.cells.look_up(pixels, layout);
            for cell in doubtful.iter().filter(|cell| remembered[cell.index()].is_examined) {
                reading.set(cell, remembered[cell.index()].reading.digit);
                doubtful.remove(cell);
            }
        }
        doubtful |= doubtful_sums(&reading);
        match doubtful.len() {
            0 => Ok(reading),
            1 | 2 => Err(Obstacle::Unsure(doubtful)),
            _ => Err(state.unless_covered(Obstacle::Unsure(doubtful))),
        }
    }

    /// Has the page draw the board larger and without clutter, and remembers what the cells then show.
    /// Gives the reading, if it is clear.
    pub fn look_closer(&mut self) -> Result<Option<Reading>> {
        let before = self.observe(Look::default())?;
        let zoom = (9.0 * CLOSE_UP_CELL / before.board().width / before.state.ratio).clamp(1.3, 5.0);
        self.tab.adjust(Adjustment::Unclutter(true))?;
        let close_up = camera::whole(self.tab, &before.state, Some(zoom));
        self.tab.adjust(Adjustment::Unclutter(false))?;
        let close_up = close_up?;
        let Ok(reading) = Scanner::shared().clone().read(&close_up, &before.layout.lattice_in(&close_up)) else {
            return Ok(None);
        };

        let after = self.observe(Look::default())?;
        let unchanged: CellSet = Cell::all().filter(|&cell| before[cell].hash == after[cell].hash).collect();
        // A caret may have blinked meanwhile.
        let changed = !unchanged - CellSet::from_iter(after.focus());
        let is_same_board = changed.is_empty() && before.state.person_inputs == after.state.person_inputs;
        // A digit that came meanwhile may have swelled over the cells around it, just for the close-up.
        let around: CellSet = changed.iter().map(Cell::surroundings).collect();
        for cell in unchanged - around - doubtful_cells(&reading) {
            self.cells.correct(after[cell], *reading.cell(cell));
        }
        Ok(Some(reading)
            .filter(|reading| (doubtful_cells(reading) | doubtful_sums(reading)).is_empty() && is_same_board))
    }
}

fn doubtful_cells(reading: &Reading) -> CellSet {
    reading.unsure_digits() | reading.repairs().iter().map(|repair| repair.cell).collect::<CellSet>()
}

/// A sum that the total and a unique solution have confirmed as it was read is beyond doubt. One that they changed is not.
fn doubtful_sums(reading: &Reading) -> CellSet {
    let changed = reading.sum_repairs().iter().filter(|repair| repair.seen != repair.sum);
    reading.unsure_sums() | changed.map(|repair| repair.cell).collect::<CellSet>()
}

/// Gives doubtful sums what they were when last clear, if the cages and all other sums are still the same.
/// A note or a highlight may have come near them since.
fn recall_sums(reading: &mut Reading, known: &Rules) {
    let (doubtful, seen) = (doubtful_sums(reading), reading.position().rules().cages());
    let is_same = |(seen, known): (&Cage, &Cage)| {
        seen.cells == known.cells && (seen.sum == known.sum || seen.cells.intersects(doubtful))
    };
    if seen.len() == known.cages().len()
        && 2 * doubtful.len() < seen.len()
        && seen.iter().zip(known.cages()).all(is_same)
    {
        for (head, cage) in doubtful.iter().filter_map(|head| Some((head, known.cage_of(head)?))) {
            reading.set_sum(head, cage.sum).expect("a cage with these cells has had this sum");
        }
    }
}

/// Whether a reading could be the earlier one after a move.
fn follows(earlier: Option<Reading>, now: &Result<Reading, Obstacle>) -> bool {
    let (Some(earlier), Ok(now)) = (earlier, now) else { return false };
    let (before, now) = (earlier.position().digits(), now.position().digits());
    Cell::all().filter(|&cell| before[cell] != now[cell]).count() <= MOST_CHANGES
}
