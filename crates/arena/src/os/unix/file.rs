//! File locks, permissions, replacement and identity.

use std::fs::{self, File, Metadata, TryLockError};
use std::io;
use std::os::unix::fs::{MetadataExt, PermissionsExt};
use std::path::Path;

use tempfile::NamedTempFile;

use crate::os::Access;

/// Takes the exclusive lock on `file` until it is closed. False if another process holds it.
///
/// Many cluster file systems have no locks, and say so with various errors. A file there is used
/// unlocked.
pub fn try_lock(file: &File) -> bool {
    !matches!(file.try_lock(), Err(TryLockError::WouldBlock))
}

pub(crate) fn open_to_append(path: &Path) -> io::Result<File> {
    File::options().append(true).create(true).open(path)
}

/// Truncates a file that [`open_to_append`] opened.
pub(crate) fn truncate(file: &File, length: u64) -> io::Result<()> {
    file.set_len(length)
}

/// Atomically replaces `target`, which may be open, with `copy`.
pub(crate) fn replace(copy: NamedTempFile, target: &Path) -> io::Result<()> {
    Ok(copy.persist(target).map(drop)?)
}

/// Whether an open file is neither a pipe nor a device.
pub(crate) fn is_regular(file: &File) -> io::Result<bool> {
    Ok(file.metadata()?.is_file())
}

pub(crate) fn is_unlinked(file: &File) -> bool {
    file.metadata().is_ok_and(|file| file.nlink() == 0)
}

/// The device and inode, if `path` leads to a regular file.
pub(crate) fn file_id(path: &Path) -> Option<(u64, u64)> {
    let file = fs::metadata(path).ok().filter(Metadata::is_file)?;
    Some((file.dev(), file.ino()))
}

/// Replaces the permissions of `path`.
pub fn set_access(path: &Path, access: Access) -> io::Result<()> {
    let mode = if let Access::Owner = access { 0o700 } else { 0o755 };
    fs::set_permissions(path, PermissionsExt::from_mode(mode))
}

/// Syncs the directory entries of `folder` to the disk.
pub fn sync_folder(folder: &Path) -> io::Result<()> {
    File::open(folder)?.sync_all()
}
