//! Finding out how a page takes a digit. Every trial aims the same right digit at the same cell, so whichever of them
//! works writes nothing wrong.

use std::time::Duration;

use super::attempt::{Outcome, is_done};
use super::typing::{Known, Typing};
use super::{Edit, Lockstep};
use crate::entry::{CountUp, DigitFirst, Keypad, Keys, Method, Picker, PickerWatch, Prompt};
use crate::error::unless_blocked;
use crate::tab::{Control, Input, Key};
use crate::{Error, Obstacle, Result};
use board::Cell;

/// Clicks that show nothing, before the page is taken to show no selection.
const SILENT_CLICKS: u32 = 3;
/// Where typing with no selection in sight is too risky, this many moves are tried, by clicks and by arrows.
const SILENT_MOVES: u32 = 6;
/// Each method gets several trials, since an input may merely have been lost.
const ROUNDS: u32 = 3;
/// A picker may open a moment after its cell has lit up.
const PICKER_DELAY: Duration = Duration::from_millis(100);
/// How long a cover is waited for while we find out whether a page works with no selection in sight.
const BLIND_PATIENCE: Duration = Duration::from_secs(1);
/// What covers the board after a click and then goes may be an advert, but not this often.
const MOST_POPUPS: u32 = 3;

/// What a click on an open cell does.
enum Response {
    Selects,
    Opens(Box<dyn Method>),
    Writes(Cell),
    Nothing,
}

impl Typing<'_, '_> {
    /// Gives the method that works. There is none if the edit came about in a way that tells nothing.
    pub(super) fn discover(&mut self, edit: Edit) -> Result<Known> {
        // Notes are typed undisturbed throughout, or not at all.
        if self.page.undisturbed_since.is_some() {
            return self.discover_once(edit);
        }
        let mut popups = 0;
        loop {
            // The person could arm a digit for our next click to write, so after an input of theirs we begin again.
            self.page.require_undisturbed();
            let found = self.discover_once(edit);
            self.page.undisturbed_since = None;
            match found {
                Err(Error::UnknownPopup(_)) if popups + 1 < MOST_POPUPS => popups += 1,
                Err(Error::Disturbed) => {}
                found => return found,
            }
            self.cursor.is_blind = false;
            if is_done(edit, &self.page.seen) {
                return Ok(None);
            }
        }
    }

    fn discover_once(&mut self, edit: Edit) -> Result<Known> {
        let Self { page, .. } = self;
        let (cell, solution, mut keypad) = (edit.cell(), *page.expected.puzzle.solution(), Keypad::default());
        // If a digit is armed already, the first click must go where that digit is right.
        let armed = keypad.likely_armed(page)?.filter(|&digit| Some(digit) != solution[cell]);
        let scout = (!page.expected.digits.filled()).iter().find(|&other| solution[other] == armed).unwrap_or(cell);
        let may_go_blind = page.seen.state.is_forgiving() && !page.seen.state.clicks_are_blocked;

        if self.cursor.is_blind {
            return self.try_selecting_methods(keypad, edit);
        }
        match self.respond_to_click(scout, if may_go_blind { SILENT_CLICKS } else { SILENT_MOVES })? {
            Response::Writes(_) if !keypad.is_there(&self.page)? => Ok(known(CountUp)),
            Response::Writes(written) => DigitFirst::after_writing(&self.page, keypad, written).map(known),
            Response::Opens(method) => {
                match self.try_what_opened(method, edit) {
                    // Such a dialog says something like "pick a number first".
                    Err(refusal @ Error::NoPrompt(_)) => {
                        self.page.await_board()?;
                        self.try_what_opened(Box::new(DigitFirst::new(keypad)), edit).map_err(|error| match error {
                            Error::CannotType(_) => refusal,
                            other => other,
                        })
                    }
                    found => found,
                }
            }
            Response::Nothing if may_go_blind => self.try_blindly(keypad, edit),
            Response::Nothing => Err(Error::CannotSelect(cell)),
            Response::Selects => self.try_selecting_methods(keypad, edit),
        }
    }

