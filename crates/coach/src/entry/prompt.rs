//! A click on a cell opens the browser's prompt, and the answer is written there.

use async_trait::async_trait;

use super::method::Method;
use crate::error::{Obstacle, Result, unless_blocked};
use crate::lockstep::{Cursor, Edit, Lockstep};
use crate::tab::Input;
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

#[async_trait(?Send)]
impl Method for Prompt {
    async fn prepare(&mut self, page: &mut Lockstep<'_, '_>, _: &mut Cursor, edit: Edit) -> Result<Option<Input>> {
        if self.open_for != Some(edit.cell()) {
            self.close(page).await?;
            let click = page.aim_at(edit.cell()).await?;
            self.open_for = page.send(click, async |page| has_dialog(page).await).await?.then_some(edit.cell());
        }
        Ok(self.open_for.map(|_| Input::Answer(edit.key(page.expected.puzzle.solution()))))
    }

    async fn observe(&mut self, page: &mut Lockstep<'_, '_>) -> Result<bool> {
        self.open_for = None;
        page.observe().await
    }

    async fn close(&mut self, page: &mut Lockstep<'_, '_>) -> Result<()> {
        if self.open_for.take().is_some() && has_dialog(page).await? {
            page.tab().send(Input::Dismiss).await?;
            page.await_board().await?;
        }
        Ok(())
    }
}

async fn has_dialog(page: &Lockstep<'_, '_>) -> Result<bool> {
    Ok(matches!(unless_blocked(page.tab().look(page.guarded_look()).await)?, Err(Obstacle::Dialog(_))))
}
