//! We select a cell, and then click a key of a keypad on the screen.

use std::time::Duration;

use async_trait::async_trait;
use itertools::Itertools;

use super::labels::{Lettering, Style, digits_of, drawn_in};
use super::method::{Effect, Method};
use crate::area::Area;
use crate::error::Result;
use crate::lockstep::{Cursor, Edit, Lockstep};
use crate::tab::{Adjustment, Control, Input, Label, Labels, Look};
use board::{Digit, DigitSet};

/// A group of fewer digits than this counts as a keypad only if they are exactly the digits that the board still needs.
const FEWEST_KEYS: usize = 5;
/// How long we wait for a keypad that slides in once a cell is selected.
const APPEARANCE: Duration = Duration::from_millis(400);

#[derive(Clone, Default)]
pub struct Keypad {
    /// The style of its keys, and where they lie as shares of the board. Both are known once it has been found.
    found: Option<(Style, Area)>,
    /// Its drawn keys as they were last read, placed as shares of the board.
    drawn: Vec<Label>,
    /// Whether we replace a wrong digit by typing the right one, because the eraser has done nothing.
    skips_eraser: bool,
}

impl Keypad {
    /// The key of a digit, in view and with nothing over it. Keys are looked up each time, since they may move up as
    /// others are used up.
    pub async fn key(&mut self, page: &Lockstep<'_, '_>, digit: Digit) -> Result<Option<Label>> {
        let tab = page.tab();
        for is_second_look in [false, true] {
            let state = tab.look(page.guarded_look()).await?;
            let Some(board) = state.board else { break };
            match self.keys(page).await?.into_iter().find(|key| key.digit == digit) {
                Some(key) if !key.area.is_within(state.viewport) => {
                    tab.adjust(Adjustment::Reveal(key.area.share_of(board))).await?
                }
                Some(key) if key.is_reachable => return Ok(Some(key)),
                _ if is_second_look => {}
                _ => {
                    tab.operate(Control::Consent).await?;
                    tab.sleep(APPEARANCE).await?;
                }
            }
        }
        Ok(None)
    }

    /// Whether the page shows a keypad.
    pub async fn is_there(&mut self, page: &Lockstep<'_, '_>) -> Result<bool> {
        Ok(!self.keys(page).await?.is_empty())
    }

    /// The keys that the page writes as text. Unlike drawn ones, they are found without a screenshot.
    pub async fn written_keys(page: &Lockstep<'_, '_>) -> Result<Vec<Label>> {
        let labels = page.tab().labels(Labels::OffBoard).await?;
        Ok(Style::find(&labels, Lettering::Text, |keys| is_pad(page, keys)).map(|(_, keys)| keys).unwrap_or_default())
    }

    /// The one digit that the board still needs and whose key looks different from the others, as an armed key does.
    pub async fn marked_digit(&self, page: &Lockstep<'_, '_>) -> Result<Option<Digit>> {
        Ok((self.odd_keys(page).await? & needed_digits(page)).single())
    }

    /// The digit that a click on a cell may write. If the keys do not show it, we guess 1, with which such pages tend
    /// to start.
    pub async fn likely_armed(&self, page: &Lockstep<'_, '_>) -> Result<Option<Digit>> {
        let state = &page.seen.state;
        if state.site.is_some() {
            return Ok(None);
        }
        let may_have_keys = state.is_drawn || page.tab().labels(Labels::OffBoard).await?.len() >= fewest_keys(page);
        // A page that counts up writes a 1 too. Where mistakes are free, we can simply count on from there.
        let may_write_one = may_have_keys || !state.is_forgiving();
        Ok(self.marked_digit(page).await?.or(may_write_one.then_some(Digit::from_index(0))))
    }

    /// The digits whose keys look like no other.
    pub async fn odd_keys(&self, page: &Lockstep<'_, '_>) -> Result<DigitSet> {
        let keys = Self::written_keys(page).await?;
        // A key's own digit may be part of its class.
        let appearance = |key: &Label| key.appearance.replace(key.digit.to_char(), "");
        let counts = keys.iter().map(appearance).counts();
        Ok(keys.iter().filter(|key| counts[&appearance(key)] == 1).map(|key| key.digit).collect())
    }

