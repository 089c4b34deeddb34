//! One try at one edit: the safe-typing protocol, as a state machine over an entry method.
//!
//! ```text
//! Aiming ──the page is seen to be ready──▶ Ready ──one input, watched──▶ Closing ──▶ Over
//!    └──────────────────it is not, or the edit is done already────────────────────────▶┘
//! ```
//!
//! The selection moves only in `Aiming`, and a digit is on its way only between `Ready` and `Closing`. So no digit
//! can land in a cell that it was not meant for, and none is sent twice while the first could still arrive.

use super::{Cursor, Edit, Lockstep};
use crate::entry::Method;
use crate::error::unless_blocked;
use crate::eyes::{Observation, Steadiness};
use crate::tab::Input;
use crate::{Error, Result};
use board::CellSet;

/// We know which digit we sent, so a changed cell that looks this much like it needs no more proof.
const LIKELY: f32 = 0.6;

enum State {
    Aiming,
    /// This input makes the edit.
    Ready(Input),
    /// Whatever the method opened is still to be closed.
    Closing(Outcome),
    Over(Outcome),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    Done,
    /// The edit was found to be done before its input was sent.
    Unneeded,
    /// The cell was not seen to be selected, or its key was not found. Nothing was written.
    Unready,
    /// The input was sent, and its deadline passed with no effect.
    Ignored,
    /// The digit came out as a note.
    Noted,
    /// The page lit up the other cells with that digit, and left ours as it was.
    Picked,
}

pub fn attempt(page: &mut Lockstep, cursor: &mut Cursor, method: &mut dyn Method, edit: Edit) -> Result<Outcome> {
    let mut state = State::Aiming;
    loop {
        state = match state {
            _ if page.ending.is_some() => return Ok(Outcome::Done),
            State::Aiming => match page.check_for_stop().and_then(|()| method.prepare(page, cursor, edit))? {
                // The same key again would undo it.
                _ if is_done(edit, &page.seen) => State::Closing(Outcome::Unneeded),
                Some(input) => State::Ready(input),
                None => State::Closing(Outcome::Unready),
            },
            State::Ready(input) => State::Closing(write(page, method, edit, input)?),
            State::Closing(outcome) => {
                method.close(page)?;
                if matches!(outcome, Outcome::Ignored | Outcome::Unready) {
                    // The last clear picture may be from before the deadline.
                    page.await_board()?;
                }
                State::Over(outcome)
            }
            // A picker or a cover may have hidden the effect until now.
            State::Over(Outcome::Ignored) if is_done(edit, &page.seen) => State::Over(Outcome::Done),
            State::Over(outcome) => {
                page.in_doubt = None;
                method.learn(edit, outcome);
                return Ok(outcome);
            }
        }
    }
}

pub fn is_done(edit: Edit, seen: &Observation) -> bool {
    edit.shows_in(&seen[edit.cell()]) && seen[edit.cell()].reading.is_sure()
}

fn write(page: &mut Lockstep, method: &mut dyn Method, edit: Edit, input: Input) -> Result<Outcome> {
    let (cell, before, tab) = (edit.cell(), page.seen.clone(), page.tab());
    page.expected.target = Some(cell);
    page.in_doubt = Some(cell).filter(|_| !matches!(edit, Edit::Note(..)));
    page.timing.last_write = Some(tab.now());
    let (mut outcome, mut steadiness, mut is_examined) = (Outcome::Ignored, Steadiness::default(), false);
    let sent = page.send(input, |page| {
        if !method.observe(page)? {
            return Ok(false);
        } else if !page.seen.current.contains(cell) {
            return page.scroll_to(cell).map(|()| false);
        }
        let (now, has_changed) = (page.seen[cell], page.seen[cell].hash != before[cell].hash);
        let is_steady = steadiness.confirms(now.hash, tab.now());
        // A note that has gone may have made room for a digit that is still fading in.
        let is_provisional = matches!(edit, Edit::Note(_, false)) && !is_steady;
        if has_changed && edit.shows_in(&now) && now.reading.confidence >= LIKELY && !is_provisional {
            page.expected.record(cell, now.reading.digit);
            outcome = Outcome::Done;
        } else if is_steady {
            if has_changed && !now.reading.is_sure() && !std::mem::replace(&mut is_examined, true) {
                return unless_blocked(page.eyes.look_closer()).map(|_| false);
            }
            outcome = side_effect(edit, &before, &page.seen, method.may_take_two_presses())?;
        }
        Ok(outcome != Outcome::Ignored)
    });
    page.in_doubt.take_if(|_| matches!(sent, Err(Error::Disturbed | Error::NoPrompt(_))));
    sent?;
    let now = page.seen[cell];
    if outcome == Outcome::Ignored && page.ending.is_none() && !now.reading.is_sure() && now.hash != before[cell].hash {
        // It may be our digit, which the same key would erase.
        return Err(Error::Illegible(cell));
    }
    Ok(outcome)
}

/// What an input has steadily done instead of the edit.
fn side_effect(edit: Edit, before: &Observation, now: &Observation, may_pick: bool) -> Result<Outcome> {
    let (cell, digit) = (edit.cell(), edit.candidate().digit);
    let (was, is) = (before[cell].reading, now[cell].reading);
    let changed = now.those(|other| before[other].hash != now[other].hash);
    let twins: CellSet = now.those(|other| now[other].reading.digit == Some(digit));
    Ok(match edit {
        Edit::Note(..) if is.digit.is_some() && is.is_sure() => return Err(Error::NotesMode(true)),
        Edit::Place(_)
            if is.is_sure() && is.digit.is_none() && (is.notes != was.notes || is.is_blank() != was.is_blank()) =>
        {
            Outcome::Noted
        }
        _ if may_pick && !twins.is_empty() && twins.is_subset(changed) && !changed.contains(cell) => Outcome::Picked,
        _ => Outcome::Ignored,
    })
}
