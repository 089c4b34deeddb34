//! A cell is selected, and a key of a keypad on the screen clicked.

use std::time::Duration;

use itertools::Itertools;

use super::Method;
use super::labels::{Lettering, Style, digits_of, drawn_in};
use crate::Result;
use crate::area::Area;
use crate::hands::{Cursor, Edit, Lockstep, Outcome};
use crate::tab::{Adjustment, Control, Input, Label, Labels, Look};
use board::{Digit, DigitSet};

/// Fewer digits than this are a keypad only if they are just those that the board still needs.
const FEWEST_KEYS: usize = 5;
/// A keypad that shows only while a cell is selected may slide in.
const APPEARANCE: Duration = Duration::from_millis(400);

#[derive(Default)]
pub struct Keypad {
    /// The style of its keys, and where they lie as shares of the board. Both are known once it has been found.
    found: Option<(Style, Area)>,
    /// Whether the right digit is to replace a wrong one, because the eraser has done nothing.
    skips_eraser: bool,
}

impl Keypad {
    /// The key of a digit, in view and with nothing over it. Keys are looked up each time, since they may move up as
    /// others are used up.
    pub fn key(&mut self, page: &Lockstep, digit: Digit) -> Result<Option<Label>> {
        let tab = page.tab();
        for is_second_look in [false, true] {
            let state = tab.look(page.guarded_look())?;
            let Some(board) = state.board else { break };
            match self.keys(page)?.into_iter().find(|key| key.digit == digit) {
                Some(key) if !key.area.is_within(state.viewport) => {
                    tab.adjust(Adjustment::Reveal(key.area.share_of(board)))?
                }
                Some(key) if key.is_reachable => return Ok(Some(key)),
                _ if is_second_look => {}
                _ => tab.operate(Control::Consent).and_then(|_| tab.sleep(APPEARANCE))?,
            }
        }
        Ok(None)
    }

    /// Whether the page shows a keypad.
    pub fn is_there(&mut self, page: &Lockstep) -> Result<bool> {
        Ok(!self.keys(page)?.is_empty())
    }

    /// The digit that the board still needs and whose key alone looks different, as an armed one does.
    pub fn marked_digit(&self, page: &Lockstep) -> Result<Option<Digit>> {
        Ok((self.odd_keys(page)? & needed_digits(page)).single())
    }

    /// The digit that a click on a cell may write. Where keys do not tell, such a page tends to start with 1.
    pub fn likely_armed(&self, page: &Lockstep) -> Result<Option<Digit>> {
        let state = &page.seen.state;
        if state.site.is_some() {
            return Ok(None);
        }
        let may_have_keys = state.is_drawn || page.tab().labels(Labels::OffBoard)?.len() >= FEWEST_KEYS;
        // A page that counts up writes a 1 too. Where mistakes are free, we can simply count on from there.
        let may_write_one = may_have_keys || !state.is_forgiving();
        Ok(self.marked_digit(page)?.or(may_write_one.then_some(Digit::from_index(0))))
    }

    /// The digits whose keys look like no other.
    pub fn odd_keys(&self, page: &Lockstep) -> Result<DigitSet> {
        let labels = page.tab().labels(Labels::OffBoard)?;
        let Some((_, keys)) = Style::find(&labels, Lettering::Text, |keys| is_pad(page, keys)) else {
            return Ok(DigitSet::EMPTY);
        };
        // A key's own digit may be part of its class.
        let appearance = |key: &Label| key.appearance.replace(key.digit.to_char(), "");
        let counts = keys.iter().map(appearance).counts();
        Ok(keys.iter().filter(|key| counts[&appearance(key)] == 1).map(|key| key.digit).collect())
    }

    fn keys(&mut self, page: &Lockstep) -> Result<Vec<Label>> {
        if let Some((style, place)) = self.found {
            return Ok(style.keys(&labels(page, style.lettering, Some(place))?));
        }
        for lettering in [Lettering::Text, Lettering::Drawn] {
            let labels = labels(page, lettering, None)?;
            if let Some((style, keys)) = Style::find(&labels, lettering, |keys| is_pad(page, keys)) {
                let board = page.tab().look(Look::default())?.board.unwrap_or_default();
                let place = keys.iter().map(|key| key.area.grown(3.0 * key.size)).reduce(Area::joined);
                self.found = place.map(|place| (style, place.share_of(board)));
                return Ok(keys);
            }
        }
        Ok(Vec::new())
    }
}

impl Method for Keypad {
    fn prepare(&mut self, page: &mut Lockstep, cursor: &mut Cursor, edit: Edit) -> Result<Option<Input>> {
        if !cursor.select(page, edit.cell())? {
            return Ok(None);
        }
        let may_erase = matches!(edit, Edit::Erase(_)) && !self.skips_eraser;
        if may_erase && let Some(eraser) = page.tab().control(Control::Erase)? {
            return Ok(Some(Input::Click(eraser)));
        }
        let key = self.key(page, edit.key(page.expected.puzzle.solution()))?;
        key.map(|key| page.approach(key.area.centre())).transpose()
    }

    fn learn(&mut self, edit: Edit, outcome: Outcome) {
        self.skips_eraser ^= matches!(edit, Edit::Erase(_)) && outcome == Outcome::Ignored;
    }

    fn uses_selection(&self) -> bool {
        true
    }
}

/// The lone digits off the board. Drawn ones are sought in their `place`, or else wherever a keypad tends to be.
fn labels(page: &Lockstep, lettering: Lettering, place: Option<Area>) -> Result<Vec<Label>> {
    let tab = page.tab();
    if lettering == Lettering::Text {
        return tab.labels(Labels::OffBoard);
    }
    let below = Area { left: 0.0, top: 0.95, width: 1.0, height: 0.4 };
    let mut found = Vec::new();
    for part in place.map_or(vec![None, Some(below)], |place| vec![Some(place)]) {
        part.map(|part| tab.adjust(Adjustment::Reveal(part))).transpose()?;
        let state = tab.look(Look::default())?;
        let board = state.board.unwrap_or_default();
        found = drawn_in(tab, &state, place.map_or(state.viewport, |place| place.part_of(board)))?;
        found.retain(|label| !board.contains(label.area.centre()));
        // A keypad that the window cuts off is not taken for a whole one while scrolling may show more.
        if needed_digits(page).is_subset(digits_of(&found)) {
            break;
        }
    }
    Ok(found)
}

fn is_pad(page: &Lockstep, keys: &[Label]) -> bool {
    keys.len() >= FEWEST_KEYS || digits_of(keys) == needed_digits(page)
}

fn needed_digits(page: &Lockstep) -> DigitSet {
    Digit::all().filter(|&digit| page.expected.digits.cells_with(digit).len() < 9).collect()
}
