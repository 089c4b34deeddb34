//! The route to a goal that costs a person least.
//!
//! It is Dijkstra's search over deductions. The one that is cheapest, with all that it rests on, is made next, until none
//! is cheaper than the best route so far. Harder techniques are tried only where easier ones find nothing, or as one
//! step that replaces many.

use std::cmp::Reverse;
use std::ops::RangeInclusive;

use itertools::Itertools;

use super::candidate_set::CandidateSet;
use super::deduction::{Deduction, Goal};
use super::run::{Priced, Route, Run};
use super::techniques::killer::supposition;
use super::techniques::{nested, reveal, singles};
use super::unit::Unit;
use super::{Candidate, Candidates, Level, Technique, cost, finders};
use board::Grid;

/// The techniques that compete with each other, the easiest first.
const STAGES: [(RangeInclusive<Technique>, Goal); 5] = [
    (Technique::FullHouse..=Technique::NakedQuint, Goal::ALL),
    (Technique::InnieOutieDifference..=Technique::BugPlusOne, Goal::ALL),
    (Technique::XChain..=Technique::AlsXz, Goal::UpTo(74)),
    (Technique::XChain..=Technique::AlsXyWing, Goal::UpTo(82)),
    (Technique::XChain..=Technique::ForcingChain, Goal::Easiest),
];
/// The first stage with chains.
const CHAINS: usize = 2;

// These bound the time of a hint, alike on every machine. In a classic puzzle, refuting candidates one by one is
// always left.
const MOST_CHAIN_SEARCHES: usize = 60;
const MOST_KILLER_CHAIN_SEARCHES: usize = 30;
const MOST_UNITS_TRIED: usize = 12;

/// Where a route is to lead.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Aim {
    AnyDigit,
    Place(Candidate),
    Ban(Candidate),
}

impl Aim {
    fn is_met_by_placing(self, placed: Candidate, board: &Candidates) -> bool {
        match self {
            Self::AnyDigit => true,
            Self::Place(wanted) => placed == wanted,
            Self::Ban(unwanted) => board.excluded_by(placed).contains(unwanted),
        }
    }

    fn is_met_by(self, deduction: &Deduction, board: &Candidates) -> bool {
        let is_banned = || matches!(self, Self::Ban(unwanted) if deduction.scope.contains(unwanted));
        deduction.set.map_or_else(is_banned, |placed| self.is_met_by_placing(placed, board))
    }
}

pub(super) struct Planner<'a> {
    pub start: &'a Candidates,
    pub solution: &'a Grid,
    pub limit: Technique,
    /// The candidates that the player's notes leave out.
    pub noted: CandidateSet,
    pub aim: Aim,
}

/// The best route so far, and the cost that a better one must be below.
struct Best {
    route: Option<Route>,
    bound: u32,
}

