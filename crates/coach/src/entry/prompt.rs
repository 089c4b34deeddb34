//! A click on a cell opens the browser's prompt, and the answer is written there.

use super::Method;
use crate::error::unless_blocked;
use crate::hands::{Cursor, Edit, Lockstep};
use crate::tab::Input;
use crate::{Obstacle, Result};
use board::Cell;

pub struct Prompt {
    /// The cell whose prompt we have opened and not yet answered.
    open_for: Option<Cell>,
}

impl Prompt {
    pub fn open_for(cell: Cell) -> Self {
        Self { open_for: Some(cell) }
    }
}

impl Method for Prompt {
    fn prepare(&mut self, page: &mut Lockstep, _: &mut Cursor, edit: Edit) -> Result<Option<Input>> {
        if self.open_for != Some(edit.cell()) {
            self.close(page)?;
            let click = page.aim_at(edit.cell())?;
            self.open_for = page.send(click, |page| has_dialog(page))?.then_some(edit.cell());
        }
        Ok(self.open_for.map(|_| Input::Answer(edit.key(page.expected.puzzle.solution()))))
    }

    fn observe(&mut self, page: &mut Lockstep) -> Result<bool> {
        self.open_for = None;
        page.observe()
    }

    fn close(&mut self, page: &mut Lockstep) -> Result<()> {
        if self.open_for.take().is_some() && has_dialog(page)? {
            page.tab().send(Input::Dismiss)?;
            page.await_board()?;
        }
        Ok(())
    }
}

fn has_dialog(page: &Lockstep) -> Result<bool> {
    Ok(matches!(unless_blocked(page.tab().look(page.guarded_look()))?, Err(Obstacle::Dialog(_))))
}
