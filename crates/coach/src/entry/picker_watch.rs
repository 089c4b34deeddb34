//! Seeing a picker: its keys are the lone digits that have appeared since a cell was clicked.

use super::labels::{Lettering, Style, drawn_in};
use crate::area::{Area, Spot};
use crate::error::Result;
use crate::lockstep::Lockstep;
use crate::tab::{Adjustment, Label, Labels};
use board::{Cell, NINE};

/// How far a drawn picker may reach beyond the board, as a share of its width.
const OVERHANG: f32 = 0.3;
/// A highlight can make one or two of the board's own digits newly legible. So it takes this many new digits to make a
/// picker.
const FEWEST_DRAWN: usize = 3;

pub struct PickerWatch {
    pub cell: Cell,
    /// Whether a key lay over that cell when the picker was last seen.
    pub has_key_on_cell: bool,
    /// Where the board was at the last look.
    board: Area,
    /// The digits that were drawn before the click, placed as shares of the board.
    drawn_before: Vec<Label>,
}

impl PickerWatch {
    /// Starts to watch, before the click. Without a `lettering`, it watches for both text and drawn keys.
    pub async fn begin(page: &Lockstep<'_, '_>, cell: Cell, lettering: Option<Lettering>) -> Result<Self> {
        let mut watch = Self { cell, has_key_on_cell: false, board: page.seen.board(), drawn_before: Vec::new() };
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
    pub async fn find_picker(&mut self, page: &Lockstep<'_, '_>, may_be_drawn: bool) -> Result<Option<Style>> {
        let drawn = if may_be_drawn { self.find_style(page, Lettering::Drawn, FEWEST_DRAWN).await? } else { None };
        // Text is the surer sign. We look for it last, so that we cannot miss text that appears between the two looks.
        Ok(self.find_style(page, Lettering::Text, 1).await?.or(drawn))
    }

    async fn find_style(
        &mut self,
        page: &Lockstep<'_, '_>,
        lettering: Lettering,
        fewest: usize,
    ) -> Result<Option<Style>> {
        let labels = self.new_labels(page, lettering).await?;
        let is_over_board = |key: &Label| self.board.contains(key.area.centre()) && !self.is_on_cell(page, key);
        Ok(Style::find(&labels, lettering, |keys| keys.len() >= fewest && keys.iter().any(is_over_board))
            .map(|pad| pad.0))
    }

    /// The keys that show now. This also updates the style, since a picker that grows as it opens may first have been
    /// seen too small.
    pub async fn keys(&mut self, page: &Lockstep<'_, '_>, style: &mut Style) -> Result<Vec<Label>> {
        let labels = self.new_labels(page, style.lettering).await?;
        let known = style.keys(&labels).len();
        *style = Style::find(&labels, style.lettering, |keys| keys.len() > known.max(FEWEST_DRAWN))
            .map_or(*style, |pad| pad.0);
        let keys = style.keys(&labels);
        // If the only new digit is in the cell itself, it is no key but the digit that we have written.
        self.has_key_on_cell = keys.iter().any(|key| self.is_on_cell(page, key));
        Ok(if keys.iter().all(|key| self.is_on_cell(page, key)) { Vec::new() } else { keys })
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
        Ok(self.drawn(page).await?.into_iter().filter(|label| !is_old(label)).collect())
    }

    async fn drawn(&self, page: &Lockstep<'_, '_>) -> Result<Vec<Label>> {
        drawn_in(page.tab(), &page.seen.state, self.board.grown(OVERHANG * self.board.width)).await
    }

    fn is_on_cell(&self, page: &Lockstep, label: &Label) -> bool {
        self.area(page, self.cell).contains(label.area.centre())
    }

    fn area(&self, page: &Lockstep, cell: Cell) -> Area {
        page.seen.layout.cells[NINE.index(cell)].part_of(self.board)
    }
}
