//! The list of moves, with undo and redo.

use crate::Refusal;
use crate::limits::MAX_MOVES;
use crate::moves::{Move, State};
use board::Position;

/// Moves that are known to apply in order. Those past `played` wait to be redone.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct History {
    puzzle: Position,
    moves: Vec<Move>,
    played: usize,
    state: State,
}

impl History {
    pub fn new(puzzle: Position) -> Self {
        Self { moves: Vec::new(), played: 0, state: State::new(&puzzle), puzzle }
    }

    /// The history of a saved game, if every one of its moves applies.
    pub fn replay(puzzle: Position, played: Vec<Move>, undone: Vec<Move>) -> Result<Self, Refusal> {
        if played.len() + undone.len() > MAX_MOVES {
            return Err(Refusal::TooManyMoves);
        }
        let mut state = State::new(&puzzle);
        played.iter().try_for_each(|step| state.apply(step))?;
        let mut ahead = state.clone();
        undone.iter().try_for_each(|step| ahead.apply(step))?;
        Ok(Self { puzzle, played: played.len(), moves: played.into_iter().chain(undone).collect(), state })
    }

    pub fn puzzle(&self) -> &Position {
        &self.puzzle
    }

    pub fn state(&self) -> &State {
        &self.state
    }

    pub fn played(&self) -> &[Move] {
        &self.moves[..self.played]
    }

    /// The moves that redo would play, next one first.
    pub fn undone(&self) -> &[Move] {
        &self.moves[self.played..]
    }

    /// Plays a move and clears the redo list. A move that changes nothing is not recorded, and gives false.
    pub fn play(&mut self, played: Move) -> Result<bool, Refusal> {
        let mut state = self.state.clone();
        state.apply(&played)?;
        // A restart also sets the clock back.
        if state == self.state && played != Move::Restart {
            return Ok(false);
        }
        if self.played >= MAX_MOVES {
            return Err(Refusal::TooManyMoves);
        }
        self.moves.truncate(self.played);
        self.moves.push(played);
        self.played += 1;
        self.state = state;
        Ok(true)
    }

    /// Goes to where the first `played` moves lead, and keeps the rest for redo.
    pub fn seek(&mut self, played: usize) {
        let mut state = State::new(&self.puzzle);
        for step in &self.moves[..played] {
            advance(&mut state, step);
        }
        (self.state, self.played) = (state, played);
    }

    /// Calls back with the index of each played move, and the state that it leads to.
    pub fn retrace(&self, mut visit: impl FnMut(usize, &State)) {
        let mut state = State::new(&self.puzzle);
        for (index, step) in self.played().iter().enumerate() {
            advance(&mut state, step);
            visit(index, &state);
        }
    }

    /// How many moves had been played when the state last passed the test.
    pub fn last_where(&self, test: impl Fn(&State) -> bool) -> usize {
        let mut last = 0;
        self.retrace(|index, state| last = if test(state) { index + 1 } else { last });
        last
    }

    /// The index of the last restart that is not undone.
    pub fn last_restart(&self) -> Option<usize> {
        self.played().iter().rposition(|played| *played == Move::Restart)
    }
}

fn advance(state: &mut State, step: &Move) {
    state.apply(step).expect("a recorded move has applied to this very state before");
}
