use std::{fmt, io};

use board::{Cell, CellSet, Doubts, ParseError, Position};
use game::LoadError;

use crate::Tags;

/// The longest line, JSON or XML document, and unpacked spreadsheet.
pub const MAX_BYTES: usize = 32 << 20;
/// The deepest nesting of JSON.
pub const MAX_DEPTH: usize = 64;

/// A puzzle, or the rest of a text, that could not be read.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub struct ReadError {
    /// The line, from 1, unless the fault is in the text as a whole.
    pub line: Option<usize>,
    /// What is wrong.
    pub cause: Cause,
    /// What else a scan left open, if the cause is that it is unsure.
    pub doubts: Doubts,
    /// The id of the puzzle that could not be read, and the other fields of its row.
    pub tags: Box<Tags>,
    /// Its title, if that is known.
    pub title: Option<String>,
}

/// What is wrong with a text.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Cause {
    /// The source failed. After [`io::ErrorKind::WouldBlock`] reading can go on; any other kind ends it.
    #[error(transparent)]
    Io(#[from] io::Error),
    /// There is nothing but white space.
    #[error("it is empty: give a puzzle as 81 characters, or as nine rows of nine")]
    Empty,
    /// Nothing in the text looks like a puzzle.
    #[error("no puzzle found: give one as 81 characters, or as nine rows of nine, with . or 0 for an empty cell")]
    NoPuzzle,
    /// The bytes are of this kind, which is not text, and this is what to do about it.
    #[error("this is {0}, which cannot be read: {1}")]
    Binary(&'static str, &'static str),
    /// The text is the address of a page, and holds no puzzle.
    #[error("this address holds no puzzle: open it, and bring a screenshot of the board, or play there with the coach")]
    Address,
    /// A line, or a JSON or XML document, is too long.
    #[error("a line or document is longer than the limit of {} MiB: put one puzzle on each line", MAX_BYTES >> 20)]
    TooLong,
    /// JSON is nested too deep.
    #[error("brackets are nested deeper than the limit of {MAX_DEPTH}: put one puzzle on each line")]
    TooDeep,
    /// A JSON or XML document is broken or cut short.
    #[error("the {language} is broken or cut short ({fault}): fix it, or save it again")]
    Syntax {
        /// JSON or XML.
        language: &'static str,
        /// What its parser says.
        fault: String,
    },
    /// A row has too many or too few cells.
    #[error("this row has {found} cell{}, and needs {needed}: write an empty cell as . or 0", if *found == 1 { "" } else { "s" })]
    RowLength {
        /// The cells of the row.
        found: usize,
        /// The cells of the other rows.
        needed: usize,
    },
    /// Rows do not add up to whole grids.
    #[error(
        "found {rows} row{} of {width} cells, which is no whole 9×9, 4×4, 6×6 or 16×16 grid: look for a missing or extra row or cell",
        if *rows == 1 { "" } else { "s" }
    )]
    Shape {
        /// The number of rows.
        rows: usize,
        /// The cells in most of them.
        width: usize,
    },
    /// Rows make a grid in more than one way.
    #[error("it is not clear which of these rows are the grid: remove the empty rows and the labels around it")]
    Ambiguous,
    /// A grid has an empty column on each side, and only one of the two can belong to it.
    #[error("it is not clear whether the first or the last column belongs to the grid: write its empty cells as 0")]
    Margin,
    /// A cell holds something that is neither a value nor the grid's symbol for empty.
    #[error(
        "r{row}c{column} holds {found}: use the values of a {side}×{side} grid, and one symbol for every empty cell"
    )]
    Cell {
        /// The row, from 1.
        row: usize,
        /// The column, from 1.
        column: usize,
        /// What stands there.
        found: String,
        /// The number of cells in a row.
        side: usize,
    },
    /// A board has the wrong number of cells, or its parts do not agree.
    #[error(transparent)]
    Board(#[from] ParseError),
    /// A spreadsheet has turned a puzzle into a number.
    #[error("{0} is a puzzle that a spreadsheet has rounded: import the original again, with that column as text")]
    Rounded(String),
    /// A state or pencil marks do not fit the puzzle above them.
    #[error("this state does not keep the givens of a puzzle above it: fix it, or remove its section")]
    StrayState,
    /// A JSON object says that its picture was not read for sure.
    #[error("the scan of this board is unsure: {reason}")]
    Unsure {
        /// The likeliest reading.
        guess: Box<Position>,
        /// The cells in doubt.
        cells: CellSet,
        /// The object's `reason`.
        reason: String,
    },
    /// A JSON object says that the givens of its picture were read for sure, but not all of the player's entries.
    #[error("the scan of this board is not sure of {cells}: correct each cell, or scan it with --givens")]
    UnsureEntries {
        /// The likeliest reading.
        guess: Box<Position>,
        /// The cells in doubt.
        cells: CellSet,
    },
    /// The text stands in the place of an input that gave no board, and this is the reason.
    #[error("there is no board here: {0}")]
    Refused(String),
    /// The cages, regions or constraints make no puzzle.
    #[error(transparent)]
    Rules(#[from] board::RuleError),
    /// The puzzle has this rule, which we lack or cannot read in its format.
    #[error(
        "this puzzle has a rule that is not known ({0}): docs/rules.md lists the known ones, and how to state them"
    )]
    OtherRule(String),
    /// Something that stands with the puzzle could not be read, and may be a rule.
    #[error(
        "“{quote}” was not read, and {why}, so this seems to be a variant. If it is no rule, remove it. If it is one, docs/rules.md says how to state it"
    )]
    Leftover {
        /// What stands there.
        quote: String,
        /// Why it is taken for a rule.
        why: &'static str,
    },
    /// A link, a cage or another program's line is damaged.
    #[error("this {form} cannot be read, since {fault}: fix it, or copy it again")]
    Damaged {
        /// What it is.
        form: &'static str,
        /// What is wrong with it.
        fault: String,
    },
    /// A link names a puzzle, and does not hold it.
    #[error(
        "this is a short link, whose puzzle is only on the network: open it, and export its full link or its digits"
    )]
    ShortLink,
    /// A link or a spreadsheet unpacks to too much.
    #[error("it unpacks to more than the limit, which is {} MiB for a spreadsheet and 1 MiB for a link: keep only the puzzle", MAX_BYTES >> 20)]
    TooPacked,
    /// The puzzle's clues are candidates.
    #[error(
        "this is a Sukaku, whose clues are candidates, and its digits alone have several solutions: only puzzles with given digits are read"
    )]
    Sukaku,
    /// A grid may count its digits from 0.
    #[error(
        "{0} holds 0 where other cells are empty, and there is no 9, so 0 to 8 may stand for 1 to 9: add 1 to each digit, or write every empty cell alike"
    )]
    FromZero(Cell),
    /// A row of a table has no puzzle, but only a solution or a number.
    #[error("the puzzle of this row is missing: fill it in, or remove the row")]
    MissingPuzzle,
    /// The solution beside a puzzle is mistyped. The puzzle itself was read.
    #[error("the solution beside this puzzle is mistyped, and was left out: fix it, or remove it")]
    MistypedSolution,
    /// Rows would make whole grids, but for a gap among them.
    #[error(
        "a blank line or a rule stands above this row, in the middle of a box: remove it, or look for a missing row"
    )]
    Gap,
    /// A saved game does not load.
    #[error("this saved game cannot be opened: {0}")]
    Game(#[source] LoadError),
}

