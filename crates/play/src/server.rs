//! What one server remembers between requests.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, PoisonError};

use board::Position;
use game::{Game, Guidance, StoredGame};
use solver::Verdict;

use crate::content::games::{GameFiles, Remembered};
use crate::content::verdicts::Verdicts;
use crate::failure::Failure;
use crate::folder::{Folder, Storage};
use crate::id::Id;

/// The state that the routes share.
pub struct Server {
    pub(crate) storage: Box<dyn Storage>,
    remembered: Mutex<Remembered>,
    /// The hint that is open in each game.
    guidance: Mutex<HashMap<Id, Arc<Mutex<Guidance>>>>,
    verdicts: Verdicts,
    #[cfg(feature = "reader")]
    pub(crate) films: crate::content::films::Films,
    /// The command that starts a local server again, on the same port and folder.
    pub(crate) restart: Option<String>,
    /// Whether the start screen runs the doctor without being asked.
    pub(crate) checks_setup: bool,
}

impl Server {
    pub fn new(storage: impl Storage + 'static) -> Self {
        Self {
            storage: Box::new(storage),
            remembered: Mutex::default(),
            guidance: Mutex::default(),
            verdicts: Verdicts::default(),
            #[cfg(feature = "reader")]
            films: Default::default(),
            restart: None,
            checks_setup: false,
        }
    }

    /// Locks the data folder.
    pub(crate) fn folder(&self) -> Result<Folder<'_>, Failure> {
        Folder::lock(&*self.storage)
    }

    /// Locks the data folder, for work on its games.
    pub(crate) fn games(&self) -> Result<GameFiles<'_>, Failure> {
        GameFiles::lock(&*self.storage, &self.remembered)
    }

    pub(crate) fn guidance(&self, game: Id) -> Arc<Mutex<Guidance>> {
        self.guidance.lock().unwrap_or_else(PoisonError::into_inner).entry(game).or_default().clone()
    }

    /// See [`Verdicts::on`].
    pub(crate) fn verdict_on(&self, position: &Position) -> Result<Verdict, Failure> {
        self.verdicts.on(position, &*self.storage)
    }

    /// Solves a stored game's puzzle, so that it can be played. The caller must not hold the data folder's lock.
    pub(crate) fn open(&self, stored: &StoredGame) -> Result<Game, Failure> {
        Ok(stored.open(self.verdict_on(stored.puzzle())?)?)
    }
}
