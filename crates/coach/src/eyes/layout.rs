//! Finding the board: where its cells are, and where its pixels come from.

use image::RgbImage;

use super::camera;
use super::camera::MARGIN;
use crate::area::{Area, Spot};
use crate::error::{Obstacle, Result};
use crate::tab::{Adjustment, Look, PageState, Pin, Tab};
use board::{Cell, CellSet, Side};
use vision::{Lattice, Print, Reading, Refusal, Scanner};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PixelSource {
    /// The canvas's own pixels. They are fast to get and free of our overlay, but they do not show what covers the
    /// board.
    Canvas,
    Screenshot,
}

/// A board that has been found. It stays valid until the page reports another shape.
#[derive(Debug)]
pub struct Layout {
    pub source: PixelSource,
    /// Where the grid lies in each picture of the board.
    pub lattice: Lattice,
    pub print: Print,
    /// The cells, as shares of the pinned board.
    pub cells: Vec<Area>,
    pub shape: String,
    pub by_selector: bool,
}

impl Layout {
    /// The board on the canvas that a site's selector names, which the caller has pinned.
    pub async fn by_selector(tab: &dyn Tab) -> Result<Option<Self>> {
        Ok(Self::on_canvas(tab.look(Look { canvas: true, ..Look::default() }).await?, true))
    }

    /// Finds the board in a screenshot. It is pinned even if it cannot be read, since a click may uncover it.
    pub async fn in_view(tab: &dyn Tab) -> Result<Self> {
        let (state, screenshot) = (tab.look(Look::default()).await?, tab.screenshot().await?);
        let ratio = camera::ratio(&state, &screenshot);
        let missing = if state.board.is_some() && state.is_overlapped { Obstacle::Covered } else { Obstacle::NoBoard };
        Self::in_picture(tab, &screenshot, |bounds| bounds.scaled(1.0 / ratio)).await?.ok_or(missing.into())
    }

    /// Finds the board in a pinned element that is not wholly in view. If there is one, it is scrolled into view.
    pub async fn out_of_view(tab: &dyn Tab) -> Result<Option<Self>> {
        let state = tab.look(Look::default()).await?;
        let (holder, picture) = (state.board.ok_or(Obstacle::NoBoard)?, camera::whole(tab, &state, None).await?);
        let in_picture = Area::of(&picture);
        let found =
            Self::in_picture(tab, &picture, |bounds| bounds.share_of(in_picture.grown(-MARGIN)).part_of(holder)).await;
        if !matches!(found, Ok(None)) {
            tab.adjust(Adjustment::Reveal(Area::WHOLE)).await?;
        }
        found
    }

    /// `place` tells where a part of the picture lies in the window.
    async fn in_picture(tab: &dyn Tab, picture: &RgbImage, place: impl Fn(Area) -> Area) -> Result<Option<Self>> {
        let scanned = Scanner::shared().clone().scan(picture);
        let lattice = match &scanned {
            Ok(reading) => Some(reading.lattice().clone()),
            Err(Refusal::NoGrid) => None,
            Err(refusal @ Refusal::OtherSize(_)) => return Err(Obstacle::Refused(*refusal).into()),
            Err(_) => vision::locate(picture).into_iter().next(),
        };
        let Some(lattice) = lattice else { return Ok(None) };
        let bounds = Area::from(lattice.bounds());
        tab.pin(Pin::Around(place(bounds))).await?;
        let state = tab.look(Look { canvas: true, ..Look::default() }).await?;
        let reading = scanned.map_err(|refusal| obstacle(refusal, &state))?;
        let shape = state.shape.clone();
        Ok(Self::on_canvas(state, false).or_else(|| {
            Some(Self {
                source: PixelSource::Screenshot,
                cells: shares(&lattice, bounds),
                lattice: lattice.shifted(MARGIN - bounds.left.round(), MARGIN - bounds.top.round()),
                print: reading.print,
                shape,
                by_selector: false,
            })
        }))
    }

    fn on_canvas(state: PageState, by_selector: bool) -> Option<Self> {
        let picture = state.canvas?;
        let whole = Area::of(&picture);
        // The copy of the canvas ends at the board's border, so the search for lines may miss that border.
        let read_evenly =
            |_| Scanner::shared().clone().read(&picture, &Lattice::even(0.0, 0.0, whole.width, whole.height));
        let reading: Reading = Scanner::shared().clone().scan(&picture).or_else(read_evenly).ok()?;
        let (lattice, print) = (reading.lattice().clone(), reading.print);
        let cells = shares(&lattice, whole);
        Some(Self { source: PixelSource::Canvas, lattice, print, cells, shape: state.shape, by_selector })
    }

    pub fn side(&self) -> Side {
        self.lattice.side()
    }

    /// Where a cell lies, as shares of the pinned board.
    pub fn area_of(&self, cell: Cell) -> Area {
        self.cells[self.side().index(cell)]
    }

    /// The cell at a point that is given as shares of the board.
    pub fn cell_at(&self, spot: Spot) -> Option<Cell> {
        self.side().cells().iter().find(|cell| self.area_of(*cell).contains(spot))
    }

    /// The cells that the window shows whole.
    pub fn cells_in_view(&self, state: &PageState) -> CellSet {
        let board = state.board.unwrap_or_default();
        self.side().cells().iter().filter(|cell| self.area_of(*cell).part_of(board).is_within(state.viewport)).collect()
    }

    /// Where the grid lies in a picture of the board that was taken at another size.
    pub fn lattice_in(&self, picture: &RgbImage) -> Lattice {
        let board = Area::of(picture).grown(-MARGIN);
        let (ours, grid) = (Area::from(self.lattice.bounds()), self.grid().part_of(board));
        self.lattice
            .shifted(-ours.left, -ours.top)
            .scaled(grid.width / ours.width, grid.height / ours.height)
            .shifted(grid.left, grid.top)
    }

    /// The bounds of all cells, as shares of the pinned board.
    fn grid(&self) -> Area {
        let (first, last) = (self.cells[0].at(0.0, 0.0), self.cells[self.cells.len() - 1].at(1.0, 1.0));
        Area { left: first.x, top: first.y, width: last.x - first.x, height: last.y - first.y }
    }
}

/// Why a picture of the pinned board was refused.
pub fn obstacle(refusal: Refusal, state: &PageState) -> Obstacle {
    let is_cut_off = state.board.is_some_and(|board| !board.is_within(state.viewport)) && !state.is_oversize();
    match refusal {
        Refusal::NoGrid | Refusal::Covered if is_cut_off => Obstacle::OutOfView,
        Refusal::NoGrid | Refusal::Covered if state.is_overlapped => Obstacle::Covered,
        Refusal::NoGrid | Refusal::Covered => state.unless_covered(Obstacle::Unsure(CellSet::EMPTY)),
        other => Obstacle::Refused(other),
    }
}

fn shares(lattice: &Lattice, whole: Area) -> Vec<Area> {
    lattice.side().cells().iter().map(|cell| Area::from(lattice.cell_bounds(cell)).share_of(whole)).collect()
}
