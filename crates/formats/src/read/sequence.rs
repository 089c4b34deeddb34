//! Which boards are new puzzles, and which are the state, the solution or a copy of the one above.

use std::collections::VecDeque;

use super::apps::{cage_lines, moves};
use super::between::Between;
use super::error::{Cause, ReadError};
use super::found::{Board, Found, Kind};
use super::kinship::Profile;
use super::leftover::has_any;
use super::record::Record;
use super::state::{adopt, keeps};
use super::vetting::Vetter;
use crate::Format;
use board::{Grid, NINE, Position, RuleError, Rules};
use solver::classic::Packed;
use solver::count;

/// A book has its solutions at the back, so this many of its puzzles are remembered.
const MOST_IN_A_BOOK: usize = 1000;

type Amend = dyn Fn(&Rules) -> Result<Rules, RuleError> + Send;

#[derive(Default)]
pub struct Sequence {
    /// The last puzzle, which may have been handed on already.
    last: Option<Profile>,
    /// The last puzzle, for as long as its state, its cages or its rules may follow.
    held: Option<Record>,
    /// The held puzzle as it was handed out early, because the source went quiet.
    handed_out: Option<Record>,
    /// The givens of the puzzles that have a title or stand in rows, as in a book. A plain list has none.
    book: VecDeque<Vec<u8>>,
    between: Between,
    /// Adds the rules that the caller says every puzzle has.
    pub amend: Option<Box<Amend>>,
    vetter: Vetter,
    ready: VecDeque<Result<Record, ReadError>>,
}

impl Sequence {
    pub fn add(&mut self, found: Found) {
        match found {
            Found::Board(board) => self.board(*board),
            Found::Aside(aside) => self.between.push(aside),
            Found::Notes(_, line) if self.last.is_none() => self.fault(Cause::StrayState.at(line)),
            Found::Notes(notes, _) => {
                if let Some(position) = self.held.as_mut().and_then(Record::position_mut) {
                    NINE.cells().iter().zip(notes).for_each(|(cell, notes)| position.set_notes(cell, notes));
                }
            }
            Found::Fault(error @ ReadError { cause: Cause::NoPuzzle, .. }) => self.killer_without_grid(error),
            Found::Fault(error) => self.fault(error),
            Found::Pause { error, is_settled } => {
                if is_settled && !self.between.ends_in_cages() {
                    self.hand_out_early();
                }
                self.ready.push_back(Err(error));
            }
        }
    }

    pub fn next_ready(&mut self) -> Option<Result<Record, ReadError>> {
        self.ready.pop_front()
    }

    /// The text has ended, so all that is left speaks of the held puzzle.
    pub fn finish(&mut self) {
        let between = std::mem::take(&mut self.between);
        self.close(between, usize::MAX);
    }

    /// The held puzzle, if it is all that stands on this line of a list. Then no plain line below it can belong to it,
    /// unless that line is a full grid.
    pub fn held_plain_line(&self, line: usize, format: Format) -> Option<Packed> {
        let is_in_list = self.last.as_ref().is_some_and(|last| last.kind == Kind::Line && !last.has_followers);
        let is_quiet = self.ready.is_empty() && self.between.asides.is_empty() && self.handed_out.is_none();
        let held = self.held.as_ref().filter(|_| is_in_list && is_quiet && self.vetter.is_at_rest())?;
        let givens = *held.puzzle.givens();
        let is_bare = givens.side() == NINE && *held == Record { line, ..Record::new(givens.into(), format) };
        is_bare.then(|| Packed::from(&givens))
    }

    /// Drops the held puzzle, which has been handed on in another way.
    pub fn hold_instead(&mut self, puzzle: Grid, line: usize, format: Format) {
        self.held = None;
        self.add(Found::new(Ok(puzzle.into()), line, format, Kind::Line));
    }

