//! A board of any size as it is shown, and the strokes and labels that draw it.

use crate::frame::{Frame, SIZE};
use crate::picture::{BLACK, Colour, Label, Point, Shape, Stroke};
use board::{Cage, Cell, Digit, DigitSet, Grid, Position};

#[derive(Clone, PartialEq)]
pub enum Content {
    Given(String),
    Entry(String),
    /// An empty cell.
    Notes(DigitSet),
}

#[derive(Clone)]
pub struct Figure {
    pub position: Position,
    /// What each cell shows, in reading order.
    pub cells: Vec<Content>,
    pub title: Option<String>,
}

pub const TITLE_HEIGHT: f32 = 32.0;
pub const TITLE_BASELINE: f32 = -12.0;
const TITLE_SIZE: f32 = 17.0;
/// The size of the rules in words, and how many letters of them fit under the grid.
const RULES_SIZE: f32 = 13.0;
const RULES_WIDTH: usize = 72;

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

    /// The size of the title. It is no less than `wanted`, unless it would then not stay above its grid.
    pub fn title_size(&self, wanted: f32) -> f32 {
        let length = self.title.as_ref().map_or(0, |title| title.chars().count());
        wanted.clamp(TITLE_SIZE, 0.75 * TITLE_HEIGHT).min(SIZE / (0.62 * length as f32))
    }

    /// The grid with its clues and its digits, in the order that they are painted in.
    pub fn shapes(&self) -> Vec<Shape> {
        let rules = self.position.rules();
        let (frame, sketch) = (Frame::of(rules), rules.sketch());
        let cages = if rules.is_classic() { Vec::new() } else { rules.cage_pieces() };
        // A sum must be easy to read in print, but it has to leave room for any notes.
        let has_notes = self.cells.iter().any(|content| matches!(content, Content::Notes(notes) if !notes.is_empty()));
        let sum_size = if has_notes { 0.22 } else { 0.29 };
        let mut shapes: Vec<_> = sketch.under.into_iter().map(|ink| frame.shape(ink)).collect();
        let dashes = cages.iter().flat_map(|(cage, label)| dashes(*cage, label.len(), sum_size, frame));
        shapes.extend(self.lines(frame).into_iter().chain(dashes).map(Shape::Stroke));
        shapes.extend(sketch.over.into_iter().map(|ink| frame.shape(ink)));
        shapes.extend(self.digits(frame).into_iter().map(Shape::Digits));
        for (head, text) in cages.into_iter().filter_map(|(cage, label)| Some((cage.head()?, label))) {
            let (x, y) = frame.at(
                head.column() as f32 + 0.06 + 0.28 * sum_size * text.len() as f32,
                head.row() as f32 + 0.07 + 0.72 * sum_size,
            );
            shapes.push(Shape::Digits(Label { text, x, y, size: sum_size * frame.cell, bold: true, colour: BLACK }));
        }
        shapes
    }

    /// The rules in sentences. A solution needs none.
    pub fn rules(&self) -> Option<String> {
        self.position.digits().unfilled().first().map(|_| self.position.rules().sentences().join(" "))
    }

    /// The rules under the grid, unless they are those of a classic or a killer.
    pub fn rules_in_words(&self) -> Vec<Label> {
        let text = self.position.rules().beyond_killer().and_then(|_| self.rules());
        let lines = text.iter().flat_map(|text| textwrap::wrap(text, RULES_WIDTH)).zip(1_u8..);
        let label = |text, y| Label { text, x: 0.0, y, size: RULES_SIZE, bold: false, colour: DARK_GREY };
        lines.map(|(line, number)| label(line.into(), SIZE + 6.0 + 1.25 * RULES_SIZE * f32::from(number))).collect()
    }

    /// The height of the grid and of the words under it.
    pub fn height(&self) -> f32 {
        self.rules_in_words().last().map_or(SIZE, |label| label.y + 4.0)
    }

    /// The thin lines, then the thick ones that cover their ends. All have square caps.
    fn lines(&self, frame: Frame) -> Vec<Stroke> {
        let (side, shape) = (self.position.side(), self.position.rules().shape());
        let region = |cell: Option<Cell>| cell.map(|cell| shape.region_of(cell));
        let mut strokes = Vec::new();
        for (line, is_level) in itertools::iproduct!(0..=side.get(), [true, false]) {
            let cell = |line: usize, along| if is_level { side.cell(line, along) } else { side.cell(along, line) };
            let at = |along: usize| match is_level {
                true => frame.at(along as f32, line as f32),
                false => frame.at(line as f32, along as f32),
            };
            let is_wall = |along| region(cell(line.wrapping_sub(1), along)) != region(cell(line, along));
            for run in Vec::from_iter(0..side.get()).chunk_by(|&one, &next| is_wall(one) == is_wall(next)) {
                let (width, colour) = if is_wall(run[0]) { (3.0, BLACK) } else { (1.0, GREY) };
                strokes.push(Stroke { from: at(run[0]), to: at(run[0] + run.len()), width, colour });
            }
        }
        strokes.sort_by(|a, b| a.width.total_cmp(&b.width));
        strokes
    }

    fn digits(&self, frame: Frame) -> Vec<Label> {
        let mut labels = Vec::new();
        // A killer's digits are smaller, to stay clear of its sums.
        let large = if self.position.rules().has_cages() { 0.54 } else { 0.62 };
        // The size is a share of the cell. A digit is about 0.7 of its font's size tall.
        let mut add = |text: String, (x, y): Point, size: f32, bold, colour| {
            let size = size * frame.cell;
            labels.push(Label { text, x, y: y + 0.35 * size, size, bold, colour });
        };
        for (cell, content) in self.position.cells().iter().zip(&self.cells) {
            match content {
                Content::Given(text) => add(text.clone(), frame.middle(cell), large, true, BLACK),
                Content::Entry(text) => add(text.clone(), frame.middle(cell), large, false, BLUE),
                Content::Notes(notes) => notes.iter().for_each(|digit| {
                    add(digit.to_string(), frame.note(cell, digit), 0.25 * frame.note_scale(), false, DARK_GREY);
                }),
            }
        }
        labels
    }
}

fn dashes(cage: Cage, label_length: usize, label_size: f32, frame: Frame) -> impl Iterator<Item = Stroke> {
    const PERIOD: f32 = 0.125;
    let gap = if label_length == 0 {
        [0.09; 2]
    } else {
        [0.1 + 0.58 * label_size * label_length as f32, 0.13 + 0.72 * label_size]
    };
    cage.outline(0.09, gap).into_iter().flat_map(move |[from, to]| {
        let count = ((to.0 - from.0 + to.1 - from.1) / PERIOD).round();
        let at =
            move |dash: f32| frame.at(from.0 + (to.0 - from.0) * dash / count, from.1 + (to.1 - from.1) * dash / count);
        let dash = move |dash| Stroke { from: at(dash + 0.28), to: at(dash + 0.72), width: 0.9, colour: DARK_GREY };
        (0..count as u8).map(f32::from).map(dash)
    })
}
