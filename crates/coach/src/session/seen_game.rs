//! The game as it was last read from the page.

use std::rc::Rc;

use crate::error::{Obstacle, Result};
use crate::eyes::pixels::{Colour, brightness, distance};
use crate::eyes::{Board, Layout};
use crate::puzzle::Puzzle;
use board::{Cage, Cell, CellSet, DigitSet, Position};

/// Colours that are closer than this count as the same.
const SAME: f32 = 5.0;

pub struct SeenGame {
    /// A cell whose notes cannot be made out has none here, so that no hint reasons from them or asks for them.
    pub position: Position,
    pub unsure_notes: CellSet,
    pub puzzle: Result<Puzzle, Obstacle>,
    pub layout: Rc<Layout>,
    pub is_dark: bool,
    pub selected: Option<Cell>,
}

impl SeenGame {
    pub fn new(board: &Board, puzzle: Result<Puzzle, Obstacle>) -> Self {
        let reading = &board.reading;
        let position = puzzle.as_ref().ok().and_then(|puzzle| puzzle.position_in(reading));
        let dark_cells = reading
            .position()
            .cells()
            .iter()
            .filter(|&cell| brightness(reading.cell(cell).paper.0.map(f32::from)) < 110.0);
        Self {
            position: without_notes_in(reading.unsure_notes(), position.as_ref().unwrap_or(reading.position())),
            unsure_notes: reading.unsure_notes(),
            puzzle,
            layout: Rc::clone(&board.layout),
            is_dark: 2 * dark_cells.count() > reading.position().side().area(),
            selected: selected_cell(board),
        }
    }

    /// Which rules were read, if they are not those of a classic or a killer, and what the board's symbols stand for.
    pub fn kind(&self) -> Option<String> {
        let rules = self.position.rules();
        let symbols = self.layout.print.alphabet().explanation().map(|explanation| format!(": {explanation}"));
        (rules.beyond_killer().is_some() || symbols.is_some())
            .then(|| format!("Read as {} Sudoku{}", rules.name(), symbols.unwrap_or_default()))
    }

    /// The cage of the selected cell, in a killer.
    pub fn cage(&self) -> Option<Cage> {
        self.position.rules().cage_of(self.selected?)
    }
}

pub fn without_notes_in(cells: CellSet, position: &Position) -> Position {
    let mut position = position.clone();
    cells.iter().for_each(|cell| position.set_notes(cell, DigitSet::EMPTY));
    position
}

/// The cell that the person has selected. We try the field with the focus, then the site's highlight, then the last
/// click, and at last the one cell whose background has a colour of its own.
pub fn selected_cell(Board { state, layout, reading }: &Board) -> Option<Cell> {
    let paper = |cell| reading.cell(cell).paper.0.map(f32::from);
    let with = |colour: Colour| -> CellSet {
        reading.position().cells().iter().filter(|&cell| distance(paper(cell), colour) < SAME).collect()
    };
    let cell_at = |spot: Option<_>| layout.cell_at(spot?);
    cell_at(state.focus)
        .or_else(|| with(state.selected_colour?.map(f32::from)).single())
        .or_else(|| cell_at(state.last_click))
        .or_else(|| {
            reading.position().cells().iter().filter(|&cell| with(paper(cell)).len() == 1).collect::<CellSet>().single()
        })
}
