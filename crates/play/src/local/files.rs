//! Writing a file so that it is never seen half written.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::Path;

/// Fills `scratch`, and once that is on the disk, puts it in the place of `target` with the same permissions.
pub fn replace(target: &Path, scratch: &Path, mut content: impl Read) -> io::Result<()> {
    let mut file = File::create(scratch)?;
    let permissions = fs::metadata(target).map_or(Ok(()), |old| file.set_permissions(old.permissions()));
    let written = permissions.and_then(|()| io::copy(&mut content, &mut file)).and_then(|_| file.sync_data());
    drop(file);
    written.and_then(|()| fs::rename(scratch, target)).inspect_err(|_| drop(fs::remove_file(scratch)))
}
