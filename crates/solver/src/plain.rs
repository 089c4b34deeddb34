//! A plain solver for rows, columns and boxes of any shape. It shares no reasoning with the classic and general
//! solvers, so tests use it as their oracle.
//!
//! A puzzle is an exact cover: of the *placements* (a digit in a cell), choose those that meet every
//! *need* exactly once. Each cell needs a digit, and each row, column and box needs each digit.

use crate::outcome::Outcome;

/// The size of a puzzle, given by the rows and columns of one box.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shape {
    box_rows: usize,
    box_columns: usize,
}

impl Shape {
    /// 9×9, with boxes of three by three.
    pub const STANDARD: Self = Self { box_rows: 3, box_columns: 3 };

    /// The shape whose boxes have this many rows and columns, if a box has 1 to 25 cells.
    pub fn new(box_rows: usize, box_columns: usize) -> Option<Self> {
        (1..=25).contains(&box_rows.checked_mul(box_columns)?).then_some(Self { box_rows, box_columns })
    }

    /// The number of cells in a row, and of digits.
    pub fn side(self) -> usize {
        self.box_rows * self.box_columns
    }

    /// The row, column and box of a cell.
    fn houses(self, cell: usize) -> [usize; 3] {
        let (row, column) = (cell / self.side(), cell % self.side());
        [row, column, row / self.box_rows * self.box_rows + column / self.box_columns]
    }
}

/// Counts the solutions of a puzzle, and stops at `limit`. `values` are in reading order, with 0 for empty.
///
/// ```
/// # mod sudoku_pilot { pub use ::{solver}; }
/// use sudoku_pilot::solver::plain::{Shape, count};
///
/// let four_by_four = Shape::new(2, 2).unwrap();
/// assert_eq!(count(four_by_four, &[0; 16], 1000).solutions, 288);
/// ```
///
/// # Panics
///
/// If there is not one value for each cell, or a value is greater than the side.
pub fn count(shape: Shape, values: &[u8], limit: u64) -> Outcome<Vec<u8>> {
    let side = shape.side();
    assert!(values.len() == side * side && values.iter().all(|&value| usize::from(value) <= side));
    let mut solver = Solver::new(shape, limit);
    let mut state = State { possible: vec![true; side.pow(3)], ways: vec![side as u8; 4 * side * side] };
    for (cell, &value) in values.iter().enumerate().filter(|&(_, &value)| value != 0) {
        let clue = cell * side + usize::from(value) - 1;
        if !state.possible[clue] {
            return solver.outcome;
        }
        solver.choose(&mut state, clue);
    }
    if solver.settle(&mut state) {
        solver.search_with_restarts(&state);
    }
    solver.outcome
}

#[derive(Clone)]
struct State {
    /// For each placement, whether it is still possible. A chosen one stays so.
    possible: Vec<bool>,
    /// For each need, how many of its placements are possible.
    ways: Vec<u8>,
}

struct OutOfPatience;

struct Solver {
    side: usize,
    limit: u64,
    /// The four needs that each placement meets. A placement's number is `cell * side + digit`.
    needs: Vec<[usize; 4]>,
    /// The placements that meet each need.
    placements: Vec<Vec<usize>>,
    /// How often each need has ended a branch, plus one. Branching where the trouble is keeps a
    /// search from refuting the same corner of the grid over and over.
    failures: Vec<u64>,
    /// The needs that are down to one way or none, and not yet acted on.
    urgent: Vec<usize>,
    /// The guesses that each solution may cost in this attempt.
    patience: u64,
    /// The count of guesses at which this attempt ends.
    deadline: u64,
    outcome: Outcome<Vec<u8>>,
}

