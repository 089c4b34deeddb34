//! Franken and mutant fish, whose houses may be of any kind.
//!
//! The search starts from a candidate that pattern overlay shows to be false. If it were true, it would rule out the
//! fish's fins and one of its covering houses. So what is left of the base must fit into one house too few.

use itertools::Itertools;

use crate::state::deduction::{Pattern, Search};
use crate::state::placings;
use crate::state::unit::Unit;
use crate::step::candidate_set::CandidateSet;
use crate::step::words::{self, a, and, cannot_be, capital, count, or, plural};
use crate::{Candidates, Role, Step, Technique};
use board::{Cell, CellSet, Digit, House, HouseKind};

/// The name of a fish of each size, from two houses up.
const NAMES: [&str; 5] = ["X-Wing", "swordfish", "jellyfish", "squirmbag", "whale"];

pub fn franken(search: &mut Search) {
    find(search, &[Some((HouseKind::Row, HouseKind::Column)), Some((HouseKind::Column, HouseKind::Row))]);
}

pub fn mutant(search: &mut Search) {
    find(search, &[None]);
}

/// The kind of line that the base may have, and the kind that the cover may have. With `None`, both may have either.
type Lines = Option<(HouseKind, HouseKind)>;

fn find(search: &mut Search, choices: &[Lines]) {
    let (board, technique) = (search.board, search.technique());
    for digit in search.promising_digits() {
        let (houses, mut banned) = (placings::needing(board, digit), CellSet::EMPTY);
        let targets = placings::unused(board, digit);
        for ((size, &lines), target) in (2..NAMES.len() + 2).cartesian_product(choices).cartesian_product(targets) {
            if banned.contains(target) {
                continue;
            }
            let of_kind = |line: Option<HouseKind>| {
                houses
                    .iter()
                    .copied()
                    .filter(|it| !it.kind().is_line() || line.is_none_or(|line| it.kind() == line))
                    .collect()
            };
            let left = board.places(digit) - board.rules().house_peers(target) - target;
            let (bases, covers) = (of_kind(lines.map(|it| it.0)), of_kind(lines.map(|it| it.1)));
            let hunt = Hunt { board, technique, digit, target, size, left, bases, covers };
            if let Some(fish) = hunt.grow(&mut Vec::new(), 0, CellSet::EMPTY) {
                let cells = fish.banned(board);
                banned |= cells;
                search.ban(CandidateSet::of(digit, cells), fish);
            }
        }
    }
}

/// The search for a fish of one size that rules out one candidate.
struct Hunt<'a> {
    board: &'a Candidates,
    technique: Technique,
    digit: Digit,
    target: Cell,
    size: usize,
    /// The places that the digit would have left if it were in the target.
    left: CellSet,
    bases: Vec<House>,
    covers: Vec<House>,
}

impl Hunt<'_> {
    /// Adds houses from the index `first` on to a base that has these `places` left.
    fn grow(&self, base: &mut Vec<House>, first: usize, places: CellSet) -> Option<Fish> {
        let cover = self.cover(places, self.size - 1, base)?;
        if base.len() == self.size {
            return self.fish(base, cover);
        }
        // If a part of the base already fits into too few houses, the fish is a smaller one.
        if !base.is_empty() && self.cover(places, base.len() - 1, base).is_some() {
            return None;
        }
        self.bases.iter().enumerate().skip(first).find_map(|(index, &house)| {
            let cells = self.board.cells_of(house);
            if !cells.intersects(self.left) || cells.intersects(places) || cells.contains(self.target) {
                return None;
            }
            base.push(house);
            let fish = self.grow(base, index + 1, places | (cells & self.left));
            base.pop();
            fish
        })
    }

    /// At most so many houses that hold all these places, and are not of the base.
    fn cover(&self, places: CellSet, most: usize, base: &[House]) -> Option<Vec<House>> {
        let Some(cell) = places.first() else { return Some(Vec::new()) };
        let fewer = most.checked_sub(1)?;
        let mut houses =
            self.board.rules().houses_of(cell).iter().filter(|it| self.covers.contains(it) && !base.contains(it));
        houses.find_map(|&house| {
            let mut cover = self.cover(places - self.board.cells_of(house), fewer, base)?;
            cover.push(house);
            Some(cover)
        })
    }

    /// Completes the cover with the house of the target that leaves the fewest fins.
    fn fish(&self, base: &[House], cover: Vec<House>) -> Option<Fish> {
        let with = |&last: &House| Fish {
            digit: self.digit,
            base: base.into(),
            cover: cover.iter().copied().chain([last]).sorted().collect(),
        };
        let places = self.board.places(self.digit) & cells_of(self.board, base);
        let lasts = self.board.rules().houses_of(self.target).iter();
        let fishes =
            lasts.filter(|&&it| self.covers.contains(&it) && self.board.cells_of(it).intersects(places)).map(with);
        let is_wanted = |fish: &Fish| fish.technique() == Some(self.technique) && fish.cover.len() == self.size;
        fishes.filter(is_wanted).min_by_key(|fish| fish.fins(self.board).len())
    }
}

