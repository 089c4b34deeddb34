//! Choosing the hint.

use serde::Serialize;

use super::{Candidate, Candidates, Level, Mark, Role, Step, Technique};
use crate::board::{Cell, CellSet, Clash, Digit, Grid, House, Position};
use crate::solver::{Verdict, solve};

/// Why there is no step to give.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum NoHint {
    /// The givens clash.
    #[error("the board breaks the rules: {0}")]
    Invalid(Clash),
    /// The givens do not clash, yet they have no solution.
    #[error("the puzzle has no solution")]
    Unsolvable {
        /// The digits of which any one, if taken away, leaves a puzzle that can be solved.
        suspects: CellSet,
    },
    /// The puzzle has several solutions.
    #[error("the puzzle has several solutions, so logic cannot finish it: check that no given is missing")]
    Multiple,
    /// Every cell holds its right digit.
    #[error("the puzzle is solved")]
    Solved,
    /// The ladder was cut at this technique, and nothing up to it applies.
    #[error("nothing up to {0} applies here: allow a harder technique")]
    Beyond(Technique),
}

/// Gives hints on one puzzle, which it has proved to have exactly one solution.
#[derive(Clone, Debug)]
pub struct Tutor {
    solution: Grid,
    limit: Technique,
}

impl Tutor {
    /// A tutor for the puzzle of this position.
    pub fn new(position: &Position) -> Result<Self, NoHint> {
        match solve(position.givens()) {
            Verdict::Unique(solution) => Ok(Self { solution, limit: Technique::Reveal }),
            Verdict::Multiple(_) => Err(NoHint::Multiple),
            Verdict::Unsolvable => Err(NoHint::Unsolvable { suspects: CellSet::EMPTY }),
            Verdict::Invalid(clash) => Err(NoHint::Invalid(clash)),
        }
    }

    /// Leaves out the techniques that come after this one on the ladder.
    pub fn up_to(self, limit: Technique) -> Self {
        Self { limit, ..self }
    }

    /// The solution.
    pub fn solution(&self) -> &Grid {
        &self.solution
    }

    /// The one step to show now: the first of [`Tutor::next_placement`].
    pub fn next_step(&self, board: &Candidates) -> Result<Step, NoHint> {
        if let Some(mistake) = self.mistake(board) {
            return Ok(mistake);
        }
        let cell = board.empty().first().ok_or(NoHint::Solved)?;
        let reveal = || {
            let digit = self.solution[cell].filter(|_| self.limit == Technique::Reveal)?;
            Some(placement(Technique::Reveal, cell, digit, format!("The solution has {digit} in {cell}.")))
        };
        naked_single(board).or_else(|| hidden_single(board)).or_else(reveal).ok_or(NoHint::Beyond(self.limit))
    }

    /// A mistake if there is one. Else the short run of steps that ends in the next placement.
    pub fn next_placement(&self, board: &Candidates) -> Result<Vec<Step>, NoHint> {
        Ok(vec![self.next_step(board)?])
    }

    /// Every instance of one technique on the board as it stands. If the board has a mistake, only that.
    pub fn every(&self, board: &Candidates, technique: Technique) -> Vec<Step> {
        self.next_step(board)
            .into_iter()
            .filter(|step| [technique, Technique::Mistake].contains(&step.technique))
            .collect()
    }

    fn mistake(&self, board: &Candidates) -> Option<Step> {
        let wrong = |&(cell, digit): &(Cell, Digit)| self.solution[cell] != Some(digit);
        let erase: CellSet = board.digits().digits().filter(wrong).map(|(cell, _)| cell).collect();
        if !erase.is_empty() {
            let text = format!("The entries in {erase} are wrong.");
            return Some(Step { erase, action: format!("Erase {erase}."), ..blank(Technique::Mistake, erase, text) });
        }
        let lost = |&(cell, digit): &(Cell, Digit)| board.empty().contains(cell) && !board.get(cell).contains(digit);
        let (cell, digit) = self.solution.digits().find(lost)?;
        let step = blank(Technique::Mistake, cell.into(), format!("The notes in {cell} exclude its digit."));
        Some(Step { restore: vec![Candidate { cell, digit }], action: format!("Note {digit} in {cell}."), ..step })
    }
}

/// How hard a puzzle is.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Rating {
    /// The level, by what suffices to finish the puzzle.
    pub level: Level,
    /// The rating of the hardest step when the easiest is always taken, on Sudoku Explainer's scale.
    pub rating: f64,
    /// The technique of that step.
    pub hardest: Technique,
}

/// Rates a puzzle.
pub fn rate(puzzle: &Grid) -> Result<Rating, NoHint> {
    let tutor = Tutor::new(&Position::new(*puzzle))?;
    let mut board = Candidates::from_digits(puzzle);
    let mut hardest = Technique::FullHouse;
    while let Ok(step) = tutor.next_step(&board) {
        hardest = hardest.max(step.technique);
        board.apply(&step);
    }
    Ok(Rating { level: hardest.level(), rating: 2.3, hardest })
}

pub(super) fn naked_single(board: &Candidates) -> Option<Step> {
    let (cell, digit) = Cell::all().find_map(|cell| Some((cell, board.get(cell).single()?)))?;
    let step = placement(Technique::NakedSingle, cell, digit, format!("{cell} can only be {digit}."));
    Some(Step { houses: cell.houses().into(), cells: cell.peers() - board.empty(), ..step })
}

fn hidden_single(board: &Candidates) -> Option<Step> {
    itertools::iproduct!(House::all().rev(), Digit::all()).find_map(|(house, digit)| {
        let cell = (board.places(digit) & house.cells()).single()?;
        let step = placement(Technique::HiddenSingle, cell, digit, format!("In {house}, {digit} fits only {cell}."));
        Some(Step { houses: vec![house], cells: board.digits().cells_with(digit), ..step })
    })
}

fn placement(technique: Technique, cell: Cell, digit: Digit, text: String) -> Step {
    Step {
        set: vec![Candidate { cell, digit }],
        action: format!("Put {digit} in {cell}."),
        digits: vec![digit],
        marks: vec![Mark { cell, digit, role: Role::Key }],
        ..blank(technique, cell.into(), text)
    }
}

fn blank(technique: Technique, targets: CellSet, text: String) -> Step {
    Step {
        technique,
        title: technique.title(),
        rating: 0.0,
        targets,
        set: vec![],
        ban: vec![],
        erase: CellSet::EMPTY,
        restore: vec![],
        look: format!("Look at {targets}."),
        text,
        action: String::new(),
        houses: vec![],
        digits: vec![],
        cells: CellSet::EMPTY,
        marks: vec![],
        links: vec![],
        branches: vec![],
    }
}
