//! The end of a bot's standard error.

use std::io::{ErrorKind, Read};
use std::os::fd::{AsFd, BorrowedFd};
use std::process::ChildStderr;

use super::text::escape;

const KEPT_BYTES: usize = 2000;
const KEPT_LINES: usize = 12;

/// As much as a pipe holds, so that one read empties it.
const PIPE_BYTES: usize = 64 << 10;

/// Reads a standard error and keeps only its end. The default has nothing to read.
#[derive(Debug, Default)]
pub(super) struct StderrTail {
    pipe: Option<ChildStderr>,
    scratch: Vec<u8>,
    kept: Vec<u8>,
}

impl StderrTail {
    pub(super) fn new(pipe: ChildStderr) -> Self {
        Self { pipe: Some(pipe), ..Self::default() }
    }

    /// The pipe to wait on, until it is closed.
    pub(super) fn pipe(&self) -> Option<BorrowedFd<'_>> {
        self.pipe.as_ref().map(AsFd::as_fd)
    }

    /// Takes what is in the pipe, which must be ready to read.
    pub(super) fn drain(&mut self) {
        let Some(pipe) = &mut self.pipe else { return };
        self.scratch.resize(PIPE_BYTES, 0);
        match pipe.read(&mut self.scratch) {
            Err(error) if error.kind() == ErrorKind::Interrupted => {}
            Ok(0) | Err(_) => self.pipe = None,
            Ok(count) => {
                self.kept.extend_from_slice(&self.scratch[count.saturating_sub(KEPT_BYTES)..count]);
                self.kept.drain(..self.kept.len().saturating_sub(KEPT_BYTES));
            }
        }
    }

    /// The last lines that say something, escaped.
    pub(super) fn lines(&self) -> Vec<String> {
        let lines = self.kept.rsplit(|&byte| byte == b'\n').map(<[u8]>::trim_ascii_end);
        let mut last: Vec<_> =
            lines.filter(|line| !line.is_empty()).take(KEPT_LINES).map(escape).collect();
        last.reverse();
        last
    }
}
