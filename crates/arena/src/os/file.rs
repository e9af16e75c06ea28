//! Locking files, and telling two names of one file from two files.

use std::fs::{self, File, Metadata, TryLockError};
use std::os::unix::fs::MetadataExt;
use std::path::Path;

/// Takes the exclusive lock on `file` until it is closed. False if another process holds it.
///
/// Many cluster file systems have no locks, and say so with various errors. A file there is used
/// unlocked.
pub(crate) fn try_lock(file: &File) -> bool {
    !matches!(file.try_lock(), Err(TryLockError::WouldBlock))
}

/// Whether an open file has been removed.
pub(crate) fn is_unlinked(metadata: &Metadata) -> bool {
    metadata.nlink() == 0
}

/// The device and inode, if `path` leads to a regular file.
pub(crate) fn file_id(path: &Path) -> Option<(u64, u64)> {
    let file = fs::metadata(path).ok().filter(Metadata::is_file)?;
    Some((file.dev(), file.ino()))
}
