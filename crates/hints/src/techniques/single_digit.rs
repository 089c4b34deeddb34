//! Skyscrapers, kites and empty rectangles: the chains of two strong links on one digit that have names.

use itertools::{Itertools, iproduct};

use super::chains::Chain;
use super::links::{self, Strong};
use super::shared_houses;
use crate::deduction::{Pattern, Search};
use crate::unit::Unit;
use crate::words::{self, and, or};
use crate::{Candidates, Step};
use board::Digit;
use board::HouseKind::{Box, Column, Row};

pub fn skyscrapers(search: &mut Search) {
    for pattern in pairs(search.board, false, |one, other| {
        let joined_by_line = shared_houses(one.to.cells | other.from.cells).any(|house| house.kind() != Box);
        one.kind() == other.kind() && one.kind() != Some(Box) && one.unit < other.unit && joined_by_line
    }) {
        search.ban(pattern.0.scope(), pattern);
    }
}

pub fn kites(search: &mut Search) {
    for pattern in pairs(search.board, false, |one, other| {
        let joined_by_box = shared_houses(one.to.cells | other.from.cells).any(|house| house.kind() == Box);
        (one.kind(), other.kind()) == (Some(Row), Some(Column)) && joined_by_box
    }) {
        search.ban(pattern.0.scope(), pattern);
    }
}

pub fn empty_rectangles(search: &mut Search) {
    for pattern in pairs(search.board, true, |one, other| {
        let is_bent = || shared_houses(one.from.cells | one.to.cells).count() == 1;
        one.kind() == Some(Box) && other.kind() != Some(Box) && !other.is_grouped() && is_bent()
    }) {
        let rating = if pattern.0.links[0].is_grouped() { 43 } else { 41 };
        search.ban_rated(rating, pattern.0.scope(), pattern);
    }
}

/// The chains of two links, with no cell in common, that have this shape.
fn pairs(board: &Candidates, grouped: bool, has_shape: impl Fn(&Strong, &Strong) -> bool) -> Vec<TwoLinks> {
    let mut found = Vec::new();
    for digit in Digit::all() {
        let links = links::in_houses(board, digit, grouped);
        for (&one, &other) in iproduct!(&links, &links) {
            let apart = !(one.from.cells | one.to.cells).intersects(other.from.cells | other.to.cells);
            if apart && has_shape(&one, &other) && links::is_weak(one.to, other.from) {
                found.push(TwoLinks(Chain { links: vec![one, other], is_loop: false }));
            }
        }
    }
    found
}

struct TwoLinks(Chain);

impl Pattern for TwoLinks {
    fn premises(&self) -> Vec<Unit> {
        self.0.premises()
    }

    fn explain(&self, _: &Candidates, step: &mut Step) {
        self.0.draw(step);
        let (one, other) = (self.0.links[0], self.0.links[1]);
        let digit = one.from.digit;
        let (joined, ends) = (one.to.cells | other.from.cells, one.from.cells | other.to.cells);
        let places = [one, other].map(|link| or(link.from.cells | link.to.cells));
        let joint = shared_houses(joined).take(1).join("");
        step.look = format!("Look at {}: one digit has few places left in each.", words::houses(&step.houses));
        step.text = format!(
            "In {}, {digit} can only go in {}. In {}, it can only go in {}.\n\
             {} share {joint}, so at most one of them is {digit}. So {} or {} has its {digit} somewhere else, which \
             means that {} is {digit}.\n{}",
            step.houses[0],
            places[0],
            step.houses[1],
            places[1],
            and(joined),
            step.houses[0],
            step.houses[1],
            or(ends),
            words::seen_by_all(ends, digit, &step.ban)
        );
    }
}
