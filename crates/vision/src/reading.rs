//! The result of a scan: a board, with everything about it that is in doubt.

use crate::classify::cells::{CellReading, Cells};
use crate::classify::odds::Class;
use crate::classify::print::Print;
use crate::judge::evidence::{Evidence, Judgement};
use crate::judge::givens::sorting::Sorting;
use crate::judge::repair::Repair;
use crate::judge::sums::SumRepair;
use crate::lattice::Lattice;
use board::{Cage, Cell, CellSet, Digit, Doubts, Grid, Position, RuleError, Rules};

/// A board as a picture shows it. Its digits may clash, because we report a player's mistake and never fix it.
#[derive(Clone, Debug)]
pub struct Reading {
    lattice: Lattice,
    /// The cells as they were first read, before any correction.
    cells: Cells,
    /// How the board prints its digits. With it, single cells can be read again.
    pub print: Print,
    evidence: Evidence,
    judgement: Judgement,
    /// Whether it shows a variant's markings, although its givens have one solution without them.
    pub(crate) has_spare_markings: bool,
}

/// The cells that a player had to fill, by how each has come out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Score {
    pub right: CellSet,
    pub wrong: CellSet,
    /// What is written there could not be read, so a person must judge it.
    pub unclear: CellSet,
    pub empty: CellSet,
}

impl Score {
    /// How many cells there were to fill.
    pub fn out_of(self) -> usize {
        (self.right | self.wrong | self.unclear | self.empty).len()
    }
}

impl Reading {
    pub(crate) fn new(lattice: Lattice, print: Print, evidence: Evidence) -> Self {
        Self {
            lattice,
            cells: evidence.cells.clone(),
            print,
            judgement: evidence.judge(),
            evidence,
            has_spare_markings: false,
        }
    }

    /// The givens, the entries and the notes. In an unsure cell it holds the likeliest reading.
    pub fn position(&self) -> &Position {
        &self.judgement.position
    }

    /// The cells that are still in doubt, for what they hold or for their cage.
    pub fn unsure(&self) -> CellSet {
        self.unsure_digits() | self.unsure_sums()
    }

    /// The cells that are in doubt for what they hold.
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

    /// The doubtful givens and the doubtful notes together.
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
    /// cage cannot have, and does nothing on a board without cages.
    pub fn set_sum(&mut self, cell: Cell, sum: u8) -> Result<(), RuleError> {
        if let Some(cage) = self.evidence.cages.iter_mut().find(|cage| cage.cells.contains(cell)) {
            Rules::killer([Cage { sum, cells: cage.cells }])?;
            cage.correct(sum);
            self.judgement = self.evidence.judge();
        }
        Ok(())
    }

    /// The doubtful cells that something seems to lie over.
    pub fn covered(&self) -> CellSet {
        self.unsure_digits() & (self.evidence.hidden | self.cells.those(|cell| cell.odds.of(Class::Foreign) > 0.75))
    }

    /// The doubtful cells that hold no given, so that only what the player wrote there is unclear.
    pub fn unsure_entries(&self) -> CellSet {
        (self.unsure() - self.unsure_sums()) & self.judgement.written
    }

    /// Whether a cell in doubt may hold a given. If the other givens make no puzzle, any doubtful cell may.
    pub fn doubts_givens(&self) -> bool {
        !self.unsure().is_empty() && (self.unsure() != self.unsure_entries() || self.solution().is_none())
    }

    /// The entries that are clearly read and differ from the solution. It is empty unless the givens are clearly read
    /// and have one solution.
    pub fn mistakes(&self) -> CellSet {
        let solution = self.solution().filter(|_| !self.doubts_givens());
        solution.map_or(CellSet::EMPTY, |solution| self.position().digits().differing_from(&solution) - self.unsure())
    }

    /// How well the player has done. There is no score without entries, or unless the givens are clearly read and have
    /// one solution.
    pub fn score(&self) -> Option<Score> {
        let (entries, open) = (self.position().entries(), self.position().givens().unfilled());
        self.solution().filter(|_| !self.doubts_givens() && !(entries | self.unsure()).is_empty())?;
        let (wrong, unclear) = (self.mistakes(), self.unsure());
        Some(Score { right: entries - wrong - unclear, wrong, unclear, empty: open - entries - unclear })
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
        let all = self.position().rules().cages();
        let covers_the_board = all.iter().map(|cage| cage.cells).collect::<CellSet>() == self.lattice.cells();
        let total = match all.iter().map(|cage| u32::from(cage.sum)).sum::<u32>() {
            total if covers_the_board && total != 405 => format!("; the sums make {total} and not 405"),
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

    /// Takes a person's word for a cell, and judges the others again. The digit counts as a given, with two exceptions:
    /// the cell was seen to hold an entry, or it was in doubt and the digit differs from the solution.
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
        self.position().givens().only(self.lattice.cells() - self.unsure_givens())
    }

    /// A warning about what the picture shows beside the board that was read.
    pub fn remark(&self) -> Option<&'static str> {
        self.has_spare_markings
            .then_some("it has markings that were not read, but the givens have one solution without them")
    }

    /// Whether every cell holds a printed digit and no rule is broken, as in the solutions at the back of a book. Many
    /// books set the givens of those in another type.
    pub fn is_solution(&self) -> bool {
        let (position, entries) = (self.position(), self.position().entries());
        let by_hand = entries & self.evidence.cells.those(CellReading::is_handwritten);
        position.rules().is_solved(position.digits()) && 2 * by_hand.len() <= entries.len()
    }

    pub(crate) fn evidence(&self) -> &Evidence {
        &self.evidence
    }

    pub(crate) fn solution(&self) -> Option<Grid> {
        self.judgement.solution
    }
}
