//! Games in the data folder. Each has a file of its own, so starting one never replaces another.

use std::collections::{BTreeSet, HashMap};
use std::path::PathBuf;
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use game::{LoadError, StoredGame};

use crate::failure::Failure;
use crate::folder::layout::{BACKUP_COPIES, DELETED, GAMES, SAVES, WINS};
use crate::folder::{Folder, Storage, Unusable};
use crate::id::Id;

/// The games that a server has played, as it last wrote them. They are saved again from here if the folder is lost.
pub(crate) type Remembered = HashMap<Id, StoredGame>;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum GameKind {
    /// A game that is saved again on every change.
    Ongoing,
    /// A named save, which never changes.
    Named,
}

/// The stored games. The data folder stays locked until this is dropped.
pub(crate) struct GameFiles<'a> {
    pub folder: Folder<'a>,
    remembered: MutexGuard<'a, Remembered>,
    /// The warnings for the player about the files that were read.
    pub problems: Vec<String>,
}

pub(crate) struct GameFile {
    pub id: Id,
    /// When the file was last written, as the time since the Unix epoch.
    pub changed: Duration,
    pub game: StoredGame,
}

impl<'a> GameFiles<'a> {
    pub fn lock(storage: &'a dyn Storage, remembered: &'a Mutex<Remembered>) -> Result<Self, Failure> {
        let remembered = remembered.lock().unwrap_or_else(PoisonError::into_inner);
        Ok(Self { folder: Folder::lock(storage)?, remembered, problems: Vec::new() })
    }

    /// The games of one kind, with the last changed first. A file that cannot be used adds to `problems`.
    pub fn list(&mut self, kind: GameKind) -> Result<Vec<GameFile>, Failure> {
        let mut entries = Vec::new();
        // A game whose own file has gone missing is still known by its backup copy.
        let copies = if kind == GameKind::Ongoing { self.folder.files(BACKUP_COPIES)? } else { Vec::new() };
        let files = self.folder.files(kind.subfolder())?;
        for id in files.iter().chain(&copies).filter_map(|path| Id::of_file(path)).collect::<BTreeSet<_>>() {
            match self.load(kind, id) {
                Ok(game) => {
                    let changed = self.folder.storage.changed(&self.path(kind, id)).unwrap_or_default();
                    entries.push(GameFile { id, changed, game });
                }
                // A file that was set aside is reported separately, for as long as it stays there.
                Err(Failure::Damaged { .. } | Failure::Missing) => {}
                Err(failure) => self.problems.push(failure.to_string()),
            }
        }
        entries.sort_by_key(|entry| std::cmp::Reverse(entry.changed));
        Ok(entries)
    }

    pub fn load(&mut self, kind: GameKind, id: Id) -> Result<StoredGame, Failure> {
        let parse = |bytes: &[u8]| match StoredGame::load(bytes) {
            Err(LoadError::Newer(_)) => Err(Unusable::Newer),
            loaded => loaded.map_err(|_| Unusable::Damaged),
        };
        let loaded = self.folder.read(&self.path(kind, id), parse);
        if kind == GameKind::Named { loaded } else { self.repair(id, loaded) }
    }

    /// Puts the newest copy of a game in the place of a file that is lost, or has fallen behind.
    fn repair(&mut self, id: Id, loaded: Result<StoredGame, Failure>) -> Result<StoredGame, Failure> {
        let remembered = self.remembered.get(&id);
        let (game, problem) = match loaded {
            Ok(stored) => {
                let Some(newer) = remembered.filter(|ours| ours.revision() > stored.revision()).cloned() else {
                    return Ok(stored);
                };
                self.add(GameKind::Ongoing, &stored)?;
                (newer, "This game's file had gone back to an earlier state, which is kept as another game.".into())
            }
            Err(lost @ (Failure::Missing | Failure::Damaged { .. })) if !self.was_deleted(id) => {
                let copy = self
                    .folder
                    .storage
                    .read(&self.backup_copy(id))
                    .ok()
                    .and_then(|bytes| StoredGame::load(&bytes).ok());
                match copy.into_iter().chain(remembered.cloned()).max_by_key(StoredGame::revision) {
                    Some(newest) if matches!(lost, Failure::Missing) => (newest, "A game's file was missing.".into()),
                    Some(newest) => (newest, lost.to_string()),
                    None => return Err(lost),
                }
            }
            Err(failure) => return Err(failure),
        };
        self.update(id, &game)?;
        self.problems.push(format!("{problem} The game was saved again from its newest copy."));
        Ok(game)
    }

    pub fn add(&mut self, kind: GameKind, game: &StoredGame) -> Result<Id, Failure> {
        let mut ids = std::iter::repeat_with(Id::random);
        let id = ids.find(|&id| !self.folder.has(&self.path(kind, id))).expect("the ids never end");
        self.folder.write(&self.path(kind, id), &game.save())?;
        Ok(id)
    }

    pub fn update(&mut self, id: Id, game: &StoredGame) -> Result<(), Failure> {
        let bytes = game.save();
        self.folder.write(&self.path(GameKind::Ongoing, id), &bytes)?;
        if self.remembered.insert(id, game.clone()).is_none_or(|before| before.revision() != game.revision()) {
            // The game is already on disk, so a failure to write its backup copy is ignored.
            let _ = self.folder.storage.write_quickly(&self.backup_copy(id), &bytes);
        }
        Ok(())
    }

    pub fn remove(&mut self, kind: GameKind, id: Id) -> Result<(), Failure> {
        if kind == GameKind::Ongoing && self.was_ever_used(kind, id) {
            self.folder.write(&self.tombstone(id), b"")?;
            self.folder.remove(&self.backup_copy(id))?;
        }
        self.remembered.remove(&id);
        self.folder.remove(&self.path(kind, id))
    }

    pub fn was_ever_used(&self, kind: GameKind, id: Id) -> bool {
        [self.path(kind, id), self.tombstone(id), self.backup_copy(id)].iter().any(|path| self.folder.has(path))
    }

    pub fn was_deleted(&self, id: Id) -> bool {
        self.folder.has(&self.tombstone(id))
    }

    /// Every server on the folder writes this second copy of a game, so it stays up to date even when one server's
    /// memory of the game does not.
    fn backup_copy(&self, id: Id) -> PathBuf {
        self.folder.path(BACKUP_COPIES).join(format!("{id}.json"))
    }

    /// An empty file that tells other servers that a game was deleted on purpose, so that they do not bring it back.
    fn tombstone(&self, id: Id) -> PathBuf {
        self.folder.path(DELETED).join(id.to_string())
    }

    /// Where the board of a won competition goes.
    pub fn win_path(&self, id: Id) -> PathBuf {
        self.folder.path(WINS).join(format!("{id}.txt"))
    }

    pub fn path(&self, kind: GameKind, id: Id) -> PathBuf {
        self.folder.path(kind.subfolder()).join(format!("{id}.json"))
    }
}

impl GameKind {
    pub const fn subfolder(self) -> &'static str {
        match self {
            Self::Ongoing => GAMES,
            Self::Named => SAVES,
        }
    }
}
