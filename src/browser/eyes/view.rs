//! Where the board is, and where its pixels come from.

use base64::prelude::{BASE64_STANDARD, Engine};
use image::{RgbImage, imageops};

use crate::board::Cell;
use crate::browser::sight::{Area, Sight, Spot};
use crate::browser::{Obstacle, Page, Result};
use crate::vision::{self, Lattice, Refusal};

/// Screenshot pixels that are kept around the board, so that its border is whole.
const MARGIN: f32 = 8.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Source {
    /// The canvas's own pixels: fast, and free of our overlay, but blind to what covers it.
    Canvas,
    Screenshot,
}

/// A board that has been found. It holds until the page reports another shape.
#[derive(Clone, Debug)]
pub struct View {
    pub source: Source,
    /// The grid, in each picture of the board.
    pub lattice: Lattice,
    /// The cells, as shares of the pinned board.
    pub cells: Vec<Area>,
    pub shape: String,
    pub by_selector: bool,
}

impl View {
    /// The board on the canvas that a site's selector names, which the caller has pinned.
    pub fn by_selector(page: &Page) -> Result<Option<Self>> {
        Ok(Self::on_canvas(page.look(false, true)?).map(|view| Self { by_selector: true, ..view }))
    }

    /// The board in a screenshot. It is pinned even if it cannot be read, since a click may uncover it.
    pub fn by_pixels(page: &mut Page) -> Result<Self> {
        let (before, screenshot) = (page.look(false, false)?, page.screenshot()?);
        let scanned = vision::scan(&screenshot).map(|reading| reading.lattice().clone());
        let lattice = match &scanned {
            Ok(lattice) => Some(lattice.clone()),
            Err(Refusal::NoGrid) => None,
            Err(_) => vision::locate(&screenshot).into_iter().next(),
        };
        let Some(lattice) = lattice else {
            return Err(if before.board.is_some() { Obstacle::Covered } else { Obstacle::NoBoard }.into());
        };
        let bounds = Area::from(lattice.bounds());
        let area = bounds.scaled(1.0 / ratio(&before, &screenshot));
        page.pin(Some(area))?;
        scanned
            .map_err(|refusal| if area.is_within(before.viewport) { obstacle(refusal) } else { Obstacle::OutOfView })?;
        let sight = page.look(false, true)?;
        let shape = sight.shape.clone();
        Ok(Self::on_canvas(sight).unwrap_or_else(|| Self {
            source: Source::Screenshot,
            cells: shares(&lattice, bounds),
            lattice: lattice.shifted(MARGIN - bounds.left.round(), MARGIN - bounds.top.round()),
            shape,
            by_selector: false,
        }))
    }

    fn on_canvas(mut sight: Sight) -> Option<Self> {
        let picture = take_picture(&mut sight)?;
        let whole = Area { left: 0.0, top: 0.0, width: picture.width() as f32, height: picture.height() as f32 };
        let lattice = match vision::scan(&picture) {
            Ok(reading) => reading.lattice().clone(),
            // The copy is cut at the border, which the search for lines may then miss.
            Err(_) => {
                vision::read(&picture, &Lattice::even(0.0, 0.0, whole.width, whole.height)).ok()?.lattice().clone()
            }
        };
        let cells = shares(&lattice, whole);
        Some(Self { source: Source::Canvas, lattice, cells, shape: sight.shape, by_selector: false })
    }

    /// A picture of the board, in which the lattice holds.
    pub fn picture(&self, page: &Page, sight: &mut Sight) -> Result<RgbImage> {
        let board = sight.board.ok_or(Obstacle::NoBoard)?;
        if self.source == Source::Canvas {
            return Ok(take_picture(sight).ok_or(Obstacle::Unsteady)?);
        }
        if !board.is_within(sight.viewport) {
            return Err(Obstacle::OutOfView.into());
        }
        let screenshot = page.screenshot()?;
        let (board, size) = (board.scaled(ratio(sight, &screenshot)), self.lattice.bounds());
        let mut picture = RgbImage::new((size.width + 2.0 * MARGIN) as u32, (size.height + 2.0 * MARGIN) as u32);
        let (left, top) = (MARGIN - board.left.round(), MARGIN - board.top.round());
        imageops::replace(&mut picture, &screenshot, left as i64, top as i64);
        Ok(picture)
    }

    /// The cell at a point that is given as shares of the board.
    pub fn cell_at(&self, spot: Spot) -> Option<Cell> {
        Cell::all().find(|cell| self.cells[cell.index()].contains(spot))
    }
}

/// Screenshot pixels to a CSS pixel. The page's own figure is the more exact, but is false under device emulation.
pub fn ratio(sight: &Sight, screenshot: &RgbImage) -> f32 {
    let measured = screenshot.width() as f32 / sight.window_width;
    if (measured / sight.ratio - 1.0).abs() < 0.01 { sight.ratio } else { measured }
}

pub fn obstacle(refusal: Refusal) -> Obstacle {
    match refusal {
        Refusal::NoGrid | Refusal::Covered => Obstacle::Covered,
        other => Obstacle::Refused(other),
    }
}

fn take_picture(sight: &mut Sight) -> Option<RgbImage> {
    vision::decode(&BASE64_STANDARD.decode(sight.picture.take()?).ok()?).ok()
}

fn shares(lattice: &Lattice, whole: Area) -> Vec<Area> {
    Cell::all().map(|cell| Area::from(lattice.cell_bounds(cell)).share_of(whole)).collect()
}
