//! Progress and diagnostics, which go to standard error.

use std::fmt::Display;
use std::io::{self, Write};

/// Writes a line to standard error. Errors are ignored: it may be closed.
pub(crate) fn log(line: impl Display) {
    let _ = io::stderr().write_all(format!("{line}\n").as_bytes());
}
