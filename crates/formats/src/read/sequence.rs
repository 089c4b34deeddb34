//! Which boards are new puzzles, and which are the state, the solution or a copy of the one above.

use std::collections::VecDeque;

use super::apps::{cage_lines, moves};
use super::between::Between;
use super::error::{Cause, ReadError};
use super::found::{Board, Found, Kind};
use super::leftover::has_any;
use super::record::Record;
use super::state::{adopt, has_notes, keeps};
use super::verdict::Judge;
use crate::{Format, Puzzle};
use board::{Cell, Grid, Position};
use solver::count;

/// A title with one of these words says that its grid is the puzzle above, further on.
const STATE_WORDS: &str = "after attempt current entries far got now partial played position progress reached saved \
    solving state status step stuck";

/// A book has its solutions at the back, so this many of its puzzles are remembered.
const MOST_IN_A_BOOK: usize = 1000;

/// The last puzzle, which may have been handed on already.
struct Last {
    givens: Vec<u8>,
    kind: Kind,
    prose_above: usize,
    title: Option<String>,
    /// Whether its heading is only a number.
    is_numbered: bool,
    /// Whether something has been found to belong to it, as in a solver's log.
    has_followers: bool,
    has_notes: bool,
}

#[derive(Default)]
pub struct Sequence {
    last: Option<Last>,
    /// The last puzzle, for as long as its state, its cages or its rules may follow.
    held: Option<Record>,
    /// The held puzzle as it was handed out early, because the source went quiet.
    handed_out: Option<Record>,
    /// The givens of the puzzles that have a title or stand in rows, as in a book. A plain list has none.
    book: VecDeque<Vec<u8>>,
    between: Between,
    judge: Judge,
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
                    Cell::all().zip(notes).for_each(|(cell, notes)| position.set_notes(cell, notes));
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

    /// The held puzzle, if it is all that stands on this line of a list, so that no plain line with a blank can
    /// belong to it.
    pub fn held_plain_line(&self, line: usize, format: Format) -> Option<Grid> {
        let is_in_list = self.last.as_ref().is_some_and(|last| last.kind == Kind::Line && !last.has_followers);
        let is_quiet = self.ready.is_empty() && self.between.asides.is_empty() && self.handed_out.is_none();
        let held = self.held.as_ref().filter(|_| is_in_list && is_quiet && self.judge.is_at_rest())?;
        let givens = *held.puzzle.position().ok()?.givens();
        (*held == Record { line, ..Record::new(givens.into(), format) }).then_some(givens)
    }

    /// Drops the held puzzle, which has been handed on in another way.
    pub fn hold_instead(&mut self, puzzle: Grid, line: usize, format: Format) {
        self.held = None;
        self.add(Found::new(Ok(puzzle.into()), line, format, Kind::Line));
    }