    async fn keys(&mut self, page: &Lockstep<'_, '_>) -> Result<Vec<Label>> {
        if let Some((style, place)) = self.found {
            let keys = style.keys(&labels(page, style.lettering, Some(place)).await?);
            return if style.lettering == Lettering::Text { Ok(keys) } else { self.with_marked_key(page, keys).await };
        }
        for lettering in [Lettering::Text, Lettering::Drawn] {
            let labels = labels(page, lettering, None).await?;
            if let Some((style, keys)) = Style::find(&labels, lettering, |keys| is_pad(page, keys)) {
                let board = page.tab().look(Look::default()).await?.board.unwrap_or_default();
                let place = keys.iter().map(|key| key.area.grown(3.0 * key.size)).reduce(Area::joined);
                self.found = place.map(|place| (style, place.share_of(board)));
                self.drawn = placed(&keys, |area| area.share_of(board));
                return Ok(keys);
            }
        }
        Ok(Vec::new())
    }

    /// The mark of an armed key may hide its digit. If just one key has gone and the others have stayed in their
    /// places, we take it to be still there.
    async fn with_marked_key(&mut self, page: &Lockstep<'_, '_>, mut keys: Vec<Label>) -> Result<Vec<Label>> {
        let board = page.tab().look(Look::default()).await?.board.unwrap_or_default();
        let has_stayed =
            |old: &Label| keys.iter().any(|key| key.digit == old.digit && key.area.contains(old.area.centre()));
        let earlier = placed(&self.drawn, |area| area.part_of(board));
        let gone = earlier.into_iter().filter(|old| needed_digits(page).contains(old.digit) && !has_stayed(old));
        match gone.exactly_one() {
            Ok(old) if keys.len() + 1 >= fewest_keys(page) && !digits_of(&keys).contains(old.digit) => {
                keys.push(Label { appearance: "hidden by a mark".into(), ..old })
            }
            _ => self.drawn = placed(&keys, |area| area.share_of(board)),
        }
        Ok(keys)
    }
}

#[async_trait(?Send)]
impl Method for Keypad {
    async fn prepare(&mut self, page: &mut Lockstep<'_, '_>, cursor: &mut Cursor, edit: Edit) -> Result<Option<Input>> {
        if !cursor.select(page, edit.cell()).await? {
            return Ok(None);
        }
        let may_erase = matches!(edit, Edit::Erase(_)) && !self.skips_eraser;
        if may_erase && let Some(eraser) = page.tab().control(Control::Erase).await? {
            return Ok(Some(Input::Click(eraser)));
        }
        let Some(key) = self.key(page, edit.key(page.expected.puzzle.solution())).await? else { return Ok(None) };
        page.approach(key.area.centre()).await.map(Some)
    }

    fn learn(&mut self, edit: Edit, effect: Effect) {
        self.skips_eraser ^= matches!(edit, Edit::Erase(_)) && effect == Effect::Ignored;
    }

    fn uses_selection(&self) -> bool {
        true
    }
}

/// The lone digits off the board. We look for drawn ones in their known `place`, or else wherever a keypad tends to be.
async fn labels(page: &Lockstep<'_, '_>, lettering: Lettering, place: Option<Area>) -> Result<Vec<Label>> {
    let tab = page.tab();
    if lettering == Lettering::Text {
        return tab.labels(Labels::OffBoard).await;
    }
    let below = Area { left: 0.0, top: 0.95, width: 1.0, height: 0.4 };
    let mut found = Vec::new();
    for part in place.map_or(vec![None, Some(below)], |place| vec![Some(place)]) {
        if let Some(part) = part {
            tab.adjust(Adjustment::Reveal(part)).await?;
        }
        let state = tab.look(Look::default()).await?;
        let board = state.board.unwrap_or_default();
        found = drawn_in(tab, &state, place.map_or(state.viewport, |place| place.part_of(board))).await?;
        found.retain(|label| !board.contains(label.area.centre()));
        // The window may cut a keypad off. If some needed digits are missing, we scroll and look again.
        if needed_digits(page).is_subset(digits_of(&found)) {
            break;
        }
    }
    Ok(found)
}

fn placed(keys: &[Label], place: impl Fn(Area) -> Area) -> Vec<Label> {
    keys.iter().map(|key| Label { area: place(key.area), ..key.clone() }).collect()
}

fn is_pad(page: &Lockstep, keys: &[Label]) -> bool {
    keys.len() >= fewest_keys(page) || digits_of(keys) == needed_digits(page)
}

fn fewest_keys(page: &Lockstep) -> usize {
    FEWEST_KEYS.min(page.expected.digits.side().get())
}

fn needed_digits(page: &Lockstep) -> DigitSet {
    let (digits, side) = (&page.expected.digits, page.expected.digits.side());
    side.digits().iter().filter(|&digit| digits.cells_with(digit).len() < side.get()).collect()
}
