//! A cell with one candidate, or a digit with one place in a house.

use std::rc::Rc;

use itertools::Itertools;

use super::houses_of_kind;
use crate::candidate_set::CandidateSet;
use crate::deduction::{Deduction, Pattern, Search};
use crate::unit::Unit;
use crate::words::{a, and, capital, clauses, plural};
use crate::{Candidate, Candidates, Node, Role, Step, Technique};
use board::{Cell, CellSet, DigitSet, House, HouseKind};

/// The ratings, in tenths.
pub const IN_BOX: u8 = 12;
pub const IN_LINE: u8 = 15;
pub const NAKED: u8 = 23;

/// The single of a unit that has just this candidate left.
pub fn last_of(unit: Unit, candidate: Candidate) -> Deduction {
    let (technique, rating, pattern): (_, _, Rc<dyn Pattern>) = match unit {
        Unit::Cell(_) => (Technique::NakedSingle, NAKED, Rc::new(Naked(candidate))),
        Unit::House(house, _) => {
            let rating = if house.kind() == HouseKind::Box { IN_BOX } else { IN_LINE };
            (Technique::HiddenSingle, rating, Rc::new(Hidden(house, candidate)))
        }
    };
    Deduction { technique, rating, set: Some(candidate), scope: CandidateSet::default(), pattern }
}

pub fn full_houses(search: &mut Search) {
    for house in House::all() {
        let last_cell = (search.board.empty() & house.cells()).single();
        if let Some(candidate) = last_cell.and_then(|cell| Unit::Cell(cell).single(search.board)) {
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
    hidden(search, HouseKind::Box);
}

pub fn hidden_in_lines(search: &mut Search) {
    hidden(search, HouseKind::Row);
    hidden(search, HouseKind::Column);
}

fn hidden(search: &mut Search, kind: HouseKind) {
    for house in houses_of_kind(kind) {
        for candidate in Unit::digits(house, DigitSet::ALL).filter_map(|unit| unit.single(search.board)) {
            search.set(candidate, Hidden(house, candidate));
        }
    }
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

    fn explain(&self, _: &Candidates, step: &mut Step) {
        let Self(house, candidate @ Candidate { cell, digit }) = *self;
        aim(step, candidate);
        step.cells = house.cells() - cell;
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
        let mut unexplained = DigitSet::ALL - digit;
        let mut reasons = Vec::new();
        for house in cell.houses().into_iter().sorted_by_key(|house| (house.cells() & board.empty()).len()) {
            let holds_one = |&(peer, digit): &(Cell, _)| house.cells().contains(peer) && unexplained.contains(digit);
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
        if !unexplained.is_empty() {
            reasons.push(format!(
                "{} {} ruled out earlier",
                and(unexplained),
                plural(unexplained.len(), "was", "were")
            ));
        }
        step.look = format!("Look at {cell}: only one digit still fits there.");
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
        let mut unexplained = (house.cells() & board.empty()) - cell;
        let mut reasons = Vec::new();
        // As few placed digits as will do, the one that rules out the most first.
        let placed = board.digits().cells_with(digit);
        let reach = |blocker: Cell, cells: CellSet| board.rules().peers(blocker) & cells;
        while let Some(blocker) = placed.iter().max_by_key(|&blocker| reach(blocker, unexplained).len())
            && !reach(blocker, unexplained).is_empty()
        {
            let reached = reach(blocker, unexplained);
            let how = if reached.is_subset(blocker.peers()) { "" } else { ", counting its cage" };
            reasons.push(format!("the {digit} in {blocker} rules out {}{how}", and(reached)));
            unexplained -= board.rules().peers(blocker);
            step.cells |= blocker;
        }
        if !unexplained.is_empty() {
            reasons.push(format!("{digit} was removed from {} earlier", and(unexplained)));
        }
        let why = if reasons.is_empty() { "its other cells are filled".into() } else { clauses(reasons) };
        step.look = format!("Look at {house}: one of its missing digits has only one place left.");
        step.text = format!("{} needs {}, and only {cell} can take it: {why}.", capital(house), a(digit));
    }
}
