//! Answers to "why not this digit?" and "help with this cell".

use super::route::Aim;
use super::run::Route;
use super::words::{self, and};
use super::{Candidate, Candidates, NoHint, Step, Technique, Tutor, cost, mistake};
use board::{Cell, CellSet};

impl Tutor {
    /// The steps that lead to a cell's digit, and no others. The last one places it.
    /// Any mistakes on the board are mended first.
    pub fn route_to(&self, board: &Candidates, cell: Cell) -> Result<Vec<Step>, NoHint> {
        let (mut steps, board) = mistake::mend(board, self.solution());
        let digit = self.solution()[cell].filter(|_| board.empty().contains(cell)).ok_or(NoHint::Filled(cell))?;
        let route = self.planner(&board, Aim::Place(Candidate { cell, digit })).cheapest();
        steps.extend(route.ok_or(NoHint::Beyond(self.limit))?.steps(&board, self.noted));
        Ok(steps)
    }

    /// The shortest proof found that a cell cannot hold a digit, which may be a wrong entry. The last step bans it, or
    /// places another digit there. Any mistakes on the board are mended first.
    pub fn why_not(&self, board: &Candidates, asked: Candidate) -> Result<Vec<Step>, NoHint> {
        if self.solution()[asked.cell] == Some(asked.digit) {
            return Err(NoHint::Right(asked));
        }
        let (mut steps, mut board) = mistake::mend(board, self.solution());
        // That the notes leave it out is no answer.
        board.restore(asked);
        match board.all().contains(asked) {
            true => steps.extend(self.refute(&board, asked).ok_or(NoHint::Beyond(self.limit))?),
            false => steps.push(taken(&board, asked)),
        }
        Ok(steps)
    }

    /// The cell's own cage is where a player looks first, even if a supposition takes fewer words.
    fn by_its_cage(&self, board: &Candidates, asked: Candidate) -> Option<Step> {
        board.rules().cage_of(asked.cell)?;
        let techniques = [Technique::LastInCage, Technique::OnlyCombination, Technique::CageCombinations];
        let mut steps = techniques.into_iter().filter(|&it| it <= self.limit).flat_map(|it| self.every(board, it));
        steps.find(|step| step.ban.contains(&asked) || step.set.iter().any(|set| set.cell == asked.cell))
    }

    /// Either the digit is supposed until it fails, or ordinary steps go on until it falls: whichever takes fewer words.
    fn refute(&self, board: &Candidates, asked: Candidate) -> Option<Vec<Step>> {
        if let Some(step) = self.by_its_cage(board, asked) {
            return Some(vec![step]);
        }
        let planner = self.planner(board, Aim::Ban(asked));
        let direct = planner.by_refutations().map(|route| route.steps(board, self.noted));
        let is_nested = |step: &Step| step.branches.iter().any(|branch| !branch.branches.is_empty());
        let plain = direct.iter().flatten().find(|step| !is_nested(step));
        let bound = plain.map_or(u32::MAX, |step| cost::of_sentences(step.walk.len()));
        let worded = |route: Route| ending_in_ban(route.steps(board, self.noted), asked, board);
        // Cases within cases are much harder to follow, so their words count double.
        let weight = |step: &Step| step.text.split_whitespace().count() * if is_nested(step) { 2 } else { 1 };
        let proofs = planner.by_techniques(bound).map(worded).into_iter().chain(direct);
        proofs
            .min_by_key(|steps| steps.iter().map(weight).sum::<usize>())
            .or_else(|| planner.by_revealing().map(worded))
    }
}

/// Where the last step places the digit in another cell, says what that has to do with the question.
fn ending_in_ban(mut steps: Vec<Step>, asked @ Candidate { cell, digit }: Candidate, board: &Candidates) -> Vec<Step> {
    if let Some(last) = steps.last_mut()
        && let Some(placed) = last.set.first().filter(|placed| placed.cell != cell)
    {
        let house = words::shared_place(board.rules(), cell, placed.cell);
        let reason = format!(" That is the {digit} of {house}, so {cell} cannot be {digit}.");
        last.text += &reason;
        last.walk.last_mut().into_iter().for_each(|sentence| sentence.text += &reason);
        last.ban.push(asked);
    }
    steps
}

/// The digit is no candidate: the cell is filled, or shares a house or a cage with that digit.
fn taken(board: &Candidates, asked @ Candidate { cell, digit }: Candidate) -> Step {
    let rival =
        (board.digits().cells_with(digit) & board.rules().peers(cell)).first().filter(|_| board.empty().contains(cell));
    let house = rival.map_or(cell.houses()[2], |rival| words::shared_house(cell, rival));
    let place = |rival| words::shared_place(board.rules(), cell, rival);
    Step {
        title: "Already taken".into(),
        targets: cell.into(),
        ban: vec![asked],
        nudge: format!("Look at {house}."),
        look: format!("Look at {cell} and {house}."),
        text: match rival {
            Some(rival) => {
                format!("{cell} cannot be {digit}, since {} already has its {digit} in {rival}.", place(rival))
            }
            None => format!("{cell} cannot be {digit}, since it holds {}, which is right.", and(board.digits()[cell])),
        },
        action: format!("Keep {digit} out of {cell}."),
        houses: vec![house],
        digits: vec![digit],
        cells: CellSet::from_iter(rival),
        ..Step::blank(Technique::Mistake, 0)
    }
}
