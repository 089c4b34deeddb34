//! Fish: some lines have all their places for a digit in equally many crossing lines. A finned fish also has a few
//! places outside them.

use itertools::Itertools;

use super::subsets;
use crate::state::deduction::{Pattern, Search};
use crate::state::unit::Unit;
use crate::step::candidate_set::CandidateSet;
use crate::step::words::{self, a, and, cannot_be, capital, count, or, plural};
use crate::{Candidates, Role, Step, Technique};
use board::{Cell, CellSet, Digit, House, HouseKind};

/// Fins share a box with one of the fish's crossing lines, so in a box of 3×3 cells they add at most two more lines.
const MOST_FIN_LINES: usize = 2;

pub fn basic<const SIZE: usize>(search: &mut Search) {
    find(search, SIZE, false);
}

pub fn finned<const SIZE: usize>(search: &mut Search) {
    find(search, SIZE, true);
}

fn find(search: &mut Search, size: usize, finned: bool) {
    let board = search.board;
    let widest = if finned { size + MOST_FIN_LINES } else { size };
    for digit in search.promising_digits() {
        let places = search.board.places(digit);
        for (along, across) in [(HouseKind::Row, HouseKind::Column), (HouseKind::Column, HouseKind::Row)] {
            let place = if along == HouseKind::Row { Cell::column } else { Cell::row };
            let crossed = |line: CellSet| (places & line).iter().map(|cell| 1 << place(cell)).sum::<u16>();
            let lines = board.houses_of_kind(along).map(|line| board.cells_of(line)).map(|line| (line, crossed(line)));
            let lines = lines.filter(|(_, crossed)| crossed.count_ones() > 1).collect_vec();
            subsets::each(&lines, size..=size, widest, |base, crossed| {
                let crossing = board.houses_of_kind(across).filter(|line| crossed >> line.number() & 1 == 1);
                let crossing = crossing.map(|line| (board.cells_of(line), 0)).collect_vec();
                subsets::each(&crossing, size..=size, 0, |cover, _| {
                    let fins = (places & base) - cover;
                    let of_fins = board.rules().houses_holding(fins).last().map(|house| board.cells_of(house));
                    let banned = (cover - base) & if fins.is_empty() { cover } else { of_fins.unwrap_or_default() };
                    if fins.is_empty() != finned && banned.intersects(places) {
                        let fish = Fish { digit, along, across, base, cover, fins };
                        if fish.fewest_in_a_line(board) > 0 {
                            search.ban(CandidateSet::of(digit, banned), fish);
                        }
                    }
                });
            });
        }
    }
}

/// `base` and `cover` are whole lines, of the kinds `along` and `across`.
struct Fish {
    digit: Digit,
    along: HouseKind,
    across: HouseKind,
    base: CellSet,
    cover: CellSet,
    fins: CellSet,
}

/// The rows or the columns that these cells lie in.
fn lines(kind: HouseKind, cells: CellSet) -> Vec<House> {
    let number = if kind == HouseKind::Row { Cell::row } else { Cell::column };
    cells.iter().map(number).unique().map(|number| House::of(kind, number)).collect()
}

impl Fish {
    /// The fewest places for the digit in any base line, not counting fins. If that is one the fish is called sashimi,
    /// and if it is zero there is no fish.
    fn fewest_in_a_line(&self, board: &Candidates) -> usize {
        let places = board.places(self.digit);
        let counts =
            lines(self.along, self.base).into_iter().map(|line| (board.cells_of(line) & places & self.cover).len());
        counts.min().unwrap_or(0)
    }
}

impl Pattern for Fish {
    fn premises(&self) -> Vec<Unit> {
        lines(self.along, self.base).into_iter().map(|line| Unit::House(line, self.digit)).collect()
    }

    fn explain(&self, board: &Candidates, step: &mut Step) {
        let Self { digit, along, across, fins, .. } = *self;
        let size = step.houses.len();
        let (base, cover) = (words::houses(&step.houses), words::houses(&lines(across, self.cover)));
        let (number, one, bans) = (count(size), a(digit), cannot_be(&step.ban));
        step.targets = board.places(digit) & self.base;
        step.mark(CandidateSet::of(digit, fins), Role::Extra);
        step.mark(CandidateSet::of(digit, step.targets), Role::Key);
        if fins.is_empty() {
            step.look = format!("Look at {base}: they keep one digit to the same {number} {across}s.");
            step.text = format!(
                "{} each need {one}, and can only have it in {cover}. A {across} holds only one {digit}, so between \
                 them these {number} {along}s use up the {digit}s of {} {across}s. No other cell in those {across}s can \
                 have one: {bans}.",
                capital(&base),
                words::all(size)
            );
            return;
        }
        let name = [Technique::XWing, Technique::Swordfish, Technique::Jellyfish][size - 2].title();
        let name = if size == 2 { name } else { name.to_lowercase() };
        let sashimi = self.fewest_in_a_line(board) == 1;
        step.title = format!("{} {name}", if sashimi { "Sashimi" } else { "Finned" });
        step.look = format!("Look at {base}: they almost keep one digit to the same {number} {across}s.");
        step.text = format!(
            "{} each need {one}. Apart from {}, they can only have it in {cover}.\n\
             If {} is {digit}, no other cell of {} can be.\n\
             If {}, these {number} {along}s use up the {digit}s of {cover} between them, and no other cell in those \
             {across}s can have one.\n\
             Either way, {bans}.",
            capital(&base),
            and(fins),
            or(fins),
            board.rules().houses_holding(fins).last().iter().join(""),
            plural(fins.len(), "it is not", "none of them is"),
        );
    }
}
