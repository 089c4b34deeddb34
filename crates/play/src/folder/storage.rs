//! The place where the data folder's files are kept: a disk, or a browser's database.

use std::any::Any;
use std::io;
use std::path::{Path, PathBuf};
use std::time::Duration;

/// Keeps files under paths. A folder is created when its first file is written.
pub trait Storage: Send + Sync {
    /// The path of the data folder, which every other path starts with.
    fn root(&self) -> &Path;

    /// Keeps everyone else out until the result is dropped. It fails with `TimedOut` if another holder of the lock
    /// does not release it.
    fn lock(&self) -> io::Result<Box<dyn Any>>;

    /// The files in a folder, which need not exist.
    fn list(&self, folder: &Path) -> io::Result<Vec<PathBuf>>;

    /// When a file was last written, as the time since the Unix epoch. A file that does not exist gives `None`.
    fn changed(&self, path: &Path) -> Option<Duration>;

    fn set_changed(&self, path: &Path, time: Duration) -> io::Result<()>;

    fn read(&self, path: &Path) -> io::Result<Vec<u8>>;

    /// Replaces a file whole or not at all.
    fn write(&self, path: &Path, bytes: &[u8]) -> io::Result<()>;

    /// Writes a file without waiting for it to be safely stored, so a crash may cut it short.
    fn write_quickly(&self, path: &Path, bytes: &[u8]) -> io::Result<()> {
        self.write(path, bytes)
    }

    fn rename(&self, from: &Path, to: &Path) -> io::Result<()>;

    /// Removing a file that does not exist is not an error.
    fn remove(&self, path: &Path) -> io::Result<()>;
}
