//! A program's own way to a live page.

use board::CellSet;
use solver::solve;
use sudoku_pilot::live::{Options, Page};

use crate::chrome::OFFLINE;

#[test]
fn a_page_is_read_filled_in_one_cell_and_won() {
    let mut options = Options::default();
    (options.headless, options.chrome_args) = (true, OFFLINE.map(String::from).into());
    let page = Page::practice(&options).unwrap();
    let mut digits = *page.read().unwrap().digits();
    let (cell, solution) = (digits.unfilled().first().unwrap(), solve(&digits).unique().unwrap());
    assert!(!page.fill(CellSet::from(cell)).unwrap());
    digits[cell] = solution[cell];
    assert_eq!(*page.read().unwrap().digits(), digits);
    assert!(page.finish().unwrap());
}
