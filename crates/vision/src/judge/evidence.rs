//! Decides how far a reading can be trusted. The givens come first, since their solution says what each entry
//! should be.

use itertools::Itertools;

use super::givens::sorting::Sorting;
use super::repair::Repair;
use super::sums::{Caging, judge_sums};
use crate::classify::cages::SeenCage;
use crate::classify::cells::{CellReading, Cells};
use crate::classify::odds::Class;
use crate::thresholds::Thresholds;
use board::{Cell, CellSet, Digit, Doubts, Grid, Position, Rules};
use solver::{Verdict, try_to_solve};

/// A printed cell is repaired only to a reading that is at least this likely. For its second likeliest reading, a tenth
/// of this is enough.
const LIKELY: f32 = 0.01;

/// With more combinations than this, one of them would be a valid puzzle by chance.
const MOST_COMBINATIONS: usize = 300;

/// In cells. A lone pencil mark is lower than this.
const TALLEST_MARK: f32 = 0.45;

/// Givens that clash more often than this cannot be explained by a misread digit or two.
const MOST_CLASHES: usize = 8;

/// What the pixels show, and what a person has corrected.
#[derive(Clone, Debug)]
pub struct Evidence {
    pub cells: Cells,
    /// Which digits look like givens.
    pub sorting: Sorting,
    /// The cells that are covered, or outside the picture.
    pub hidden: CellSet,
    /// The rules apart from the cages.
    pub rules: Rules,
    /// The cages of a killer. Other boards have none.
    pub cages: Vec<SeenCage>,
    pub thresholds: Thresholds,
}

/// A board, after the rules have had their say.
#[derive(Clone, Debug)]
pub struct Judgement {
    pub position: Position,
    pub unsure: CellSet,
    pub doubts: Doubts,
    /// The cells that the player has written in, however unclearly.
    pub written: CellSet,
    pub repairs: Vec<Repair>,
    pub caging: Caging,
    /// The solution of the givens, if they have exactly one.
    pub solution: Option<Grid>,
}

/// A puzzle on which the solver gives up counts as having no solution.
fn solve(rules: &Rules, digits: &Grid) -> Verdict {
    try_to_solve((rules, digits)).unwrap_or(Verdict::Unsolvable)
}

/// What an entry is, measured against the solution.
enum Entry {
    AsSeen,
    /// It is hard to read, but may well be the right digit.
    Confirmed,
    Unsure,
}

impl Evidence {
    pub fn judge(&self) -> Judgement {
        let mut digits = self.cells.digits();
        let (caging, mut givens) = self.judge_cages(&digits);
        let (rules, written) = (&caging.rules, self.written(givens));
        let doubtful = self.doubtful(rules, &digits.only(givens));
        let obscured = self.cells.those(|cell| cell.odds.of(Class::Foreign) > 0.75) | self.hidden;
        // What the player wrote may be a mistake, so the rules must not fix it.
        let mut repairs = self.settle(rules, &digits.only(givens), doubtful - written - obscured, obscured);
        let mut unsure = doubtful | self.hidden;
        for repair in &repairs {
            digits[repair.cell] = repair.digit;
            givens.insert(repair.cell);
            unsure.remove(repair.cell);
        }

        // Where a given is out of sight, the clear entries may make up for it.
        let by_entries =
            || solve(rules, &digits.only(self.cells.side.cells() - unsure)).unique().filter(|_| !obscured.is_empty());
        let solution = solve(rules, &digits.only(givens)).unique();
        if let Some(solution) = solution.or_else(by_entries) {
            for cell in self.cells.side.cells() - givens - self.hidden {
                let (reading, right) = (&self.cells[cell], solution[cell]);
                unsure.remove(cell);
                match self.entry(reading, right) {
                    Entry::AsSeen => {}
                    Entry::Confirmed => {
                        digits[cell] = right;
                        repairs.push(Repair { cell, seen: reading.digit, digit: right, is_entry: true });
                    }
                    Entry::Unsure => unsure.insert(cell),
                }
            }
        }
        let mut position = Position::new(digits.only(givens)).under(rules.clone());
        for cell in self.cells.side.cells() {
            position.enter(cell, digits[cell]);
            position.set_notes(cell, self.cells[cell].notes);
        }
        let wrong = solution.map_or(CellSet::EMPTY, |solution| digits.differing_from(&solution));
        let doubts = Doubts {
            givens: (self.sorting.unsure & digits.filled()) - wrong - unsure,
            notes: self.cells.those(|cell| cell.has_unclear_notes) - digits.filled() - unsure,
        };
        Judgement { position, unsure, doubts, written, repairs, caging, solution }
    }

    /// Judges the cages, and returns them with the givens. If the cages alone have one solution, a digit that differs
    /// from it must be the player's.
    fn judge_cages(&self, digits: &Grid) -> (Caging, CellSet) {
        if self.cages.is_empty() {
            return (Caging { rules: self.rules.clone(), ..Caging::default() }, self.sorting.givens);
        }
        let caging = judge_sums(
            &self.cages,
            &digits.only(self.sorting.givens & self.cells.those(CellReading::is_sure)),
            self.thresholds,
        );
        let solution = solve(&caging.rules, &Grid::empty(self.cells.side)).unique();
        (caging, self.sorting.givens - solution.map_or(CellSet::EMPTY, |solution| digits.differing_from(&solution)))
    }

