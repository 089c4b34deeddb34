//! Digits that a cage must hold, because all its combinations have them or because a house has no other room for them.

use itertools::Itertools;

use super::combinations::{conclude, list_fitting};
use super::{Remainder, alternatives};
use crate::state::deduction::{Pattern, Search};
use crate::state::unit::Unit;
use crate::step::candidate_set::CandidateSet;
use crate::step::words::{self, a, and, cannot_be, or};
use crate::{Candidates, Role, Step};
use board::{Cage, Digit, DigitSet, House};

pub fn needed_digits(search: &mut Search) {
    for remainder in Remainder::all(search.board) {
        for digit in needed_by(remainder) {
            let pattern = Needed { cage: remainder.cage, digit };
            search.ban(pattern.scope(search.board), pattern);
        }
    }
}

pub fn locked_digits(search: &mut Search) {
    let board = search.board;
    for (house, digit) in itertools::iproduct!(board.houses(), board.side().digits().iter()) {
        let places = board.places(digit) & board.cells_of(house);
        let cage = places.first().and_then(|first| board.rules().cage_of(first));
        if let Some(cage) = cage.filter(|cage| places.len() > 1 && places.is_subset(cage.cells)) {
            let pattern = Locked { cage, house, digit };
            search.ban(pattern.scope(board), pattern);
        }
    }
}

fn needed_by(remainder: Remainder) -> DigitSet {
    remainder.fitting().into_iter().reduce(|all, digits| all & digits).unwrap_or_default()
}

#[derive(Clone, Copy)]
struct Needed {
    cage: Cage,
    digit: Digit,
}

impl Needed {
    /// If the digit has only one place in the cage, that cell's other candidates are eliminated too.
    fn scope(&self, board: &Candidates) -> CandidateSet {
        let places = board.places(self.digit) & self.cage.cells;
        let own = places.single().map(|cell| CandidateSet::of(board.side().digits() - self.digit, cell));
        CandidateSet::of(self.digit, board.rules().common_peers(places) - self.cage.cells) | own.unwrap_or_default()
    }
}

impl Pattern for Needed {
    fn premises(&self) -> Vec<Unit> {
        Remainder::premises(self.cage)
    }

    fn scope_on(&self, board: &Candidates) -> Option<CandidateSet> {
        needed_by(Remainder::of(board, self.cage)).contains(self.digit).then(|| self.scope(board))
    }

    fn explain(&self, board: &Candidates, step: &mut Step) {
        let (Self { cage, digit }, remainder) = (*self, Remainder::of(board, self.cage));
        let (opening, places) = (list_fitting(remainder, board, step), board.places(digit) & cage.cells);
        let banned = words::cells_of(&step.ban);
        step.houses.extend(board.rules().houses_holding(places | banned).take(1));
        step.mark(CandidateSet::of(digit, places), Role::Key);
        let ending = match (places.len(), step.houses.first()) {
            (1, _) => format!("So {}.", cannot_be(&step.ban)),
            (_, Some(house)) => format!("That is the {digit} of {house}, so {}.", cannot_be(&step.ban)),
            _ => format!(
                "That rules it out of each cell that shares a {} with all of those: {}.",
                words::any_house(board.rules()),
                and(banned)
            ),
        };
        step.look = format!("Look at {cage}: there is a digit that it cannot do without.");
        step.text =
            format!("{opening} The cage needs {} in any case, which must go in {}. {ending}", a(digit), or(places));
    }
}

#[derive(Clone, Copy)]
struct Locked {
    cage: Cage,
    house: House,
    digit: Digit,
}

impl Locked {
    fn combinations(&self, remainder: Remainder) -> Vec<DigitSet> {
        remainder.fitting().into_iter().filter(|digits| digits.contains(self.digit)).collect()
    }

    fn scope(&self, board: &Candidates) -> CandidateSet {
        let remainder = Remainder::of(board, self.cage);
        let lost = remainder.ruled_out_by(&self.combinations(remainder)) - remainder.ruled_out_by(&remainder.fitting());
        lost | CandidateSet::of(self.digit, remainder.open - board.cells_of(self.house))
    }
}

impl Pattern for Locked {
    fn premises(&self) -> Vec<Unit> {
        Unit::cells(self.cage.cells).chain([Unit::House(self.house, self.digit)]).collect()
    }

    fn scope_on(&self, board: &Candidates) -> Option<CandidateSet> {
        (board.places(self.digit) & board.cells_of(self.house)).is_subset(self.cage.cells).then(|| self.scope(board))
    }

    fn explain(&self, board: &Candidates, step: &mut Step) {
        let (Self { cage, house, digit }, remainder) = (*self, Remainder::of(board, self.cage));
        let (opening, places) = (remainder.introduce(step), board.places(digit) & board.cells_of(house));
        step.mark(CandidateSet::of(digit, places), Role::Extra);
        let all = step.ban.clone();
        let repeats = step.ban.extract_if(.., |ban| ban.digit == digit && !places.contains(ban.cell)).collect_vec();
        let mut sentences = vec![format!("In {house}, {digit} can only go in {}, so {cage} has it there.", or(places))];
        sentences
            .extend((!repeats.is_empty()).then(|| format!("It cannot have it twice, so {}.", cannot_be(&repeats))));
        if !step.ban.is_empty() {
            let combinations = self.combinations(remainder);
            sentences.push(format!("{opening} With {} that can only be {}.", a(digit), alternatives(&combinations)));
            sentences.push(conclude(remainder, &combinations, board, step));
        }
        step.ban = all;
        step.marks.retain(|mark| mark.digit != digit || places.contains(mark.cell));
        step.look = format!("Look at {house}: one digit fits only in {cage}.");
        step.text = sentences.join(" ");
    }
}
