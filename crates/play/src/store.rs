//! Games in the data folder. Each has a file of its own, so starting one never replaces another.

use std::collections::{BTreeSet, HashMap};
use std::fmt;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::folder::{Folder, Unusable};
use super::{Failure, Storage};
use game::{LoadError, StoredGame};

pub(super) const DELETED: &str = "deleted";
pub(super) const SPARES: &str = "spares";
pub(super) const WINS: &str = "wins";

/// The name of a game's file: 16 hexadecimal digits. No name that a player gives ever reaches a path.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Id(u64);

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Shelf {
    /// Games that are saved on every change.
    Games,
    /// Named saves, which never change.
    Saves,
}

pub(super) struct Store {
    storage: Box<dyn Storage>,
    /// The games played since the start, as last written: a stand-in if the whole folder is lost.
    in_play: Mutex<HashMap<Id, StoredGame>>,
}

/// The store, for as long as nobody else can touch it.
pub(super) struct Library<'a> {
    pub folder: Folder<'a>,
    in_play: MutexGuard<'a, HashMap<Id, StoredGame>>,
    /// What the player should know of the files that were read.
    pub problems: Vec<String>,
}

pub(super) struct Entry {
    pub id: Id,
    /// Since the Unix epoch.
    pub changed: Duration,
    pub game: StoredGame,
}

impl Id {
    /// The id of a draft that was stored without one.
    pub const FIRST: Self = Self(0);

    pub fn random() -> Self {
        Self(fastrand::u64(..))
    }

    /// The id for a second game that arrives under this one. Every device works out the same, so a later import finds it.
    pub fn next(self) -> Self {
        Self(self.0.wrapping_add(0x9e37_79b9_7f4a_7c15))
    }

    /// Whether the other id is one of the next few, so that its game may be a copy of this one's.
    pub fn leads_to(self, other: Self) -> bool {
        std::iter::successors(Some(self), |id| Some(id.next())).take(16).any(|id| id == other)
    }

    pub fn of_file(path: &Path) -> Option<Self> {
        path.file_name()?.to_str()?.strip_suffix(".json")?.to_owned().try_into().ok()
    }
}

impl Store {
    pub fn new(storage: impl Storage + 'static) -> Self {
        Self { storage: Box::new(storage), in_play: Mutex::default() }
    }

    pub fn root(&self) -> &Path {
        self.storage.root()
    }

    pub fn lock(&self) -> Result<Library<'_>, Failure> {
        let in_play = self.in_play.lock().unwrap_or_else(PoisonError::into_inner);
        Ok(Library { folder: Folder::lock(&*self.storage)?, in_play, problems: Vec::new() })
    }
}