    /// Takes a person's word for a cell.
    pub fn correct(&mut self, cell: Cell, digit: Option<Digit>, is_entry: bool) {
        let reading = &mut self.cells[cell];
        reading.believe(reading.odds.certainly(digit.map_or(Class::Empty, Class::Digit)));
        self.hidden.remove(cell);
        self.sorting.givens.remove(cell);
        if digit.is_some() && !is_entry {
            self.sorting.givens.insert(cell);
        }
    }

    /// The cells that hold no given, but something of the player's. A pointer or a thumb may look handwritten too.
    fn written(&self, givens: CellSet) -> CellSet {
        let clear = self.cells.those(CellReading::is_clear_digit) - givens;
        let has_writer = clear.iter().any(|cell| self.cells[cell].is_handwritten());
        let is_written = |cell: &CellReading| {
            let is_print = 1.0 - cell.odds.of(Class::Empty) - cell.odds.hand >= 0.1;
            let is_by_hand = if has_writer { cell.is_handwritten() || !is_print } else { cell.odds.hand > 0.95 };
            let is_typed = !has_writer && !clear.is_empty() && cell.digit.is_some();
            (is_by_hand || is_typed)
                && cell.odds.of(Class::Foreign) < if has_writer && cell.odds.hand > 0.9 { 0.5 } else { 0.1 }
        };
        (clear | self.cells.those(is_written)) - givens - self.hidden
    }

    /// The cells that are not clearly read. Givens that make no puzzle suggest a misreading, so then even slight doubt
    /// counts.
    fn doubtful(&self, rules: &Rules, givens: &Grid) -> CellSet {
        let is_suspect = solve(rules, givens).unique().is_none() && self.rules.clashes(givens).count() <= MOST_CLASHES;
        let needed = if is_suspect { self.thresholds.certain } else { self.thresholds.sure };
        self.cells.those(|cell| cell.confidence < needed)
    }

    fn entry(&self, cell: &CellReading, right: Option<Digit>) -> Entry {
        let Thresholds { sure, certain, plausible, ruled_out } = self.thresholds;
        let odds_of_right = right.map_or(0.0, |digit| cell.odds.of(Class::Digit(digit)));
        // A scrawl may look foreign too, but it must not look like nothing, or like pencil marks.
        let is_digit = cell.digit.is_some() && cell.odds.of_any_digit() >= sure - cell.odds.of(Class::Foreign).min(0.4);
        if cell.is_sure() && (cell.digit.is_none() || cell.digit == right) {
            Entry::AsSeen
        } else if cell.is_handwritten() {
            match odds_of_right {
                odds if is_digit && odds >= plausible => Entry::Confirmed,
                odds if odds > 0.45 && cell.digit == right && cell.height > TALLEST_MARK => Entry::Confirmed,
                odds if cell.is_sure() && odds < ruled_out => Entry::AsSeen,
                _ => Entry::Unsure,
            }
        } else if is_digit && odds_of_right > 0.66 {
            // We never change a printed digit. A mistake could pass here only if it had been misread as exactly the
            // right digit.
            Entry::Confirmed
        } else if cell.confidence >= certain {
            Entry::AsSeen
        } else {
            Entry::Unsure
        }
    }

    /// Tries every combination of the likely readings of the doubtful cells. A cell is settled if all the valid puzzles
    /// among them give it the same digit. No cell is settled as empty, because a puzzle is still valid after it has
    /// lost a given that it does not need.
    fn settle(&self, rules: &Rules, givens: &Grid, doubtful: CellSet, obscured: CellSet) -> Vec<Repair> {
        let clear = givens.only(self.cells.side.cells() - obscured - doubtful);
        let possible = |cell: Cell| {
            let fits = |digit: &Option<Digit>| digit.is_none_or(|digit| rules.candidates(&clear, cell).contains(digit));
            self.likely(&self.cells[cell]).into_iter().filter(fits).collect_vec()
        };
        let choices = doubtful.iter().map(possible).collect_vec();
        if choices.iter().map(Vec::len).fold(1, usize::saturating_mul) > MOST_COMBINATIONS {
            return Vec::new();
        }
        let puzzle = |choice: Vec<Option<Digit>>| {
            let mut puzzle = givens.only(self.cells.side.cells() - obscured);
            doubtful.iter().zip(choice).for_each(|(cell, digit)| puzzle[cell] = digit);
            match solve(rules, &puzzle) {
                Verdict::Unique(_) => Some(puzzle),
                // A given that is out of sight may be what makes it unique.
                Verdict::Multiple(_) if !obscured.is_empty() => Some(puzzle),
                _ => None,
            }
        };
        let valid: Vec<Grid> = choices.into_iter().multi_cartesian_product().filter_map(puzzle).collect();
        let repair = |cell: Cell| {
            let digit = valid.iter().map(|puzzle| puzzle[cell]).all_equal_value().ok()??;
            Some(Repair { cell, seen: self.cells[cell].digit, digit: Some(digit), is_entry: false })
        };
        doubtful.iter().filter_map(repair).collect()
    }

    fn likely(&self, cell: &CellReading) -> Vec<Option<Digit>> {
        // Where the givens are handwritten too, a digit may be a player's mistake.
        let least = if cell.is_handwritten() { [self.thresholds.plausible; 2] } else { [LIKELY / 10.0, LIKELY] };
        let readings = cell.odds.readings().into_iter().enumerate();
        let likely = readings.take_while(|&(rank, (_, odds))| rank == 0 || odds >= least[(rank - 1).min(1)]);
        likely.map(|(_, (digit, _))| digit).collect()
    }
}
