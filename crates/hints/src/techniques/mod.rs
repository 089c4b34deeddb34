//! The techniques: a file for each family, which holds its finder and its wording.

pub mod als;
pub mod bug;
pub mod chains;
pub mod fish;
pub mod forcing;
pub mod intersections;
pub mod killer;
pub mod nested;
pub mod rectangles;
pub mod reveal;
pub mod single_digit;
pub mod singles;
pub mod sue_de_coq;
pub mod tuples;
pub mod wings;

mod cases;
mod links;
mod story;
mod subsets;
mod trial;

use board::{CellSet, House, HouseKind};

fn houses_of_kind(kind: HouseKind) -> impl Iterator<Item = House> + Clone {
    (0..9).map(move |number| House::of(kind, number))
}

/// The houses that hold every one of these cells: row, column, box.
fn shared_houses(cells: CellSet) -> impl Iterator<Item = House> + Clone {
    cells.first().into_iter().flat_map(|cell| cell.houses()).filter(move |house| cells.is_subset(house.cells()))
}

/// The 54 pairs of a box and a row or column that crosses it.
fn crossings() -> impl Iterator<Item = (House, House)> {
    houses_of_kind(HouseKind::Box).flat_map(|block| lines_through(block).map(move |line| (block, line)))
}

fn lines_through(block: House) -> impl Iterator<Item = House> {
    let (top, left) = (block.number() / 3 * 3, block.number() % 3 * 3);
    let rows = (top..top + 3).map(|row| House::of(HouseKind::Row, row));
    rows.chain((left..left + 3).map(|column| House::of(HouseKind::Column, column)))
}
