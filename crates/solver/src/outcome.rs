use board::{Clash, Grid, Rules};

/// What a search for solutions found.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Outcome<Solution = Grid> {
    /// The number of solutions, or the limit if there are at least that many. Clashing clues have none.
    pub solutions: u64,
    /// The first solution that was found.
    pub solution: Option<Solution>,
    /// How often a digit was tried while another was still possible.
    pub guesses: u64,
}

impl<Solution> Outcome<Solution> {
    pub(crate) const NONE: Self = Self { solutions: 0, solution: None, guesses: 0 };

    /// The same, with its solution in another form.
    #[inline]
    pub fn map<Other>(self, change: impl FnOnce(Solution) -> Other) -> Outcome<Other> {
        Outcome { solutions: self.solutions, solution: self.solution.map(change), guesses: self.guesses }
    }
}

/// What a puzzle turns out to be.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    /// It has exactly this solution.
    Unique(Grid),
    /// It has several solutions, and this is one.
    Multiple(Grid),
    /// No digit repeats in a house, yet it has no solution. [`Rules::breaches`] may say why.
    Unsolvable,
    /// A digit repeats in a house.
    Invalid(Clash),
}

impl Verdict {
    /// What a search for at least two solutions has shown of a puzzle.
    pub fn of(outcome: Outcome, rules: &Rules, puzzle: &Grid) -> Self {
        match outcome {
            Outcome { solution: Some(solution), solutions: 1, .. } => Self::Unique(solution),
            Outcome { solution: Some(solution), .. } => Self::Multiple(solution),
            // A search ends at once on clashing clues, so they need to be looked for only when it has found nothing.
            Outcome { solution: None, .. } => rules.clashes(puzzle).next().map_or(Self::Unsolvable, Self::Invalid),
        }
    }

    /// The solution, if there is exactly one.
    pub fn unique(self) -> Option<Grid> {
        match self {
            Self::Unique(solution) => Some(solution),
            _ => None,
        }
    }
}
