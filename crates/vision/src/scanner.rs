//! The reader as a value: a model, and how sure it must be.

use std::sync::LazyLock;

use image::RgbImage;

use super::cells::CellReading;
use super::killer::CageModel;
use super::lattice::Lattice;
use super::model::{Model, ModelError};
use super::reader::CellReader;
use super::reading::{Reading, Refusal};
use super::search;
use board::Cell;

/// Reads boards from pictures. It is cheap to clone, and may be shared between threads.
///
/// ```
/// # mod sudoku_pilot { pub use ::{vision}; }
/// use sudoku_pilot::vision::{Scanner, decode};
///
/// let mut wary = Scanner::default();
/// wary.thresholds.sure = 0.98;
/// let reading = wary.scan(&decode(&std::fs::read("../../fixtures/pictures/board.png")?)?)?;
/// assert_eq!(reading.doubt(), None);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Scanner {
    pub(super) model: Model,
    pub(super) cage_model: CageModel,
    /// How sure the model must be.
    pub thresholds: Thresholds,
}

/// The odds, from 0 to 1, at which a reading is believed. The model card has the error rates behind the defaults.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Thresholds {
    /// From here on a cell is clearly read.
    pub sure: f32,
    /// Below this a cell gets a second look. A cell that the rules object to must reach it.
    pub certain: f32,
    /// A handwritten entry is confirmed if the right digit has these odds.
    pub plausible: f32,
    /// A handwritten entry is a mistake only if the right digit has lower odds than these.
    pub ruled_out: f32,
}

impl Default for Thresholds {
    fn default() -> Self {
        Self { sure: 0.9, certain: 0.99, plausible: 0.1, ruled_out: 0.0005 }
    }
}

impl Scanner {
    /// A scanner with another ONNX model, which has the input and the outputs that the model card lists.
    pub fn with_model(onnx: &[u8]) -> Result<Self, ModelError> {
        Ok(Self { model: Model::parse(onnx)?, ..Self::default() })
    }

    /// The default scanner that the whole program shares, so that its model is loaded once.
    pub fn shared() -> &'static Self {
        static SHARED: LazyLock<Scanner> = LazyLock::new(Scanner::default);
        &SHARED
    }

    /// Loads the model now, so that the first reading need not.
    pub fn warm_up(&self) {
        self.model.warm_up();
    }

    /// Finds the best board in a picture, whichever way up, and reads it.
    pub fn scan(&self, picture: &RgbImage) -> Result<Reading, Refusal> {
        self.scan_all(picture)?.into_iter().next().ok_or(Refusal::NoGrid)
    }

    /// Reads every board in a picture: the best first, which is the largest of those that are clearly read.
    /// The list is never empty: with no board, the reason is returned.
    pub fn scan_all(&self, picture: &RgbImage) -> Result<Vec<Reading>, Refusal> {
        search::every_board(self, picture)
    }

    /// Reads the board at a known place, the way up that the lattice has it.
    pub fn read(&self, picture: &RgbImage, lattice: &Lattice) -> Result<Reading, Refusal> {
        search::board_at(self, picture, lattice)
    }

    /// Reads one cell alone. The lattice may reach beyond the picture, so a crop of that cell is enough.
    pub fn read_cell(&self, picture: &RgbImage, lattice: &Lattice, cell: Cell) -> CellReading {
        if picture.is_empty() {
            let mut blank = self.read_cell(&RgbImage::new(1, 1), lattice, cell);
            blank.confidence = 0.0;
            return blank;
        }
        CellReader { scanner: self, picture }.read_alone(&lattice.quad(cell))
    }
}