    fn board(&mut self, mut board: Board) {
        let between = std::mem::replace(&mut self.between, Between::below(board.last_line));
        let (line, kind) = (board.record.line, board.kind);
        let mut cut = between.cut(line, self.last.as_ref().is_some_and(|last| last.title.is_some()));
        board.record.title = board.record.title.or_else(|| between.title(between.sequels(line)));
        let (next, mut record) = (Profile::of(&board, &between), board.record);
        if let Some(last) = self.last.as_mut().filter(|last| last.owns(&next)) {
            let is_solution = next.is_full() && kind != Kind::State;
            let is_guess = kind != Kind::State && !next.has_notes && next.givens != last.givens;
            last.has_followers |= !is_solution || kind != last.kind;
            return self.follow(between, record, is_solution, is_guess.then(|| next.read_as_entries(next.is_sibling)));
        }
        if let Some(last) = self.last.as_ref().filter(|last| self.handed_out.is_none() && last.is_state_of(&next))
            && let Some(state) = self.held.take()
        {
            adopt(record.puzzle.position_mut(), &state.puzzle);
            record.remark(last.read_as_entries(next.is_sibling));
            (record, cut) = (record.remarking(state.remark).leaving(state.leftovers), 0);
        } else if let Some(last) = self.last.as_ref().filter(|last| last.may_be_one_game_with(&next)) {
            record.remark(format!(
                "this grid and the one at line {} were read as two puzzles, but one keeps all the digits of the other: \
                 if they are one game, give the fuller grid the name “state”",
                last.line
            ));
        }
        // A solution may stand to the left of its puzzle, or above it. In a list of lines, each is a puzzle.
        let is_solution = |held: &mut Record| {
            let digits = held.puzzle.givens().values();
            let is_called_so = held.title.as_ref().is_some_and(|title| has_any(title, "answer solution solved"));
            let is_pair = held.line == record.line || next.has_enough_clues() && self.handed_out.is_none();
            let is_full = !digits.contains(&0) && !held.has_cages();
            is_pair && (kind == Kind::Rows || is_called_so) && is_full && keeps(&digits, &next.givens)
        };
        if let Some(solution) = self.held.take_if(is_solution) {
            let title = if solution.line == record.line { solution.title } else { record.title };
            (record, cut) = (Record { title, ..record }.leaving(solution.leftovers), 0);
        }
        record.leftovers.splice(..0, between.for_below(cut));
        self.close(between, cut);
        if kind == Kind::State {
            return self.ready.push_back(Err(Cause::StrayState.at(record.line)));
        }
        let is_at_the_back = self.is_solution_at_the_back(&next);
        self.last = Some(next);
        if is_at_the_back {
            return;
        }
        if matches!(kind, Kind::Line | Kind::Rows) && is_sukaku(&record.puzzle) {
            self.ready.push_back(Err(Cause::Sukaku.at(record.line)));
        } else {
            self.held = Some(record);
        }
    }

    /// Whether a grid is the solution of a puzzle further up. Any other grid of a book is remembered for that.
    fn is_solution_at_the_back(&mut self, grid: &Profile) -> bool {
        if !(grid.kind == Kind::Rows || grid.kind == Kind::Line && grid.title.is_some()) {
            return false;
        }
        if grid.is_full() {
            return self.book.iter().any(|puzzle| keeps(&grid.givens, puzzle));
        }
        if grid.has_enough_clues() {
            self.book.push_back(grid.givens.clone());
            self.book.drain(..self.book.len().saturating_sub(MOST_IN_A_BOOK));
        }
        false
    }

    /// Adds a board to the held puzzle. It comes with a warning if it could as well be an easier puzzle.
    fn follow(&mut self, mut between: Between, follower: Record, is_solution: bool, warning: Option<String>) {
        let played = self.play_moves(&mut between, usize::MAX);
        let Some(held) = &mut self.held else { return };
        // A log may be endless, and its first lines say enough.
        if held.leftovers.len() < 500 {
            held.leftovers.extend(between.for_above(usize::MAX).chain(follower.leftovers));
        }
        if !is_solution {
            let is_kept = adopt(held.puzzle.position_mut(), &follower.puzzle);
            if !is_kept {
                held.remark("later positions of it were left out".into());
            } else if let Some(warning) = warning {
                held.remark(warning);
            }
        }
        played.unwrap_or_else(|error| self.fault(error));
    }

