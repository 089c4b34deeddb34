//! What a reading has learnt about a board's looks, so that single cells of it can be read again quickly.

use image::RgbImage;

use super::alphabet::Alphabet;
use super::cells::CellReading;
use super::classifier::Classifier;
use super::digits::{self, Lettering};
use super::killer_cells::{self, KillerStyle};
use crate::lattice::Lattice;
use crate::slice::centring::{Marks, Setting};
use board::{Cell, CellSet};

/// How a board prints its digits.
#[derive(Clone, Copy, Debug)]
pub struct Print(pub(crate) BoardStyle);

#[derive(Clone, Copy, Debug)]
pub enum BoardStyle {
    Plain(Alphabet, Lettering, Option<Setting>),
    Killer(KillerStyle),
}

impl Print {
    /// Whether the cells of both boards are read in the same way: both have one alphabet and no cages, or both are killers in one theme.
    pub fn is_of_kind(self, other: Self) -> bool {
        match (self.0, other.0) {
            (BoardStyle::Killer(one), BoardStyle::Killer(other)) => one.is_dark == other.is_dark,
            (BoardStyle::Plain(one, ..), BoardStyle::Plain(other, ..)) => one == other,
            _ => false,
        }
    }

    /// The symbols in which it writes its digits.
    pub fn alphabet(self) -> Alphabet {
        match self.0 {
            BoardStyle::Plain(alphabet, ..) => alphabet,
            BoardStyle::Killer(_) => Alphabet::numbers(board::NINE),
        }
    }

    /// Reads one cell of a board that is printed like this, with the built-in model.
    pub fn read_cell(self, picture: &RgbImage, lattice: &Lattice, cell: Cell) -> CellReading {
        let (classifier, quad) = (Classifier::built_in(picture), lattice.quad(cell));
        match self.0 {
            BoardStyle::Plain(alphabet, lettering, setting) => {
                // A neighbour's digit that stands against the line between them would show at the edge of this cell.
                let cells = lattice.side().surroundings(cell) | CellSet::from(cell);
                let centred =
                    setting.and_then(|setting| setting.centre(picture, &Marks::find(picture, lattice, cells)));
                let picture = centred.as_ref().unwrap_or(picture);
                digits::read_one(Classifier { picture, alphabet, ..classifier }, &quad, lettering)
            }
            BoardStyle::Killer(style) => killer_cells::read_one(classifier, &quad, style),
        }
    }
}
