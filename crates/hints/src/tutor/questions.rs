//! Answers to "why not this digit?" and "help with this cell".

use super::planner::Planner;
use crate::state::cost;
use crate::state::run::Path;
use crate::step::words::{self, a, and, plural};
use crate::{Area, Candidate, Candidates, Ray, Step, Technique};
use board::CellSet;

/// An answer of more words than this takes over a minute to follow.
const LONG: usize = 150;

/// What to say before a long answer to a question, so that the player can choose not to read it.
pub fn warning_of_length<'a>(steps: impl Iterator<Item = &'a Step> + Clone) -> Option<String> {
    let taught = || steps.clone().filter(|step| !step.noted && step.technique != Technique::Mistake);
    let words: usize = taught().map(|step| step.text.split_whitespace().count()).sum();
    let parts: usize = taught().map(|step| if step.is_told_in_parts() { step.walk.len() } else { 1 }).sum();
    let parts = format!("{} {}", words::count(parts), plural(parts, "part", "parts"));
    (words > LONG).then(|| format!("This answer is long: it has {parts}. A hint may find you an easier move."))
}

impl Planner<'_> {
    /// The shortest proof found that a digit is wrong, where the planner's aim is to eliminate it.
    pub fn why_not(&self, asked: Candidate) -> Option<Vec<Step>> {
        if self.start.all().contains(asked) {
            self.refute(self.start, asked)
        } else {
            Some(vec![taken(self.start, asked)])
        }
    }

    /// The cell's own cage or clue is where a player looks first, even if a supposition takes fewer words.
    fn by_its_clue(&self, board: &Candidates, asked: Candidate) -> Option<Step> {
        let of_cage = [Technique::LastInCage, Technique::OnlyCombination, Technique::CageCombinations];
        let of_cage = of_cage.into_iter().filter(|_| board.rules().cage_of(asked.cell).is_some());
        let techniques = of_cage.chain(Technique::Thermometer.up_to(Technique::Sandwich));
        let mut steps = techniques.filter(|&it| self.toolkit.has(it)).flat_map(|it| self.every(it));
        steps.find(|step| step.ban.contains(&asked) || step.set.iter().any(|set| set.cell == asked.cell))
    }

    /// There are two ways to refute a digit: suppose it and reach a contradiction, or take ordinary steps until one
    /// eliminates it. This chooses the proof with fewer words.
    fn refute(&self, board: &Candidates, asked: Candidate) -> Option<Vec<Step>> {
        if let Some(step) = self.by_its_clue(board, asked) {
            return Some(ending_in_answer(vec![step], asked, board));
        }
        let worded = |path: Path| ending_in_answer(path.steps(board, self.noted), asked, board);
        let direct = self.by_refutations().map(worded);
        let is_nested = |step: &Step| step.branches.iter().any(|branch| !branch.branches.is_empty());
        let plain = direct.iter().flatten().find(|step| !is_nested(step));
        let bound = plain.map_or(u32::MAX, |step| cost::of_sentences(step.walk.len()));
        // Nested chains are much harder to follow, so their words count double.
        let weight = |step: &Step| step.text.split_whitespace().count() * if is_nested(step) { 2 } else { 1 };
        let proofs = self.by_techniques(bound).map(worded).into_iter().chain(direct);
        proofs.min_by_key(|steps| steps.iter().map(weight).sum::<usize>()).or_else(|| self.by_revealing().map(worded))
    }
}

/// Makes the last step end with the answer to the question.
fn ending_in_answer(
    mut steps: Vec<Step>,
    asked @ Candidate { cell, digit }: Candidate,
    board: &Candidates,
) -> Vec<Step> {
    let Some(last) = steps.last_mut() else { return steps };
    let plain_ending = format!("So {}.", words::cannot_be(&[asked]));
    let reason = match last.set.first() {
        Some(placed) if placed.cell == cell => format!("{cell} is {}", placed.digit),
        Some(&placed) => {
            last.ban.push(asked);
            match words::shared_house(board.rules(), cell, placed.cell).filter(|_| placed.digit == digit) {
                Some(house) => format!("{cell} shares {house} with that {digit}"),
                None => format!("For {cell}, {}", words::blocked(board.rules(), asked, placed)),
            }
        }
        None if last.branches.first().is_some_and(|case| case.assumption.cell == cell)
            && last.text.ends_with(&plain_ending) =>
        {
            format!("{} in {cell} leads to a dead end", words::capital(a(digit)))
        }
        None => format!("This step takes the {digit} out of {cell}"),
    };
    let is_trial = reason.ends_with("dead end");
    let caption = Some(&mut last.caption).filter(|caption| !caption.is_empty());
    for text in [&mut last.text].into_iter().chain(caption).chain(last.walk.last_mut().map(|it| &mut it.text)) {
        let start =
            text.strip_suffix(&plain_ending).filter(|_| is_trial).map_or_else(|| format!("{text} "), Into::into);
        *text = format!("{start}{reason}, so it is not {digit}.");
    }
    steps
}

/// The answer for a digit that is not a candidate, because the cell is filled or a placed digit rules it out.
fn taken(board: &Candidates, asked @ Candidate { cell, digit }: Candidate) -> Step {
    let rival = board.blocker_of(asked).filter(|_| board.empty().contains(cell));
    let shared = rival.and_then(|rival| words::shared_house(board.rules(), cell, rival.cell));
    let house = shared.unwrap_or(board.home_of(cell));
    Step {
        title: "Already taken".into(),
        targets: cell.into(),
        ban: vec![asked],
        nudge: format!("Look at {house}."),
        look: format!("Look at {cell} and {house}."),
        area: Area { houses: vec![house], cells: cell.into() },
        text: match (rival, shared) {
            (Some(rival), Some(house)) if rival.digit == digit => {
                format!("{cell} shares {house} with the {digit} in {}, so it is not {digit}.", rival.cell)
            }
            (Some(rival), _) => {
                format!("For {cell}, {}, so it is not {digit}.", words::blocked(board.rules(), asked, rival))
            }
            (None, _) if let Some(rule) = board.rules().constraint_against(cell, digit) => {
                format!("{} {cell} has that mark, so it is not {digit}.", rule.meaning(board.side()))
            }
            (None, _) => format!("{cell} rightly holds {}, so it is not {digit}.", and(board.digits()[cell])),
        },
        rays: Vec::from_iter(rival.map(|rival| Ray { from: rival.cell, to: cell })),
        action: format!("Keep {digit} out of {cell}."),
        houses: vec![house],
        digits: vec![digit],
        cells: CellSet::from_iter(rival.map(|rival| rival.cell)),
        ..Step::blank(Technique::Mistake, 0)
    }
}
