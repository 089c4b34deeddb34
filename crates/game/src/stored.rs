//! A game as a store holds it. Solving a killer can take minutes, so listing, comparing and copying games must do without.

use super::judge::Judge;
use super::{Game, LoadError, Move, Refusal, Spot, Summary, bans_on, rules, verdict_on};
use board::{Cell, Position};
use solver::Verdict;

/// A game whose puzzle need not have been solved. It offers only what is known without the solution.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct StoredGame(Game);

impl From<Game> for StoredGame {
    fn from(game: Game) -> Self {
        Self(Game { judge: Judge::before_solving(game.puzzle()), ..game })
    }
}

impl StoredGame {
    /// As [`Game::load`], but a killer is not checked for having a solution.
    pub fn load(bytes: &[u8]) -> Result<Self, LoadError> {
        let judge = |puzzle: &Position| match puzzle.rules().is_classic() {
            true => Judge::new(puzzle, verdict_on(puzzle)),
            false => Ok(Judge::before_solving(puzzle)),
        };
        Game::load_with(bytes, judge).map(Self::from)
    }

    /// As [`Game::save`].
    pub fn save(&self) -> Vec<u8> {
        self.0.save()
    }

    /// The game to play, given the solver's verdict on its puzzle.
    pub fn open(&self, verdict: Verdict) -> Result<Game, Refusal> {
        Ok(Game { judge: Judge::new(self.puzzle(), verdict)?, ..self.0.clone() })
    }

    /// The board as a file should keep it.
    pub fn position_to_keep(&self) -> Position {
        self.0.position_to_keep()
    }

    /// The givens and the rules.
    pub fn puzzle(&self) -> &Position {
        self.0.puzzle()
    }

    /// How many times it has changed.
    pub fn revision(&self) -> u64 {
        self.0.revision
    }

    /// Whether no move has been made, not even one that was undone.
    pub fn is_untouched(&self) -> bool {
        self.moves().next().is_none()
    }

    /// The game in short. It cannot say that a competition is lost, since that takes the solution.
    pub fn summary(&self) -> Summary {
        self.0.summary_with(self.0.completion())
    }

    /// Whether [`Game::new`] made it from this position, so that it has the position's entries and notes.
    pub fn began_as(&self, position: &Position) -> bool {
        let first = self.moves().next().map_or(&[][..], Move::parts);
        let places = |cell, digit| first.contains(&Move::Place { cell, digit });
        let is_pencilled = |cell| {
            let digits = position.notes(cell);
            digits.is_empty() || first.contains(&Move::Pencil { cell, spot: Spot::Corner, digits })
        };
        let bans = first.iter().filter(|part| matches!(part, Move::Ban { .. })).cloned();
        *self.puzzle() == position.at_start()
            && position.digits().digits().all(|(cell, digit)| position.givens()[cell].is_some() || places(cell, digit))
            && (Cell::all().all(is_pencilled) || position.has_complete_notes() && bans.eq(bans_on(position)))
    }

    /// Whether the other holds no move that this one lacks. A named save stands for its one moment.
    pub fn includes(&self, other: &Self) -> bool {
        let (Self(ours), Self(theirs)) = (self, other);
        (ours.puzzle(), &ours.rules, &ours.name) == (theirs.puzzle(), &theirs.rules, &theirs.name)
            && match ours.name {
                Some(_) => ours.history == theirs.history,
                None => self.moves().take(other.moves().count()).eq(other.moves()),
            }
    }

    /// Whether this is the other game, played on.
    pub fn is_later_than(&self, other: &Self) -> bool {
        self.revision() > other.revision() && self.includes(other)
    }

    /// Whether this is the other game or goes on from it, and is not merely another game with the same first moves.
    pub fn descends_from(&self, other: &Self) -> bool {
        !other.is_untouched() && self.includes(other) && self.0.log.begins_like(&other.0.log)
    }

    /// A copy with its clock stopped: a named save, or with no name the game that goes on from one.
    pub fn copy_named(&self, name: Option<String>) -> Result<Self, Refusal> {
        name.as_deref().map(rules::check_name).transpose()?;
        Ok(Self(Game { name, clock: self.0.clock.stopped(), ..self.0.clone() }))
    }

    fn moves(&self) -> impl Iterator<Item = &Move> {
        self.0.history.played().iter().chain(self.0.history.undone())
    }
}
