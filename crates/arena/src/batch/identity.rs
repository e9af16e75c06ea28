//! Telling two names of one file from two files.

use std::fs;
use std::os::unix::fs::MetadataExt;
use std::path::Path;

/// The device and inode, if `path` leads to a regular file.
pub(crate) fn identity(path: &Path) -> Option<(u64, u64)> {
    let file = fs::metadata(path).ok().filter(fs::Metadata::is_file)?;
    Some((file.dev(), file.ino()))
}
