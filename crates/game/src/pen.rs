//! What a digit and the eraser do to the selected cells.

use itertools::Itertools;
use serde::Deserialize;

use super::{Colour, Game, Move, Refusal, Reply, Spot};
use board::{Cell, CellSet, Digit, DigitSet};
use hints::Candidate;

/// What a digit does in a cell.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Pen {
    /// Enters it.
    Digit,
    /// Enters it on trial, with a checkpoint to go back to.
    Guess,
    /// Colours the candidate or the pencil mark.
    #[serde(untagged)]
    Colour(Colour),
    /// Writes a pencil mark, or bans a candidate while those are on show.
    #[serde(untagged)]
    Notes(Spot),
}

impl Game {
    /// `hint_shows_candidates` makes a note a ban, since that is what the player is looking at.
    pub(super) fn write(
        &mut self,
        cells: CellSet,
        digit: Digit,
        pen: Pen,
        hint_shows_candidates: bool,
    ) -> Result<Reply, Refusal> {
        let sees_candidates = self.candidates.shown || hint_shows_candidates;
        let moves = match pen {
            Pen::Digit => self.changeable(cells)?.iter().map(|cell| Move::Place { cell, digit }).collect(),
            Pen::Guess => self.empty_among(cells)?.iter().take(1).map(|cell| Move::Guess { cell, digit }).collect(),
            Pen::Colour(colour) => self.toggle_tints(cells, digit, colour, sees_candidates)?,
            Pen::Notes(_) if sees_candidates => self.toggle_bans(cells, digit)?,
            Pen::Notes(spot) => self.toggle_pencil_marks(cells, digit, spot)?,
        };
        self.play_and_tell(as_one(moves))
    }

    /// Takes the entries out, or where there are none, the pencil marks and their colours.
    pub(super) fn erase(&mut self, cells: CellSet) -> Result<(), Refusal> {
        let (cells, sheet) = (self.changeable(cells)?, self.sheet());
        let mut moves = (cells & sheet.digits.filled()).iter().map(|cell| Move::Erase { cell }).collect_vec();
        if moves.is_empty() {
            let spots = cells.iter().cartesian_product([Spot::Corner, Spot::Centre]);
            let written =
                spots.filter(|&(cell, spot)| !self.candidates.shown && !sheet.pencil_marks(cell, spot).is_empty());
            moves.extend(written.map(|(cell, spot)| Move::Pencil { cell, spot, digits: DigitSet::EMPTY }));
            let tinted = sheet.tints.keys().filter(|tinted| cells.contains(tinted.cell));
            moves.extend(tinted.map(|&Candidate { cell, digit }| Move::Tint { cell, digit, colour: None }));
        }
        self.play(as_one(moves))
    }

    /// Bans a candidate or brings it back, whether or not the candidates are on show.
    pub(super) fn toggle_candidate(&mut self, cell: Cell, digit: Digit) -> Result<Reply, Refusal> {
        let moves = self.toggle_bans(cell.into(), digit)?;
        // A ban that the player cannot see must not end a competition.
        if self.rules.competition && !self.candidates.shown {
            self.candidates.shown = true;
            return Ok(Reply::say("The candidates are shown now. Choose the digit again to ban it."));
        }
        self.play(as_one(moves))?;
        self.candidates.shown = true;
        Ok(Reply::default())
    }

    fn toggle_bans(&self, cells: CellSet, digit: Digit) -> Result<Vec<Move>, Refusal> {
        let cells = accepted(self.empty_among(cells)?, |cell| {
            let peer = (self.blockers().cells_with(digit) & self.puzzle().rules().peers(cell)).first();
            match (peer, self.puzzle().rules().cage_of(cell)) {
                (Some(peer), _) => Err(Refusal::Seen(cell, digit, peer)),
                (None, Some(cage)) if !self.allowed(cell).contains(digit) => Err(Refusal::BeyondSum(cell, digit, cage)),
                (None, _) => Ok(()),
            }
        })?;
        let are_banned = cells.iter().all(|cell| self.sheet().banned[cell.index()].contains(digit));
        Ok(cells
            .iter()
            .map(|cell| if are_banned { Move::Unban { cell, digit } } else { Move::Ban { cell, digit } })
            .collect())
    }

    fn toggle_pencil_marks(&self, cells: CellSet, digit: Digit, spot: Spot) -> Result<Vec<Move>, Refusal> {
        let (cells, marks) = (self.empty_among(cells)?, |cell| self.sheet().pencil_marks(cell, spot));
        let is_in_all = cells.iter().all(|cell| marks(cell).contains(digit));
        let digits = |cell| if is_in_all { marks(cell) - digit } else { marks(cell) | digit };
        Ok(cells.iter().map(|cell| Move::Pencil { cell, spot, digits: digits(cell) }).collect())
    }

    fn toggle_tints(
        &self,
        cells: CellSet,
        digit: Digit,
        colour: Colour,
        sees_candidates: bool,
    ) -> Result<Vec<Move>, Refusal> {
        let seen = if sees_candidates { self.position() } else { self.shown_position() };
        let cells = accepted(cells, |cell| {
            seen.notes(cell).contains(digit).then_some(()).ok_or(Refusal::NothingToColour(digit))
        })?;
        let is_on_all = cells.iter().all(|cell| self.sheet().tints.get(&Candidate { cell, digit }) == Some(&colour));
        Ok(cells.iter().map(|cell| Move::Tint { cell, digit, colour: (!is_on_all).then_some(colour) }).collect())
    }

    fn changeable(&self, cells: CellSet) -> Result<CellSet, Refusal> {
        accepted(cells, |cell| self.givens()[cell].map_or(Ok(()), |_| Err(Refusal::Given(cell))))
    }

    fn empty_among(&self, cells: CellSet) -> Result<CellSet, Refusal> {
        accepted(cells, |cell| self.history.state().require_empty(cell))
    }
}

/// The cells that pass a check. If none does, the first one's refusal stands for all.
fn accepted(cells: CellSet, check: impl Fn(Cell) -> Result<(), Refusal>) -> Result<CellSet, Refusal> {
    let passed: CellSet = cells.iter().filter(|&cell| check(cell).is_ok()).collect();
    cells.first().filter(|_| passed.is_empty()).map_or(Ok(()), check).map(|()| passed)
}

fn as_one(moves: Vec<Move>) -> Move {
    moves.into_iter().exactly_one().unwrap_or_else(|moves| Move::Batch { moves: moves.collect() })
}
