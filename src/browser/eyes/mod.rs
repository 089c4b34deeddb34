//! Seeing the board: finding it, following it, and knowing when it cannot be trusted.

mod marks;
mod patience;
pub mod pixels;
mod view;

use std::time::Instant;

use image::RgbImage;
use serde::Serialize;

use super::error::unless_blocked;
use super::sight::Sight;
use super::{Error, Obstacle, Page, Result};
use crate::board::{Cell, CellSet};
use crate::vision::{self, Reading, Refusal};
use marks::Marks;
pub use patience::Licence;
use pixels::Patch;
pub use view::{Source, View};

/// After this many failed readings in a row, the grid is looked for afresh.
const DOUBTS: u32 = 3;

/// The board at one moment, uncovered and without our marks.
#[derive(Clone)]
pub struct Shot {
    pub sight: Sight,
    pub picture: RgbImage,
    pub view: View,
}

pub struct Eyes<'a> {
    pub page: &'a mut Page,
    /// Told what we are waiting for, each time that changes.
    on_wait: &'a dyn Fn(&str),
    waiting_for: Option<Obstacle>,
    view: Option<View>,
    marks: Marks,
    /// The page's layers when a screenshot last showed the canvas uncovered.
    clear_layers: Option<String>,
    failures: u32,
    has_read: bool,
    last_remedy: Option<Instant>,
    remedies: u32,
}

impl<'a> Eyes<'a> {
    pub fn new(page: &'a mut Page, on_wait: &'a dyn Fn(&str)) -> Self {
        Self {
            page,
            on_wait,
            waiting_for: None,
            view: None,
            marks: Marks::default(),
            clear_layers: None,
            failures: 0,
            has_read: false,
            last_remedy: None,
            remedies: 0,
        }
    }

    pub fn view(&self) -> Option<&View> {
        self.view.as_ref()
    }

    pub fn waiting_for(&self) -> Option<&Obstacle> {
        self.waiting_for.as_ref()
    }

    /// Reads the whole board, and fails unless every cell is seen with confidence.
    pub fn read(&mut self, typing: bool) -> Result<(Shot, Reading)> {
        let result = self.capture(typing).and_then(|shot| {
            let doubt = match vision::read(&shot.picture, &shot.view.lattice) {
                Ok(reading) if reading.doubt().is_none() && reading.repairs().is_empty() => return Ok((shot, reading)),
                Ok(reading) => Obstacle::Unsure(reading.unsure()),
                Err(refusal) => view::obstacle(refusal),
            };
            self.failures += 1;
            Err(if shot.sight.paused { Obstacle::Paused } else { doubt }.into())
        });
        if result.is_ok() {
            (self.failures, self.remedies, self.has_read) = (0, 0, true);
        } else if self.failures >= DOUBTS {
            (self.failures, self.view) = (0, None);
        }
        result
    }

    /// Takes a picture of the board. While `typing`, Escape fails it.
    pub fn capture(&mut self, typing: bool) -> Result<Shot> {
        let mut sight = self.look(typing)?;
        let paused = sight.paused;
        let mut attempt = || {
            let view = match self.view.clone().filter(|view| view.shape == sight.shape) {
                Some(view) => view,
                None => {
                    let view = self.find()?;
                    sight = self.look(typing)?;
                    view
                }
            };
            let picture = self.uncovered_picture(&view, &mut sight)?;
            Ok((view, picture))
        };
        match unless_blocked(attempt())? {
            Ok((view, picture)) => Ok(Shot { sight, picture, view }),
            Err(obstacle) => Err(if paused { Obstacle::Paused } else { obstacle }.into()),
        }
    }

    fn look(&self, typing: bool) -> Result<Sight> {
        self.page.check()?;
        let sight = self.page.look(typing, self.view.as_ref().is_some_and(|view| view.source == Source::Canvas))?;
        match sight {
            Sight { escaped: true, .. } => Err(Error::Escape),
            Sight { killer: true, .. } => Err(Obstacle::Refused(Refusal::Killer).into()),
            Sight { won: true, .. } => Err(Obstacle::Won.into()),
            Sight { lost: true, .. } => Err(Obstacle::Lost.into()),
            // A hidden tab draws nothing, and a screenshot of it never comes.
            Sight { hidden: true, .. } => Err(Obstacle::Hidden.into()),
            _ => Ok(sight),
        }
    }