impl Cause {
    /// Whether the fault concerns one puzzle, rather than the whole text or the rest of it.
    pub fn is_one_puzzle(&self) -> bool {
        use Cause::*;
        !matches!(self, Io(_) | Empty | NoPuzzle | Binary(..) | Address | TooLong | TooDeep | MistypedSolution)
    }

    /// Whether the text was recognised as a puzzle of some kind, though it could not be read.
    pub fn is_recognised(&self) -> bool {
        use Cause::*;
        matches!(
            self,
            Rules(_) | OtherRule(_) | Leftover { .. } | Damaged { .. } | ShortLink | TooPacked | Sukaku | Game(_)
        )
    }

    pub(super) fn at(self, line: usize) -> ReadError {
        ReadError { line: Some(line), ..self.into() }
    }
}

pub fn damaged(form: &'static str, fault: impl Into<String>) -> Cause {
    Cause::Damaged { form, fault: fault.into() }
}

impl ReadError {
    /// Whether this is no fault, but only says that the source has nothing to give for now.
    pub fn is_pause(&self) -> bool {
        matches!(&self.cause, Cause::Io(error) if error.kind() == io::ErrorKind::WouldBlock)
    }
}

impl From<Cause> for ReadError {
    fn from(cause: Cause) -> Self {
        Self { line: None, cause, doubts: Doubts::default(), tags: Box::default(), title: None }
    }
}

impl fmt::Display for ReadError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self.line {
            Some(line) => write!(f, "line {line}: {}", self.cause),
            None => self.cause.fmt(f),
        }
    }
}
