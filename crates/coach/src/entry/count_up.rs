//! Each click on a cell counts its digit up, and after the highest it starts again.
//!
//! The way to a digit leads through wrong ones. So a cell is never left halfway, and no new one is begun on a page
//! that shows a limit on mistakes.

use async_trait::async_trait;

use super::method::Method;
use crate::error::{Error, Result};
use crate::lockstep::{Cursor, Edit, Lockstep};
use crate::tab::Input;
use board::{Cell, Digit};

/// The most clicks for one cell. It allows several rounds, since a click that the page handles twice may skip the digit
/// that we want.
const MOST_CLICKS: u32 = 60;
/// After this many clicks in a row have had no effect, we no longer believe that they were merely lost.
const MOST_SILENT_CLICKS: u32 = 8;

pub struct CountUp;

impl CountUp {
    /// Clicks a cell once, and tells whether it then clearly shows something else. It may show any digit meanwhile.
    pub async fn click(page: &mut Lockstep<'_, '_>, cell: Cell) -> Result<bool> {
        (page.expected.target, page.expected.is_counting) = (Some(cell), true);
        let (before, click) = (page.expected.digits[cell], page.aim_at(cell).await?);
        let has_changed = page
            .send_despite_signals(click, async |page| {
                page.observe().await?;
                Ok(page.expected.digits[cell] != before)
            })
            .await?;
        if !has_changed {
            // The last clear picture may be from before the deadline.
            page.await_board().await?;
        }
        Ok(page.expected.digits[cell] != before)
    }

    /// Clicks until the cell holds its right digit, or until it is empty if that will do.
    pub async fn count_on(page: &mut Lockstep<'_, '_>, cell: Cell, may_be_empty: bool) -> Result<()> {
        let (right, mut silent_clicks) = (page.expected.puzzle.solution()[cell], 0);
        let previous = |digit: Digit| digit.index().checked_sub(1).map(Digit::from_index);
        for clicks in 0..MOST_CLICKS {
            let shown = page.expected.digits[cell];
            // If the right digit never comes, we at least leave the cell empty.
            let is_enough = shown.is_none() && (may_be_empty || clicks > MOST_CLICKS - 10);
            if page.ending.is_some() || shown == right || is_enough || silent_clicks == MOST_SILENT_CLICKS {
                break;
            }
            // The click that may fill the board is the only one after which the board may go away.
            page.in_doubt = Some(cell).filter(|_| shown == right.and_then(previous));
            page.timing.last_write = Some(page.tab().now());
            let has_changed = Self::click(page, cell).await.inspect_err(|_| page.in_doubt = Some(cell))?;
            silent_clicks = if has_changed { 0 } else { silent_clicks + 1 };
        }
        page.expected.is_counting = false;
        page.in_doubt.take_if(|_| page.ending.is_none());
        match page.expected.digits[cell] {
            shown @ Some(_) if shown != right && page.ending.is_none() => Err(Error::Miswritten(cell)),
            _ => Ok(()),
        }
    }
}

#[async_trait(?Send)]
impl Method for CountUp {
    /// Unlike the other methods, this one makes the whole edit here, since each of its clicks writes.
    async fn prepare(&mut self, page: &mut Lockstep<'_, '_>, _: &mut Cursor, edit: Edit) -> Result<Option<Input>> {
        match edit {
            Edit::Note(..) => Err(Error::NotesMode(true)),
            _ if !page.seen.state.is_forgiving() => Err(Error::CountsUp),
            _ => Self::count_on(page, edit.cell(), matches!(edit, Edit::Erase(_))).await.map(|()| None),
        }
    }

    fn writes_at_click(&self) -> bool {
        true
    }
}
