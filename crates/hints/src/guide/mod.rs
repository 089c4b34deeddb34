//! Takes a player through hints. The coach and the play page pass on what the player asks, and show its [`Scene`].

mod place;
mod scene;

use serde::Deserialize;

use super::words::capital;
use super::{Candidate, Candidates, Change, Depth, NoHint, Step, Tutor};
use board::{Cell, CellSet, Digit, DigitSet, Position};
use place::Place;
pub use scene::Scene;

/// What a player can ask of a guide.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(tag = "ask", rename_all = "kebab-case")]
#[allow(missing_docs, reason = "the names of the fields say it all")]
pub enum Request {
    /// A digit or a house to think about.
    Nudge,
    /// Where to look, then why, then the next step.
    Hint,
    /// Points at mistakes and at notes that are out of date.
    Check,
    /// With no digit it is the cell's entry, or else the guide asks which.
    WhyNot { cell: Option<Cell>, digit: Option<Digit> },
    /// The way to a cell's digit.
    Cell { cell: Option<Cell> },
    /// On to the next step or link.
    Next,
    /// Back to the one before.
    Back,
    /// On to the end of a chain.
    Skip,
    /// Opens the lesson on the step's technique, or goes back to the step.
    Lesson,
    /// No digit comes for "why not?". An answer that is on show stays.
    Withdraw,
    /// Puts the hint away.
    Close,
}

/// What a guide needs steps for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Question {
    NextDigit,
    Check,
    WhyNot(Candidate),
    Cell(Cell),
}

impl Tutor {
    /// `board` has the candidates that may be reasoned from, and `position` the notes as the player has them.
    pub fn answer(&self, question: Question, board: &Candidates, position: &Position) -> Result<Vec<Step>, NoHint> {
        let tutor = self.clone().minding(position);
        match question {
            Question::NextDigit => tutor.next_placement(board),
            Question::Check => Ok(tutor.check(position)),
            Question::WhyNot(candidate) => tutor.why_not(board, candidate),
            Question::Cell(cell) => tutor.route_to(board, cell),
        }
    }
}

/// The game that a guide is asked about.
pub struct Sitting<'a> {
    pub position: &'a Position,
    /// The candidates that may be reasoned from.
    pub board: Candidates,
    /// There is none for a puzzle with several solutions, whose only hints are naked singles.
    pub tutor: Option<&'a Tutor>,
}

#[derive(Debug, Default)]
pub struct Guide {
    shown: Shown,
    /// The cells that our last move changed.
    changed: CellSet,
    /// The bans of the steps that have been explained, since they were last taken.
    explained: Vec<Candidate>,
}

#[derive(Debug, Default)]
enum Shown {
    #[default]
    Nothing,
    Remark(String),
    /// "Why not which digit?"
    Choice(Cell, DigitSet),
    Route(Box<Place>),
}

impl Guide {
    pub fn obey(&mut self, request: Request, sitting: &Sitting) -> Result<(), NoHint> {
        self.changed = CellSet::EMPTY;
        match (request, &mut self.shown) {
            (Request::Withdraw, Shown::Route(_)) => {}
            (Request::Close | Request::Withdraw, _) => self.close(),
            (Request::Next, Shown::Route(place)) => place.next(),
            (Request::Back, Shown::Route(place)) => place.back(),
            (Request::Skip, Shown::Route(place)) => place.skip(),
            (Request::Lesson, Shown::Route(place)) => place.shows_lesson ^= true,
            (Request::Next | Request::Back | Request::Skip | Request::Lesson, _) => {}
            (Request::Hint, Shown::Route(place)) => {
                if !place.deepen() {
                    self.open(Question::NextDigit, Depth::Look, sitting)?;
                }
            }
            (Request::Hint, _) => self.open(Question::NextDigit, Depth::Look, sitting)?,
            (Request::Nudge, _) => self.open(Question::NextDigit, Depth::Nudge, sitting)?,
            (Request::Check, _) => self.open(Question::Check, Depth::Why, sitting)?,
            (Request::Cell { cell: Some(cell) }, _) => self.open(Question::Cell(cell), Depth::Why, sitting)?,
            (Request::Cell { cell: None }, _) => {
                self.show(Shown::Remark("Select a cell first, then ask again.".into()))
            }
            (Request::WhyNot { cell, digit }, _) => self.why_not(cell, digit, sitting)?,
        }
        Ok(())
    }

