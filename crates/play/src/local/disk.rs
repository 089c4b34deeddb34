//! The data folder on a disk.

use std::any::Any;
use std::fs::{self, File, TryLockError};
use std::io::{self, ErrorKind, Read};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant, UNIX_EPOCH};

use super::private;
use crate::Storage;
use game::MAX_SAVE;

pub(super) const LOCK: &str = "lock";
pub(super) const SCRATCH: &str = "writing.tmp";
const LOCK_WAIT: Duration = Duration::from_secs(10);

pub(super) struct Disk(pub PathBuf);

impl Storage for Disk {
    fn root(&self) -> &Path {
        &self.0
    }

    /// The system frees the lock of a server that was killed.
    fn lock(&self) -> io::Result<Box<dyn Any>> {
        private::create_folder(&self.0)?;
        let lock = private::open(&self.0.join(LOCK))?;
        let start = Instant::now();
        loop {
            match lock.try_lock() {
                Ok(()) => return Ok(Box::new(lock)),
                Err(TryLockError::Error(cause)) => return Err(cause),
                Err(TryLockError::WouldBlock) if start.elapsed() > LOCK_WAIT => return Err(ErrorKind::TimedOut.into()),
                Err(TryLockError::WouldBlock) => std::thread::sleep(Duration::from_millis(1)),
            }
        }
    }

    fn list(&self, folder: &Path) -> io::Result<Vec<PathBuf>> {
        match fs::read_dir(folder) {
            Err(cause) if cause.kind() == ErrorKind::NotFound => Ok(Vec::new()),
            entries => entries?.map(|entry| Ok(entry?.path())).collect(),
        }
    }

    fn changed(&self, path: &Path) -> Option<Duration> {
        let time = path.metadata().ok()?.modified().unwrap_or(UNIX_EPOCH);
        Some(time.duration_since(UNIX_EPOCH).unwrap_or_default())
    }

    fn set_changed(&self, path: &Path, time: Duration) -> io::Result<()> {
        File::options().write(true).open(path)?.set_modified(UNIX_EPOCH + time)
    }

    fn read(&self, path: &Path) -> io::Result<Vec<u8>> {
        read_capped(path)
    }

    fn write(&self, path: &Path, bytes: &[u8]) -> io::Result<()> {
        make_folder_of(path)?;
        // The lock makes one scratch name enough, so a kill leaves no litter behind.
        let scratch = path.with_file_name(SCRATCH);
        private::open(&scratch).map(drop).and_then(|()| crate::local::files::replace(path, &scratch, bytes))
    }

    fn write_quickly(&self, path: &Path, bytes: &[u8]) -> io::Result<()> {
        make_folder_of(path).and_then(|()| fs::write(path, bytes))
    }

    fn rename(&self, from: &Path, to: &Path) -> io::Result<()> {
        make_folder_of(to).and_then(|()| fs::rename(from, to))
    }

    fn remove(&self, path: &Path) -> io::Result<()> {
        fs::remove_file(path).or_else(|cause| if cause.kind() == ErrorKind::NotFound { Ok(()) } else { Err(cause) })
    }
}

fn make_folder_of(path: &Path) -> io::Result<()> {
    path.parent().map_or(Ok(()), private::create_folder)
}

/// Reads a file, up to one byte more than any save may have.
pub fn read_capped(path: &Path) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    File::open(path)?.take(MAX_SAVE as u64 + 1).read_to_end(&mut bytes)?;
    Ok(bytes)
}
