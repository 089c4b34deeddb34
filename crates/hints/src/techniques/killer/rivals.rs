//! Cages and cells that compete for digits: conflicting combinations, and killer pairs and triples.

use std::fmt;

use itertools::Itertools;

use super::combinations::{conclude, list_fitting};
use super::{Remainder, added, alternatives};
use crate::state::deduction::{Pattern, Search};
use crate::state::unit::Unit;
use crate::step::candidate_set::CandidateSet;
use crate::step::words::{self, and, cannot_be, capital, count, or};
use crate::{Candidates, Role, Step};
use board::{Cage, Cell, CellSet, Digit, DigitSet, House};

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Rival {
    Cell(Cell),
    Cage(Cage),
}

impl Rival {
    fn cells(self) -> CellSet {
        match self {
            Self::Cell(cell) => cell.into(),
            Self::Cage(cage) => cage.cells,
        }
    }

    /// Whether it has nothing left once these cells lose these digits.
    fn is_starved(self, board: &Candidates, digits: DigitSet, cells: CellSet) -> bool {
        match self {
            Self::Cell(cell) => cells.contains(cell) && board.get(cell).is_subset(digits),
            Self::Cage(cage) => cage.cells.intersects(cells) && !Remainder::of(board, cage).survives(digits, cells),
        }
    }

    /// Marks it, and says what it can be.
    fn describe(self, board: &Candidates, step: &mut Step) -> String {
        step.targets |= self.cells() & board.empty();
        match self {
            Self::Cell(cell) => format!("{cell} can only be {}", or(board.get(cell))),
            Self::Cage(cage) => {
                let remainder = Remainder::of(board, cage);
                remainder.introduce(step);
                let rest = if remainder.open == cage.cells { "" } else { "the rest of " };
                format!("{rest}{cage} can only be {}", alternatives(&remainder.fitting()))
            }
        }
    }
}

impl fmt::Display for Rival {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Cell(cell) => cell.fmt(f),
            Self::Cage(cage) => cage.fmt(f),
        }
    }
}

pub fn conflicts(search: &mut Search) {
    let board = search.board;
    for remainder in Remainder::all(board) {
        let seen = board.rules().common_peers(remainder.open) & board.empty();
        let cages = seen.iter().filter_map(|cell| board.rules().cage_of(cell)).unique().map(Rival::Cage);
        let all = Conflict { cage: remainder.cage, rivals: seen.iter().map(Rival::Cell).chain(cages).collect() };
        let rivals = all.dropped(board).into_iter().map(|(_, rival)| rival).unique().collect_vec();
        if !rivals.is_empty() {
            let pattern = Conflict { rivals, ..all };
            search.ban(pattern.scope(board), pattern);
        }
    }
}

struct Conflict {
    cage: Cage,
    rivals: Vec<Rival>,
}

impl Conflict {
    /// The cage's combinations that would leave a rival with no way to be filled, each with that rival.
    fn dropped(&self, board: &Candidates) -> Vec<(DigitSet, Rival)> {
        let remainder = Remainder::of(board, self.cage);
        let seen = board.rules().common_peers(remainder.open) & board.empty();
        let starved = |digits| Some((digits, *self.rivals.iter().find(|rival| rival.is_starved(board, digits, seen))?));
        remainder.fitting().into_iter().filter_map(starved).collect()
    }

    fn kept(&self, board: &Candidates) -> Vec<DigitSet> {
        let (dropped, mut kept) = (self.dropped(board), Remainder::of(board, self.cage).fitting());
        kept.retain(|digits| dropped.iter().all(|(other, _)| other != digits));
        kept
    }

    fn scope(&self, board: &Candidates) -> CandidateSet {
        let remainder = Remainder::of(board, self.cage);
        remainder.ruled_out_by(&self.kept(board)) - remainder.ruled_out_by(&remainder.fitting())
    }
}

impl Pattern for Conflict {
    fn premises(&self) -> Vec<Unit> {
        Unit::cells(self.rivals.iter().map(|rival| rival.cells()).collect::<CellSet>() | self.cage.cells).collect()
    }

    fn scope_on(&self, board: &Candidates) -> Option<CandidateSet> {
        Some(self.scope(board))
    }

    fn explain(&self, board: &Candidates, step: &mut Step) {
        let (remainder, kept) = (Remainder::of(board, self.cage), self.kept(board));
        let mut lines = vec![list_fitting(remainder, board, step)];
        let seen = board.rules().common_peers(remainder.open) & board.empty();
        for (digits, rival) in self.dropped(board) {
            step.mark(CandidateSet::of(board.side().digits(), rival.cells()) & *board.all(), Role::Second);
            lines.push(format!(
                "{}, and {} would leave it nothing, by taking those digits from {}.",
                capital_unless_cell(rival.describe(board, step)),
                added(digits),
                and(rival.cells() & seen)
            ));
        }
        lines.push(format!("That leaves {}. {}", alternatives(&kept), conclude(remainder, &kept, board, step)));
        step.look = format!(
            "Look at {}, and at what each of its combinations would leave for {}.",
            self.cage,
            and(&self.rivals)
        );
        step.text = lines.join("\n");
    }
}

/// Capitalises a phrase to start a sentence, unless it begins with a cell's name, such as `r4c7`.
fn capital_unless_cell(phrase: String) -> String {
    if phrase.starts_with('r') { phrase } else { capital(phrase) }
}

