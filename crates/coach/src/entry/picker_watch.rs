//! Seeing a picker: its keys are the lone digits that have appeared since a cell was clicked.

use std::time::Duration;

use super::labels::{Lettering, Style, drawn_in};
use crate::area::{Area, Spot};
use crate::error::Result;
use crate::lockstep::Lockstep;
use crate::tab::{Adjustment, Label, Labels};
use board::Cell;

/// How far a drawn picker may reach beyond the board, as a share of its width.
const OVERHANG: f32 = 0.3;
/// A highlight can make one or two of the board's own digits newly legible. So it takes this many new digits to make a
/// picker.
const FEWEST_KEYS: usize = 3;
/// How long the digits that show only under the pointer may take to fade once it has left.
const HOVER_FADE: Duration = Duration::from_millis(400);

/// What the keys of a picker look like.
#[derive(Clone, Copy)]
pub struct PickerStyle {
    pub keys: Style,
    /// Whether they are so small that all of them lie inside the cell.
    pub is_in_cell: bool,
}

pub struct PickerWatch {
    pub cell: Cell,
    /// Whether a key lay over that cell when the picker was last seen.
    pub has_key_on_cell: bool,
    /// Whether the page is known to have a picker, whose keys may happen to lie just over the same digits.
    is_expected: bool,
    /// Where the board was at the last look.
    board: Area,
    /// The digits that were drawn before the click, placed as shares of the board.
    drawn_before: Vec<Label>,
}

impl PickerWatch {
    /// Starts to watch, before the click. Without a `lettering`, it watches for both text and drawn keys.
    pub async fn begin(page: &Lockstep<'_, '_>, cell: Cell, lettering: Option<Lettering>) -> Result<Self> {
        let (is_expected, board) = (lettering.is_some(), page.seen.board());
        let mut watch = Self { cell, has_key_on_cell: false, is_expected, board, drawn_before: Vec::new() };
        if lettering != Some(Lettering::Drawn) {
            page.tab().adjust(Adjustment::RememberLabels).await?;
        }
        if lettering != Some(Lettering::Text) {
            let in_shares = |label: Label| Label { area: label.area.share_of(watch.board), ..label };
            watch.drawn_before = watch.drawn(page).await?.into_iter().map(in_shares).collect();
        }
        Ok(watch)
    }

    /// The style of the keys that have appeared over the board, if any have.
    pub async fn find_picker(&mut self, page: &Lockstep<'_, '_>, may_be_drawn: bool) -> Result<Option<PickerStyle>> {
        let drawn = if may_be_drawn { self.find_style(page, Lettering::Drawn).await? } else { None };
        // Text is the surer sign. We look for it last, so that we cannot miss text that appears between the two looks.
        let found = self.find_style(page, Lettering::Text).await?.or(drawn);
        let Some(style) = found.filter(|style| style.is_in_cell) else { return Ok(found) };
        // Some pages show the digits in whichever cell the pointer is over. That is no sign that a click has arrived.
        page.park_pointer().await?;
        page.tab().sleep(HOVER_FADE).await?;
        self.find_style(page, style.keys.lettering).await
    }

    async fn find_style(&mut self, page: &Lockstep<'_, '_>, lettering: Lettering) -> Result<Option<PickerStyle>> {
        let labels = self.new_labels(page, lettering).await?;
        let is_in_cell = |keys: &[Label]| keys.iter().all(|key| self.is_on_cell(page, key));
        let is_over_board = |key: &Label| self.board.contains(key.area.centre()) && !self.is_on_cell(page, key);
        let is_picker = |keys: &[Label]| match keys.len() {
            FEWEST_KEYS.. => is_in_cell(keys) || keys.iter().any(is_over_board),
            _ => lettering == Lettering::Text && keys.iter().any(is_over_board),
        };
        let found = Style::find(&labels, lettering, is_picker);
        Ok(found.map(|(style, keys)| PickerStyle { keys: style, is_in_cell: is_in_cell(&keys) }))
    }

    /// The keys that show now. This also updates the style, since a picker that grows as it opens may first have been
    /// seen too small.
    pub async fn keys(&mut self, page: &Lockstep<'_, '_>, style: &mut PickerStyle) -> Result<Vec<Label>> {
        self.is_expected = true;
        let labels = self.new_labels(page, style.keys.lettering).await?;
        let known = style.keys.keys(&labels).len();
        let larger = Style::find(&labels, style.keys.lettering, |keys| keys.len() > known.max(FEWEST_KEYS));
        style.keys = larger.map_or(style.keys, |(keys, _)| keys);
        let keys = style.keys.keys(&labels);
        self.has_key_on_cell = keys.iter().any(|key| self.is_on_cell(page, key));
        let is_open = keys.iter().any(|key| !self.is_on_cell(page, key));
        style.is_in_cell &= !is_open;
        // Unless the keys are that small, a new digit in the cell itself is the one that we have written.
        Ok(if is_open || style.is_in_cell { keys } else { Vec::new() })
    }

    /// The middle of a given that lies well away from all keys.
    pub fn given_clear_of(&self, page: &Lockstep, keys: &[Label]) -> Option<Spot> {
        let clearance = |spot: &Spot| keys.iter().map(|key| key.area.centre().distance(*spot)).fold(f32::MAX, f32::min);
        let givens = page.expected.puzzle.harmless_cells().iter().map(|cell| self.area(page, cell).centre());
        let in_view = givens.filter(|&spot| page.seen.state.viewport.contains(spot));
        in_view
            .max_by(|a, b| clearance(a).total_cmp(&clearance(b)))
            .filter(|spot| clearance(spot) > self.board.width / 4.0)
    }

    async fn new_labels(&mut self, page: &Lockstep<'_, '_>, lettering: Lettering) -> Result<Vec<Label>> {
        self.board = page.tab().look(page.guarded_look()).await?.board.unwrap_or(self.board);
        if lettering == Lettering::Text {
            return page.tab().labels(Labels::New).await;
        }
        let is_old = |label: &Label| {
            let is_here = |old: &Label| old.area.part_of(self.board).centre().distance(label.area.centre()) < 3.0;
            self.drawn_before
                .iter()
                .any(|old| old.digit == label.digit && (old.size - label.size).abs() < 2.5 && is_here(old))
        };
        // One of the board's own digits is new to us if something passing over it had hidden it before.
        let is_boards_own = |label: &Label| {
            let cells = page.expected.digits.cells_with(label.digit).iter().map(|cell| self.area(page, cell));
            cells.into_iter().any(|cell| cell.centre().distance(label.area.centre()) < 0.1 * cell.width)
        };
        let is_new = |label: &Label| !is_old(label) && (self.is_expected || !is_boards_own(label));
        Ok(self.drawn(page).await?.into_iter().filter(is_new).collect())
    }

    async fn drawn(&self, page: &Lockstep<'_, '_>) -> Result<Vec<Label>> {
        drawn_in(page.tab(), &page.seen.state, self.board.grown(OVERHANG * self.board.width)).await
    }

    fn is_on_cell(&self, page: &Lockstep, label: &Label) -> bool {
        self.area(page, self.cell).contains(label.area.centre())
    }

    fn area(&self, page: &Lockstep, cell: Cell) -> Area {
        page.seen.layout.area_of(cell).part_of(self.board)
    }
}
