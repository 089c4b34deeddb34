//! The vocabulary: what its types parse, print and keep true.

use board::{Cell, CellSet, Digit, DigitSet, Grid, House, ParseError, Position};
use generate::unique_puzzle;
use serde_json::json;

fn cell(name: &str) -> Cell {
    name.parse().unwrap()
}

fn grid(start: &str) -> Grid {
    format!("{start:.<81}").parse().unwrap()
}

#[test]
fn names_read_back() {
    assert!(Cell::all().all(|cell| cell.to_string().parse() == Ok(cell)));
    assert!(House::all().all(|house| house.to_string().parse() == Ok(house)));
    assert!(Digit::all().all(|digit| digit.to_string().parse() == Ok(digit)));
    assert_eq!(cell("r4c7").houses().map(|house| house.to_string()), ["row 4", "column 7", "box 6"]);
    for name in ["", "r0c1", "r1c10", "c1r1", "r１c1"] {
        assert_eq!(name.parse::<Cell>(), Err(ParseError::Cell(name.into())));
    }
    assert!(["0", "10", "", "x"].iter().all(|name| name.parse::<Digit>().is_err()));
}

#[test]
fn peers_are_the_cells_that_share_a_line_or_a_box() {
    for a in Cell::all() {
        let shares = |b: &Cell| a.row() == b.row() || a.column() == b.column() || a.box_index() == b.box_index();
        assert_eq!(a.peers(), Cell::all().filter(shares).collect::<CellSet>() - a);
        assert_eq!(a.peers().len(), 20);
    }
}

#[test]
fn a_complement_stays_within_its_set() {
    assert_eq!((!"137".parse::<DigitSet>().unwrap()).to_string(), "245689");
    assert_eq!((!CellSet::EMPTY, DigitSet::from_bits(u16::MAX)), (CellSet::ALL, DigitSet::ALL));
}

#[test]
fn a_grid_reads_back_and_its_errors_name_the_place() {
    let puzzle = unique_puzzle(1, 0);
    for blank in [".", "0", "_", " . "] {
        assert_eq!(puzzle.to_string().replace('.', blank).parse(), Ok(puzzle));
    }
    assert_eq!("123".parse::<Grid>(), Err(ParseError::Length(3)));
    let stray = format!("{:.<81}", "..........é").parse::<Grid>();
    assert_eq!(stray, Err(ParseError::Symbol { cell: cell("r2c2"), symbol: 'é' }));
}

#[test]
fn a_clash_is_named_in_each_of_its_houses() {
    let clashes: Vec<_> = grid("7.7").clashes().map(|clash| (clash.house.to_string(), clash.cells)).collect();
    let cells = CellSet::from(cell("r1c1")) | cell("r1c3");
    assert_eq!(clashes, [("row 1".into(), cells), ("box 1".into(), cells)]);
}

#[test]
fn a_position_keeps_its_givens_and_has_notes_in_empty_cells_only() {
    let (mut position, notes) = (Position::new(grid("1")), "23".parse().unwrap());
    for cell in Cell::all().take(3) {
        position.set_notes(cell, notes);
    }
    position.enter(cell("r1c1"), None);
    position.enter(cell("r1c2"), Digit::new(5));
    assert_eq!((position.digits(), position.entries()), (&grid("15"), cell("r1c2").into()));
    assert_eq!(["r1c1", "r1c2", "r1c3"].map(|name| position.notes(cell(name)).len()), [0, 0, 2]);
    assert_eq!(serde_json::from_value::<Position>(json!(position)).unwrap(), position);
}

#[test]
fn a_json_board_needs_only_digits_which_must_keep_its_givens() {
    let read = |board| serde_json::from_value::<Position>(board).map_err(|error| error.to_string());
    assert_eq!(read(json!({ "digits": grid("12") })), Ok(Position::new(grid("12"))));
    assert!(read(json!({ "digits": grid("12"), "givens": grid("13") })).unwrap_err().contains("r1c2"));
    assert!(read(json!({ "digits": grid("12"), "notes": ["1"] })).unwrap_err().contains("81"));
}
