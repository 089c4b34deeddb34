//! A click on a cell opens a picker over the board, square or round, and one of its keys is clicked.
//!
//! Nothing else was on its way, so a picker that opens after our click is that cell's. No cell is clicked while one is
//! open, since the click could hit a key.

use super::Method;
use super::labels::Style;
use super::picker_watch::PickerWatch;
use crate::area::Spot;
use crate::error::unless_blocked;
use crate::eyes::Steadiness;
use crate::hands::{Cursor, Edit, Lockstep, Outcome};
use crate::tab::{Adjustment, Control, Input, Key, Label};
use crate::{Error, Result};

/// How often each way of closing it is tried.
const CLOSING_ROUNDS: usize = 2;

pub struct Picker {
    style: Style,
    /// Set from the click on a cell until its picker is known to be closed.
    watch: Option<PickerWatch>,
    /// The next to try is first.
    closers: [Closer; 3],
    /// Whether digits are typed, because a click on a key has done nothing.
    uses_keyboard: bool,
    has_worked: bool,
}

#[derive(Clone, Copy)]
enum Closer {
    ClickBeside,
    ClickGiven,
    /// The last choice, since some games pause on it.
    Escape,
}

impl Picker {
    /// The picker that has opened since the watch began, if one has. It then takes the watch over.
    pub fn opened(page: &Lockstep, watch: &mut Option<PickerWatch>, may_be_drawn: bool) -> Result<Option<Self>> {
        let Some(style) = watch.as_mut().map(|watch| watch.find_picker(page, may_be_drawn)).transpose()?.flatten()
        else {
            return Ok(None);
        };
        let closers = [Closer::ClickBeside, Closer::ClickGiven, Closer::Escape];
        Ok(Some(Self { style, watch: watch.take(), closers, uses_keyboard: false, has_worked: false }))
    }

    /// The keys that show now. There are none once it is closed.
    fn keys(&mut self, page: &Lockstep) -> Result<Vec<Label>> {
        let Some(watch) = &mut self.watch else { return Ok(Vec::new()) };
        Ok(unless_blocked(watch.keys(page, &mut self.style))?.unwrap_or_default())
    }

    /// Opens the cell's picker unless it is open, and gives its keys once they have come to rest.
    fn open(&mut self, page: &mut Lockstep, edit: Edit) -> Result<Vec<Label>> {
        let mut click = None;
        if self.watch.as_ref().is_none_or(|watch| watch.cell != edit.cell()) {
            self.close(page)?;
            click = Some(page.aim_at(edit.cell())?);
            self.watch = Some(PickerWatch::new(page, edit.cell(), Some(self.style.lettering))?);
        }
        let (mut keys, mut steadiness) = (Vec::new(), Steadiness::default());
        let is_at_rest = |page: &mut Lockstep| {
            keys = self.keys(page)?;
            let places: Vec<_> =
                keys.iter().map(|key| key.area.centre()).map(|Spot { x, y }| [x as i32, y as i32]).collect();
            Ok(steadiness.confirms(places, page.tab().now()) && !keys.is_empty())
        };
        let is_open = match click {
            Some(click) => page.send(click, is_at_rest)?,
            None => page.watch(is_at_rest)?,
        };
        Ok(if is_open { keys } else { Vec::new() })
    }

    fn closing_input(&self, page: &Lockstep, keys: &[Label]) -> Result<Option<Input>> {
        let spot = match (self.closers[0], &self.watch) {
            (Closer::Escape, _) => return Ok(Some(Input::Press(Key::Escape))),
            (Closer::ClickBeside, _) => page.tab().control(Control::Blank)?,
            (Closer::ClickGiven, watch) => watch.as_ref().and_then(|watch| watch.given_clear_of(page, keys)),
        };
        Ok(spot.map(Input::Click))
    }
}

impl Method for Picker {
    fn prepare(&mut self, page: &mut Lockstep, _: &mut Cursor, edit: Edit) -> Result<Option<Input>> {
        let (keys, digit) = (self.open(page, edit)?, edit.key(page.expected.puzzle.solution()));
        if self.uses_keyboard {
            return Ok((!keys.is_empty()).then_some(Input::Press(Key::Digit(digit))));
        }
        let find = |keys: Vec<Label>| keys.into_iter().find(|key| key.digit == digit && key.is_reachable);
        let (mut key, view) = (find(keys), page.seen.state.viewport);
        if let Some(hidden) = key.take_if(|key| !key.area.is_within(view)) {
            page.tab().adjust(Adjustment::Reveal(hidden.area.share_of(page.seen.board())))?;
            key = find(self.keys(page)?).filter(|key| key.area.is_within(view));
        }
        key.map(|key| page.approach(key.area.centre())).transpose()
    }

    /// A picker that stays open may leave its cell in sight, as a ring does.
    fn observe(&mut self, page: &mut Lockstep) -> Result<bool> {
        let keys = self.keys(page)?;
        match &self.watch {
            Some(watch) if !keys.is_empty() => {
                let is_hidden = watch.has_key_on_cell;
                Ok(!page.has_won()? && !is_hidden && page.peek_at_target()?)
            }
            _ => page.observe(),
        }
    }

    fn close(&mut self, page: &mut Lockstep) -> Result<()> {
        let Some(cell) = self.watch.as_ref().map(|watch| watch.cell) else { return Ok(()) };
        for _ in 0..=CLOSING_ROUNDS * self.closers.len() {
            let mut keys = self.keys(page)?;
            if keys.is_empty() {
                // A cover may have been hiding it.
                page.await_board().inspect_err(|_| self.watch = None)?;
                keys = self.keys(page)?;
            }
            // What lies over it at the end is the page's verdict, which a click could dismiss.
            let is_buried = page.ending.is_some() && keys.iter().any(|key| !key.is_reachable);
            let input = if keys.is_empty() || is_buried { None } else { self.closing_input(page, &keys)? };
            if keys.is_empty() || page.ending.is_some() {
                self.watch = None;
                return input.map_or(Ok(()), |input| page.send_unwatched(input));
            }
            if !input.map_or(Ok(false), |input| page.send(input, |page| Ok(self.keys(page)?.is_empty())))? {
                self.closers.rotate_left(1);
            }
        }
        self.watch = None;
        Err(Error::PickerStaysOpen(cell))
    }

    fn learn(&mut self, _: Edit, outcome: Outcome) {
        self.has_worked |= outcome == Outcome::Done;
        self.uses_keyboard ^= !self.has_worked && outcome == Outcome::Ignored;
    }
}
