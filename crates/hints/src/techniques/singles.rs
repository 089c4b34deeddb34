//! A cell with one candidate, or a digit with one place in a house.

use std::rc::Rc;

use itertools::Itertools;

use super::hatching::{Hatching, by_constraints, hatch};
use crate::state::deduction::{Deduction, FULL_HOUSE, HIDDEN_IN_BOX, HIDDEN_IN_LINE, NAKED, Pattern, Search};
use crate::state::unit::Unit;
use crate::step::candidate_set::CandidateSet;
use crate::step::words::{a, and, capital, clauses, plural};
use crate::{Candidate, Candidates, Node, Role, Step, Technique};
use board::{Cell, CellSet, DigitSet, House};

/// The single of a unit that has just this candidate left.
pub fn last_of(unit: Unit, candidate: Candidate) -> Deduction {
    let (technique, rating, pattern): (_, _, Rc<dyn Pattern>) = match unit {
        Unit::Cell(_) => (Technique::NakedSingle, NAKED, Rc::new(Naked(candidate))),
        Unit::House(house, _) => {
            let rating = if house.kind().is_line() { HIDDEN_IN_LINE } else { HIDDEN_IN_BOX };
            (Technique::HiddenSingle, rating, Rc::new(Hidden(house, candidate)))
        }
    };
    Deduction { technique, rating, set: Some(candidate), scope: CandidateSet::default(), pattern }
}

pub fn full_houses(search: &mut Search) {
    let board = search.board;
    for house in board.houses() {
        let last_cell = (board.empty() & board.cells_of(house)).single();
        if let Some(candidate) = last_cell.and_then(|cell| Unit::Cell(cell).single(board)) {
            search.set(candidate, FullHouse(house, candidate));
        }
    }
}

pub fn naked(search: &mut Search) {
    for candidate in Unit::cells(search.board.empty()).filter_map(|unit| unit.single(search.board)) {
        search.set(candidate, Naked(candidate));
    }
}

pub fn hidden_in_boxes(search: &mut Search) {
    hidden(search, false);
}

pub fn hidden_in_lines(search: &mut Search) {
    hidden(search, true);
}

fn hidden(search: &mut Search, in_lines: bool) {
    let board = search.board;
    for house in board.houses().filter(|house| house.kind().is_line() == in_lines) {
        let digits = lone_digits(board, board.cells_of(house) & board.empty());
        for candidate in Unit::digits(house, digits).filter_map(|unit| unit.single(board)) {
            search.set(candidate, Hidden(house, candidate));
        }
    }
}

/// Places the singles of the allowed kinds until there is none left. The order makes no difference to the board that is
/// reached, so grading uses this in place of the far slower search for deductions.
pub fn place_all(board: &mut Candidates, is_allowed: impl Fn(Technique, u8) -> bool) {
    let (full, naked) = (is_allowed(Technique::FullHouse, FULL_HOUSE), is_allowed(Technique::NakedSingle, NAKED));
    let hidden = [HIDDEN_IN_BOX, HIDDEN_IN_LINE].map(|rating| is_allowed(Technique::HiddenSingle, rating));
    let (rules, mut before) = (board.rules().clone(), CellSet::EMPTY);
    while std::mem::replace(&mut before, board.empty()) != board.empty() {
        for cell in board.empty().iter().filter(|_| naked) {
            Unit::Cell(cell).single(board).into_iter().for_each(|single| board.place(single));
        }
        // Naked singles are the quickest to find, so the houses wait until those have run out.
        if board.empty() != before {
            continue;
        }
        for &house in rules.houses() {
            let open = rules.cells_of(house) & board.empty();
            let (last_cell, digits) = match hidden[usize::from(house.kind().is_line())] {
                true => (None, lone_digits(board, open)),
                false => (open.single().filter(|_| full), DigitSet::EMPTY),
            };
            for unit in Unit::digits(house, digits).chain(last_cell.map(Unit::Cell)) {
                unit.single(board).into_iter().for_each(|single| board.place(single));
            }
        }
    }
}

