//! Following the board, and taking pictures of it that are free of covers and of our own marks.

use std::rc::Rc;

use image::RgbImage;

use super::camera;
use super::layout::{Layout, PixelSource};
use super::marks::Marks;
use super::observation::{CellMemory, Observation};
use super::pixels::Patch;
use crate::area::Area;
use crate::error::{Error, Obstacle, Result, unless_blocked};
use crate::tab::{Adjustment, Look, PageState, Pin, Stamp, Tab};
use board::{Cell, CellSet, Side};

/// A canvas is read from its own pixels, so a button or some confetti over this many cells hides nothing from us.
const FEW_CELLS: usize = 4;

/// The board that we follow.
struct Sighting {
    layout: Rc<Layout>,
    /// The last picture of the whole board. It stands in for the cells that are out of view.
    whole: Option<RgbImage>,
    /// The page's layers when a screenshot last showed the canvas uncovered.
    clear_layers: Option<String>,
}

pub struct Picture {
    pub state: PageState,
    pub layout: Rc<Layout>,
    pub pixels: RgbImage,
    /// The cells whose pixels were taken just now.
    pub current: CellSet,
    pub is_typing: bool,
}

impl Picture {
    /// Whether all of its cells were taken just now.
    pub fn is_whole(&self) -> bool {
        self.current == self.layout.side().cells()
    }
}

impl Sighting {
    fn new(layout: Layout) -> Self {
        Self { layout: Rc::new(layout), whole: None, clear_layers: None }
    }
}

pub struct Tracker<'a> {
    pub(super) tab: &'a dyn Tab,
    pub(super) cells: CellMemory,
    /// Whether a board has been read yet. Until then no game is under way, so we may scroll and click more freely.
    pub(super) has_read: bool,
    sighting: Option<Sighting>,
    marks: Marks,
    /// Whether a known site showed its sign of a win at the last look.
    shows_win: bool,
}

impl<'a> Tracker<'a> {
    pub fn new(tab: &'a dyn Tab) -> Self {
        let (cells, marks) = (CellMemory::default(), Marks::default());
        Self { tab, cells, has_read: false, sighting: None, marks, shows_win: false }
    }

    pub fn layout(&self) -> Option<&Rc<Layout>> {
        self.sighting.as_ref().map(|sighting| &sighting.layout)
    }

    pub fn shows_win(&self) -> bool {
        self.shows_win
    }

    /// Looks at every cell of an uncovered board, with no judgement of the whole.
    pub async fn observe(&mut self, look: Look) -> Result<Observation> {
        let seen = self.picture(look).await?;
        let cells = self.cells.look_up(&seen.pixels, &seen.layout);
        Ok(Observation { state: seen.state, layout: seen.layout, current: seen.current, cells })
    }

    /// Observes the board of a puzzle that we are typing in. One of another size must be another puzzle.
    pub async fn observe_puzzle(&mut self, side: Side, look: Look) -> Result<Observation> {
        Some(self.observe(look).await?).filter(|seen| seen.layout.side() == side).ok_or(Error::PuzzleChanged)
    }

    /// Takes note of the cells that our overlay now draws on.
    pub fn expect_marks(&mut self, cells: CellSet, side: Side) {
        self.marks.drawn_on(cells, side);
    }

    /// Whether some of the overlay's marks are no longer shown.
    pub fn has_lifted_marks(&self) -> bool {
        !self.marks.lifted.is_empty()
    }

    /// Whether there are marks that screenshots will show, and we have no picture of them yet.
    pub fn has_unseen_marks(&self) -> bool {
        let in_screenshots = self.layout().is_some_and(|layout| layout.source == PixelSource::Screenshot);
        in_screenshots && !self.marks.cells.is_empty() && self.marks.marked.is_none()
    }

    /// Keeps a picture of the marks, if the page still has the stamp with which the board was last read.
    pub async fn memorise_marks(&mut self, stamp: &Stamp) -> Result<()> {
        let picture = camera::as_it_lies(self.tab, &self.tab.look(Look::default()).await?).await?;
        self.marks.marked = (self.tab.stamp().await? == *stamp).then_some(picture);
        Ok(())
    }

    /// Before typing, every cell must be seen as it is now. A canvas shows that through any marks.
    pub async fn bare_the_board(&mut self) -> Result<()> {
        match self.layout().map(|layout| layout.source) {
            Some(PixelSource::Canvas) => Ok(()),
            _ => self.lift(Side::LARGEST.cells()).await,
        }
    }

    /// Takes our marks off these cells.
    pub(super) async fn lift(&mut self, cells: CellSet) -> Result<()> {
        if self.marks.cells.intersects(cells) {
            self.marks.cells -= cells;
            self.marks.lifted |= cells;
            self.tab.adjust(Adjustment::LiftMarks(self.marks.lifted_indices())).await?;
        }
        Ok(())
    }

    /// Follows this board from now on. Without one, the next picture begins with a new search.
    pub(super) fn follow(&mut self, layout: Option<Layout>) {
        self.sighting = layout.map(Sighting::new);
    }

