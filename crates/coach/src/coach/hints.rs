//! The person's requests for hints and answers, and the moves that those lead to.

use std::time::Duration;

use super::commands::{PATIENCE_TO_READ, Ready};
use super::panel::with_unsure_notes;
use super::selection::selected_cell;
use super::teaching::edit_for;
use super::{Coach, Event};
use crate::Result;
use crate::background::Background;
use crate::eyes::Purpose;
use crate::hands::Edit;
use crate::tab::Tab;
use board::{Cell, CellSet, Position};
use hints::{Depth, Guide, NoHint, Request, Sitting, Technique, Tutor};

impl Coach<'_> {
    pub(super) fn request(&mut self, request: Request) -> Result<()> {
        match request {
            Request::WhyNot { digit, .. } => self.ask_why_not(digit),
            Request::Cell { .. } => self.find_selection().and_then(|cell| self.consult(Request::Cell { cell })),
            _ => self.consult(request),
        }
    }

    pub(super) fn find_selection(&mut self) -> Result<Option<Cell>> {
        // Our marks would hide the page's highlight.
        self.eyes.bare_the_board()?;
        Ok(self.settle(Purpose::Read, PATIENCE_TO_READ)?.as_ref().and_then(selected_cell))
    }

    /// Passes a request to the guide, and tells what it then shows.
    pub(super) fn consult(&mut self, request: Request) -> Result<()> {
        let Some((position, puzzle)) = self.current()? else { return Ok(()) };
        let told = |coach: &Self| coach.teaching.guide.step().map(|(step, depth)| (step.text.clone(), depth));
        let before = told(self);
        self.guide(request, &position, &puzzle.tutor)?;
        if request == Request::Check {
            let is_sound = self.teaching.guide.step().is_none();
            let verdict =
                is_sound.then(|| format!("No mistakes so far, and {} to go.", (!position.digits().filled()).len()));
            self.panel.say(with_unsure_notes(verdict.unwrap_or_default(), self.unsure_notes()));
        }
        let only_turns = matches!(request, Request::Next | Request::Back | Request::Skip | Request::Lesson);
        if only_turns && told(self) == before { Ok(()) } else { self.tell_open_hint() }
    }

    fn guide(&mut self, request: Request, position: &Position, tutor: &Tutor) -> Result<()> {
        self.think(position, tutor, move |guide, sitting| guide.obey(request, sitting))
    }

    /// Lets the guide work on a board. Escape and Ctrl-C stop the wait for it.
    fn think<T: Send + 'static>(
        &mut self,
        position: &Position,
        tutor: &Tutor,
        work: impl FnOnce(&mut Guide, &Sitting) -> Result<T, NoHint> + Send + 'static,
    ) -> Result<T> {
        let (board, position, tutor) = (self.teaching.candidates(position), position.clone(), tutor.clone());
        let mut guide = std::mem::take(&mut self.teaching.guide);
        let thinking = Background::start(move || {
            let result = work(&mut guide, &Sitting { position: &position, board, tutor: Some(&tutor) });
            (guide, result)
        });
        let (guide, result) =
            thinking.finish(|| self.tab.sleep(Duration::ZERO).and_then(|()| self.eyes.check_for_escape()))?;
        self.teaching.guide = guide;
        Ok(result?)
    }

    /// Shows what many moves must not be built on, if there is such a mistake.
    pub(super) fn shows_mistake(&mut self, Ready { position, puzzle, .. }: &Ready) -> Result<bool> {
        let is_sound = puzzle.tutor.every(&self.teaching.candidates(position), Technique::Mistake).is_empty();
        if !is_sound {
            self.guide(Request::Hint, position, &puzzle.tutor)?;
            self.guide(Request::Hint, position, &puzzle.tutor)?;
            self.tell_open_hint()?;
        }
        Ok(!is_sound)
    }

    fn tell_open_hint(&mut self) -> Result<()> {
        if self.teaching.guide.step().is_some() {
            self.draw()?;
        }
        if let Some((step, depth)) = self.teaching.guide.step() {
            self.learning.iter_mut().for_each(|learning| learning.see_hint(step, depth));
            (self.host.emit)(Event::Hint { depth, step });
        }
        Ok(())
    }

    pub(super) fn play_step(&mut self) -> Result<()> {
        let Some(ready) = self.ready_to_type()? else { return Ok(()) };
        let changes = self.think(&ready.position, &ready.puzzle.tutor, |guide, sitting| guide.take_move(sitting))?;
        if let (Some(learning), Some((step, depth))) = (&mut self.learning, self.teaching.guide.step()) {
            learning.see_hint(step, depth);
        }
        let mut edits: Vec<_> = changes.into_iter().filter_map(|change| edit_for(change, &ready.position)).collect();
        edits.retain(|edit| !matches!(edit, Edit::Note(note, _) if ready.unsure_notes.contains(note.cell)));
        let banned = self.teaching.guide.step().into_iter().flat_map(|(step, _)| &step.ban).map(|ban| ban.cell);
        let remark = with_unsure_notes(String::new(), ready.unsure_notes & banned.collect::<CellSet>());
        let result = self.type_in(&edits, &ready);
        if let Some((step, _)) = self.teaching.guide.step() {
            (self.host.emit)(Event::Hint { depth: Depth::Move, step });
        }
        self.catch_up(result?, Some(remark).filter(|remark| !remark.is_empty()))
    }
}
