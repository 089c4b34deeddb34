//! The ways in which a page takes a digit. Each only gets the page ready and names the one input that then writes.
//! Sending that input and judging its effect is the same for all, and is in `hands::attempt`.
//! The one exception is `count_up`, where a digit takes many inputs.

mod count_up;
mod digit_first;
mod keypad;
mod keys;
mod labels;
mod picker;
mod picker_watch;
mod prompt;

use super::Result;
use super::hands::{Cursor, Edit, Lockstep, Outcome};
use super::tab::Input;
pub use count_up::CountUp;
pub use digit_first::DigitFirst;
pub use keypad::Keypad;
pub use keys::Keys;
pub use picker::Picker;
pub use picker_watch::PickerWatch;
pub use prompt::Prompt;

pub trait Method {
    /// Brings the page to where one more input makes the edit, and gives that input. It writes nothing itself.
    /// There is none if the page was not seen to get there.
    fn prepare(&mut self, page: &mut Lockstep, cursor: &mut Cursor, edit: Edit) -> Result<Option<Input>>;

    /// Takes one look after that input, and tells whether `page.seen` shows its cell as it is now.
    fn observe(&mut self, page: &mut Lockstep) -> Result<bool> {
        page.observe()
    }

    /// Closes whatever `prepare` opened.
    fn close(&mut self, _page: &mut Lockstep) -> Result<()> {
        Ok(())
    }

    /// Told how an attempt has ended.
    fn learn(&mut self, _edit: Edit, _outcome: Outcome) {}

    /// Whether the page holds on to a digit between cells, so that another digit takes an input of its own.
    fn picks_digit_first(&self) -> bool {
        false
    }

    /// Whether the input that `prepare` gives may only pick its digit, and must then be sent again.
    fn may_take_two_presses(&self) -> bool {
        false
    }

    /// Whether a click on a cell writes in it.
    fn writes_at_click(&self) -> bool {
        false
    }

    /// Whether a click on a cell only selects it.
    fn uses_selection(&self) -> bool {
        false
    }
}
