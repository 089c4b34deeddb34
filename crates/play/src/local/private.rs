//! Keeps the machine's other users out of the data folder. On Windows the user's own folders are private already.

use std::fs::{self, DirBuilder, File};
use std::io;
#[cfg(unix)]
use std::os::unix::fs::{DirBuilderExt, OpenOptionsExt, PermissionsExt};
use std::path::Path;

/// Makes a folder, and those above it, unless they exist.
pub(super) fn create_folder(path: &Path) -> io::Result<()> {
    let mut builder = DirBuilder::new();
    #[cfg(unix)]
    builder.mode(0o700);
    builder.recursive(true).create(path)
}

/// Opens a file for writing, and makes it if it does not exist.
pub(super) fn open(path: &Path) -> io::Result<File> {
    let mut options = File::options();
    #[cfg(unix)]
    options.mode(0o600);
    options.create(true).write(true).truncate(false).open(path)
}

/// Closes a data folder that was made open to others, and all in it that `is_ours`. A folder that also holds other
/// things, as with `--data-dir .`, is the user's to share, so there only our own files and folders are closed.
pub(super) fn close_folder(root: &Path, is_ours: impl Fn(&str) -> bool) -> io::Result<()> {
    let mut is_all_ours = true;
    for entry in fs::read_dir(root)? {
        let entry = entry?;
        let name = entry.file_name();
        match name.to_str() {
            Some(name) if is_ours(name) => close(&entry.path()),
            _ => is_all_ours &= name.as_encoded_bytes().starts_with(b"."),
        }
    }
    // In the usual folder the coach keeps its browser's profile too.
    if is_all_ours || root.ends_with("sudoku-pilot") {
        close(root);
    }
    Ok(())
}

/// Some file systems have no permissions, such as a memory stick's. Games can still be kept there.
#[cfg_attr(not(unix), expect(unused_variables, reason = "there is nothing to close"))]
fn close(path: &Path) {
    #[cfg(unix)]
    if let Ok(metadata) = path.metadata() {
        let _ = fs::set_permissions(path, fs::Permissions::from_mode(metadata.permissions().mode() & !0o077));
    }
}
