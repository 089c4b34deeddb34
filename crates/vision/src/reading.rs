//! The answer: a board with its doubts, or the reason why there is none.

use std::fmt;

use super::cells::{CellReading, Cells};
use super::givens::{FEWEST_GIVENS, Sorting};
use super::judge::{Evidence, Judgement};
use super::killer::SumRepair;
use super::lattice::Lattice;
use super::model::Class;
use super::reader::Print;
use board::{Cage, CageError, Cell, CellSet, Digit, Doubts, Grid, Position, Rules};

/// A board as a picture shows it. Its digits may clash: a player's mistake is reported, not mended.
#[derive(Clone, Debug)]
pub struct Reading {
    lattice: Lattice,
    /// As they were before any correction.
    cells: Cells,
    pub print: Print,
    evidence: Evidence,
    judgement: Judgement,
}

/// A doubtful cell that the rules settled: a given of which just one likely reading makes a valid puzzle, or an entry
/// that may well be the right digit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
pub struct Repair {
    /// The cell.
    pub cell: Cell,
    /// What it looked most like.
    pub seen: Option<Digit>,
    /// What it must be, which may be the same.
    pub digit: Option<Digit>,
    /// Whether the player wrote it.
    #[serde(skip)]
    pub is_entry: bool,
}

/// Why a picture gives no board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Refusal {
    /// There is no grid of 9×9 cells.
    #[error("no grid found: the picture must show the whole board, at least 150 pixels wide")]
    NoGrid,
    /// The grid holds too few digits to be a puzzle.
    #[error("the grid is empty or nearly so (a puzzle has at least {FEWEST_GIVENS} digits): start or resume the game")]
    Empty,
    /// Something hides a part of the grid.
    #[error("part of the board is covered or cut off: close what lies over it, and show all of it")]
    Covered,
    /// The grid has this many cells to a side.
    #[error("the grid is {0}×{0}, and only 9×9 is read from pictures")]
    OtherSize(usize),
    /// The grid has cages with sums, and the scanner was not asked for killers.
    #[error("this is a killer Sudoku, with cages and sums, and only classic puzzles were asked for")]
    Killer,
    /// The grid has markings or regions with rules of their own.
    #[error(
        "this is a variant with irregular regions, diagonals or other markings, and only classic and killer Sudoku are known"
    )]
    Variant,
    /// The grid's numbers are those of another kind of puzzle.
    #[error("this is no Sudoku: its numbers are low and repeat along the lines, as in a Suguru or a mine grid")]
    OtherPuzzle,
    /// The grid has cages that cannot be told apart, or too many sums that cannot be read.
    #[error("this is a killer Sudoku whose cages cannot be made out: show it larger and sharper, and upright")]
    Cages,
}

impl Reading {
    pub(super) fn new(lattice: Lattice, print: Print, evidence: Evidence) -> Self {
        Self { lattice, cells: evidence.cells.clone(), print, judgement: evidence.judge(), evidence }
    }

    /// The givens, the entries and the notes. In an unsure cell it holds the likeliest reading.
    pub fn position(&self) -> &Position {
        &self.judgement.position
    }

    /// The cells that are still in doubt, for what they hold or for their cage.
    pub fn unsure(&self) -> CellSet {
        self.unsure_digits() | self.unsure_sums()
    }

    /// Those that are in doubt for what they hold.
    pub fn unsure_digits(&self) -> CellSet {
        self.judgement.unsure
    }

    /// The first cell of each cage whose sum or shape is in doubt.
    pub fn unsure_sums(&self) -> CellSet {
        self.judgement.caging.unsure
    }

    /// The clearly read digits that may be either a given or an entry. The position holds the likelier of the two.
    pub fn unsure_givens(&self) -> CellSet {
        self.judgement.doubts.givens
    }

    /// The cells whose notes cannot be made out. The position holds the likeliest notes for them, or none.
    pub fn unsure_notes(&self) -> CellSet {
        self.judgement.doubts.notes
    }

    /// Both of those.
    pub fn doubts(&self) -> Doubts {
        self.judgement.doubts
    }

    /// Takes a person's word for whether these digits are givens or entries, and judges the others again.
    pub fn set_givens(&mut self, cells: CellSet, are_givens: bool) {
        let Sorting { givens, unsure } = self.evidence.sorting;
        let cells = cells & self.position().digits().filled();
        let givens = if are_givens { givens | cells } else { givens - cells };
        self.evidence.sorting = Sorting { givens, unsure: unsure - cells };
        self.judgement = self.evidence.judge();
    }

    /// The doubtful sums that the rules settled.
    pub fn sum_repairs(&self) -> &[SumRepair] {
        &self.judgement.caging.repairs
    }

