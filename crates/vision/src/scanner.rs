//! The entry point of the crate: a model, with the thresholds at which its answers are believed.

use std::sync::LazyLock;

use image::RgbImage;

use crate::classify::alphabet::Alphabet;
use crate::classify::cells::CellReading;
use crate::classify::classifier::Classifier;
use crate::classify::digits;
use crate::classify::network::{CellNetwork, ModelError};
use crate::lattice::Lattice;
use crate::reading::Reading;
use crate::refusal::Refusal;
use crate::search;
use crate::sighting::{Sighting, in_reading_order};
use crate::thresholds::Thresholds;
use board::{Cell, Rules};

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
    network: CellNetwork,
    /// How sure the model must be.
    pub thresholds: Thresholds,
}

impl Scanner {
    /// Makes a scanner with another ONNX model for the cells. The model must have the input and the outputs that the
    /// model card (models/README.md) lists.
    pub fn with_model(onnx: &[u8]) -> Result<Self, ModelError> {
        Ok(Self { network: CellNetwork::parse(onnx)?, ..Self::default() })
    }

    /// A scanner with the built-in model and the default thresholds, which the whole program can share.
    pub fn shared() -> &'static Self {
        static SHARED: LazyLock<Scanner> = LazyLock::new(Scanner::default);
        &SHARED
    }

    /// Loads the model now, so that the first reading does not have to wait for it.
    pub fn warm_up(&self) {
        self.network.warm_up();
    }

    /// Finds the best board in a picture, even if it lies on its side or its head, and reads it.
    pub fn scan(&self, picture: &RgbImage) -> Result<Reading, Refusal> {
        self.scan_all(picture)?.into_iter().next().ok_or(Refusal::NoGrid)
    }

    /// Reads every board in a picture. The best comes first: it is the largest of those that are clearly read. The list
    /// is never empty, because a picture without a board gives a [`Refusal`].
    pub fn scan_all(&self, picture: &RgbImage) -> Result<Vec<Reading>, Refusal> {
        let sightings = self.sight_by_worth(picture)?;
        let refusal = sightings.first().and_then(|best| Some(best.result.as_ref().err()?.refusal));
        refusal.map_or_else(|| Ok(sightings.into_iter().filter_map(|sighting| sighting.result.ok()).collect()), Err)
    }

    /// Finds every grid in a picture, the best first. Those that look like a Sudoku but cannot be read are among them,
    /// so that none goes missing in silence. It fails if there is no such grid.
    pub fn sight_by_worth(&self, picture: &RgbImage) -> Result<Vec<Sighting>, Refusal> {
        search::every_grid(self.classifier(picture))
    }

    /// The same grids, in reading order.
    pub fn sight_in_order(&self, picture: &RgbImage) -> Result<Vec<Sighting>, Refusal> {
        self.sight_by_worth(picture).map(in_reading_order)
    }

    /// Reads the board at a known place. It is not turned upright: the lattice says which way is up.
    pub fn read(&self, picture: &RgbImage, lattice: &Lattice) -> Result<Reading, Refusal> {
        search::board_at(self.classifier(picture), lattice, None).map_err(|unread| unread.refusal)
    }

    /// The same, for a board that had these rules when it was last read. They are kept for as long as they make a puzzle.
    pub fn read_again(&self, picture: &RgbImage, lattice: &Lattice, rules: &Rules) -> Result<Reading, Refusal> {
        search::board_at(self.classifier(picture), lattice, Some(rules)).map_err(|unread| unread.refusal)
    }

    /// Reads one cell alone. The lattice may reach beyond the picture, so a crop of that cell is enough.
    pub fn read_cell(&self, picture: &RgbImage, lattice: &Lattice, cell: Cell) -> CellReading {
        if picture.is_empty() {
            let mut blank = self.read_cell(&RgbImage::new(1, 1), lattice, cell);
            blank.confidence = 0.0;
            return blank;
        }
        let classifier = Classifier { alphabet: Alphabet::numbers(lattice.side()), ..self.classifier(picture) };
        digits::read_alone(classifier, &lattice.quad(cell))
    }

    fn classifier<'a>(&'a self, picture: &'a RgbImage) -> Classifier<'a> {
        Classifier::new(picture, &self.network, self.thresholds)
    }
}
