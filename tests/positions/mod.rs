//! Boards whose next hint is of a known kind, for the tests of the coach and of the play page.

use board::Rules;
use board::{Cell, Grid};
use generate::{Symmetry, Variant, puzzles};
use hints::{Candidate, Candidates, Level, Step, Technique, Tutor};

pub struct Stuck {
    pub puzzle: Grid,
    /// The puzzle once its singles have run out.
    pub grid: Grid,
    pub route: Vec<Step>,
    pub tutor: Tutor,
}

impl Stuck {
    fn find(level: Level, is_wanted: impl Fn(&[Step]) -> bool) -> Self {
        let stuck = |puzzle: Grid| {
            let mut board = Candidates::without_notes(&puzzle.into());
            while let Some(single) = hints::any_single(&board) {
                board.apply(&single);
            }
            let tutor = Tutor::new(&puzzle.into()).unwrap();
            Self { puzzle, grid: *board.digits(), route: tutor.next_placement(&board).unwrap(), tutor }
        };
        puzzles(Variant::Classic, level, Symmetry::None, 1)
            .map(|puzzle| *puzzle.givens())
            .map(stuck)
            .find(|stuck| is_wanted(&stuck.route))
            .unwrap()
    }

    /// Two steps that ban, of which the first bans in two cells or more, and then a single.
    pub fn at_three_steps() -> Self {
        Self::find(Level::Hard, |route| {
            route.len() == 3 && route[0].ban.iter().any(|ban| ban.cell != route[0].ban[0].cell)
        })
    }

    pub fn at_a_forcing_chain() -> Self {
        Self::find(Level::Evil, |route| route[0].technique == Technique::ForcingChain)
    }

    /// A candidate that is false, and the right digit of its cell.
    pub fn tempting(&self) -> (Candidate, u8) {
        let right = |cell: Cell| self.tutor.solution()[cell].unwrap();
        let cell = self.grid.unfilled().first().unwrap();
        (
            Candidate { cell, digit: (Rules::classic().candidates(&self.grid, cell) - right(cell)).first().unwrap() },
            right(cell).get(),
        )
    }

    pub fn why_not(&self, candidate: Candidate) -> Vec<Step> {
        self.tutor.why_not(&Candidates::without_notes(&self.grid.into()), candidate).unwrap()
    }
}
