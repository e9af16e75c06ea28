//! This process's limits.

use std::io;

/// The limit on open files, which is in the millions.
pub(crate) fn allow_open_files(_wanted: usize) -> usize {
    usize::MAX
}

/// Whether `error` comes from a limit on memory.
pub(crate) fn is_exhausted(error: &io::Error) -> bool {
    error.kind() == io::ErrorKind::OutOfMemory
}
