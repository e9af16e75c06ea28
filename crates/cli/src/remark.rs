//! Progress and diagnostics, which go to standard error.

use std::fmt::Display;
use std::io::{self, Write};

/// Writes a line to standard error. Games matter more than remarks, which may have no reader.
pub(crate) fn remark(line: impl Display) {
    let _ = io::stderr().write_all(format!("{line}\n").as_bytes());
}
