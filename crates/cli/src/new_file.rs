//! Writing a file that must not exist yet.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::Path;

/// Writes all of `contents`, or leaves no file.
pub(crate) fn write(path: &Path, contents: &[u8]) -> io::Result<()> {
    let written = File::create_new(path)?.write_all(contents);
    // Ignore a failure to remove: the failure to write is the one to report.
    written.inspect_err(|_| _ = fs::remove_file(path))
}
