//! Taking a picture of the board that is free of covers and of our own marks.

use std::rc::Rc;

use image::RgbImage;

use super::pixels::Patch;
use super::{Eyes, Layout, Source, camera};
use crate::area::Area;
use crate::error::unless_blocked;
use crate::tab::{Adjustment, Look, PageState, Pin};
use crate::{Obstacle, Result};
use board::{Cell, CellSet};

/// A canvas is read from its own pixels, so a button or a bit of confetti over this many cells hides nothing from us.
const FEW_CELLS: usize = 4;

/// The board that we follow.
pub struct Sighting {
    pub layout: Rc<Layout>,
    /// The last picture of all of it, which stands in for the cells that are out of view.
    pub whole: Option<RgbImage>,
    /// The page's layers when a screenshot last showed the canvas uncovered.
    clear_layers: Option<String>,
}

pub struct Picture {
    pub state: PageState,
    pub layout: Rc<Layout>,
    pub pixels: RgbImage,
    /// The cells whose pixels are of this moment.
    pub current: CellSet,
    pub is_typing: bool,
}

impl Sighting {
    pub fn new(layout: Layout) -> Self {
        Self { layout: Rc::new(layout), whole: None, clear_layers: None }
    }
}

impl Eyes<'_> {
    pub(super) fn picture(&mut self, look: Look) -> Result<Picture> {
        let state = self.look(look)?;
        let is_paused = state.paused;
        unless_blocked(self.picture_in(state, look))?
            .map_err(|obstacle| if is_paused { Obstacle::Paused } else { obstacle }.into())
    }

    fn look(&mut self, look: Look) -> Result<PageState> {
        let canvas = self.layout().is_some_and(|layout| layout.source == Source::Canvas);
        let state = self.tab.look(Look { canvas, ..look })?;
        self.shows_win = state.won;
        match state {
            PageState { lost: true, .. } => Err(Obstacle::Lost.into()),
            PageState { won: true, .. } => Err(Obstacle::Covered.into()),
            // A hidden tab draws nothing, and a screenshot of it never comes.
            PageState { hidden: true, .. } => Err(Obstacle::Hidden.into()),
            _ => Ok(state),
        }
    }

    fn picture_in(&mut self, mut state: PageState, look: Look) -> Result<Picture> {
        let mut sighting = match self.sighting.take().filter(|sighting| sighting.layout.shape == state.shape) {
            Some(sighting) => sighting,
            None => {
                self.sighting = Some(Sighting::new(self.find()?));
                state = self.look(look)?;
                self.sighting.take().ok_or(Obstacle::NoBoard)?
            }
        };
        let taken = match sighting.layout.source {
            _ if state.is_dimmed => Err(Obstacle::Covered.into()),
            Source::Canvas => self.copy_canvas(&mut sighting, &mut state),
            Source::Screenshot => self.photograph(&mut sighting, &state),
        };
        let layout = Rc::clone(&self.sighting.insert(sighting).layout);
        taken.map(|(pixels, current)| Picture { state, layout, pixels, current, is_typing: look.typing })
    }

    fn find(&mut self) -> Result<Layout> {
        self.lift(CellSet::ALL)?;
        if self.tab.pin(Pin::Known)? {
            if !self.readings.has_read {
                self.tab.adjust(Adjustment::Reveal(Area::WHOLE))?;
            }
            if let Some(layout) = Layout::by_selector(self.tab)? {
                return Ok(layout);
            }
        }
        Layout::in_view(self.tab)
    }

    /// Compares the canvas with a screenshot, whenever something new may lie over it.
    fn copy_canvas(&self, sighting: &mut Sighting, state: &mut PageState) -> Result<(RgbImage, CellSet)> {
        let (layout, canvas) = (&sighting.layout, state.canvas.take().ok_or(Obstacle::Unsteady)?);
        if state.is_overlapped && sighting.clear_layers.as_ref() != Some(&state.layers) {
            let screenshot = self.tab.screenshot()?;
            let board = state.board.ok_or(Obstacle::NoBoard)?.scaled(camera::ratio(state, &screenshot));
            let is_covered = |cell: &Cell| {
                let on_screen = Patch::new(&screenshot, layout.cells[cell.index()].part_of(board));
                !on_screen.resembles(&Patch::new(&canvas, layout.lattice.cell_bounds(*cell)))
            };
            if (layout.cells_in_view(state) - self.marks.cells).iter().filter(is_covered).count() > FEW_CELLS {
                return Err(Obstacle::Covered.into());
            }
            sighting.clear_layers = Some(state.layers.clone());
        }
        Ok((canvas, CellSet::ALL))
    }

    fn photograph(&mut self, sighting: &mut Sighting, state: &PageState) -> Result<(RgbImage, CellSet)> {
        let (lattice, in_view) = (&sighting.layout.lattice, sighting.layout.cells_in_view(state));
        if in_view != CellSet::ALL && sighting.whole.is_none() {
            if !state.is_oversize() {
                return Err(Obstacle::OutOfView.into());
            }
            self.lift(CellSet::ALL)?;
            return Ok((sighting.whole.insert(camera::whole(self.tab, state, None)?).clone(), CellSet::ALL));
        }
        let mut pixels = camera::as_it_lies(self.tab, state)?;
        let stale = self.marks.stale(&pixels, lattice) & in_view;
        if !stale.is_empty() {
            self.lift(stale)?;
            pixels = camera::as_it_lies(self.tab, state)?;
        }
        // Cells that are out of view or under our marks are taken from the last picture.
        if let Some(earlier) = &sighting.whole {
            for cell in !in_view | self.marks.cells {
                Patch::new(earlier, lattice.cell_bounds(cell)).copy_to(&mut pixels);
            }
        }
        sighting.whole = Some(pixels.clone());
        Ok((pixels, in_view))
    }
}
