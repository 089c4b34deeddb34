//! Fixing a wrong digit that our click on a cell has written. That digit shows us how the page works, but it must not
//! stay.

use super::typist::{Known, Typist};
use crate::entry::{CountUp, DigitFirst, Effect, Keypad};
use crate::error::{Error, Result};
use crate::lockstep::{Edit, Lockstep};
use crate::tab::{Input, Key};
use board::Cell;
use hints::Candidate;

/// We try each way of fixing it this often, since an input may merely have been lost.
const TRIES: u32 = 4;

/// Leaves the cell right or empty, and gives the method by which the page takes digits.
pub async fn fix(typist: &mut Typist<'_, '_>, cell: Cell) -> Result<Known> {
    let page = &mut typist.page;
    (page.expected.target, page.expected.is_counting, page.undisturbed_since) = (Some(cell), true, None);
    page.timing.settle(page.eyes.tab).await?;
    // If the page has counted that digit as a mistake, another click could cost another.
    if !page.peek().await? {
        page.await_board().await.map_err(|error| if error.is_final() { error } else { Error::Miswritten(cell) })?;
    }
    if counts_up(page, cell).await? {
        CountUp::count_on(page, cell, false).await?;
        return Ok(Some(Box::new(CountUp)));
    }
    page.expected.is_counting = false;
    let (mut keypad, right) = (Keypad::default(), page.expected.puzzle.solution()[cell]);
    if let (true, Some(digit)) = (keypad.is_there(page).await?, right) {
        // The click wrote the digit that was armed, so the right one can replace it.
        let mut method = DigitFirst::new(keypad);
        for _ in 0..TRIES {
            let effect = typist.try_method(&mut method, Edit::Place(Candidate { cell, digit })).await?;
            if matches!(effect, Effect::Done | Effect::Unneeded) {
                return Ok(Some(Box::new(method)));
            }
        }
    }
    let is_erased = erase(&mut typist.page, cell).await?;
    Err(if is_erased { Error::CannotType(cell) } else { Error::Miswritten(cell) })
}

/// Whether another click counts the digit up. On other pages it erases the digit or leaves it.
async fn counts_up(page: &mut Lockstep<'_, '_>, cell: Cell) -> Result<bool> {
    let before = page.expected.digits[cell];
    for _ in 0..TRIES {
        if CountUp::click(page, cell).await? {
            // After the highest digit either kind of page shows an empty cell. Only one that counts has no keypad.
            let was_highest = before.is_some_and(|digit| usize::from(digit.get()) == page.expected.digits.side().get());
            return Ok(page.expected.digits[cell].is_some() || was_highest && !Keypad::default().is_there(page).await?);
        }
    }
    Ok(false)
}

/// Tries the keys that erase, and tells whether the cell is empty.
async fn erase(page: &mut Lockstep<'_, '_>, cell: Cell) -> Result<bool> {
    for key in [Key::Backspace, Key::Delete] {
        if page.expected.digits[cell].is_some() {
            page.send(
                Input::Press(key),
                async |page| Ok(page.observe().await? && page.expected.digits[cell].is_none()),
            )
            .await?;
        }
    }
    Ok(page.expected.digits[cell].is_none())
}
