//! Files in the data folder: one writer at a time, written whole or not at all, never overwritten unread.

use std::any::Any;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::{Failure, Storage};
use game::MAX_SAVE;

pub(super) const SET_ASIDE: &str = "damaged";

/// The data folder, locked against other servers until this is dropped.
pub(super) struct Folder<'a> {
    pub storage: &'a dyn Storage,
    _lock: Box<dyn Any>,
}

/// Why a file's bytes cannot be used.
pub(super) enum Unusable {
    Damaged,
    Newer,
}

/// Something small that has one JSON file to itself.
pub(super) trait Document: Serialize + DeserializeOwned + Default {
    const FILE: &str;
    const VERSION: u64 = 1;

    /// Brings the content of an earlier version into the shape of this one.
    fn migrate(content: Value) -> Value {
        content
    }
}

#[derive(Serialize, Deserialize)]
struct Versioned<T> {
    version: u64,
    #[serde(flatten)]
    content: T,
}

impl<'a> Folder<'a> {
    pub fn lock(storage: &'a dyn Storage) -> Result<Self, Failure> {
        let path = storage.root().to_owned();
        match storage.lock() {
            Ok(lock) => Ok(Self { storage, _lock: lock }),
            Err(cause) if cause.kind() == ErrorKind::TimedOut => Err(Failure::Busy(path)),
            Err(cause) => Err(Failure::Write { path, cause }),
        }
    }

    pub fn path(&self, name: impl AsRef<Path>) -> PathBuf {
        self.storage.root().join(name)
    }

    pub fn has(&self, path: &Path) -> bool {
        self.storage.changed(path).is_some()
    }

    /// The files in a subfolder, which need not exist.
    pub fn files(&self, subfolder: &str) -> Result<Vec<PathBuf>, Failure> {
        let path = self.path(subfolder);
        self.storage.list(&path).map_err(|cause| Failure::Read { path, cause })
    }

    pub fn set_aside_files(&self) -> Result<Vec<PathBuf>, Failure> {
        self.files(SET_ASIDE)
    }

    /// Reads and parses a file. One that is damaged is set aside.
    pub fn read<T>(&self, path: &Path, parse: impl FnOnce(&[u8]) -> Result<T, Unusable>) -> Result<T, Failure> {
        match self.storage.read(path).map(|bytes| parse(&bytes)) {
            Ok(Ok(content)) => Ok(content),
            Ok(Err(Unusable::Newer)) => Err(Failure::Newer(path.into())),
            Ok(Err(Unusable::Damaged)) => Err(Failure::Damaged { path: path.into(), kept_as: self.set_aside(path)? }),
            Err(cause) if cause.kind() == ErrorKind::NotFound => Err(Failure::Missing),
            Err(cause) => Err(Failure::Read { path: path.into(), cause }),
        }
    }

    /// Replaces a file in one step.
    pub fn write(&self, path: &Path, bytes: &[u8]) -> Result<(), Failure> {
        let fits = bytes.len() <= MAX_SAVE;
        let written = if fits { self.storage.write(path, bytes) } else { Err(ErrorKind::FileTooLarge.into()) };
        written.map_err(|cause| Failure::Write { path: path.into(), cause })
    }

    /// The files in a subfolder, the newest first.
    pub fn newest_first(&self, subfolder: &str) -> Result<Vec<PathBuf>, Failure> {
        let mut files = self.files(subfolder)?;
        files.sort_by_cached_key(|path| std::cmp::Reverse(self.storage.changed(path)));
        Ok(files)
    }

    pub fn remove(&self, path: &Path) -> Result<(), Failure> {
        self.storage.remove(path).map_err(|cause| Failure::Write { path: path.into(), cause })
    }

    /// The stored document, or the default if there is none or it had to be set aside.
    pub fn read_document<T: Document>(&self) -> Result<T, Failure> {
        match self.read(&self.path(T::FILE), parse_document) {
            Err(Failure::Missing | Failure::Damaged { .. }) => Ok(T::default()),
            read => read,
        }
    }

    pub fn write_document<T: Document>(&self, content: &T) -> Result<(), Failure> {
        // Reading first sets a damaged file aside, and stops at a newer one.
        self.read_document::<T>()?;
        self.write(&self.path(T::FILE), &document_bytes(content))
    }

    /// Gives the document as it is afterwards.
    pub fn change_document<T: Document>(&self, change: impl FnOnce(&mut T)) -> Result<T, Failure> {
        let mut content = self.read_document()?;
        change(&mut content);
        self.write_document(&content).map(|()| content)
    }

    fn set_aside(&self, path: &Path) -> Result<PathBuf, Failure> {
        let (folder, stem) = (self.path(SET_ASIDE), path.file_stem().unwrap_or_default().to_string_lossy());
        let mut names = (1..).map(|copy| folder.join(format!("{stem}-{copy}.json")));
        let free = names.find(|name| !self.has(name)).expect("the names never end");
        self.storage.rename(path, &free).map_err(|cause| Failure::Write { path: folder, cause })?;
        Ok(free)
    }
}

pub(super) fn document_bytes<T: Document>(content: &T) -> Vec<u8> {
    serde_json::to_vec(&Versioned { version: T::VERSION, content }).expect("a document is a JSON object")
}

pub(super) fn parse_document<T: Document>(bytes: &[u8]) -> Result<T, Unusable> {
    let content = match serde_json::from_slice::<Versioned<Value>>(bytes).map_err(|_| Unusable::Damaged)? {
        Versioned { version, .. } if version > T::VERSION => return Err(Unusable::Newer),
        Versioned { version, content } if version < T::VERSION => T::migrate(content),
        Versioned { content, .. } => content,
    };
    serde_json::from_value(content).map_err(|_| Unusable::Damaged)
}
