//! What a bot writes to its standard error.

use std::collections::VecDeque;

use serde::{Deserialize, Serialize};

use super::text::escape;
use crate::os::Stream;

/// The most standard error kept for one game or run: half from the start and half from the end.
const LOG_BYTES: usize = 64 << 10;

/// How much of the end of the standard error is shown with a failure.
const SHOWN_BYTES: usize = 2000;
const SHOWN_LINES: usize = 12;

/// As much as a pipe holds, so that one read empties it.
const PIPE_BYTES: usize = 64 << 10;

/// What a bot wrote to its standard error between two turns or motions.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct LogEntry {
    /// The bot's seat, in Labyrinth.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub seat: Option<usize>,
    /// How many turns of all the players, or motions of the mouse, came before it.
    pub after: u32,
    /// The text as it was written. It is not safe to print without [`escape`].
    pub text: String,
}

/// Reads a standard error and keeps its start and its end. The default has nothing to read.
#[derive(Debug, Default)]
pub(super) struct Stderr {
    pipe: Option<Stream>,
    /// The [`LogEntry::after`] of what is read next.
    pub(super) after: u32,
    buffer: Vec<u8>,
    /// Each byte with its `after`.
    head: Vec<(u32, u8)>,
    tail: VecDeque<(u32, u8)>,
    /// How many bytes were read since the log was last taken.
    length: usize,
    /// How many bytes were read since the last [`Self::clear`].
    pub(super) total: u64,
    shown: Vec<u8>,
}

impl Stderr {
    pub(super) fn new(pipe: Stream) -> Self {
        Self { pipe: Some(pipe), ..Self::default() }
    }

    pub(super) fn clear(&mut self) {
        *self = Self { pipe: self.pipe.take(), ..Self::default() };
    }

    /// The pipe to wait on, until it is closed.
    #[inline]
    pub(super) fn pipe(&self) -> Option<&Stream> {
        self.pipe.as_ref()
    }

    /// Reads what is in the pipe. Does not wait.
    pub(super) fn drain(&mut self) {
        let Some(pipe) = &self.pipe else { return };
        let mut buffer = std::mem::take(&mut self.buffer);
        buffer.clear();
        buffer.reserve(PIPE_BYTES);
        if pipe.read(&mut buffer).is_none() {
            self.pipe = None;
        }
        self.push(&buffer);
        self.buffer = buffer;
    }

    /// Keeps `bytes` as if they had been read.
    pub(super) fn push(&mut self, bytes: &[u8]) {
        self.length += bytes.len();
        self.total += bytes.len() as u64;
        let (half, tag) = (LOG_BYTES / 2, |&byte: &u8| (self.after, byte));
        let (first, rest) = bytes.split_at(bytes.len().min(half - self.head.len()));
        self.head.extend(first.iter().map(tag));
        self.tail.extend(last(rest, half).iter().map(tag));
        self.tail.drain(..self.tail.len().saturating_sub(half));
        self.shown.extend_from_slice(last(bytes, SHOWN_BYTES));
        self.shown.drain(..self.shown.len().saturating_sub(SHOWN_BYTES));
    }

    /// Takes the log since the last call. A note replaces any bytes that were dropped.
    pub(super) fn take_log(&mut self) -> Vec<LogEntry> {
        let mut bytes = std::mem::take(&mut self.head);
        let left_out = std::mem::take(&mut self.length) - bytes.len() - self.tail.len();
        if let Some(&(after, _)) = self.tail.front().filter(|_| left_out > 0) {
            let note = format!("\n[{left_out} bytes left out]\n");
            bytes.extend(note.bytes().map(|byte| (after, byte)));
        }
        bytes.extend(self.tail.drain(..));
        let entries = bytes.chunk_by(|one, next| one.0 == next.0).map(|chunk| {
            let text: Vec<u8> = chunk.iter().map(|&(_, byte)| byte).collect();
            LogEntry { seat: None, after: chunk[0].0, text: String::from_utf8_lossy(&text).into() }
        });
        entries.collect()
    }

    /// The last lines that are not blank, escaped.
    pub(super) fn last_lines(&self) -> Vec<String> {
        let lines = self.shown.rsplit(|&byte| byte == b'\n').map(<[u8]>::trim_ascii_end);
        let mut last: Vec<_> =
            lines.filter(|line| !line.is_empty()).take(SHOWN_LINES).map(escape).collect();
        last.reverse();
        last
    }
}

fn last(bytes: &[u8], count: usize) -> &[u8] {
    &bytes[bytes.len().saturating_sub(count)..]
}
