//! A key of a keypad on the screen arms its digit, and each click on a cell then writes it.
//!
//! A lost click on a key would leave another digit armed, so the key must be seen to change.

use super::{Keypad, Method};
use crate::Result;
use crate::error::unless_blocked;
use crate::hands::{Cursor, Edit, Lockstep, Outcome};
use crate::tab::{Input, Label};
use board::Cell;

/// Where no key shows that it is armed, it is clicked this often. The number is odd, in case each click toggles it.
const BLIND_CLICKS: u32 = 3;

pub struct DigitFirst {
    keypad: Keypad,
    armed: Option<Armed>,
    /// Whether an armed key has been seen to look different.
    shows_armed_key: bool,
}

struct Armed {
    /// As it looked then.
    key: Label,
    /// How many inputs the person had made.
    person_inputs: u32,
    /// Whether a click on a cell has done nothing since, so that the key may have been switched off.
    is_suspect: bool,
}

impl DigitFirst {
    pub fn new(keypad: Keypad) -> Self {
        Self { keypad, armed: None, shows_armed_key: false }
    }

    /// For a page on which a click has just written the right digit in this cell.
    pub fn after_writing(page: &Lockstep, keypad: Keypad, cell: Cell) -> Result<Self> {
        let mut method = Self::new(keypad);
        if let Some(digit) = page.expected.digits[cell].filter(|_| page.ending.is_none()) {
            page.park_pointer()?;
            method.shows_armed_key = method.keypad.odd_keys(page)?.contains(digit);
            method.armed = method.keypad.key(page, digit)?.map(|key| Armed::now(page, key));
        }
        Ok(method)
    }

    /// Whether the key is as it was when we armed it.
    fn is_unchanged(&self, page: &Lockstep, key: &Label) -> bool {
        self.armed.as_ref().is_some_and(|armed| {
            let is_untouched = self.shows_armed_key || armed.person_inputs == page.seen.state.person_inputs;
            armed.key.digit == key.digit && armed.key.appearance == key.appearance && is_untouched
        })
    }

    /// Clicks a key, and gives it as it looks now, unless another digit may still be armed.
    fn arm(&mut self, page: &mut Lockstep, key: &Label) -> Result<Option<Label>> {
        let was_ours = self.is_unchanged(page, key);
        let may_go_blind = !self.shows_armed_key && page.seen.state.is_forgiving();
        for _ in 0..if may_go_blind && !was_ours { BLIND_CLICKS } else { 1 } {
            let (click, mut now) = (page.approach(key.area.centre())?, None);
            let has_changed = page.send(click, |page| {
                page.park_pointer()?;
                now = unless_blocked(self.keypad.key(page, key.digit))?.ok().flatten();
                Ok(now.as_ref().is_some_and(|now| now.appearance != key.appearance))
            })?;
            if has_changed {
                self.shows_armed_key = true;
                return Ok(now);
            }
        }
        let is_armed = was_ours || may_go_blind || self.keypad.marked_digit(page)? == Some(key.digit);
        Ok(is_armed.then(|| key.clone()))
    }
}

impl Armed {
    fn now(page: &Lockstep, key: Label) -> Self {
        Self { key, person_inputs: page.seen.state.person_inputs, is_suspect: false }
    }
}

impl Method for DigitFirst {
    fn prepare(&mut self, page: &mut Lockstep, _: &mut Cursor, edit: Edit) -> Result<Option<Input>> {
        let Some(key) = self.keypad.key(page, edit.key(page.expected.puzzle.solution()))? else { return Ok(None) };
        if !self.is_unchanged(page, &key) || self.armed.as_ref().is_some_and(|armed| armed.is_suspect) {
            self.armed = self.arm(page, &key)?.map(|key| Armed::now(page, key));
        }
        let person_inputs = page.seen.state.person_inputs;
        page.await_board()?;
        let click = page.aim_at(edit.cell())?;
        Ok((self.armed.is_some() && page.seen.state.person_inputs == person_inputs).then_some(click))
    }

    fn learn(&mut self, _: Edit, outcome: Outcome) {
        if let Some(armed) = &mut self.armed {
            armed.is_suspect = outcome == Outcome::Ignored;
        }
    }

    fn writes_at_click(&self) -> bool {
        true
    }

    fn picks_digit_first(&self) -> bool {
        true
    }
}
