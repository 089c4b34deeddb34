//! Finds the path to a goal that costs a person least effort.
//!
//! This is Dijkstra's search over deductions. It keeps making the cheapest deduction, counting all that it rests on,
//! until none is cheaper than the best path so far. Harder techniques are tried only where easier ones find nothing, or
//! as one step that replaces many.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use itertools::Itertools;

use crate::state::cost;
use crate::state::deduction::{Deduction, Goal};
use crate::state::run::{Path, Priced, Run};
use crate::state::unit::Unit;
use crate::step::candidate_set::CandidateSet;
use crate::techniques::finders;
use crate::techniques::outlook::Outlook;
use crate::techniques::{nested, reveal, singles, supposition};
use crate::{Candidate, Candidates, Level, Step, Technique, Toolkit};
use board::Grid;

/// The stages of the search, easiest first. The techniques within a stage compete with each other on cost.
const STAGES: [(RangeInclusive<Technique>, Goal); 5] = [
    (Technique::FullHouse..=Technique::NakedQuint, Goal::ALL),
    (Technique::ClueFillings..=Technique::BugPlusOne, Goal::ALL),
    (Technique::AvoidableRectangle..=Technique::AlsXz, Goal::UpTo(74)),
    (Technique::AvoidableRectangle..=Technique::AlsXyWing, Goal::UpTo(82)),
    (Technique::AvoidableRectangle..=Technique::ForcingChain, Goal::Easiest),
];
/// The first stage with chains.
const CHAINS: usize = 2;

// These limits count work instead of time, so that a hint is the same on every machine. If they are reached in a puzzle
// without clues, the planner can still refute candidates one by one.
const MOST_CHAIN_SEARCHES: usize = 60;
const MOST_KILLER_CHAIN_SEARCHES: usize = 30;
const MOST_UNITS_TRIED: usize = 12;
/// A proof about cages, lines or dots with more inner cases than this is too long to be of use, and too slow to find.
const MOST_CASES_WITH_CLUES: usize = 100;

/// Where a path is to lead.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Aim {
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

pub(crate) struct Planner<'a> {
    pub start: &'a Candidates,
    pub solution: &'a Grid,
    pub toolkit: &'a Toolkit,
    /// The candidates that the player's notes leave out.
    pub noted: CandidateSet,
    pub aim: Aim,
}

/// The best path so far, and the cost that a better one must be below.
struct Best {
    path: Option<Path>,
    bound: u32,
}

