//! A quick look at every cell between two keys.

use std::collections::HashMap;

use itertools::Itertools;
use rayon::prelude::*;

use crate::board::{Cell, Grid};
use crate::browser::eyes::Shot;
use crate::browser::eyes::pixels::{Colour, Patch};
use crate::browser::sight::Sight;
use crate::vision::{self, CellReading};

/// One cell as it looks now.
#[derive(Clone, Copy)]
pub struct Face {
    pub reading: CellReading,
    pub paper: Colour,
    pub rims: [Colour; 4],
    /// Equal for equal pixels.
    pub hash: u64,
}

#[derive(Clone)]
pub struct Glance {
    pub sight: Sight,
    /// The cell whose text field has the focus.
    pub focus: Option<Cell>,
    faces: Vec<Face>,
}

/// Faces by their pixels. Highlights come and go, so few are new.
#[derive(Default)]
pub struct Memory(HashMap<u64, Face>);

impl Glance {
    pub fn of(Shot { sight, picture, view }: &Shot, memory: &mut Memory) -> Self {
        let patch = |cell| Patch::new(picture, view.lattice.cell_bounds(cell));
        let hashes: Vec<_> = Cell::all().map(|cell| (cell, patch(cell).hash())).collect();
        let read = |&(cell, hash): &(Cell, u64)| {
            let reading = vision::read_cell(picture, &view.lattice, cell);
            let paper = reading.paper.0.map(f32::from);
            (hash, Face { reading, paper, rims: patch(cell).rims(paper), hash })
        };
        let new: Vec<_> =
            hashes.iter().filter(|(_, hash)| !memory.0.contains_key(hash)).unique_by(|new| new.1).collect();
        memory.0.par_extend(new.into_par_iter().map(read));
        let focus = sight.focus.and_then(|spot| view.cell_at(spot));
        Self { sight: sight.clone(), focus, faces: hashes.iter().map(|(_, hash)| memory.0[hash]).collect() }
    }

    pub fn digits(&self) -> Grid {
        Grid::from_fn(|cell| self[cell].reading.digit)
    }
}

impl std::ops::Index<Cell> for Glance {
    type Output = Face;

    fn index(&self, cell: Cell) -> &Face {
        &self.faces[cell.index()]
    }
}