    /// The silent clicks may merely have been lost. If one now opens something, that is closed again.
    fn try_blindly(&mut self, keypad: Keypad, edit: Edit) -> Result<Known> {
        self.cursor.is_blind = true;
        let patience = std::mem::replace(&mut self.page.patience, BLIND_PATIENCE);
        let found = self.try_selecting_methods(keypad, edit);
        self.page.patience = patience;
        if !matches!(found, Err(Error::TimedOut(_) | Error::Answered(_) | Error::Blocked(Obstacle::Dialog(_)))) {
            return found;
        }
        self.cursor.is_blind = false;
        closes_popup(&mut self.page)?;
        self.page.await_board()?;
        self.page.in_doubt = None;
        Err(Error::UnknownPopup(edit.cell()))
    }

    fn respond_to_click(&mut self, cell: Cell, most_moves: u32) -> Result<Response> {
        let Self { page, cursor, .. } = self;
        let is_known_site = page.seen.state.site.is_some();
        let mut silent_moves = 0;
        while silent_moves < most_moves {
            page.check_for_stop()?;
            // A click on the selected cell would show no effect, so we could not tell when it had arrived.
            let selected = cursor.selected(&page.seen);
            if page.ending.is_some() || selected == Some(cell) || is_known_site && selected.is_some() {
                return Ok(Response::Selects);
            }
            let mut next = cursor.next_move(page, cell)?;
            let clicked = next.to.filter(|_| !is_known_site);
            let mut watch = clicked.map(|clicked| PickerWatch::new(page, clicked, None)).transpose()?;
            let (mut response, mut pixels) = (Response::Nothing, page.seen.hash());
            page.expected.target = clicked;
            let has_responded = page.send(next.input, |page| {
                let is_clear = page.peek()?;
                let has_arrived = is_clear && cursor.has_arrived(page, &mut next)?;
                if has_arrived && watch.is_some() {
                    page.tab().sleep(PICKER_DELAY)?;
                }
                let has_changed = std::mem::replace(&mut pixels, page.seen.hash()) != pixels;
                let written = clicked.filter(|&clicked| page.expected.placed.contains(clicked));
                response = match (Picker::opened(page, &mut watch, has_arrived || has_changed || !is_clear)?, written) {
                    (Some(picker), _) => Response::Opens(Box::new(picker)),
                    (None, Some(written)) => Response::Writes(written),
                    (None, None) if has_arrived => Response::Selects,
                    (None, None) => return Ok(false),
                };
                Ok(true)
            });
            if let (Err(Error::Blocked(Obstacle::Dialog(_))), Some(clicked)) = (&has_responded, clicked) {
                page.timing.settled_at = None;
                return Ok(Response::Opens(Box::new(Prompt::open_for(clicked))));
            }
            cursor.record_move(has_responded?);
            if matches!(response, Response::Opens(_)) {
                return Ok(response);
            }
            if clicked.is_some() && matches!(response, Response::Nothing) && closes_popup(page)? {
                return Err(Error::UnknownPopup(cell));
            }
            page.await_board()?;
            match response {
                Response::Nothing => silent_moves += 1,
                // A click on a filled cell may only select it, where one on the open cell opens a picker.
                Response::Selects
                    if clicked.is_some_and(|clicked| clicked != cell && page.expected.digits[clicked].is_some()) => {}
                response => return Ok(response),
            }
        }
        Ok(Response::Nothing)
    }

