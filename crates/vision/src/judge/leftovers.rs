//! Ink that the reading does not account for, in the empty cells or just outside the grid.
//!
//! Variants draw their rules in more ways than we could list. So where the givens have several solutions, we take any
//! such ink for a rule, whatever its shape, unless it is something that ordinary apps draw.

use itertools::Itertools;

use crate::classify::alphabet::Alphabet;
use crate::classify::cells::{CellReading, Cells};
use crate::classify::classifier::Classifier;
use crate::classify::notes::shapes::{note, pieces};
use crate::geometry::{Point, Quad, Rect};
use crate::lattice::Lattice;
use crate::samples::{luma, nearest, quantile};
use board::{Cell, CellSet, Digit, NINE};

/// Fewer leftovers than this may be a cursor, a pointer or a timer.
const FEWEST: usize = 3;

/// In grey levels. A shape that differs from its paper by less than this may be noise.
const FAINTEST_SHAPE: f32 = 12.0;

/// Whether some empty cells of a screenshot hold a shape, such as a disc or a square, that the others lack.
pub fn has_shapes_in_cells(classifier: Classifier, lattice: &Lattice, cells: &Cells) -> bool {
    // In a photo, stains and print from the back of the page would pass for shapes.
    if !lattice.is_level() || !cells.are_drawn() {
        return false;
    }
    // A shape that nearly fills its cell is taken for the paper, and shows only against the rim of the cell.
    let against_rim = |cell: Cell| {
        let rim = [(0.07, 0.3), (0.07, 0.7), (0.93, 0.3), (0.93, 0.7)].into_iter().flat_map(|(x, y)| [(x, y), (y, x)]);
        let greys = rim.map(|(x, y)| luma(nearest(classifier.picture, lattice.quad(cell).at(x, y))));
        let paper = luma(cells[cell].paper.0.map(f32::from));
        quantile(&mut greys.map(|grey| (grey - paper).abs()).collect_vec(), 0.3)
    };
    // What most cells have is the app's style: rounded tiles, a texture, or a zero in each empty cell.
    let unusual = |among: CellSet, depth: &dyn Fn(Cell) -> f32| -> CellSet {
        let usual = quantile(&mut among.iter().map(depth).collect_vec(), 0.5);
        among.iter().filter(|&cell| depth(cell) > FAINTEST_SHAPE + 2.0 * usual).collect()
    };
    let (blank, empty) = (cells.those(CellReading::is_blank), cells.digits().unfilled());
    (unusual(blank, &|cell| cells[cell].contrast) | unusual(empty, &against_rim)).len() >= FEWEST
}

/// Whether numbers stand outside the grid in line with its rows or columns, as the clues of a sandwich Sudoku do.
pub fn has_clues_outside(classifier: Classifier, lattice: &Lattice) -> bool {
    let classifier = Classifier { alphabet: Alphabet::numbers(NINE), ..classifier };
    // Turning the lattice brings each side to the top, but the numbers must still be read upright.
    let turned = std::iter::successors(Some(lattice.clone()), |lattice| Some(lattice.turned())).take(4);
    let clues_along = |(turns, lattice): (usize, Lattice)| {
        let outside = |cell: Cell| {
            let mut quad = lattice.quad(cell).part(Point::new(0.5, -0.5), 1.0);
            quad.0.rotate_right(turns);
            label(classifier, &quad, turns % 2 == 0)
        };
        count_clues(&lattice.cells().iter().filter(|cell| cell.row() == 0).filter_map(outside).collect_vec())
    };
    turned.enumerate().map(clues_along).sum::<usize>() >= FEWEST
}

/// One or two characters. Each is a digit, or `None` for a letter, a zero or anything else.
type Label = Vec<Option<Digit>>;

/// The label in a square beside the grid, if it has one that is centred on its column, or else on its row.
fn label(classifier: Classifier, quad: &Quad, is_of_column: bool) -> Option<Label> {
    let is_character = |shape: &Rect| (0.15..0.75).contains(&shape.height) && shape.width < 0.85;
    let shapes = pieces(classifier, quad, 0.92, 0.4).into_iter().filter(is_character).collect_vec();
    let ends = |shape: &Rect| match is_of_column {
        true => [shape.left, shape.left + shape.width],
        false => [shape.top, shape.top + shape.height],
    };
    let (first, last) = shapes.iter().flat_map(ends).minmax().into_option()?;
    let is_label = shapes.len() <= 2 && (first.midpoint(last) - 0.5).abs() < 0.13;
    is_label.then(|| shapes.iter().map(|shape| note(classifier, quad, shape)).collect())
}

/// How many of the labels along one side are clues.
fn count_clues(labels: &[Label]) -> usize {
    let numbers = labels.iter().filter(|label| label.iter().any(Option::is_some)).collect_vec();
    // A few letters look like digits.
    let are_letters = 2 * numbers.len() <= labels.len();
    // The keys of a keypad and the numbers of the rows are single digits in order.
    let are_in_order = numbers.iter().all(|number| number.len() == 1)
        && (numbers.is_sorted_by(|a, b| a < b) || numbers.is_sorted_by(|a, b| a > b));
    if are_letters || are_in_order { 0 } else { numbers.len() }
}
