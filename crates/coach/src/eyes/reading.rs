//! Reading the whole board, with a closer look at what is in doubt.

use std::mem::{Discriminant, discriminant};
use std::rc::Rc;

use super::close_up::look_closer;
use super::doubts::{doubtful_cells, doubtful_sums, recall_sums};
use super::layout::{Layout, obstacle};
use super::observation::CellMemory;
use super::pixels::Patch;
use super::steadiness::Steadiness;
use super::tracker::{Picture, Tracker};
use crate::error::{Obstacle, Result};
use crate::moment::Moment;
use crate::tab::{Look, PageState};
use board::{Cell, CellSet, Digit, Position, Rules, Side};
use vision::{Reading, Refusal, Scanner};

/// After this many failed readings in a row, the grid is looked for afresh.
const MOST_FAILURES: u32 = 8;
/// A person changes at most this many cells between two readings. A new game changes more.
const MOST_CHANGES: usize = 2;

/// A steady board, with every cell read clearly.
pub struct Board {
    pub state: PageState,
    pub layout: Rc<Layout>,
    pub reading: Reading,
}

#[derive(Default)]
pub struct Readings {
    /// The last clear reading, and the hash of its picture.
    last: Option<(u64, Reading)>,
    /// The rules of the last clear reading. Its sums need no second close-up, and a highlight may hide its shading.
    rules: Rules,
    position: Steadiness<Position>,
    /// The kind of doubt. Which cells it is about may keep changing, as where snow falls over the board.
    doubt: Steadiness<Discriminant<Obstacle>>,
    /// The hash of the picture that last got a close-up. A second close-up of it would show nothing new.
    examined: Option<u64>,
    /// The hash of the picture whose unsure notes last got a close-up, and the unsure givens that last got one.
    examined_details: (Option<u64>, CellSet),
    failures: u32,
}

impl Readings {
    /// Fails with `Unsteady` until the board has shown the same position for a moment. A digit that the scanner has
    /// changed to fit the rules of Sudoku counts as unsure here, since we may type on the strength of this reading.
    pub async fn read_board(&mut self, tracker: &mut Tracker<'_>, look: Look) -> Result<Board> {
        let taken_at = tracker.tab.now();
        let picture = tracker.picture(look).await.inspect_err(|_| self.position.forget())?;
        let reading = self.read_picture(tracker, &picture).await.inspect_err(|_| self.position.forget())?;
        if !self.position.confirms(reading.position().clone(), taken_at) {
            return Err(Obstacle::Unsteady.into());
        }
        (self.failures, tracker.has_read) = (0, true);
        Ok(Board { state: picture.state, layout: picture.layout, reading })
    }

    /// Takes a closer look at givens and notes that cannot be made out. Any that the close-up does not settle stay
    /// unsure.
    pub async fn clear_up_details(&mut self, tracker: &mut Tracker<'_>, board: Board) -> Result<Board> {
        let Board { reading, .. } = &board;
        let (hash, (examined_picture, examined_givens)) =
            (self.last.as_ref().map(|(hash, _)| *hash), self.examined_details);
        let has_new_notes = !reading.unsure_notes().is_empty() && hash != examined_picture;
        // In the player's own browser the page cannot be drawn larger, so a close-up only hides what lies over the board.
        let shows_no_more = tracker.tab.imitates_input() && !board.state.is_overlapped;
        if shows_no_more || !has_new_notes && reading.unsure_givens().is_subset(examined_givens) {
            return Ok(board);
        }
        self.examined_details = (hash, reading.unsure_givens());
        let doubts = |reading: &Reading| (reading.unsure_givens() | reading.unsure_notes()).len();
        let is_better = |closer: &Reading| {
            let (before, now) = (reading.position(), closer.position());
            before.digits() == now.digits() && before.rules() == now.rules() && doubts(closer) < doubts(reading)
        };
        let Some(closer) = look_closer(tracker).await?.filter(is_better) else { return Ok(board) };
        self.last = hash.map(|hash| (hash, closer.clone()));
        Ok(Board { reading: closer, ..board })
    }

    /// When the last position can first be confirmed as steady.
    pub fn steady_at(&self) -> Option<Moment> {
        self.position.due()
    }

