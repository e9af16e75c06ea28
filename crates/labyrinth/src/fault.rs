//! The ways in which a player can fail.

use std::fmt;

use serde::{Deserialize, Serialize};

/// The kind of a failure, by which failures are counted.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum FaultKind {
    /// A well-formed turn that breaks a rule.
    IllegalTurn,
    /// A panic or an exception.
    Crash,
    /// No answer in time.
    Timeout,
    /// The connection or the process ended.
    Disconnected,
    /// An answer that does not fit the call.
    BadReply,
    /// A sandboxed bot used too much memory.
    Memory,
    /// A sandboxed bot had too many processes and threads.
    Processes,
    /// A sandboxed bot kept too much in files.
    Disk,
    /// A sandboxed bot wrote too much to its standard error.
    Output,
}

impl fmt::Display for FaultKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::IllegalTurn => "illegal turn",
            Self::Crash => "crash",
            Self::Timeout => "timeout",
            Self::Disconnected => "disconnected",
            Self::BadReply => "bad reply",
            Self::Memory => "memory",
            Self::Processes => "processes",
            Self::Disk => "disk",
            Self::Output => "output",
        })
    }
}

/// A player's failure in one call.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, thiserror::Error)]
#[error("{kind}: {detail}")]
pub struct Fault {
    /// What sort of failure it was.
    pub kind: FaultKind,
    /// What happened, for the player's author.
    pub detail: String,
}

impl Fault {
    /// A fault of `kind`, explained by `detail`.
    pub fn new(kind: FaultKind, detail: impl fmt::Display) -> Self {
        Self { kind, detail: detail.to_string() }
    }
}

/// One of the three calls that a game makes, by its name on the wire.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Method {
    /// A goal is told.
    Setup,
    /// A turn is asked for.
    TakeTurn,
    /// The outcome is told.
    Win,
}

impl fmt::Display for Method {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Setup => "setup",
            Self::TakeTurn => "take-turn",
            Self::Win => "win",
        })
    }
}

/// Who was ejected from a game, when, and why.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Ejection {
    /// The player's index in the order of play at the start.
    pub seat: usize,
    /// The call in which it failed.
    pub method: Method,
    /// How it failed.
    pub fault: Fault,
}

impl fmt::Display for Ejection {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "ejected in {}: {}", self.method, self.fault)
    }
}