impl Solver {
    fn new(shape: Shape, limit: u64) -> Self {
        let (side, area) = (shape.side(), shape.side().pow(2));
        let needs: Vec<_> = itertools::iproduct!(0..area, 0..side)
            .map(|(cell, digit)| {
                let [row, column, block] = shape.houses(cell).map(|house| house * side + digit);
                [cell, area + row, 2 * area + column, 3 * area + block]
            })
            .collect();
        let mut placements = vec![Vec::new(); 4 * area];
        for (placement, needs) in needs.iter().enumerate() {
            needs.iter().for_each(|&need| placements[need].push(placement));
        }
        Self {
            side,
            limit,
            needs,
            placements,
            failures: vec![1; 4 * area],
            urgent: Vec::new(),
            patience: 2 * area as u64,
            deadline: 0,
            outcome: Outcome::NONE,
        }
    }

    /// An early guess can doom a search in a way that shows only much deeper. So a search that goes
    /// long without a solution starts again, with more patience and with what it knows of the failures.
    fn search_with_restarts(&mut self, start: &State) {
        loop {
            self.deadline = self.outcome.guesses + self.patience;
            if self.search(start.clone()).is_ok() {
                return;
            }
            self.outcome.solutions = 0;
            self.urgent.clear();
            self.patience += self.patience / 2;
        }
    }

    /// Tries a placement of the tightest need, then goes on without it.
    fn search(&mut self, mut state: State) -> Result<(), OutOfPatience> {
        while self.outcome.solutions < self.limit && self.settle(&mut state) {
            let Some(placement) = self.tightest_need(&state).and_then(|need| self.any_way(&state, need)) else {
                self.outcome.solutions += 1;
                let chosen = state.possible.chunks(self.side).flat_map(|cell| cell.iter().position(|&is| is));
                self.outcome.solution.get_or_insert_with(|| chosen.map(|digit| digit as u8 + 1).collect());
                self.deadline = self.deadline.saturating_add(self.patience);
                break;
            };
            if self.outcome.guesses >= self.deadline {
                return Err(OutOfPatience);
            }
            self.outcome.guesses += 1;
            let mut guess = state.clone();
            self.choose(&mut guess, placement);
            self.search(guess)?;
            self.strike(&mut state, placement);
        }
        Ok(())
    }

    /// Chooses every placement that is the last way to meet a need. Returns whether all can still be met.
    fn settle(&mut self, state: &mut State) -> bool {
        while let Some(need) = self.urgent.pop() {
            let Some(placement) = self.first_way(state, need) else {
                self.failures[need] += 1;
                self.urgent.clear();
                return false;
            };
            self.choose(state, placement);
        }
        true
    }

    /// The open need with the lowest ratio of ways to failures.
    fn tightest_need(&self, state: &State) -> Option<usize> {
        let ways = |need: usize| u64::from(state.ways[need]);
        (0..state.ways.len())
            .filter(|&need| ways(need) > 1)
            .min_by(|&a, &b| (ways(a) * self.failures[b]).cmp(&(ways(b) * self.failures[a])))
    }

    fn first_way(&self, state: &State, need: usize) -> Option<usize> {
        self.placements[need].iter().copied().find(|&placement| state.possible[placement])
    }

    /// Picks one of a need's possible placements. Always taking the first would lead each restart into the same trap,
    /// so the choice varies, though it is the same on every run.
    fn any_way(&self, state: &State, need: usize) -> Option<usize> {
        let pick = (self.outcome.guesses.wrapping_mul(0x9e37_79b9) >> 16) % u64::from(state.ways[need]);
        self.placements[need].iter().copied().filter(|&placement| state.possible[placement]).nth(pick as usize)
    }

    /// Strikes out every rival of a placement.
    fn choose(&mut self, state: &mut State, placement: usize) {
        for need in self.needs[placement] {
            if state.ways[need] > 1 {
                for index in 0..self.side {
                    let rival = self.placements[need][index];
                    if rival != placement && state.possible[rival] {
                        self.strike(state, rival);
                    }
                }
            }
        }
    }

    fn strike(&mut self, state: &mut State, placement: usize) {
        state.possible[placement] = false;
        for need in self.needs[placement] {
            state.ways[need] -= 1;
            if state.ways[need] <= 1 {
                self.urgent.push(need);
            }
        }
    }
}
