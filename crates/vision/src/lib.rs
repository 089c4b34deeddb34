//! Reads a Sudoku board from a picture.
//!
//! A reading has four stages, each in a folder of its name: `locate` finds the grid, `slice` cuts it into cells,
//! `classify` says what each cell shows, and `judge` decides how far that can be trusted. The module `view` takes one
//! place in a picture through the last three, and `search` chooses among the places.
//!
//! ```
//! # mod sudoku_pilot { pub use ::{vision}; }
//! use sudoku_pilot::vision::{decode, scan};
//!
//! let picture = decode(&std::fs::read("../../fixtures/pictures/board.png")?)?;
//! let reading = scan(&picture)?;
//! assert!(reading.unsure().is_empty());
//! println!("{}", reading.position().digits());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod classify;
mod draw;
mod film;
mod geometry;
mod judge;
mod lattice;
mod locate;
mod picture;
mod reading;
mod refusal;
mod samples;
mod scanner;
mod search;
mod sighting;
mod slice;
mod thresholds;
mod upright;
mod view;

pub use classify::{alphabet::Alphabet, cells::CellReading, glyphs::lone_digits, network::ModelError, print::Print};
pub use draw::annotate::{annotate, annotate_solution};
pub use draw::marking::mark;
pub use draw::stages::stages;
pub use film::{Advice, Film, Progress};
pub use geometry::{Point, Rect};
pub use image::RgbImage;
pub use judge::{givens::sorting::Sorting, repair::Repair, sums::SumRepair};
pub use lattice::Lattice;
pub use locate::locate;
pub use picture::{MAX_BYTES, MAX_PIXELS, PictureError, decode, is_picture, on_white};
pub use reading::Reading;
pub use reading::Score;
pub use refusal::Refusal;
pub use scanner::Scanner;
pub use sighting::{Sighting, Unread};
pub use thresholds::Thresholds;

use board::Cell;

/// Calls [`Scanner::scan`] on the default scanner.
pub fn scan(picture: &RgbImage) -> Result<Reading, Refusal> {
    Scanner::shared().scan(picture)
}

/// Calls [`Scanner::read_cell`] on the default scanner.
pub fn read_cell(picture: &RgbImage, lattice: &Lattice, cell: Cell) -> CellReading {
    Scanner::shared().read_cell(picture, lattice, cell)
}

/// The code that cuts cells, which the renderer of training samples uses too. It is not a stable interface.
#[doc(hidden)]
pub mod training {
    pub use crate::classify::spellings::SYMBOL_SPELLINGS;
    pub use crate::geometry::{Point, Quad};
    pub use crate::slice::cage_views::{FAINTEST_LINE, sum_view, wall_view};
    pub use crate::slice::patch::{Patch, SIDE};
}
