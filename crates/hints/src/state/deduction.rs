//! What the techniques find. Most deductions are never shown, so they are worded only on demand.

use std::cell::OnceCell;
use std::rc::Rc;

use itertools::Itertools;

use crate::state::placings;
use crate::state::unit::Unit;
use crate::step::candidate_set::CandidateSet;
use crate::step::words;
use crate::{Area, Candidate, Candidates, Step, Technique};
use board::DigitSet;

/// The ratings of the singles, in tenths.
pub(crate) const FULL_HOUSE: u8 = 10;
pub(crate) const HIDDEN_IN_BOX: u8 = 12;
pub(crate) const HIDDEN_IN_LINE: u8 = 15;
pub(crate) const NAKED: u8 = 23;

/// An arrangement of candidates that proves something.
pub(crate) trait Pattern {
    /// The units that the proof reads. It must stand on any board where these have the same candidates.
    fn premises(&self) -> Vec<Unit>;

    /// What the pattern eliminates on a board where its premises have more candidates than when it was found. Returns
    /// `None` if the pattern cannot tell.
    fn scope_on(&self, _: &Candidates) -> Option<CandidateSet> {
        None
    }

    /// How many houses a person must add up for it.
    fn addends(&self) -> usize {
        0
    }

    /// Adds the evidence and the wording to a step that already has its moves. The wording may describe only the
    /// candidates of the premises, because a path may leave out eliminations that the pattern does not rest on.
    fn explain(&self, board: &Candidates, step: &mut Step);
}

/// A pattern and what it proves.
#[derive(Clone)]
pub(crate) struct Deduction {
    pub technique: Technique,
    /// The rating in tenths, on Sudoku Explainer's scale.
    pub rating: u8,
    pub set: Option<Candidate>,
    /// Every candidate that the deduction rules out, including those that are already gone from the board.
    pub scope: CandidateSet,
    pub pattern: Rc<dyn Pattern>,
}

impl Deduction {
    pub fn bans(&self, board: &Candidates) -> CandidateSet {
        self.scope & *board.all()
    }

    /// The candidates that are false once the deduction is made, because it eliminates them or places a digit.
    pub fn effect(&self, board: &Candidates) -> CandidateSet {
        self.set.map_or(self.scope, |set| board.excluded_by(set))
    }

    /// The candidates whose absence it may rest on.
    pub fn rests_on(&self, board: &Candidates) -> CandidateSet {
        Unit::span_of(self.pattern.premises(), board)
    }

    pub fn apply(&self, board: &mut Candidates) {
        if !self.scope.is_empty() {
            self.bans(board).iter().for_each(|candidate| board.ban(candidate));
        }
        self.set.into_iter().for_each(|candidate| board.place(candidate));
    }

    /// The units that it leaves with one candidate, each with that candidate.
    pub fn opened_singles<'a>(&self, board: &'a Candidates) -> impl Iterator<Item = (Unit, Candidate)> + use<'a> {
        let mut after = board.clone();
        self.apply(&mut after);
        let removed = (self.effect(board) & *board.all()).iter().collect_vec();
        removed
            .into_iter()
            .flat_map(|lost| Unit::of(lost, board.rules()))
            .filter_map(move |unit| Some((unit, unit.single(&after)?)))
    }

    pub fn step(&self, board: &Candidates) -> Step {
        let mut step = Step::blank(self.technique, self.rating);
        step.set.extend(self.set);
        step.ban.extend(self.bans(board).iter().sorted());
        step.action = match self.set {
            Some(Candidate { cell, digit }) => format!("Put {digit} in {cell}."),
            None => format!("Remove {}.", words::by_digit(&step.ban, "from")),
        };
        step.houses.extend(self.pattern.premises().into_iter().filter_map(Unit::house).unique());
        self.pattern.explain(board, &mut step);
        step.digits.extend(step.marks.iter().map(|mark| mark.digit).sorted().dedup());
        if step.nudge.is_empty() {
            step.nudge = nudge(&step, board);
        }
        if step.area == Area::default() {
            let has_no_other_sign = step.houses.is_empty() && step.summed.is_empty();
            let cells = if has_no_other_sign { step.targets } else { step.summed };
            step.area = Area { houses: step.houses.clone(), cells };
        }
        step
    }
}