pub fn tuples(search: &mut Search) {
    let board = search.board;
    let cages = Remainder::all(board).map(|remainder| (remainder, remainder.fitting())).collect_vec();
    for house in board.houses() {
        let open = board.cells_of(house) & board.empty();
        let cages =
            cages.iter().filter(|(cage, fitting)| (cage.open & open).len() > 1 && !fitting.is_empty()).collect_vec();
        let missing = board.union(open).iter().collect_vec();
        for digits in (2..=3).filter(|_| !cages.is_empty()).flat_map(|size| missing.iter().copied().combinations(size))
        {
            let digits: DigitSet = digits.into_iter().collect();
            let shares =
                |fitting: &[DigitSet]| fitting.iter().map(|&other| (other & digits).len()).minmax().into_option();
            let cages = cages.iter().filter_map(|(cage, fitting)| Some((*cage, shares(fitting)?)));
            naked(search, Tuple { house, digits, holders: Vec::new(), is_hidden: false }, cages.clone());
            hidden(search, Tuple { house, digits, holders: Vec::new(), is_hidden: true }, cages);
        }
    }
}

/// A cage, with the fewest and the most of a tuple's digits that its combinations have.
type Share<'a> = (Remainder<'a>, (usize, usize));

/// Cages and cells that need all of the digits between them.
fn naked<'a>(search: &mut Search, mut tuple: Tuple, cages: impl Iterator<Item = Share<'a>>) {
    let board = search.board;
    let mut rest = board.cells_of(tuple.house) & board.empty();
    for (remainder, (fewest, _)) in cages {
        if fewest > 0 && remainder.open.is_subset(rest) {
            tuple.holders.push((Rival::Cage(remainder.cage), fewest));
            rest -= remainder.open;
        }
    }
    let has_cage = !tuple.holders.is_empty();
    for cell in rest.iter().filter(|&cell| has_cage && board.get(cell).is_subset(tuple.digits)) {
        tuple.holders.push((Rival::Cell(cell), 1));
        rest -= cell;
    }
    if tuple.is_whole() {
        search.ban(CandidateSet::of(tuple.digits, board.cells_of(tuple.house) - tuple.cells()), tuple);
    }
}

/// Cages that cannot hold all of the digits, so that the other places must hold the rest.
fn hidden<'a>(search: &mut Search, mut tuple: Tuple, cages: impl Iterator<Item = Share<'a>>) {
    let board = search.board;
    let mut rest =
        tuple.digits.iter().map(|digit| board.places(digit)).collect::<CellSet>() & board.cells_of(tuple.house);
    for (remainder, (_, most)) in cages {
        if most > 0 && most < (remainder.open & rest).len() {
            tuple.holders.push((Rival::Cage(remainder.cage), most));
            rest -= remainder.open;
        }
    }
    if !tuple.holders.is_empty() {
        tuple.holders.extend(rest.iter().map(|cell| (Rival::Cell(cell), 1)));
        if tuple.is_whole() {
            search.ban(CandidateSet::of(search.board.side().digits() - tuple.digits, rest), tuple);
        }
    }
}

struct Tuple {
    house: House,
    digits: DigitSet,
    /// The cages and cells, each with how many of the digits it must hold. In a hidden tuple, the number is how many it
    /// can hold.
    holders: Vec<(Rival, usize)>,
    is_hidden: bool,
}

impl Tuple {
    fn is_whole(&self) -> bool {
        self.holders.len() > 1 && self.holders.iter().map(|holder| holder.1).sum::<usize>() == self.digits.len()
    }

    fn cells(&self) -> CellSet {
        self.holders.iter().map(|holder| holder.0.cells()).collect()
    }
}

impl Pattern for Tuple {
    fn premises(&self) -> Vec<Unit> {
        let places = self.digits.iter().filter(|_| self.is_hidden).map(|digit: Digit| Unit::House(self.house, digit));
        Unit::cells(self.cells()).chain(places).collect()
    }

    fn explain(&self, board: &Candidates, step: &mut Step) {
        let Self { house, digits, is_hidden, .. } = *self;
        let (kind, all) = (if digits.len() == 2 { "pair" } else { "triple" }, words::all(digits.len()));
        step.title = format!("{} {kind}", if is_hidden { "Hidden killer" } else { "Killer" });
        step.houses = vec![house];
        step.mark(CandidateSet::of(digits, self.cells() & board.cells_of(house)) & *board.all(), Role::Key);
        step.targets = self.cells() & board.empty();
        let mut lines = vec![format!("{} needs {}.", capital(house), and(digits))];
        for &(holder, share) in self.holders.iter().filter(|holder| !is_hidden || matches!(holder.0, Rival::Cage(_))) {
            let (what, bound) =
                (capital_unless_cell(holder.describe(board, step)), if is_hidden { "at most" } else { "at least" });
            lines.push(format!("{what}, so it takes {bound} {} of them.", count(share)));
        }
        let cells = self.holders.iter().map(|holder| holder.0).filter(|holder| matches!(holder, Rival::Cell(_)));
        lines.push(match is_hidden {
            true => format!("The only other room for them is {}, so {}.", and(cells), cannot_be(&step.ban)),
            false => format!("Between them they use up {all} digits, so {}.", cannot_be(&step.ban)),
        });
        step.look = format!("Look at how the cages in {house} share out {} digits.", count(digits.len()));
        step.text = lines.join("\n");
    }
}