    /// Takes a person's word for the sum of a cell's cage, and judges the others again. It fails for a sum that the
    /// cage cannot have, and does nothing on a classic board.
    pub fn set_sum(&mut self, cell: Cell, sum: u8) -> Result<(), CageError> {
        if let Some(cage) = self.evidence.cages.iter_mut().find(|cage| cage.cells.contains(cell)) {
            Rules::killer([Cage { sum, cells: cage.cells }])?;
            cage.correct(sum);
            self.judgement = self.evidence.judge();
        }
        Ok(())
    }

    /// Those of the cells in doubt that something lies over.
    pub fn covered(&self) -> CellSet {
        self.unsure_digits() & (self.evidence.hidden | self.cells.those(|cell| cell.odds.of(Class::Foreign) > 0.75))
    }

    /// Those of the cells in doubt that hold no given: only what the player wrote there is unclear.
    pub fn unsure_entries(&self) -> CellSet {
        (self.unsure() - self.unsure_sums()) & self.judgement.written
    }

    /// Whether a cell in doubt may hold a given. Any may, if the other givens make no puzzle.
    pub fn doubts_givens(&self) -> bool {
        !self.unsure().is_empty() && (self.unsure() != self.unsure_entries() || self.solution().is_none())
    }

    /// The entries that are clearly read and differ from the solution. It is empty unless the givens are clearly read
    /// and have one solution.
    pub fn mistakes(&self) -> CellSet {
        let solution = self.solution().filter(|_| !self.doubts_givens());
        solution.map_or(CellSet::EMPTY, |solution| self.position().digits().differing_from(&solution) - self.unsure())
    }

    /// Up to three digits that a cell may hold, the likeliest first.
    pub fn likely(&self, cell: Cell) -> Vec<Digit> {
        let readings = self.cells[cell].odds.readings().into_iter().filter(|&(_, odds)| odds > 0.0002);
        readings.filter_map(|(digit, _)| digit).take(3).collect()
    }

    /// A sentence that names the cells in doubt, if there are any.
    pub fn doubt(&self) -> Option<String> {
        let cause = match self.covered() {
            covered if covered.is_empty() => String::new(),
            covered if covered == self.unsure_digits() => ", where something lies over the board".into(),
            covered => format!(" (something lies over {covered})"),
        };
        let digits = self.unsure_digits().first().map(|_| format!("{}{cause}", self.unsure_digits()));
        let cages =
            self.unsure_sums().iter().filter_map(|head| Some(self.position().rules().cage_of(head)?.to_string()));
        let named: Vec<_> = digits.into_iter().chain(cages).collect();
        let total = match Rules::killer(self.position().rules().cages().iter().copied()).err() {
            Some(CageError::Total(total)) => format!("; the sums make {total} and not 405"),
            _ => String::new(),
        };
        (!named.is_empty()).then(|| format!("not sure of {}{total}", named.join(", ")))
    }

    /// The doubtful cells that the rules settled.
    pub fn repairs(&self) -> &[Repair] {
        &self.judgement.repairs
    }

    /// Where the board is in the picture.
    pub fn lattice(&self) -> &Lattice {
        &self.lattice
    }

    /// What the pixels of one cell show, before any repair or correction.
    pub fn cell(&self, cell: Cell) -> &CellReading {
        &self.cells[cell]
    }

    /// Takes a person's word for a cell, and judges the others again. A digit is a given, unless the cell was seen to
    /// hold an entry, or was in doubt and the puzzle has no room for that given.
    pub fn set(&mut self, cell: Cell, digit: Option<Digit>) {
        let is_no_given = self.unsure().contains(cell) && self.position().givens()[cell].is_none();
        let is_mistake = is_no_given && self.solution().is_some_and(|solution| solution[cell] != digit);
        self.evidence.correct(
            cell,
            digit,
            is_mistake || (self.position().entries() | self.unsure_entries()).contains(cell),
        );
        self.judgement = self.evidence.judge();
    }

    /// The givens that are beyond doubt.
    pub fn sure_givens(&self) -> Grid {
        self.position().givens().only(!self.unsure_givens())
    }

    pub(super) fn solution(&self) -> Option<Grid> {
        self.judgement.solution
    }
}

impl Repair {
    /// Whether a person should hear of it. An entry that is what it looked like needs no word.
    pub fn is_notable(&self) -> bool {
        !self.is_entry || self.seen != self.digit
    }
}

impl fmt::Display for Repair {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let name = |digit: Option<Digit>| digit.map_or("empty".into(), |digit| digit.to_string());
        let Self { cell, seen, digit, is_entry } = *self;
        if seen == digit {
            write!(f, "{cell} was hard to read, and the rules confirm {}", name(digit))
        } else if is_entry {
            write!(f, "{cell} was taken for the right digit, {}, though it could be {}", name(digit), name(seen))
        } else {
            write!(f, "{cell} looked most like {}, but the rules allow only {}", name(seen), name(digit))
        }
    }
}