    async fn read_picture(&mut self, tracker: &mut Tracker<'_>, picture: &Picture) -> Result<Reading> {
        if !picture.is_whole() && !picture.state.is_oversize() {
            return Err(Obstacle::OutOfView.into());
        }
        let hash = Patch::new(&picture.pixels, picture.layout.lattice.bounds()).hash();
        if let Some((_, reading)) = self.last.as_ref().filter(|(known, _)| *known == hash) {
            return Ok(reading.clone());
        }
        let mut result = self.read_pixels(&mut tracker.cells, picture);
        let is_steady = |doubt: &Obstacle| self.doubt.confirms(discriminant(doubt), tracker.tab.now());
        if result.as_ref().err().is_some_and(is_steady) && self.examined.replace(hash) != Some(hash) {
            result = look_closer(tracker).await?.map_or_else(|| self.read_pixels(&mut tracker.cells, picture), Ok);
        }
        let earlier = self.last.take();
        if !picture.is_whole() && !follows(earlier.map(|(_, reading)| reading), &result) {
            // What is out of view may have changed too.
            tracker.lift(Side::LARGEST.cells()).await?;
            tracker.forget_hidden_cells();
            return Err(Obstacle::Unsteady.into());
        }
        let reading = result.map_err(|doubt| {
            self.failures += 1;
            if self.failures.is_multiple_of(MOST_FAILURES) {
                tracker.follow(None);
            }
            if picture.state.paused { Obstacle::Paused } else { doubt }
        })?;
        self.doubt.forget();
        self.rules = reading.position().rules().clone();
        if !reading.print.is_of_kind(picture.layout.print) {
            // The page has gone to another kind of board, so single cells must be read in another way.
            tracker.follow(None);
            tracker.cells = CellMemory::default();
            return Err(Obstacle::Unsteady.into());
        }
        Ok(self.last.insert((hash, reading)).1.clone())
    }

    /// Reads a picture. A doubtful cell is taken from memory, if exactly these pixels have had a close-up before.
    fn read_pixels(&self, cells: &mut CellMemory, picture: &Picture) -> Result<Reading, Obstacle> {
        let Picture { state, layout, pixels, is_typing, .. } = picture;
        let mut reading = Scanner::shared()
            .read_again(pixels, &layout.lattice, &self.rules)
            .map_err(|refusal| obstacle(refusal, state))?;
        if state.killer && !reading.position().rules().has_cages() {
            return Err(Obstacle::Refused(Refusal::Cages));
        }
        recall_sums(&mut reading, &self.rules);
        // A text caret can pass for a 1, except while we type, when it is hidden.
        let is_one = |&cell: &Cell| !is_typing && reading.cell(cell).digit == Some(Digit::from_index(0));
        let caret = state.focus.and_then(|spot| layout.cell_at(spot)).filter(is_one);
        let mut doubtful = doubtful_cells(&reading) | caret.into_iter().collect::<CellSet>();
        if !doubtful.is_empty() {
            let remembered = cells.look_up(pixels, layout);
            for cell in doubtful.iter().filter(|cell| remembered[layout.side().index(*cell)].is_examined) {
                reading.set(cell, remembered[layout.side().index(cell)].reading.digit);
                doubtful.remove(cell);
            }
        }
        doubtful |= doubtful_sums(&reading);
        match doubtful.len() {
            0 => Ok(reading),
            1 | 2 => Err(Obstacle::Unsure(doubtful)),
            _ if state.is_overlapped && !reading.covered().is_empty() => Err(Obstacle::Covered),
            _ => Err(state.unless_covered(Obstacle::Unsure(doubtful))),
        }
    }
}

/// Whether a reading could be the earlier one after a move.
fn follows(earlier: Option<Reading>, now: &Result<Reading, Obstacle>) -> bool {
    let (Some(earlier), Ok(now)) = (earlier, now) else { return false };
    let (before, now) = (earlier.position().digits(), now.position().digits());
    before.side() == now.side() && now.cells().iter().filter(|&cell| before[cell] != now[cell]).count() <= MOST_CHANGES
}
