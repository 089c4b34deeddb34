//! The patterns of two and three almost locked sets.

use itertools::Itertools;

use super::almost_locked::{Set, conclude, contest, introduce, premises, sets};
use crate::state::deduction::{Pattern, Search};
use crate::state::unit::Unit;
use crate::step::candidate_set::CandidateSet;
use crate::step::words::{cannot_be, or};
use crate::{Candidates, Step};
use board::{Digit, DigitSet};

/// Sudoku Explainer calls it a wing when one set is a single cell, and needs a forcing chain for the others.
fn xz_rating(smaller: usize, larger: usize) -> u8 {
    match (smaller, larger) {
        (1, ..=3) => 55,
        (1, 4) => 63,
        (1, 5) => 66,
        _ => 80 + ((smaller + larger) as u8).saturating_sub(4) / 2,
    }
}

pub fn xz(search: &mut Search) {
    let board = search.board;
    let sets = sets(board);
    for (index, one) in sets.iter().enumerate() {
        for other in sets[index + 1..].iter().filter(|other| !one.set.cells.intersects(other.set.cells)) {
            let rating = xz_rating(one.size, other.size);
            if !search.wants(rating) {
                break;
            }
            let contested = one.contested(other, board);
            if let Some(link) = contested.single() {
                for digit in (one.reaching & other.reaching) - link {
                    let scope = CandidateSet::of(digit, one.seen_with(other, digit));
                    search.ban_rated(rating, scope, Xz { sets: [one.set, other.set], link, digit });
                }
            } else if contested.len() == 2 {
                let shared = contested.iter().map(|digit| CandidateSet::of(digit, one.seen_with(other, digit)));
                let locked = [one, other].into_iter().flat_map(|set| {
                    (set.reaching - contested).iter().map(|digit| CandidateSet::of(digit, set.seen[digit.index()]))
                });
                search.ban_rated(
                    rating,
                    shared.chain(locked).collect(),
                    Ring { sets: [one.set, other.set], contested },
                );
            }
        }
    }
}

pub fn xy_wings(search: &mut Search) {
    let board = search.board;
    let sets = sets(board);
    let rating = |cells: usize| 82 + (cells as u8).saturating_sub(5) / 2;
    for pivot in &sets {
        if !search.wants(rating(pivot.size + 2)) {
            break;
        }
        let linked = sets.iter().flat_map(|wing| pivot.contested(wing, board).iter().map(move |link| (wing, link)));
        let linked = linked.collect_vec();
        for (index, &(one, first)) in linked.iter().enumerate() {
            for &(other, second) in linked[index + 1..].iter().filter(|&&(_, second)| second != first) {
                let rating = rating(pivot.size + one.size + other.size);
                if !search.wants(rating) {
                    break;
                }
                for digit in (one.reaching & other.reaching) - first - second {
                    let banned = one.seen_with(other, digit);
                    if !banned.is_empty() && !one.set.cells.is_subset(other.set.cells) {
                        let wing = Wing { sets: [one.set, pivot.set, other.set], links: [first, second], digit };
                        search.ban_rated(rating, CandidateSet::of(digit, banned), wing);
                    }
                }
            }
        }
    }
}

/// Two sets that contest `link`, so that one of them holds `digit`.
struct Xz {
    sets: [Set; 2],
    link: Digit,
    digit: Digit,
}

impl Pattern for Xz {
    fn premises(&self) -> Vec<Unit> {
        premises(&self.sets)
    }

    fn explain(&self, board: &Candidates, step: &mut Step) {
        let Self { sets, link, digit } = *self;
        step.text = format!(
            "{}\n{} The other must use all its remaining digits, including {digit}.\n{}",
            introduce(&sets, board, step),
            contest(&sets, [0, 1], link, board, step),
            conclude(sets, digit, board, step)
        );
    }
}

/// Two sets that contest two digits.
struct Ring {
    sets: [Set; 2],
    contested: DigitSet,
}

impl Pattern for Ring {
    fn premises(&self) -> Vec<Unit> {
        premises(&self.sets)
    }

    fn explain(&self, board: &Candidates, step: &mut Step) {
        step.title = "Doubly linked ALS-XZ".into();
        let bans = step.ban.clone();
        let outcome = |digit: Digit| {
            let places = self.sets.map(|set| set.node(board, digit).cells);
            let groups = if self.contested.contains(digit) { vec![places[0] | places[1]] } else { places.into() };
            groups
                .into_iter()
                .filter(|cells| !cells.is_empty())
                .filter_map(|cells| {
                    let seen = bans
                        .iter()
                        .filter(|ban| ban.digit == digit && board.rules().common_house_peers(cells).contains(ban.cell));
                    let seen = seen.copied().collect_vec();
                    (!seen.is_empty()).then(|| format!("  {} is {digit}, so {}.", or(cells), cannot_be(&seen)))
                })
                .collect_vec()
        };
        step.text = format!(
            "{}\n{}\nNeither can spare both, so one group lacks {}, and each must use all its remaining digits:\n{}",
            introduce(&self.sets, board, step),
            self.contested.iter().map(|digit| contest(&self.sets, [0, 1], digit, board, step)).join("\n"),
            self.contested.iter().join(" and the other lacks "),
            board.side().digits().iter().flat_map(outcome).join("\n")
        );
    }
}

/// Three sets, of which the middle one contests a different digit with each of the others.
struct Wing {
    sets: [Set; 3],
    links: [Digit; 2],
    digit: Digit,
}

impl Pattern for Wing {
    fn premises(&self) -> Vec<Unit> {
        premises(&self.sets)
    }

    fn explain(&self, board: &Candidates, step: &mut Step) {
        let Self { sets, links: [first, second], digit } = *self;
        step.text = format!(
            "{}\n{}\n{}\nB cannot spare both {first} and {second}. If it has {first}, A cannot, and if it has {second}, C \
             cannot. So A or C must use all its remaining digits, including {digit}.\n{}",
            introduce(&sets, board, step),
            contest(&sets, [0, 1], first, board, step),
            contest(&sets, [1, 2], second, board, step),
            conclude([sets[0], sets[2]], digit, board, step)
        );
    }
}
