//! From a picture to a board: locate the grid, slice it into cells, classify them, and judge the result.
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

mod annotate;
mod cells;
mod cover;
mod geometry;
mod ghosts;
mod givens;
mod ink;
mod judge;
mod killer;
mod kind;
mod lattice;
mod locate;
mod lost;
mod markings;
mod model;
mod notes;
mod patch;
mod picture;
mod reader;
mod reading;
mod scanner;
mod search;
mod shadow;
mod slices;
mod strokes;
mod tints;
mod view;

mod glyphs;
mod stages;

pub use annotate::{annotate, annotate_solution};
pub use cells::CellReading;
pub use geometry::{Point, Rect};
pub use image::RgbImage;
pub use killer::SumRepair;
pub use lattice::Lattice;
pub use model::ModelError;
pub use picture::{MAX_BYTES, MAX_PIXELS, PictureError, decode, is_picture};
pub use reading::{Reading, Refusal, Repair};
pub use scanner::{Scanner, Thresholds};
pub use search::locate;
pub use {givens::Sorting, glyphs::lone_digits, picture::on_white, reader::Print, stages::stages};

use board::Cell;

/// [`Scanner::scan`], with the default scanner.
pub fn scan(picture: &RgbImage) -> Result<Reading, Refusal> {
    Scanner::shared().scan(picture)
}

/// [`Scanner::scan_all`], with the default scanner.
pub fn scan_all(picture: &RgbImage) -> Result<Vec<Reading>, Refusal> {
    Scanner::shared().scan_all(picture)
}

/// [`Scanner::read`], with the default scanner.
pub fn read(picture: &RgbImage, lattice: &Lattice) -> Result<Reading, Refusal> {
    Scanner::shared().read(picture, lattice)
}

/// [`Scanner::read_cell`], with the default scanner.
pub fn read_cell(picture: &RgbImage, lattice: &Lattice, cell: Cell) -> CellReading {
    Scanner::shared().read_cell(picture, lattice, cell)
}

/// What the renderer of training samples shares with the reader. It is not a stable interface.
#[doc(hidden)]
pub mod training {
    pub use super::geometry::{Point, Quad};
    pub use super::killer::views::{FAINTEST_LINE, sum_view, wall_view};
    pub use super::patch::{Patch, SIDE};
}