/// A nudge names the digit if the step follows one digit across the board. Otherwise it names the house where the step
/// begins.
fn nudge(step: &Step, board: &Candidates) -> String {
    use Technique::{BugPlusOne, ForcingChain, FullHouse, NakedSingle};
    let start = step.marks.first().map(|mark| board.home_of(mark.cell));
    let house = step.houses.first().copied().filter(|_| step.technique != ForcingChain).or(start);
    match step.digits[..] {
        // For these techniques, naming the digit would give the answer away.
        [digit] if !matches!(step.technique, FullHouse | NakedSingle | BugPlusOne) => format!("Look at the {digit}s."),
        _ => format!("Look at {}.", house.iter().format("")),
    }
}

/// Which deductions a search is after.
#[derive(Clone, Copy)]
pub(crate) enum Goal {
    /// Only the deductions with the lowest rating.
    Easiest,
    /// Every deduction up to this rating.
    UpTo(u8),
}

impl Goal {
    pub const ALL: Self = Self::UpTo(u8::MAX);
}

/// Collects what the techniques find on one board, and drops whatever would change nothing.
pub(crate) struct Search<'a> {
    pub board: &'a Candidates,
    goal: Goal,
    technique: Technique,
    rating: u8,
    found: Vec<Deduction>,
    promising_digits: OnceCell<DigitSet>,
}

impl<'a> Search<'a> {
    pub fn new(board: &'a Candidates, goal: Goal) -> Self {
        Self {
            board,
            goal,
            technique: Technique::Reveal,
            rating: 0,
            found: Vec::new(),
            promising_digits: OnceCell::new(),
        }
    }

    /// The digits on which a pattern of one digit may prove something. If each place of a digit is part of some way to
    /// place all of it, none can, and that is most often so.
    pub fn promising_digits(&self) -> DigitSet {
        let (board, digits) = (self.board, self.board.side().digits());
        // Other rules give the patterns more to work with than houses.
        let is_promising = |&digit: &_| !board.rules().is_classic() || !placings::unused(board, digit).is_empty();
        *self.promising_digits.get_or_init(|| digits.iter().filter(is_promising).collect())
    }

    /// Runs a finder whose deductions have at least this rating, unless the search no longer wants such deductions.
    pub fn run(&mut self, technique: Technique, rating: u8, find: impl FnOnce(&mut Self)) {
        if self.wants(rating) {
            (self.technique, self.rating) = (technique, rating);
            find(self);
        }
    }

    /// The technique whose finder is running.
    pub fn technique(&self) -> Technique {
        self.technique
    }

    pub fn finish(self) -> Vec<Deduction> {
        self.found
    }

    /// Whether a deduction with this rating would be kept. Slow finders ask this so that they can stop early.
    #[inline]
    pub fn wants(&self, rating: u8) -> bool {
        match self.goal {
            Goal::Easiest => self.found.first().is_none_or(|easiest| rating <= easiest.rating),
            Goal::UpTo(ceiling) => rating <= ceiling,
        }
    }

    /// Offers eliminations, at the technique's usual rating.
    #[inline]
    pub fn ban(&mut self, scope: CandidateSet, pattern: impl Pattern + 'static) {
        self.ban_rated(self.rating, scope, pattern);
    }

    #[inline]
    pub fn ban_rated(&mut self, rating: u8, scope: CandidateSet, pattern: impl Pattern + 'static) {
        if self.wants(rating) && scope.intersects(self.board.all()) {
            self.keep(Deduction { technique: self.technique, rating, set: None, scope, pattern: Rc::new(pattern) });
        }
    }

    /// Offers a placement, at the technique's usual rating.
    pub fn set(&mut self, candidate: Candidate, pattern: impl Pattern + 'static) {
        self.set_rated(self.rating, candidate, pattern);
    }

    pub fn set_rated(&mut self, rating: u8, candidate: Candidate, pattern: impl Pattern + 'static) {
        if self.wants(rating) {
            let (set, scope) = (Some(candidate), CandidateSet::default());
            self.keep(Deduction { technique: self.technique, rating, set, scope, pattern: Rc::new(pattern) });
        }
    }

    fn keep(&mut self, deduction: Deduction) {
        debug_assert!(deduction.rating >= self.rating, "the ladder must list a finder at its lowest rating");
        if matches!(self.goal, Goal::Easiest) && self.found.first().is_some_and(|kept| deduction.rating < kept.rating) {
            self.found.clear();
        }
        self.found.push(deduction);
    }
}
