//! The vocabulary: what its types parse, print and keep true.

use board::{Cell, CellSet, Digit, Grid, NINE, ParseError, Position, Rules, Side};
use generate::unique_puzzle;
use itertools::Itertools;
use serde_json::json;

fn cell(name: &str) -> Cell {
    name.parse().unwrap()
}

fn grid(start: &str) -> Grid {
    format!("{start:.<81}").parse().unwrap()
}

#[test]
fn names_read_back() {
    let largest = Rules::standard(Side::LARGEST);
    assert!(largest.side().cells().iter().all(|cell| cell.to_string().parse() == Ok(cell)));
    assert!(largest.houses().iter().all(|&house| house.to_string().parse() == Ok(house)));
    assert!(largest.side().digits().iter().all(|digit| digit.to_string().parse() == Ok(digit)));
    assert_eq!(Rules::classic().houses_of(cell("r4c7")).iter().join(", "), "row 4, column 7, box 6");
    for name in ["", "r0c1", "r1c17", "r01c1", "r+1c1", "c1r1", "r１c1"] {
        assert_eq!(name.parse::<Cell>(), Err(ParseError::Cell(name.into())));
    }
    assert!(["0", "17", "", "x", "+1"].iter().all(|name| name.parse::<Digit>().is_err()));
}

#[test]
fn peers_are_the_cells_that_share_a_line_or_a_box() {
    for (side, height, width) in [(4, 2, 2), (6, 2, 3), (8, 2, 4), (9, 3, 3), (12, 3, 4), (16, 4, 4), (7, 1, 1)] {
        let rules = Rules::standard(Side::try_from(side).unwrap());
        let (cells, corner) = (rules.side().cells(), |cell: Cell| (cell.row() / height, cell.column() / width));
        for a in cells {
            let shares = |&b: &Cell| a.row() == b.row() || a.column() == b.column() || corner(a) == corner(b);
            assert_eq!(rules.peers(a), cells.iter().filter(shares).collect::<CellSet>() - a, "{side}");
        }
    }
    assert_eq!(Rules::classic().peers(cell("r5c5")).len(), 20);
}

#[test]
fn a_set_of_cells_behaves_as_a_sorted_list_does() {
    let mut rng = fastrand::Rng::with_seed(1);
    for size in (0..200).map(|round| round % 5 * (round % 7)) {
        let list = rng.choose_multiple(Side::LARGEST.cells().iter(), size).into_iter().sorted().collect_vec();
        let set: CellSet = list.iter().copied().collect();
        assert_eq!((set.iter().collect_vec(), set.len()), (list.clone(), list.len()));
        assert_eq!(set.single(), list.iter().copied().exactly_one().ok());
        assert_eq!(list.iter().map(|&cell| CellSet::from(cell)).collect::<CellSet>(), set);
    }
}

#[test]
fn a_board_refuses_the_cells_and_digits_of_a_larger_one() {
    let ten: Digit = "10".parse().unwrap();
    assert!(NINE.must_have(cell("r1c10"), Digit::from_index(0)).unwrap_err().to_string().contains("no cell r1c10"));
    assert!(NINE.must_have(cell("r1c1"), ten).is_err() && Side::LARGEST.must_have(cell("r16c16"), ten).is_ok());
    assert!(format!("{:.<81}", "A").parse::<Grid>().is_err() && format!("{:.<16}", "5").parse::<Grid>().is_err());
    let notes = [vec!["1A"], vec![""; 80]].concat();
    assert!(serde_json::from_value::<Position>(json!({ "digits": grid(""), "notes": notes })).is_err());
}

#[test]
fn a_grid_reads_back_and_its_errors_name_the_place() {
    let puzzle = unique_puzzle(1, 0);
    for blank in [".", "0", "_", " . "] {
        assert_eq!(puzzle.to_string().replace('.', blank).parse(), Ok(puzzle));
    }
    assert_eq!("123".parse::<Grid>(), Err(ParseError::Length { found: 3, needed: 81 }));
    let stray = format!("{:.<81}", "..........é").parse::<Grid>().unwrap_err();
    assert_eq!(stray.to_string(), "r2c2 holds 'é': use 1 to 9, or . for an empty cell");
}

#[test]
fn a_clash_is_named_in_each_of_its_houses() {
    let clashes =
        Rules::classic().clashes(&grid("7.7")).map(|clash| (clash.house.to_string(), clash.cells)).collect_vec();
    let cells = CellSet::from(cell("r1c1")) | cell("r1c3");
    assert_eq!(clashes, [("row 1".into(), cells), ("box 1".into(), cells)]);
}

#[test]
fn a_position_keeps_its_givens_and_has_notes_in_empty_cells_only() {
    let (mut position, notes) = (Position::new(grid("1")), "23".parse().unwrap());
    for cell in NINE.cells().iter().take(3) {
        position.set_notes(cell, notes);
    }
    position.enter(cell("r1c1"), None);
    position.enter(cell("r1c2"), NINE.digit(5));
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
