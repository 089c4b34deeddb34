//! Skyscrapers, kites and empty rectangles: the chains of two strong links on one digit that have names.

use itertools::iproduct;

use super::chains::Chain;
use super::links::{self, Strong};
use crate::state::deduction::{Pattern, Search};
use crate::state::unit::Unit;
use crate::step::words::{self, and, or};
use crate::{Candidates, Step};
use board::HouseKind::{self, Column, Row};

pub fn skyscrapers(search: &mut Search) {
    let board = search.board;
    for pattern in pairs(search, false, |one, other| {
        let joined_by_line =
            board.rules().houses_holding(one.to.cells | other.from.cells).any(|house| house.kind().is_line());
        one.kind() == other.kind() && is_in_line(one) && one.ground.house() < other.ground.house() && joined_by_line
    }) {
        search.ban(pattern.0.scope(|node| board.excluded_in_houses(node)), pattern);
    }
}

pub fn kites(search: &mut Search) {
    let board = search.board;
    for pattern in pairs(search, false, |one, other| {
        let joined_by_box =
            board.rules().houses_holding(one.to.cells | other.from.cells).any(|house| !house.kind().is_line());
        (one.kind(), other.kind()) == (Some(Row), Some(Column)) && joined_by_box
    }) {
        search.ban(pattern.0.scope(|node| board.excluded_in_houses(node)), pattern);
    }
}

pub fn empty_rectangles(search: &mut Search) {
    let board = search.board;
    for pattern in pairs(search, true, |one, other| {
        let is_bent = || board.rules().houses_holding(one.from.cells | one.to.cells).count() == 1;
        !is_in_line(one) && is_in_line(other) && !other.is_grouped() && is_bent()
    }) {
        let rating = if pattern.0.links[0].is_grouped() { 43 } else { 41 };
        search.ban_rated(rating, pattern.0.scope(|node| board.excluded_in_houses(node)), pattern);
    }
}

fn is_in_line(link: &Strong) -> bool {
    link.kind().is_some_and(HouseKind::is_line)
}

/// The chains of two links, with no cell in common, that have this shape.
fn pairs(search: &Search, grouped: bool, has_shape: impl Fn(&Strong, &Strong) -> bool) -> Vec<TwoLinks> {
    let (board, mut found) = (search.board, Vec::new());
    for digit in search.promising_digits() {
        let links = links::in_houses(board, digit, grouped);
        for (&one, &other) in iproduct!(&links, &links) {
            let apart = !(one.from.cells | one.to.cells).intersects(other.from.cells | other.to.cells);
            if apart && links::is_weak(board, one.to, other.from) && has_shape(&one, &other) {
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

    fn explain(&self, board: &Candidates, step: &mut Step) {
        self.0.draw(step);
        let (one, other) = (self.0.links[0], self.0.links[1]);
        let digit = one.from.digit;
        let (joined, ends) = (one.to.cells | other.from.cells, one.from.cells | other.to.cells);
        let places = [one, other].map(|link| or(link.from.cells | link.to.cells));
        let joint = board.rules().houses_holding(joined).next().map_or("houses".into(), |house| house.to_string());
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
            words::seen_by_all(board.rules(), ends, digit, &step.ban)
        );
    }
}
