//! The reasons why a picture may give no board.

/// Why a picture gives no board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Refusal {
    /// There is no square grid.
    #[error("no grid found: the picture must show the whole board, at least 150 pixels wide")]
    NoGrid,
    /// The grid holds too few digits to be a puzzle.
    #[error("the grid is empty or nearly so: if it is a game, start or resume it")]
    Empty,
    /// Something hides a part of the grid.
    #[error("part of the board is covered or cut off: close what lies over it, and show all of it")]
    Covered,
    /// The grid has this many cells to a side. That is too many, or it shows neither regions nor a puzzle of that size.
    #[error("this {0}×{0} grid is no Sudoku that can be read: show a whole board of 4×4 to 16×16, with its boxes")]
    OtherSize(usize),
    /// The grid has markings or regions whose rules cannot be read.
    #[error(
        "this is a variant whose rules cannot be read from a picture: open it in the editor of `play`, and add them"
    )]
    Variant,
    /// The grid's numbers are those of another kind of puzzle.
    #[error("this is no Sudoku: its numbers are low and repeat along the lines, as in a Suguru or a mine grid")]
    OtherPuzzle,
    /// The grid has cages that cannot be told apart, or too many sums that cannot be read.
    #[error("this is a killer Sudoku whose cages cannot be made out: show it larger and sharper, and upright")]
    Cages,
}
