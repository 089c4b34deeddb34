//! The patterns of any number of almost locked sets: in a row, or around one cell.

use std::collections::{HashSet, VecDeque};

use itertools::Itertools;

use super::almost_locked::{Indexed, NAMES, Set, conclude, contest, introduce, premises, sets};
use crate::state::deduction::{Pattern, Search};
use crate::state::unit::Unit;
use crate::step::candidate_set::CandidateSet;
use crate::step::words::{self, a, or};
use crate::{Candidate, Candidates, Role, Step};
use board::{Cell, CellSet, Digit};

/// With fewer sets, a chain has a name of its own.
const FEWEST_IN_A_CHAIN: usize = 4;
const MOST_PETALS: usize = 4;

/// Sets by their indices, each with the digit that it lacks if the first lacks its own.
type Trail = Vec<(usize, Digit)>;

pub fn xy_chains(search: &mut Search) {
    let board = search.board;
    let sets = sets(board);
    let contests_of = |one: &Indexed| {
        let with = |(index, other)| one.contested(other, board).iter().map(move |link| (index, link));
        sets.iter().enumerate().flat_map(with).collect_vec()
    };
    let contests = sets.iter().map(contests_of).collect_vec();
    let mut chains = Vec::new();
    for (start, digit) in
        sets.iter().enumerate().flat_map(|(index, it)| it.reaching.iter().map(move |digit| (index, digit)))
    {
        for trail in shortest_trails(&contests, (start, digit)) {
            let (end, lacked) = trail[trail.len() - 1];
            let banned = sets[start].seen_with(&sets[end], digit);
            if trail.len() >= FEWEST_IN_A_CHAIN && lacked != digit && !banned.is_empty() {
                chains.push((trail, digit, banned));
            }
        }
    }
    chains.sort_by_cached_key(|(trail, ..)| trail.iter().map(|&(index, _)| sets[index].size).sum::<usize>());
    for (trail, digit, banned) in chains.into_iter().unique_by(|&(_, digit, banned)| (digit, banned)) {
        let (sets, lacked) = trail.into_iter().map(|(index, lacked)| (sets[index].set, lacked)).unzip();
        search.ban(CandidateSet::of(digit, banned), Chain { sets, lacked });
    }
}

/// The shortest trail to each set and digit that can be reached, without passing a set twice.
fn shortest_trails(contests: &[Vec<(usize, Digit)>], start: (usize, Digit)) -> Vec<Trail> {
    let (mut trails, mut waiting, mut reached) = (Vec::new(), VecDeque::from([vec![start]]), HashSet::from([start]));
    while let Some(trail) = waiting.pop_front() {
        let (last, lacked) = trail[trail.len() - 1];
        for &(next, link) in contests[last].iter().filter(|_| trail.len() < NAMES.len()) {
            if link != lacked && trail.iter().all(|&(passed, _)| passed != next) && reached.insert((next, link)) {
                waiting.push_back([&trail[..], &[(next, link)]].concat());
            }
        }
        trails.push(trail);
    }
    trails
}

struct Chain {
    sets: Vec<Set>,
    /// The digit that each set lacks, if the first one lacks the digit that is eliminated.
    lacked: Vec<Digit>,
}

impl Pattern for Chain {
    fn premises(&self) -> Vec<Unit> {
        premises(&self.sets)
    }

    fn explain(&self, board: &Candidates, step: &mut Step) {
        let (sets, digit, last) = (&self.sets, self.lacked[0], self.sets.len() - 1);
        let mut lines = vec![introduce(sets, board, step), format!("Suppose that A has no {digit}.")];
        for (next, &link) in self.lacked.iter().enumerate().skip(1) {
            let why = contest(sets, [next - 1, next], link, board, step);
            lines.push(format!("Then {} has {}. {why}", NAMES[next - 1], a(link)));
        }
        lines.push(format!("Then {} must use all its remaining digits, including {digit}.", NAMES[last]));
        lines.push(conclude([sets[0], sets[last]], digit, board, step));
        step.text = lines.join("\n");
    }
}

pub fn death_blossoms(search: &mut Search) {
    let board = search.board;
    let sets = sets(board);
    for stem in board.empty().iter().filter(|&cell| (2..=MOST_PETALS).contains(&board.get(cell).len())) {
        let locked_by = |digit: Digit| sets.iter().filter(|it| it.seen[digit.index()].contains(stem)).collect_vec();
        let choices = board.get(stem).iter().map(locked_by).collect_vec();
        for digit in board.side().digits() - board.get(stem) {
            let petals_against = |cell| -> Option<Vec<&Indexed>> {
                choices
                    .iter()
                    .map(|sets| sets.iter().copied().find(|it| it.seen[digit.index()].contains(cell)))
                    .collect()
            };
            for petals in board.places(digit).iter().filter_map(petals_against) {
                let banned = petals.iter().fold(board.places(digit), |cells, it| cells & it.seen[digit.index()]);
                let petals = petals.iter().map(|petal| petal.set).collect_vec();
                if petals.iter().map(|petal| petal.cells).all_unique() {
                    search.ban(CandidateSet::of(digit, banned), Blossom { stem, petals, digit });
                }
            }
        }
    }
}

struct Blossom {
    stem: Cell,
    /// The set that each candidate of the stem locks.
    petals: Vec<Set>,
    digit: Digit,
}

impl Pattern for Blossom {
    fn premises(&self) -> Vec<Unit> {
        premises(&self.petals).into_iter().chain([Unit::Cell(self.stem)]).collect()
    }

    fn explain(&self, board: &Candidates, step: &mut Step) {
        let Self { stem, ref petals, digit } = *self;
        let mut lines = vec![introduce(petals, board, step), format!("{stem} can only be {}.", or(board.get(stem)))];
        step.targets |= stem;
        step.mark(CandidateSet::of(board.get(stem), stem), Role::Extra);
        for ((link, petal), name) in board.get(stem).iter().zip(petals).zip(NAMES) {
            step.link(Candidate { cell: stem, digit: link }, petal.node(board, link), false);
            lines.push(format!(
                "If it is {link}, it rules out each {link} of {name}, and {name} must have {}.",
                a(digit)
            ));
        }
        let holders: CellSet = petals.iter().map(|petal| petal.node(board, digit).cells).collect();
        let bans = words::seen_by_all(board.rules(), holders, digit, &step.ban);
        step.text = format!("{}\nSo {} is {digit}. {bans}", lines.join("\n"), or(holders));
    }
}
