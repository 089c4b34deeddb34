//! Reads a board from the frames of a camera. No single frame need be clear or show all of it, because what each one
//! shows of each cell is merged. Only those findings are remembered, and never a frame's pixels.

mod glimpses;
mod page;

use image::RgbImage;

use crate::lattice::Lattice;
use crate::reading::Reading;
use crate::refusal::Refusal;
use crate::samples::luma;
use crate::scanner::Scanner;
use crate::sighting::Sighting;
use page::Page;

/// A frame may be cut in the wrong place or read the wrong way up. It then starts a page of its own, and this many
/// pages are kept, so that it cannot displace the true one.
const MOST_PAGES: usize = 4;

/// In grey levels. A frame that is darker than this on average needs more light.
const DARK: f32 = 45.0;

/// In pixels. The digits of smaller cells are seldom clear in a moving picture.
const SMALL_CELL: f32 = 20.0;

/// What has been seen through one camera.
///
/// ```
/// # mod sudoku_pilot { pub use ::{vision}; }
/// use sudoku_pilot::vision::{Film, decode};
///
/// let frame = decode(&std::fs::read("../../fixtures/pictures/board.png")?)?;
/// let mut film = Film::default();
/// assert!(film.watch(&frame).reading.is_none(), "one frame is never believed");
/// assert!(film.watch(&frame).reading.is_some());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug, Default)]
pub struct Film {
    /// The most recently seen comes first.
    pages: Vec<Page>,
}

/// What is known after a frame.
#[derive(Debug)]
pub struct Progress {
    /// Where the board is in this frame.
    pub lattice: Option<Lattice>,
    /// The board, once its givens are clear and have one solution. Some of the player's entries may be in doubt.
    pub reading: Option<Reading>,
    /// The share of its cells that are clear, from 0 to 1.
    pub clear: f32,
    /// What would help, if anything is still unclear.
    pub advice: Option<Advice>,
}

/// What the person who holds the camera should change.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Advice {
    #[error("Point the camera at a Sudoku.")]
    Aim,
    #[error("More light, please.")]
    Light,
    #[error("Move closer.")]
    Closer,
    #[error("Move so that the whole grid is in the picture.")]
    ShowAll,
    #[error("Hold steady, with nothing over the grid.")]
    Steady,
    #[error("This looks like a variant whose markings cannot be read. Take a photo, and draw them in.")]
    Variant,
    #[error("The digits are clear, but make no puzzle with one solution. Take a photo, and check it in the editor.")]
    NoPuzzle,
}

impl Film {
    /// Merges one more frame.
    pub fn watch(&mut self, frame: &RgbImage) -> Progress {
        let sightings = Scanner::shared().sight_by_worth(frame).unwrap_or_default();
        let glimpses: Vec<_> = sightings.iter().filter_map(|sighting| Some((sighting, readable(sighting)?))).collect();
        // Where several grids are in view, we stay with the one that was seen last.
        let known = self.pages.iter().enumerate().find_map(|(index, page)| {
            glimpses.iter().find(|(_, reading)| page.is_shown_by(reading)).map(|&glimpse| (Some(index), glimpse))
        });
        let Some((index, (sighting, reading))) = known.or(glimpses.first().map(|&glimpse| (None, glimpse))) else {
            let advice = if is_dark(frame) {
                Advice::Light
            } else if sightings.is_empty() {
                Advice::Aim
            } else {
                Advice::Steady
            };
            return Progress { lattice: None, reading: None, clear: 0.0, advice: Some(advice) };
        };
        let mut page = index.map_or_else(|| Page::new(reading), |index| self.pages.remove(index));
        page.add(reading, sighting.result.as_ref().is_err_and(|unread| unread.refusal == Refusal::Variant));
        let progress = page.progress(frame, reading);
        // A page that has been read whole is never pushed out by frames that led nowhere.
        if self.pages.len() == MOST_PAGES {
            self.pages.remove(self.pages.iter().rposition(|page| !page.is_puzzle()).unwrap_or(MOST_PAGES - 1));
        }
        self.pages.insert(0, page);
        progress
    }
}

impl Page {
    fn progress(&mut self, frame: &RgbImage, latest: &Reading) -> Progress {
        let (merged, lattice) = (self.merged(latest), latest.lattice());
        let is_puzzle = self.is_puzzle();
        let is_outside = |cell| {
            let centre = lattice.centre(cell);
            !(0.0..frame.width() as f32).contains(&centre.x) || !(0.0..frame.height() as f32).contains(&centre.y)
        };
        let advice = match merged.unsure() {
            unsure if is_puzzle && unsure.is_empty() => None,
            _ if !is_puzzle && self.looks_like_a_variant() => Some(Advice::Variant),
            unsure if unsure.is_empty() => Some(Advice::NoPuzzle),
            unsure if unsure.iter().any(is_outside) => Some(Advice::ShowAll),
            _ if is_dark(frame) => Some(Advice::Light),
            _ if lattice.cell_length() < SMALL_CELL => Some(Advice::Closer),
            _ => Some(Advice::Steady),
        };
        let clear = 1.0 - merged.unsure().len() as f32 / lattice.side().area() as f32;
        Progress { lattice: Some(lattice.clone()), reading: is_puzzle.then_some(merged), clear, advice }
    }
}

/// What a frame shows of a grid, even if that is not enough for a board.
fn readable(sighting: &Sighting) -> Option<&Reading> {
    sighting.result.as_ref().map_or_else(|unread| unread.part.as_deref(), Some)
}

fn is_dark(frame: &RgbImage) -> bool {
    let greys: Vec<_> = frame.pixels().step_by(97).map(|pixel| luma(pixel.0.map(f32::from))).collect();
    greys.iter().sum::<f32>() < DARK * greys.len() as f32
}
