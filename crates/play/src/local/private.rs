//! Keeps the machine's other users out of the data folder. On Windows the user's own folders are private already.

use std::fs::{self, DirBuilder, File};
use std::io;
#[cfg(unix)]
use std::os::unix::fs::{DirBuilderExt, OpenOptionsExt, PermissionsExt};
use std::path::Path;

use crate::folder::Folder;
use crate::folder::layout::{DOCUMENTS, LOCK, SECRET, SUBFOLDERS};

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

/// Takes away the access that other users have to the data folder. If the folder or one of its subfolders also holds
/// the user's own things, they decide who may see it, and we close only our files in it.
pub(super) fn close_folder(folder: &Folder) {
    if !folder.is_shared() {
        close(folder.storage.root());
    }
    close(folder.path(SECRET).parent().expect("the secret is in a subfolder"));
    for path in DOCUMENTS.into_iter().chain([LOCK]).map(|name| folder.path(name)) {
        // These names are common, so we also check that the content looks like ours.
        if folder.storage.read(&path).is_ok_and(|bytes| bytes.is_empty() || bytes.starts_with(br#"{"version":"#)) {
            close(&path);
        }
    }
    for name in SUBFOLDERS {
        let (Ok(ours), Ok(all)) = (folder.files(name), folder.list(name)) else { continue };
        if ours.len() == all.len() {
            close(&folder.path(name));
        } else {
            ours.iter().for_each(|path| close(path));
        }
    }
}

/// A failure is ignored, because some file systems have no permissions, such as that of a memory stick. Games can
/// still be kept there.
#[cfg_attr(not(unix), expect(unused_variables, reason = "there is nothing to close"))]
fn close(path: &Path) {
    #[cfg(unix)]
    if let Ok(metadata) = path.metadata() {
        let _ = fs::set_permissions(path, fs::Permissions::from_mode(metadata.permissions().mode() & !0o077));
    }
}