/// The digits that just one of these cells can take.
fn lone_digits(board: &Candidates, cells: CellSet) -> DigitSet {
    let (mut once, mut twice) = (DigitSet::EMPTY, DigitSet::EMPTY);
    for digits in cells.iter().map(|cell| board.get(cell)) {
        (once, twice) = (once | digits, twice | (once & digits));
    }
    once - twice
}

fn aim(step: &mut Step, candidate: Candidate) {
    step.targets = candidate.cell.into();
    step.mark(Node::from(candidate).candidates(), Role::Key);
}

struct FullHouse(House, Candidate);

impl Pattern for FullHouse {
    fn premises(&self) -> Vec<Unit> {
        vec![Unit::House(self.0, self.1.digit)]
    }

    fn explain(&self, board: &Candidates, step: &mut Step) {
        let Self(house, candidate @ Candidate { cell, digit }) = *self;
        aim(step, candidate);
        step.cells = board.cells_of(house) - cell;
        step.look = format!("Look at {house}: it has one empty cell left.");
        step.text =
            format!("{} has every digit but {digit}, so its one empty cell, {cell}, is {digit}.", capital(house));
    }
}

struct Naked(Candidate);

impl Pattern for Naked {
    fn premises(&self) -> Vec<Unit> {
        vec![Unit::Cell(self.0.cell)]
    }

    fn explain(&self, board: &Candidates, step: &mut Step) {
        let Candidate { cell, digit } = self.0;
        aim(step, self.0);
        let mut unexplained = board.side().digits() - digit;
        let mut reasons = Vec::new();
        for house in board
            .rules()
            .houses_of(cell)
            .iter()
            .copied()
            .sorted_by_key(|&house| (board.cells_of(house) & board.empty()).len())
        {
            let holds_one =
                |&(peer, digit): &(Cell, _)| board.cells_of(house).contains(peer) && unexplained.contains(digit);
            let (cells, digits): (Vec<_>, Vec<_>) = board.digits().digits().filter(holds_one).unzip();
            if !digits.is_empty() {
                reasons.push(format!("its {} already has {}", house.kind(), and(digits.iter().sorted().dedup())));
                unexplained -= DigitSet::from_iter(digits);
                step.cells |= CellSet::from_iter(cells);
                step.houses.push(house);
            }
        }
        if let Some(cage) = board.rules().cage_of(cell)
            && let held = cage.digits_in(board.digits()) & unexplained
            && !held.is_empty()
        {
            reasons.push(format!("its cage already has {}", and(held)));
            unexplained -= held;
            step.cells |= cage.cells & held.iter().map(|digit| board.digits().cells_with(digit)).collect::<CellSet>();
        }
        for (reason, lost) in by_constraints(board, CandidateSet::of(unexplained, cell), step) {
            let digits: DigitSet = lost.iter().map(|lost| lost.digit).collect();
            reasons.push(format!("{reason} rules out {}", and(digits)));
            unexplained -= digits;
        }
        if !unexplained.is_empty() {
            reasons.push(format!(
                "{} {} ruled out earlier",
                and(unexplained),
                plural(unexplained.len(), "was", "were")
            ));
        }
        step.look = format!("Look at {}: in one of its cells only one digit still fits.", board.home_of(cell));
        step.area = board.home_of(cell).into();
        step.text = format!("{cell} can only be {digit}: {}.", clauses(reasons));
    }
}

struct Hidden(House, Candidate);

impl Pattern for Hidden {
    fn premises(&self) -> Vec<Unit> {
        vec![Unit::House(self.0, self.1.digit)]
    }

    fn explain(&self, board: &Candidates, step: &mut Step) {
        let Self(house, candidate @ Candidate { cell, digit }) = *self;
        aim(step, candidate);
        let Hatching { reasons, caption } = hatch(board, digit, (board.cells_of(house) & board.empty()) - cell, step);
        if !caption.is_empty() {
            step.caption =
                format!("{} needs {}. {}, so only {cell} can take it.", capital(house), a(digit), capital(caption));
        }
        let why = if reasons.is_empty() { "its other cells are filled".into() } else { clauses(reasons) };
        step.look = format!("Look at {house}: one of its missing digits has only one place left.");
        step.text = format!("{} needs {}, and only {cell} can take it: {why}.", capital(house), a(digit));
    }
}