impl Planner<'_> {
    pub fn cheapest(&self) -> Option<Path> {
        let plain = self.by_techniques(u32::MAX);
        let is_fair = |path: &Path| path.0.iter().all(|made| made.deduction.technique.level() < Level::Evil);
        if plain.as_ref().is_some_and(|plain| is_fair(plain) || self.supposes() && self.aim == Aim::AnyDigit) {
            return plain;
        }
        // Nested chains are much harder to follow, so they are used only if they at least halve the cost.
        let refuted = self
            .by_refutations()
            .filter(|refuted| plain.as_ref().is_none_or(|plain| 2 * refuted.cost() < plain.cost()));
        refuted.or(plain).or_else(|| self.by_revealing())
    }

    /// Does the work of [`Tutor::every`](crate::Tutor::every), on a board without mistakes.
    pub fn every(&self, technique: Technique) -> Vec<Step> {
        let board = self.start;
        let mut found = finders::search(board, Goal::ALL, |other| other == technique);
        if found.is_empty() && technique == Technique::ForcingChain && finders::any_single(board).is_none() {
            let nested = Planner { aim: Aim::AnyDigit, ..*self }.by_refutations();
            found.extend(nested.map(|mut path| path.0.swap_remove(0).deduction));
        }
        found.sort_by_cached_key(|deduction| (deduction.rating, deduction.pattern.premises().len()));
        if technique.level() == Level::Evil {
            found = found.into_iter().unique_by(|deduction| (deduction.set, deduction.bans(board))).collect();
        }
        let steps = found.iter().map(|deduction| deduction.step(board));
        steps.unique_by(|step| (step.targets, step.set.clone(), step.ban.clone())).collect()
    }

    /// Reveals the digit of the cell that was asked about, or else of a cell with the fewest candidates.
    pub fn by_revealing(&self) -> Option<Path> {
        let cell = match self.aim {
            _ if !self.toolkit.has(Technique::Reveal) => return None,
            Aim::AnyDigit => self.start.empty().iter().min_by_key(|&cell| self.start.get(cell).len())?,
            Aim::Place(asked) | Aim::Ban(asked) => asked.cell,
        };
        Some(self.alone(reveal::of(Candidate { cell, digit: self.solution[cell]? })))
    }

    fn alone(&self, deduction: Deduction) -> Path {
        Path(vec![Run::new(self.start, CandidateSet::default()).price(deduction)])
    }

    /// Cages, lines and dots change the search in two ways: they give many more deductions, and singles alone notice late
    /// or never that one of them is broken.
    fn has_clues(&self) -> bool {
        self.start.rules().has_clues()
    }

    /// Whether cases are followed with all the easy techniques. Singles alone get nowhere among clues, and on a large
    /// board they need thousands of cases.
    fn supposes(&self) -> bool {
        self.has_clues() || self.start.side().get() > 9
    }

    /// The cheapest path that the techniques of the ladder give, if it costs less than `bound`.
    pub fn by_techniques(&self, bound: u32) -> Option<Path> {
        let fresh = Run::new(self.start, self.noted);
        if self.aim == Aim::AnyDigit
            && let Some(single) = self.easiest_single()
        {
            return Some(Path(vec![fresh.price(single)]));
        }
        let (mut run, mut best) = (fresh.clone(), Best { path: None, bound });
        let (mut stage, mut highest, mut chain_searches) = (0, 0, 0);
        let most_chain_searches = if self.has_clues() { MOST_KILLER_CHAIN_SEARCHES } else { MOST_CHAIN_SEARCHES };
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
                    let at_once = if self.has_clues() { usize::MAX } else { 1 };
                    run.push_independent(cheap.map(|(_, next)| next).take(at_once));
                    stage = 0;
                }
                None if best.path.is_none() && best.bound > cost::LEAST_PAST_TUPLES => stage += 1,
                _ => break,
            }
        }
        for stage in 1..=highest.max(1) {
            if best.bound > cost::LEAST_PAST_TUPLES {
                self.search(&fresh, stage).iter().for_each(|next| self.try_to_finish(&fresh, next, &mut best));
            }
        }
        let is_goal = |end: &Candidates| !matches!(self.aim, Aim::Ban(unwanted) if end.all().contains(unwanted));
        best.path.map(|path| if self.has_clues() { path.trimmed(self.start, 1, is_goal) } else { path })
    }

    fn easiest_single(&self) -> Option<Deduction> {
        let is_allowed = |technique| technique <= Technique::HiddenSingle && self.toolkit.has(technique);
        finders::search(self.start, Goal::Easiest, is_allowed).into_iter().next()
    }

    fn search(&self, run: &Run, stage: usize) -> Vec<Priced> {
        let (techniques, goal) = &STAGES[stage];
        // These speak of filled cells, and the path may leave out the steps that filled them.
        let counts_filled_cells = |technique| {
            matches!(technique, Technique::FullHouse | Technique::BugPlusOne | Technique::AvoidableRectangle)
        };
        let has_placed = run.board.empty() != self.start.empty();
        let is_allowed = |technique| {
            techniques.contains(&technique)
                && self.toolkit.has(technique)
                && !(has_placed && counts_filled_cells(technique))
        };
        finders::search(&run.board, *goal, is_allowed).into_iter().map(|found| run.price(found)).collect()
    }

    /// Keeps the path that ends with `next`, or with a single that it opens, if there is one and it is the best so far.
    fn try_to_finish(&self, run: &Run, next: &Priced, best: &mut Best) {
        if next.cost >= best.bound {
            return;
        }
        let mut offer = |last: &[&Priced]| {
            let cost = run.cost_with(last);
            if cost < best.bound {
                *best = Best { path: Some(run.path_to(last)), bound: cost };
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
            if self.toolkit.has(single.technique) {
                offer(&[next, &run.price(single)]);
            }
        }
    }

    /// A path of forcing chains, nested as deeply as needed. In a puzzle without clues, every goal has such a path if
    /// the limit allows forcing chains.
    pub fn by_refutations(&self) -> Option<Path> {
        if !self.toolkit.has(Technique::ForcingChain) {
            return None;
        }
        let mut effort = if self.has_clues() { MOST_CASES_WITH_CLUES } else { usize::MAX };
        let units = match self.aim {
            Aim::AnyDigit => Unit::all(self.start).filter(|unit| !unit.is_empty(self.start)).collect(),
            Aim::Place(wanted) => Unit::of(wanted, self.start.rules()).collect_vec(),
            Aim::Ban(unwanted) => {
                return self.by_cases(self.start, unwanted, &mut effort).map(|it| self.alone(it));
            }
        };
        if self.supposes() {
            let (mut outlook, mut known) = (Outlook::of(self.start), BTreeMap::new());
            let mut work = |wrong| *known.entry(wrong).or_insert_with(|| 1.0 + outlook.work_with(wrong));
            let works = units.into_iter().map(|unit| (self.false_options(unit).map(&mut work).sum::<f32>(), unit));
            let (_, easiest) = works.min_by(|one, other| one.0.total_cmp(&other.0))?;
            return self.by_emptying(easiest, &mut effort);
        }
        let estimate =
            |unit: &Unit| self.false_options(*unit).map(|wrong| nested::estimate(self.start, wrong)).sum::<u32>();
        let promising = units.into_iter().sorted_by_cached_key(estimate).take(MOST_UNITS_TRIED);
        let paths = promising.filter_map(|unit| nested::within(&mut effort, |effort| self.by_emptying(unit, effort)));
        paths.min_by_key(Path::cost)
    }

    /// Refutes each false candidate of a unit, and places the true one.
    fn by_emptying(&self, unit: Unit, effort: &mut usize) -> Option<Path> {
        let mut run = Run::new(self.start, CandidateSet::default());
        for wrong in self.false_options(unit).sorted_by_cached_key(|&wrong| nested::estimate(self.start, wrong)) {
            run.push(run.price(self.by_cases(&run.board, wrong, effort)?));
        }
        Some(run.path_to(&[&run.price(singles::last_of(unit, unit.single(&run.board)?))]))
    }

    fn by_cases(&self, board: &Candidates, wrong: Candidate, effort: &mut usize) -> Option<Deduction> {
        if self.supposes() { supposition::refute(board, wrong, effort) } else { nested::refute(board, wrong, effort) }
    }

    fn false_options(&self, unit: Unit) -> impl Iterator<Item = Candidate> {
        unit.options(self.start).filter(|option| self.solution[option.cell] != Some(option.digit))
    }
}