    fn find(&mut self) -> Result<View> {
        (self.view, self.clear_layers) = (None, None);
        self.lift(CellSet::ALL)?;
        let is_pinned = self.page.pin(None)?;
        if is_pinned && !self.has_read {
            self.page.call::<()>("reveal", ())?;
        }
        let known = if is_pinned { View::by_selector(self.page)? } else { None };
        let view = known.map_or_else(|| View::by_pixels(self.page), Ok)?;
        Ok(self.view.insert(view).clone())
    }

    fn uncovered_picture(&mut self, view: &View, sight: &mut Sight) -> Result<RgbImage> {
        if sight.veiled {
            return Err(Obstacle::Covered.into());
        }
        let mut picture = view.picture(self.page, sight)?;
        if view.source == Source::Canvas {
            return self.check_canvas_shows(view, sight, &picture).map(|()| picture);
        }
        let stale = self.marks.stale(&picture, &view.lattice);
        if !stale.is_empty() {
            self.lift(stale)?;
            picture = view.picture(self.page, sight)?;
        }
        self.marks.remove_from(&mut picture, &view.lattice);
        Ok(picture)
    }

    /// Compares the canvas with a screenshot, whenever something new may lie over it.
    fn check_canvas_shows(&mut self, view: &View, sight: &Sight, picture: &RgbImage) -> Result<()> {
        if self.clear_layers.as_ref() == Some(&sight.layers) {
            return Ok(());
        }
        let (board, screenshot) = (sight.board.ok_or(Obstacle::NoBoard)?, self.page.screenshot()?);
        let is_covered = |cell: Cell| {
            let area = view.cells[cell.index()].part_of(board);
            let on_screen = Patch::new(&screenshot, area.scaled(view::ratio(sight, &screenshot)));
            area.is_within(sight.viewport) && !on_screen.resembles(&Patch::new(picture, view.lattice.cell_bounds(cell)))
        };
        if (!self.marks.cells).iter().any(is_covered) {
            return Err(Obstacle::Covered.into());
        }
        self.clear_layers = Some(sight.layers.clone());
        Ok(())
    }

    /// Whatever on the page looks like praise.
    pub fn cheers(&self) -> Result<Vec<String>> {
        self.page.call_at_board("cheers", ())
    }

    /// Whether the page shows its site's sign of a win, or more praise than it did earlier.
    pub fn sees_win(&self, earlier_cheers: &[String]) -> Result<bool> {
        match self.page.look(false, false)? {
            Sight { won: true, .. } => Ok(true),
            Sight { lost: true, .. } => Err(Obstacle::Lost.into()),
            _ => Ok(self.cheers()?.iter().any(|cheer| !earlier_cheers.contains(cheer))),
        }
    }

    /// Shows a scene in the overlay, and notes which cells it draws on.
    pub fn show(&mut self, scene: impl Serialize) -> Result<()> {
        let drawn: Vec<usize> = self.page.call("show", scene)?;
        self.marks.drawn_on(drawn.into_iter().filter_map(Cell::new).collect());
        Ok(())
    }

    /// Whether some of the last scene is no longer shown.
    pub fn has_lifted_marks(&self) -> bool {
        !self.marks.lifted.is_empty()
    }

    /// Whether there are marks that screenshots will show, and we have no picture of them yet.
    pub fn has_unseen_marks(&self) -> bool {
        let in_screenshots = self.view.as_ref().is_some_and(|view| view.source == Source::Screenshot);
        in_screenshots && !self.marks.cells.is_empty() && self.marks.marked.is_none()
    }

    /// Keeps a picture of the marks. `is_unchanged` says whether the board is still as it was last read.
    pub fn memorise_marks(&mut self, is_unchanged: impl FnOnce(&mut Page) -> Result<bool>) -> Result<()> {
        let mut sight = self.look(false)?;
        let picture = self.view.as_ref().map(|view| view.picture(self.page, &mut sight)).transpose()?;
        self.marks.marked = if is_unchanged(self.page)? { picture } else { None };
        Ok(())
    }

    /// Before typing, every cell must be seen as it is now. A canvas shows that through any marks.
    pub fn bare_the_board(&mut self) -> Result<()> {
        match self.view.as_ref().map(|view| view.source) {
            Some(Source::Canvas) => Ok(()),
            _ => self.lift(CellSet::ALL),
        }
    }

    fn lift(&mut self, cells: CellSet) -> Result<()> {
        if self.marks.cells.intersects(cells) {
            self.marks.cells -= cells;
            self.marks.lifted |= cells;
            self.page.call::<()>("lift", self.marks.lifted.iter().map(Cell::index).collect::<Vec<_>>())?;
        }
        Ok(())
    }
}