    fn try_what_opened(&mut self, mut method: Box<dyn Method>, edit: Edit) -> Result<Known> {
        self.page.undisturbed_since.take_if(|_| !matches!(edit, Edit::Note(..)));
        // A picker's keys and the keyboard take turns.
        let mut trials = (1..2 * ROUNDS).map(|_| self.try_method(&mut *method, edit));
        let verdict = trials.find(|trial| !matches!(trial, Ok(Outcome::Unready | Outcome::Ignored)));
        method.close(&mut self.page)?;
        match verdict.transpose()? {
            Some(Outcome::Done | Outcome::Unneeded) => Ok(Some(method)),
            Some(Outcome::Noted) => Err(Error::NotesMode(false)),
            _ => Err(Error::CannotType(edit.cell())),
        }
    }

    fn try_selecting_methods(&mut self, mut keypad: Keypad, edit: Edit) -> Result<Known> {
        let (cell, is_known_site) = (edit.cell(), self.page.seen.state.site.is_some());
        self.page.expected.target = None;
        let (mut keys, mut has_pressed_keypad, mut has_selected) = (Keys::plain(), false, false);
        for round in 0..if is_known_site { 2 * ROUNDS } else { ROUNDS } {
            let mut by_keys = self.try_method(&mut keys, edit)?;
            let plain_key_is_note = by_keys == Outcome::Noted;
            if plain_key_is_note && !is_known_site {
                keys = Keys::shifted();
                by_keys = self.try_method(&mut keys, edit)?;
            }
            match by_keys {
                // That a key erases says nothing of how digits go in.
                Outcome::Done if matches!(edit, Edit::Erase(_)) => return Ok(None),
                Outcome::Done => return Ok(known(keys)),
                // The click that was to select the cell has written the digit that the keypad armed.
                Outcome::Unneeded if has_pressed_keypad => {
                    return DigitFirst::after_writing(&self.page, keypad, cell).map(known);
                }
                Outcome::Unneeded => return Ok(None),
                Outcome::Noted if is_known_site => return Err(Error::NotesMode(false)),
                Outcome::Unready => continue,
                _ => has_selected = true,
            }
            // A known site has keys, and a first one that is lost is no reason to go to its slower keypad.
            if is_known_site && round == 0 {
                continue;
            }
            match self.try_method(&mut keypad, edit)? {
                Outcome::Done => return Ok(known(keypad)),
                Outcome::Unneeded => return Ok(None),
                Outcome::Noted => return Err(Error::NotesMode(false)),
                Outcome::Ignored if !is_known_site => {
                    has_pressed_keypad = true;
                    if writes_at_click(&mut self.page, edit)? {
                        return DigitFirst::after_writing(&self.page, keypad, cell).map(known);
                    }
                }
                _ => {}
            }
        }
        Err(match (keys.is_shifted(), has_selected) {
            (true, _) => Error::NotesMode(false),
            (_, true) => Error::CannotType(cell),
            (_, false) => Error::CannotSelect(cell),
        })
    }
}

/// Tells whether something has covered the board since our click, and has gone again at a click beside it or at Escape.
fn closes_popup(page: &mut Lockstep) -> Result<bool> {
    match unless_blocked(page.peek())? {
        Ok(true) => return Ok(false),
        Err(Obstacle::Dialog(_)) => return page.tab().send(Input::Dismiss).map(|()| true),
        _ => {}
    }
    let beside = page.tab().control(Control::Blank)?.map(Input::Click);
    for input in beside.into_iter().chain([Input::Press(Key::Escape)]) {
        if page.send(input, Lockstep::peek)? {
            return Ok(true);
        }
    }
    Ok(false)
}

fn known(method: impl Method + 'static) -> Known {
    Some(Box::new(method))
}

/// Whether a click on the cell writes the digit whose key has just been pressed in vain.
fn writes_at_click(page: &mut Lockstep, edit: Edit) -> Result<bool> {
    let click = page.aim_at(edit.cell())?;
    page.in_doubt = Some(edit.cell());
    let has_written = page.send(click, |page| Ok(page.observe()? && is_done(edit, &page.seen)))?;
    page.await_board()?;
    page.in_doubt.take_if(|_| page.ending.is_none());
    Ok(has_written || is_done(edit, &page.seen))
}
