//! How much a sandboxed program may use.

use std::fmt;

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
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cap {
    /// [`Limits::memory`].
    Memory(u64),
    /// [`Limits::processes`].
    Processes(u64),
    /// [`Limits::disk`].
    Disk(u64),
    /// [`Limits::output`].
    Output(u64),
}

impl fmt::Display for Cap {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Memory(cap) => write!(f, "used over {} MB of memory", cap / MB),
            Self::Processes(cap) => write!(f, "had over {cap} processes and threads"),
            Self::Disk(cap) => write!(f, "kept over {} MB of files", cap / MB),
            Self::Output(cap) => write!(f, "wrote over {} MB of output", cap / MB),
        }
    }
}
