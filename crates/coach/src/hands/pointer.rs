//! Where the pointer goes, and scrolling a cell to where it can be clicked.

use super::Lockstep;
use crate::Result;
use crate::area::{Area, Spot};
use crate::error::unless_blocked;
use crate::tab::{Adjustment, Input};
use board::Cell;

impl Lockstep<'_, '_> {
    /// Scrolls a cell into view, if it is not, and observes the board there.
    pub fn reveal(&mut self, cell: Cell) -> Result<()> {
        if !self.seen.area(cell).is_within(self.seen.state.viewport) {
            self.scroll_to(cell)?;
            self.await_board()?;
        }
        Ok(())
    }

    /// Scrolls no further than a cell needs, and to all of the board if that fits.
    pub fn scroll_to(&self, cell: Cell) -> Result<()> {
        let part = if self.seen.state.is_oversize() { self.seen.layout.cells[cell.index()] } else { Area::WHOLE };
        unless_blocked(self.tab().adjust(Adjustment::Reveal(part))).map(drop)
    }

    /// The click on a cell, beside any button that overlaps it. The cell is scrolled into view first.
    pub fn aim_at(&mut self, cell: Cell) -> Result<Input> {
        self.reveal(cell)?;
        let (area, obstructions) = (self.seen.area(cell), &self.seen.state.obstructions);
        let mut spots =
            [(0.5, 0.5), (0.2, 0.2), (0.8, 0.2), (0.2, 0.8), (0.8, 0.8)].map(|(x, y)| area.at(x, y)).into_iter();
        let spot = spots.find(|&spot| obstructions.iter().all(|other| !other.contains(spot))).unwrap_or(area.centre());
        self.approach(spot)
    }

    /// The click on a spot. A game on a canvas may take the pointer's place from its last move.
    pub fn approach(&self, spot: Spot) -> Result<Input> {
        if self.seen.state.site.is_none() && self.seen.state.is_drawn {
            self.send_unwatched(Input::Hover(spot))?;
        }
        Ok(Input::Click(spot))
    }

    /// Takes the pointer off the board, where a cell may light up without being selected.
    pub fn park_pointer(&self) -> Result<()> {
        let (board, view) = (self.seen.board(), self.seen.state.viewport);
        let x =
            if board.left > 4.0 { board.left - 3.0 } else { (board.left + board.width + 3.0).min(view.width - 1.0) };
        self.send_unwatched(Input::Hover(Spot { x, y: board.overlap(view).centre().y }))
    }
}