impl Planner<'_> {
    pub fn cheapest(&self) -> Option<Route> {
        let plain = self.by_techniques(u32::MAX);
        let is_fair = |route: &Route| route.0.iter().all(|made| made.deduction.technique.level() < Level::Evil);
        if plain.as_ref().is_some_and(is_fair) {
            return plain;
        }
        // Cases within cases are much harder to follow, so they must save much.
        let refuted = self
            .by_refutations()
            .filter(|refuted| plain.as_ref().is_none_or(|plain| 2 * refuted.cost() < plain.cost()));
        refuted.or(plain).or_else(|| self.by_revealing())
    }

    /// The right digit of the cell that is asked about, or else of one with the fewest candidates.
    pub fn by_revealing(&self) -> Option<Route> {
        let cell = match self.aim {
            _ if self.limit < Technique::Reveal => return None,
            Aim::AnyDigit => self.start.empty().iter().min_by_key(|&cell| self.start.get(cell).len())?,
            Aim::Place(asked) | Aim::Ban(asked) => asked.cell,
        };
        Some(self.alone(reveal::of(Candidate { cell, digit: self.solution[cell]? })))
    }

    fn alone(&self, deduction: Deduction) -> Route {
        Route(vec![Run::new(self.start, CandidateSet::default()).price(deduction)])
    }

    fn is_classic(&self) -> bool {
        self.start.rules().is_classic()
    }

    /// The cheapest route that the techniques of the ladder give, if it costs less than `bound`.
    pub fn by_techniques(&self, bound: u32) -> Option<Route> {
        let fresh = Run::new(self.start, self.noted);
        if self.aim == Aim::AnyDigit
            && let Some(single) = self.easiest_single()
        {
            return Some(Route(vec![fresh.price(single)]));
        }
        let (mut run, mut best) = (fresh.clone(), Best { route: None, bound });
        let (mut stage, mut highest, mut chain_searches) = (0, 0, 0);
        let most_chain_searches = if self.is_classic() { MOST_CHAIN_SEARCHES } else { MOST_KILLER_CHAIN_SEARCHES };
        while stage < STAGES.len() && chain_searches < most_chain_searches {
            let found = self.search(&run, stage);
            found.iter().for_each(|next| self.try_to_finish(&run, next, &mut best));
            (highest, chain_searches) = (highest.max(stage), chain_searches + usize::from(stage >= CHAINS));
            let priced = found.into_iter().map(|next| (run.cost_with(&[&next]), next));
            let priced =
                priced.sorted_by_cached_key(|(cost, next)| (*cost, Reverse(next.deduction.bans(&run.board).len())));
            match priced.as_slice().first() {
                Some(&(least, _)) if least < best.bound => {
                    // A killer has many times as many deductions, so all that are nearly as cheap are made at once.
                    let cheap = priced.take_while(|&(cost, _)| cost < best.bound.min(least + least / 2 + 1));
                    run.push_independent(cheap.map(|(_, next)| next).take(if self.is_classic() {
                        1
                    } else {
                        usize::MAX
                    }));
                    stage = 0;
                }
                None if best.route.is_none() && best.bound > cost::LEAST_PAST_TUPLES => stage += 1,
                _ => break,
            }
        }
        for stage in 1..=highest.max(1) {
            if best.bound > cost::LEAST_PAST_TUPLES {
                self.search(&fresh, stage).iter().for_each(|next| self.try_to_finish(&fresh, next, &mut best));
            }
        }
        let is_goal = |end: &Candidates| !matches!(self.aim, Aim::Ban(unwanted) if end.all().contains(unwanted));
        best.route.map(|route| if self.is_classic() { route } else { route.trimmed(self.start, 1, is_goal) })
    }

    fn easiest_single(&self) -> Option<Deduction> {
        let is_allowed = |technique| technique <= self.limit.min(Technique::HiddenSingle);
        finders::search(self.start, Goal::Easiest, is_allowed).into_iter().next()
    }

    fn search(&self, run: &Run, stage: usize) -> Vec<Priced> {
        let (techniques, goal) = &STAGES[stage];
        // These two speak of filled cells, and the route may leave out the steps that filled them.
        let counts_filled_cells = |technique| matches!(technique, Technique::FullHouse | Technique::BugPlusOne);
        let has_placed = run.board.empty() != self.start.empty();
        let is_allowed = |technique| {
            techniques.contains(&technique)
                && technique <= self.limit
                && !(has_placed && counts_filled_cells(technique))
        };
        finders::search(&run.board, *goal, is_allowed).into_iter().map(|found| run.price(found)).collect()
    }

    /// Keeps the route that ends with `next`, or with a single that it opens, if there is one and it is the best so far.
    fn try_to_finish(&self, run: &Run, next: &Priced, best: &mut Best) {
        if next.cost >= best.bound {
            return;
        }
        let mut offer = |last: &[&Priced]| {
            let cost = run.cost_with(last);
            if cost < best.bound {
                *best = Best { route: Some(run.route_to(last)), bound: cost };
            }
        };
        if self.aim.is_met_by(&next.deduction, self.start) {
            return offer(&[next]);
        }
        let opened = next
            .deduction
            .opened_singles(&run.board)
            .filter(|&(_, single)| self.aim.is_met_by_placing(single, self.start));
        for single in opened.map(|(unit, single)| singles::last_of(unit, single)) {
            if single.technique <= self.limit {
                offer(&[next, &run.price(single)]);
            }
        }
    }

    /// A route of forcing chains, nested as deep as it takes. Every classic goal has one, unless the limit forbids it.
    pub fn by_refutations(&self) -> Option<Route> {
        if self.limit < Technique::ForcingChain {
            return None;
        }
        let units = match self.aim {
            Aim::Ban(unwanted) if !self.is_classic() => {
                return supposition::refute(self.start, unwanted).map(|it| self.alone(it));
            }
            _ if !self.is_classic() => return None,
            Aim::AnyDigit => Unit::all().filter(|unit| !unit.is_empty(self.start)).collect(),
            Aim::Place(wanted) => Unit::of(wanted).to_vec(),
            Aim::Ban(unwanted) => {
                return nested::refute(self.start, unwanted, &mut { usize::MAX }).map(|it| self.alone(it));
            }
        };
        let estimate =
            |unit: &Unit| self.false_options(*unit).map(|wrong| nested::estimate(self.start, wrong)).sum::<u32>();
        let mut most_cases = usize::MAX;
        let promising = units.into_iter().sorted_by_cached_key(estimate).take(MOST_UNITS_TRIED);
        let routes =
            promising.filter_map(|unit| nested::within(&mut most_cases, |effort| self.by_emptying(unit, effort)));
        routes.min_by_key(Route::cost)
    }

    /// Refutes each false candidate of a unit, and places the true one.
    fn by_emptying(&self, unit: Unit, effort: &mut usize) -> Option<Route> {
        let mut run = Run::new(self.start, CandidateSet::default());
        for wrong in self.false_options(unit).sorted_by_cached_key(|&wrong| nested::estimate(self.start, wrong)) {
            run.push(run.price(nested::refute(&run.board, wrong, effort)?));
        }
        Some(run.route_to(&[&run.price(singles::last_of(unit, unit.single(&run.board)?))]))
    }

    fn false_options(&self, unit: Unit) -> impl Iterator<Item = Candidate> {
        unit.options(self.start).filter(|option| self.solution[option.cell] != Some(option.digit))
    }
}
