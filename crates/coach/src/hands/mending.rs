//! Our click on a cell has written a wrong digit. That tells how the page works, and the digit must not stay.

use super::attempt::Outcome;
use super::typing::{Known, Typing};
use super::{Edit, Lockstep};
use crate::entry::{CountUp, DigitFirst, Keypad};
use crate::tab::{Input, Key};
use crate::{Error, Result};
use board::Cell;
use hints::Candidate;

/// Each way of mending is tried this often, since an input may merely have been lost.
const TRIES: u32 = 4;

impl Typing<'_, '_> {
    /// Leaves the cell right or empty, and gives the method by which the page takes digits.
    pub(super) fn mend(&mut self, cell: Cell) -> Result<Known> {
        let page = &mut self.page;
        (page.expected.target, page.expected.is_counting, page.undisturbed_since) = (Some(cell), true, None);
        page.timing.settle(page.eyes.tab)?;
        // If the page has counted that digit as a mistake, another click could cost another.
        if !page.peek()? {
            page.await_board().map_err(|error| if error.is_final() { error } else { Error::Miswritten(cell) })?;
        }
        if counts_up(page, cell)? {
            CountUp::count_on(page, cell, false)?;
            return Ok(Some(Box::new(CountUp)));
        }
        page.expected.is_counting = false;
        let (mut keypad, right) = (Keypad::default(), page.expected.puzzle.solution()[cell]);
        if let (true, Some(digit)) = (keypad.is_there(page)?, right) {
            // The click wrote the digit that was armed, so the right one can replace it.
            let mut method = DigitFirst::new(keypad);
            for _ in 0..TRIES {
                let outcome = self.try_method(&mut method, Edit::Place(Candidate { cell, digit }))?;
                if matches!(outcome, Outcome::Done | Outcome::Unneeded) {
                    return Ok(Some(Box::new(method)));
                }
            }
        }
        let is_erased = erase(&mut self.page, cell)?;
        Err(if is_erased { Error::CannotType(cell) } else { Error::Miswritten(cell) })
    }
}

/// Whether another click counts the digit up. On other pages it erases the digit or leaves it.
fn counts_up(page: &mut Lockstep, cell: Cell) -> Result<bool> {
    let before = page.expected.digits[cell];
    for _ in 0..TRIES {
        if CountUp::click(page, cell)? {
            // After a 9 either kind of page shows an empty cell. Only one that counts has no keypad.
            let was_nine = before.is_some_and(|digit| digit.get() == 9);
            return Ok(page.expected.digits[cell].is_some() || was_nine && !Keypad::default().is_there(page)?);
        }
    }
    Ok(false)
}

/// Tries the keys that erase, and tells whether the cell is empty.
fn erase(page: &mut Lockstep, cell: Cell) -> Result<bool> {
    for key in [Key::Backspace, Key::Delete] {
        if page.expected.digits[cell].is_some() {
            page.send(Input::Press(key), |page| Ok(page.observe()? && page.expected.digits[cell].is_none()))?;
        }
    }
    Ok(page.expected.digits[cell].is_none())
}
