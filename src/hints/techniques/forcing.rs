//! Dynamic forcing chains: a candidate that leads to a contradiction, or cases that all rule out the same thing.

use std::collections::BTreeMap;

use itertools::Itertools;

use super::trial::{Placement, Trial};
use crate::board::CellSet;
use crate::hints::candidate_set::CandidateSet;
use crate::hints::deduction::{Pattern, Search};
use crate::hints::unit::Unit;
use crate::hints::words::{self, cannot_be, is, or};
use crate::hints::{Branch, Candidate, Candidates, Fact, Node, Role, Step};

/// More cases than this are too many to follow.
const MOST_CASES: usize = 4;

/// By the number of placements in all its branches.
fn rating(placements: usize) -> u8 {
    83 + [6, 8, 10, 12, 14, 17, 20, 24, 28, 34, 40].iter().filter(|&&limit| placements > limit).count() as u8
}

pub fn find(search: &mut Search) {
    let board = search.board;
    let trials: BTreeMap<_, _> = board.all().iter().map(|supposed| (supposed, Trial::new(board, supposed))).collect();
    for (&supposed, trial) in &trials {
        if let Some((unit, proof)) = trial.contradiction {
            let pattern = Contradiction { placements: trial.placements(proof), unit };
            search.ban_rated(rating(proof.len()), Node::from(supposed).candidates(), pattern);
        }
    }
    for unit in Unit::all() {
        let cases = unit.options(board).map(|option| &trials[&option]).collect_vec();
        if (2..=MOST_CASES).contains(&cases.len()) {
            agreeing_cases(search, unit, &cases);
        }
    }
}

fn agreeing_cases(search: &mut Search, unit: Unit, cases: &[&Trial]) {
    let agreed = cases.iter().fold(*search.board.all(), |agreed, case| agreed & case.excluded);
    for banned in agreed.iter() {
        let rating = rating(cases.iter().map(|case| case.proof_against(banned).len()).sum());
        if search.wants(rating) {
            let branches = cases.iter().map(|case| case.placements(case.proof_against(banned))).collect_vec();
            let ends = branches.iter().filter_map(|branch| branch.last());
            let scope = ends.map(|end| end.candidate.excludes()).reduce(|one, other| one & other).unwrap_or_default();
            search.ban_rated(rating, scope, Cases { unit, branches });
        }
    }
}

/// The first placement is supposed, and they leave `unit` with no candidate.
struct Contradiction {
    placements: Vec<Placement>,
    unit: Unit,
}

impl Pattern for Contradiction {
    fn premises(&self) -> Vec<Unit> {
        self.placements.iter().filter_map(|placement| placement.unit).chain([self.unit]).collect()
    }

    fn explain(&self, board: &Candidates, step: &mut Step) {
        let start = self.placements[0].candidate.cell;
        step.houses = self.unit.house().into_iter().collect();
        let mut branch = follow(&self.placements, board, step);
        let losses = trace(self.unit, None, &self.placements, board, step);
        step.targets |= self.unit.options(board).map(|option| option.cell).collect::<CellSet>();
        branch.text += &match self.unit {
            Unit::Cell(cell) => format!("\nBut then {cell} has no candidate left: {losses}."),
            Unit::House(house, digit) => format!("\nBut then {house} has no place left for {digit}: {losses}."),
        };
        branch.consequences.extend(self.unit.options(board).map(|option| fact(option, false)));
        step.look = format!("Try each candidate of {start} in your head: one leads to a contradiction.");
        step.text = format!("{}\nSo {}.", branch.text, cannot_be(&step.ban));
        step.branches.push(branch);
    }
}

/// A branch for each candidate of `unit`. The last placements of all of them rule out the same thing.
struct Cases {
    unit: Unit,
    branches: Vec<Vec<Placement>>,
}

impl Pattern for Cases {
    fn premises(&self) -> Vec<Unit> {
        self.branches.iter().flatten().filter_map(|placement| placement.unit).chain([self.unit]).collect()
    }

    fn explain(&self, board: &Candidates, step: &mut Step) {
        step.houses = self.unit.house().into_iter().collect();
        step.mark(self.unit.span() & *board.all(), Role::Key);
        for placements in &self.branches {
            let mut branch = follow(placements, board, step);
            branch.text += &format!("\n  That rules out {}.", words::by_digit(&step.ban, "in"));
            branch.consequences.extend(step.ban.iter().map(|&ban| fact(ban, false)));
            step.branches.push(branch);
        }
        let opening;
        (step.look, opening) = match self.unit {
            Unit::Cell(cell) => (
                format!("Try each candidate of {cell} in your head: they all rule out the same thing."),
                format!("{cell} can only be {}.", or(board.get(cell))),
            ),
            Unit::House(house, digit) => (
                format!("Try each place for one digit in {house}: they all rule out the same thing."),
                format!("In {house}, {digit} can only go in {}.", or(board.places(digit) & house.cells())),
            ),
        };
        let cases = step.branches.iter().map(|branch| &branch.text).join("\n");
        step.text = format!("{opening}\n{cases}\nSo in every case, {}.", cannot_be(&step.ban));
    }
}

fn fact(Candidate { cell, digit }: Candidate, holds: bool) -> Fact {
    Fact { cell, digit, holds }
}

/// Draws a run of placements from a supposition, and tells it.
fn follow(placements: &[Placement], board: &Candidates, step: &mut Step) -> Branch {
    let supposed = placements[0].candidate;
    let mut branch = Branch {
        assumption: fact(supposed, true),
        consequences: Vec::new(),
        text: format!("Suppose {}.", is(supposed)),
    };
    for (index, &Placement { candidate, unit, .. }) in placements.iter().enumerate() {
        step.targets |= candidate.cell;
        step.mark(Node::from(candidate).candidates(), Role::On);
        let Some(unit) = unit else { continue };
        let losses = trace(unit, Some(candidate), &placements[..index], board, step);
        let why = match unit {
            Unit::Cell(_) => "it has no other candidate".into(),
            Unit::House(house, _) => format!("{house} has no other place for it"),
        };
        branch.text += format!("\n  Then {}, as {why}: {losses}.", is(candidate)).as_str();
        branch.consequences.extend(unit.options(board).filter(|&lost| lost != candidate).map(|lost| fact(lost, false)));
        branch.consequences.push(fact(candidate, true));
    }
    branch
}

/// Draws how `earlier` placements rule out a unit's candidates, all but `survivor`, and tells it.
fn trace(
    unit: Unit,
    survivor: Option<Candidate>,
    earlier: &[Placement],
    board: &Candidates,
    step: &mut Step,
) -> String {
    let mut left = unit.span() & *board.all();
    survivor.into_iter().for_each(|survivor| left.remove(survivor));
    let mut reasons = Vec::new();
    for &Placement { candidate: cause, .. } in earlier {
        let lost: CandidateSet = left & cause.excludes();
        left = left - lost;
        step.mark(lost, Role::Off);
        for candidate in lost.iter() {
            step.link(cause, candidate, false);
            survivor.into_iter().for_each(|survivor| step.link(candidate, survivor, true));
        }
        let cells = words::cells_of(&lost.iter().collect_vec());
        match unit {
            _ if cells.is_empty() => {}
            Unit::Cell(_) => reasons.push(format!("{} rules out {}", cause.cell, cause.digit)),
            Unit::House(..) if cells.contains(cause.cell) => reasons.push(format!("{} is filled", cause.cell)),
            Unit::House(..) => reasons.push(format!("{} rules out {}", cause.cell, words::and(cells))),
        }
    }
    if reasons.is_empty() { "nothing else fits".into() } else { words::clauses(reasons) }
}
