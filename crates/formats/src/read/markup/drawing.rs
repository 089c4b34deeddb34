//! Our own SVG. Its description has the givens, and the entries and notes are read from where they are drawn.

use std::borrow::Cow;

use crate::Format;
use crate::read::found::{Found, Kind};
use crate::read::record::Record;
use board::{Cell, Digit, Grid, NINE, Position};

/// The side of a cell in every release's drawings, and the size above which a digit is no note.
const CELL: f32 = 50.0;
const LARGEST_NOTE: f32 = 20.0;

#[derive(Default)]
pub struct Drawing {
    /// The board that is being drawn, and its line.
    board: Option<(Position, usize)>,
    /// The cell of the next text, and whether that is large.
    pen: Option<(Cell, bool)>,
}

impl Drawing {
    pub fn if_ours<'a>(attribute: impl Fn(&str) -> Option<Cow<'a, str>>) -> Option<Self> {
        let is_ours =
            attribute("font-family")? == "Helvetica, Arial, sans-serif" && attribute("stroke-linecap")? == "square";
        is_ours.then(Self::default)
    }

    pub fn move_to<'a>(&mut self, attribute: impl Fn(&str) -> Option<Cow<'a, str>>) {
        let number = |name| attribute(name)?.parse::<f32>().ok().filter(|&number| number > 0.0);
        let cell = || NINE.cell((number("y")? / CELL) as usize, (number("x")? / CELL) as usize);
        self.pen = cell().zip(number("font-size").map(|size| size > LARGEST_NOTE));
    }

    /// Takes the content of an element if it can use it. Gives a board once that is complete.
    pub fn end(&mut self, element: &str, content: &mut String, line: usize) -> Option<Found> {
        match (element, &mut self.board, self.pen.take(), content.trim().parse::<Digit>()) {
            ("text", Some((board, _)), Some((cell, true)), Ok(digit)) => board.enter(cell, Some(digit)),
            ("text", Some((board, _)), Some((cell, false)), Ok(digit)) => {
                board.set_notes(cell, board.notes(cell) | digit)
            }
            ("desc" | "svg", ..) => {
                let next = content.parse::<Grid>().ok().inspect(|_| content.clear());
                let (board, line) = std::mem::replace(&mut self.board, next.map(|givens| (givens.into(), line)))?;
                let format = if board == board.at_start() { Format::Line } else { Format::Sdk };
                return Some(Found::of(Ok(Record::standard(board, format)), line, Kind::Puzzle));
            }
            _ => {}
        }
        None
    }
}
