//! Reading and writing in the data folder while it is locked.

use std::any::Any;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use game::MAX_SAVE;

use super::document::{Document, Unusable, document_bytes, parse_document};
use super::layout::{self, DAMAGED, DOCUMENTS, LOCK, SUBFOLDERS};
use super::storage::Storage;
use crate::failure::Failure;

/// The data folder, locked against other servers until this is dropped.
pub(crate) struct Folder<'a> {
    pub storage: &'a dyn Storage,
    _lock: Box<dyn Any>,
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

    /// Whether the folder also holds the user's own things. Hidden files do not count, since systems add them unasked.
    pub fn is_shared(&self) -> bool {
        let is_theirs = |name: &str| {
            !(name.starts_with('.') || name == LOCK || DOCUMENTS.contains(&name) || SUBFOLDERS.contains(&name))
        };
        let paths = self.list("").unwrap_or_default();
        // The default folder is always ours, although the coach keeps its browser's profile there too.
        !self.storage.root().ends_with("sudoku-pilot")
            && paths.iter().filter_map(|path| path.file_name()).any(|name| is_theirs(&name.to_string_lossy()))
    }

    /// The files in a subfolder that have names of the kind that we give. The user's own files there are left out.
    pub fn files(&self, subfolder: &str) -> Result<Vec<PathBuf>, Failure> {
        Ok(self.list(subfolder)?.into_iter().filter(|path| layout::is_our_name(subfolder, path)).collect())
    }

    /// Everything in a subfolder, which need not exist.
    pub fn list(&self, subfolder: &str) -> Result<Vec<PathBuf>, Failure> {
        let path = self.path(subfolder);
        self.storage.list(&path).map_err(|cause| Failure::Read { path, cause })
    }

    /// Reads and parses a file. If it is damaged, it is set aside.
    pub fn read<T>(&self, path: &Path, parse: impl FnOnce(&[u8]) -> Result<T, Unusable>) -> Result<T, Failure> {
        match self.storage.read(path).map(|bytes| parse(&bytes)) {
            Ok(Ok(content)) => Ok(content),
            Ok(Err(Unusable::Newer)) => Err(Failure::Newer(path.into())),
            Ok(Err(Unusable::Foreign)) => Err(Failure::Foreign(path.into())),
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

    /// The same as [`Self::files`], with the newest first.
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
        let parse = |bytes: &[u8]| match parse_document(bytes) {
            // Documents have common names. Among the user's own things, such a file is more likely theirs than damaged.
            Err(Unusable::Damaged) if self.is_shared() => Err(Unusable::Foreign),
            parsed => parsed,
        };
        match self.read(&self.path(T::FILE), parse) {
            Err(Failure::Missing | Failure::Damaged { .. }) => Ok(T::default()),
            read => read,
        }
    }

    pub fn write_document<T: Document>(&self, content: &T) -> Result<(), Failure> {
        // We read first, which sets a damaged file aside, and fails on one that we must not replace.
        self.read_document::<T>()?;
        self.write(&self.path(T::FILE), &document_bytes(content))
    }

    pub fn remove_document<T: Document>(&self) -> Result<(), Failure> {
        self.read_document::<T>()?;
        self.remove(&self.path(T::FILE))
    }

    /// Reads, changes and writes a document, and returns it as it is afterwards.
    pub fn change_document<T: Document>(&self, change: impl FnOnce(&mut T)) -> Result<T, Failure> {
        let mut content = self.read_document()?;
        change(&mut content);
        self.write_document(&content).map(|()| content)
    }

    fn set_aside(&self, path: &Path) -> Result<PathBuf, Failure> {
        let (folder, stem) = (self.path(DAMAGED), path.file_stem().unwrap_or_default().to_string_lossy());
        let mut names = (1..).map(|copy| folder.join(format!("{stem}-{copy}.json")));
        let free = names.find(|name| !self.has(name)).expect("the names never end");
        self.storage.rename(path, &free).map_err(|cause| Failure::Write { path: folder, cause })?;
        Ok(free)
    }
}
