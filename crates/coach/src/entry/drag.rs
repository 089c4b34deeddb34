//! A digit is dragged from a keypad on the screen, and dropped on its cell.

use async_trait::async_trait;

use super::keypad::Keypad;
use super::method::Method;
use crate::error::{Error, Result};
use crate::lockstep::{Cursor, Edit, Lockstep};
use crate::tab::{Adjustment, Input};

pub struct Drag {
    pub keypad: Keypad,
    /// Whether we select the cell first. On a key that is not plainly made for dragging, the press alone may write in
    /// the selected cell.
    pub selects: bool,
}

#[async_trait(?Send)]
impl Method for Drag {
    async fn prepare(&mut self, page: &mut Lockstep<'_, '_>, cursor: &mut Cursor, edit: Edit) -> Result<Option<Input>> {
        if matches!(edit, Edit::Note(..)) {
            return Err(Error::NotesMode(true));
        }
        let (tab, cell, digit) = (page.tab(), edit.cell(), edit.key(page.expected.puzzle.solution()));
        if self.selects && !cursor.select(page, cell).await? {
            return Ok(None);
        }
        for _ in 0..2 {
            page.await_board().await?;
            let Some(key) = self.keypad.key(page, digit).await? else { break };
            let Some(board) = tab.look(page.guarded_look()).await?.board else { break };
            // The search for the key may have scrolled the page since the cell was seen.
            if board == page.seen.board() && page.seen.area(cell).is_within(page.seen.state.viewport) {
                return Ok(Some(Input::Drag { from: key.area.centre(), to: page.seen.area(cell).centre() }));
            }
            let both = key.area.share_of(board).joined(page.seen.layout.area_of(cell));
            tab.adjust(Adjustment::Reveal(both)).await?;
        }
        Ok(None)
    }

    fn uses_selection(&self) -> bool {
        self.selects
    }
}
