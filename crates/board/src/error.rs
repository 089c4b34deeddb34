/// Why a text is not the digit, cell, house or board that it should be.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum ParseError {
    /// It is no digit of any board.
    #[error("{0:?} is not a digit: use 1 to 9, or up to 16 on a larger board")]
    Digit(String),
    /// It is no cell of any board.
    #[error("{0:?} is not a cell: use r1c1 to r9c9, or up to r16c16 on a larger board")]
    Cell(String),
    /// It is no house of any board.
    #[error("{0:?} is not a house: write it like \"row 4\", \"column 2\" or \"box 9\"")]
    House(String),
    /// The named cell holds a character that is neither a blank nor one of the board's digits.
    #[error("{cell} holds {symbol:?}: use 1 to {highest}, or . for an empty cell")]
    Symbol { cell: String, symbol: char, highest: char },
    /// A grid or a list of notes has the wrong number of cells.
    #[error("found {found} cells, and a board needs {needed}")]
    Length { found: usize, needed: usize },
    /// The given in the named cell is missing from the digits of the board, or differs from them.
    #[error("the given in {0} is not among the board's digits: make \"givens\" agree with \"digits\"")]
    Given(String),
    /// No board has this many cells in a row.
    #[error("no board has {0} cells in a row: use 4 to 16")]
    Side(usize),
    /// The named cell or digit exists only on a larger board.
    #[error("a {side}×{side} board has no {name}")]
    Outside { name: String, side: usize },
}
