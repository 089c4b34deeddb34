//! Reading a file of limited size, and writing one so that it is never seen half written.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::Path;

use game::MAX_SAVE;

/// Reads a file, up to one byte more than any save may have.
pub fn read_capped(path: &Path) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    File::open(path)?.take(MAX_SAVE as u64 + 1).read_to_end(&mut bytes)?;
    Ok(bytes)
}

/// Fills `scratch`, and once that is on the disk, puts it in the place of `target` with the same permissions.
pub fn replace_file(target: &Path, scratch: &Path, mut content: impl Read) -> io::Result<()> {
    let mut file = File::create(scratch)?;
    let permissions = fs::metadata(target).map_or(Ok(()), |old| file.set_permissions(old.permissions()));
    let written = permissions.and_then(|()| io::copy(&mut content, &mut file)).and_then(|_| file.sync_data());
    drop(file);
    written.and_then(|()| fs::rename(scratch, target)).inspect_err(|_| drop(fs::remove_file(scratch)))
}
