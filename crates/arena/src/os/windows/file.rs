//! Locking, cutting and replacing open files, and telling two names of one file from two files.

use std::fs::{self, File};
use std::io;
use std::os::windows::io::AsRawHandle;
use std::path::Path;

use tempfile::NamedTempFile;
use winapi_util::file::{information, typ};
use windows_sys::Win32::Foundation::{ERROR_LOCK_VIOLATION, GENERIC_WRITE};
use windows_sys::Win32::Storage::FileSystem::{
    FILE_SHARE_DELETE, FILE_SHARE_READ, FILE_SHARE_WRITE, LockFile, ReOpenFile,
};

use super::{check, own};
use crate::os::Access;

/// Takes the exclusive lock on `file` until it is closed. False if another process holds it.
///
/// No one else can read locked bytes, so the lock is on one far beyond the end. A file on a file
/// system without locks is used unlocked.
pub fn try_lock(file: &File) -> bool {
    // SAFETY: the handle is open.
    let locked = check(unsafe { LockFile(file.as_raw_handle(), 0, 1 << 30, 1, 0) });
    !locked.is_err_and(|error| error.raw_os_error() == Some(ERROR_LOCK_VIOLATION as i32))
}

/// Opens or creates a file to add to. A lock needs the right to read.
pub(crate) fn open_to_append(path: &Path) -> io::Result<File> {
    File::options().read(true).append(true).create(true).open(path)
}

/// Truncates a file from [`open_to_append`] through a new handle, since an append handle cannot.
pub(crate) fn truncate(file: &File, length: u64) -> io::Result<()> {
    let sharing = FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE;
    // SAFETY: the handle is open, and the result is a new one.
    let writable = unsafe { own(ReOpenFile(file.as_raw_handle(), GENERIC_WRITE, sharing, 0)) }?;
    File::from(writable).set_len(length)
}

/// Puts `copy` in the place of `target`, which may be open.
///
/// Only NTFS does that in one step. Elsewhere `target` is first moved aside, so a crash between the
/// two steps leaves it whole under a longer name.
pub(crate) fn replace(copy: NamedTempFile, target: &Path) -> io::Result<()> {
    let (_, copy) = copy.keep()?;
    let in_two_steps = |_| {
        let mut aside = target.as_os_str().to_owned();
        aside.push(copy.file_name().unwrap_or_default());
        fs::rename(target, &aside)?;
        fs::rename(&copy, target).inspect_err(|_| _ = fs::rename(&aside, target))?;
        fs::remove_file(&aside)
    };
    fs::rename(&copy, target).or_else(in_two_steps).inspect_err(|_| _ = fs::remove_file(&copy))
}

/// Whether an open file is neither a pipe nor a device, such as `NUL`, which has no metadata.
pub(crate) fn is_regular(file: &File) -> io::Result<bool> {
    Ok(typ(file)?.is_disk())
}

pub(crate) fn is_unlinked(file: &File) -> bool {
    information(file).is_ok_and(|file| file.number_of_links() == 0)
}

/// The volume and the index in it, if `path` leads to a regular file.
pub(crate) fn file_id(path: &Path) -> Option<(u64, u64)> {
    let file = information(path.is_file().then(|| File::open(path))?.ok()?).ok()?;
    Some((file.volume_serial_number(), file.file_index()))
}

/// Does nothing: a file has the permissions of the folder that it is in.
pub fn set_access(_: &Path, _: Access) -> io::Result<()> {
    Ok(())
}

/// Does nothing: NTFS journals the names in a folder.
pub fn sync_folder(_: &Path) -> io::Result<()> {
    Ok(())
}