impl Library<'_> {
    /// The games on a shelf, last changed first. A file that cannot be used becomes a problem.
    pub fn list(&mut self, shelf: Shelf) -> Result<Vec<Entry>, Failure> {
        let mut entries = Vec::new();
        // A game whose own file has gone missing is still known by its spare copy.
        let spares = if shelf == Shelf::Games { self.folder.files(SPARES)? } else { Vec::new() };
        let files = self.folder.files(shelf.name())?;
        for id in files.iter().chain(&spares).filter_map(|path| Id::of_file(path)).collect::<BTreeSet<_>>() {
            match self.load(shelf, id) {
                Ok(game) => {
                    let changed = self.folder.storage.changed(&self.path(shelf, id)).unwrap_or_default();
                    entries.push(Entry { id, changed, game });
                }
                // What was set aside is reported for as long as it lies there.
                Err(Failure::Damaged { .. } | Failure::Missing) => {}
                Err(failure) => self.problems.push(failure.to_string()),
            }
        }
        entries.sort_by_key(|entry| std::cmp::Reverse(entry.changed));
        Ok(entries)
    }

    pub fn load(&mut self, shelf: Shelf, id: Id) -> Result<StoredGame, Failure> {
        let parse = |bytes: &[u8]| match StoredGame::load(bytes) {
            Err(LoadError::Newer(_)) => Err(Unusable::Newer),
            loaded => loaded.map_err(|_| Unusable::Damaged),
        };
        let loaded = self.folder.read(&self.path(shelf, id), parse);
        if shelf == Shelf::Saves { loaded } else { self.repair(id, loaded) }
    }

    /// Puts the newest copy of a game in the place of a file that is lost, or has fallen behind.
    fn repair(&mut self, id: Id, loaded: Result<StoredGame, Failure>) -> Result<StoredGame, Failure> {
        let remembered = self.in_play.get(&id);
        let (game, problem) = match loaded {
            Ok(stored) => {
                let Some(newer) = remembered.filter(|ours| ours.revision() > stored.revision()).cloned() else {
                    return Ok(stored);
                };
                self.add(Shelf::Games, &stored)?;
                (newer, "This game's file had gone back to an earlier state, which is kept as another game.".into())
            }
            Err(lost @ (Failure::Missing | Failure::Damaged { .. })) if !self.was_deleted(id) => {
                let spare =
                    self.folder.storage.read(&self.spare(id)).ok().and_then(|bytes| StoredGame::load(&bytes).ok());
                match spare.into_iter().chain(remembered.cloned()).max_by_key(StoredGame::revision) {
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

    pub fn add(&mut self, shelf: Shelf, game: &StoredGame) -> Result<Id, Failure> {
        let mut ids = std::iter::repeat_with(Id::random);
        let id = ids.find(|&id| !self.folder.has(&self.path(shelf, id))).expect("the ids never end");
        self.folder.write(&self.path(shelf, id), &game.save())?;
        Ok(id)
    }

    pub fn update(&mut self, id: Id, game: &StoredGame) -> Result<(), Failure> {
        let bytes = game.save();
        self.folder.write(&self.path(Shelf::Games, id), &bytes)?;
        if self.in_play.insert(id, game.clone()).is_none_or(|before| before.revision() != game.revision()) {
            // The game is already on disk, so a failure to write its spare copy is ignored.
            let _ = self.folder.storage.write_quickly(&self.spare(id), &bytes);
        }
        Ok(())
    }

    pub fn remove(&mut self, shelf: Shelf, id: Id) -> Result<(), Failure> {
        if shelf == Shelf::Games && self.was_ever_used(shelf, id) {
            self.folder.write(&self.tombstone(id), b"")?;
            self.folder.remove(&self.spare(id))?;
        }
        self.in_play.remove(&id);
        self.folder.remove(&self.path(shelf, id))
    }

    pub fn was_ever_used(&self, shelf: Shelf, id: Id) -> bool {
        [self.path(shelf, id), self.tombstone(id), self.spare(id)].iter().any(|path| self.folder.has(path))
    }

    pub fn was_deleted(&self, id: Id) -> bool {
        self.folder.has(&self.tombstone(id))
    }

    /// A second copy of a game. Every server on the folder writes it, so it is never stale as one server's memory can be.
    fn spare(&self, id: Id) -> PathBuf {
        self.folder.path(SPARES).join(format!("{id}.json"))
    }

    /// An empty file that tells other servers not to bring a game back.
    fn tombstone(&self, id: Id) -> PathBuf {
        self.folder.path(DELETED).join(id.to_string())
    }

    /// Where the board of a won competition goes.
    pub fn win_path(&self, id: Id) -> PathBuf {
        self.folder.path(WINS).join(format!("{id}.txt"))
    }

    pub fn path(&self, shelf: Shelf, id: Id) -> PathBuf {
        self.folder.path(shelf.name()).join(format!("{id}.json"))
    }
}

impl Shelf {
    pub const fn name(self) -> &'static str {
        match self {
            Self::Games => "games",
            Self::Saves => "saves",
        }
    }
}

impl fmt::Display for Id {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{:016x}", self.0)
    }
}

impl From<Id> for String {
    fn from(id: Id) -> Self {
        id.to_string()
    }
}

impl TryFrom<String> for Id {
    type Error = Failure;

    fn try_from(text: String) -> Result<Self, Failure> {
        u64::from_str_radix(&text, 16).ok().map(Self).filter(|id| id.to_string() == text).ok_or(Failure::Missing)
    }
}
