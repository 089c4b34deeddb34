//! Seeing the board: finding it, following it, and knowing when it cannot be trusted.

pub mod camera;
mod layout;
mod marks;
mod observation;
mod picture;
pub mod pixels;
mod reading;
mod steadiness;
mod victory;
mod waiting;

use std::rc::Rc;

use super::Result;
use super::tab::{Adjustment, Look, Tab};
use board::{Cell, CellSet};
pub use layout::{Layout, Source};
use marks::Marks;
use observation::CellMemory;
pub use observation::{Observation, SeenCell};
use picture::Sighting;
pub use reading::Board;
use reading::Readings;
pub use steadiness::{STEADY, Steadiness};
pub use victory::Victory;
pub use waiting::Purpose;
use waiting::Waiting;

pub struct Eyes<'a> {
    pub tab: &'a dyn Tab,
    sighting: Option<Sighting>,
    marks: Marks,
    cells: CellMemory,
    readings: Readings,
    waiting: Waiting<'a>,
    /// Whether a known site showed its sign of a win at the last look.
    shows_win: bool,
}

impl<'a> Eyes<'a> {
    /// `on_wait` is told what we are waiting for, each time that changes.
    pub fn new(tab: &'a dyn Tab, on_wait: &'a dyn Fn(&str)) -> Self {
        Self {
            tab,
            sighting: None,
            marks: Marks::default(),
            cells: CellMemory::default(),
            readings: Readings::default(),
            waiting: Waiting::new(on_wait),
            shows_win: false,
        }
    }

    pub fn layout(&self) -> Option<&Rc<Layout>> {
        self.sighting.as_ref().map(|sighting| &sighting.layout)
    }

    pub fn shows_win(&self) -> bool {
        self.shows_win
    }

    /// Looks at every cell of an uncovered board, with no judgement of the whole.
    pub fn observe(&mut self, look: Look) -> Result<Observation> {
        let seen = self.picture(look)?;
        let cells = self.cells.look_up(&seen.pixels, &seen.layout);
        Ok(Observation { state: seen.state, layout: seen.layout, current: seen.current, cells })
    }

    /// Takes note of the cells that our overlay now draws on.
    pub fn expect_marks(&mut self, cells: CellSet) {
        self.marks.drawn_on(cells);
    }

    /// Whether some of the overlay's marks are no longer shown.
    pub fn has_lifted_marks(&self) -> bool {
        !self.marks.lifted.is_empty()
    }

    /// Whether there are marks that screenshots will show, and we have no picture of them yet.
    pub fn has_unseen_marks(&self) -> bool {
        let in_screenshots = self.layout().is_some_and(|layout| layout.source == Source::Screenshot);
        in_screenshots && !self.marks.cells.is_empty() && self.marks.marked.is_none()
    }

    /// Keeps a picture of the marks. `is_unchanged` says whether the board is still as it was last read.
    pub fn memorise_marks(&mut self, is_unchanged: impl FnOnce() -> Result<bool>) -> Result<()> {
        let picture = camera::as_it_lies(self.tab, &self.tab.look(Look::default())?)?;
        self.marks.marked = is_unchanged()?.then_some(picture);
        Ok(())
    }

    /// Before typing, every cell must be seen as it is now. A canvas shows that through any marks.
    pub fn bare_the_board(&mut self) -> Result<()> {
        match self.layout().map(|layout| layout.source) {
            Some(Source::Canvas) => Ok(()),
            _ => self.lift(CellSet::ALL),
        }
    }

    fn lift(&mut self, cells: CellSet) -> Result<()> {
        if self.marks.cells.intersects(cells) {
            self.marks.cells -= cells;
            self.marks.lifted |= cells;
            self.tab.adjust(Adjustment::LiftMarks(self.marks.lifted.iter().map(Cell::index).collect()))?;
        }
        Ok(())
    }
}
