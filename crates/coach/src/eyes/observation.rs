//! Every cell as it looks at one moment. Few cells change between two inputs, so an observation is far quicker than a
//! full reading.

use std::collections::HashMap;
use std::rc::Rc;

use image::RgbImage;
use itertools::Itertools;
use rayon::prelude::*;

use super::layout::Layout;
use super::pixels::{Colour, Patch, Rims};
use crate::area::Area;
use crate::tab::PageState;
use board::{Cell, CellSet, Digit, DigitSet};
use vision::CellReading;

/// The most pictures of cells that we remember. Without a limit, an animation would add new ones for ever.
const MOST_REMEMBERED: usize = 20_000;

#[derive(Clone, Copy)]
pub struct SeenCell {
    pub reading: CellReading,
    pub paper: Colour,
    pub rims: Rims,
    /// A hash of the cell's pixels.
    pub hash: u64,
    /// Whether the reading comes from a close-up.
    pub(super) is_examined: bool,
}

#[derive(Clone)]
pub struct Observation {
    pub state: PageState,
    pub layout: Rc<Layout>,
    /// The cells that are in view now. The others are as they were when we last saw them.
    pub current: CellSet,
    pub(super) cells: Vec<SeenCell>,
}

/// What each picture of a cell was read as, by the hash of its pixels.
#[derive(Default)]
pub struct CellMemory(HashMap<u64, SeenCell>);

impl SeenCell {
    /// What the cell holds, whatever its colours: its digit, its notes, and whether it has any marks at all.
    pub fn content(&self) -> (Option<Digit>, DigitSet, bool) {
        (self.reading.digit, self.reading.notes, self.reading.is_blank())
    }
}

impl Observation {
    /// The cells that are seen now and pass a test.
    pub fn those(&self, test: impl Fn(Cell) -> bool) -> CellSet {
        self.current.iter().filter(|&cell| test(cell)).collect()
    }

    /// A hash of the pixels of all cells.
    pub fn hash(&self) -> u64 {
        self.cells.iter().fold(0, |hash, cell| hash.rotate_left(7) ^ cell.hash)
    }

    /// The cell whose text field has the focus.
    pub fn focus(&self) -> Option<Cell> {
        self.layout.cell_at(self.state.focus?)
    }

    /// The cell that the person's own pointer is over.
    pub fn pointer(&self) -> Option<Cell> {
        self.layout.cell_at(self.state.pointer?)
    }

    /// Where the board lies in the window.
    pub fn board(&self) -> Area {
        self.state.board.unwrap_or_default()
    }

    /// Where a cell lies in the window.
    pub fn area(&self, cell: Cell) -> Area {
        self.layout.area_of(cell).part_of(self.board())
    }
}

impl std::ops::Index<Cell> for Observation {
    type Output = SeenCell;

    fn index(&self, cell: Cell) -> &SeenCell {
        &self.cells[self.layout.side().index(cell)]
    }
}

impl CellMemory {
    /// Every cell of a picture. Only the cells whose pixels we have not seen before are given to the model.
    pub fn look_up(&mut self, picture: &RgbImage, layout: &Layout) -> Vec<SeenCell> {
        if self.0.len() > MOST_REMEMBERED {
            self.0.clear();
        }
        let patch = |cell| Patch::new(picture, layout.lattice.cell_bounds(cell));
        let hashes: Vec<_> = layout.side().cells().iter().map(|cell| (cell, patch(cell).hash())).collect();
        let read = |&(cell, hash): &(Cell, u64)| {
            let reading = layout.print.read_cell(picture, &layout.lattice, cell);
            let paper = reading.paper.0.map(f32::from);
            (hash, SeenCell { reading, paper, rims: patch(cell).rims(paper), hash, is_examined: false })
        };
        let new: Vec<_> = hashes.iter().filter(|(_, hash)| !self.0.contains_key(hash)).unique_by(|new| new.1).collect();
        self.0.par_extend(new.into_par_iter().map(read));
        hashes.iter().map(|(_, hash)| self.0[hash]).collect()
    }

    /// Remembers what a closer look has shown these pixels to be.
    pub fn correct(&mut self, look: SeenCell, reading: CellReading) {
        self.0.insert(look.hash, SeenCell { reading, is_examined: true, ..look });
    }
}
