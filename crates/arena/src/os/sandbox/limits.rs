//! How much a sandboxed program may use.

use derive_more::Display;
use serde::{Deserialize, Serialize};

const MB: u64 = 1 << 20;

/// The caps on all the processes of one sandbox together.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Limits {
    /// Bytes of memory in use.
    pub memory: u64,
    /// Processes and threads.
    pub processes: u64,
    /// Bytes of files in `/tmp`.
    pub disk: u64,
    /// Bytes written to standard error.
    pub output: u64,
}

impl Limits {
    /// For a bot in one game.
    pub const GAME: Self = Self { memory: 512 * MB, processes: 64, disk: 64 * MB, output: 16 * MB };
    /// For a compiler.
    pub const BUILD: Self =
        Self { memory: 2048 * MB, processes: 256, disk: 256 * MB, output: 64 * MB };
}

/// A cap that a program went past, with its value.
#[derive(Clone, Copy, Debug, Display, PartialEq, Eq, Serialize, Deserialize)]
pub enum Cap {
    /// [`Limits::memory`].
    #[display("used over {} MB of memory", _0 / MB)]
    Memory(u64),
    /// [`Limits::processes`].
    #[display("had over {_0} processes and threads")]
    Processes(u64),
    /// [`Limits::disk`].
    #[display("kept over {} MB of files", _0 / MB)]
    Disk(u64),
    /// [`Limits::output`].
    #[display("wrote over {} MB of output", _0 / MB)]
    Output(u64),
}