    fn why_not(&mut self, selected: Option<Cell>, digit: Option<Digit>, sitting: &Sitting) -> Result<(), NoHint> {
        let (position, wrong) = (sitting.position, self.step().and_then(|(step, _)| step.erase.first()));
        let asked = if let (Shown::Choice(cell, _), Some(_)) = (&self.shown, digit) { Some(*cell) } else { None };
        // While a wrong entry is pointed at, the question is about that, unless another entry is selected.
        let entry = selected.filter(|&cell| position.entries().contains(cell));
        let cell = asked.or(entry).or(wrong.filter(|_| digit.is_none())).or(selected);
        match cell.map(|cell| (cell, digit.or(position.digits()[cell]))) {
            None => self.show(Shown::Remark("Select a cell first, then ask again.".into())),
            Some((cell, _)) if position.givens()[cell].is_some() => {
                self.show(Shown::Remark(format!(
                    "{cell} is a given. Select an empty cell or an entry, then ask again."
                )));
            }
            Some((cell, None)) => {
                self.show(Shown::Choice(cell, position.rules().unseen_digits(position.digits(), cell)));
            }
            Some((cell, Some(digit))) => self.open(Question::WhyNot(Candidate { cell, digit }), Depth::Why, sitting)?,
        }
        Ok(())
    }

    fn open(&mut self, question: Question, depth: Depth, sitting: &Sitting) -> Result<(), NoHint> {
        let mut board = sitting.board.clone();
        if let (Shown::Route(place), Question::NextDigit) = (&self.shown, question) {
            place.explained().for_each(|ban| board.ban(ban));
        }
        self.close();
        let steps = match (sitting.tutor, question) {
            (Some(tutor), _) => tutor.answer(question, &board, sitting.position),
            (None, Question::NextDigit) => board.naked_single().map(|step| vec![step]).ok_or(NoHint::Multiple),
            (None, _) => Err(NoHint::Multiple),
        };
        self.shown = match steps {
            Ok(steps) if steps.is_empty() => Shown::Nothing,
            Ok(steps) => Shown::Route(Box::new(Place::new(question, board, steps, depth))),
            Err(reply @ NoHint::Filled(_)) => Shown::Remark(format!("{reply}. Select an empty cell, then ask again.")),
            Err(reply @ NoHint::Right(_)) => Shown::Remark(format!("{}.", capital(reply))),
            Err(error) => return Err(error),
        };
        Ok(())
    }

    fn show(&mut self, shown: Shown) {
        if let Shown::Route(place) = std::mem::replace(&mut self.shown, shown) {
            self.explained.extend(place.explained());
        }
    }

    pub fn close(&mut self) {
        self.show(Shown::Nothing);
        self.changed = CellSet::EMPTY;
    }

    /// The step on show, and how far it has been told.
    pub fn step(&self) -> Option<(&Step, Depth)> {
        if let Shown::Route(place) = &self.shown { Some((place.step(), place.depth)) } else { None }
    }

    /// The bans of the steps that were explained and have been put away.
    pub fn explained(&self) -> &[Candidate] {
        &self.explained
    }

    /// Turns to the step that is to be played: the one on show, unless it has been. Gives what it takes.
    pub fn take_move(&mut self, sitting: &Sitting) -> Result<Vec<Change>, NoHint> {
        let is_on_show = matches!(&mut self.shown, Shown::Route(place) if place.depth < Depth::Move);
        if !is_on_show && !self.advance() {
            self.open(Question::NextDigit, Depth::Move, sitting)?;
        }
        let Shown::Route(place) = &mut self.shown else { return Err(NoHint::Solved) };
        let changes = place.play(sitting.position);
        self.changed = changes.iter().map(|change| change.cell()).collect();
        Ok(changes)
    }

    fn advance(&mut self) -> bool {
        if let Shown::Route(place) = &mut self.shown { place.advance(Depth::Move) } else { false }
    }

    /// Points at the cells that a move of ours has changed, in place of any hint.
    pub fn point_out(&mut self, cells: CellSet) {
        self.close();
        self.changed = cells;
    }

    /// Follows a change of the board. A hint stays while the player carries it out, and goes at any other digit.
    pub fn follow(&mut self, before: &Position, now: &Position) {
        let rewritten = before.digits().differing_from(now.digits()) | now.digits().differing_from(before.digits());
        if !rewritten.is_subset(self.changed) {
            self.changed = CellSet::EMPTY;
        }
        let stays = match &mut self.shown {
            Shown::Route(place) => place.follow(before, now, rewritten),
            _ => rewritten.is_empty(),
        };
        if !stays {
            self.show(Shown::Nothing);
        }
    }
}