    /// Makes the next picture show the cells that are out of view afresh.
    pub(super) fn forget_hidden_cells(&mut self) {
        if let Some(sighting) = self.sighting.as_mut().filter(|_| self.marks.cells.is_empty()) {
            sighting.whole = None;
        }
    }

    pub(super) async fn picture(&mut self, look: Look) -> Result<Picture> {
        let state = self.look(look).await?;
        let is_paused = state.paused;
        unless_blocked(self.picture_in(state, look).await)?
            .map_err(|obstacle| if is_paused { Obstacle::Paused } else { obstacle }.into())
    }

    async fn look(&mut self, look: Look) -> Result<PageState> {
        let canvas = self.layout().is_some_and(|layout| layout.source == PixelSource::Canvas);
        let state = self.tab.look(Look { canvas, ..look }).await?;
        self.shows_win = state.won;
        match state {
            PageState { lost: true, .. } => Err(Obstacle::Lost.into()),
            PageState { won: true, .. } => Err(Obstacle::Covered.into()),
            // A hidden tab draws nothing, so we would wait for its screenshot for ever.
            PageState { hidden: true, .. } => Err(Obstacle::Hidden.into()),
            _ => Ok(state),
        }
    }

    async fn picture_in(&mut self, mut state: PageState, look: Look) -> Result<Picture> {
        let mut sighting = match self.sighting.take().filter(|sighting| sighting.layout.shape == state.shape) {
            Some(sighting) => sighting,
            None => {
                self.sighting = Some(Sighting::new(self.find_board().await?));
                state = self.look(look).await?;
                self.sighting.take().ok_or(Obstacle::NoBoard)?
            }
        };
        let taken = match sighting.layout.source {
            _ if state.is_dimmed => Err(Obstacle::Covered.into()),
            PixelSource::Canvas => self.copy_canvas(&mut sighting, &mut state).await,
            PixelSource::Screenshot => self.photograph(&mut sighting, &state).await,
        };
        let layout = Rc::clone(&self.sighting.insert(sighting).layout);
        taken.map(|(pixels, current)| Picture { state, layout, pixels, current, is_typing: look.typing })
    }

    async fn find_board(&mut self) -> Result<Layout> {
        self.lift(Side::LARGEST.cells()).await?;
        if self.tab.pin(Pin::Known).await? {
            if !self.has_read {
                self.tab.adjust(Adjustment::Reveal(Area::WHOLE)).await?;
            }
            if let Some(layout) = Layout::by_selector(self.tab).await? {
                return Ok(layout);
            }
        }
        Layout::in_view(self.tab).await
    }

    /// Takes the canvas's pixels. Whenever something new may lie over the board, they are compared with a screenshot.
    async fn copy_canvas(&self, sighting: &mut Sighting, state: &mut PageState) -> Result<(RgbImage, CellSet)> {
        let (layout, canvas) = (&sighting.layout, state.canvas.take().ok_or(Obstacle::Unsteady)?);
        if state.is_overlapped && sighting.clear_layers.as_ref() != Some(&state.layers) {
            let screenshot = self.tab.screenshot().await?;
            let board = state.board.ok_or(Obstacle::NoBoard)?.scaled(camera::ratio(state, &screenshot));
            let is_covered = |cell: &Cell| {
                let on_screen = Patch::new(&screenshot, layout.area_of(*cell).part_of(board));
                !on_screen.resembles(&Patch::new(&canvas, layout.lattice.cell_bounds(*cell)))
            };
            if (layout.cells_in_view(state) - self.marks.cells).iter().filter(is_covered).count() > FEW_CELLS {
                return Err(Obstacle::Covered.into());
            }
            sighting.clear_layers = Some(state.layers.clone());
        }
        Ok((canvas, layout.side().cells()))
    }

    async fn photograph(&mut self, sighting: &mut Sighting, state: &PageState) -> Result<(RgbImage, CellSet)> {
        let (lattice, in_view) = (&sighting.layout.lattice, sighting.layout.cells_in_view(state));
        let all = lattice.side().cells();
        if in_view != all && sighting.whole.is_none() {
            if !state.is_oversize() {
                return Err(Obstacle::OutOfView.into());
            }
            self.lift(Side::LARGEST.cells()).await?;
            return Ok((sighting.whole.insert(camera::whole(self.tab, state, None).await?).clone(), all));
        }
        let mut pixels = camera::as_it_lies(self.tab, state).await?;
        let stale = self.marks.stale(&pixels, lattice) & in_view;
        if !stale.is_empty() {
            self.lift(stale).await?;
            pixels = camera::as_it_lies(self.tab, state).await?;
        }
        // Cells that are out of view or under our marks are taken from the last picture.
        if let Some(earlier) = &sighting.whole {
            for cell in all - (in_view - self.marks.cells) {
                Patch::new(earlier, lattice.cell_bounds(cell)).copy_to(&mut pixels);
            }
        }
        sighting.whole = Some(pixels.clone());
        Ok((pixels, in_view))
    }
}
