//! Where the files of the data folder lie: on a disk, or in a browser.

use std::any::Any;
use std::io;
use std::path::{Path, PathBuf};
use std::time::Duration;

/// Files by path. Folders come into being with their first file.
pub trait Storage: Send + Sync {
    /// What every path starts with.
    fn root(&self) -> &Path;

    /// Keeps all others out until the result is dropped. It fails with `TimedOut` if another holder does not let go.
    fn lock(&self) -> io::Result<Box<dyn Any>>;

    /// The files in a folder, which need not exist.
    fn list(&self, folder: &Path) -> io::Result<Vec<PathBuf>>;

    /// When a file was last written, since the Unix epoch, if it exists.
    fn changed(&self, path: &Path) -> Option<Duration>;

    fn set_changed(&self, path: &Path, time: Duration) -> io::Result<()>;

    fn read(&self, path: &Path) -> io::Result<Vec<u8>>;

    /// Replaces a file whole or not at all.
    fn write(&self, path: &Path, bytes: &[u8]) -> io::Result<()>;

    /// For a file that is not worth waiting for, and may be cut short by a crash.
    fn write_quickly(&self, path: &Path, bytes: &[u8]) -> io::Result<()> {
        self.write(path, bytes)
    }

    fn rename(&self, from: &Path, to: &Path) -> io::Result<()>;

    /// A file that does not exist is no error.
    fn remove(&self, path: &Path) -> io::Result<()>;
}