fn cells_of(board: &Candidates, houses: &[House]) -> CellSet {
    houses.iter().map(|&house| board.cells_of(house)).collect()
}

struct Fish {
    digit: Digit,
    base: Vec<House>,
    cover: Vec<House>,
}

impl Fish {
    /// What kind of fish it is, unless it is a plain one of rows against columns.
    fn technique(&self) -> Option<Technique> {
        let lacks = |houses: &[House], kind| houses.iter().all(|house| house.kind() != kind);
        let is_apart = |one, other| lacks(&self.base, one) && lacks(&self.cover, other);
        match is_apart(HouseKind::Row, HouseKind::Column) || is_apart(HouseKind::Column, HouseKind::Row) {
            true => {
                self.base.iter().chain(&self.cover).any(|it| !it.kind().is_line()).then_some(Technique::FrankenFish)
            }
            false => Some(Technique::MutantFish),
        }
    }

    /// The base's places that lie outside the cover, or that could serve two of its houses at once.
    fn fins(&self, board: &Candidates) -> CellSet {
        let shared =
            self.base.iter().array_combinations().map(|[&one, &other]| board.cells_of(one) & board.cells_of(other));
        ((cells_of(board, &self.base) - cells_of(board, &self.cover)) | shared.collect::<CellSet>())
            & board.places(self.digit)
    }

    fn banned(&self, board: &Candidates) -> CellSet {
        let outside = cells_of(board, &self.cover) - cells_of(board, &self.base);
        self.fins(board).iter().fold(outside, |banned, fin| banned & board.rules().house_peers(fin))
    }
}

impl Pattern for Fish {
    fn premises(&self) -> Vec<Unit> {
        self.base.iter().map(|&house| Unit::House(house, self.digit)).collect()
    }

    fn explain(&self, board: &Candidates, step: &mut Step) {
        let (digit, fins, size) = (self.digit, self.fins(board), self.base.len());
        let (base, cover, bans) = (words::houses(&self.base), words::houses(&self.cover), cannot_be(&step.ban));
        step.targets = board.places(digit) & cells_of(board, &self.base);
        step.mark(CandidateSet::of(digit, fins), Role::Extra);
        step.mark(CandidateSet::of(digit, step.targets), Role::Key);
        let kind = if step.technique == Technique::FrankenFish { "Franken" } else { "mutant" };
        step.title = capital(format!("{}{kind} {}", if fins.is_empty() { "" } else { "finned " }, NAMES[size - 2]));
        step.look =
            format!("Look at {base}: {} other houses cover nearly all their places for one digit.", count(size));
        let used_up =
            format!("these {} {digit}s use up those of {cover}, and no other cell there can have one", count(size));
        let needs = format!("{} each need {}.", capital(base), a(digit));
        step.text = match fins.len() {
            0 => format!("{needs} They share no place for it, and can only have it in {cover}. So {used_up}: {bans}."),
            many => format!(
                "{needs} Apart from {}, they share no place for it, and can only have it in {cover}.\n\
                 If {} is {digit}, no cell that sees {} can be.\nIf {}, {used_up}.\nEither way, {bans}.",
                and(fins),
                or(fins),
                if many == 1 { "it".into() } else { format!("{} of them", words::all(many)) },
                plural(many, "it is not", "none of them is"),
            ),
        };
    }
}
