//! A board of any size as it is shown, and the strokes and labels that draw it.

use crate::picture::{BLACK, Colour, Label, Stroke};
use board::{Cage, Digit, DigitSet, Grid, Position};

#[derive(Clone, PartialEq)]
pub enum Content {
    Given(String),
    Entry(String),
    /// An empty cell.
    Notes(DigitSet),
}

pub struct Figure {
    pub position: Position,
    /// What each cell shows, in reading order.
    pub cells: Vec<Content>,
    pub title: Option<String>,
}

/// A figure is drawn in a square of this size, with y downwards. Its title stands above that.
pub const SIZE: f32 = 450.0;
pub const TITLE_HEIGHT: f32 = 32.0;
pub const TITLE_BASELINE: f32 = -12.0;
const TITLE_SIZE: f32 = 17.0;

const GREY: Colour = [0x99, 0x99, 0x99];
pub const DARK_GREY: Colour = [0x55, 0x55, 0x55];
pub const BLUE: Colour = [0x1f, 0x56, 0xb5];

impl Figure {
    pub fn of(position: &Position, title: Option<String>) -> Self {
        Self::spelled(position, title, |digit| digit.to_string())
    }

    /// Works like [`Figure::of`], but writes each digit with `spell`.
    pub fn spelled(position: &Position, title: Option<String>, spell: impl Fn(Digit) -> String) -> Self {
        let content = |cell| match position.digits()[cell] {
            Some(digit) if position.givens()[cell].is_some() => Content::Given(spell(digit)),
            Some(digit) => Content::Entry(spell(digit)),
            None => Content::Notes(position.notes(cell)),
        };
        Self { position: position.clone(), cells: position.cells().iter().map(content).collect(), title }
    }

    pub fn solved(puzzle: &Position, solution: &Grid, title: Option<String>) -> Self {
        Self::of(&puzzle.filled_with(solution), title)
    }

    /// The number of cells in a row.
    pub fn side(&self) -> usize {
        self.position.side().get()
    }

    /// The height and the width of a box. A board without boxes is drawn as one large box.
    pub fn box_size(&self) -> (usize, usize) {
        self.position.rules().shape().box_size().unwrap_or((self.side(), self.side()))
    }

    fn cages(&self) -> impl Iterator<Item = (Cage, String)> {
        let rules = self.position.rules();
        rules.has_cages().then(|| rules.cage_pieces()).into_iter().flatten()
    }

    /// The size of the title, small enough for a long one to stay above its grid.
    pub fn title_size(&self) -> f32 {
        let length = self.title.as_ref().map_or(0, |title| title.chars().count());
        TITLE_SIZE.min(SIZE / (0.62 * length as f32))
    }

    /// The thin lines, then the thick ones that cover their ends. All have square caps.
    pub fn strokes(&self) -> Vec<Stroke> {
        let (box_rows, box_columns) = self.box_size();
        let mut strokes = Vec::new();
        for index in 0..=self.side() {
            let at = SIZE * index as f32 / self.side() as f32;
            for (from, to, step) in [((0.0, at), (SIZE, at), box_rows), ((at, 0.0), (at, SIZE), box_columns)] {
                let (width, colour) = if index % step == 0 { (3.0, BLACK) } else { (1.0, GREY) };
                strokes.push(Stroke { from, to, width, colour });
            }
        }
        strokes.sort_by(|a, b| a.width.total_cmp(&b.width));
        strokes.extend(self.cages().flat_map(|(cage, label)| dashes(cage, label.len())));
        strokes
    }

    pub fn labels(&self) -> Vec<Label> {
        let cell = SIZE / self.side() as f32;
        let mut labels = Vec::new();
        for (index, content) in self.cells.iter().enumerate() {
            // `across`, `down` and `size` are shares of the cell. A digit is about 0.7 of its font's size tall.
            let mut add = |text: String, across: f32, down: f32, size: f32, bold, colour| {
                let x = ((index % self.side()) as f32 + across) * cell;
                let y = ((index / self.side()) as f32 + down + 0.35 * size) * cell;
                labels.push(Label { text, x, y, size: size * cell, bold, colour });
            };
            match content {
                Content::Given(text) => add(text.clone(), 0.5, 0.5, 0.62, true, BLACK),
                Content::Entry(text) => add(text.clone(), 0.5, 0.5, 0.62, false, BLUE),
                Content::Notes(notes) => notes.iter().for_each(|digit| {
                    let [across, down] = place_of_note(digit, self.position.rules().has_cages());
                    add(
                        digit.to_string(),
                        across,
                        down,
                        if self.position.rules().has_cages() { 0.2 } else { 0.25 },
                        false,
                        DARK_GREY,
                    );
                }),
            }
        }
        for (head, text) in self.cages().filter_map(|(cage, label)| Some((cage.head()?, label))) {
            let (x, y) = (head.column() as f32 + 0.06 + 0.0625 * text.len() as f32, head.row() as f32 + 0.23);
            labels.push(Label { text, x: x * cell, y: y * cell, size: 0.22 * cell, bold: true, colour: BLACK });
        }
        labels
    }
}

fn dashes(cage: Cage, label_length: usize) -> impl Iterator<Item = Stroke> {
    const PERIOD: f32 = 0.125;
    let lines = cage.outline(0.09, [0.1 + 0.13 * label_length as f32, 0.29]).into_iter();
    lines.flat_map(|[from, to]| {
        let count = ((to.0 - from.0 + to.1 - from.1) / PERIOD).round();
        // Coordinates are rounded to tenths, which keeps the file small.
        let at = move |dash: f32| {
            [(from.0, to.0), (from.1, to.1)]
                .map(|(from, to)| ((from + (to - from) * dash / count) * SIZE / 0.9).round() / 10.0)
        };
        (0..count as u8).map(f32::from).map(move |dash| Stroke {
            from: at(dash + 0.28).into(),
            to: at(dash + 0.72).into(),
            width: 0.9,
            colour: DARK_GREY,
        })
    })
}

/// Where a note is drawn, across and down, as fractions of its cell. A killer's notes are moved to leave room for the
/// sum and the cage's lines.
pub fn place_of_note(digit: Digit, is_killer: bool) -> [f32; 2] {
    let [across, down] = [digit.index() % 3, digit.index() / 3].map(|third| third as f32);
    if is_killer { [0.26 + 0.24 * across, 0.36 + 0.21 * down] } else { [0.21 + 0.29 * across, 0.21 + 0.29 * down] }
}