    /// Plays the moves among the first `cut` asides, and empties those asides so that they are no leftovers.
    fn play_moves(&mut self, between: &mut Between, cut: usize) -> Result<(), ReadError> {
        let Some(held) = &mut self.held else { return Ok(()) };
        let is_move = |content: &str| moves::is_like_simple_sudoku(content);
        for aside in between.asides.iter_mut().take(cut).filter(|aside| is_move(&aside.leftover.content)) {
            let line = std::mem::take(&mut aside.leftover.content);
            moves::play_simple_sudoku(&line, held).map_err(|cause| cause.at(aside.line))?;
        }
        Ok(())
    }

    /// Hands on the held puzzle, with the first `cut` asides below it.
    fn close(&mut self, mut between: Between, cut: usize) {
        let played = self.play_moves(&mut between, cut);
        if let Some(held) = self.held.take() {
            let vetted = self.vetted(held.leaving(between.for_above(cut)));
            match (vetted, self.handed_out.take()) {
                (Ok(record), Some(early)) if record.puzzle == early.puzzle && !record.may_have_other_rules => {}
                (Ok(record), Some(early)) if record == early => {}
                (Ok(record), Some(_)) => {
                    let remark = "more of this puzzle came after a pause, so it is answered again";
                    self.ready.push_back(Ok(record.remarking(Some(remark))));
                }
                (vetted, _) => self.ready.push_back(vetted),
            }
        }
        self.ready.extend(played.err().map(Err));
    }

    fn vetted(&mut self, mut record: Record) -> Result<Record, ReadError> {
        let line = record.line;
        cage_lines::read_into(&mut record).map_err(|cause| cause.at(line))?;
        if let Some(amend) = &self.amend {
            let position = record.puzzle.position_mut();
            *position = position.clone().under(amend(position.rules()).map_err(|fault| Cause::from(fault).at(line))?);
            // A saved game cannot go on under other rules.
            record.game = record.game.filter(|game| game.puzzle().rules() == position.rules());
        }
        let (title, tags) = (record.title.clone(), record.tags.clone());
        self.vetter.vet(record).map_err(|cause| ReadError { title, tags: tags.into(), ..cause.at(line) })
    }

    /// Hands out the held puzzle during a pause. It also stays held, so that a rule which comes after the pause is not lost.
    fn hand_out_early(&mut self) {
        let mut between = std::mem::take(&mut self.between);
        let played = self.play_moves(&mut between, usize::MAX);
        if let Some(held) = self.held.clone().filter(|_| self.handed_out.is_none()) {
            let vetted = self.vetted(held.leaving(between.for_above(0)));
            self.handed_out = vetted.as_ref().ok().cloned();
            self.held.take_if(|_| vetted.is_err());
            self.ready.push_back(vetted);
        }
        self.ready.extend(played.err().map(Err));
        self.between = between;
    }

    fn fault(&mut self, error: ReadError) {
        let line = error.line.unwrap_or(usize::MAX);
        let between = std::mem::replace(&mut self.between, Between::below(line));
        let cut = between.cut(line, self.last.as_ref().is_some_and(|last| last.title.is_some()));
        self.close(between, cut);
        self.ready.push_back(Err(error));
    }

    /// A killer with no givens may be written as its cages alone.
    fn killer_without_grid(&mut self, otherwise: ReadError) {
        match self.between.asides.iter().find(|aside| cage_lines::is_one(&aside.leftover.content)) {
            Some(first) => self.add(Found::new(Ok(Grid::empty(NINE).into()), first.line, Format::Line, Kind::Puzzle)),
            None => self.fault(otherwise),
        }
    }
}

/// Whether a position needs its candidates, and not only its digits, to have a unique solution.
fn is_sukaku(position: &Position) -> bool {
    position.is_narrowed_by_notes() && count(position.digits(), 2).solutions > 1
}
