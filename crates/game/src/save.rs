//! A game as bytes: its puzzle, its settings and its list of moves.

use serde::{Deserialize, Serialize};

use super::history::History;
use super::judge::Judge;
use super::rules::check_name;
use super::{CandidateMode, Clock, Game, Log, Move, Refusal, Rules, verdict_on};
use board::{self, Grid, Position};
use hints::Level;

pub const FORMAT: &str = "sudoku-pilot game";
/// A save has the lowest version that holds it. An earlier release then opens all that it can, and leaves the rest alone.
const CLASSIC: u64 = 1;
const KILLER: u64 = 2;
const PENCIL_MARKS: u64 = 3;
/// The largest save, in bytes. The longest history of single moves takes under a tenth of it.
pub const MAX_SAVE: usize = 16 << 20;

/// Why bytes do not load as a game.
#[derive(Debug, thiserror::Error)]
pub enum LoadError {
    /// A later release wrote it, in this version of the format.
    #[error("it was saved by a newer sudoku-pilot (format version {0}), so upgrade to open it")]
    Newer(u64),
    /// It is larger than any save.
    #[error("it is larger than {} MiB", MAX_SAVE >> 20)]
    TooLarge,
    /// It does not say that it is a saved game, or is not JSON at all.
    #[error("it is not a saved game, or it is cut off")]
    NotASave,
    /// A part is missing or malformed.
    #[error("it is damaged: {0}")]
    Malformed(#[from] serde_json::Error),
    /// Its puzzle or one of its moves breaks the rules.
    #[error("it is damaged: {0}")]
    Illegal(#[from] Refusal),
}

/// What every version of the format starts with.
#[derive(Deserialize)]
struct Header {
    format: String,
    version: u64,
}

#[derive(Serialize, Deserialize)]
struct Save {
    format: String,
    version: u64,
    name: Option<String>,
    givens: Grid,
    #[serde(default, skip_serializing_if = "board::Rules::is_classic")]
    cages: board::Rules,
    level: Option<Level>,
    rules: Rules,
    candidates: CandidateMode,
    clock: Clock,
    revision: u64,
    moves: Vec<Move>,
    undone: Vec<Move>,
    #[serde(default)]
    log: Log,
}

fn version_for(played: &Move) -> u64 {
    let is_new = |part: &Move| match part {
        Move::Pencil { .. } | Move::Tint { .. } | Move::Retreat => true,
        Move::Mark { .. } => matches!(played, Move::Batch { .. }),
        _ => false,
    };
    if played.parts().iter().any(is_new) { PENCIL_MARKS } else { CLASSIC }
}

impl Game {
    /// The whole game as JSON, history included. Every later release will load it.
    pub fn save(&self) -> Vec<u8> {
        let least = if self.puzzle().rules().is_classic() { CLASSIC } else { KILLER };
        let save = Save {
            format: FORMAT.into(),
            version: self.history.played().iter().chain(self.history.undone()).map(version_for).fold(least, u64::max),
            name: self.name.clone(),
            givens: *self.givens(),
            cages: self.puzzle().rules().clone(),
            level: self.level,
            rules: self.rules.clone(),
            candidates: self.candidates,
            clock: self.clock,
            revision: self.revision,
            moves: self.history.played().into(),
            undone: self.history.undone().into(),
            log: self.log.clone(),
        };
        serde_json::to_vec(&save).expect("a save holds nothing that JSON cannot")
    }

    /// The game that [`Game::save`] wrote. The bytes are not trusted: every move is played again.
    pub fn load(bytes: &[u8]) -> Result<Self, LoadError> {
        Self::load_with(bytes, |puzzle| Judge::new(puzzle, verdict_on(puzzle)))
    }

    /// The same, with this way to get the puzzle's judge.
    pub(super) fn load_with(bytes: &[u8], judge: fn(&Position) -> Result<Judge, Refusal>) -> Result<Self, LoadError> {
        if bytes.len() > MAX_SAVE {
            return Err(LoadError::TooLarge);
        }
        match serde_json::from_slice(bytes) {
            Ok(Header { format, version: CLASSIC..=PENCIL_MARKS }) if format == FORMAT => {}
            Ok(Header { format, version }) if format == FORMAT && version > PENCIL_MARKS => {
                return Err(LoadError::Newer(version));
            }
            _ => return Err(LoadError::NotASave),
        }
        let Save { name, givens, cages, level, rules, candidates, clock, revision, moves, undone, log, .. } =
            serde_json::from_slice(bytes)?;
        rules.check()?;
        name.as_deref().map(check_name).transpose()?;
        let puzzle = Position::new(givens).under(cages);
        let judge = judge(&puzzle)?;
        let history = History::replay(puzzle, moves, undone)?;
        Ok(Self { judge, history, level, rules, name, revision, candidates, clock, log })
    }
}