    fn board(&mut self, Board { mut record, kind, last_line }: Board) {
        let between = std::mem::replace(&mut self.between, Between::below(last_line));
        let mut cut = between.cut(record.line, self.last.as_ref().is_some_and(|last| last.title.is_some()));
        record.title = record.title.or_else(|| between.title(between.sequels(record.line)));
        let next = Last {
            givens: record.puzzle.givens(),
            kind,
            prose_above: between.prose(),
            title: record.title.clone(),
            is_numbered: between.ends_in_a_number(),
            has_followers: false,
            has_notes: record.puzzle.position().is_ok_and(has_notes),
        };
        if let Some(last) = self.last.as_mut().filter(|last| last.owns(&next)) {
            let is_solution = !next.givens.contains(&0) && kind != Kind::State;
            let is_guess = kind != Kind::State && !next.has_notes && next.givens != last.givens;
            last.has_followers |= !is_solution || kind != last.kind;
            return self.follow(between, record, is_solution, is_guess);
        }
        // A solution may stand to the left of its puzzle, or above it. In a list of lines, each is a puzzle.
        let is_solution = |held: &mut Record| {
            let digits = held.puzzle.givens();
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
        if matches!(kind, Kind::Line | Kind::Rows) && record.puzzle.position().is_ok_and(is_sukaku) {
            self.ready.push_back(Err(Cause::Sukaku.at(record.line)));
        } else {
            self.held = Some(record);
        }
    }

    /// Whether a grid is the solution of a puzzle further up. Any other grid of a book is remembered for that.
    fn is_solution_at_the_back(&mut self, grid: &Last) -> bool {
        if !(grid.kind == Kind::Rows || grid.kind == Kind::Line && grid.title.is_some()) {
            return false;
        }
        if !grid.givens.contains(&0) {
            return self.book.iter().any(|puzzle| keeps(&grid.givens, puzzle));
        }
        if grid.has_enough_clues() {
            self.book.push_back(grid.givens.clone());
            self.book.drain(..self.book.len().saturating_sub(MOST_IN_A_BOOK));
        }
        false
    }

    /// Adds a board to the held puzzle. `is_guess` says that it could be an easier puzzle as well.
    fn follow(&mut self, mut between: Between, follower: Record, is_solution: bool, is_guess: bool) {
        let played = self.play_moves(&mut between, usize::MAX);
        let Some(held) = &mut self.held else { return };
        // A log may go on for ever, and the first of it says enough.
        if held.leftovers.len() < 500 {
            held.leftovers.extend(between.for_above(usize::MAX).chain(follower.leftovers));
        }
        if let (Some(position), Puzzle::Standard(state), false) = (held.position_mut(), follower.puzzle, is_solution) {
            let is_kept = adopt(position, &state);
            if !is_kept {
                held.remark("later positions of it were left out".into());
            } else if is_guess {
                let line = follower.line;
                held.remark(format!(
                    "the grid at line {line} was read as its entries: if it is another puzzle, put its name above it"
                ));
            }
        }
        played.unwrap_or_else(|error| self.fault(error));
    }

    /// Makes the moves among the first `cut` asides, and blanks those.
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
            let judged = self.judged(held.leaving(between.for_above(cut)));
            match (judged, self.handed_out.take()) {
                (Ok(record), Some(early)) if record.puzzle == early.puzzle && !record.may_have_other_rules => {}
                (Ok(record), Some(early)) if record == early => {}
                (Ok(record), Some(_)) => {
                    let remark = "more of this puzzle came after a pause, so it is answered again";
                    self.ready.push_back(Ok(record.remarking(Some(remark))));
                }
                (judged, _) => self.ready.push_back(judged),
            }
        }
        self.ready.extend(played.err().map(Err));
    }

    fn judged(&mut self, mut record: Record) -> Result<Record, ReadError> {
        let line = record.line;
        cage_lines::read_into(&mut record).and_then(|()| self.judge.judge(record)).map_err(|cause| cause.at(line))
    }

    /// The puzzle stays held, so that a rule which comes after the pause is not lost.
    fn hand_out_early(&mut self) {
        let mut between = std::mem::take(&mut self.between);
        let played = self.play_moves(&mut between, usize::MAX);
        if let Some(held) = self.held.clone().filter(|_| self.handed_out.is_none()) {
            let judged = self.judged(held.leaving(between.for_above(0)));
            self.handed_out = judged.as_ref().ok().cloned();
            self.held.take_if(|_| judged.is_err());
            self.ready.push_back(judged);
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
            Some(first) => self.add(Found::new(Ok(Grid::EMPTY.into()), first.line, Format::Line, Kind::Puzzle)),
            None => self.fault(otherwise),
        }
    }
}

impl Last {
    /// Whether it is a puzzle that a full grid can be the solution of. Any full grid may keep a few clues by chance.
    fn has_enough_clues(&self) -> bool {
        let clues = self.givens.iter().filter(|&&value| value > 0).count();
        (self.givens.len() / 5..self.givens.len()).contains(&clues)
    }

    fn owns(&self, next: &Self) -> bool {
        if next.kind == Kind::Puzzle
            || next.kind == Kind::Link && self.kind == Kind::Link
            || !keeps(&next.givens, &self.givens)
        {
            return false;
        }
        if next.kind == Kind::State {
            return true;
        }
        // Any grid keeps the givens of an empty one, and a list of full grids may repeat itself.
        let clues = self.givens.iter().filter(|&&value| value > 0).count();
        if clues < self.givens.len().isqrt() || clues == self.givens.len() && next.kind == self.kind {
            return false;
        }
        let (is_solution, is_copy) = (!next.givens.contains(&0), next.givens == self.givens);
        let is_state = next.has_notes && !self.has_notes || next.kind == Kind::Rows && !is_copy;
        // More givens under a title of their own are an easier puzzle.
        let is_titled_apart = next.title.as_ref().is_some_and(|title| !has_any(title, STATE_WORDS));
        let is_apart = self.is_in_series_with(next) || is_titled_apart && !is_copy && !next.has_notes;
        is_solution || (is_state || self.is_logged_by(next)) && !is_apart
    }

    /// Whether the two titles differ only in their numbers.
    fn is_in_series_with(&self, next: &Self) -> bool {
        let series = |last: &Self| {
            let title = last.title.as_ref().filter(|title| title.contains(char::is_numeric))?;
            Some(title.replace(char::is_numeric, ""))
        };
        self.is_numbered && next.is_numbered || series(next).is_some_and(|next| series(self) == Some(next))
    }

    /// The items of a list are written alike, with about as much text above each. A log is not so even.
    fn is_logged_by(&self, next: &Self) -> bool {
        next.kind != self.kind
            || next.prose_above > self.prose_above.max(1)
            || self.has_followers && next.prose_above > 0
    }
}

/// Whether it takes its candidates, and not only its digits, to make it a puzzle.
fn is_sukaku(position: &Position) -> bool {
    position.is_narrowed_by_notes() && count(position.digits(), 2).solutions > 1
}
