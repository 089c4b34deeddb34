//! Answers to "why not this digit?" and "help with this cell".

use super::planner::Planner;
use crate::state::cost;
use crate::state::run::Path;
use crate::step::words::{self, and};
use crate::{Candidate, Candidates, Step, Technique};
use board::CellSet;

impl Planner<'_> {
    /// The shortest proof found that a digit is wrong, where the planner's aim is to eliminate it.
    pub fn why_not(&self, asked: Candidate) -> Option<Vec<Step>> {
        if self.start.all().contains(asked) {
            self.refute(self.start, asked)
        } else {
            Some(vec![taken(self.start, asked)])
        }
    }

    /// The cell's own cage is where a player looks first, even if a supposition takes fewer words.
    fn by_its_cage(&self, board: &Candidates, asked: Candidate) -> Option<Step> {
        board.rules().cage_of(asked.cell)?;
        let techniques = [Technique::LastInCage, Technique::OnlyCombination, Technique::CageCombinations];
        let mut steps = techniques.into_iter().filter(|&it| it <= self.limit).flat_map(|it| self.every(it));
        steps.find(|step| step.ban.contains(&asked) || step.set.iter().any(|set| set.cell == asked.cell))
    }

    /// There are two ways to refute a digit: suppose it and reach a contradiction, or take ordinary steps until one
    /// eliminates it. This chooses the proof with fewer words.
    fn refute(&self, board: &Candidates, asked: Candidate) -> Option<Vec<Step>> {
        if let Some(step) = self.by_its_cage(board, asked) {
            return Some(vec![step]);
        }
        let direct = self.by_refutations().map(|path| path.steps(board, self.noted));
        let is_nested = |step: &Step| step.branches.iter().any(|branch| !branch.branches.is_empty());
        let plain = direct.iter().flatten().find(|step| !is_nested(step));
        let bound = plain.map_or(u32::MAX, |step| cost::of_sentences(step.walk.len()));
        let worded = |path: Path| ending_in_ban(path.steps(board, self.noted), asked, board);
        // Nested chains are much harder to follow, so their words count double.
        let weight = |step: &Step| step.text.split_whitespace().count() * if is_nested(step) { 2 } else { 1 };
        let proofs = self.by_techniques(bound).map(worded).into_iter().chain(direct);
        proofs.min_by_key(|steps| steps.iter().map(weight).sum::<usize>()).or_else(|| self.by_revealing().map(worded))
    }
}

/// If the last step places a digit in another cell, this adds a sentence on how that answers the question.
fn ending_in_ban(mut steps: Vec<Step>, asked @ Candidate { cell, digit }: Candidate, board: &Candidates) -> Vec<Step> {
    if let Some(last) = steps.last_mut()
        && let Some(placed) = last.set.first().filter(|placed| placed.cell != cell)
    {
        let reason = match words::shared_house(board.rules(), cell, placed.cell).filter(|_| placed.digit == digit) {
            Some(house) => format!(" That is the {digit} of {house}, so {cell} cannot be {digit}."),
            None => format!(" Then {cell} cannot be {digit}, since {}.", words::blocked(board.rules(), asked, *placed)),
        };
        last.text += &reason;
        last.walk.last_mut().into_iter().for_each(|sentence| sentence.text += &reason);
        last.ban.push(asked);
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
        text: match rival {
            Some(rival) => format!("{cell} cannot be {digit}, since {}.", words::blocked(board.rules(), asked, rival)),
            None => format!("{cell} cannot be {digit}, since it holds {}, which is right.", and(board.digits()[cell])),
        },
        action: format!("Keep {digit} out of {cell}."),
        houses: vec![house],
        digits: vec![digit],
        cells: CellSet::from_iter(rival.map(|rival| rival.cell)),
        ..Step::blank(Technique::Mistake, 0)
    }
}
