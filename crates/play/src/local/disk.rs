//! Keeps the data folder on a disk.

use std::any::Any;
use std::fs::{self, File, TryLockError};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant, UNIX_EPOCH};

use super::files::{read_capped, replace_file};
use super::private;
use crate::folder::Storage;
use crate::folder::layout::{LOCK, SCRATCH};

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
        // Only the holder of the lock writes, so one name is enough. If the server is killed here, the next write
        // reuses the file that it left.
        let scratch = path.with_file_name(SCRATCH);
        private::open(&scratch).map(drop).and_then(|()| replace_file(path, &scratch, bytes))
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
